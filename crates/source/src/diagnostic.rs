//! Errors and warnings, kept as data until someone renders them.

use crate::Span;

/// The stable number of a kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Code(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// A warning that is shown only on request.
    Lint,
}

/// A related place.
#[derive(Clone, Debug)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub span: Span,
    /// The position in the stream of tokens, which orders diagnostics across includes.
    pub order: u32,
    pub message: String,
    pub labels: Vec<Label>,
    /// What to do about it.
    pub help: Option<String>,
    pub notes: Vec<String>,
}

/// A message quotes the shader, whose tokens can be of any length.
const LONGEST_MESSAGE: usize = 2000;

/// Cuts out the middle of a message that is too long.
fn clipped(mut message: String) -> String {
    if message.len() > LONGEST_MESSAGE {
        let boundary = |from: usize| (from..).find(|&at| message.is_char_boundary(at)).unwrap_or(from);
        let middle = boundary(LONGEST_MESSAGE / 10)..boundary(message.len() - LONGEST_MESSAGE / 10);
        message.replace_range(middle, "...");
    }
    message
}

impl Diagnostic {
    pub fn new(severity: Severity, code: Code, span: Span, order: u32, message: String) -> Self {
        let message = clipped(message);
        Self { severity, code, span, order, message, labels: Vec::new(), help: None, notes: Vec::new() }
    }

    pub fn label(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    pub fn note(&mut self, note: impl Into<String>) -> &mut Self {
        self.notes.push(note.into());
        self
    }

    /// Offers `name`, if there is one, as the spelling that was meant.
    pub fn suggest(&mut self, name: Option<impl std::fmt::Display>) -> &mut Self {
        if let Some(name) = name {
            self.help(format!("did you mean `{name}`?"));
        }
        self
    }
}

/// Collects the diagnostics of one compilation.
#[derive(Debug)]
pub struct Diagnostics {
    pub(crate) list: Vec<Diagnostic>,
    errors: usize,
    error_limit: usize,
    pedantic: Severity,
}

impl Diagnostics {
    pub fn new(error_limit: usize) -> Self {
        Self { list: Vec::new(), errors: 0, error_limit, pedantic: Severity::Error }
    }

    pub fn with_pedantic(self, pedantic: Severity) -> Self {
        Self { pedantic, ..self }
    }

    /// The severity of a mistake that leaves the shader's meaning clear, so that correct code can still be made.
    pub fn pedantic(&self) -> Severity {
        self.pedantic
    }

    pub fn add(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        let index = self.list.len();
        self.list.push(diagnostic);
        &mut self.list[index]
    }

    /// Takes back each diagnostic after the first `count` that `keep` refuses. It may change the others.
    pub fn revise_since(&mut self, count: usize, mut keep: impl FnMut(&mut Diagnostic) -> bool) {
        for mut diagnostic in self.list.split_off(count) {
            self.errors -= usize::from(diagnostic.severity == Severity::Error);
            if keep(&mut diagnostic) {
                self.add(diagnostic);
            }
        }
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether there are more errors than will be shown, so that looking for more is wasted.
    pub fn is_full(&self) -> bool {
        self.errors > self.error_limit
    }

    /// The diagnostics in the order of the source, without repeats.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.list.sort_by_key(|diagnostic| diagnostic.order);
        self.list.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        self.list
    }
}
