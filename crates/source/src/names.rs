//! Interned text: equal spellings get equal, dense numbers.

use std::cell::RefCell;

use crate::spelling::{HEAD, Spelling};

/// A spelling in [`Names`]. Symbols count up from zero, so they can index side tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub(crate) u32);

impl Symbol {
    pub const EMPTY: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    head: [u8; HEAD],
    length: u32,
    /// Where a spelling that is longer than its head starts in [`Names::long`].
    start: u32,
    hash: u32,
}

#[derive(Debug)]
pub struct Names {
    entries: Vec<Entry>,
    long: Vec<u8>,
    /// Open addressing, at most half full. Every name and number in a shader passes here.
    slots: Vec<Symbol>,
    /// What [`Self::constant`] has added. Their symbols count down from the largest.
    constants: RefCell<Vec<&'static str>>,
}

impl Default for Names {
    fn default() -> Self {
        Self::with_capacity(1)
    }
}

impl Names {
    pub fn with_capacity(names: usize) -> Self {
        let mut entries = Vec::with_capacity(names);
        entries.push(Entry { head: [0; HEAD], length: 0, start: 0, hash: 0 });
        // The empty spelling is in no slot, so its symbol marks the free ones.
        let slots = vec![Symbol::EMPTY; (2 * names).next_power_of_two()];
        Self { entries, long: Vec::new(), slots, constants: RefCell::default() }
    }

    pub fn intern(&mut self, text: &[u8]) -> Symbol {
        self.intern_spelling(&Spelling::new(text))
    }

    #[inline(always)]
    pub fn intern_spelling(&mut self, spelling: &Spelling) -> Symbol {
        self.find(spelling).unwrap_or_else(|slot| self.insert(slot, *spelling))
    }

    /// The symbol for a name that the compiler makes up, once the shader has been read. Unless the shader has that
    /// name too, the symbol indexes no side table.
    pub fn constant(&self, text: &'static str) -> Symbol {
        self.find(&Spelling::new(text.as_bytes())).unwrap_or_else(|_| {
            let mut constants = self.constants.borrow_mut();
            let index = constants.iter().position(|known| *known == text).unwrap_or_else(|| {
                constants.push(text);
                constants.len() - 1
            });
            Symbol(!(index as u32))
        })
    }

    /// The symbol of a spelling that the shader has.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.find(&Spelling::new(text.as_bytes())).ok()
    }

    /// The symbol of a spelling, or else the slot for it.
    #[inline(always)]
    fn find(&self, spelling: &Spelling) -> Result<Symbol, usize> {
        let (text, mut slot) = (spelling.text, spelling.hash as usize);
        loop {
            slot &= self.slots.len() - 1;
            let symbol = self.slots[slot];
            let known = &self.entries[symbol.index()];
            let starts_alike = known.head == spelling.head && known.length as usize == text.len();
            if starts_alike && (text.len() <= HEAD || self.bytes(symbol) == text) {
                return Ok(symbol);
            }
            if symbol == Symbol::EMPTY {
                return Err(slot);
            }
            slot += 1;
        }
    }

    #[inline]
    fn insert(&mut self, slot: usize, Spelling { text, head, hash }: Spelling) -> Symbol {
        let symbol = Symbol(self.count() as u32);
        self.entries.push(Entry { head, length: text.len() as u32, start: self.long.len() as u32, hash });
        if text.len() > HEAD {
            crate::make_room(&mut self.long, text.len());
            self.long.extend_from_slice(text);
        }
        self.slots[slot] = symbol;
        if 2 * self.count() > self.slots.len() {
            self.grow();
        }
        symbol
    }

    #[cold]
    fn grow(&mut self) {
        let count = 4 * self.slots.len();
        self.slots = vec![Symbol::EMPTY; count];
        for (number, entry) in (0..).zip(&self.entries).skip(1) {
            let mut probes = (entry.hash as usize % count..count).chain(0..count);
            if let Some(free) = probes.find(|&slot| self.slots[slot] == Symbol::EMPTY) {
                self.slots[free] = Symbol(number);
            }
        }
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let Some(entry) = self.entries.get(symbol.index()) else { return self.constant_bytes(symbol) };
        let length = entry.length as usize;
        entry.head.get(..length).unwrap_or_else(|| &self.long[entry.start as usize..][..length])
    }

    #[cold]
    fn constant_bytes(&self, symbol: Symbol) -> &'static [u8] {
        self.constants.borrow()[!symbol.0 as usize].as_bytes()
    }

    pub fn text(&self, symbol: Symbol) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// The symbols from the one with this index on.
    pub fn symbols_from(&self, first: usize) -> impl Iterator<Item = Symbol> + use<> {
        (first as u32..self.count() as u32).map(Symbol)
    }

    /// How many symbols there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }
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
            assert_eq!(
                names.intern_spelling(&Spelling::at_start(format!("{text} and more").as_bytes(), text.len())),
                symbol
            );
            assert_eq!(names.text(symbol), *text);
        }
        assert_eq!((names.intern(b""), names.count()), (Symbol::EMPTY, 2001));
    }

    #[test]
    fn a_constant_name_is_the_shaders_own_if_that_has_it() {
        let mut names = Names::default();
        let own = names.intern(b"offset");
        let [offset, mask, lod] = ["offset", "mask", "lod"].map(|text| names.constant(text));
        assert_eq!((offset, mask), (own, names.constant("mask")));
        assert_eq!([names.text(mask), names.text(lod)], ["mask", "lod"]);
    }

    #[test]
    fn a_zero_byte_is_not_padding() {
        let mut names = Names::default();
        assert_ne!(names.intern(b"a"), names.intern(b"a\0"));
    }
}
