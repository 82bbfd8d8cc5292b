//! Whether something is available at a token, and the error that says how to get it.

use std::cell::Cell;

use source::{Position, Reported, Reporter, TokenRange};

use crate::{Dialect, ExtensionSet, Feature, Gate, Missing, Scalar, Stage, codes};

/// A stretch of tokens without an `#extension`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Epoch {
    pub start: Position,
    pub enabled: ExtensionSet,
    /// Those of `enabled` whose use gets a warning.
    pub warned: ExtensionSet,
}

/// One of the texts that are linked into a shader.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub start: Position,
    /// Where the token is that ends it.
    pub end: Position,
    /// Its extensions are all that the part ever enables.
    pub dialect: Dialect,
}

/// The answers for a token never change, so all parts of a front end share one of these. The cells only remember them.
pub struct Gates<'a> {
    report: Reporter<'a>,
    whole: Dialect,
    parts: &'a [Part],
    /// The index of the part that is being checked.
    focus: Cell<Option<usize>>,
    epochs: &'a [Epoch],
    has_warnings: bool,
    /// The first position and the length of the epoch that was last asked about.
    stretch: Cell<(Position, u32)>,
    /// The latest answers for that epoch, each in the slot that its gate's number gives.
    answers: [Cell<(Gate, bool)>; 64],
    wanted: Cell<ExtensionSet>,
}

impl<'a> Gates<'a> {
    /// `shader` has all the extensions that are ever enabled. The epochs are in order, and the first starts at 0.
    pub fn new(shader: Dialect, epochs: &'a [Epoch], report: Reporter<'a>) -> Self {
        let has_warnings = epochs.iter().any(|epoch| !epoch.warned.is_empty());
        let answers = [const { Cell::new((Gate::ALWAYS, true)) }; 64];
        Self {
            report,
            whole: shader,
            parts: &[],
            focus: Cell::default(),
            epochs,
            has_warnings,
            stretch: Cell::default(),
            answers,
            wanted: Cell::default(),
        }
    }

    pub fn with_parts(self, parts: &'a [Part]) -> Self {
        Self { parts, ..self }
    }

    pub fn report(&self) -> Reporter<'a> {
        self.report
    }

    pub fn shader(&self) -> &Dialect {
        self.focus.get().map_or(&self.whole, |index| &self.parts[index].dialect)
    }

    /// From now on, answers for one part of the shader, or again for the whole.
    pub fn focus(&self, part: Option<usize>) {
        self.focus.set(part);
        self.answers.iter().for_each(|answer| answer.set((Gate::ALWAYS, true)));
    }

    pub fn stage(&self) -> Stage {
        self.whole.stage
    }

    /// Whether a feature is available anywhere in the shader.
    pub fn has(&self, feature: Feature) -> bool {
        feature.gate().is_open(self.shader())
    }

    fn epoch_index(&self, at: Position) -> usize {
        self.epochs.partition_point(|epoch| epoch.start <= at) - 1
    }

    pub fn dialect_at(&self, at: Position) -> Dialect {
        Dialect { extensions: self.epochs[self.epoch_index(at)].enabled, ..*self.shader() }
    }

    #[inline]
    pub fn is_open(&self, gate: Gate, at: Position) -> bool {
        let ((start, length), (known, answer)) = (self.stretch.get(), self.slot(gate).get());
        if known == gate && at.wrapping_sub(start) < length { answer } else { self.work_out(gate, at) }
    }

    #[inline]
    fn slot(&self, gate: Gate) -> &Cell<(Gate, bool)> {
        &self.answers[gate.number() % self.answers.len()]
    }

    fn work_out(&self, gate: Gate, at: Position) -> bool {
        let index = self.epoch_index(at);
        let (epoch, end) = (&self.epochs[index], self.epochs.get(index + 1).map_or(Position::MAX, |next| next.start));
        if self.stretch.replace((epoch.start, end - epoch.start)).0 != epoch.start {
            self.answers.iter().for_each(|answer| answer.set((Gate::ALWAYS, true)));
        }
        let answer = gate.is_open(&Dialect { extensions: epoch.enabled, ..*self.shader() });
        self.slot(gate).set((gate, answer));
        answer
    }

    #[inline]
    pub fn allows(&self, feature: Feature, at: Position) -> bool {
        self.is_open(feature.gate(), at)
    }

    /// Reports a feature that is not available, and returns whether it is.
    pub fn require(&self, feature: Feature, at: impl Into<TokenRange>) -> bool {
        self.pass(feature.gate(), at.into(), || feature.description().to_owned())
    }

    /// As [`Self::require`], for a feature whose meaning is clear even where the language lacks it.
    pub fn require_pedantically(&self, feature: Feature, at: Position) {
        if !self.allows(feature, at) {
            let refusal = self.explain(&[feature.gate()], at).describe(feature.description(), &self.dialect_at(at));
            self.report.pedantic(refusal.code, at, refusal.message).maybe_help(refusal.help);
        }
    }

    /// The extensions that the refusals so far have told the shader to enable.
    pub fn wanted_extensions(&self) -> ExtensionSet {
        self.wanted.get()
    }

    /// Goes through a gate: with an error if it is closed, and a warning if the shader asked for one.
    #[inline]
    pub fn pass(&self, gate: Gate, at: TokenRange, subject: impl Fn() -> String) -> bool {
        let is_open = self.is_open(gate, at.first);
        if !is_open || self.has_warnings {
            self.report_passage(gate, at, &subject);
        }
        is_open
    }

    /// As [`Self::pass`], for what the token itself names.
    #[inline]
    pub fn pass_word(&self, gate: Gate, at: Position) -> bool {
        self.pass(gate, at.into(), || format!("`{}`", self.report.text(at)))
    }

    #[cold]
    fn report_passage(&self, gate: Gate, at: TokenRange, subject: &dyn Fn() -> String) {
        let Epoch { enabled, warned, .. } = self.epochs[self.epoch_index(at.first)];
        if !self.is_open(gate, at.first) {
            self.refuse(&[gate], at, &subject());
        } else if !gate.is_open(&Dialect { extensions: enabled.without(&warned), ..*self.shader() }) {
            let extension = gate.extensions().find(|&extension| enabled.contains(extension));
            let message = format!("{} uses {}", subject(), extension.map_or("an extension", |e| e.name()));
            self.report.warn(codes::EXTENSION_USED, at, message);
        }
    }

    pub fn explain(&self, gates: &[Gate], at: Position) -> Missing {
        Missing::explain(gates.iter().copied(), &self.dialect_at(at))
    }

    #[cold]
    pub fn refuse(&self, gates: &[Gate], at: TokenRange, subject: &str) -> Reported<'a> {
        let (missing, mut wanted) = (self.explain(gates, at.first), self.wanted.get());
        let cure = missing.extensions.first().filter(|_| !missing.needs_both);
        cure.into_iter().flatten().for_each(|&extension| wanted.set(extension, true));
        self.wanted.set(wanted);
        let refusal = missing.describe(subject, &self.dialect_at(at.first));
        self.report.error(refusal.code, at, refusal.message).maybe_help(refusal.help)
    }

    /// The first of a word's rows whose gate is open. If none is, reports that and goes on with the first.
    #[inline]
    pub fn available<R>(&self, rows: &'static [R], gate: fn(&R) -> Gate, at: Position) -> Option<&'static R> {
        let open = rows.iter().find(|row| self.is_open(gate(row), at));
        if open.is_none() || self.has_warnings {
            self.report_rows(open.map_or(rows, std::slice::from_ref).iter().map(gate).collect(), at);
        }
        open.or(rows.first())
    }

    /// Goes through the one gate that is open, or refuses all those that are closed.
    #[cold]
    fn report_rows(&self, gates: Vec<Gate>, at: Position) {
        match gates[..] {
            [] => {}
            [only] => _ = self.pass_word(only, at),
            _ => _ = self.refuse(&gates, at.into(), &format!("`{}`", self.report.text(at))),
        }
    }

    #[inline]
    pub fn has_arithmetic(&self, scalar: Scalar, at: Position) -> bool {
        scalar.bits() == 32 || self.is_open(scalar.arithmetic_gate(), at)
    }

    /// Refuses an `action` on a scalar where it can only be stored.
    pub fn require_arithmetic(&self, scalar: Scalar, at: TokenRange, action: &str) -> bool {
        let kind = if scalar.is_float() { "floats" } else { "integers" };
        self.pass(scalar.arithmetic_gate(), at, || format!("{action} {}-bit {kind}", scalar.bits()))
    }
}
