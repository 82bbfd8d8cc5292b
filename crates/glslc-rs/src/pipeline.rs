//! One shader's way through the stages.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use catalog::{Refusal, codes};
use preprocess::Unit;
use source::{Code, Diagnostics, Files, Severity, Span};

use crate::outcome::Report;
use crate::reflect::{self, Reflection};
use crate::{
    Compiler, Diagnostic, Error, IncludeRequest, IncludeStyle, Language, Module, Preprocessed, Stage, Warnings,
};

/// Leaves room above it for any binding that a shader can have.
const LARGEST_BINDING_BASE: u32 = 1 << 30;

const IGNORED_DIRS: &str = " (`includer` replaces the include folders, and `overlay_includer` keeps them)";

fn refusal(problem: emit::Problem) -> Refusal {
    let (code, help) = match problem {
        emit::Problem::TooMany { .. } => (codes::LIMIT, None),
        emit::Problem::Misaligned { needed, .. } => {
            (codes::LAYOUT, Some(format!("declare the block with `buffer_reference_align = {needed}`")))
        }
    };
    Refusal { code, message: problem.to_string(), help }
}

pub(crate) struct Session<'a> {
    options: &'a Compiler,
    name: &'a str,
    path: &'a Path,
    diagnostics: Diagnostics,
    files: Vec<PathBuf>,
    /// Why an include failed.
    cause: Option<io::Error>,
}

impl<'a> Session<'a> {
    pub fn new(options: &'a Compiler, name: &'a str) -> Self {
        Self {
            options,
            name,
            path: Path::new(name),
            diagnostics: Diagnostics::new(options.max_errors),
            files: Vec::new(),
            cause: None,
        }
    }

    /// Counts the shader itself among the files that were read.
    pub fn reading_file(mut self, path: &'a Path) -> Self {
        self.path = path;
        self.files.push(path.to_owned());
        self
    }

    fn language(&self) -> Language {
        self.options.language.or_else(|| Language::from_path(self.name)).unwrap_or_default()
    }

    pub fn compile(mut self, text: &'a [u8]) -> Result<Module, Error> {
        let (unit, checked) = if self.language() == Language::Glsl {
            let unit = self.preprocess(self.input(text), |loader| loader.finish());
            let checked = self.check(&unit).map(|module| (module, "main".to_owned()));
            (unit, checked)
        } else {
            self.check_hlsl(text)
        };
        let stage = Stage::from_catalog(unit.dialect.stage);
        let built = checked.and_then(|(mut module, name)| {
            let name = self.options.entry_point.as_deref().unwrap_or(&name);
            let (words, uses) = self.emit(&mut module, &unit, name)?;
            Some((words, self.options.reflect.then(|| self.reflect(&module, &uses, &unit, name)).flatten()))
        });
        match (built, self.finish(&unit.files)?) {
            (Some((words, reflection)), report) => Ok(Module { words, stage, reflection, report }),
            (None, report) => Err(Error::new(report, None)),
        }
    }

    pub fn expand(mut self, text: &'a [u8]) -> Result<Preprocessed, Error> {
        let input = preprocess::Input { file_is_named: self.options.file_macro_as_name, ..self.input(text) };
        let unit = self.preprocess(input, |loader| loader.finish());
        let report = self.finish(&unit.files)?;
        Ok(Preprocessed { text: preprocess::print(&unit), report })
    }

    fn input(&self, text: &'a [u8]) -> preprocess::Input<'a> {
        let options = self.options;
        preprocess::Input {
            name: self.name,
            text,
            language: self.language().to_catalog(),
            stage: options.stage.map(Stage::to_catalog),
            default_stage: options.default_stage.or_else(|| Stage::from_path(self.name)).map(Stage::to_catalog),
            target: options.target.to_catalog(options.spirv_version),
            forced_version: options.glsl_version.map(|version| version.0),
            preamble: &options.preamble,
            include_needs_extension: options.include_needs_extension,
            file_is_named: false,
            macros: &options.macros,
        }
    }

    /// `load` gets the shader once it has been read, and may add to it.
    fn preprocess<T>(&mut self, input: preprocess::Input, load: impl FnOnce(preprocess::Loader) -> T) -> T {
        let (options, mut seen, macros) = (self.options, BTreeMap::new(), self.macros(input.language));
        // The included files that are being read, outermost first, and the module that they are in.
        let (mut open, mut module) = (Vec::<PathBuf>::new(), self.path.to_owned());
        let mut includer = |request: &preprocess::IncludeRequest| {
            let preprocess::IncludeRequest { path, from, depth, style } = *request;
            let is_import = style == preprocess::IncludeStyle::Import;
            let style =
                if style == preprocess::IncludeStyle::Angled { IncludeStyle::Angled } else { IncludeStyle::Quoted };
            open.resize(depth - 1, PathBuf::new());
            let importer =
                || seen.iter().find(|known| known.1 == from).map_or(self.path, |known: (&PathBuf, &String)| known.0);
            let from_path = if is_import { importer() } else { open.last().unwrap_or(&module) };
            let found = options.include(&IncludeRequest { path, style, from, from_path, depth }).map_err(|error| {
                let hint = if options.ignores_include_dirs() { IGNORED_DIRS } else { "" };
                format!("{}{hint}", self.cause.insert(error))
            })?;
            if found.path != self.path && seen.insert(found.path.clone(), found.name.clone()).is_none() {
                self.files.push(found.path.clone());
            }
            let identity = if is_import { found.module_identity() } else { found.identity };
            if is_import {
                module = found.path
            } else {
                open.push(found.path)
            }
            Ok(preprocess::Included { name: found.name, identity, text: found.text })
        };
        load(preprocess::Loader::new(
            &preprocess::Input { macros: &macros, ..input },
            &mut includer,
            &mut self.diagnostics,
        ))
    }

    /// Those of the language, and then those of the options.
    fn macros(&self, language: catalog::Language) -> Cow<'a, [(String, Option<String>)]> {
        #[cfg(feature = "slang")]
        if language != catalog::Language::Glsl {
            let own = slang::predefined_macros(language, &self.options.slang).into_iter();
            let own = own.filter(|own| self.options.macros.iter().all(|given| given.0 != own.0));
            return own
                .map(|(name, value)| (name.to_owned(), Some(value.to_owned())))
                .chain(self.options.macros.clone())
                .collect();
        }
        _ = language;
        Cow::Borrowed(&self.options.macros)
    }

    /// The module comes with the name of its entry point.
    #[cfg(feature = "slang")]
    fn check_hlsl(&mut self, text: &'a [u8]) -> (Unit, Option<(ir::Module, String)>) {
        let mut loaded = self.preprocess(self.input(text), slang::load);
        let is_for_vulkan = self.options.target != crate::Target::OpenGl;
        if !is_for_vulkan {
            self.error(codes::NOT_SUPPORTED, "HLSL and Slang can only be compiled for Vulkan".to_owned());
        }
        let is_sound = is_for_vulkan && !loaded.unit.is_truncated;
        let checked = is_sound
            .then(|| slang::check(&loaded, &self.options.slang_options(self.name), &mut self.diagnostics))
            .flatten();
        loaded.unit.dialect = checked.as_ref().map_or(loaded.unit.dialect, |checked| checked.dialect);
        (loaded.unit, checked.and_then(|checked| Some((self.verified(checked.module)?, checked.name))))
    }

    #[cfg(not(feature = "slang"))]
    fn check_hlsl(&mut self, text: &'a [u8]) -> (Unit, Option<(ir::Module, String)>) {
        self.error(codes::NOT_SUPPORTED, "HLSL and Slang need the feature `slang` of `glslc-rs`".to_owned());
        (self.preprocess(self.input(text), |loader| loader.finish()), None)
    }

    fn check(&mut self, unit: &Unit) -> Option<ir::Module> {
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
        let ast = grammar::parse(unit, &mut self.diagnostics);
        let glsl::Checked { mut module, interface } =
            glsl::check(unit, &ast, &self.options.check, &mut self.diagnostics)?;
        interface.assign(&mut module);
        self.verified(module)
    }

    fn verified(&mut self, module: ir::Module) -> Option<ir::Module> {
        if cfg!(debug_assertions)
            && let Err(fault) = ir::verify(&module)
        {
            self.error(codes::INTERNAL, format!("internal compiler error: {fault}"));
            return None;
        }
        Some(module)
    }

    fn reflect(&mut self, module: &ir::Module, uses: &emit::Uses, unit: &Unit, name: &str) -> Option<Reflection> {
        let text = ir::Text { module, names: &unit.vocabulary.names };
        let reflection = reflect::build::reflect(text, &uses.globals, Stage::from_catalog(unit.dialect.stage), name);
        if reflection.is_none() {
            let limit = reflect::build::MOST_MEMBERS;
            self.error(codes::LIMIT, format!("the blocks are past the limit of {limit} members for reflection"));
        }
        reflection
    }

    /// Writes the module, and applies the target's rules to what it has.
    fn emit(&mut self, module: &mut ir::Module, unit: &Unit, entry_name: &str) -> Option<(Vec<u32>, emit::Uses)> {
        let emitted = self.options.backend.run(module, unit, self.name, entry_name);
        let (words, uses) =
            emitted.map_err(|error| self.refuse(error.at, refusal(error.problem), module, unit)).ok()?;
        for &(construct, at) in &uses.constructs {
            if let Some(refusal) = construct.refusal(&unit.dialect, &uses.capabilities) {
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

    fn error(&mut self, code: Code, message: String) -> &mut source::Diagnostic {
        self.diagnostics.add(source::Diagnostic::new(Severity::Error, code, Span::NOWHERE, 0, message))
    }

    /// Applies the options for warnings and the limit on errors, and fails if an error remains.
    fn finish(self, files: &Files) -> Result<Report, Error> {
        let Compiler { warnings, warnings_as_errors, max_errors, .. } = *self.options;
        let (mut error_count, mut warning_count) = (0, 0);
        let mut shown = Vec::new();
        for mut diagnostic in self.diagnostics.into_sorted() {
            match (diagnostic.severity, warnings) {
                (Severity::Warning, Warnings::Off) | (Severity::Lint, Warnings::Off | Warnings::Standard) => continue,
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
        let diagnostics = shown.into_iter().map(|inner| Diagnostic::resolve(inner, self.name.to_owned(), files));
        let report = Report { diagnostics: diagnostics.collect(), files: self.files };
        if error_count == 0 { Ok(report) } else { Err(Error::new(report, self.cause)) }
    }
}
