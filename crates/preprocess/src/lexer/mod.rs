//! The kinds of token, and the byte-level chores around lexing them.

#[rustfmt::skip]
#[allow(clippy::all, unused, reason = "generated from `grammar/tokens.logos`")]
mod generated;

use logos::{Lexer, Logos};

pub use self::generated::Kind;

fn line_comment(lexer: &mut Lexer<Kind>) {
    lexer.bump(line_length(lexer.remainder()));
}

fn block_comment(lexer: &mut Lexer<Kind>) -> bool {
    let length = comment_length(lexer.remainder());
    lexer.bump(length.unwrap_or(lexer.remainder().len()));
    length.is_some()
}

fn string(lexer: &mut Lexer<Kind>) -> bool {
    let length = string_length(lexer.remainder());
    lexer.bump(length.unwrap_or(0));
    length.is_some()
}

pub fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// From after `/*` to after `*/`.
fn comment_length(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'/', text).find(|&at| at > 0 && text[at - 1] == b'*').map(|at| at + 1)
}

/// From after the opening quote to after the closing one.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        match text.get(at)? {
            b'"' => return Some(at + 1),
            b'\n' | b'\r' => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

impl Kind {
    /// Whether a token of this kind keeps its spelling as a symbol.
    pub fn has_text(self) -> bool {
        matches!(self, Self::Identifier | Self::Integer | Self::Float | Self::String | Self::Invalid)
    }

    /// The spelling of punctuation.
    pub fn punctuation(self) -> &'static str {
        #[rustfmt::skip]
        const SPELLINGS: [&str; 48] = [
            "(", ")", "[", "]", "{", "}", ".", ",", ":", ";", "?", "!", "~", "++", "--", "+", "-", "*", "/", "%", "<<",
            ">>", "<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "^^", "||", "=", "+=", "-=", "*=", "/=", "%=",
            "<<=", ">>=", "&=", "^=", "|=", "...", "#", "##",
        ];
        SPELLINGS.get((self as usize).wrapping_sub(Self::LeftParen as usize)).copied().unwrap_or_default()
    }

    /// The kind of `text`, if it is exactly one token.
    pub fn of(text: &[u8]) -> Option<Self> {
        let mut lexer = Self::lexer(text);
        lexer.next()?.ok().filter(|&kind| lexer.span() == (0..text.len()) && kind != Self::Comment)
    }
}

/// The tokens of a text as it is written, with its comments, newlines and directives. An open comment is one too.
pub fn scan(text: &[u8]) -> impl Iterator<Item = (Kind, std::ops::Range<usize>)> {
    let failed = |start: usize| if text[start..].starts_with(b"/*") { Kind::Comment } else { Kind::Invalid };
    Kind::lexer(text).spanned().map(move |(kind, bytes)| (kind.unwrap_or_else(|()| failed(bytes.start)), bytes))
}

/// The first token from `at` on that is no newline or comment, with its start and length.
/// None if it is a mistake, or starts with `#`.
#[inline(always)]
pub fn next_code_token(text: &[u8], mut at: usize) -> Option<(Kind, usize, usize)> {
    loop {
        // Passing over blanks here spares the lexer a second start.
        while matches!(text.get(at)?, b'\t'..=b'\r' | b' ') {
            at += 1;
        }
        let mut lexer = Kind::lexer(&text[at..]);
        let kind = lexer.next()?.ok()?;
        let length = lexer.span().end;
        match kind {
            Kind::Comment => at += length,
            Kind::Hash | Kind::Paste => return None,
            _ => return Some((kind, at, length)),
        }
    }
}

/// Finds the next `#` that starts a line, without making tokens.
pub fn find_directive(text: &[u8], mut at: usize, mut line_is_blank: bool) -> Option<usize> {
    loop {
        let length = memchr::memchr2(b'#', b'/', &text[at..])?;
        let last = text[at..][..length].iter().rfind(|byte| !matches!(byte, b' ' | b'\t' | 0x0B | 0x0C));
        line_is_blank = last.map_or(line_is_blank, |byte| matches!(byte, b'\n' | b'\r'));
        at += length;
        at += match &text[at..] {
            [b'#', ..] if line_is_blank => return Some(at),
            [b'/', b'/', rest @ ..] => 2 + line_length(rest),
            [b'/', b'*', rest @ ..] => 2 + comment_length(rest)?,
            _ => {
                line_is_blank = false;
                1
            }
        };
    }
}

/// Joins lines that end with a backslash. The bytes that go are made up for with spaces at the next
/// gap between tokens, so that only a token which was split changes its offsets.
pub fn splice_lines(text: &source::Bytes) -> source::Bytes {
    if memchr::memchr(b'\\', text).is_none() {
        return text.clone();
    }
    let mut joined = Vec::with_capacity(text.len());
    let mut rest = &text[..];
    while let Some(backslash) = memchr::memchr(b'\\', rest) {
        let line_start = memchr::memrchr2(b'\n', b'\r', &rest[..backslash]).map_or(0, |at| at + 1);
        joined.extend_from_slice(&rest[..line_start]);
        rest = &rest[line_start..];
        rest = &rest[splice_line(rest, &mut joined)..];
    }
    joined.extend_from_slice(rest);
    joined.into()
}

/// Copies one logical line, and returns its length.
fn splice_line(text: &[u8], joined: &mut Vec<u8>) -> usize {
    let (start, mut at, mut in_string, mut escaped) = (joined.len(), 0, false, false);
    loop {
        match &text[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', b'\n' | b'\r', ..] => at += 2,
            [] | [b'\n' | b'\r', ..] => break,
            [byte, ..] => {
                let at_gap = byte.is_ascii_whitespace() || joined.last().is_none_or(u8::is_ascii_whitespace);
                if at_gap && !in_string {
                    joined.resize(start + at, b' ');
                }
                in_string ^= *byte == b'"' && !escaped;
                escaped = *byte == b'\\' && !escaped;
                joined.push(*byte);
                at += 1;
            }
        }
    }
    joined.resize(start + at, b' ');
    at
}
