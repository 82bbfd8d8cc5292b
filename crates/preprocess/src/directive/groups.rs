//! The groups of lines that `#if` and its kin keep or skip.

use super::{DIRECTIVES, Directive, Line};
use crate::preprocessor::Preprocessor;
use crate::{Kind, Token};
use catalog::codes;

/// An `#if` whose `#endif` is still to come.
pub(crate) struct Group {
    pub opened_by: Token,
    was_taken: bool,
    has_else: bool,
}

impl Preprocessor<'_, '_> {
    pub(super) fn open_group(&mut self, kind: Directive, line: &Line) -> bool {
        let is_taken = match kind {
            Directive::If => self.condition(line),
            _ => self.macro_name(line).is_some_and(|name| {
                self.expect_end(line, &line.tokens[1..]);
                self.is_defined(&name) == (kind == Directive::Ifdef)
            }),
        };
        self.groups.push(Group { opened_by: line.name, was_taken: is_taken, has_else: false });
        is_taken
    }

    /// Handles `#elif`, `#else` or `#endif`, and returns whether the lines that follow are active.
    pub(super) fn next_branch(&mut self, kind: Directive, line: &Line) -> bool {
        let Some(mut group) = self.groups.pop() else {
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

    /// Skips to the next active line, by scanning bytes. As in glslang, that may be in the including file.
    pub(super) fn skip_group(&mut self) {
        let (mut depth, mut start) = (0, self.reader.offset());
        while !self.unit.is_truncated {
            let Some((kind, length)) = self.reader.skip_group(&mut depth) else {
                if self.leave_file() {
                    continue;
                }
                return;
            };
            let spelling = DIRECTIVES.iter().find(|row| row.1 == kind).map_or("", |row| row.0);
            let text = self.unit.vocabulary.intern(spelling.as_bytes());
            let name = Token::new(Kind::Identifier, text, self.reader.offset() - length as u32);
            self.record_inactive(start, name.offset);
            if self.with_line(Token { length: length as u16, ..name }, |this, line| this.next_branch(kind, line)) {
                return;
            }
            start = self.reader.offset();
        }
    }
}
