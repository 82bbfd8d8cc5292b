//! Preprocessed text, for `-E`. Compiling it gives the same module, and errors on the same lines.

use std::rc::Rc;

use source::{Position, Span};

use crate::macros::quote;

use crate::{Kind, Token, Unit};

pub(crate) struct KeptDirective {
    pub before: Position,
    /// From the directive's name to its last token.
    pub span: Span,
}

/// More blank lines than this are replaced by a `#line`.
const LONGEST_GAP: u32 = 1000;

pub fn print(unit: &Unit) -> String {
    let name = unit.files.all().get(1).map_or("".into(), |main| main.name.clone());
    let mut printer = Printer { unit, text: String::new(), name, line: 1, previous: None, has_output: false };
    let mut kept = unit.kept.iter().peekable();
    for (position, token) in unit.tokens.iter().enumerate() {
        while let Some(directive) = kept.next_if(|directive| directive.before as usize == position) {
            printer.directive(directive.span);
        }
        if token.kind != Kind::End {
            printer.token(token);
        }
    }
    printer.end_line();
    printer.text
}

struct Printer<'a> {
    unit: &'a Unit,
    text: String,
    /// The file and line that a reader of `text` would believe itself to be in.
    name: Rc<str>,
    line: u32,
    /// The last token on the current line.
    previous: Option<Token>,
    /// Nothing may come before `#version`.
    has_output: bool,
}

impl Printer<'_> {
    fn end_line(&mut self) {
        if self.previous.take().is_some() {
            self.text.push('\n');
            self.line = self.line.wrapping_add(1);
        }
    }

    fn go_to(&mut self, offset: u32) {
        let Some(file) = self.unit.files.containing(offset).map(|id| &self.unit.files[id]) else { return };
        let (name, line) = file.line(offset);
        // The arguments of a macro can lie on later lines than the rest of its replacement.
        if *name == self.name && (line == self.line || line < self.line && self.previous.is_some_and(|p| p.site == 0)) {
            return;
        }
        self.end_line();
        if *name == self.name && (self.line..self.line.saturating_add(LONGEST_GAP)).contains(&line) {
            self.text.extend((self.line..line).map(|_| '\n'));
        } else if self.has_output {
            let version = self.unit.dialect.version;
            let number = line.wrapping_sub(u32::from(!version.is_es() && version.number < 330));
            self.text += &format!("#line {number} {}\n", quote(name));
        }
        (self.name, self.line) = (name.clone(), line);
        let start = file.line_range(file.physical_line(offset)).start;
        let indent = file.text[start..].iter().take_while(|&&byte| byte == b' ' || byte == b'\t');
        self.text.extend(indent.map(|&byte| char::from(byte)));
    }

    fn directive(&mut self, span: Span) {
        self.end_line();
        self.go_to(span.start);
        let Some(file) = self.unit.files.containing(span.start).map(|id| &self.unit.files[id]) else { return };
        let written =
            String::from_utf8_lossy(&file.text[(span.start - file.base) as usize..(span.end - file.base) as usize]);
        self.text += &format!("#{written}\n");
        self.line = self.line.wrapping_add(written.lines().count() as u32);
        if !self.has_output && self.unit.files.all().iter().any(|file| file.included_at.is_some()) {
            // Without this, glslang refuses the names in the `#line` directives that follow.
            self.text += "#extension GL_GOOGLE_include_directive : enable\n";
            self.line = self.line.wrapping_add(1);
        }
        self.has_output = true;
    }

    fn token(&mut self, token: &Token) {
        self.go_to(token.span(&self.unit.files).start);
        if self.previous.is_some_and(|previous| token.has_space_before() || self.would_merge(&previous, token)) {
            self.text.push(' ');
        }
        self.text += &self.unit.vocabulary.text(token);
        (self.previous, self.has_output) = (Some(*token), true);
    }

    /// Whether two tokens that were not written together would be read differently without a space.
    fn would_merge(&self, left: &Token, right: &Token) -> bool {
        use logos::Logos;
        let (left, right) = (self.unit.vocabulary.spelling(left), self.unit.vocabulary.spelling(right));
        let joined = [left, right].concat();
        let mut lexer = Kind::lexer(&joined);
        lexer.next();
        lexer.span().end != left.len()
    }
}
