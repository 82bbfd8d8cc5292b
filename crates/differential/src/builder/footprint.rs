//! Keeps the meaning of an expression independent of the order of its operands.
//!
//! An operand may read only what no other has written, and write only what no other has touched. The operators
//! that do fix an order lift that between their own operands.

use std::collections::BTreeSet;

use super::Builder;

/// Memory that overlaps no other root.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    Variable(String),
    /// All that references point to.
    Referenced,
}

#[derive(Clone, Default)]
pub struct Footprint {
    pub read: BTreeSet<Root>,
    pub written: BTreeSet<Root>,
}

impl Footprint {
    pub fn may_read(&self, root: &Root) -> bool {
        !self.written.contains(root)
    }

    pub fn may_write(&self, root: &Root) -> bool {
        self.may_read(root) && !self.read.contains(root)
    }

    pub fn admits(&self, other: &Self) -> bool {
        other.read.iter().all(|root| self.may_read(root)) && other.written.iter().all(|root| self.may_write(root))
    }

    pub fn include(&mut self, other: Self) {
        self.read.extend(other.read);
        self.written.extend(other.written);
    }
}

impl Builder {
    /// Builds two operands that run one after the other, or of which only one runs.
    pub(super) fn ordered<A, B>(
        &mut self,
        first: impl FnOnce(&mut Self) -> A,
        second: impl FnOnce(&mut Self) -> B,
    ) -> (A, B) {
        let before = self.footprint.clone();
        let first = first(self);
        let after_first = std::mem::replace(&mut self.footprint, before);
        let second = second(self);
        self.footprint.include(after_first);
        (first, second)
    }

    /// Builds an expression that is part of no other.
    pub(super) fn whole<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let built = build(self);
        self.function_footprint.include(std::mem::take(&mut self.footprint));
        built
    }
}
