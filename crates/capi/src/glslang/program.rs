//! `glslang_program_t`

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_int};

use glslc_rs::{Compiler, DebugInfo, Diagnostic, Linker, Optimization, Stage, Target};

use super::input::{Message, Messages, STAGES};
use super::reflection::Description;
use super::shader::{Shader, SharedUnit, Unit};
use super::{Failure, logged};
use crate::{enums, text};

#[derive(Default)]
pub struct Program {
    pub linking: Linking,
    pub log: CString,
    pub words: Vec<u32>,
    /// Of generating those words.
    pub messages: CString,
    pub description: Description,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mapping {
    #[default]
    None,
    EachStage,
    AllStages,
}

/// What the modules of a link are to be like.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Output {
    pub optimization: Optimization,
    pub debug_info: DebugInfo,
    pub is_verified: bool,
    /// Whether there must be modules, also of shaders that were parsed without a target.
    pub is_needed: bool,
}

#[derive(Default)]
pub struct Linking {
    units: Vec<SharedUnit>,
    messages: Messages,
    mapping: Mapping,
    file_names: HashMap<Stage, String>,
    /// The last link. Most programs take their modules from the first.
    last: Option<(Output, glslc_rs::Program)>,
}

impl Linking {
    /// The last link, if it fits.
    pub fn program(&mut self, output: Output) -> Result<&glslc_rs::Program, Failure> {
        let fits = |(last, program): &(Output, glslc_rs::Program)| {
            *last == output || Output { is_needed: true, ..*last } == output && !program.modules().is_empty()
        };
        let last = match self.last.take().filter(fits) {
            Some(last) => last,
            None => (output, self.link(output)?.0),
        };
        Ok(&self.last.insert(last).1)
    }

    /// Gives the warnings.
    fn relink(&mut self) -> Result<String, Failure> {
        self.last = None;
        let (program, warnings) = self.link(Output::default())?;
        self.last = Some((Output::default(), program));
        Ok(warnings)
    }

    fn link(&self, output: Output) -> Result<(glslc_rs::Program, String), Failure> {
        let units: Vec<Unit> = self.units.iter().map(|unit| unit.lock().clone()).collect();
        let compilers: Vec<Compiler> =
            units.iter().map(|unit| self.compiler(unit, output)).collect::<Result<_, _>>()?;
        let mut linker = Linker::new()
            .lenient(true)
            .allow_unfed_inputs(!self.messages.has(Message::ValidateCrossStageIo))
            .drop_unread_outputs(self.messages.has(Message::LinkTimeOptimization))
            .number_stages_apart(self.mapping == Mapping::EachStage);
        for (unit, compiler) in units.iter().zip(&compilers) {
            let name = self.file_names.get(&unit.stage).map_or(unit.source.name(), String::as_str);
            linker = linker.text(compiler, name, &unit.source.text);
        }
        let program = linker.link().map_err(|error| Failure(log(&units, error.diagnostics())))?;
        let warnings = log(&units, program.warnings());
        Ok((program, warnings))
    }

    fn compiler(&self, unit: &Unit, output: Output) -> Result<Compiler, Failure> {
        let parsed =
            unit.parsed.as_ref().ok_or_else(|| Failure::because("a shader has not been parsed with success"))?;
        let environment = &parsed.environment;
        let mut compiler = unit.compiler(environment)?.includer(unit.includes.clone());
        if self.mapping != Mapping::None {
            compiler = unit.options.map(compiler, environment.language)?;
        }
        if environment.target == Target::OpenGlSource {
            // Such a shader needs no layouts, but its module and its reflection do.
            let target = if output.is_needed { Target::OpenGl } else { Target::OpenGlSource };
            compiler = compiler.target(target).auto_bind_uniforms(true).auto_map_locations(true);
        }
        Ok(compiler.optimization(output.optimization).debug_info(output.debug_info).verify(output.is_verified))
    }
}

/// Leaves out what the shaders' own logs have.
fn log(units: &[Unit], diagnostics: &[Diagnostic]) -> String {
    let is_new = |diagnostic: &&Diagnostic| {
        !units.iter().flat_map(|unit| &unit.parsed).any(|own| own.warnings.contains(diagnostic))
    };
    let line = |diagnostic: &Diagnostic| match units {
        [only] => only.source.log_line(diagnostic),
        _ => diagnostic.to_glslang() + "\n",
    };
    diagnostics.iter().filter(is_new).map(line).collect()
}

type Handle<'a> = Option<&'a mut Program>;

fn change(program: Handle, change: impl FnOnce(&mut Linking)) {
    if let Some(Program { linking, .. }) = program {
        change(linking);
        linking.last = None;
    }
}

fn link(program: Handle, prepare: impl FnOnce(&mut Linking)) -> c_int {
    let Some(Program { linking, log, .. }) = program else { return 0 };
    prepare(linking);
    logged(log, || linking.relink()).into()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_create() -> Box<Program> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_delete(_: Option<Box<Program>>) {}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_add_shader(program: Handle, shader: Option<&Shader>) {
    change(program, |linking| linking.units.extend(shader.map(|shader| shader.unit.clone())));
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_link(program: Handle, messages: Messages) -> c_int {
    link(program, |linking| linking.messages = messages)
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_map_io(program: Handle) -> c_int {
    link(program, |linking| linking.mapping = Mapping::EachStage)
}

/// A mapper or a resolver has no state. It has a size so that each handle has its own address.
type Token = u8;

#[unsafe(no_mangle)]
extern "C" fn glslang_program_map_io_with_resolver_and_mapper(
    program: Handle,
    _resolver: Option<&Token>,
    mapper: Option<&Token>,
) -> c_int {
    link(program, |linking| linking.mapping = if mapper.is_some() { Mapping::AllStages } else { Mapping::EachStage })
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_mapper_create() -> Box<Token> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_mapper_delete(_: Option<Box<Token>>) {}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_resolver_create(_: Option<&Program>, _stage: c_int) -> Box<Token> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_resolver_delete(_: Option<Box<Token>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_set_source_file(program: Handle, stage: c_int, name: *const c_char) {
    // SAFETY: the header asks for a terminated string.
    let name = unsafe { text::terminated(name) }.into_owned();
    change(program, |linking| linking.file_names.extend(enums::row(&STAGES, stage).map(|stage| (stage, name))));
}

/// Debug information always has the text that was parsed.
#[unsafe(no_mangle)]
extern "C" fn glslang_program_add_source_text(_: Handle, _stage: c_int, _text: *const c_char, _length: usize) {}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_get_info_log(program: Option<&Program>) -> *const c_char {
    program.map_or(c"", |program| &program.log).as_ptr()
}

/// There is no syntax tree to print.
#[unsafe(no_mangle)]
extern "C" fn glslang_program_get_info_debug_log(_: Option<&Program>) -> *const c_char {
    c"".as_ptr()
}
