//! What each name stands for. Looking one up is two array accesses.

use ir::TypeId;
use lower::VariableId;
use smallvec::SmallVec;
use source::{Id, Position, Symbol};

use crate::functions::OverloadSet;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Binding {
    Variable(VariableId),
    /// A member of a block that has no instance name.
    Member(VariableId, u32),
    Type(TypeId),
    Functions(Id<OverloadSet>),
    /// The index of a subroutine type.
    Subroutine(u32),
    /// The name of a block, which is taken but stands for nothing.
    Block,
    /// A name whose declaration, or lack of one, has been reported.
    Poisoned,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub name: Symbol,
    pub binding: Binding,
    pub at: Position,
    shadowed: Option<Id<Entry>>,
}

pub(crate) struct Scopes {
    /// For each symbol, its innermost entry.
    innermost: Vec<Option<Id<Entry>>>,
    entries: Vec<Entry>,
    /// Where the entries of each scope but the global one start.
    starts: SmallVec<[usize; 8]>,
}

impl Scopes {
    pub fn new(symbols: usize) -> Self {
        let entries = Vec::with_capacity(symbols / 2);
        Self { innermost: vec![None; symbols], entries, starts: SmallVec::new() }
    }

    pub fn is_global(&self) -> bool {
        self.starts.is_empty()
    }

    pub fn is_function_level(&self) -> bool {
        self.starts.len() == 1
    }

    pub fn push(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub fn pop(&mut self) {
        let start = self.starts.pop().unwrap_or(self.entries.len());
        self.truncate(start);
    }

    /// How many names are in scope.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Forgets all but the first `start` names.
    pub fn truncate(&mut self, start: usize) {
        for entry in self.entries.drain(start..).rev() {
            self.innermost[entry.name.index()] = entry.shadowed;
        }
    }

    #[inline]
    pub fn lookup(&self, name: Symbol) -> Option<&Entry> {
        Some(&self.entries[(*self.innermost.get(name.index())?)?.index()])
    }

    #[inline]
    pub fn binding(&self, name: Symbol) -> Option<Binding> {
        self.lookup(name).map(|entry| entry.binding)
    }

    pub fn binding_here(&self, name: Symbol) -> Option<Binding> {
        self.lookup_here(name).map(|entry| entry.binding)
    }

    /// The entry for a name, if the innermost scope has one.
    pub fn lookup_here(&self, name: Symbol) -> Option<&Entry> {
        let index = (*self.innermost.get(name.index())?)?.index();
        (index >= self.starts.last().copied().unwrap_or(0)).then(|| &self.entries[index])
    }

    pub fn declare(&mut self, name: Symbol, binding: Binding, at: Position) {
        if self.innermost.len() <= name.index() {
            self.innermost.resize(name.index() + 1, None);
        }
        let shadowed = self.innermost[name.index()].replace(Id::new(self.entries.len()));
        self.entries.push(Entry { name, binding, at, shadowed });
    }

    /// The entries that are in scope, innermost first.
    pub fn visible(&self) -> impl Iterator<Item = &Entry> + Clone {
        self.entries.iter().rev()
    }

    /// The entries of the innermost scope.
    pub fn innermost(&self) -> &[Entry] {
        &self.entries[self.starts.last().copied().unwrap_or(0)..]
    }
}
