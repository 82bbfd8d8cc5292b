//! The open documents, and the shader that each is checked as part of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glslc_rs::ide::{Buffers, Shader, Verdict};
use glslc_rs::{Language, Severity};
use lsp_types::Uri;

use crate::choice::{candidates, stage_in_name};
use crate::includers::{Includers, Link};
use crate::project;
use crate::text::{Text, path_of, uri_of};

/// How many of the shaders that include a file are tried, for one without errors.
const MOST_ROOTS_TRIED: usize = 8;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    hint: Option<Language>,
    /// The latest, which may be of an earlier text.
    check: Option<Check>,
    is_checked: bool,
    is_published: bool,
}

pub struct Check {
    pub shader: Shader,
    pub verdict: Verdict,
    /// Why the project file could not be used.
    pub problem: Option<String>,
}

#[derive(Default)]
pub struct Workspace {
    pub folders: Vec<PathBuf>,
    documents: BTreeMap<PathBuf, Document>,
    buffers: Buffers,
    includers: Includers,
}

impl Check {
    fn errors(&self) -> usize {
        self.verdict.diagnostics.iter().filter(|own| own.severity == Severity::Error).count()
    }

    fn reads(&self, file: &Path) -> bool {
        self.shader.root == file || self.verdict.files.iter().any(|own| own == file)
    }
}

/// The first without errors, or else the first with the fewest.
fn best(checks: impl Iterator<Item = Check>) -> Option<Check> {
    let mut best: Option<Check> = None;
    for check in checks {
        if check.errors() == 0 {
            return Some(check);
        }
        best = best.filter(|best| best.errors() <= check.errors()).or(Some(check));
    }
    best
}

impl Workspace {
    pub fn open(&mut self, uri: Uri, language: &str) {
        let hint = Language::from_name(if language == "shaderslang" { "slang" } else { language });
        let document = Document { uri, version: 0, hint, check: None, is_checked: false, is_published: false };
        self.documents.insert(path_of(&document.uri), document);
    }

    pub fn change(&mut self, file: &Path, version: i32, text: String) {
        if let Some(document) = self.documents.get_mut(file) {
            document.version = version;
            self.buffers.open(file, text.into_bytes());
            self.outdate(Some(file));
        }
    }

    pub fn close(&mut self, file: &Path) {
        self.documents.remove(file);
        self.buffers.close(file);
        self.outdate(Some(file));
    }

    /// Has all that depends on a file, or everything, checked again.
    pub fn outdate(&mut self, file: Option<&Path>) {
        for document in self.documents.values_mut() {
            if file.zip(document.check.as_ref()).is_none_or(|(file, check)| check.reads(file)) {
                (document.is_checked, document.is_published) = (false, false);
            }
        }
    }

    /// A document whose diagnostics are yet to be sent. The caller sends them.
    pub fn next_unpublished(&mut self) -> Option<PathBuf> {
        let (path, document) = self.documents.iter_mut().find(|(_, document)| !document.is_published)?;
        document.is_published = true;
        Some(path.clone())
    }

    pub fn document(&self, file: &Path) -> Option<&Document> {
        self.documents.get(file)
    }

    pub fn text(&self, file: &Path) -> Text {
        Text::new(self.buffers.read(file).unwrap_or_default(), self.buffers.is_open(file))
    }

    /// An open document keeps the spelling that the editor gave it.
    pub fn uri(&self, file: &Path) -> Option<Uri> {
        self.documents.get(file).map(|document| document.uri.clone()).or_else(|| uri_of(file))
    }

    pub fn refresh(&mut self, file: &Path) {
        if self.documents.get(file).is_some_and(|document| !document.is_checked) {
            let check = self.check_anew(file);
            self.documents
                .entry(file.to_owned())
                .and_modify(|document| (document.check, document.is_checked) = (check, true));
        }
    }

    /// As of the latest [`Self::refresh`].
    pub fn check(&self, file: &Path) -> Option<&Check> {
        self.documents.get(file)?.check.as_ref()
    }

    /// The current texts, with the options that have last suited them.
    pub fn shader(&mut self, file: &Path) -> Option<Shader> {
        if self.check(file).is_none() {
            self.refresh(file);
        }
        Some(Shader { buffers: self.buffers.clone(), ..self.check(file)?.shader.clone() })
    }

    fn check_root(&self, root: &Path, hint: Option<Language>) -> Option<Check> {
        let settings = project::settings(root);
        let shaders = candidates(root, &settings.clone().unwrap_or_default(), hint, &self.buffers);
        best(shaders.into_iter().map(|shader| Check {
            verdict: shader.diagnose(),
            shader,
            problem: settings.clone().err(),
        }))
    }

    /// A document keeps its root for as long as that includes it.
    fn check_anew(&mut self, file: &Path) -> Option<Check> {
        let (hint, known) = (self.documents.get(file)?.hint, self.check(file).map(|check| check.shader.root.clone()));
        let through = |this: &Self, root: &PathBuf| this.check_root(root, hint).filter(|check| check.reads(file));
        known.and_then(|root| through(self, &root)).or_else(|| {
            let mut roots = self.roots(file, &[Link::Include]);
            roots.sort_by_key(|root| !self.buffers.is_open(root));
            let checks = roots.iter().take(4 * MOST_ROOTS_TRIED).filter_map(|root| through(self, root));
            best(checks.take(MOST_ROOTS_TRIED)).or_else(|| self.check_root(file, hint))
        })
    }

    fn roots(&mut self, file: &Path, kinds: &[Link]) -> Vec<PathBuf> {
        if stage_in_name(file).is_some() && Language::from_path(file) != Some(Language::Slang) || !file.is_absolute() {
            return Vec::new();
        }
        let project = project::find(file);
        let own = self.folders.iter().map(PathBuf::as_path).find(|folder| file.starts_with(folder));
        if let Some(folder) = own.or(project.as_deref().unwrap_or(file).parent()) {
            self.includers.scan(folder, &self.buffers);
        }
        self.includers.roots(file, kinds)
    }

    /// The document's shader, and then each other that reads a file in which the name at `offset` is declared.
    pub fn shaders_sharing(&mut self, file: &Path, offset: usize) -> Vec<Shader> {
        let Some(own) = self.shader(file) else { return Vec::new() };
        let (homes, mut all) = (own.analyze().definitions(file, offset), vec![own]);
        for home in homes.iter().map(|place| &place.file).collect::<std::collections::BTreeSet<_>>() {
            for root in self.roots(home, &[Link::Include, Link::Import]) {
                let check = all.iter().all(|known| known.root != root).then(|| self.check_root(&root, None)).flatten();
                all.extend(check.filter(|check| check.reads(home)).map(|check| check.shader));
            }
        }
        all
    }
}
