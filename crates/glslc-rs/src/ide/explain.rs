//! What a name means, and what the call round a cursor takes.

use std::ops::Range;
use std::path::Path;

use catalog::Word;
use source::index::{Cursor, Definition, Description, Question, Role};
use source::{Span, TokenRange};

use super::context::{Before, word_at};
use super::{Analysis, Shader};

/// In tokens.
const LONGEST_EXPANSION: u32 = 400;

pub struct Hover {
    pub bytes: Range<usize>,
    pub description: Description,
    pub other_overloads: usize,
    /// What a macro's call is replaced with.
    pub expansion: Option<String>,
    /// The lines of comment above the declaration.
    pub comment: String,
}

pub struct Signatures {
    pub overloads: Vec<Description>,
    /// The index of the likeliest overload.
    pub best: usize,
    /// The index of the argument that the cursor is in.
    pub argument: usize,
}

impl Shader {
    fn meanings(&self, file: &Path, name: Range<usize>) -> (Analysis, Vec<Description>) {
        let cursor =
            Cursor { file: file.to_string_lossy().into_owned(), offset: name.start, question: Question::Meaning };
        let (mut analysis, text) = (self.ask(Some(&cursor)), self.text(file));
        let (word, dialect) = (Word::find(&text[name.clone()]).filter(|_| self.is_glsl()), analysis.unit.dialect);
        let layout = word
            .filter(|_| Before::new(&text, name.start).awaits_layout())
            .and_then(|word| glsl::describe::layout(word, &dialect));
        let mut all = layout.map(|own| vec![own]).or(analysis.index.answers.take()).unwrap_or_default();
        if all.is_empty() {
            all.extend(analysis.targets(file, name.start).first().map(|own| own.description.clone()));
        }
        if all.is_empty() {
            all.extend(word.into_iter().flat_map(|word| glsl::describe::meanings(word, &dialect)));
        }
        (analysis, all)
    }

    pub fn hover(&self, file: &Path, offset: usize) -> Option<Hover> {
        let text = self.text(file);
        let bytes = Some(word_at(&text, offset))
            .filter(|word| !word.is_empty() && !Before::new(&text, word.start).is_in_literal())?;
        let (analysis, all) = self.meanings(file, bytes.clone());
        Some(Hover {
            other_overloads: all.iter().skip(1).filter(|own| own.role == Role::Function).count(),
            description: all.into_iter().next()?,
            expansion: analysis.index.macro_call.map(|call| analysis.expansion(call)),
            comment: analysis
                .targets(file, bytes.start)
                .first()
                .and_then(|own| analysis.comment(own))
                .unwrap_or_default(),
            bytes,
        })
    }

    pub fn signatures(&self, file: &Path, offset: usize) -> Option<Signatures> {
        let call = Before::new(&self.text(file), offset).call()?;
        let (_, mut overloads) = self.meanings(file, call.name);
        overloads.retain(|own| own.role == Role::Function || !own.parameters.is_empty());
        let best = overloads.iter().position(|own| own.parameters.len() > call.commas).unwrap_or(0);
        (!overloads.is_empty()).then_some(Signatures { overloads, best, argument: call.commas })
    }
}

impl Analysis {
    fn expansion(&self, call: Span) -> String {
        let mut inside =
            (0..self.unit.end()).filter(|&at| (call.start..call.end).contains(&self.unit.span(at.into()).start));
        let Some(first) = inside.next() else { return String::new() };
        let last = inside.next_back().unwrap_or(first);
        let shown = TokenRange { first, last: last.min(first + LONGEST_EXPANSION) };
        self.unit.quote(shown) + if shown.last < last { " ..." } else { "" }
    }

    fn comment(&self, definition: &Definition) -> Option<String> {
        let start = Some(definition.whole.start).filter(|_| definition.description.role != Role::Parameter)?;
        let file = &self.unit.files[self.unit.files.containing(start)?];
        let line = |number| String::from_utf8_lossy(&file.text[file.line_range(number)]);
        let comment = |number| Some(line(number).trim().strip_prefix("//")?.trim_start_matches('/').trim().to_owned());
        let mut lines: Vec<String> = (0..file.physical_line(start)).rev().map_while(comment).collect();
        lines.reverse();
        Some(lines.join("\n"))
    }
}
