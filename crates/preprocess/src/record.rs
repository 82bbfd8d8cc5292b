//! Fills in a unit's [`Index`]: with the macros, and with what a checker says of the names at positions.

use std::cell::RefCell;

use source::index::{Definition, Description, Home, Index, Mention, Question, Role};
use source::{FileId, Position, Span, TokenRange};

use crate::macros::{Macro, Slot};
use crate::preprocessor::Preprocessor;
use crate::{Kind, Token, Unit};

/// How many tokens before its name a declaration can start.
const LONGEST_HEAD: Position = 64;

#[derive(Clone, Copy)]
pub struct Recorder<'a> {
    unit: &'a Unit,
    index: &'a RefCell<Index>,
}

impl Unit {
    /// None unless an editor is asking.
    #[inline]
    pub fn recorder(&self) -> Option<Recorder<'_>> {
        self.index.as_deref().map(|index| Recorder { unit: self, index })
    }

    /// The tokens with the spaces that they were written with.
    pub fn quote(&self, range: TokenRange) -> String {
        self.vocabulary.join(self.tokens.get(range.first as usize..=range.last as usize).unwrap_or_default())
    }
}

impl Recorder<'_> {
    /// None for a token that a parser has made up.
    fn name(self, at: Position) -> Option<Span> {
        Some(&self.unit.tokens[at as usize]).filter(|token| token.kind == Kind::Identifier).map(Token::written)
    }

    pub fn define(self, at: Position, home: Home<Position>, description: Description) {
        let Some(name) = self.name(at) else { return };
        let (home, whole) = match home {
            Home::Local => (Home::Local, name),
            Home::Global => (Home::Global, self.unit.span(self.declaration(at).1)),
            Home::Inside(owner) => {
                (Home::Inside(self.name(owner).unwrap_or_default()), self.unit.span(self.declaration(at).1))
            }
        };
        self.index.borrow_mut().define(Definition { name, whole, home, description });
    }

    pub fn description(self, declared: Position) -> Option<Description> {
        Some(self.index.borrow().definitions.get(&self.name(declared)?.start)?.description.clone())
    }

    pub fn add_fact(self, declared: Position, fact: String) {
        let (name, definitions) = (self.name(declared).unwrap_or_default(), &mut self.index.borrow_mut().definitions);
        let facts = definitions.get_mut(&name.start).map(|own| &mut own.description.facts);
        facts.into_iter().filter(|facts| !facts.contains(&fact)).for_each(|facts| facts.push(fact.clone()));
    }

    pub fn mention(self, at: Position, role: Role, declared: Option<Position>) {
        let target = declared.and_then(|at| self.name(at));
        self.index.borrow_mut().mentions.extend(self.name(at).map(|name| Mention { name, role, target }));
    }

    /// Takes back the latest mention, if it is at this token.
    pub fn retract(self, at: Position) {
        self.index.borrow_mut().mentions.pop_if(|last| Some(last.name) == self.name(at));
    }

    pub fn question(self, at: Position) -> Option<Question> {
        self.index.borrow().question(self.name(at)?)
    }

    /// Answers `question`, if it is asked at this token and has no answer yet.
    pub fn answer(self, at: Position, question: Question, answers: impl FnOnce() -> Vec<Description>) {
        if self.question(at) == Some(question) && self.index.borrow().answers.as_ref().is_none_or(Vec::is_empty) {
            let answers = answers();
            self.index.borrow_mut().answers = Some(answers);
        }
    }

    /// Moves the overload that a call has chosen to the front of the answers.
    pub fn choose(self, at: Position, chosen: impl FnOnce() -> Option<Description>) {
        if let Some(chosen) = (self.question(at) == Some(Question::Meaning)).then(chosen).flatten() {
            let answers = &mut self.index.borrow_mut().answers;
            let others = answers.take().into_iter().flatten().filter(|other| other.code != chosen.code);
            *answers = Some([chosen.clone()].into_iter().chain(others).collect());
        }
    }

    /// The declaration whose name is at `at`, by its punctuation: without its body or value, and with.
    pub fn declaration(self, at: Position) -> (TokenRange, TokenRange) {
        use Kind::*;
        let is_inside =
            |&before: &Position| !matches!(self.unit.kind(before), Semicolon | LeftBrace | RightBrace | End);
        let first = (at.saturating_sub(LONGEST_HEAD)..at).rev().take_while(is_inside).last().unwrap_or(at);
        let (mut depth, mut angles, mut head_end, mut last) = (0, 0, None, at);
        loop {
            let kind = self.unit.kind(last + 1);
            depth += i32::from(matches!(kind, LeftParen | LeftBracket | LeftBrace));
            depth -= i32::from(matches!(kind, RightParen | RightBracket | RightBrace));
            match kind {
                _ if kind == End || depth < 0 => break,
                Semicolon | Comma if depth == 0 && (angles <= 0 || kind == Semicolon) => break,
                Less if head_end.is_none() => angles += 1,
                Greater if head_end.is_none() => angles -= 1,
                ShiftRight if head_end.is_none() => angles -= 2,
                Assign if depth == 0 && angles <= 0 => head_end = head_end.or(Some(last)),
                LeftBrace if depth == 1 => head_end = head_end.or(Some(last)),
                _ => {}
            }
            last += 1;
            if kind == RightBrace && depth == 0 {
                break;
            }
        }
        (TokenRange { first, last: head_end.unwrap_or(last) }, TokenRange { first, last })
    }
}

impl Preprocessor<'_, '_> {
    pub(crate) fn record_file(&mut self, id: FileId) {
        let (Some(index), file) = (self.unit.index.as_deref_mut().map(RefCell::get_mut), &self.unit.files[id]) else {
            return;
        };
        let cursor = index.cursor.as_ref().filter(|cursor| *cursor.file == *file.name);
        index.focus.extend(cursor.map(|cursor| file.base + cursor.offset.saturating_sub(file.skipped) as u32));
    }

    pub(crate) fn record_macro(&self, name: &Token, definition: &Macro) {
        let Some(index) = &mut self.unit.index.as_deref().map(RefCell::borrow_mut) else { return };
        let (words, body) = (&self.unit.vocabulary, &self.macros.tokens[definition.body]);
        let parameters = &self.macros.tokens[definition.parameters.unwrap_or_default()];
        let spell = |token: &Token| words.names.text(token.text).into_owned();
        let head = format!("#define {}", spell(name));
        let mut description = match definition.parameters {
            Some(_) => Description::callable(spell(name), Role::Macro, &head, parameters.iter().map(spell).collect()),
            None => Description::new(spell(name), Role::Macro, head),
        };
        let as_written =
            |own: &Token| if own.kind == Kind::Parameter { Token { kind: Kind::Identifier, ..*own } } else { *own };
        description.code += format!(" {}", words.join(&body.iter().map(as_written).collect::<Vec<_>>())).trim_end();
        let whole = Span { start: name.offset, end: body.last().unwrap_or(name).written().end };
        index.define(Definition { name: name.written(), whole, home: Home::Global, description });
        for own in parameters.iter().filter(|own| own.kind == Kind::Identifier) {
            let description = Description::new(spell(own), Role::Parameter, spell(own));
            index.define(Definition { name: own.written(), whole: own.written(), home: Home::Local, description });
        }
        index.mentions.extend(body.iter().filter(|own| own.kind == Kind::Parameter).map(|own| Mention {
            name: own.written(),
            role: Role::Parameter,
            target: Some(parameters[own.site as usize].written()),
        }));
    }

    /// `arguments` are those of a call.
    #[inline]
    pub(crate) fn record_macro_use(&self, name: &Token, arguments: &[Token]) {
        let Some(index) = &mut self.unit.index.as_deref().map(RefCell::borrow_mut) else { return };
        let Slot::Defined(id) = self.macros.slot(name.text, &self.unit.vocabulary) else { return };
        index.mentions.push(Mention {
            name: name.written(),
            role: Role::Macro,
            target: Some(self.macros.definitions[id].name),
        });
        if name.site == 0 && index.question(name.written()).is_some() {
            let end = arguments.last().unwrap_or(name).span(&self.unit.files).end;
            index.macro_call = Some(Span { start: name.offset, end });
        }
    }

    /// The group has been skipped from `start` up to the line that holds `end`.
    pub(crate) fn record_inactive(&mut self, start: u32, end: u32) {
        let (Some(index), file) = (&mut self.unit.index, &self.unit.files[self.reader.file]) else { return };
        let end = file.base + file.line_range(file.physical_line(end)).start as u32;
        index.get_mut().inactive.extend((file.base <= start && start < end).then_some(Span { start, end }));
    }
}
