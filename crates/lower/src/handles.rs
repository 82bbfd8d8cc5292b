//! Places that a number leads to: the descriptor of a handle, and the address of what is behind a reference.

use catalog::{Packing, Scalar};
use ir::layout::{Layouts, Rules};
use ir::{GlobalId, Op, Type, TypeId, Value};
use source::TokenRange;
use spirv::Op as Spv;

use crate::{Lowerer, Operand, Space, Traits};

impl Lowerer<'_> {
    /// The descriptor that a handle stands for. Without a `known` global, the optimizer has to resolve it.
    pub fn descriptor(
        &mut self,
        known: Option<GlobalId>,
        handle: [Value; 2],
        ty: TypeId,
        range: TokenRange,
    ) -> Operand {
        let (place, memory) = match known {
            Some(id) => (self.ir.descriptor(id, handle[1], ty), self.ir.module.globals[id].memory),
            None => (Value::Inst(self.ir.push(Op::Deref, ty, &handle)), Default::default()),
        };
        let space =
            if self.types().block(ty).is_some_and(|block| block.is_storage) { Space::Buffer } else { Space::Uniform };
        Operand { traits: Traits::PLACE, space, memory, ..Operand::value(place, self.ir.type_of(place), range) }
    }

    /// The address of a place behind a reference to a block in the scalar layout, as a `uint64_t`.
    pub fn address_of_place(&mut self, mut place: Value) -> Option<Value> {
        let (long, mut layouts) = (TypeId::scalar(Scalar::U64), Layouts::default());
        let (mut address, rules) =
            (self.ir.module.constants.null(long).into(), Rules { packing: Packing::Scalar, row_major: false });
        self.ir.function.is_behind_reference(place).then_some(())?;
        while let &[whole, index] = self.ir.function.operands_of(place.as_inst()?) {
            let (module, ty) = (&self.ir.module, self.ir.type_of(whole));
            let (step, count) = match (module.types.get(ty), index) {
                (Type::Numeric(shape), _) if shape.is_matrix() => return None,
                (Type::Struct(id), Value::Literal(member)) => {
                    (layouts.of_struct(module, id, rules).offsets[member as usize], self.ir.uint(1))
                }
                _ => (layouts.extent(module, ty, rules).stride, index),
            };
            let (step, count) =
                (self.ir.module.constants.scalar(Scalar::U64, step).into(), self.ir.convert(count, Scalar::U64));
            let offset = self.ir.core(Spv::IMul, long, &[step, count]);
            (address, place) = (self.ir.core(Spv::IAdd, long, &[address, offset]), whole);
        }
        let start = self.pure(Spv::ConvertPtrToU, long, &[self.ir.function.operands_of(place.as_inst()?)[0]]);
        Some(self.ir.core(Spv::IAdd, long, &[start, address]))
    }
}
