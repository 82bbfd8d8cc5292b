//! The shader's own functions, and the checks on its call graph.

use catalog::{Memory, Passing, Precision, codes};
use ir::{FunctionId, Intrinsic, Op, TypeId, Value};
use preprocess::Position;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use source::{Arena, Id, Symbol};

use crate::checker::Checker;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    /// Without the formats of images, which play no part in choosing an overload.
    pub ty: TypeId,
    pub passing: Passing,
    pub is_const: bool,
    pub is_literal: bool,
    pub precision: Precision,
    pub memory: Memory,
}

pub(crate) struct Signature {
    pub at: Position,
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    /// Whether any declaration says `nonuniformEXT` of the result.
    pub is_non_uniform: bool,
    /// The qualifiers of a result that is a reference.
    pub memory: Memory,
    pub defined_at: Option<Position>,
    /// What `spirv_instruction` gives in place of a body.
    pub instruction: Option<Id<Intrinsic>>,
    pub calls: SmallVec<[(FunctionId, Position); 2]>,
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
    signatures: Vec<Signature>,
    pub sets: Arena<OverloadSet>,
    pub sets_by_name: FxHashMap<Symbol, Id<OverloadSet>>,
    pub main: Option<FunctionId>,
    /// The calls in the initializers of global variables.
    pub global_calls: Vec<(FunctionId, Position)>,
    /// Whether a syntax error may have hidden a definition.
    pub may_lack_some: bool,
    /// Whether some argument cannot be passed to its function as that is.
    pub needs_specialization: bool,
}

impl Functions {
    pub fn add(&mut self, signature: Signature) {
        self.signatures.push(signature);
    }
}

impl std::ops::Index<FunctionId> for Functions {
    type Output = Signature;

    fn index(&self, id: FunctionId) -> &Signature {
        &self.signatures[id.index()]
    }
}

impl std::ops::IndexMut<FunctionId> for Functions {
    fn index_mut(&mut self, id: FunctionId) -> &mut Signature {
        &mut self.signatures[id.index()]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    New,
    Open,
    Done,
}

impl Checker<'_> {
    pub fn note_call(&mut self, callee: FunctionId, at: Position) {
        match self.body.function {
            Some(caller) => self.functions[caller].calls.push((callee, at)),
            None => self.functions.global_calls.push((callee, at)),
        }
    }

    pub fn finish_functions(&mut self) {
        let Some(main) = self.functions.main.filter(|&main| self.functions[main].defined_at.is_some()) else {
            if !self.functions.may_lack_some {
                self.error(codes::ENTRY_POINT, self.end(), "the shader does not define `main`");
            }
            return;
        };
        let global_calls = std::mem::take(&mut self.functions.global_calls);
        self.functions[main].calls.extend(global_calls);
        let mut visits = SmallVec::<[_; 32]>::from_elem(Visit::New, self.ir.module.functions.len());
        self.walk_calls(main, &mut visits, true);
        for id in self.ir.module.functions.ids() {
            if visits[id.index()] == Visit::New {
                self.lint_unused_function(id);
                self.walk_calls(id, &mut visits, false);
            }
        }
        self.ir.module.entry.function = main;
        self.run_initializers_in(main);
    }

    fn lint_unused_function(&mut self, id: FunctionId) {
        if let Some(at) = self.functions[id].defined_at.filter(|&at| self.is_lintable(at)) {
            self.lint(codes::UNUSED, at, format!("function `{}` is never called", self.text(at)));
        }
    }

    /// Looks for cycles, and in code that can run also for calls of what has no body.
    fn walk_calls(&mut self, start: FunctionId, visits: &mut [Visit], can_run: bool) {
        let mut path = SmallVec::<[_; 8]>::from_elem((start, 0), 1);
        while let Some((caller, next)) = path.pop() {
            let call = self.functions[caller].calls.get(next).copied();
            visits[caller.index()] = if call.is_some() { Visit::Open } else { Visit::Done };
            let Some((callee, at)) = call else { continue };
            path.push((caller, next + 1));
            match visits[callee.index()] {
                Visit::Open => {
                    let message = format!("this call of `{}` is recursive, which GLSL does not allow", self.text(at));
                    self.error(codes::RECURSION, at, message);
                }
                Visit::New
                    if can_run && self.functions[callee].defined_at.is_none() && !self.functions.may_lack_some =>
                {
                    visits[callee.index()] = Visit::Done;
                    let message = format!("function `{}` is called, but never defined", self.text(at));
                    self.conflict(codes::FUNCTION, at, message, self.functions[callee].at, "declared here");
                }
                Visit::New => path.push((callee, 0)),
                Visit::Done => {}
            }
        }
    }

    /// `main` begins with a `Nop`, which becomes the call if there is anything to initialize.
    fn run_initializers_in(&mut self, main: FunctionId) {
        let empty = ir::Function::new(Symbol::EMPTY, TypeId::VOID);
        let mut initializers = std::mem::replace(&mut self.ir.function, empty);
        if initializers.body.iter().all(|inst| inst.op == Op::Nop) {
            return;
        }
        initializers.name = self.unit.vocabulary.intern(b"initialize_globals");
        let id = self.ir.module.functions.add(initializers);
        if let Some(first) = self.ir.module.functions[main].body.first_mut() {
            first.op = Op::Call(id);
        }
    }

    /// A function that is handed to a builtin, such as a decoder of tensor elements.
    pub fn function_operand(&mut self, set: Id<OverloadSet>, at: Position) -> Option<Value> {
        let &[id] = &self.functions.sets[set].members[..] else {
            self.error(codes::AMBIGUOUS_CALL, at, "an overloaded function cannot be an argument");
            return None;
        };
        self.note_call(id, at);
        Some(Value::Function(id))
    }

    /// Lints spare included files, whose contents are there for several shaders.
    pub fn is_lintable(&self, at: Position) -> bool {
        let files = &self.unit.files;
        self.options.lints && files.containing(self.span(at).start).is_some_and(|id| files[id].included_at.is_none())
    }
}
