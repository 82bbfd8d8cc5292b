//! Compiles one input, or links several.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use glslc_rs::{Compiler, Diagnostic, Error, Module, Preprocessed, Program};

use crate::includer::NestedIncluder;
use crate::messages::{self, Failure, Style};
use crate::plan::{Job, Linking, Plan, Product, STREAM};
use crate::{assembly, database, formats, output};

pub const STDIN_NAME: &str = "<stdin>";
/// More than the library takes, so that it can refuse an endless stream.
const LONGEST_INPUT: u64 = 128 << 20;

/// An exit status. Only glslang has the last two.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    Failure,
    NotCompiled,
    NotLinked,
}

/// What a job has to say. Jobs run at once, so it is kept until their turn comes.
#[derive(Default)]
pub struct Transcript {
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// The files that other jobs write too.
    pub unwritten: Vec<(PathBuf, Vec<u8>)>,
    pub status: Status,
}

impl Transcript {
    pub fn failed(failure: &Failure) -> Self {
        Self { stderr: messages::failure(failure), status: Status::Failure, ..Self::default() }
    }
}

/// Gives the full path of an output that must wait for its turn.
pub type MustWait<'a> = &'a dyn Fn(&Path) -> Option<PathBuf>;

pub fn run(plan: &Plan, job: &Job, must_wait: MustWait) -> Transcript {
    Runner::transcribe(plan, job, must_wait, Runner::run)
}

/// Runs all the plan's jobs as one.
pub fn link(plan: &Plan, must_wait: MustWait) -> Transcript {
    Runner::transcribe(plan, &plan.jobs[0], must_wait, |runner| {
        plan.linking.iter().try_for_each(|how| runner.link(how))
    })
}

enum Stop {
    Shader(Error, Status),
    Other(Failure),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        let is_unreadable = error.diagnostics().iter().any(|diagnostic| diagnostic.code == glslc_rs::code::UNREADABLE);
        Self::Shader(error, if is_unreadable { Status::Failure } else { Status::NotCompiled })
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Other(failure)
    }
}

/// A job's input, with the options for it.
struct Shader<'a> {
    compiler: Cow<'a, Compiler>,
    path: &'a Path,
    stdin: Option<Vec<u8>>,
}

impl<'a> Shader<'a> {
    fn open(plan: &'a Plan, job: &'a Job) -> Result<Self, Failure> {
        let stdin = (job.input == Path::new(STREAM)).then(read_stdin).transpose()?;
        Ok(Self { compiler: configure(plan, job), path: &job.input, stdin })
    }

    fn name(&self) -> Cow<'_, str> {
        if self.stdin.is_some() { STDIN_NAME.into() } else { self.path.to_string_lossy() }
    }

    fn check(&self) -> Result<glslc_rs::Checked, Error> {
        self.stdin
            .as_ref()
            .map_or_else(|| self.compiler.check_file(self.path), |text| self.compiler.check_str(STDIN_NAME, text))
    }
}

struct Runner<'a> {
    plan: &'a Plan,
    job: &'a Job,
    must_wait: MustWait<'a>,
    transcript: Transcript,
}

impl<'a> Runner<'a> {
    fn transcribe(
        plan: &'a Plan,
        job: &'a Job,
        must_wait: MustWait<'a>,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Transcript {
        let mut runner = Self { plan, job, must_wait, transcript: Transcript::default() };
        runner.transcript.status = match work(&mut runner) {
            Ok(()) => Status::Success,
            Err(Stop::Shader(error, status)) => {
                runner.report(error.diagnostics());
                if plan.has_glslang_status { status } else { Status::Failure }
            }
            Err(Stop::Other(failure)) => {
                runner.transcript.stderr += &messages::failure(&failure);
                Status::Failure
            }
        };
        runner.transcript
    }

    fn run(&mut self) -> Result<(), Stop> {
        let shader = Shader::open(self.plan, self.job)?;
        self.announce(&shader);
        let (input, text) = (shader.path, shader.stdin.as_ref());
        match self.plan.product {
            _ if assembly::is_input_of(self.job) => {
                if let Some(bytes) = assembly::output(&self.plan.product, &shader.compiler.assemble_file(input)?)? {
                    self.deliver(&bytes, &[input.to_owned()])?;
                }
            }
            Product::Verdict => self.report(shader.check()?.warnings()),
            Product::Preprocessed => {
                let compiler = shader.compiler.into_owned().file_macro_as_name(true);
                self.deliver_text(
                    &text
                        .map_or_else(|| compiler.preprocess_file(input), |t| compiler.preprocess_str(STDIN_NAME, t))?,
                )?;
            }
            Product::Module(_) | Product::Reflection => {
                let compiler = &shader.compiler;
                let module = text.map_or_else(|| compiler.compile_file(input), |t| compiler.compile_str(STDIN_NAME, t));
                let module = module.map_err(|error| self.blame(error, std::slice::from_ref(&shader)))?;
                self.report(module.warnings());
                self.deliver_module(&module)?;
            }
        }
        Ok(())
    }

    fn link(&mut self, linking: &Linking) -> Result<(), Stop> {
        let shaders = self.plan.jobs.iter().map(|job| Shader::open(self.plan, job)).collect::<Result<Vec<_>, _>>()?;
        let mut linker = linking.linker();
        for shader in &shaders {
            self.announce(shader);
            linker = match &shader.stdin {
                Some(text) => linker.text(&shader.compiler, STDIN_NAME, text),
                None => linker.file(&shader.compiler, shader.path),
            };
        }
        let program = linker.link().map_err(|error| self.blame(error, &shaders))?;
        self.report(program.warnings());
        if linking.prints_database {
            self.transcript.stdout.extend(database::print(program.reflection()).bytes());
        }
        Ok(self.deliver_program(&program)?)
    }

    /// An error is one of linking if each shader is sound by itself.
    fn blame(&self, error: Error, shaders: &[Shader]) -> Stop {
        let is_of_linking = self.plan.has_glslang_status && shaders.iter().all(|shader| shader.check().is_ok());
        if is_of_linking { Stop::Shader(error, Status::NotLinked) } else { error.into() }
    }

    fn announce(&mut self, shader: &Shader) {
        if self.plan.announces {
            self.transcript.stdout.extend(format!("{}\n", shader.name()).bytes());
        }
    }

    fn reads_stdin(&self) -> bool {
        self.job.input == Path::new(STREAM)
    }

    fn report(&mut self, diagnostics: &[Diagnostic]) {
        if self.plan.style != Some(Style::Glslang) {
            return self.transcript.stderr.push_str(&messages::format(diagnostics, self.plan.style));
        }
        // The lines do not name their shader.
        for own in diagnostics.chunk_by(|a, b| a.shader == b.shader) {
            self.transcript
                .stdout
                .extend(format!("{}\n{}", own[0].shader, messages::format(own, self.plan.style)).bytes());
        }
    }

    fn deliver_program(&mut self, program: &Program) -> Result<(), Failure> {
        if self.plan.product == Product::Reflection {
            return self.deliver(&formats::json(program.reflection())?, program.files());
        }
        let jobs = &self.plan.jobs;
        let first_job = |module: &Module| {
            let by_stage = jobs.iter().find(|job| job.stage == Some(module.stage()));
            by_stage.or_else(|| jobs.iter().find(|job| module.files().first() == Some(&job.input))).unwrap_or(&jobs[0])
        };
        let products: Vec<_> = program.modules().iter().map(|module| (first_job(module), module)).collect();
        crate::plan::check_outputs(products.iter().map(|product| product.0))?;
        for output in products.iter().filter_map(|product| product.0.output.as_ref()) {
            check_is_no_input(output, program.files())?;
        }
        products.into_iter().filter(|_| self.plan.product != Product::Verdict).try_for_each(|(job, module)| {
            self.job = job;
            self.deliver_module(module)
        })
    }

    fn deliver_text(&mut self, expanded: &Preprocessed) -> Result<(), Failure> {
        self.report(expanded.warnings());
        self.deliver(expanded.text().as_bytes(), expanded.files())
    }

    fn deliver_module(&mut self, module: &Module) -> Result<(), Failure> {
        if self.plan.prints_assembly {
            self.transcript.stdout.extend(module.disassemble().bytes());
        }
        let bytes = match &self.plan.product {
            Product::Module(format) => format.encode(module),
            _ => formats::json(&module.reflection())?,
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
        if path == Path::new(STREAM) {
            self.transcript.stdout.extend_from_slice(bytes);
        } else if let Some(path) = (self.must_wait)(path) {
            self.transcript.unwritten.push((path, bytes.to_vec()));
        } else {
            output::write(path, bytes)?;
        }
        Ok(())
    }
}

/// Links count too. Only plain files are compared, since opening a pipe would wait.
fn check_is_no_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Failure> {
    let length = |path: &Path| path.metadata().ok().filter(|known| known.is_file()).map(|known| known.len());
    let Some(own) = length(output) else { return Ok(()) };
    // The length spares opening nearly all of them.
    let is_same =
        |input: &PathBuf| length(input) == Some(own) && same_file::is_same_file(input, output).unwrap_or(false);
    match inputs.iter().any(is_same) {
        true => Err(format!("`{}` is both an input and an output", output.display())),
        false => Ok(()),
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

pub fn read_stdin() -> Result<Vec<u8>, Failure> {
    let mut text = Vec::new();
    let read = std::io::stdin().take(LONGEST_INPUT).read_to_end(&mut text);
    read.map(|_| text).map_err(|error| format!("cannot read the standard input: {error}"))
}
