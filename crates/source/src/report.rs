//! Reports at tokens, for the stages that know a token only by its position.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;

use crate::{Code, Diagnostic, Diagnostics, Names, Severity, Span, Symbol};

/// The index of a token in a shader's stream of tokens.
pub type Position = u32;

/// The tokens from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TokenRange {
    pub first: Position,
    pub last: Position,
}

impl From<Position> for TokenRange {
    fn from(position: Position) -> Self {
        Self { first: position, last: position }
    }
}

/// What a message needs to know of a stream of tokens.
pub trait TokenSource {
    fn names(&self) -> &Names;

    fn text(&self, at: Position) -> Cow<'_, str>;

    fn is_identifier(&self, at: Position) -> bool;

    fn span(&self, range: TokenRange) -> Span;

    /// Where a token is written, if a macro has brought it to its position.
    fn span_in_macro(&self, at: Position) -> Option<Span>;
}

/// Words without a file, each at the position that its symbol gives. Tests of later stages need no more.
impl TokenSource for Names {
    fn names(&self) -> &Names {
        self
    }

    fn text(&self, at: Position) -> Cow<'_, str> {
        Names::text(self, Symbol(at))
    }

    fn is_identifier(&self, _: Position) -> bool {
        true
    }

    fn span(&self, range: TokenRange) -> Span {
        Span { start: range.first, end: range.last + 1 }
    }

    fn span_in_macro(&self, _: Position) -> Option<Span> {
        None
    }
}

/// Each part of a front end holds a copy. No method keeps the diagnostics borrowed after it returns.
#[derive(Clone, Copy)]
pub struct Reporter<'a> {
    tokens: &'a dyn TokenSource,
    diagnostics: &'a RefCell<Diagnostics>,
}

impl<'a> Reporter<'a> {
    pub fn new(tokens: &'a dyn TokenSource, diagnostics: &'a RefCell<Diagnostics>) -> Self {
        Self { tokens, diagnostics }
    }

    pub fn tokens(self) -> &'a dyn TokenSource {
        self.tokens
    }

    /// A token as a message quotes it.
    #[cold]
    #[inline(never)]
    pub fn text(self, at: Position) -> String {
        self.tokens.text(at).into_owned()
    }

    #[inline]
    pub fn error_count(self) -> usize {
        self.diagnostics.borrow().error_count()
    }

    #[inline]
    pub fn has_errors(self) -> bool {
        self.error_count() > 0
    }

    #[inline]
    pub fn is_full(self) -> bool {
        self.diagnostics.borrow().is_full()
    }

    #[cold]
    pub fn add(self, severity: Severity, code: Code, at: TokenRange, message: String) -> Reported<'a> {
        let mut diagnostic = Diagnostic::new(severity, code, self.tokens.span(at), at.first, message);
        if let Some(span) = self.tokens.span_in_macro(at.first) {
            diagnostic.label(span, "in this macro");
        }
        let list = &mut *self.diagnostics.borrow_mut();
        list.add(diagnostic);
        Reported { reporter: self, index: list.list.len() - 1 }
    }

    #[cold]
    #[inline(never)]
    pub fn error(self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> Reported<'a> {
        self.add(Severity::Error, code, at.into(), message.into())
    }

    #[cold]
    #[inline(never)]
    pub fn warn(self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> Reported<'a> {
        self.add(Severity::Warning, code, at.into(), message.into())
    }

    #[cold]
    #[inline(never)]
    pub fn lint(self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> Reported<'a> {
        self.add(Severity::Lint, code, at.into(), message.into())
    }

    /// Reports a mistake with the severity of [`Diagnostics::pedantic`].
    #[cold]
    pub fn pedantic(self, code: Code, at: impl Into<TokenRange>, message: impl Into<String>) -> Reported<'a> {
        let severity = self.diagnostics.borrow().pedantic();
        self.add(severity, code, at.into(), message.into())
    }

    /// An error that also points to an earlier place.
    #[cold]
    pub fn conflict(self, code: Code, at: impl Into<TokenRange>, message: String, earlier: Position, label: &str) {
        self.error(code, at, message).label(earlier, label);
    }

    /// How many diagnostics there are so far, of any severity.
    pub fn count(self) -> usize {
        self.diagnostics.borrow().list.len()
    }

    /// Takes back each diagnostic after the first `count` that `keep` refuses. It may change the others.
    #[cold]
    pub fn revise_since(self, count: usize, keep: impl FnMut(&mut Diagnostic) -> bool) {
        self.diagnostics.borrow_mut().revise_since(count, keep);
    }

    /// Reports an error unless `holds`, and returns `holds`.
    #[inline]
    pub fn ensure(self, holds: bool, code: Code, at: impl Into<TokenRange>, message: &str) -> bool {
        if !holds {
            self.error(code, at, message);
        }
        holds
    }
}

/// A diagnostic that has been reported, and can still be added to.
#[derive(Clone, Copy)]
pub struct Reported<'a> {
    reporter: Reporter<'a>,
    index: usize,
}

impl Reported<'_> {
    fn change(self, change: impl FnOnce(&mut Diagnostic) -> &mut Diagnostic) -> Self {
        change(&mut self.reporter.diagnostics.borrow_mut().list[self.index]);
        self
    }

    pub fn label(self, at: impl Into<TokenRange>, message: impl Into<String>) -> Self {
        let span = self.reporter.tokens.span(at.into());
        self.change(|diagnostic| diagnostic.label(span, message))
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.change(|diagnostic| diagnostic.help(help))
    }

    pub fn maybe_help(self, help: Option<impl Into<String>>) -> Self {
        help.map_or(self, |help| self.help(help))
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        self.change(|diagnostic| diagnostic.note(note))
    }

    pub fn notes(self, notes: impl IntoIterator<Item = String>) -> Self {
        notes.into_iter().fold(self, Self::note)
    }

    /// Offers `name`, if there is one, as the spelling that was meant.
    pub fn suggest(self, name: Option<impl Display>) -> Self {
        self.change(|diagnostic| diagnostic.suggest(name))
    }
}
