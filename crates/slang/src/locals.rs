//! The names that are declared in the bodies being walked. A body that is inlined hides those of its caller.

use rustc_hash::FxHashMap;
use source::{Position, Symbol};

struct Entry<T> {
    name: Symbol,
    at: Position,
    meaning: T,
    shadowed: Option<usize>,
}

pub struct Hidden<T>(Vec<Entry<T>>);

pub struct Locals<T> {
    entries: Vec<Entry<T>>,
    innermost: FxHashMap<Symbol, usize>,
    limits: Limits,
}

/// The first entry of the current block, and the first that is visible.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    block: usize,
    visible: usize,
}

impl<T> Locals<T> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), innermost: FxHashMap::default(), limits: Limits::default() }
    }

    /// Returns what [`Self::close`] needs.
    pub fn open(&mut self, hides_outer: bool) -> Limits {
        let visible = if hides_outer { self.entries.len() } else { self.limits.visible };
        std::mem::replace(&mut self.limits, Limits { block: self.entries.len(), visible })
    }

    pub fn close(&mut self, outer: Limits) {
        while self.entries.len() > self.limits.block {
            self.entries.pop().inspect(|entry| self.forget(entry));
        }
        self.limits = outer;
    }

    /// Returns where the block has declared the name before.
    pub fn declare(&mut self, name: Symbol, at: Position, meaning: T) -> Option<Position> {
        let shadowed = self.innermost.insert(name, self.entries.len());
        self.entries.push(Entry { name, at, meaning, shadowed });
        shadowed.filter(|&index| index >= self.limits.block).map(|index| self.entries[index].at)
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Takes away the names that were declared after the first `count`, until [`Self::restore`].
    pub fn hide_from(&mut self, count: usize) -> Hidden<T> {
        let entries = self.entries.split_off(count);
        entries.iter().rev().for_each(|entry| self.forget(entry));
        Hidden(entries)
    }

    pub fn restore(&mut self, hidden: Hidden<T>) {
        hidden.0.into_iter().for_each(|entry| _ = self.declare(entry.name, entry.at, entry.meaning));
    }

    fn forget(&mut self, entry: &Entry<T>) {
        match entry.shadowed {
            Some(index) => self.innermost.insert(entry.name, index),
            None => self.innermost.remove(&entry.name),
        };
    }

    pub fn get(&self, name: Symbol) -> Option<&T> {
        self.innermost
            .get(&name)
            .filter(|&&index| index >= self.limits.visible)
            .map(|&index| &self.entries[index].meaning)
    }

    pub fn declared_at(&self, name: Symbol) -> Option<Position> {
        self.innermost.get(&name).filter(|&&index| index >= self.limits.visible).map(|&index| self.entries[index].at)
    }

    pub fn visible_positions(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.entries[self.limits.visible..].iter().map(|entry| entry.at)
    }

    pub fn visible(&self) -> impl Iterator<Item = Symbol> {
        self.entries[self.limits.visible..].iter().map(|entry| entry.name)
    }

    /// Where the names of the current block are declared.
    pub fn in_block(&self) -> impl Iterator<Item = Position> + Clone {
        self.entries[self.limits.block..].iter().map(|entry| entry.at)
    }
}
