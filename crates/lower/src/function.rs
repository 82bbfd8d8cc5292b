//! The shader's own functions: their signatures, and the way into and out of their bodies.

use catalog::{Memory, Passing};
use ir::{Contents, Function, FunctionId, InstFlags, InstId, Intrinsic, Op, Param, TypeId, Value};
use source::{Position, Symbol};
use spirv::StorageClass;

use crate::lowerer::Lowerer;
use crate::state::{Body, Parameter, Signature};

/// A function whose body is being built, with what that has set aside.
#[must_use]
pub struct OpenFunction {
    id: FunctionId,
    initializers: Function,
    outer: Body,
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

    /// The function that is being built, if the code is not that of a global's initializer.
    pub fn current_function(&self) -> Option<FunctionId> {
        self.body.function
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

    pub(crate) fn flag_precise(&mut self, id: InstId) {
        self.ir.function[id].flags |= InstFlags::PRECISE;
        self.pending.precise.has_flagged_uses = true;
    }

    /// Adds what a further declaration says of a function's result, or of the instruction that it stands for.
    pub fn qualify_function(
        &mut self,
        id: FunctionId,
        is_non_uniform: bool,
        memory: Memory,
        instruction: Option<Intrinsic>,
    ) {
        let signature = &mut self.signatures[id.index()];
        signature.is_non_uniform |= is_non_uniform;
        signature.memory |= memory;
        signature.instruction =
            instruction.map(|instruction| self.ir.module.intrinsic(instruction)).or(signature.instruction);
    }

    /// A parameter as the IR has it. `ty` has the format of its images.
    pub fn param(&self, name: Symbol, ty: TypeId, Parameter { passing, precision, memory, .. }: Parameter) -> Param {
        let class = match self.types().contents(ty) {
            contents if contents.contains(Contents::ATOMIC_COUNTER) => StorageClass::AtomicCounter,
            contents if contents.contains(Contents::HANDLE) => StorageClass::UniformConstant,
            contents if contents.contains(Contents::OBJECT) => StorageClass::Private,
            _ => StorageClass::Function,
        };
        Param { name, ty, class: (passing != Passing::In).then(|| class.into()), precision, memory }
    }

    /// Starts a body of about `tokens` tokens.
    pub fn begin_function(
        &mut self,
        id: FunctionId,
        at: Position,
        tokens: usize,
        returns_precise: bool,
    ) -> OpenFunction {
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
        let outer = std::mem::replace(&mut self.body, Body { function: Some(id), returns_precise, ..Body::default() });
        self.ir.at = at;
        // In the entry point, this may become the call that initializes the globals.
        self.ir.mark(Op::Nop, &[]);
        OpenFunction { id, initializers, outer }
    }

    pub fn end_function(&mut self, open: OpenFunction) {
        self.body = open.outer;
        self.ir.module.functions[open.id] = std::mem::replace(&mut self.ir.function, open.initializers);
    }
}
