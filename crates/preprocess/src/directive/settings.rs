//! The directives that tell the compiler something: `#version`, `#extension`, `#pragma` and `#line`.

use catalog::{Api, Dialect, Extension, Feature, Missing, Profile, Stage, Version, codes};
use source::{Diagnostic, Position, Severity, Span};

use crate::directive::Line;
use crate::extensions::Behavior;
use crate::preprocessor::Preprocessor;
use crate::print::KeptDirective;

use crate::{Input, Kind, Pragmas, Token};

impl Preprocessor<'_, '_> {
    fn position(&self) -> Position {
        self.unit.tokens.len() as Position
    }

    pub(crate) fn allows(&self, feature: Feature) -> bool {
        let extensions = self.unit.extensions.at(self.position()).enabled;
        feature.gate().is_open(&Dialect { extensions, ..self.unit.dialect })
    }

    /// Reports a feature that is not available.
    pub(crate) fn refuse(&mut self, feature: Feature, severity: Severity, span: Span) -> &mut Diagnostic {
        let dialect = &self.unit.dialect;
        let refusal = Missing::explain([feature.gate()], dialect).describe(feature.description(), dialect);
        let diagnostic = self.report(severity, refusal.code, span, refusal.message);
        diagnostic.help = refusal.help;
        diagnostic
    }

    fn keep(&mut self, line: &Line) {
        let span = Span { start: line.name.offset, end: line.tokens.last().unwrap_or(&line.name).written().end };
        self.unit.kept.push(KeptDirective { before: self.position(), span });
    }

    pub(crate) fn version(&mut self, line: &Line) {
        self.keep(line);
        if !self.at_start || self.unit.tokens.len() > self.part_start || !self.outer_readers.is_empty() {
            self.error(codes::VERSION, &line.name, "`#version` must come before everything but comments");
        }
        if std::mem::replace(&mut self.has_version, true) && !self.version_is_forced {
            return;
        }
        self.expect_end(line, line.tokens.get(2..).unwrap_or_default());
        let text = |index: usize| line.tokens.get(index).map(|token| self.unit.vocabulary.text(token));
        let number = text(0).and_then(|text| text.parse().ok());
        let (version, problem) = choose_version(number, text(1).as_deref(), self.unit.dialect.target.api);
        if self.version_is_forced {
            return self.override_version(line, (version, problem) == (self.unit.dialect.version, None));
        }
        self.unit.dialect.version = version;
        if let Some(problem) = problem {
            self.error(codes::VERSION, line.tokens.first().unwrap_or(&line.name), problem);
        } else if self.at_start && !self.allows(Feature::TextBeforeVersion) {
            self.require_first_line(&line.name);
        }
    }

    fn require_first_line(&mut self, name: &Token) {
        let file = &self.unit.files[self.reader.file];
        let before = file.text.get(..name.offset.saturating_sub(file.base) as usize).unwrap_or_default();
        if before.iter().any(|byte| !b" \t#".contains(byte)) {
            let message = "in ES, `#version` must be on the first line, before any comment".to_owned();
            self.report(self.diagnostics.pedantic(), codes::VERSION, name.written(), message);
        }
    }

    fn override_version(&mut self, line: &Line, agrees: bool) {
        if !agrees {
            let message = format!("the options override this with version {}", self.unit.dialect.version);
            self.report(Severity::Warning, codes::VERSION, line.name.written(), message);
        }
    }

    /// Checks the version that the options give, where the shader's own does not count.
    pub(crate) fn require_version(&mut self, input: &Input) {
        let message = match input.forced_version.or(input.default_version.filter(|_| !self.has_version)) {
            _ if self.unit.is_truncated || !self.is_glsl() => return,
            Some(version) if version == version.supported_by(input.target.api) => return,
            Some(version) if self.version_is_forced => unsupported(version, input.target.api),
            _ if self.has_version => return,
            _ => "the shader has no `#version`".to_owned(),
        };
        let (start, order) = (self.unit.files[self.reader.file].base, self.part_start as Position);
        let help = (!self.version_is_forced).then(|| "start the file with `#version 450`".to_owned());
        let error = self.report(Severity::Error, codes::VERSION, Span { start, end: start }, message);
        (error.help, error.order) = (help, order);
    }

    pub(crate) fn extension(&mut self, line: &Line) {
        self.keep(line);
        let [name @ Token { kind: Kind::Identifier, .. }, Token { kind: Kind::Colon, .. }, behavior, rest @ ..] =
            line.tokens
        else {
            self.error(codes::BAD_DIRECTIVE, &line.name, "expected `#extension NAME : BEHAVIOR`");
            return;
        };
        self.expect_end(line, rest);
        let behavior = match self.unit.vocabulary.spelling(behavior) {
            b"require" => Behavior::Require,
            b"enable" => Behavior::Enable,
            b"warn" => Behavior::Warn,
            b"disable" => Behavior::Disable,
            _ => {
                self.error(codes::BAD_DIRECTIVE, behavior, "expected `require`, `enable`, `warn` or `disable`");
                return;
            }
        };
        let extension = self.unit.vocabulary.word(name.text).and_then(|word| word.extension());
        match extension.filter(|extension| extension.known().is_open(&self.unit.dialect)) {
            Some(extension) => self.set_extension(name, extension, behavior),
            None if self.unit.vocabulary.spelling(name) == b"all" => self.set_all_extensions(name, behavior),
            None => self.unknown_extension(name, behavior),
        }
    }

    fn set_extension(&mut self, name: &Token, extension: Extension, behavior: Behavior) {
        if behavior != Behavior::Disable && !extension.accepted().is_open(&self.unit.dialect) && self.unit.has_stage {
            let missing = Missing::explain([extension.accepted()], &self.unit.dialect);
            let refusal = missing.describe(&format!("`{}`", extension.name()), &self.unit.dialect);
            self.error(refusal.code, name, refusal.message).help = refusal.help;
        }
        self.unit.extensions.set(self.position(), extension, behavior);
    }

    fn set_all_extensions(&mut self, name: &Token, behavior: Behavior) {
        if matches!(behavior, Behavior::Require | Behavior::Enable) {
            self.error(codes::BAD_DIRECTIVE, name, "`all` can only have the behavior `warn` or `disable`");
            return;
        }
        for extension in Extension::all() {
            self.unit.extensions.set(self.position(), extension, behavior);
        }
    }

    fn unknown_extension(&mut self, name: &Token, behavior: Behavior) {
        let severity = if behavior == Behavior::Require { Severity::Error } else { Severity::Warning };
        let text = self.unit.vocabulary.text(name).into_owned();
        let known = Extension::all().filter(|extension| extension.known().is_open(&self.unit.dialect));
        let nearest = source::closest(&text, known.map(Extension::name));
        self.report(severity, codes::UNKNOWN_EXTENSION, name.written(), format!("extension not supported: {text}"))
            .suggest(nearest);
    }

    pub(crate) fn pragma(&mut self, line: &Line) {
        let words: Vec<&[u8]> = line.tokens.iter().map(|token| self.unit.vocabulary.spelling(token)).collect();
        let flag = match words[..] {
            [b"once"] => {
                self.included_once.insert(self.reader.identity.clone());
                return;
            }
            [b"lint", ..] => {
                self.allow_lints(&line.tokens[1..]);
                Ok(Pragmas::empty())
            }
            [b"use_vulkan_memory_model"] => Ok(Pragmas::VULKAN_MEMORY_MODEL),
            [b"use_storage_buffer"] => Ok(Pragmas::STORAGE_BUFFER),
            [b"use_variable_pointers"] => Ok(Pragmas::VARIABLE_POINTERS),
            [b"use_replicated_composites"] => Ok(Pragmas::REPLICATED_COMPOSITES),
            [b"shader_64bit_indexing"] => Ok(Pragmas::INDEXING_64),
            [b"STDGL", b"invariant", b"(", b"all", b")"] => Ok(Pragmas::INVARIANT_ALL),
            [b"optimize" | b"debug", b"(", _, b")"] => Ok(Pragmas::empty()),
            [b"optimize" | b"debug", ..] => Err("expected `(on)` or `(off)`"),
            [b"shader_stage", b"(", name, b")"] => {
                let stage = str::from_utf8(name).ok().and_then(Stage::from_name);
                self.set_stage(stage).map(|()| Pragmas::empty())
            }
            [b"shader_stage", ..] => Err("expected `shader_stage(STAGE)`"),
            [b"use_vulkan_memory_model" | b"use_storage_buffer" | b"use_variable_pointers", ..] => {
                Err("this pragma takes no arguments")
            }
            _ => Ok(Pragmas::empty()),
        };
        self.keep(line);
        match flag {
            Ok(flag) => self.unit.pragmas |= flag,
            Err(problem) => {
                self.error(codes::PRAGMA, &line.tokens[0], problem);
            }
        }
    }

    pub(crate) fn hlsl_pragma(&mut self, line: &Line) {
        let words: Vec<&[u8]> = line.tokens.iter().map(|token| self.unit.vocabulary.spelling(token)).collect();
        match words[..] {
            [b"once" | b"shader_stage" | b"lint", ..] => return self.pragma(line),
            [b"pack_matrix", b"(", order @ (b"row_major" | b"column_major"), b")"] => {
                self.unit.matrix_orders.push((self.position(), order == b"row_major"));
            }
            [b"pack_matrix", ..] => {
                self.error(codes::PRAGMA, &line.tokens[0], "expected `(row_major)` or `(column_major)`");
            }
            _ => {}
        }
        self.keep(line);
    }

    /// A name that is no lint may be one of a later release, or the pragma another tool's.
    fn allow_lints(&mut self, tokens: &[Token]) {
        let text: String = tokens.iter().map(|token| self.unit.vocabulary.text(token)).collect();
        let names = text.strip_prefix("allow(").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
        let (at, allowed) =
            (self.position(), codes::lints().filter(|lint| names.split(',').any(|name| name == lint.1)));
        self.unit.allowed_lints.extend(allowed.map(|lint| (at, lint.0)));
    }

    fn set_stage(&mut self, stage: Option<Stage>) -> Result<(), &'static str> {
        let stage =
            stage.ok_or("there is no such stage; try vertex, fragment, compute, geometry, tesscontrol or tesseval")?;
        if self.stage_is_forced {
            return Ok(());
        }
        if self.has_stage_pragma && stage != self.unit.dialect.stage {
            return Err("an earlier `#pragma shader_stage` names another stage");
        }
        if !self.has_stage_pragma && self.unit.tokens.len() > self.part_start {
            return Err("`#pragma shader_stage` must come before any code");
        }
        (self.unit.dialect.stage, self.unit.has_stage, self.has_stage_pragma) = (stage, true, true);
        Ok(())
    }

    pub(crate) fn line(&mut self, line: &Line) {
        let tokens = self.expand_line(line);
        let mut rest = &tokens[..];
        let Some(number) = self.evaluate(line, &mut rest) else { return };
        let mut name = None;
        if let [token @ Token { kind: Kind::String, .. }, after @ ..] = rest {
            // A Windows path may well have a backslash that is no escape.
            let text = self.unit.vocabulary.text(token);
            let path = &text[1..text.len() - 1];
            name = Some(if path.contains('\\') {
                path.replace("\\\\", "\\").replace("\\\"", "\"").into()
            } else {
                path.into()
            });
            (self.reader.source_number, rest) = (None, after);
        } else if !rest.is_empty() {
            let Some(source) = self.evaluate(line, &mut rest) else { return };
            self.reader.source_number = Some(source);
        }
        self.expect_end(line, rest);
        // Before version 330, the number is that of the directive's own line.
        let version = self.unit.dialect.version;
        let next = (number as u32).wrapping_add(u32::from(!version.is_es() && version.number < 330));
        self.unit.files[self.reader.file].renumber(line.end, next, name);
    }
}

/// The version to go on with, and what is wrong with the one that was asked for.
fn choose_version(number: Option<u16>, profile: Option<&str>, api: Api) -> (Version, Option<String>) {
    let Some(number) = number else {
        return (Version { number: 450, profile: Profile::Core }, Some("`#version` needs a number".to_owned()));
    };
    match Version::new(number, profile) {
        Ok(version) if version == version.supported_by(api) => (version, None),
        Ok(version) => (version.supported_by(api), Some(unsupported(version, api))),
        Err((nearest, problem)) => (nearest.supported_by(api), Some(problem)),
    }
}

fn unsupported(version: Version, api: Api) -> String {
    let unless = if api.is_vulkan() { ", or the relaxed rules (`-R`)" } else { "" };
    format!("SPIR-V for this target needs `#version {}`{unless}", version.supported_by(api))
}
