//! The way of a precision down into operands that have none.
//!
//! It is no part of a type. An operation takes the highest precision of its operands, and then gives
//! that to those of them that had none.

use catalog::{Precision, Scalar};
use ir::{Op, TypeId, Value};
use smallvec::SmallVec;
use source::TokenRange;

use crate::lowerer::Lowerer;
use crate::operand::Operand;

/// Whether values of a type that is no array have a precision.
#[inline]
fn has_precision(ty: TypeId) -> bool {
    ty.numeric().is_some_and(|numeric| matches!(numeric.scalar, Scalar::F32 | Scalar::I32 | Scalar::U32))
}

fn takes_precision(inst: &ir::Inst) -> bool {
    inst.precision == Precision::None
        && matches!(inst.op, Op::Core(_) | Op::Math(_) | Op::Phi)
        && has_precision(inst.ty)
}

impl Lowerer<'_> {
    /// Gives a precision to the computation of a value, as far back as it has none.
    #[inline]
    pub fn impose_precision(&mut self, value: Value, precision: Precision) {
        if let Value::Inst(id) = value
            && precision != Precision::None
            && self.ir.function[id].precision == Precision::None
        {
            self.impose_from(id, precision);
        }
    }

    #[inline(never)]
    fn impose_from(&mut self, first: ir::InstId, precision: Precision) {
        let function = &mut self.ir.function;
        let (mut next, mut waiting) = (Some(first), SmallVec::<[_; 8]>::new());
        while let Some(id) = next {
            if takes_precision(&function[id]) {
                function[id].precision = precision;
                for operand in function.operands_of(id) {
                    if let Some(operand) = operand.as_inst().filter(|&id| takes_precision(&function[id])) {
                        waiting.push(operand);
                    }
                }
            }
            next = waiting.pop();
        }
    }

    /// The operand for a value that was computed from others, of which `precision` is the highest.
    #[inline(always)]
    pub(crate) fn computed(&mut self, value: Value, precision: Precision, range: TokenRange) -> Operand {
        let ty = self.ir.type_of(value);
        let precision = if has_precision(self.types().innermost(ty)) { precision } else { Precision::None };
        self.impose_precision(value, precision);
        Operand { precision, ..Operand::value(value, ty, range) }
    }
}
