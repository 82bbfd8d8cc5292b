//! The shader's own functions: their signatures, and the way into and out of their bodies.

use catalog::{Memory, Passing, Precision};
use ir::{ConstId, Function, FunctionId, InstFlags, InstId, Intrinsic, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use source::{Id, Position, Symbol};

use crate::lowerer::Lowerer;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// Without the formats of images, which play no part in choosing an overload.
    pub ty: TypeId,
    pub passing: Passing,
    pub is_const: bool,
    pub is_literal: bool,
    pub precision: Precision,
    pub memory: Memory,
}

/// What a call needs to know of a function, beyond what the IR has.
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// Whether the result is not uniform.
    pub is_non_uniform: bool,
    /// The qualifiers of a result that is a reference.
    pub memory: Memory,
    /// The instruction that stands in for a body.
    pub instruction: Option<Id<Intrinsic>>,
}

/// What belongs to the function that is being built.
#[derive(Default)]
pub(crate) struct Body {
    pub function: Option<FunctionId>,
    pub spilled_constants: FxHashMap<ConstId, Value>,
}

impl Lowerer<'_> {
    pub fn declare_function(&mut self, function: Function, parameters: Vec<Parameter>) -> FunctionId {
        self.signatures.push(Signature {
            parameters,
            is_non_uniform: false,
            memory: Memory::empty(),
            instruction: None,
        });
        self.ir.module.functions.add(function)
    }

    pub fn signature(&self, id: FunctionId) -> &Signature {
        &self.signatures[id.index()]
    }

    pub fn signature_mut(&mut self, id: FunctionId) -> &mut Signature {
        &mut self.signatures[id.index()]
    }

    /// The function that is being built, if the code is not that of a global's initializer.
    pub fn current_function(&self) -> Option<FunctionId> {
        self.body.function
    }

    /// Starts a body of about `tokens` tokens, and gives what ends it.
    pub fn begin_function(&mut self, id: FunctionId, at: Position, tokens: usize) -> impl FnOnce(&mut Lowerer) + use<> {
        let known = &self.ir.module.functions[id];
        let function = Function {
            at,
            precision: known.precision,
            control: known.control,
            params: known.params.clone(),
            body: Vec::with_capacity(tokens * 2 / 3),
            operands: source::Pool::with_capacity(tokens),
            ..Function::new(known.name, known.result)
        };
        let initializers = std::mem::replace(&mut self.ir.function, function);
        let outer = std::mem::replace(&mut self.body, Body { function: Some(id), ..Body::default() });
        self.ir.at = at;
        // In the entry point, this may become the call that initializes the globals.
        self.ir.mark(Op::Nop, &[]);
        move |lower: &mut Lowerer| {
            lower.body = outer;
            lower.ir.module.functions[id] = std::mem::replace(&mut lower.ir.function, initializers);
        }
    }

    /// Makes `main` the entry point, which first initializes the globals. No more code can follow.
    pub fn set_entry_point(&mut self, main: FunctionId) {
        self.ir.module.entry.function = main;
        let empty = ir::Function::new(Symbol::EMPTY, TypeId::VOID);
        let mut initializers = std::mem::replace(&mut self.ir.function, empty);
        if initializers.body.iter().all(|inst| inst.op == Op::Nop) {
            return;
        }
        initializers.name = self.name("initialize_globals");
        let id = self.ir.module.functions.add(initializers);
        if let Some(first) = self.ir.module.functions[main].body.first_mut() {
            first.op = Op::Call(id);
        }
    }

    /// Keeps the arithmetic that feeds a variable from being fused.
    pub fn make_precise(&mut self, variable: Value) {
        self.pending.precise.add(self.body.function, variable);
    }

    pub fn flag_precise(&mut self, id: InstId) {
        self.ir.function[id].flags |= InstFlags::PRECISE;
        self.pending.precise.has_flagged_uses = true;
    }
}
