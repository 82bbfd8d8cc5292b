//! What the language server asks of the compiler. This is no part of the stable interface.
//!
//! Nothing is kept between questions: each one reads and checks the whole shader again.

mod analysis;
mod complete;
mod context;
mod explain;
mod fixes;
mod rename;
mod unchecked;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use preprocess::Readership;
use source::index::Cursor;

pub use self::analysis::{Analysis, Highlight, Symbol};
pub use self::complete::Completions;
pub use self::explain::{Hover, Signatures};
pub use self::fixes::{Fix, fixes};
pub use self::rename::{Renaming, references, rename};
pub use crate::include::without_dots;
pub use source::index::{Description, Role};

use crate::include::is_absent;
use crate::input::{Input, read_bounded};
use crate::pipeline::Session;
use crate::{Compiler, Diagnostic, Include, IncludeRequest, Language};

/// Some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: PathBuf,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn new(file: &Path, bytes: Range<usize>) -> Self {
        Self { file: file.to_owned(), start: bytes.start, end: bytes.end }
    }

    fn contains(&self, inner: &Self) -> bool {
        self.start <= inner.start && inner.end <= self.end && self.file == inner.file
    }
}

/// The texts that an editor has open, which win over the disk.
#[derive(Clone, Default)]
pub struct Buffers(BTreeMap<PathBuf, Arc<[u8]>>);

impl Buffers {
    pub fn open(&mut self, path: &Path, text: impl Into<Arc<[u8]>>) {
        self.0.insert(path.to_owned(), text.into());
    }

    pub fn close(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        match self.0.get(&without_dots(path)) {
            Some(text) => Ok(text.clone()),
            // Reading a pipe or a terminal would wait for ever.
            None if !path.metadata()?.is_file() => Err(io::ErrorKind::NotFound.into()),
            None => read_bounded(path).map(Arc::from),
        }
    }

    /// Each file has one name, by whatever path it is included.
    fn include(&self, request: &IncludeRequest, dirs: &[PathBuf]) -> io::Result<Include> {
        let mut attempts =
            request.candidates(dirs).map(|path| Ok(Include::at(without_dots(&path), self.read(&path)?.to_vec())));
        let found = attempts.find(|attempt: &io::Result<_>| !attempt.as_ref().is_err_and(is_absent));
        found.unwrap_or_else(|| Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file")))
    }
}

/// A file that is compiled by itself, and how.
#[derive(Clone)]
pub struct Shader {
    /// Without include folders or an includer.
    pub compiler: Compiler,
    pub include_dirs: Vec<PathBuf>,
    pub root: PathBuf,
    pub buffers: Buffers,
}

/// What a compilation would say.
#[derive(Default)]
pub struct Verdict {
    pub diagnostics: Vec<Diagnostic>,
    /// All that the root includes or imports.
    pub files: Vec<PathBuf>,
}

impl Shader {
    fn text(&self, file: &Path) -> Arc<[u8]> {
        self.buffers.read(file).unwrap_or_default()
    }

    fn is_glsl(&self) -> bool {
        Input::given(&self.compiler, &self.root.to_string_lossy(), &[]).language() == Language::Glsl
    }

    fn with_session<T>(&self, compiler: Compiler, reader: Readership, run: impl FnOnce(Session) -> T) -> T {
        let (buffers, dirs) = (self.buffers.clone(), self.include_dirs.clone());
        let compiler = compiler.includer(move |request: &IncludeRequest| buffers.include(request, &dirs));
        let (name, text) = (self.root.to_string_lossy(), self.text(&self.root));
        run(Session::new(&[&Input::given(&compiler, &name, &text)]).read_for(reader))
    }

    /// Compiles each entry point. What has none is checked as far as it goes.
    pub fn diagnose(&self) -> Verdict {
        let is_open = !self.is_glsl() && self.compiler.slang.entry_point.is_none();
        let names =
            is_open.then(|| self.with_session(self.compiler.clone(), Readership::Compiler, |own| own.entry_points()));
        let mut compilers: Vec<_> =
            names.into_iter().flatten().map(|name| self.compiler.clone().source_entry_point(name)).collect();
        compilers.extend(compilers.is_empty().then(|| self.compiler.clone()));
        let mut verdict = Verdict::default();
        for compiler in compilers {
            let report = self.with_session(compiler, Readership::Compiler, |own| own.diagnose());
            let is_new = |new: &Diagnostic| {
                verdict.diagnostics.iter().all(|old| (old.code, &old.location) != (new.code, &new.location))
            };
            verdict.diagnostics.extend(report.diagnostics.into_iter().filter(is_new).collect::<Vec<_>>());
            verdict.files = report.files;
        }
        verdict
    }

    pub fn analyze(&self) -> Analysis {
        self.ask(None)
    }

    fn ask(&self, cursor: Option<&Cursor>) -> Analysis {
        /// A text with more is hardly a shader, and each costs a search for a near name.
        const MOST_ERRORS: usize = 2000;
        let compiler = self.compiler.clone().without_lints().max_errors(MOST_ERRORS);
        let (unit, errors) = self.with_session(compiler, Readership::Editor(cursor), |own| own.index());
        Analysis::new(unit, errors)
    }
}
