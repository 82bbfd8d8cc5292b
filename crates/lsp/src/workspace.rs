//! The open documents, and the shader that each is checked as part of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glslc_rs::ide::{self, Buffers, Shader, Verdict};
use glslc_rs::{Language, Severity};
use lsp_types::Uri;

use crate::choice::{candidates, is_sealed, stands_alone};
use crate::includers::{Includers, Link, are_namesakes, may_be_shader};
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

/// Who has a part in a name.
#[derive(Default)]
pub struct Sharers {
    /// The document's own comes first.
    pub shaders: Vec<Shader>,
    /// The files that may have one under other macros or include folders.
    pub unread: BTreeSet<PathBuf>,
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
        self.files().any(|own| own == file)
    }

    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.verdict.files.iter().chain([&self.shader.root])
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
        for (path, document) in &mut self.documents {
            if file.zip(document.check.as_ref()).is_none_or(|(file, check)| check.reads(file)) {
                (document.is_checked, document.is_published) = (false, false);
            }
            // What stands by itself may have gained an includer.
            document.check.take_if(|check| file.is_none() && check.shader.root == *path);
        }
    }

    /// A shader can matter also to documents that have not read it, as a new include or a new includer.
    pub fn notice_on_disk(&mut self, file: &Path) {
        self.outdate(Some(file).filter(|file| !may_be_shader(file) && !file.ends_with(project::FILE_NAME)));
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
        let mut guessed = settings.clone().unwrap_or_default();
        if guessed.include_dirs.is_empty() {
            let top = self.folder_of(root);
            let above = root.ancestors().skip(1).take_while(|own| top.as_ref().is_some_and(|top| own.starts_with(top)));
            guessed.include_dirs = above.map(Path::to_owned).collect();
        }
        let shaders = candidates(root, &guessed, hint, &self.buffers);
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
            let mut roots = Vec::new();
            if !stands_alone(file, &self.buffers) {
                self.scan(file);
                roots = self.includers.roots(file, &[Link::Include]);
            }
            roots.sort_by_key(|root| !self.buffers.is_open(root));
            let checks = roots.iter().take(4 * MOST_ROOTS_TRIED).filter_map(|root| through(self, root));
            best(checks.take(MOST_ROOTS_TRIED)).or_else(|| self.check_root(file, hint))
        })
    }

    /// The workspace's folder that holds a file, or else its project's, or its own.
    fn folder_of(&self, file: &Path) -> Option<PathBuf> {
        let own = self.folders.iter().find(|folder| file.starts_with(folder)).cloned();
        own.or_else(|| Some(project::find(file).as_deref().unwrap_or(file).parent()?.to_owned()))
            .filter(|folder| folder.is_absolute())
    }

    fn scan(&mut self, file: &Path) {
        if let Some(folder) = self.folder_of(file) {
            self.includers.scan(&folder, &self.buffers);
        }
    }

    /// A header can use what its includers declare. So each shader counts that reads a file with a place of the name, and
    /// can bring further files.
    pub fn sharers(&mut self, file: &Path, offset: usize) -> Sharers {
        self.refresh(file);
        let (Some(own), Some(check)) = (self.shader(file), self.check(file)) else { return Sharers::default() };
        if is_sealed(file, &self.buffers) {
            return Sharers { shaders: vec![own], unread: BTreeSet::new() };
        }
        let mut read: BTreeSet<PathBuf> = check.files().cloned().collect();
        let (mut all, mut unread) = (vec![own], BTreeSet::new());
        let (mut followed, mut checks) = (BTreeSet::new(), BTreeMap::new());
        self.scan(file);
        loop {
            let count = all.len();
            let files: BTreeSet<PathBuf> =
                ide::references(&all, file, offset).into_iter().map(|own| own.file).collect();
            for home in files.into_iter().filter(|home| followed.insert(home.clone())) {
                for root in self.includers.roots(&home, &[Link::Include, Link::Import]) {
                    if all.iter().any(|known| known.root == root) {
                        continue;
                    }
                    match checks.entry(root.clone()).or_insert_with(|| self.check_root(&root, None)) {
                        Some(check) if check.reads(&home) => {
                            read.extend(check.files().cloned());
                            all.push(check.shader.clone());
                        }
                        Some(check) if check.files().any(|other| are_namesakes(other, &home)) => {}
                        _ => _ = unread.insert(root),
                    }
                }
            }
            if all.len() == count {
                unread.extend(self.includers.left_out(&read));
                return Sharers { shaders: all, unread: &unread - &read };
            }
        }
    }
}
