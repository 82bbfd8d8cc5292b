//! `#include`, and the way into and out of a file.

use super::Line;
use crate::preprocessor::Preprocessor;
use crate::reader::Reader;
use crate::{IncludeRequest, IncludeStyle, Kind, Token, limits};
use catalog::{Feature, codes};
use source::{Severity, Span};
use std::rc::Rc;

impl Preprocessor<'_, '_> {
    pub(super) fn include(&mut self, name: Token) {
        let header =
            self.reader.read_header_name().map(|(open, path)| (open, String::from_utf8_lossy(path).into_owned()));
        let span = Span { start: name.offset, end: self.reader.offset() };
        let Some((open, path)) = self.with_line(name, |this, line| this.header_name(header, line)) else { return };
        if self.include_needs_extension && self.is_glsl() && !self.allows(Feature::IncludeDirective) {
            let message = "`#include` needs the extension GL_GOOGLE_include_directive".to_owned();
            self.report(Severity::Error, codes::NEEDS_EXTENSION, span, message)
                .help("add `#extension GL_GOOGLE_include_directive : require`");
        }
        // HLSL comes from Windows, and its compilers take that system's separator everywhere.
        let path = if self.is_glsl() { path } else { path.replace('\\', "/") };
        let depth = self.outer_readers.len() + 1 + usize::from(self.is_importing);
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
                if let Some(reader) = self.open(&found.name, Some(found.identity.into()), found.text, Some(span)) {
                    let reader = self.with_known_tokens(reader);
                    self.outer_readers.push(std::mem::replace(&mut self.reader, reader));
                }
            }
            Err(reason) => {
                self.report(Severity::Error, codes::INCLUDE, span, format!("cannot include `{path}`: {reason}"));
                self.unit.is_truncated |= self.unit.index.is_none();
            }
        }
    }

    pub(crate) fn enter_preamble(&mut self) {
        let text = std::mem::take(&mut self.preamble);
        if !text.is_empty()
            && let Some(reader) = self.open("<preamble>", None, text.into_bytes().into(), None)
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

    pub(crate) fn open(
        &mut self,
        name: &str,
        identity: Option<Rc<str>>,
        mut text: source::Bytes,
        from: Option<Span>,
    ) -> Option<Reader> {
        const MARK: &[u8] = "\u{FEFF}".as_bytes();
        let skipped = if text.starts_with(MARK) { Rc::make_mut(&mut text).drain(..MARK.len()).len() } else { 0 };
        let problem = match text[..] {
            _ if self.unit.files.total_len() + text.len() > limits::INPUT_BYTES => {
                Some((codes::LIMIT, format!("the input is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20)))
            }
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] | [1..=255, 0, 1..=255, 0, ..] => {
                Some((codes::ENCODING, format!("`{name}` is saved as UTF-16; save it as UTF-8")))
            }
            _ => None,
        };
        let id = self.unit.files.add(name.into(), if problem.is_none() { text } else { Rc::default() }, from);
        self.unit.files[id].skipped = skipped;
        self.record_file(id);
        let file = &self.unit.files[id];
        let Some((code, message)) = problem else { return Some(Reader::new(id, file, identity)) };
        self.report(Severity::Error, code, Span { start: file.base, end: file.base }, message);
        self.unit.is_truncated = true;
        None
    }

    /// Goes back to the including file, if there is one.
    pub(crate) fn leave_file(&mut self) -> bool {
        self.report_continuations();
        if self.outer_readers.is_empty()
            && let Some(group) = std::mem::take(&mut self.groups).last()
        {
            let message = format!("this `#{}` has no `#endif`", self.unit.vocabulary.text(&group.opened_by));
            self.error(codes::CONDITIONAL, &group.opened_by, message);
        }
        let Some(outer) = self.outer_readers.pop() else { return false };
        self.reader = outer;
        self.review_continuations();
        true
    }
}
