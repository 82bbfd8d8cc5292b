//! What a compilation gives.

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use crate::reflect::Reflection;
use crate::{Colors, Diagnostic, Stage};

/// A compiled shader.
#[derive(Clone, Debug)]
pub struct Module {
    pub(crate) words: Vec<u32>,
    pub(crate) stage: Stage,
    pub(crate) reflection: Option<Reflection>,
    pub(crate) report: Report,
}

/// What every compilation has to tell, however it ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub files: Vec<PathBuf>,
}

impl Module {
    /// The SPIR-V, as `VkShaderModuleCreateInfo` takes it.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The SPIR-V, without a copy.
    pub fn into_words(self) -> Vec<u32> {
        self.words
    }

    /// The SPIR-V as the bytes of a `.spv` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// The SPIR-V as text, which `spirv-as` takes back.
    pub fn disassemble(&self) -> String {
        emit::disassemble(&self.words)
    }

    /// The module's interface, if [`Compiler::reflect`](crate::Compiler::reflect) asked for it.
    pub fn reflection(&self) -> Option<&Reflection> {
        self.reflection.as_ref()
    }

    /// The stage that the shader was compiled for.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The warnings, in the order of the source.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// Each file that was read, once: the shader if it came from a file, and then what it includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.report.files
    }
}

/// A shader in which a check has found no error.
#[derive(Clone, Debug)]
pub struct Checked {
    pub(crate) report: Report,
}

impl Checked {
    /// The warnings, in the order of the source.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// Each file that was read, once: the shader if it came from a file, and then what it includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.report.files
    }
}

/// A shader with its includes and macros expanded.
#[derive(Clone, Debug)]
pub struct Preprocessed {
    pub(crate) text: String,
    pub(crate) report: Report,
}

impl Preprocessed {
    /// GLSL that compiles to the same module. Its `#line` directives lead back to the source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The warnings, in the order of the source.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// Each file that was read, once: the shader if it came from a file, and then what it includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.report.files
    }
}

/// Why a shader did not compile.
///
/// `Display` gives one line for each diagnostic. `Debug`, which is what `unwrap` and a failing `main`
/// show, gives them with their source, as [`render`](Self::render) does.
#[derive(Clone)]
pub struct Error {
    report: Report,
    cause: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

impl Error {
    pub(crate) fn new(report: Report, cause: Option<io::Error>) -> Self {
        Self { report, cause: cause.map(|cause| Arc::new(AssertUnwindSafe(cause))) }
    }

    #[cfg(feature = "link")]
    pub(crate) fn report(&self) -> &Report {
        &self.report
    }

    #[cfg(feature = "link")]
    pub(crate) fn with_report(&self, report: Report) -> Self {
        Self { report, cause: self.cause.clone() }
    }

    pub(crate) fn unreadable(path: &Path, error: io::Error) -> Self {
        let (name, files) = (path.to_string_lossy().into_owned(), vec![path.to_owned()]);
        let diagnostic =
            Diagnostic::of_file(name, catalog::codes::UNREADABLE, format!("cannot read the file: {error}"));
        Self::new(Report { diagnostics: vec![diagnostic], files }, Some(error))
    }

    /// Why the shader, or a file that it includes, could not be read. It is also the error's
    /// [`source`](std::error::Error::source).
    pub fn io_error(&self) -> Option<&io::Error> {
        self.cause.as_deref().map(|cause| &cause.0)
    }

    /// The errors, of which there is at least one, and the warnings, in the order of the source.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// The files that were read before the compiler gave up, so that a watcher knows when to try again.
    pub fn files(&self) -> &[PathBuf] {
        &self.report.files
    }

    /// Each diagnostic with its source lines, as [`Diagnostic::render`] gives it.
    pub fn render(&self, colors: Colors) -> String {
        self.diagnostics().iter().map(|diagnostic| diagnostic.render(colors)).collect()
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.io_error().map(|cause| cause as _)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics().iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the shader does not compile\n\n{}", self.render(Colors::Plain).trim_end())
    }
}
