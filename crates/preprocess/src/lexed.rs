//! A whole file's tokens, which stand in for the lexer.
//!
//! What the lexer gives depends only on the byte that it starts at. So wherever a reader stands at the end of one of these
//! tokens, the next of them is right. Anywhere else, such as after an odd header name, the reader asks the lexer.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use catalog::Language;
use source::{Files, Spelling, Symbol};

use crate::reader::Reader;
use crate::tokens::TokenFlags;
use crate::{Kind, Token, Vocabulary, limits};

/// A longer file is rather data that is read once.
const LONGEST_TEXT: usize = 2 << 20;

pub(crate) struct Lexed {
    text: Vec<u8>,
    language: Language,
    /// With the newlines and the end. Offsets and symbols are the file's own.
    tokens: Vec<Token>,
    /// For each of the file's symbols, where it is spelled.
    spellings: Vec<Range<u32>>,
    /// For each token at which an inactive group has begun, the `#` that ends the group. Else 0.
    group_ends: Vec<AtomicU32>,
}

impl Lexed {
    /// None if the text or one of its tokens is too long.
    pub fn new(text: &[u8], language: Language) -> Option<Self> {
        (text.len() <= LONGEST_TEXT).then_some(())?;
        let mut files = Files::default();
        let id = files.add("".into(), text.to_vec(), None);
        let (mut reader, mut vocabulary) = (Reader::new(id, &files[id], None), Vocabulary::new(512, language));
        let (mut tokens, mut spellings) = (Vec::<Token>::new(), vec![Range::default()]);
        reader.at_line_start = false;
        while tokens.last().is_none_or(|last| last.kind != Kind::End) {
            let mut token = Some(reader.next(&mut vocabulary)).filter(|token| token.length < u16::MAX)?;
            token.offset -= files[id].base;
            if token.text.index() == spellings.len() {
                spellings.push(token.offset..token.written().end);
            }
            tokens.push(token);
        }
        let group_ends = tokens.iter().map(|_| AtomicU32::new(0)).collect();
        Some(Self { text: text.to_vec(), language, tokens, spellings, group_ends })
    }

    pub fn is_of(&self, text: &[u8], language: Language) -> bool {
        self.language == language && self.text == text
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + self.tokens.len() * (size_of::<Token>() + size_of::<AtomicU32>())
    }
}

/// One reading of such a file. Its methods take the file's text with the lines joined, and a byte of that.
pub(crate) struct Replay {
    lexed: Arc<Lexed>,
    /// The token that is likely to be wanted next.
    next: usize,
    /// What each of the file's symbols is in this compilation.
    symbols: Vec<Option<Symbol>>,
}

impl Replay {
    pub fn new(lexed: Arc<Lexed>) -> Self {
        let mut symbols = vec![None; lexed.spellings.len()];
        symbols[0] = Some(Symbol::EMPTY);
        Self { lexed, next: 0, symbols }
    }

    /// The index of the token that the lexer would find from `at` on.
    #[inline]
    fn seek(&mut self, at: usize) -> Option<usize> {
        let tokens = &self.lexed.tokens;
        let end_before = |index: usize| index.checked_sub(1).map_or(0, |last| tokens[last].written().end as usize);
        if end_before(self.next) != at {
            self.next = tokens.partition_point(|token| token.written().end as usize <= at);
        }
        (end_before(self.next) == at && self.next < tokens.len()).then_some(self.next)
    }

    /// Its offset is within the file.
    #[inline]
    pub fn token(&mut self, text: &[u8], at: usize, vocabulary: &mut Vocabulary) -> Option<Token> {
        let index = self.seek(at)?;
        let token = self.lexed.tokens[index];
        self.next += 1;
        Some(Token { text: symbol(&mut self.symbols, &self.lexed, token.text, text, vocabulary), ..token })
    }

    /// As [`Reader::copy_plain_tokens`]. Gives the end of the last token that it has copied.
    pub fn copy_plain_tokens(
        &mut self,
        (text, base): (&[u8], u32),
        at: usize,
        vocabulary: &mut Vocabulary,
        tokens: &mut Vec<Token>,
    ) -> Option<usize> {
        let (first, mut end) = (self.seek(at)?, at as u32);
        let room = limits::TOKENS.saturating_sub(tokens.len());
        for (index, token) in self.lexed.tokens.iter().enumerate().skip(first).take(room) {
            match token.kind {
                Kind::Newline => continue,
                Kind::Hash | Kind::Paste | Kind::Invalid | Kind::End => break,
                _ => {}
            }
            let symbol = symbol(&mut self.symbols, &self.lexed, token.text, text, vocabulary);
            if vocabulary.may_be_macro(symbol) {
                break;
            }
            let flags = if token.offset > end { TokenFlags::SPACE_BEFORE } else { TokenFlags::empty() };
            tokens.push(Token { flags, text: symbol, offset: base + token.offset, ..*token });
            (self.next, end) = (index + 1, token.written().end);
        }
        Some(end as usize)
    }

    /// Where the `#` that ends the inactive group at `at` is noted.
    fn group_end(&mut self, at: usize) -> Option<&AtomicU32> {
        self.seek(at).map(|index| &self.lexed.group_ends[index])
    }

    pub fn recall_group_end(&mut self, start: usize) -> Option<usize> {
        Some(self.group_end(start)?.load(Ordering::Relaxed) as usize).filter(|&hash| hash != 0)
    }

    /// Every thread finds the same, so their order does not matter.
    pub fn note_group_end(&mut self, start: usize, hash: usize) {
        self.group_end(start).into_iter().for_each(|known| known.store(hash as u32, Ordering::Relaxed));
    }
}

#[inline(always)]
fn symbol(
    known: &mut [Option<Symbol>],
    lexed: &Lexed,
    own: Symbol,
    text: &[u8],
    vocabulary: &mut Vocabulary,
) -> Symbol {
    *known[own.index()].get_or_insert_with(|| intern(&lexed.spellings[own.index()], text, vocabulary))
}

#[inline(never)]
fn intern(spelled: &Range<u32>, text: &[u8], vocabulary: &mut Vocabulary) -> Symbol {
    vocabulary.intern_spelling(Spelling::at_start(&text[spelled.start as usize..], spelled.len()))
}
