//! The old versions, in which a `\` does not continue a line. Outside a comment it is an error there, and is still
//! taken to join the lines. A comment ends with its line.

use catalog::{Feature, codes};
use source::{Position, Severity, Span};

use crate::lexer::splice_lines;
use crate::preprocessor::Preprocessor;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Code,
    LineComment,
    BlockComment,
}

/// What is known of a file once a part of it has been read without continuation.
pub(crate) struct Continuations {
    /// Each `\` at the end of a line that has not been passed yet, last one first.
    ahead: Vec<(u32, Within)>,
    /// The file as it reads under the rule that is not in force.
    other_text: source::Bytes,
    are_allowed: bool,
}

impl Continuations {
    fn find(text: &[u8], base: u32) -> Self {
        let (mut ahead, mut unjoined, mut within, mut at) = (Vec::new(), text.to_vec(), Within::Code, 0);
        while at < text.len() {
            let length;
            (within, length) = match (within, &text[at..]) {
                (Within::Code, [b'/', b'/', ..]) => (Within::LineComment, 2),
                (Within::Code, [b'/', b'*', ..]) => (Within::BlockComment, 2),
                (Within::BlockComment, [b'*', b'/', ..]) => (Within::Code, 2),
                (Within::LineComment, [b'\n' | b'\r', ..]) => (Within::Code, 1),
                (Within::Code | Within::LineComment, [b'\\', b'\n' | b'\r', ..]) => {
                    ahead.push((base + at as u32, within));
                    unjoined[at] = if within == Within::Code { b'\\' } else { b' ' };
                    (within, 1)
                }
                _ => (within, 1),
            };
            at += length;
        }
        ahead.reverse();
        Self { ahead, other_text: splice_lines(&unjoined.into()), are_allowed: true }
    }
}

impl Preprocessor<'_, '_> {
    /// Must run wherever the version, the extensions or the file may have changed.
    pub(crate) fn review_continuations(&mut self) {
        self.report_continuations();
        let are_allowed = !self.is_glsl() || self.allows(Feature::LineContinuation);
        if !are_allowed && self.reader.continuations.is_none() {
            let file = &self.unit.files[self.reader.file];
            // The kept tokens are those of the joined lines.
            self.reader.replay = None;
            self.reader.continuations = Some(Box::new(Continuations::find(&file.text, file.base)));
            self.report_continuations();
        }
        if let Some(known) = self.reader.continuations.as_mut().filter(|known| known.are_allowed != are_allowed) {
            known.are_allowed = are_allowed;
            std::mem::swap(&mut known.other_text, &mut self.reader.text);
        }
    }

    /// Reports those that have been read since the last review.
    pub(crate) fn report_continuations(&mut self) {
        let end = self.reader.offset();
        let Some(known) = &mut self.reader.continuations else { return };
        let passed = known.ahead.split_off(known.ahead.partition_point(|place| place.0 >= end));
        if known.are_allowed {
            return;
        }
        for (start, within) in passed.into_iter().rev() {
            let span = Span { start, end: start + 1 };
            let order = self.unit.tokens.partition_point(|token| token.span(&self.unit.files).start < start);
            let diagnostic = if within == Within::Code {
                self.refuse(Feature::LineContinuation, self.diagnostics.pedantic(), span)
            } else {
                let message = "in this version, the comment does not go on in the next line".to_owned();
                self.report(Severity::Warning, codes::NEEDS_VERSION, span, message)
            };
            diagnostic.order = order as Position;
        }
    }
}
