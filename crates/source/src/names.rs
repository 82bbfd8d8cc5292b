//! Interned text: equal spellings get equal, dense numbers.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

/// A spelling in [`Names`]. Symbols count up from zero, so they can index side tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    pub const EMPTY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub struct Names {
    text: Vec<u8>,
    /// Where each symbol starts, and then where the last one ends.
    bounds: Vec<u32>,
    table: HashTable<(u32, Symbol)>,
}

impl Default for Names {
    fn default() -> Self {
        let mut bounds = Vec::with_capacity(256);
        bounds.push(0);
        let mut names = Self { text: Vec::with_capacity(2048), bounds, table: HashTable::with_capacity(224) };
        names.intern(b"");
        names
    }
}

impl Names {
    #[inline]
    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        let hash = hash(text);
        self.find(hash, text).unwrap_or_else(|| self.insert(hash, text))
    }

    /// The symbol for `text`, if it has been interned.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.find(hash(text.as_bytes()), text.as_bytes())
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.text[self.bounds[symbol.index()] as usize..self.bounds[symbol.index() + 1] as usize]
    }

    pub fn text(&self, symbol: Symbol) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn symbols_from(&self, first: usize) -> impl Iterator<Item = Symbol> + use<> {
        (first as u32..self.count() as u32).map(Symbol)
    }

    #[inline]
    fn find(&self, hash: u32, text: &[u8]) -> Option<Symbol> {
        self.table
            .find(widen(hash), |&(known, symbol)| known == hash && self.bytes(symbol) == text)
            .map(|entry| entry.1)
    }

    fn insert(&mut self, hash: u32, text: &[u8]) -> Symbol {
        let symbol = Symbol(self.count() as u32);
        self.text.extend_from_slice(text);
        self.bounds.push(self.text.len() as u32);
        self.table.insert_unique(widen(hash), (hash, symbol), |entry| widen(entry.0));
        symbol
    }
}

#[inline]
fn hash(text: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish() as u32
}

/// The table takes its tags from the top bits and its slots from the bottom ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_spellings_share_a_symbol_across_growth() {
        let mut names = Names::default();
        let symbols: Vec<_> = (0..2000).map(|n| names.intern(format!("name{n}").as_bytes())).collect();
        for (n, &symbol) in symbols.iter().enumerate() {
            assert_eq!(names.get(&format!("name{n}")), Some(symbol));
            assert_eq!(names.text(symbol), format!("name{n}"));
        }
        assert_eq!(names.get(""), Some(Symbol::EMPTY));
        assert_eq!(names.get("other"), None);
    }
}
