//! `glslang_shader_t`

use std::ffi::{CString, c_char, c_int};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glslc_rs::{Compiler, Diagnostic, Error, Severity, Stage};

use super::includes::{Answers, Recorder};
use super::input::{Environment, Input, STAGES};
use super::options::Options;
use super::source::Source;
use super::{Failure, logged};
use crate::{enums, text};

pub struct Shader {
    pub unit: SharedUnit,
    pub preprocessed: CString,
    log: CString,
}

/// Programs share it with the shader, which may be deleted first and may get options later.
#[derive(Clone)]
pub struct SharedUnit(Arc<Mutex<Unit>>);

impl SharedUnit {
    pub fn lock(&self) -> MutexGuard<'_, Unit> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub struct Unit {
    pub stage: Stage,
    pub source: Source,
    pub options: Options,
    pub includes: Answers,
    /// Once parsing has succeeded.
    pub parsed: Option<Parsed>,
}

#[derive(Clone)]
pub struct Parsed {
    pub environment: Environment,
    pub warnings: Vec<Diagnostic>,
}

impl Unit {
    pub fn replace_source(&mut self, source: Source) {
        (self.source, self.includes, self.parsed) = (source, Answers::default(), None);
    }

    pub fn compiler(&self, environment: &Environment) -> Result<Compiler, Failure> {
        self.options.apply(environment.compiler.clone().stage(self.stage), environment.language)
    }

    /// A compiler that asks the input's callbacks for all but the `earlier` includes.
    fn recording(&mut self, input: &Input, earlier: Answers) -> Result<(Compiler, Environment), Failure> {
        (self.includes, self.parsed) = (Answers::default(), None);
        let (answers, environment) = (self.includes.clone(), input.environment()?);
        let recorder = Recorder { callbacks: input.callbacks, context: input.context, earlier, answers };
        Ok((self.compiler(&environment)?.includer(recorder), environment))
    }

    /// The text, and the warnings.
    fn preprocess(&mut self, input: &Input) -> Result<(CString, String), Failure> {
        let (compiler, _) = self.recording(input, Answers::default())?;
        let expanded = compiler.preprocess_str(self.source.name(), &self.source.text).map_err(|e| self.failure(&e))?;
        Ok((text::to_c(expanded.text()), self.log(expanded.warnings())))
    }

    fn parse(&mut self, input: &Input) -> Result<String, Failure> {
        let from_preprocessing = if self.parsed.is_none() { self.includes.clone() } else { Answers::default() };
        let (compiler, environment) = self.recording(input, from_preprocessing)?;
        let checked = compiler.check_str(self.source.name(), &self.source.text).map_err(|error| {
            // The next attempt must see the files as they are then.
            self.includes = Answers::default();
            self.failure(&error)
        })?;
        self.parsed = Some(Parsed { environment, warnings: checked.warnings().to_vec() });
        Ok(self.log(checked.warnings()))
    }

    fn log(&self, diagnostics: &[Diagnostic]) -> String {
        diagnostics.iter().map(|diagnostic| self.source.log_line(diagnostic)).collect()
    }

    fn failure(&self, error: &Error) -> Failure {
        let count = error.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
        Failure(format!("{}ERROR: {count} compilation errors.  No code generated.\n", self.log(error.diagnostics())))
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_create(input: Option<&Input>) -> Option<Box<Shader>> {
    let input = input.filter(|input| !input.code.is_null())?;
    // SAFETY: the header asks for terminated code.
    let (stage, source) =
        (enums::row(&STAGES, input.stage)?, Source::of(unsafe { text::terminated_bytes(input.code) }));
    let unit = Unit { stage, source, options: Options::default(), includes: Answers::default(), parsed: None };
    let (preprocessed, log) = Default::default();
    Some(Box::new(Shader { unit: SharedUnit(Arc::new(unit.into())), preprocessed, log }))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_delete(_: Option<Box<Shader>>) {}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_preprocess(shader: Option<&mut Shader>, input: Option<&Input>) -> c_int {
    let (Some(Shader { unit, preprocessed, log }), Some(input)) = (shader, input) else { return 0 };
    *preprocessed = CString::default();
    let step = || {
        let (text, warnings) = unit.lock().preprocess(input)?;
        *preprocessed = text;
        Ok(warnings)
    };
    logged(log, step).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_shader_parse(shader: Option<&mut Shader>, input: Option<&Input>) -> c_int {
    let (Some(Shader { unit, log, .. }), Some(input)) = (shader, input) else { return 0 };
    logged(log, || unit.lock().parse(input)).into()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_preprocessed_code(shader: Option<&Shader>) -> *const c_char {
    shader.map_or(c"", |shader| &shader.preprocessed).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_info_log(shader: Option<&Shader>) -> *const c_char {
    shader.map_or(c"", |shader| &shader.log).as_ptr()
}

/// There is no syntax tree to print.
#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_info_debug_log(_: Option<&Shader>) -> *const c_char {
    c"".as_ptr()
}
