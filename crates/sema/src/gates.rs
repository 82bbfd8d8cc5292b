//! Whether something is available at a token, and the error that says how to get it.

use std::ops::Range;

use catalog::{Dialect, Feature, Gate, Missing, Scalar, codes};
use ir::Contents;
use preprocess::{Position, TokenRange, Unit};

use crate::checker::Checker;

/// The dialect of the stretch of tokens that was last asked about.
pub(crate) struct Gates {
    dialect: Dialect,
    /// The same without the extensions whose behaviour is `warn`, if there are any.
    silent: Option<Dialect>,
    stretch: Range<Position>,
    /// The latest answers for this stretch, each in the slot that its gate's number gives.
    answers: [(Gate, bool); 64],
}

impl Gates {
    pub fn new(unit: &Unit) -> Self {
        Self { dialect: unit.dialect, silent: None, stretch: 0..0, answers: [(Gate::ALWAYS, true); 64] }
    }

    #[inline]
    pub fn at(&mut self, unit: &Unit, position: Position) -> &Dialect {
        if !self.stretch.contains(&position) {
            self.move_to(unit, position);
        }
        &self.dialect
    }

    #[cold]
    fn move_to(&mut self, unit: &Unit, position: Position) {
        let (epoch, end) = unit.extensions.at(position);
        let dialect = Dialect { extensions: epoch.enabled, ..self.dialect };
        let silent = Dialect { extensions: epoch.enabled.without(&epoch.warned), ..dialect };
        let silent = (!epoch.warned.is_empty()).then_some(silent);
        *self = Self { dialect, silent, stretch: epoch.start..end, ..Self::new(unit) };
    }

    fn is_open(&mut self, gate: Gate, unit: &Unit, position: Position) -> bool {
        self.at(unit, position);
        let answer = &mut self.answers[gate.number() % self.answers.len()];
        if answer.0 != gate {
            *answer = (gate, gate.is_open(&self.dialect));
        }
        answer.1
    }
}

impl Checker<'_> {
    #[inline]
    pub fn is_open(&mut self, gate: Gate, at: Position) -> bool {
        self.gates.is_open(gate, self.unit, at)
    }

    pub fn allows(&mut self, feature: Feature, at: Position) -> bool {
        self.is_open(feature.gate(), at)
    }

    /// Reports a feature that is not available, and returns whether it is.
    pub fn require(&mut self, feature: Feature, at: impl Into<TokenRange>) -> bool {
        self.pass(feature.gate(), at.into(), |_| feature.description().to_owned())
    }

    /// Goes through a gate: with an error if it is closed, and a warning if the shader asked for one.
    #[inline]
    pub fn pass(&mut self, gate: Gate, at: TokenRange, subject: impl Fn(&Self) -> String) -> bool {
        let is_open = self.is_open(gate, at.first);
        if !is_open || self.gates.silent.is_some() {
            self.report_passage(gate, at, &subject);
        }
        is_open
    }

    #[cold]
    fn report_passage(&mut self, gate: Gate, at: TokenRange, subject: &dyn Fn(&Self) -> String) {
        if !self.is_open(gate, at.first) {
            self.refuse(&[gate], at, &subject(self));
        } else if self.gates.silent.is_some_and(|silent| !gate.is_open(&silent)) {
            let extension = gate.extensions().find(|&extension| self.gates.dialect.extensions.contains(extension));
            let message = format!("{} uses {}", subject(self), extension.map_or("an extension", |e| e.name()));
            self.warn(codes::EXTENSION_USED, at, message);
        }
    }

    pub fn explain(&mut self, gates: &[Gate], at: Position) -> Missing {
        Missing::explain(gates.iter().copied(), self.gates.at(self.unit, at))
    }

    #[cold]
    pub fn refuse(&mut self, gates: &[Gate], at: TokenRange, subject: &str) -> &mut source::Diagnostic {
        let refusal = self.explain(gates, at.first).describe(subject, &self.gates.dialect);
        let error = self.error(refusal.code, at, refusal.message);
        error.help = refusal.help;
        error
    }

    /// The first of a word's rows whose gate is open. If none is, reports that and goes on with the first.
    #[inline]
    pub fn available<R>(&mut self, rows: &'static [R], gate: fn(&R) -> Gate, at: Position) -> Option<&'static R> {
        let open = rows.iter().find(|row| self.is_open(gate(row), at));
        if open.is_none() || self.gates.silent.is_some() {
            self.report_rows(open.map_or(rows, std::slice::from_ref).iter().map(gate).collect(), at);
        }
        open.or(rows.first())
    }

    /// Goes through the one gate that is open, or refuses all those that are closed.
    #[cold]
    fn report_rows(&mut self, gates: Vec<Gate>, at: Position) {
        let subject = |this: &Self| format!("`{}`", this.text(at));
        match gates[..] {
            [] => {}
            [only] => _ = self.pass(only, at.into(), subject),
            _ => _ = self.refuse(&gates, at.into(), &subject(self)),
        }
    }

    pub fn has_arithmetic(&mut self, scalar: Scalar, at: Position) -> bool {
        scalar.bits() == 32 || self.is_open(scalar.arithmetic_gate(), at)
    }

    /// Refuses an `action` on 8- or 16-bit values where they can only be stored.
    #[inline]
    pub fn require_arithmetic(&mut self, contents: Contents, at: TokenRange, action: &str) -> bool {
        !contents.intersects(Contents::NARROW) || self.require_narrow_arithmetic(contents, at, action)
    }

    #[inline(never)]
    fn require_narrow_arithmetic(&mut self, contents: Contents, at: TokenRange, action: &str) -> bool {
        contents.contains(Contents::COOPERATIVE)
            || [Scalar::F16, Scalar::I16, Scalar::I8].into_iter().all(|scalar| {
                let kind = if scalar.is_float() { "floats" } else { "integers" };
                let subject = |_: &Self| format!("{action} {}-bit {kind}", scalar.bits());
                !contents.contains(Contents::of(scalar)) || self.pass(scalar.arithmetic_gate(), at, subject)
            })
    }
}
