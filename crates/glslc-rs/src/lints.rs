//! The warnings that are only given on request: which of them are wanted, and where.

use catalog::codes;
use preprocess::{Kind, Unit};
use source::{Code, Diagnostics, Position, Severity};

use crate::{Compiler, Warnings};

/// A kind of code that is legal but probably a mistake. [`Warnings::All`] reports all of them.
///
/// In a shader, `#pragma lint allow(NAME, ...)` silences lints in the statement or declaration after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lint(Code);

impl Lint {
    /// Every lint. Those for parallel code need the feature `lints`.
    pub fn all() -> impl Iterator<Item = Self> {
        codes::lints().map(|lint| Self(lint.0)).filter(|lint| cfg!(feature = "lints") || !lint.is_for_parallel_code())
    }

    fn is_for_parallel_code(self) -> bool {
        self.code() >= codes::DIVERGENT_BARRIER.0
    }

    /// Finds a lint by the name that `-W` takes, such as `shared-race`.
    pub fn from_name(name: &str) -> Option<Self> {
        let code = codes::lints().find(|lint| lint.1 == name)?.0;
        Self::all().find(|lint| lint.0 == code)
    }

    /// The name for flags and pragmas.
    pub fn name(self) -> String {
        codes::lints().find(|lint| lint.0 == self.0).map(|lint| lint.1).unwrap_or_default()
    }

    /// The [`code`](crate::code) of its diagnostics. `nonstandard` also has some with the code of the rule that they break.
    pub fn code(self) -> u16 {
        self.0.0
    }
}

impl std::fmt::Debug for Lint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name())
    }
}

impl Compiler {
    /// Switches one lint on or off, whatever [`warnings`](Self::warnings) says of lints. [`Warnings::Off`] still silences it.
    pub fn lint(mut self, lint: Lint, enable: bool) -> Self {
        self.lints.push((lint, enable));
        self.check.lints = self.has_lints();
        self
    }

    #[cfg(feature = "ide")]
    pub(crate) fn without_lints(mut self) -> Self {
        self.lints.clear();
        self.warnings(Warnings::Off)
    }

    pub(crate) fn has_lints(&self) -> bool {
        self.warnings == Warnings::All || self.lints.iter().any(|choice| choice.1)
    }

    pub(crate) fn reports(&self, code: Code) -> bool {
        let choice = self.lints.iter().rfind(|choice| choice.0.0 == codes::lint_of(code)).map(|choice| choice.1);
        self.warnings != Warnings::Off && choice.unwrap_or(self.warnings == Warnings::All)
    }
}

/// The last token of the statement or declaration that starts at `first`.
fn statement_end(unit: &Unit, first: Position) -> Position {
    let mut depth = 0;
    let is_last = |&at: &Position| {
        match unit.kind(at) {
            Kind::LeftParen | Kind::LeftBrace => depth += 1,
            Kind::RightParen | Kind::RightBrace => depth -= 1,
            _ => {}
        }
        let goes_on =
            || unit.spelling(at + 1) == b"else" || unit.spelling(at + 1) == b"while" && unit.spelling(first) == b"do";
        unit.kind(at) == Kind::End
            || depth <= 0 && matches!(unit.kind(at), Kind::Semicolon | Kind::RightBrace) && !goes_on()
    };
    (first..=unit.end()).find(is_last).unwrap_or(first)
}

/// Adds the lints for parallel code, if the shader has given a module, and takes out all that pragmas allow.
pub(crate) fn run(options: &Compiler, unit: &Unit, module: Option<&ir::Module>, diagnostics: &mut Diagnostics) {
    let allowed: Vec<_> =
        unit.allowed_lints.iter().map(|&(first, lint)| (first..=statement_end(unit, first), lint)).collect();
    let is_allowed = |code: Code, at: Position| {
        allowed.iter().any(|(tokens, lint)| *lint == codes::lint_of(code) && tokens.contains(&at))
    };
    diagnostics.revise_since(0, |own| own.severity != Severity::Lint || !is_allowed(own.code, own.order));
    let is_wanted = Lint::all().any(|lint| lint.is_for_parallel_code() && options.reports(lint.0));
    // OpenGL has code that SPIR-V cannot express, and that the passes are not made for.
    let is_sound = |module: &&ir::Module| module.target.api != catalog::Api::OpenGlSource || ir::verify(module).is_ok();
    if let Some(module) = module.filter(|_| is_wanted).filter(is_sound) {
        check_parallel_code(module, unit, is_allowed, diagnostics);
    }
}

#[cfg(not(feature = "lints"))]
fn check_parallel_code(_: &ir::Module, _: &Unit, _: impl Fn(Code, Position) -> bool, _: &mut Diagnostics) {}

#[cfg(feature = "lints")]
fn check_parallel_code(
    module: &ir::Module,
    unit: &Unit,
    is_allowed: impl Fn(Code, Position) -> bool,
    diagnostics: &mut Diagnostics,
) {
    let mut module = module.clone();
    opt::expose(&mut module);
    let mut reported = std::collections::BTreeSet::new();
    for lint::Warning { code, at, calls, message, labels, help } in lint::run(&module, &unit.vocabulary.names) {
        if calls.iter().chain([&at]).any(|&at| is_allowed(code, at)) || !reported.insert((code.0, at)) {
            continue;
        }
        let diagnostic = diagnostics.add(unit.diagnostic(Severity::Lint, code, at.into(), message));
        let calls = calls.into_iter().map(|call| (call, "in this call".to_owned()));
        for (at, text) in labels.into_iter().chain(calls) {
            diagnostic.label(unit.span(at.into()), text);
        }
        diagnostic.help(help);
    }
}
