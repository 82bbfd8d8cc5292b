//! What a debugger needs beyond each instruction's token.

use source::Arena;

use crate::{FunctionId, Local};

#[derive(Clone, Debug, Default)]
pub struct DebugTables {
    /// The body of each function, and each block that declares something. They nest or are disjoint.
    pub scopes: Vec<Scope>,
    /// The variables that are not in memory, which [`Op::Note`](crate::Op::Note) refers to.
    pub variables: Arena<Local>,
    /// The global constants, each with its value as its initializer.
    pub constants: Vec<Local>,
    /// Whether inlining is recorded even though no debugger wants it.
    pub tracks_calls: bool,
    inlined: Vec<Inlined>,
}

/// A range of tokens, ends included.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub function: FunctionId,
    pub first: u32,
    pub last: u32,
}

/// Where an instruction comes from, once it has been copied into a caller.
#[derive(Clone, Copy, Debug)]
pub struct Inlined {
    /// What its `at` was in the callee.
    pub at: u32,
    pub callee: FunctionId,
    /// The `at` of the call.
    pub call: u32,
}

/// From here on, an `at` is no token but counts the inlined places.
const FIRST_INLINED: u32 = 1 << 31;

impl DebugTables {
    /// Whether the optimizer has to keep the tables true.
    pub fn is_wanted(&self) -> bool {
        !self.scopes.is_empty()
    }

    /// Gives a new `at`.
    pub fn add_inlined(&mut self, inlined: Inlined) -> u32 {
        self.inlined.push(inlined);
        FIRST_INLINED + (self.inlined.len() - 1) as u32
    }

    /// The calls through which an `at` was inlined, outermost first.
    pub fn calls(&self, at: u32) -> impl Iterator<Item = Inlined> {
        let get = |at: u32| self.inlined.get(at.checked_sub(FIRST_INLINED)? as usize).copied();
        std::iter::successors(get(at), move |outer| get(outer.at))
    }

    pub fn token(&self, at: u32) -> u32 {
        self.calls(at).last().map_or(at, |innermost| innermost.at)
    }
}
