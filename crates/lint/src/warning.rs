//! What a lint says.

use ir::InstId;
use source::Position;

use crate::code::Code;
use crate::uniformity::Divergence;

pub struct Warning {
    pub code: source::Code,
    pub at: Position,
    /// The calls that lead there, outermost first.
    pub calls: Vec<Position>,
    pub message: String,
    pub labels: Vec<(Position, String)>,
    pub help: &'static str,
}

impl Warning {
    pub(crate) fn new(code: &Code, lint: source::Code, at: InstId, message: impl Into<String>) -> Self {
        let debug = &code.module.debug;
        let calls = debug.calls(code.function[at].at).map(|inlined| debug.token(inlined.call)).collect();
        Self { code: lint, at: code.token(at), calls, message: message.into(), labels: Vec::new(), help: "" }
    }

    pub(crate) fn label(mut self, code: &Code, at: InstId, text: impl Into<String>) -> Self {
        self.labels.push((code.token(at), text.into()));
        self
    }

    pub(crate) fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Shows where a divergence starts, and how it gets to the warning's place.
    pub(crate) fn trace(mut self, code: &Code, divergence: Divergence) -> Self {
        let Some(source) = divergence.source else { return self };
        let subject = code.global_read_by(source).and_then(|id| code.name_of(id)).unwrap_or("this".to_owned());
        self = self.label(code, source, format!("{subject} differs between {}", divergence.spread.plural()));
        if let Some(branch) = divergence.branch {
            self = self.label(code, branch, "so they part ways here");
        }
        match divergence.jump.filter(|&jump| Some(jump) != divergence.branch) {
            Some(jump) => self.label(code, jump, "and some leave here"),
            None => self,
        }
    }
}
