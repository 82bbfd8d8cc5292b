//! The shader's own functions by name, and the checks on its call graph.

use catalog::codes;
use ir::{FunctionId, TypeId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use source::{Arena, Id, Position, Reporter, Symbol};

/// A function and the token that calls it.
type CallAt = (FunctionId, Position);

/// What the source says of a function, beyond its signature.
pub(crate) struct Declaration {
    pub at: Position,
    pub is_variadic: bool,
    pub defined_at: Option<Position>,
    pub has_prototype: bool,
    calls: SmallVec<[CallAt; 2]>,
}

/// The functions of one name.
#[derive(Default)]
pub(crate) struct OverloadSet {
    pub members: SmallVec<[FunctionId; 4]>,
    pub by_types: FxHashMap<Vec<TypeId>, FunctionId>,
}

#[derive(Default)]
pub(crate) struct Functions {
    /// In step with the module's functions.
    declarations: Vec<Declaration>,
    sets: Arena<OverloadSet>,
    sets_by_name: FxHashMap<Symbol, Id<OverloadSet>>,
    /// Those of the parts before this one, which it sees only once it declares them too.
    linked: FxHashMap<(Symbol, Vec<TypeId>), FunctionId>,
    /// The calls in the initializers of global variables.
    global_calls: Vec<CallAt>,
    pub main: Option<FunctionId>,
    /// Whether a syntax error may have hidden a definition.
    pub may_lack_some: bool,
}

impl std::ops::Index<FunctionId> for Functions {
    type Output = Declaration;

    fn index(&self, id: FunctionId) -> &Declaration {
        &self.declarations[id.index()]
    }
}

impl std::ops::IndexMut<FunctionId> for Functions {
    fn index_mut(&mut self, id: FunctionId) -> &mut Declaration {
        &mut self.declarations[id.index()]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Done,
}

impl Functions {
    /// The set for a name, which a local prototype shares with the global ones.
    pub fn set_named(&mut self, name: Symbol) -> Id<OverloadSet> {
        *self.sets_by_name.entry(name).or_insert_with(|| self.sets.add(OverloadSet::default()))
    }

    /// The set for a name, if a function of this part has it.
    pub fn find_set(&self, name: Symbol) -> Option<Id<OverloadSet>> {
        self.sets_by_name.get(&name).copied()
    }

    /// A set that no name leads to.
    pub fn new_set(&mut self) -> Id<OverloadSet> {
        self.sets.add(OverloadSet::default())
    }

    pub fn set(&self, id: Id<OverloadSet>) -> &OverloadSet {
        &self.sets[id]
    }

    pub fn begin_part(&mut self) {
        for (name, set) in self.sets_by_name.drain() {
            self.linked.extend(self.sets[set].by_types.drain().map(|(types, id)| ((name, types), id)));
        }
    }

    /// The function with these parameters that has been declared before, in any part. It is in the set afterwards.
    pub fn find(&mut self, name: Symbol, set: Id<OverloadSet>, types: &[TypeId]) -> Option<FunctionId> {
        let own = self.sets[set].by_types.get(types).copied();
        if own.is_some() || self.linked.is_empty() {
            return own;
        }
        let id = *self.linked.get(&(name, types.to_vec()))?;
        self.sets[set].members.push(id);
        self.sets[set].by_types.insert(types.to_vec(), id);
        Some(id)
    }

    /// Adds the module's next function to a set.
    pub fn add(&mut self, set: Id<OverloadSet>, types: Vec<TypeId>, at: Position, is_variadic: bool) {
        let id = FunctionId::new(self.declarations.len());
        self.declarations.push(Declaration {
            at,
            is_variadic,
            defined_at: None,
            has_prototype: false,
            calls: SmallVec::new(),
        });
        self.sets[set].members.push(id);
        self.sets[set].by_types.insert(types, id);
    }

    /// Without a `caller`, the call is in the initializer of a global.
    pub fn note_call(&mut self, caller: Option<FunctionId>, callee: FunctionId, at: Position) {
        match caller {
            Some(caller) => self[caller].calls.push((callee, at)),
            None => self.global_calls.push((callee, at)),
        }
    }

    /// Gives `main`, if it is defined. `unused` is told where each function is defined that nothing calls.
    pub fn finish(&mut self, report: Reporter, end: Position, unused: impl Fn(Position)) -> Option<FunctionId> {
        let Some(main) = self.main.filter(|&main| self[main].defined_at.is_some()) else {
            report.ensure(self.may_lack_some, codes::ENTRY_POINT, end, "the shader does not define `main`");
            return None;
        };
        self.declarations[main.index()].calls.extend(self.global_calls.drain(..));
        let mut visits = SmallVec::<[_; 32]>::from_elem(Visit::New, self.declarations.len());
        self.walk_calls(report, main, &mut visits, true);
        for id in (0..visits.len()).map(FunctionId::new) {
            if visits[id.index()] == Visit::New {
                self[id].defined_at.into_iter().for_each(&unused);
                self.walk_calls(report, id, &mut visits, false);
            }
        }
        Some(main)
    }

    /// Looks for cycles, and in code that can run also for calls of what has no body.
    fn walk_calls(&self, report: Reporter, start: FunctionId, visits: &mut [Visit], can_run: bool) {
        let mut path = SmallVec::<[_; 8]>::from_elem((start, 0), 1);
        while let Some((caller, next)) = path.pop() {
            let call = self[caller].calls.get(next).copied();
            visits[caller.index()] = if call.is_some() { Visit::Open } else { Visit::Done };
            let Some((callee, at)) = call else { continue };
            path.push((caller, next + 1));
            match visits[callee.index()] {
                Visit::Open => {
                    let message = format!("this call of `{}` is recursive, which GLSL does not allow", report.text(at));
                    report.error(codes::RECURSION, at, message);
                }
                Visit::New if can_run && self[callee].defined_at.is_none() && !self.may_lack_some => {
                    visits[callee.index()] = Visit::Done;
                    let message = format!("function `{}` is called, but never defined", report.text(at));
                    report.conflict(codes::FUNCTION, at, message, self[callee].at, "declared here");
                }
                Visit::New => path.push((callee, 0)),
                Visit::Done => {}
            }
        }
    }
}
