//! What counts as a constant expression.

use ir::effects::is_removable;
use ir::{Op, TypeId, Value};
use rustc_hash::FxHashSet;
use spirv::Op as Spv;

use crate::lowerer::{Lowerer, Mark};
use crate::operand::{Operand, Space};

impl Lowerer<'_> {
    /// What an assignment or a comma yields is no constant expression, and has only the precision of its type.
    pub fn at_run_time(&mut self, operand: Operand) -> Operand {
        if operand.value.as_const().is_none() || operand.ty == TypeId::STRING {
            return operand;
        }
        let copy = self.ir.push(Op::Core(spirv::Op::CopyObject), operand.ty, &[operand.value]);
        Operand { value: ir::Value::Inst(copy), ..operand }
    }

    /// A known scalar or string, as it would stand inside an instruction.
    pub fn literal_words(&self, value: Value) -> Option<Vec<u32>> {
        let (constants, id) = (&self.ir.module.constants, value.as_const()?);
        if let Some(bytes) = constants.bytes(id) {
            return Some(ir::string_words(&bytes).collect());
        }
        let (scalar, bits) = (constants[id].ty.as_scalar()?, constants.components(id)?[0]);
        let bits = if scalar.is_float() { ir::float::constant_bits(f64::from_bits(bits), scalar) } else { bits };
        Some([bits as u32, (bits >> 32) as u32][..scalar.bits().div_ceil(32) as usize].to_vec())
    }

    /// Whether an operand is a constant that specialization cannot change.
    pub fn is_known(&self, operand: &Operand) -> bool {
        self.ir.known(operand.value).is_some()
    }

    #[inline]
    pub fn known_integer(&self, operand: &Operand) -> Option<i64> {
        self.ir.known_integer(operand.value)
    }

    /// Whether the code since `start` gives a constant and does nothing else. If so, it is dropped.
    pub fn fold_since(&mut self, start: Mark, operand: &Operand) -> bool {
        let is_constant = operand.value.as_const().is_some() && self.ir.all_from(start.0, is_removable);
        if is_constant {
            self.discard_from(start);
        }
        is_constant
    }
    /// Whether a value in the global initializer is computed from constants alone, although not by
    /// instructions that a specialization constant may have.
    pub fn is_specialization_expression(&self, value: Value) -> bool {
        let (function, mut waiting) = (&self.ir.function, vec![value]);
        let mut seen = FxHashSet::default();
        while let Some(value) = waiting.pop() {
            match value {
                Value::Inst(id) if matches!(function[id].op, Op::Call(_) | Op::Intrinsic(_)) => return false,
                // The result of a comma or an assignment.
                Value::Inst(id) if function[id].op == Op::Core(Spv::CopyObject) => return false,
                Value::Inst(id) if seen.insert(id) => waiting.extend(&function.operands[function[id].operands]),
                Value::Global(_)
                    if !self.variables.values().iter().any(|v| v.value == value && v.space == Space::Const) =>
                {
                    return false;
                }
                _ => {}
            }
        }
        true
    }
}
