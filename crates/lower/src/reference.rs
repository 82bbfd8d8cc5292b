//! Buffer references: their construction, their addresses and their arithmetic.

use catalog::{Feature, Memory, Numeric, Scalar, ScalarKind, codes};
use ir::layout::{Layouts, Rules};
use ir::{Contents, Op, Type, TypeId, Value};
use source::Position;
use spirv::Op as Spv;

use crate::construct::Built;
use crate::lowerer::{Lowerer, Mark};
use crate::operand::{Operand, Space, Traits};
use crate::rules::Operator;

impl Lowerer<'_> {
    /// The address in a reference, as a number of this shape.
    pub(crate) fn address_of(&mut self, shape: Numeric, argument: &Operand) -> Built {
        let op = match (self.types().get(argument.ty), shape.scalar, shape.components()) {
            (Type::Reference(_), Scalar::U64, 1) => match self.constant_address(argument.value) {
                Some(address) => return Ok(address),
                None => Spv::ConvertPtrToU,
            },
            (Type::Reference(_), Scalar::U32, 2) => {
                self.gates.require(Feature::ReferenceUvec2, argument.range);
                Spv::Bitcast
            }
            _ => return Err("the argument is no scalar, vector or matrix".to_owned()),
        };
        Ok(Value::Inst(self.ir.push(Op::Core(op), TypeId::of(shape), &[argument.value])))
    }

    /// The constant that a reference has just been made from, by way of any casts. Those are dropped, so that a
    /// reference that is only measured adds nothing to the module.
    fn constant_address(&mut self, mut reference: Value) -> Option<Value> {
        let (function, mut first) = (&self.ir.function, self.ir.next_id());
        let mut casts = Vec::new();
        while let Value::Inst(id) = reference
            && matches!(function[id].op, Op::Core(Spv::ConvertUToPtr | Spv::Bitcast))
        {
            (reference, first) = (function.operands_of(id)[0], id);
            casts.push(id);
        }
        reference.as_const().filter(|&id| self.ir.module.constants[id].ty == TypeId::scalar(Scalar::U64))?;
        let code = function.body[first.index()..].iter().filter(|inst| inst.op != Op::Nop);
        if code.count() == casts.len() {
            self.discard_from(Mark(first));
        }
        Some(reference)
    }

    pub(crate) fn construct_reference(&mut self, ty: TypeId, argument: &Operand) -> Built {
        let op = match self.types().get(argument.ty) {
            _ if argument.ty == ty => return Ok(argument.value),
            _ if argument.ty == TypeId::scalar(Scalar::U64) => Spv::ConvertUToPtr,
            _ if argument.ty == TypeId::vector(Scalar::U32, 2) => {
                self.gates.require(Feature::ReferenceUvec2, argument.range);
                Spv::Bitcast
            }
            Type::Reference(_) => Spv::Bitcast,
            _ => return Err("a reference is made from a `uint64_t`, a `uvec2` or another reference".to_owned()),
        };
        Ok(Value::Inst(self.ir.push(Op::Core(op), ty, &[argument.value])))
    }

    pub fn dereference(&mut self, reference: Operand, block: ir::StructId) -> Operand {
        let (reference, ty) = (self.read(reference), self.types().struct_type(block));
        if reference.is_error() {
            return reference;
        }
        if ty.is_error() {
            return self.fail(
                codes::BAD_TYPE,
                reference.range,
                format!("`{}` is not defined yet", self.type_name(reference.ty)),
            );
        }
        let memory =
            reference.memory & (Memory::ANY_COHERENT | Memory::NON_PRIVATE | Memory::VOLATILE | Memory::NON_TEMPORAL);
        let id = self.ir.push(Op::Deref, ty, &[reference.value]);
        // What the variable says of itself, no decoration of the block says too.
        self.ir.function[id].memory =
            reference.variable.map_or(Memory::empty(), |id| self.variables[id].memory & memory);
        let value = Value::Inst(id);
        Operand { traits: Traits::PLACE, space: Space::Buffer, memory, ..Operand::value(value, ty, reference.range) }
    }

    /// A reference moves in steps of its block's size.
    #[inline(never)]
    pub(crate) fn reference_arithmetic(
        &mut self,
        operator: Operator,
        left: &Operand,
        right: &Operand,
        at: Position,
    ) -> Option<Value> {
        let (reference, other) =
            if operator == Operator::Add && left.ty.as_scalar().is_some() { (right, left) } else { (left, right) };
        let Type::Reference(block) = self.types().get(reference.ty) else { return None };
        let is_difference = operator == Operator::Subtract && other.ty == reference.ty;
        if !matches!(operator, Operator::Add | Operator::Subtract)
            || !is_difference && !other.ty.as_scalar()?.is_integer()
        {
            return None;
        }
        self.gates.require(Feature::ReferenceArithmetic, at);
        let (step, long) = (self.reference_step(block, at), TypeId::scalar(Scalar::I64));
        let address = |this: &mut Self, value| {
            let convert = Op::Core(Spv::ConvertPtrToU);
            this.constant_address(value)
                .unwrap_or_else(|| Value::Inst(this.ir.push(convert, TypeId::scalar(Scalar::U64), &[value])))
        };
        let start = address(self, reference.value);
        if is_difference {
            let end = address(self, other.value);
            let bytes = self.ir.core(Spv::ISub, long, &[start, end]);
            return Some(self.ir.core(Spv::SDiv, long, &[bytes, step]));
        }
        let count = self.ir.convert(other.value, Scalar::I64);
        let bytes = self.ir.core(Spv::IMul, long, &[count, step]);
        let moved =
            self.ir.core(self.rules.opcode(operator, ScalarKind::Uint)?, TypeId::scalar(Scalar::U64), &[start, bytes]);
        Some(Value::Inst(self.ir.push(Op::Core(Spv::ConvertUToPtr), reference.ty, &[moved])))
    }

    fn reference_step(&mut self, id: ir::StructId, at: Position) -> Value {
        let (module, ty) = (&self.ir.module, self.types().struct_type(id));
        let definition = &module.types.structs[id];
        let size = definition.block.and_then(|block| Some((block.packing?, block.alignment))).map_or(
            1,
            |(packing, alignment)| {
                let (mut layouts, rules) = (Layouts::default(), Rules { packing, row_major: false });
                let offsets = layouts.of_struct(module, id, rules);
                let ends =
                    definition.members.iter().zip(&offsets.offsets).enumerate().map(|(index, (member, offset))| {
                        offset
                            .saturating_add(layouts.extent(module, member.ty, rules.for_member(module, id, index)).size)
                    });
                ends.max().unwrap_or(1).min(u32::MAX.into()).next_multiple_of(alignment.into())
            },
        );
        let has_size = !ty.is_error() && !self.types().contents(ty).contains(Contents::UNSIZED);
        self.report.ensure(has_size, codes::OPERANDS, at, "arithmetic on a reference needs a block of known size");
        self.ir.module.constants.scalar(Scalar::I64, size).into()
    }
}
