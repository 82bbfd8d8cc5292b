//! Reads a directive, and hands it to the file that knows it.

mod condition;
mod define;
mod groups;
mod include;
mod settings;

pub(crate) use self::groups::Group;

use catalog::codes;
use source::Severity;

use crate::preprocessor::Preprocessor;
use crate::{Kind, Token};

const DIRECTIVES: [(&str, Directive); 15] = [
    ("define", Directive::Define),
    ("endif", Directive::Endif),
    ("if", Directive::If),
    ("ifdef", Directive::Ifdef),
    ("ifndef", Directive::Ifndef),
    ("else", Directive::Else),
    ("elif", Directive::Elif),
    ("undef", Directive::Undef),
    ("include", Directive::Include),
    ("version", Directive::Version),
    ("extension", Directive::Extension),
    ("pragma", Directive::Pragma),
    ("line", Directive::Line),
    ("error", Directive::Error),
    ("warning", Directive::Warning),
];

pub fn directive_names() -> impl Iterator<Item = &'static str> {
    DIRECTIVES.iter().map(|row| row.0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive {
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Else,
    Endif,
    Include,
    Version,
    Extension,
    Pragma,
    Line,
    Error,
    Warning,
}

impl Directive {
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        DIRECTIVES.iter().find(|row| row.0.as_bytes() == name).map(|row| row.1)
    }
}

/// A directive's name, and the tokens after it.
pub(crate) struct Line<'a> {
    pub name: Token,
    pub tokens: &'a [Token],
    pub end: u32,
}

impl Preprocessor<'_, '_> {
    pub(crate) fn directive(&mut self, hash: Token) {
        let name = self.reader.next(&mut self.unit.vocabulary);
        if matches!(name.kind, Kind::Newline | Kind::End) {
            return;
        }
        let directive = Directive::named(self.unit.vocabulary.spelling(&name));
        if directive == Some(Directive::Include) {
            self.include(name);
        } else if !self.with_line(name, |this, line| this.run_directive(directive, line)) {
            self.skip_group();
        }
        if matches!(directive, Some(Directive::Version | Directive::Extension | Directive::Include)) {
            self.review_continuations();
        }
        if directive == Some(Directive::Version) {
            self.enter_preamble();
        }
        self.at_start = false;
        if self.diagnostics.is_full() {
            self.halt(&hash, "there are too many errors".to_owned());
        }
    }

    fn with_line<T>(&mut self, name: Token, action: impl FnOnce(&mut Self, &Line) -> T) -> T {
        let mut tokens = self.take_buffer();
        let end = self.reader.read_line(&mut self.unit.vocabulary, &mut tokens);
        let result = action(self, &Line { name, tokens: &tokens, end });
        self.return_buffer(tokens);
        result
    }

    /// Returns whether the lines that follow are active.
    fn run_directive(&mut self, directive: Option<Directive>, line: &Line) -> bool {
        match directive {
            Some(kind @ (Directive::If | Directive::Ifdef | Directive::Ifndef)) => return self.open_group(kind, line),
            Some(kind @ (Directive::Elif | Directive::Else | Directive::Endif)) => return self.next_branch(kind, line),
            Some(Directive::Define) => self.define(line),
            Some(Directive::Undef) => self.undefine(line),
            Some(Directive::Version) if !self.is_glsl() => {
                self.unit.glsl_versions.push(self.unit.tokens.len() as source::Position)
            }
            Some(Directive::Extension) if !self.is_glsl() => {}
            None if !self.is_glsl() && matches!(self.unit.vocabulary.spelling(&line.name), b"lang" | b"language") => {}
            Some(Directive::Pragma) if !self.is_glsl() => self.hlsl_pragma(line),
            Some(Directive::Version) => self.version(line),
            Some(Directive::Extension) => self.extension(line),
            Some(Directive::Pragma) => self.pragma(line),
            Some(Directive::Line) => self.line(line),
            Some(kind @ (Directive::Error | Directive::Warning)) => {
                let severity = if kind == Directive::Error { Severity::Error } else { Severity::Warning };
                let vocabulary = &self.unit.vocabulary;
                let message = format!("#{} {}", vocabulary.text(&line.name), vocabulary.join(line.tokens));
                self.report(severity, codes::USER_ERROR, line.name.written(), message);
            }
            Some(Directive::Include) | None => {
                let name = self.unit.vocabulary.text(&line.name).into_owned();
                self.error(codes::BAD_DIRECTIVE, &line.name, format!("there is no directive `#{name}`"))
                    .suggest(source::closest(&name, DIRECTIVES.map(|row| row.0)));
            }
        }
        true
    }

    pub(crate) fn expect_end(&mut self, line: &Line, rest: &[Token]) {
        if let Some(extra) = rest.first() {
            let vocabulary = &self.unit.vocabulary;
            let message =
                format!("unexpected `{}` at the end of `#{}`", vocabulary.text(extra), vocabulary.text(&line.name));
            let severity = if self.is_glsl() { self.diagnostics.pedantic() } else { Severity::Warning };
            self.report(severity, codes::BAD_DIRECTIVE, extra.span(&self.unit.files), message);
        }
    }

    fn macro_name(&mut self, line: &Line) -> Option<Token> {
        let name = line.tokens.first().copied().filter(|token| token.kind == Kind::Identifier);
        if name.is_none() {
            let message = format!("`#{}` needs the name of a macro", self.unit.vocabulary.text(&line.name));
            self.error(codes::BAD_DIRECTIVE, line.tokens.first().unwrap_or(&line.name), message);
        }
        name
    }

    pub(crate) fn expand_line(&mut self, line: &Line) -> Vec<Token> {
        self.push_isolated(line.tokens, line.end);
        std::iter::repeat_with(|| self.next_expanded()).take_while(|token| token.kind != Kind::End).collect()
    }
}
