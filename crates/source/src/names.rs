//! Interned text: equal spellings get equal, dense numbers.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A spelling in [`Names`]. Symbols count up from zero, so they can index side tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    pub const EMPTY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Nearly every name fits in this many bytes, and is then hashed and compared as two words.
const HEAD: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The first bytes, padded with zeros.
    head: [u8; HEAD],
    length: u32,
    /// Where a spelling that is longer than its head starts in [`Names::long`].
    start: u32,
    hash: u64,
}

#[derive(Debug)]
pub struct Names {
    entries: Vec<Entry>,
    long: Vec<u8>,
    table: HashTable<Symbol>,
}

impl Default for Names {
    fn default() -> Self {
        Self::with_capacity(1)
    }
}

impl Names {
    pub fn with_capacity(names: usize) -> Self {
        let (entries, table) = (Vec::with_capacity(names), HashTable::with_capacity(names));
        let mut names = Self { entries, long: Vec::new(), table };
        names.intern(b"");
        names
    }

    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.intern_start(text, text.len())
    }

    /// Interns the first `length` bytes of `rest`. The bytes after them only let it be read in one piece.
    #[inline(always)]
    pub fn intern_start(&mut self, rest: &[u8], length: usize) -> Symbol {
        let (head, text) = (head(rest, length), &rest[..length]);
        let hash = hash(head, text);
        let is_equal = |&symbol: &Symbol| {
            let known = &self.entries[symbol.index()];
            known.head == head && known.length as usize == length && (length <= HEAD || self.bytes(symbol) == text)
        };
        match self.table.find(hash, is_equal) {
            Some(&symbol) => symbol,
            None => self.insert(head, hash, text),
        }
    }

    #[inline(never)]
    fn insert(&mut self, head: [u8; HEAD], hash: u64, text: &[u8]) -> Symbol {
        let symbol = Symbol(self.count() as u32);
        self.entries.push(Entry { head, length: text.len() as u32, start: self.long.len() as u32, hash });
        if text.len() > HEAD {
            self.long.extend_from_slice(text);
        }
        self.table.insert_unique(hash, symbol, |known| self.entries[known.index()].hash);
        symbol
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let entry = &self.entries[symbol.index()];
        let length = entry.length as usize;
        entry.head.get(..length).unwrap_or_else(|| &self.long[entry.start as usize..][..length])
    }

    pub fn text(&self, symbol: Symbol) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }
}

#[inline(always)]
fn head(rest: &[u8], length: usize) -> [u8; HEAD] {
    /// A window into this is the mask for a length.
    const MASKS: [[u8; HEAD]; 2] = [[0xFF; HEAD], [0; HEAD]];
    let number = |bytes: &[u8]| u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(|| padded(bytes)));
    (number(rest) & number(&MASKS.as_flattened()[HEAD.saturating_sub(length)..])).to_le_bytes()
}

#[cold]
fn padded(short: &[u8]) -> [u8; HEAD] {
    let mut bytes = [0; HEAD];
    bytes[..short.len()].copy_from_slice(short);
    bytes
}

#[inline(always)]
fn hash(head: [u8; HEAD], text: &[u8]) -> u64 {
    if text.len() > HEAD {
        return FxBuildHasher.hash_one(text);
    }
    // Folding a wide product lets every byte reach every bit. The constants are digits of pi.
    let words = u128::from_le_bytes(head) ^ 0x243F_6A88_85A3_08D3_1319_8A2E_0370_7344;
    let product = (words >> 64) * u128::from(words as u64);
    (product >> 64) as u64 ^ product as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_spellings_share_a_symbol_across_growth() {
        let mut names = Names::default();
        let spellings: Vec<_> = (0..2000).map(|n| format!("{}{n}", "x".repeat(n % 24))).collect();
        let symbols: Vec<_> = spellings.iter().map(|text| names.intern(text.as_bytes())).collect();
        for (text, &symbol) in spellings.iter().zip(&symbols) {
            assert_eq!(names.intern_start(format!("{text} and what follows it").as_bytes(), text.len()), symbol);
            assert_eq!(names.text(symbol), *text);
        }
        assert_eq!((names.intern(b""), names.count()), (Symbol::EMPTY, 2001));
    }

    #[test]
    fn a_zero_byte_is_not_padding() {
        let mut names = Names::default();
        assert_ne!(names.intern(b"a"), names.intern(b"a\0"));
    }
}
