//! Whole programs: several units for a stage, and stages that are checked against each other.

use std::path::{Path, PathBuf};

use catalog::codes;
use interface::link::{self, Fault};
use preprocess::Unit;

use crate::input::Input;
use crate::outcome::Report;
use crate::pipeline::{Extent, Session, Unlinked};
use crate::reflect::{self, ProgramReflection};
use crate::{Compiler, Diagnostic, Error, Label, Language, Location, Module, Stage};

/// These options need the feature `link`.
impl Compiler {
    /// Compiles OpenGL's GLSL for Vulkan, in any version. The uniforms outside blocks become the members of one, and the
    /// atomic counters of each binding those of a buffer. Reflection tells where they are.
    pub fn relaxed_rules(mut self, enable: bool) -> Self {
        self.is_relaxed = enable;
        self
    }

    /// Under the relaxed rules, names and places the block of the loose uniforms. By default it is
    /// `gl_DefaultUniformBlock`, in the default set, with an automatic binding or else 0. `None` keeps such a default.
    pub fn default_uniform_block(
        mut self,
        name: impl Into<String>,
        set: impl Into<Option<u32>>,
        binding: impl Into<Option<u32>>,
    ) -> Self {
        self.link.uniform_block = Some((name.into(), set.into(), binding.into()));
        self
    }

    /// Under the relaxed rules, gives the buffers of atomic counters a set, and the start of their names. By default the
    /// one for binding N is `gl_AtomicCounterBlock_N`.
    pub fn atomic_counter_block(mut self, name: impl Into<String>, set: u32) -> Self {
        self.link.counter_blocks = Some((name.into(), set));
        self
    }
}

/// Collects the shaders of one pipeline, and links them into a [`Program`]. This needs the feature `link`.
///
/// Units of GLSL that have one stage become one module, with the options of the first. Each stage is checked against
/// the others, and automatic locations and bindings agree across them. The stages may be in different languages.
///
/// ```
/// use glslc_rs::{Compiler, Linker, Stage};
///
/// let compiler = Compiler::new().auto_map_locations(true).auto_bind_uniforms(true);
/// let vertex = "#version 450
///     uniform Camera { mat4 view; };
///     in vec4 position;
///     out vec2 uv;
///     void main() { uv = position.xy; gl_Position = view * position; }";
/// let fragment = "#version 450
///     uniform sampler2D picture;
///     in vec2 uv;
///     out vec4 color;
///     void main() { color = texture(picture, uv); }";
/// let program = Linker::new().text(&compiler, "a.vert", vertex).text(&compiler, "a.frag", fragment).link()?;
/// let picture = &program.reflection().bindings[1];
/// assert_eq!((picture.binding.binding, &picture.stages[..]), (1, &[Stage::Fragment][..]));
/// assert!(program.module(Stage::Vertex).is_some());
/// # Ok::<(), glslc_rs::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Linker<'a> {
    inputs: Vec<Result<Input<'a>, Error>>,
    options: link::Options,
}

impl std::fmt::Debug for Linker<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.inputs.iter().flatten().map(|input| &input.name)).finish()
    }
}

impl<'a> Linker<'a> {
    /// A linker with no shaders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the shader in a file. If that fails, [`link`](Self::link) reports it.
    pub fn file(mut self, compiler: &'a Compiler, path: impl AsRef<Path>) -> Self {
        self.inputs.push(Input::read(compiler, path.as_ref().to_owned()));
        self
    }

    /// Adds a shader's text, as [`Compiler::compile_str`] takes it.
    pub fn text(mut self, compiler: &'a Compiler, name: &str, text: impl AsRef<[u8]>) -> Self {
        let (name, text) = (name.to_owned().into(), text.as_ref().to_owned().into());
        self.inputs.push(Ok(Input { options: compiler, name, file: None, text }));
        self
    }

    /// Only warns of an input that code reads and no output feeds.
    pub fn allow_unfed_inputs(mut self, enable: bool) -> Self {
        self.options.allows_unfed_inputs = enable;
        self
    }

    /// Only warns of the mismatches that glslang does not look for: those of interpolation, and those between things of
    /// two names that share a location, a binding or push constants.
    pub fn lenient(mut self, enable: bool) -> Self {
        self.options.is_lenient = enable;
        self
    }

    /// Gives out the automatic locations and bindings of each stage as if it were alone, as glslang does. They may then
    /// disagree. This does not apply to the versions of GLSL that only the relaxed rules compile, nor to the locations if
    /// unread outputs are dropped.
    pub fn number_stages_apart(mut self, enable: bool) -> Self {
        self.options.numbers_apart = enable;
        self
    }

    /// Drops the outputs that the next stage does not read. The optimizer then drops the code behind them.
    pub fn drop_unread_outputs(mut self, enable: bool) -> Self {
        self.options.drops_unread_outputs = enable;
        self
    }

    /// Compiles and links the shaders. An error has the diagnostics of all of them.
    pub fn link(&self) -> Result<Program, Error> {
        let stages = self.stages()?;
        let sessions = stages.iter().map(|inputs| Session::new(inputs));
        let mut read: Vec<_> = sessions.map(|mut session| (session.read(Extent::Whole), session)).collect();
        // The order of the pipeline, in which the fragment shader also comes after a mesh shader.
        read.sort_by_key(|((unit, _), _)| (unit.dialect.stage == catalog::Stage::Fragment, unit.dialect.stage as u8));
        let (mut read, mut sessions): (Vec<_>, Vec<_>) = read.into_iter().unzip();
        check_stages(&mut sessions, &read);
        let unlinked: Option<Vec<_>> = read.iter_mut().map(|(unit, stage)| Some((unit, stage.as_mut()?))).collect();
        if let Some(mut unlinked) = unlinked.filter(|_| !sessions.iter().any(Session::has_errors)) {
            let blocks = sessions.first().map(|first| first.options.link.clone()).unwrap_or_default();
            let (uniform_block, counter_blocks) = (blocks.uniform_block, blocks.counter_blocks);
            link(&mut sessions, &mut unlinked, &link::Options { uniform_block, counter_blocks, ..self.options });
        }
        let is_sound = !sessions.iter().any(Session::has_errors);
        let written = sessions
            .into_iter()
            .zip(read)
            .map(|(own, (mut unit, stage))| own.write(&mut unit, stage.filter(|_| is_sound), true));
        Program::gather(written.collect())
    }

    /// The inputs of each stage.
    fn stages(&self) -> Result<Vec<Vec<&Input<'a>>>, Error> {
        let key = |input: &Input| input.likely_stage().filter(|_| input.language() == Language::Glsl);
        let mut stages: Vec<Vec<&Input>> = Vec::new();
        for input in &self.inputs {
            let input = input.as_ref().map_err(Error::clone)?;
            match stages.iter_mut().find(|stage| key(input).is_some() && key(stage[0]) == key(input)) {
                Some(stage) => stage.push(input),
                None => stages.push(vec![input]),
            }
        }
        Ok(stages)
    }
}

fn check_stages(sessions: &mut [Session], read: &[(Unit, Option<Unlinked>)]) {
    let is_glsl = |unit: &Unit| unit.language == catalog::Language::Glsl;
    for (index, (unit, _)) in read.iter().enumerate().filter(|(_, read)| read.1.is_some()) {
        let problem = |(earlier, _): &(Unit, _)| match [earlier.dialect, unit.dialect] {
            [a, b] if a.stage == b.stage => Some(format!("the program already has {}", a.stage.with_article())),
            [a, b] if is_glsl(earlier) && is_glsl(unit) && a.target.api != b.target.api => {
                Some("the stages of a program must have one target".to_owned())
            }
            [a, b] if a.target.api == catalog::Api::OpenGlSource && a.version.is_es() != b.version.is_es() => {
                Some("OpenGL cannot link ES shaders with desktop ones".to_owned())
            }
            _ => None,
        };
        if let Some(message) = read[..index].iter().filter(|earlier| earlier.1.is_some()).find_map(problem) {
            sessions[index].error(codes::LINK_MISMATCH, message);
        }
    }
}

/// Links the stages, and gives each session what is wrong with its own.
pub(crate) fn link(sessions: &mut [Session], stages: &mut [(&mut Unit, &mut Unlinked)], options: &link::Options) {
    let members = sessions.iter().zip(stages.iter_mut()).map(|(session, (unit, stage))| link::Member {
        stage: unit.dialect.stage,
        version: (unit.language == catalog::Language::Glsl).then_some(unit.dialect.version),
        module: &mut stage.module,
        names: &mut unit.vocabulary.names,
        interface: std::mem::take(&mut stage.interface),
        options: &session.options.check.interface,
    });
    for Fault { severity, code, at, message, other, help } in link::link(&mut members.collect::<Vec<_>>(), options) {
        let unit = &*stages[at.stage].0;
        let mut diagnostic =
            sessions[at.stage].resolve(unit.diagnostic(severity, code, at.at.into(), message), &unit.files);
        diagnostic.labels.extend(other.and_then(|(place, message)| {
            let unit = &*stages[place.stage].0;
            Some(Label { location: Location::of(unit.span(place.at.into()), &unit.files)?, message })
        }));
        diagnostic.help = help.map(str::to_owned);
        sessions[at.stage].add(diagnostic);
    }
}

/// The modules of one pipeline.
#[derive(Clone, Debug)]
pub struct Program {
    modules: Vec<Module>,
    reflection: ProgramReflection,
    report: Report,
}

impl Program {
    fn gather(stages: Vec<Result<Module, Error>>) -> Result<Self, Error> {
        let mut report = Report::default();
        for stage in &stages {
            let own = stage.as_ref().map_or_else(Error::report, |module| &module.report);
            report.diagnostics.extend_from_slice(&own.diagnostics);
            report
                .files
                .extend(own.files.iter().filter(|file| !report.files.contains(file)).cloned().collect::<Vec<_>>());
        }
        if let Some(failure) =
            stages.iter().filter_map(|stage| stage.as_ref().err()).max_by_key(|own| own.io_error().is_some())
        {
            return Err(failure.with_report(report));
        }
        let mut modules: Vec<Module> = stages.into_iter().flatten().collect();

        let reflection = reflect::merge::merge(modules.iter().filter_map(Module::reflection));
        modules.retain(|module| !module.words.is_empty());
        Ok(Self { modules, reflection, report })
    }

    /// One for each stage, in the order of the pipeline. There are none for [`Target::OpenGlSource`](crate::Target).
    pub fn modules(&self) -> &[Module] {
        &self.modules
    }

    /// The module of a stage, if the program has it.
    pub fn module(&self, stage: Stage) -> Option<&Module> {
        self.modules.iter().find(|module| module.stage == stage)
    }

    /// What a pipeline must provide for all the stages together.
    pub fn reflection(&self) -> &ProgramReflection {
        &self.reflection
    }

    /// The warnings of all the stages.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// Each file that was read, once.
    pub fn files(&self) -> &[PathBuf] {
        &self.report.files
    }
}
