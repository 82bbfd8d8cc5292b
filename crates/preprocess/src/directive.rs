//! The directives that steer the preprocessor itself: macros, conditional groups and includes.

use std::rc::Rc;

use catalog::{Feature, codes};
use source::{Severity, Span};

use crate::expand::Preprocessor;
use crate::macros::{Macro, Slot};
use crate::reader::Reader;
use crate::{IncludeRequest, IncludeStyle, Kind, Token, limits};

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Directive {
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
    fn named(name: &[u8]) -> Option<Self> {
        DIRECTIVES.iter().find(|row| row.0.as_bytes() == name).map(|row| row.1)
    }
}

/// An `#if` whose `#endif` is still to come.
pub(crate) struct Group {
    opened_by: Token,
    was_taken: bool,
    has_else: bool,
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
            self.error(codes::BAD_DIRECTIVE, extra, message);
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

    fn changeable_macro_name(&mut self, line: &Line) -> Option<Token> {
        let name = self.macro_name(line)?;
        let slot = self.macros.slot(name.text, &self.unit.vocabulary);
        let text = self.unit.vocabulary.spelling(&name);
        let is_fixed = self.unit.dialect.version.is_es() && matches!(slot, Slot::Line | Slot::File | Slot::Version);
        // Shaders that bring an extension with them, through `spirv_instruction`, also define its macro.
        let is_reserved = text.starts_with(b"GL_") && !self.allows(catalog::Feature::ReservedMacroNames);
        if is_reserved || is_fixed || text == b"defined" {
            let message = format!("the macro name `{}` is reserved", self.unit.vocabulary.text(&name));
            self.error(codes::MACRO_DEFINITION, &name, message);
            return None;
        }
        Some(name)
    }

    fn define(&mut self, line: &Line) {
        let Some(name) = self.changeable_macro_name(line) else { return };
        let mut body = &line.tokens[1..];
        let mut parameters = None;
        if body.first().is_some_and(|token| token.kind == Kind::LeftParen && !token.has_space_before()) {
            let Some(close) = self.check_parameters(&name, body) else { return };
            parameters = Some(self.macros.tokens.add(&body[1..close].iter().step_by(2).copied().collect::<Vec<_>>()));
            body = &body[close + 1..];
        }
        if let Some(paste) = [body.first(), body.last()].into_iter().flatten().find(|token| token.kind == Kind::Paste) {
            self.error(codes::MACRO_DEFINITION, paste, "`##` needs a token on each side");
            return;
        }
        let body = self.macros.tokens.add(body);
        let mut is_plain = true;
        for index in 0..body.len() {
            let token = self.macros.tokens[body][index];
            let names = &self.macros.tokens[parameters.unwrap_or_default()];
            let parameter = names.iter().position(|name| token.kind == Kind::Identifier && name.text == token.text);
            if let Some(parameter) = parameter {
                self.macros.tokens[body][index] = Token { kind: Kind::Parameter, site: parameter as u32, ..token };
            }
            is_plain &= parameter.is_none() && token.kind != Kind::Paste;
        }
        self.add_macro(&name, Macro { name: name.written(), parameters, body, is_plain, is_active: false });
    }

    fn add_macro(&mut self, name: &Token, definition: Macro) {
        if let Slot::Defined(old) = self.macros.slot(name.text, &self.unit.vocabulary)
            && let old = self.macros.definitions[old]
            && !self.macros.are_equal(&old, &definition)
        {
            let message = format!("macro `{}` is defined again, differently", self.unit.vocabulary.text(name));
            self.error(codes::MACRO_DEFINITION, name, message).label(old.name, "first defined here");
        }
        let slot = Slot::Defined(self.macros.definitions.add(definition));
        self.macros.set(name.text, slot, &mut self.unit.vocabulary);
    }

    /// Checks `(a, b)` at the start of `tokens`, and returns the index of its `)`.
    fn check_parameters(&mut self, name: &Token, tokens: &[Token]) -> Option<usize> {
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let wants_name = index % 2 == 1;
            let problem = match token.kind {
                Kind::RightParen if !wants_name || index == 1 => return Some(index),
                Kind::Comma if !wants_name => continue,
                Kind::Identifier if index > 2 * limits::NESTING => {
                    "the macro has more parameters than the limit of 256"
                }
                Kind::Identifier if tokens[..index].iter().any(|other| other.text == token.text) => {
                    "the macro already has a parameter of this name"
                }
                Kind::Identifier if wants_name => continue,
                Kind::Ellipsis => "GLSL has no variadic macros",
                _ if wants_name => "expected the name of a parameter",
                _ => "expected `,` or `)` after a parameter",
            };
            self.error(codes::MACRO_DEFINITION, token, problem);
            return None;
        }
        self.error(codes::MACRO_DEFINITION, name, "the macro's parameters have no `)`");
        None
    }

    fn undefine(&mut self, line: &Line) {
        if let Some(name) = self.changeable_macro_name(line) {
            self.macros.set(name.text, Slot::Undefined, &mut self.unit.vocabulary);
            self.expect_end(line, &line.tokens[1..]);
        }
    }

    fn open_group(&mut self, kind: Directive, line: &Line) -> bool {
        let is_taken = match kind {
            Directive::If => self.condition(line),
            _ => self.macro_name(line).is_some_and(|name| {
                self.expect_end(line, &line.tokens[1..]);
                self.is_defined(name.text) == (kind == Directive::Ifdef)
            }),
        };
        self.groups.push(Group { opened_by: line.name, was_taken: is_taken, has_else: false });
        is_taken
    }

    /// Handles `#elif`, `#else` or `#endif`, and returns whether the lines that follow are active.
    fn next_branch(&mut self, kind: Directive, line: &Line) -> bool {
        let has_group = self.groups.len() > self.reader.outer_groups;
        let Some(mut group) = self.groups.pop_if(|_| has_group) else {
            let message = format!("this `#{}` has no `#if`", self.unit.vocabulary.text(&line.name));
            self.error(codes::CONDITIONAL, &line.name, message);
            return true;
        };
        if kind != Directive::Elif {
            self.expect_end(line, line.tokens);
        }
        if kind == Directive::Endif {
            return true;
        }
        if group.has_else {
            let message = format!("`#{}` cannot come after `#else`", self.unit.vocabulary.text(&line.name));
            self.error(codes::CONDITIONAL, &line.name, message);
        }
        let is_taken = !group.was_taken && (kind == Directive::Else || self.condition(line));
        group.was_taken |= is_taken;
        group.has_else |= kind == Directive::Else;
        self.groups.push(group);
        is_taken
    }

    /// Skips to the next active line, by scanning bytes.
    fn skip_group(&mut self) {
        let mut depth = 0;
        while !self.unit.is_truncated && self.reader.skip_to_directive() {
            let spelling = self.reader.read_skipped_name();
            let (directive, length) = (Directive::named(spelling), spelling.len());
            match directive {
                Some(Directive::If | Directive::Ifdef | Directive::Ifndef) => depth += 1,
                Some(Directive::Endif) if depth > 0 => depth -= 1,
                Some(kind @ (Directive::Elif | Directive::Else | Directive::Endif)) if depth == 0 => {
                    let spelling = DIRECTIVES.iter().find(|row| row.1 == kind).map_or("", |row| row.0);
                    let text = self.unit.vocabulary.intern(spelling.as_bytes());
                    let name = Token::new(Kind::Identifier, text, self.reader.offset() - length as u32);
                    if self
                        .with_line(Token { length: length as u16, ..name }, |this, line| this.next_branch(kind, line))
                    {
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    fn include(&mut self, name: Token) {
        let header =
            self.reader.read_header_name().map(|(open, path)| (open, String::from_utf8_lossy(path).into_owned()));
        let span = Span { start: name.offset, end: self.reader.offset() };
        let Some((open, path)) = self.with_line(name, |this, line| this.header_name(header, line)) else { return };
        if self.include_needs_extension && !self.allows(Feature::IncludeDirective) {
            let message = "`#include` needs the extension GL_GOOGLE_include_directive".to_owned();
            self.report(Severity::Error, codes::NEEDS_EXTENSION, span, message)
                .help("add `#extension GL_GOOGLE_include_directive : require`");
        }
        let depth = self.outer_readers.len() + 1;
        if depth > limits::INCLUDE_DEPTH {
            return self.halt(&name, format!("includes are nested deeper than the limit of {}", limits::INCLUDE_DEPTH));
        }
        if self.unit.files.all().len() > limits::INCLUDES {
            return self.halt(&name, format!("there are more includes than the limit of {}", limits::INCLUDES));
        }
        let style = if open == b'"' { IncludeStyle::Quoted } else { IncludeStyle::Angled };
        let request = IncludeRequest { path: &path, style, from: &self.unit.files[self.reader.file].name, depth };
        match (self.includer)(&request) {
            Ok(found) if self.included_once.contains(&*found.identity) => {}
            Ok(found) => {
                if let Some(reader) = self.open(&found.name, Some(found.identity.into()), &found.text, Some(span)) {
                    self.outer_readers.push(std::mem::replace(&mut self.reader, reader));
                }
            }
            Err(reason) => {
                self.report(Severity::Error, codes::INCLUDE, span, format!("cannot include `{path}`: {reason}"));
                self.unit.is_truncated = true;
            }
        }
    }

    pub(crate) fn enter_preamble(&mut self) {
        let text = std::mem::take(&mut self.preamble);
        if !text.is_empty()
            && let Some(reader) = self.open("<preamble>", None, text.as_bytes(), None)
        {
            self.outer_readers.push(std::mem::replace(&mut self.reader, reader));
        }
    }

    /// The name as it was written, or else as a macro gives it.
    fn header_name(&mut self, written: Option<(u8, String)>, line: &Line) -> Option<(u8, String)> {
        if written.is_some() {
            self.expect_end(line, line.tokens);
            return written;
        }
        if let [token @ Token { kind: Kind::String, .. }] = self.expand_line(line)[..] {
            return Some((b'"', self.unit.vocabulary.text(&token).trim_matches('"').to_owned()));
        }
        // Typographic quotes look like the right ones, so they must be named.
        match line.tokens.iter().find(|token| token.kind == Kind::Invalid) {
            Some(&token) => self.reject(token),
            None => _ = self.error(codes::BAD_DIRECTIVE, &line.name, "`#include` needs a \"file\" or a <file>"),
        }
        self.unit.is_truncated = true;
        None
    }

    pub(crate) fn expand_line(&mut self, line: &Line) -> Vec<Token> {
        self.push_isolated(line.tokens, line.end);
        std::iter::repeat_with(|| self.next_expanded()).take_while(|token| token.kind != Kind::End).collect()
    }

    pub(crate) fn open(
        &mut self,
        name: &str,
        identity: Option<Rc<str>>,
        text: &[u8],
        from: Option<Span>,
    ) -> Option<Reader> {
        let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
        let problem = match text {
            _ if self.unit.files.total_len() + text.len() > limits::INPUT_BYTES => {
                Some((codes::LIMIT, format!("the input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20)))
            }
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] | [1..=255, 0, 1..=255, 0, ..] => {
                Some((codes::ENCODING, format!("`{name}` is saved as UTF-16; save it as UTF-8")))
            }
            _ => None,
        };
        let id = self.unit.files.add(name.into(), if problem.is_none() { text } else { &[] }.into(), from);
        let file = &self.unit.files[id];
        let Some((code, message)) = problem else { return Some(Reader::new(id, file, identity, self.groups.len())) };
        self.report(Severity::Error, code, Span { start: file.base, end: file.base }, message);
        self.unit.is_truncated = true;
        None
    }

    /// Goes back to the including file, if there is one.
    pub(crate) fn leave_file(&mut self) -> bool {
        if let Some(group) = self.groups.split_off(self.reader.outer_groups).last() {
            let message = format!("this `#{}` has no `#endif`", self.unit.vocabulary.text(&group.opened_by));
            self.error(codes::CONDITIONAL, &group.opened_by, message);
        }
        self.outer_readers.pop().map(|outer| self.reader = outer).is_some()
    }
}
