//! Appends instructions to a function, and folds those whose operands are constants.

use catalog::spv::Needs;
use catalog::{Effect, Memory, Precision, SpirvVersion};
use smallvec::SmallVec;
use source::Symbol;
use spirv::Op as Spv;

use crate::{
    ConstId, Function, Inst, InstFlags, InstId, Intrinsic, Local, Module, Op, Requirement, TypeId, Value, fold,
};

pub struct Builder {
    pub module: Module,
    /// The function that is being built, outside the module until it is complete.
    pub function: Function,
    /// The token that new instructions come from.
    pub at: u32,
}

impl Builder {
    pub fn new(module: Module) -> Self {
        Self { module, function: Function::new(Symbol::EMPTY, TypeId::VOID), at: 0 }
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(&self.function, value)
    }

    pub fn next_id(&self) -> InstId {
        InstId::new(self.function.body.len())
    }

    /// Appends an instruction as it is.
    pub fn push(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let (id, operands) = (self.next_id(), self.function.operands.add(operands));
        let (memory, precision, flags) = (Memory::empty(), Precision::None, InstFlags::empty());
        self.function.body.push(Inst { op, ty, operands, at: self.at, memory, precision, flags });
        id
    }

    /// Appends a marker or a jump.
    pub fn mark(&mut self, op: Op, operands: &[Value]) -> InstId {
        self.push(op, TypeId::VOID, operands)
    }

    /// Takes back everything from `first` on.
    pub fn truncate(&mut self, first: InstId) {
        self.function.body.truncate(first.index());
    }

    /// Whether all the code from `first` on passes a test of [`crate::effects`].
    pub fn all_from(&self, first: InstId, test: fn(&Module, &Function, &Inst) -> bool) -> bool {
        self.function.body[first.index()..].iter().all(|inst| test(&self.module, &self.function, inst))
    }

    /// A pure operation: a constant if it can be, else a specialization constant, else an instruction.
    #[inline]
    pub fn op(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Value {
        if operands.iter().all(|operand| matches!(operand, Value::Const(_) | Value::Literal(_)))
            && let Some(constant) = fold::fold(&mut self.module, op, ty, operands)
        {
            return constant.into();
        }
        Value::Inst(self.push(op, ty, operands))
    }

    #[inline]
    pub fn core(&mut self, op: Spv, ty: TypeId, operands: &[Value]) -> Value {
        self.op(Op::Core(op), ty, operands)
    }

    /// An instruction of the core set that has effects or requirements.
    pub fn intrinsic(&mut self, opcode: u32, effect: Effect, needs: Needs, requirements: Vec<Requirement>) -> Op {
        Op::Intrinsic(self.module.intrinsic(Intrinsic { set: None, opcode, effect, needs, requirements }))
    }

    pub fn uint(&mut self, value: u32) -> Value {
        self.module.constants.uint(value).into()
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.module.constants.int(value).into()
    }

    /// The value of an integer or Boolean scalar that specialization cannot change.
    pub fn known_integer(&self, value: Value) -> Option<i64> {
        self.module.constants.integer(value.as_const()?)
    }

    /// A constant that specialization cannot change.
    pub fn known(&self, value: Value) -> Option<ConstId> {
        value.as_const().filter(|&id| !self.module.constants.is_specializable(id))
    }

    pub fn temporary(&mut self, ty: TypeId, precision: Precision) -> Value {
        Value::Local(self.function.locals.add(Local::new(Symbol::EMPTY, ty, precision, self.at)))
    }

    pub fn access(&mut self, place: Value, index: Value, ty: TypeId) -> Value {
        Value::Inst(self.push(Op::Access, ty, &[place, index]))
    }

    pub fn load(&mut self, place: Value, ty: TypeId, memory: Memory) -> InstId {
        let id = self.push(Op::Load, ty, &[place]);
        self.function[id].memory = memory;
        id
    }

    pub fn store(&mut self, place: Value, value: Value, memory: Memory) -> InstId {
        let id = self.mark(Op::Store, &[place, value]);
        self.function[id].memory = memory;
        id
    }

    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        let ty = self.module.types.part(self.type_of(composite), index);
        self.core(Spv::CompositeExtract, ty, &[composite, Value::Literal(index)])
    }

    pub fn construct(&mut self, ty: TypeId, parts: &[Value]) -> Value {
        self.core(Spv::CompositeConstruct, ty, parts)
    }

    /// Picks components of a vector, or repeats a scalar.
    pub fn swizzle(&mut self, vector: Value, components: &[u8]) -> Value {
        let from = self.type_of(vector);
        let Some(scalar) = self.module.types.component(from) else { return vector };
        let ty = TypeId::vector(scalar, components.len() as u8);
        if from.as_scalar().is_some() {
            return self.splat(vector, ty);
        }
        if let [only] = components {
            return self.extract(vector, (*only).into());
        }
        if ty == from && components.iter().copied().eq(0..components.len() as u8) {
            return vector;
        }
        let mut operands = [vector; 6];
        operands[2..].iter_mut().zip(components).for_each(|(slot, &index)| *slot = Value::Literal(index.into()));
        self.core(Spv::VectorShuffle, ty, &operands[..2 + components.len()])
    }

    /// Repeats a scalar to fill the shape of `shape`. Any other value is returned as it is.
    pub fn splat(&mut self, value: Value, shape: TypeId) -> Value {
        let Some(scalar) = self.type_of(value).as_scalar() else { return value };
        let ty = self.module.types.with_component(shape, scalar);
        match ty.numeric() {
            Some(numeric) if numeric.is_scalar() => value,
            Some(numeric) if numeric.is_vector() => self.construct(ty, &[value; 4][..numeric.rows.into()]),
            Some(numeric) => {
                let column = self.splat(value, TypeId::vector(scalar, numeric.rows));
                self.construct(ty, &[column; 4][..numeric.columns.into()])
            }
            None if ty.is_error() => value,
            None => self.core(Spv::CompositeConstructReplicateEXT, ty, &[value]),
        }
    }

    /// Applies `each` to the corresponding parts of the operands, and gathers the results in a `ty`.
    /// An operand that is a scalar is passed as it is.
    pub fn per_part(
        &mut self,
        ty: TypeId,
        operands: &[Value],
        mut each: impl FnMut(&mut Self, TypeId, &[Value]) -> Value,
    ) -> Value {
        let part_type = self.module.types.part(ty, 0);
        let mut results = SmallVec::<[Value; 4]>::new();
        for index in 0..self.module.types.part_count(ty).unwrap_or(0) {
            let mut part = |operand: &Value| match self.type_of(*operand).numeric() {
                Some(numeric) if !numeric.is_scalar() => self.extract(*operand, index),
                _ => *operand,
            };
            let parts: SmallVec<[Value; 4]> = operands.iter().map(&mut part).collect();
            results.push(each(self, part_type, &parts));
        }
        self.construct(ty, &results)
    }

    /// Chooses between two scalars or vectors by a scalar condition.
    pub fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        let ty = self.type_of(yes);
        let takes_scalar = self.module.target.spirv >= SpirvVersion::V1_4;
        let condition = if takes_scalar { condition } else { self.splat(condition, ty) };
        self.core(Spv::Select, ty, &[condition, yes, no])
    }
}
