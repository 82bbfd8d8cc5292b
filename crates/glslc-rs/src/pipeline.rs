//! One stage's way from its texts to its module.

use std::cell::Cell;

use catalog::{Api, Refusal, codes};
use interface::Interface;
use preprocess::{Readership, Unit};
use smallvec::SmallVec;
use source::{Code, Diagnostics, Files, Severity, Span};

use crate::input::{Includes, Input};
use crate::lints;
use crate::outcome::Report;
use crate::reflect::{self, Reflection};
use crate::{Checked, Compiler, Diagnostic, Error, Language, Module, Preprocessed, Stage, Warnings};

/// Leaves room above it for any binding that a shader can have.
const LARGEST_BINDING_BASE: u32 = 1 << 30;

fn refusal(problem: emit::Problem) -> Refusal {
    let (code, help) = match problem {
        emit::Problem::TooMany { .. } => (codes::LIMIT, None),
        emit::Problem::Misaligned { needed, .. } => {
            (codes::LAYOUT, Some(format!("declare the block with `buffer_reference_align = {needed}`")))
        }
    };
    Refusal { code, message: problem.to_string(), help }
}

/// A stage without errors, before it is linked.
pub(crate) struct Unlinked {
    pub module: ir::Module,
    pub interface: Interface,
    pub entry_name: String,
}

/// How much of a stage its inputs must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Other units may have the rest.
    Part,
    /// A whole stage if it names `main`.
    AsFound,
}

pub(crate) struct Session<'a> {
    /// At least one. Several are units of GLSL.
    inputs: &'a [&'a Input<'a>],
    /// Those of the first input, which count for all but preprocessing.
    pub options: &'a Compiler,
    name: &'a str,
    diagnostics: Diagnostics,
    includes: Includes,
    /// The diagnostics that also point into another stage.
    resolved: Vec<Diagnostic>,
    reader: Readership<'a>,
}

#[cfg(feature = "ide")]
impl<'a> Session<'a> {
    pub fn read_for(self, reader: Readership<'a>) -> Self {
        Self { reader, ..self }
    }

    pub fn entry_points(mut self) -> Vec<String> {
        slang::entry_points(&self.preprocess(false, slang::load))
    }

    /// Goes as far towards a module as the text allows. In OpenGL, other units may define what this one calls.
    pub fn diagnose(mut self) -> Report {
        let is_source = self.options.catalog_target().api == Api::OpenGlSource;
        let (unit, unlinked) = self.read(if is_source { Extent::Part } else { Extent::AsFound });
        let report = match unlinked {
            Some(stage) if !is_source => self.complete(unit, Some(stage)).map(|module| module.report),
            _ => self.finish(&unit.files),
        };
        report.unwrap_or_else(|error| error.report().clone())
    }

    /// With the number of errors.
    pub fn index(mut self) -> (Unit, usize) {
        (self.read(Extent::Part).0, self.diagnostics.error_count())
    }
}

impl<'a> Session<'a> {
    pub fn new(inputs: &'a [&'a Input<'a>]) -> Self {
        let (options, mut includes) = (inputs[0].options, Includes::default());
        includes.files.extend(inputs.iter().filter_map(|input| Some(input.file.as_deref()?.to_owned())));
        let pedantic = if options.relaxes_errors { Severity::Warning } else { Severity::Error };
        let diagnostics = Diagnostics::new(options.max_errors).with_pedantic(pedantic);
        Self {
            inputs,
            options,
            name: &inputs[0].name,
            diagnostics,
            includes,
            resolved: Vec::new(),
            reader: Readership::Compiler,
        }
    }

    pub fn compile(mut self) -> Result<Module, Error> {
        let (unit, unlinked) = self.read(Extent::Whole);
        self.complete(unit, unlinked)
    }

    fn complete(mut self, mut unit: Unit, mut unlinked: Option<Unlinked>) -> Result<Module, Error> {
        match (unit.dialect.target.api, &mut unlinked) {
            (Api::OpenGlSource, Some(_)) => {
                self.error(
                    codes::OPTIONS,
                    "this target takes no SPIR-V, so its shaders can only be checked".to_owned(),
                );
            }
            #[cfg(feature = "link")]
            (Api::RelaxedVulkan, Some(stage)) => {
                let options = self.options.link.clone();
                crate::program::link(std::slice::from_mut(&mut self), &mut [(&mut unit, stage)], &options);
            }
            (_, Some(stage)) => std::mem::take(&mut stage.interface).assign(&mut stage.module),
            (_, None) => {}
        }
        self.write(&mut unit, unlinked, false)
    }

    pub fn check(mut self) -> Result<Checked, Error> {
        let (unit, _) = self.read(Extent::Part);
        self.finish(&unit.files).map(|report| Checked { report })
    }

    pub fn expand(mut self) -> Result<Preprocessed, Error> {
        let unit = self.preprocess(self.options.file_macro_as_name, |loader| loader.finish());
        let report = self.finish(&unit.files)?;
        Ok(Preprocessed { text: preprocess::print(&unit), report })
    }

    pub fn read(&mut self, extent: Extent) -> (Unit, Option<Unlinked>) {
        let (unit, unlinked) = if self.inputs[0].language() == Language::Glsl {
            let mut unit = self.preprocess(false, |loader| loader.finish());
            if self.options.relaxes_errors && unit.has_stage && !unit.is_truncated {
                crate::leniency::assume_missing_extensions(&mut unit, &self.options.check, &mut self.diagnostics);
            }
            let unlinked = self.check_glsl(&unit, extent);
            (unit, unlinked)
        } else {
            self.check_hlsl(extent)
        };
        if self.options.has_lints() {
            lints::run(self.options, &unit, unlinked.as_ref().map(|own| &own.module), &mut self.diagnostics);
        }
        (unit, unlinked)
    }

    /// Gives the module of a stage that has been linked. It has no words if the target takes none.
    pub fn write(mut self, unit: &mut Unit, linked: Option<Unlinked>, must_reflect: bool) -> Result<Module, Error> {
        let stage = Stage::from_catalog(unit.dialect.stage);
        let built = linked.filter(|_| !self.has_errors()).and_then(|Unlinked { module, entry_name, .. }| {
            let (mut module, name) =
                (self.verified(module)?, self.options.entry_point.as_deref().unwrap_or(&entry_name));
            let (words, used) = match unit.dialect.target.api {
                Api::OpenGlSource => (Vec::new(), module.live_globals()),
                _ => self.emit(&mut module, unit, name).map(|(words, uses)| (words, uses.globals))?,
            };
            let module = if self.options.backend.verifies { self.verified(module)? } else { module };
            let reflects = must_reflect || self.options.reflect;
            Some((words, reflects.then(|| self.reflect(&module, &used, unit, name)).flatten()))
        });
        match (built, self.finish(&unit.files)?) {
            (Some((words, reflection)), report) => Ok(Module { words, stage, reflection, report }),
            (None, report) => Err(Error::new(report, None)),
        }
    }

    /// `load` gets the shader once it has been read, and may add to it.
    fn preprocess<T>(&mut self, file_is_named: bool, load: impl FnOnce(preprocess::Loader) -> T) -> T {
        let current = Cell::new(self.inputs[0]);
        let mut includer = |request: &preprocess::IncludeRequest| self.includes.find(current.get(), request);
        let macros = current.get().macros();
        let first = preprocess::Input { reader: self.reader, ..current.get().for_preprocessor(&macros, file_is_named) };
        let mut loader = preprocess::Loader::new(&first, &mut includer, &mut self.diagnostics);
        for &input in &self.inputs[1..] {
            current.set(input);
            loader.link(&preprocess::Input { target: first.target, ..input.for_preprocessor(&input.macros(), false) });
        }
        load(loader)
    }

    #[cfg(feature = "slang")]
    fn check_hlsl(&mut self, extent: Extent) -> (Unit, Option<Unlinked>) {
        let mut options = self.options.slang_options(self.name);
        options.is_partial = extent != Extent::Whole && options.entry_point.is_none();
        let mut loaded = self.preprocess(false, slang::load);
        let is_for_vulkan = loaded.unit.dialect.target.api.is_vulkan();
        if !is_for_vulkan {
            self.error(codes::NOT_SUPPORTED, "HLSL and Slang can only be compiled for Vulkan".to_owned());
        }
        loaded.unit.dialect.target.api = Api::Vulkan;
        let is_sound = is_for_vulkan && !loaded.unit.is_truncated;
        let checked = is_sound.then(|| slang::check(&mut loaded, &options, &mut self.diagnostics)).flatten();
        loaded.unit.dialect = checked.as_ref().map_or(loaded.unit.dialect, |checked| checked.dialect);
        let unlinked = checked.map(|checked| Unlinked {
            module: checked.module,
            interface: Interface::default(),
            entry_name: checked.name,
        });
        (loaded.unit, unlinked)
    }

    #[cfg(not(feature = "slang"))]
    fn check_hlsl(&mut self, _: Extent) -> (Unit, Option<Unlinked>) {
        self.error(codes::NOT_SUPPORTED, "HLSL and Slang need the feature `slang` of `glslc-rs`".to_owned());
        (self.preprocess(false, |loader| loader.finish()), None)
    }

    fn check_glsl(&mut self, unit: &Unit, extent: Extent) -> Option<Unlinked> {
        if unit.is_truncated {
            return None;
        }
        if !unit.has_stage {
            self.error(codes::UNKNOWN_STAGE, "the shader's stage is unknown".to_owned()).help(
                "give the file an extension such as `.vert`, `.frag` or `.comp`, \
                 add `#pragma shader_stage(STAGE)`, or set the stage (`-fshader-stage=STAGE`)",
            );
            return None;
        }
        if self.options.check.interface.binding_bases.iter().any(|row| row.base > LARGEST_BINDING_BASE) {
            self.error(codes::OPTIONS, format!("a binding base is past the limit of {LARGEST_BINDING_BASE}"));
            return None;
        }
        let trees: SmallVec<[_; 1]> =
            unit.parts.iter().map(|part| grammar::parse(unit, part, &mut self.diagnostics)).collect();
        let is_part =
            extent == Extent::Part || extent == Extent::AsFound && unit.vocabulary.names.get("main").is_none();
        let partial = is_part.then(|| glsl::Options { is_partial: true, ..self.options.check.clone() });
        let options = partial.as_ref().unwrap_or(&self.options.check);
        let checked = glsl::check(unit, &trees, options, &mut self.diagnostics);
        // The lints need a module, which a unit has if it turns out to be a whole stage.
        let is_worth_a_try = partial.is_some() && self.options.has_lints() && !self.has_errors();
        let whole =
            || is_worth_a_try.then(|| glsl::check(unit, &trees, &self.options.check, &mut Diagnostics::new(0)))?;
        let glsl::Checked { module, interface } = checked.or_else(whole)?;
        Some(Unlinked { module, interface, entry_name: "main".to_owned() })
    }

    fn verified(&mut self, module: ir::Module) -> Option<ir::Module> {
        // The verifier's rules are SPIR-V's, which has neither subroutines nor samplers as values.
        if (cfg!(debug_assertions) || self.options.backend.verifies)
            && module.target.api != Api::OpenGlSource
            && let Err(fault) = ir::verify(&module)
        {
            self.error(codes::INTERNAL, format!("internal compiler error: {fault}"));
            return None;
        }
        Some(module)
    }

    fn reflect(&mut self, module: &ir::Module, used: &[bool], unit: &Unit, name: &str) -> Option<Reflection> {
        let text = ir::Text { module, names: &unit.vocabulary.names };
        let reflection = reflect::build::reflect(text, used, Stage::from_catalog(unit.dialect.stage), name);
        if reflection.is_none() {
            let limit = reflect::build::MOST_MEMBERS;
            self.error(codes::LIMIT, format!("the blocks are past the limit of {limit} members for reflection"));
        }
        reflection
    }

    /// Writes the module, and applies the target's rules to what it has.
    fn emit(&mut self, module: &mut ir::Module, unit: &mut Unit, entry_name: &str) -> Option<(Vec<u32>, emit::Uses)> {
        let is_for_webgpu = self.options.target == crate::Target::WebGpu;
        if unit.language == catalog::Language::Glsl {
            // Some real kernels write past a shared array. In glslang's order, they hit what they hit with glslang.
            module.order_shared_by_first_use();
        }
        self.options.backend.optimize(module);
        if is_for_webgpu {
            #[cfg(feature = "webgpu")]
            crate::webgpu::adapt(module, unit, &mut self.diagnostics);
            #[cfg(not(feature = "webgpu"))]
            self.error(codes::NOT_SUPPORTED, "this target needs the feature `webgpu` of `glslc-rs`".to_owned());
            (!self.has_errors()).then_some(())?;
        }
        let emitted = self.options.backend.emit(module, unit, self.name, entry_name);
        let (words, uses) =
            emitted.map_err(|error| self.refuse(error.at, refusal(error.problem), module, unit)).ok()?;
        for &(construct, at) in &uses.constructs {
            let refusal = construct.refusal(&unit.dialect, &uses.capabilities);
            #[cfg(feature = "webgpu")]
            let refusal = refusal.or_else(|| is_for_webgpu.then(|| crate::webgpu::refusal(construct))?);
            if let Some(refusal) = refusal {
                self.refuse(at, refusal, module, unit);
            }
        }
        Some((words, uses))
    }

    #[cold]
    fn refuse(&mut self, at: Option<u32>, refusal: Refusal, module: &ir::Module, unit: &Unit) {
        let Refusal { code, message, help } = refusal;
        let error = match at.map(|at| module.debug.token(at)) {
            Some(token) => self.diagnostics.add(unit.diagnostic(Severity::Error, code, token.into(), message)),
            None => self.error(code, message),
        };
        error.help = help;
    }

    pub fn error(&mut self, code: Code, message: String) -> &mut source::Diagnostic {
        self.diagnostics.add(source::Diagnostic::new(Severity::Error, code, Span::NOWHERE, 0, message))
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.error_count() > 0 || self.resolved.iter().any(|own| own.severity == crate::Severity::Error)
    }

    /// Makes a diagnostic independent of the files. It belongs to the unit that it is in.
    pub fn resolve(&self, inner: source::Diagnostic, files: &Files) -> Diagnostic {
        let mut diagnostic = Diagnostic::resolve(inner, self.name.to_owned(), files);
        let outermost = diagnostic.included_from.last().or(diagnostic.location.as_ref());
        if let Some(input) = outermost.and_then(|place| self.inputs.iter().find(|input| input.name == place.real_file))
        {
            diagnostic.shader = input.name.to_string();
        }
        diagnostic
    }

    /// Adds a diagnostic that has been resolved, as the options for warnings say.
    #[cfg(feature = "link")]
    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        if diagnostic.severity == crate::Severity::Error || self.options.warnings != Warnings::Off {
            if self.options.warnings_as_errors {
                diagnostic.severity = crate::Severity::Error;
            }
            self.resolved.push(diagnostic);
        }
    }

    /// Applies the options for warnings and the limit on errors, and fails if an error remains.
    fn finish(mut self, files: &Files) -> Result<Report, Error> {
        let Compiler { warnings, warnings_as_errors, max_errors, .. } = *self.options;
        let (mut error_count, mut warning_count) = (0, 0);
        let mut shown = Vec::new();
        for mut diagnostic in std::mem::replace(&mut self.diagnostics, Diagnostics::new(0)).into_sorted() {
            match (diagnostic.severity, warnings) {
                (Severity::Warning, Warnings::Off) => continue,
                (Severity::Lint, _) if !self.options.reports(diagnostic.code) => continue,
                _ if warnings_as_errors => diagnostic.severity = Severity::Error,
                _ => {}
            }
            let count = if diagnostic.severity == Severity::Error { &mut error_count } else { &mut warning_count };
            *count += 1;
            if *count <= max_errors {
                shown.push(diagnostic);
            }
        }
        if error_count.max(warning_count) > max_errors {
            let message = format!("there are more messages than the limit of {max_errors}");
            let mut notice = source::Diagnostic::new(Severity::Warning, codes::LIMIT, Span::NOWHERE, 0, message);
            notice.help("`-fmax-errors=0` shows them all");
            shown.push(notice);
        }
        let mut diagnostics: Vec<_> = shown.into_iter().map(|inner| self.resolve(inner, files)).collect();
        let has_errors = error_count > 0 || self.has_errors();
        diagnostics.extend(self.resolved.into_iter().take(max_errors));
        let report = Report { diagnostics, files: self.includes.files };
        if has_errors { Err(Error::new(report, self.includes.cause)) } else { Ok(report) }
    }
}
