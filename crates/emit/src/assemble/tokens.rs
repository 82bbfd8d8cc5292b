//! The words of assembly text.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a [u8],
    start: usize,
}

impl<'a> Token<'a> {
    pub fn place(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Only a string may hold more than ASCII, so anything else is no name or number.
    pub fn as_str(self) -> &'a str {
        str::from_utf8(self.text).unwrap_or_default()
    }

    pub fn is_opcode(self) -> bool {
        matches!(self.text, [b'O', b'p', b'A'..=b'Z', ..])
    }

    /// What is between the quotes, in which a backslash takes the next byte as it is.
    pub fn unquoted(self) -> Option<Vec<u8>> {
        let (mut bytes, mut text) = (self.text.strip_prefix(b"\"")?.iter(), Vec::new());
        loop {
            match bytes.next()? {
                b'"' => return bytes.next().is_none().then_some(text),
                b'\\' => text.push(*bytes.next()?),
                &byte => text.push(byte),
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, at: if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 } }
    }

    /// The next token, unless it starts an instruction. Lines have no meaning.
    pub fn next_operand(&mut self) -> Option<Token<'a>> {
        let mut ahead = *self;
        let token = ahead.next().filter(|token| !token.is_opcode())?;
        let after = ahead;
        if token.text.starts_with(b"%") && ahead.next().is_some_and(|next| next.text == b"=") {
            return None;
        }
        *self = after;
        Some(token)
    }

    fn skip_blanks(&mut self) {
        let mut is_comment = false;
        while let Some(&byte) = self.text.get(self.at) {
            is_comment = byte == b';' || is_comment && byte != b'\n';
            if !is_comment && !byte.is_ascii_whitespace() {
                break;
            }
            self.at += 1;
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        let (start, mut is_quoted) = (self.at, false);
        while let Some(&byte) = self.text.get(self.at) {
            match byte {
                b'\\' => self.at += 1,
                b'"' => is_quoted = !is_quoted,
                _ if !is_quoted && (byte == b';' || byte.is_ascii_whitespace()) => break,
                _ => {}
            }
            self.at = self.text.len().min(self.at + 1);
        }
        (self.at > start).then(|| Token { text: &self.text[start..self.at], start })
    }
}
