//! Values that may differ between invocations.

use ir::{InstFlags, Op, TypeId, Value};
use source::TokenRange;

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Traits};

impl Lowerer<'_> {
    /// The operand, as one that may differ between invocations.
    #[inline(never)]
    pub fn non_uniform(&mut self, operand: Operand, range: TokenRange) -> Operand {
        // A descriptor stays a place, so that its members and texels can still be reached.
        if operand.is_place() && operand.ty.numeric().is_none() && !self.types().is_reference(operand.ty) {
            self.mark_non_uniform(operand.value);
            return Operand { traits: operand.traits | Traits::NON_UNIFORM, range, ..operand };
        }
        let operand = self.read(operand);
        if operand.is_error() || operand.ty == TypeId::VOID {
            return operand;
        }
        let copy = ir::Value::Inst(self.ir.push(Op::Core(spirv::Op::CopyObject), operand.ty, &[operand.value]));
        self.mark_non_uniform(copy);
        Operand { value: copy, traits: operand.traits | Traits::NON_UNIFORM, range, ..operand }
    }

    pub(crate) fn mark_non_uniform(&mut self, value: Value) {
        if let Value::Inst(id) = value {
            self.ir.function[id].flags |= InstFlags::NON_UNIFORM;
        }
    }
}
