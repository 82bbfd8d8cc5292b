//! What surrounds a cursor in the text as it is written, which need not parse.

use std::ops::Range;

use preprocess::Kind;

/// The letters and digits that touch an offset.
pub fn word_at(text: &[u8], offset: usize) -> Range<usize> {
    let is_letter = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let (before, after) = text.split_at(offset.min(text.len()));
    before.len() - before.iter().rev().take_while(is_letter).count()
        ..before.len() + after.iter().take_while(is_letter).count()
}

/// The tokens before an offset, with comments and newlines.
pub struct Before<'a> {
    text: &'a [u8],
    tokens: Vec<(Kind, Range<usize>)>,
}

/// A call that is still open.
pub struct Call {
    pub name: Range<usize>,
    /// How many arguments are complete.
    pub commas: usize,
}

impl<'a> Before<'a> {
    pub fn new(text: &'a [u8], offset: usize) -> Self {
        let text = &text[..offset.min(text.len())];
        Self { text, tokens: preprocess::scan(text).collect() }
    }

    /// Whether the offset is in a comment, or at the end of a number.
    pub fn is_in_literal(&self) -> bool {
        self.tokens.last().filter(|last| last.1.end == self.text.len()).is_some_and(|(kind, bytes)| {
            match &self.text[bytes.clone()] {
                [b'/', b'*', .., b'*', b'/'] => false,
                _ => matches!(kind, Kind::Comment | Kind::Integer | Kind::Float),
            }
        })
    }

    /// From the offset backwards.
    fn code(&self) -> impl Iterator<Item = &(Kind, Range<usize>)> {
        self.tokens.iter().rev().filter(|token| !matches!(token.0, Kind::Comment | Kind::Newline))
    }

    /// What follows the `#`, if the offset is on a directive's line.
    pub fn directive(&self) -> Option<&'a str> {
        let first = self
            .tokens
            .iter()
            .rev()
            .take_while(|token| token.0 != Kind::Newline)
            .filter(|token| token.0 != Kind::Comment)
            .last()?;
        (first.0 == Kind::Hash).then(|| str::from_utf8(&self.text[first.1.end..]).unwrap_or_default().trim_start())
    }

    pub fn follows_selector(&self) -> bool {
        let text = self.code().next().map_or(&[][..], |last| &self.text[..last.1.end]);
        [&b"."[..], b"::", b"->"].iter().any(|selector| text.ends_with(selector))
    }

    /// Whether a qualifier's name comes next in `layout(...)`.
    pub fn awaits_layout(&self) -> bool {
        let starts_entry = self.code().next().is_some_and(|last| matches!(last.0, Kind::LeftParen | Kind::Comma));
        starts_entry && self.call().is_some_and(|call| self.text[call.name] == *b"layout")
    }

    /// The innermost one. Parentheses that only group are passed over.
    pub fn call(&self) -> Option<Call> {
        let (mut tokens, mut depth, mut commas) = (self.code().peekable(), 0, 0);
        loop {
            match tokens.next()?.0 {
                Kind::Semicolon | Kind::LeftBrace | Kind::RightBrace => return None,
                Kind::RightParen | Kind::RightBracket => depth += 1,
                Kind::LeftParen | Kind::LeftBracket if depth > 0 => depth -= 1,
                Kind::LeftParen if tokens.peek()?.0 == Kind::Identifier => {
                    return Some(Call { name: tokens.next()?.1.clone(), commas });
                }
                Kind::LeftParen | Kind::LeftBracket => commas = 0,
                Kind::Comma if depth == 0 => commas += 1,
                _ => {}
            }
        }
    }
}
