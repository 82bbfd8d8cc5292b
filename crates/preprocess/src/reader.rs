//! Reads tokens from one file.

use std::rc::Rc;

use logos::Logos;
use source::{File, FileId, Spelling, Symbol};

use crate::continuation::Continuations;
use crate::directive::Directive;
use crate::lexed::Replay;
use crate::lexer::{find_directive, line_length, next_code_token, splice_lines};
use crate::tokens::TokenFlags;
use crate::{Kind, Token, Vocabulary, limits};

pub(crate) struct Reader {
    pub file: FileId,
    pub identity: Rc<str>,
    /// What `#line` last gave as the number of the source string.
    pub source_number: Option<i64>,
    pub at_line_start: bool,
    pub continuations: Option<Box<Continuations>>,
    pub replay: Option<Box<Replay>>,
    /// With its continued lines joined.
    pub text: source::Bytes,
    base: u32,
    at: usize,
}

impl Reader {
    /// Without an `identity`, the file's name tells it from others.
    pub fn new(id: FileId, file: &File, identity: Option<Rc<str>>) -> Self {
        let identity = identity.unwrap_or_else(|| file.name.clone());
        let (text, base) = (splice_lines(&file.text), file.base);
        let (source_number, continuations, replay) = (None, None, None);
        Self { file: id, identity, source_number, at_line_start: true, continuations, replay, text, base, at: 0 }
    }

    pub fn offset(&self) -> u32 {
        self.base + self.at as u32
    }

    /// Whether the first directive of the file is `#version`.
    pub fn starts_with_version(&self) -> bool {
        let name = find_directive(&self.text, 0, true).and_then(|hash| next_code_token(&self.text, hash + 1));
        name.is_some_and(|(_, start, length)| self.text[start..][..length] == *b"version")
    }

    /// The next token, which may be a newline.
    #[inline]
    pub fn next(&mut self, vocabulary: &mut Vocabulary) -> Token {
        let known = self.replay.as_mut().and_then(|replay| replay.token(&self.text, self.at, vocabulary));
        let Some(mut token) = known else { return self.lex(vocabulary) };
        self.at = token.written().end as usize;
        token.offset += self.base;
        if self.at_line_start {
            token.flags |= TokenFlags::SPACE_BEFORE;
        }
        token
    }

    fn lex(&mut self, vocabulary: &mut Vocabulary) -> Token {
        let mut lexer = Kind::lexer(&self.text[self.at..]);
        let mut kind = loop {
            match lexer.next() {
                Some(Ok(Kind::Comment)) => {}
                Some(kind) => break kind.unwrap_or(Kind::Invalid),
                None => break Kind::End,
            }
        };
        let mut span = lexer.span();
        if kind == Kind::Invalid
            && vocabulary.has_characters
            && let Some((_, length)) = crate::literal::character(&self.text[self.at + span.start..])
        {
            (kind, span.end) = (Kind::Integer, span.start + length);
        } else if kind == Kind::Invalid {
            span.end += lexer.remainder().iter().take_while(|byte| !byte.is_ascii()).count();
        }
        let rest = &self.text[self.at + span.start..];
        let text = if kind.has_text() {
            vocabulary.intern_spelling(Spelling::at_start(rest, span.len()))
        } else {
            Symbol::EMPTY
        };
        let flags = if span.start > 0 || self.at_line_start { TokenFlags::SPACE_BEFORE } else { TokenFlags::empty() };
        let (offset, length) = (self.offset() + span.start as u32, span.len().try_into().unwrap_or(u16::MAX));
        self.at += span.end;
        Token { kind, flags, length, text, offset, site: 0 }
    }

    /// Appends the tokens that preprocessing leaves as they are, up to a directive, a name that may be a macro
    /// or a mistake. Most of a shader goes this way.
    #[inline(never)]
    pub fn copy_plain_tokens(&mut self, vocabulary: &mut Vocabulary, tokens: &mut Vec<Token>) {
        if let Some(replay) = &mut self.replay
            && let Some(end) = replay.copy_plain_tokens((&self.text, self.base), self.at, vocabulary, tokens)
        {
            self.at = end;
            return;
        }
        let (rest, base) = (&self.text[self.at..], self.offset());
        let mut end = 0;
        while tokens.len() < limits::TOKENS {
            let Some((kind, start, length)) = next_code_token(rest, end) else { break };
            let mut text = Symbol::EMPTY;
            if kind.has_text() {
                text = vocabulary.intern_spelling(Spelling::at_start(&rest[start..], length));
                if vocabulary.may_be_macro(text) {
                    break;
                }
            }
            let flags = if start > end { TokenFlags::SPACE_BEFORE } else { TokenFlags::empty() };
            end = start + length;
            let (offset, length) = (base + start as u32, length.try_into().unwrap_or(u16::MAX));
            tokens.push(Token { kind, flags, length, text, offset, site: 0 });
        }
        self.at += end;
    }

    /// Reads the rest of a directive, and the newline after it. Returns where the line ends.
    pub fn read_line(&mut self, vocabulary: &mut Vocabulary, line: &mut Vec<Token>) -> u32 {
        self.at_line_start = false;
        loop {
            let token = self.next(vocabulary);
            if matches!(token.kind, Kind::Newline | Kind::End) {
                self.at_line_start = true;
                return token.offset;
            }
            line.push(token);
        }
    }

    /// Reads `"name"` or `<name>`, in which no comment or escape has a meaning.
    pub fn read_header_name(&mut self) -> Option<(u8, &[u8])> {
        let rest = &self.text[self.at..];
        let line = &rest[..line_length(rest)];
        let start = line.iter().position(|byte| !byte.is_ascii_whitespace())?;
        let closing = [(b'"', b'"'), (b'<', b'>')].iter().find(|pair| pair.0 == line[start])?.1;
        let length = memchr::memchr(closing, &line[start + 1..])?;
        self.at += start + length + 2;
        Some((line[start], &line[start + 1..][..length]))
    }

    /// Moves past the name of the `#elif`, `#else` or `#endif` that ends an inactive group, and gives it with its length.
    /// Or moves to the end of the file. `depth` counts the groups that have opened within the inactive one.
    pub fn skip_group(&mut self, depth: &mut usize) -> Option<(Directive, usize)> {
        let start = Some(self.at).filter(|_| *depth == 0 && self.at_line_start);
        let known = self.replay.as_mut().zip(start).and_then(|(replay, start)| replay.recall_group_end(start));
        self.at = known.unwrap_or(self.at);
        loop {
            let found = find_directive(&self.text, self.at, std::mem::take(&mut self.at_line_start));
            self.at = found.map_or(self.text.len(), |hash| hash + 1);
            let (hash, name) = (found?, self.read_skipped_name());
            match (Directive::named(name), name.len()) {
                (Some(Directive::If | Directive::Ifdef | Directive::Ifndef), _) => *depth += 1,
                (Some(Directive::Endif), _) if *depth > 0 => *depth -= 1,
                (Some(kind @ (Directive::Elif | Directive::Else | Directive::Endif)), length) if *depth == 0 => {
                    if let (Some(replay), Some(start), None) = (&mut self.replay, start, known) {
                        replay.note_group_end(start, hash);
                    }
                    return Some((kind, length));
                }
                _ => {}
            }
        }
    }

    /// Moves past the name of a directive in a skipped group, which is all that has to be a token.
    fn read_skipped_name(&mut self) -> &[u8] {
        // glslang takes `##else` for `#else` here, and real shaders have that slip.
        self.at += usize::from(self.text.get(self.at) == Some(&b'#'));
        let mut lexer = Kind::lexer(&self.text[self.at..]);
        if lexer.find(|kind| *kind != Ok(Kind::Comment)) != Some(Ok(Kind::Identifier)) {
            return &[];
        }
        self.at += lexer.span().end;
        lexer.slice()
    }
}
