//! Tokens, their spellings, and the way from a position back to the source.

use std::borrow::Cow;

use catalog::Word;
use source::{Code, Diagnostic, Files, Names, Position, Severity, Span, Spelling, Symbol, TokenRange, TokenSource};

use crate::{Kind, Unit};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub(crate) flags: TokenFlags,
    pub(crate) length: u16,
    /// The spelling, if the kind has text.
    pub text: Symbol,
    /// Where the token is written.
    pub(crate) offset: u32,
    /// For a token from a macro's body, where the outermost macro is called; otherwise 0.
    pub(crate) site: u32,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct TokenFlags: u8 {
        const SPACE_BEFORE = 1;
        /// A macro's name that was met inside its own expansion.
        const NEVER_EXPAND = 1 << 1;
    }
}

impl Token {
    pub(crate) fn new(kind: Kind, text: Symbol, offset: u32) -> Self {
        Self { kind, flags: TokenFlags::empty(), length: 0, text, offset, site: 0 }
    }

    pub(crate) fn written(&self) -> Span {
        Span { start: self.offset, end: self.offset + u32::from(self.length) }
    }

    /// Where the token takes effect: itself, or the name of the macro that it came out of.
    pub(crate) fn span(&self, files: &Files) -> Span {
        let Some(file) = files.containing(self.site).map(|id| &files[id]) else { return self.written() };
        let text = &file.text[(self.site - file.base) as usize..];
        let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        Span { start: self.site, end: self.site + length as u32 }
    }

    pub fn has_space_before(&self) -> bool {
        self.flags.contains(TokenFlags::SPACE_BEFORE)
    }
}

/// The shader ends with a [`Kind::End`], and so does each part that a [`crate::Loader`] has added after it.
pub type Tokens = Vec<Token>;

/// The spellings of one compilation, each looked up in the catalog once.
pub struct Vocabulary {
    pub names: Names,
    facts: Vec<Facts>,
    /// Whether `'a'` is a number.
    pub(crate) has_characters: bool,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    word: Option<Word>,
    /// False for most names, which then pass without a look at the macros.
    may_be_macro: bool,
}

impl Vocabulary {
    pub(crate) fn new(names: usize, language: catalog::Language) -> Self {
        let mut facts = Vec::with_capacity(names);
        facts.push(Facts::default());
        Self { names: Names::with_capacity(names), facts, has_characters: language != catalog::Language::Glsl }
    }

    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.intern_spelling(Spelling::new(text))
    }

    #[inline(always)]
    pub(crate) fn intern_spelling(&mut self, spelling: Spelling) -> Symbol {
        let symbol = self.names.intern_spelling(&spelling);
        if symbol.index() == self.facts.len() {
            self.learn(spelling.text, spelling.hash);
        }
        symbol
    }

    #[inline(never)]
    fn learn(&mut self, text: &[u8], hash: u32) {
        let word = Word::find_hashed(text, hash);
        let may_be_macro = text.starts_with(b"__") || word.is_some_and(Word::may_be_predefined);
        self.facts.push(Facts { word, may_be_macro });
    }

    #[inline]
    pub fn word(&self, symbol: Symbol) -> Option<Word> {
        self.facts[symbol.index()].word
    }

    #[inline]
    pub(crate) fn may_be_macro(&self, symbol: Symbol) -> bool {
        self.facts[symbol.index()].may_be_macro
    }

    pub(crate) fn note_macro(&mut self, symbol: Symbol) {
        self.facts[symbol.index()].may_be_macro = true;
    }

    pub(crate) fn spelling(&self, token: &Token) -> &[u8] {
        if token.kind.has_text() { self.names.bytes(token.text) } else { token.kind.punctuation().as_bytes() }
    }

    pub fn text(&self, token: &Token) -> Cow<'_, str> {
        String::from_utf8_lossy(self.spelling(token))
    }

    /// The tokens with the spaces that they were written with.
    pub(crate) fn join(&self, tokens: &[Token]) -> String {
        let spaced = |token: &Token| format!("{}{}", if token.has_space_before() { " " } else { "" }, self.text(token));
        tokens.iter().map(spaced).collect::<String>().trim_start().to_owned()
    }
}

impl Unit {
    #[inline]
    pub fn symbol(&self, position: Position) -> Symbol {
        self.tokens[position as usize].text
    }

    pub fn text(&self, position: Position) -> Cow<'_, str> {
        self.vocabulary.text(&self.tokens[position as usize])
    }

    #[inline]
    pub fn word(&self, position: Position) -> Option<Word> {
        self.vocabulary.word(self.symbol(position))
    }

    /// The bytes that a range covers; only its first token if it runs across files.
    pub fn span(&self, range: TokenRange) -> Span {
        let [first, last] = [range.first, range.last].map(|at| self.tokens[at as usize].span(&self.files));
        let same_file = self.files.containing(first.start) == self.files.containing(last.start);
        if same_file { Span { start: first.start.min(last.start), end: first.end.max(last.end) } } else { first }
    }

    /// The line that a token takes effect on, as `#line` numbers it.
    pub fn line(&self, at: Position) -> Option<u32> {
        self.files.locate(self.span(at.into()).start).map(|place| place.line)
    }

    /// A diagnostic for a range, which also points into the macro that the range starts in.
    pub fn diagnostic(&self, severity: Severity, code: Code, range: TokenRange, message: String) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, code, self.span(range), range.first, message);
        if let Some(span) = self.span_in_macro(range.first) {
            diagnostic.label(span, "in this macro");
        }
        diagnostic
    }

    #[inline]
    pub fn kind(&self, position: Position) -> Kind {
        self.tokens[position as usize].kind
    }

    #[inline]
    pub fn spelling(&self, position: Position) -> &[u8] {
        self.vocabulary.names.bytes(self.symbol(position))
    }

    /// The position of the end of the input, for what the whole shader lacks.
    pub fn end(&self) -> Position {
        self.tokens.len() as Position - 1
    }

    /// Whether a token comes from the shader's own file, and not from one that it includes.
    pub fn is_in_main_file(&self, position: Position) -> bool {
        let file = self.files.containing(self.span(position.into()).start);
        file.is_some_and(|id| self.files[id].included_at.is_none())
    }
}

impl TokenSource for Unit {
    fn names(&self) -> &Names {
        &self.vocabulary.names
    }

    fn text(&self, at: Position) -> Cow<'_, str> {
        Unit::text(self, at)
    }

    fn is_identifier(&self, at: Position) -> bool {
        self.kind(at) == Kind::Identifier
    }

    fn span(&self, range: TokenRange) -> Span {
        Unit::span(self, range)
    }

    fn span_in_macro(&self, at: Position) -> Option<Span> {
        let token = &self.tokens[at as usize];
        (token.site != 0 && token.offset != token.site).then(|| token.written())
    }
}
