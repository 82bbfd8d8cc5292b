//! What a command line asks for, whichever tool's flags it uses.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use glslc_rs::{Compiler, Linker, ResourceKind, Stage};

use crate::formats::Format;
use crate::messages::{Failure, Style};

/// As a path, the standard input or output.
pub const STREAM: &str = "-";

pub enum Request {
    Compile(Box<Plan>),
    /// A file of command lines, and how many threads run them.
    Batch(PathBuf, Option<NonZeroUsize>),
    Print(String),
}

#[derive(Default)]
pub struct Plan {
    pub compiler: Compiler,
    pub jobs: Vec<Job>,
    pub product: Product,
    /// With this, the jobs are the units of one program. A stage's module is the product of its first job.
    pub linking: Option<Linking>,
    /// Where the only job's module goes as well, in other formats.
    pub further_outputs: Vec<(PathBuf, Format)>,
    /// With these include folders, includes are found as glslang finds them.
    pub glslang_include_dirs: Option<Vec<PathBuf>>,
    /// The style that a flag chose.
    pub style: Option<Style>,
    pub threads: Option<NonZeroUsize>,
    /// Whether each input's name is printed.
    pub announces: bool,
    /// Whether each module is also printed as assembly.
    pub prints_assembly: bool,
    /// Whether the exit status tells errors in shaders from those of linking, as glslang's does.
    pub has_glslang_status: bool,
}

#[derive(Default)]
pub struct Linking {
    pub is_lenient: bool,
    pub allows_unfed_inputs: bool,
    pub numbers_stages_apart: bool,
    pub drops_unread_outputs: bool,
    /// Whether the reflection is printed in glslang's form.
    pub prints_database: bool,
}

impl Linking {
    pub fn linker<'a>(&self) -> Linker<'a> {
        Linker::new()
            .lenient(self.is_lenient)
            .allow_unfed_inputs(self.allows_unfed_inputs)
            .number_stages_apart(self.numbers_stages_apart)
            .drop_unread_outputs(self.drops_unread_outputs)
    }
}

impl Plan {
    pub fn set(&mut self, option: impl FnOnce(Compiler) -> Compiler) {
        self.compiler = option(std::mem::take(&mut self.compiler));
    }

    /// The files that may be written.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let own = self.jobs.iter().flat_map(|job| job.output.iter().chain(job.depfile.as_ref().map(|rule| &rule.path)));
        own.chain(self.further_outputs.iter().map(|further| &further.0)).map(PathBuf::as_path)
    }

    /// Reads `NAME[=VALUE]`.
    pub fn define(&mut self, definition: &str) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, ""));
        self.set(|c| c.define(name, value));
    }

    /// The same for DXC, whose macros are 1 by default.
    pub fn define_as_one(&mut self, definition: &str) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        self.set(|c| c.define(name, value));
    }

    pub fn shift_unordered(&mut self, (stage, base): (Option<Stage>, u32)) {
        self.set(|c| {
            c.register_shift(stage, glslc_rs::RegisterClass::Unordered, None, base).shift_automatic_bindings(true)
        });
    }

    pub fn shift_bindings(&mut self, kind: ResourceKind, (stage, base): (Option<Stage>, u32)) {
        self.set(|c| c.binding_base(stage, kind, base));
    }
}

/// Refuses inputs that would overwrite each other's output.
pub fn check_outputs<'a>(jobs: impl IntoIterator<Item = &'a Job>) -> Result<(), Failure> {
    let mut writers = BTreeMap::new();
    for job in jobs {
        let Some(output) = job.output.as_deref().filter(|&path| path != Path::new(STREAM)) else { continue };
        if let Some(earlier) = writers.insert(output, &job.input) {
            let [first, second, output] = [earlier, &job.input, output].map(Path::display);
            return Err(format!("`{first}` and `{second}` would both be written to `{output}`"));
        }
    }
    Ok(())
}

pub struct Job {
    pub input: PathBuf,
    pub stage: Option<Stage>,
    pub language: Option<glslc_rs::Language>,
    pub output: Option<PathBuf>,
    pub depfile: Option<Depfile>,
}

/// A make rule that lists the files that were read.
pub struct Depfile {
    pub path: PathBuf,
    pub target: PathBuf,
    /// glslang escapes what has a meaning in a makefile, and glslc does not.
    pub is_escaped: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Product {
    Module(Format),
    Reflection,
    Preprocessed,
    /// Only the messages.
    Verdict,
}

impl Default for Product {
    fn default() -> Self {
        Self::Module(Format::Binary)
    }
}

/// Refuses the assembly that glslc also reads.
pub fn require_source(input: &Path) -> Result<(), Failure> {
    let is_assembly = input.extension().is_some_and(|extension| extension == "spvasm");
    if is_assembly { Err(format!("`{}`: assembly is read only with glslc's flags", input.display())) } else { Ok(()) }
}
