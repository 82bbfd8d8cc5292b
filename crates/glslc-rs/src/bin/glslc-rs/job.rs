//! Compiles one input.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use glslc_rs::{Compiler, Diagnostic, Error, Module, Preprocessed};

use crate::includer::NestedIncluder;
use crate::messages::{self, Failure};
use crate::plan::{Job, Plan, Product, STREAM};
use crate::{formats, output};

const STDIN_NAME: &str = "<stdin>";
/// More than the library takes, so that it can refuse an endless stream.
const LONGEST_INPUT: u64 = 128 << 20;

/// What a job has to say. Jobs run at once, so it is kept until their turn comes.
#[derive(Default)]
pub struct Transcript {
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub succeeded: bool,
}

pub fn run(plan: &Plan, job: &Job) -> Transcript {
    let mut runner = Runner { plan, job, transcript: Transcript::default() };
    match runner.run() {
        Ok(()) => runner.transcript.succeeded = true,
        Err(Stop::Shader(error)) => runner.report(error.diagnostics()),
        Err(Stop::Other(failure)) => runner.transcript.stderr += &messages::failure(&failure),
    }
    runner.transcript
}

enum Stop {
    Shader(Error),
    Other(Failure),
}

struct Runner<'a> {
    plan: &'a Plan,
    job: &'a Job,
    transcript: Transcript,
}

impl Runner<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        let (compiler, input) = (configure(self.plan, self.job), &self.job.input);
        let text = self.reads_stdin().then(read_stdin).transpose().map_err(Stop::Other)?;
        if self.plan.announces {
            let name = if self.reads_stdin() { STDIN_NAME.into() } else { input.to_string_lossy() };
            self.transcript.stdout = format!("{name}\n").into();
        }
        if self.plan.product == Product::Preprocessed {
            let compiler = compiler.into_owned().file_macro_as_name(true);
            let expanded =
                text.map_or_else(|| compiler.preprocess_file(input), |t| compiler.preprocess_str(STDIN_NAME, t));
            self.deliver_text(&expanded.map_err(Stop::Shader)?).map_err(Stop::Other)
        } else {
            let module = text.map_or_else(|| compiler.compile_file(input), |t| compiler.compile_str(STDIN_NAME, t));
            self.deliver_module(&module.map_err(Stop::Shader)?).map_err(Stop::Other)
        }
    }

    fn reads_stdin(&self) -> bool {
        self.job.input == Path::new(STREAM)
    }

    fn report(&mut self, diagnostics: &[Diagnostic]) {
        self.transcript.stderr += &messages::format(diagnostics, self.plan.style);
    }

    fn deliver_text(&mut self, expanded: &Preprocessed) -> Result<(), Failure> {
        self.report(expanded.warnings());
        self.deliver(expanded.text().as_bytes(), expanded.files())
    }

    fn deliver_module(&mut self, module: &Module) -> Result<(), Failure> {
        self.report(module.warnings());
        if self.plan.prints_assembly {
            self.transcript.stdout.extend(module.disassemble().bytes());
        }
        let bytes = match &self.plan.product {
            Product::Module(format) => format.encode(module),
            _ => (serde_json::to_string_pretty(&module.reflection()).map_err(|error| error.to_string())? + "\n").into(),
        };
        for (path, format) in &self.plan.further_outputs {
            check_is_no_input(path, module.files())?;
            self.write(path, &format.encode(module))?;
        }
        self.deliver(&bytes, module.files())
    }

    /// The output comes last, so that a build never takes it for up to date after a failure.
    fn deliver(&mut self, bytes: &[u8], files: &[PathBuf]) -> Result<(), Failure> {
        let depfile = self.job.depfile.as_ref();
        for output in self.job.output.iter().chain(depfile.map(|depfile| &depfile.path)) {
            check_is_no_input(output, files)?;
        }
        if let Some(depfile) = depfile {
            let stdin = self.reads_stdin().then_some(Path::new(STDIN_NAME));
            let files = stdin.into_iter().chain(files.iter().map(PathBuf::as_path));
            self.write(&depfile.path, &formats::make_rule(&depfile.target, files, depfile.is_escaped))?;
        }
        self.job.output.as_ref().map_or(Ok(()), |path| self.write(path, bytes))
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        if path != Path::new(STREAM) {
            return output::write(path, bytes);
        }
        self.transcript.stdout.extend_from_slice(bytes);
        Ok(())
    }
}

/// Links count too. Only plain files are compared, since opening a pipe would wait.
fn check_is_no_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let handle = |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok()).flatten();
    match handle(output) {
        Some(own) if inputs.iter().any(|input| handle(input).as_ref() == Some(&own)) => {
            Err(format!("`{}` is both an input and an output", output.display()))
        }
        _ => Ok(()),
    }
}

fn configure<'a>(plan: &'a Plan, job: &Job) -> Cow<'a, Compiler> {
    let mut compiler = Cow::Borrowed(&plan.compiler);
    if let Some(stage) = job.stage {
        compiler = Cow::Owned(compiler.into_owned().stage(stage));
    }
    if let Some(language) = job.language {
        compiler = Cow::Owned(compiler.into_owned().language(language));
    }
    if let Some(dirs) = &plan.glslang_include_dirs {
        compiler = Cow::Owned(compiler.into_owned().includer(NestedIncluder::new(dirs.clone())));
    }
    compiler
}

fn read_stdin() -> Result<Vec<u8>, Failure> {
    let mut text = Vec::new();
    let read = std::io::stdin().take(LONGEST_INPUT).read_to_end(&mut text);
    read.map(|_| text).map_err(|error| format!("cannot read the standard input: {error}"))
}
