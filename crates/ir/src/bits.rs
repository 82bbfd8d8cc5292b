//! Operations on the bits of integers of any width. Vulkan has them only for 32 bits.

use catalog::Scalar;
use smallvec::SmallVec;
use spirv::{GlslStd450Op as Math, Op as Spv};

use crate::{Builder, Op, TypeId, Value};

impl Builder {
    /// Counts, finds, reverses, extracts or inserts bits. For 64 bits, only the first two are possible.
    pub fn bit_operation(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Option<Value> {
        let (&base, types) = (operands.first()?, &self.module.types);
        let (from, to) = (types.component(self.type_of(base))?, types.component(ty)?);
        let result = match from.bits() {
            32 => return Some(self.op(op, ty, operands)),
            64 => self.by_halves(op, base, from)?,
            _ => self.widened(op, operands, from),
        };
        Some(self.convert(result, to))
    }

    fn widened(&mut self, op: Op, operands: &[Value], from: Scalar) -> Value {
        // Copies of the sign bit must not be counted.
        let keeps_sign = matches!(op, Op::Math(Math::FindSMsb) | Op::Core(Spv::BitFieldSExtract));
        let widen = |&operand: &Value| {
            let operand = self.convert(operand, Scalar::integer(from.bits(), keeps_sign));
            self.convert(operand, Scalar::I32)
        };
        let operands: SmallVec<[Value; 4]> = operands.iter().map(widen).collect();
        let result = self.op(op, self.type_of(operands[0]), &operands);
        match op {
            Op::Core(Spv::BitReverse) => self.with_number(Spv::ShiftRightLogical, result, 32 - from.bits() as u8),
            _ => result,
        }
    }

    fn by_halves(&mut self, op: Op, mut value: Value, from: Scalar) -> Option<Value> {
        let (each, combine) = match op {
            Op::Core(Spv::BitCount) => (op, Op::Core(Spv::IAdd)),
            Op::Math(Math::FindILsb) => (op, Op::Math(Math::UMin)),
            Op::Math(Math::FindUMsb | Math::FindSMsb) => (Op::Math(Math::FindUMsb), Op::Math(Math::SMax)),
            _ => return None,
        };
        if op == Op::Math(Math::FindSMsb) {
            let sign = self.with_number(Spv::ShiftRightArithmetic, value, from.bits() as u8 - 1);
            value = self.core(Spv::BitwiseXor, self.type_of(value), &[value, sign]);
        }
        let halves = [value, self.with_number(Spv::ShiftRightLogical, value, 32)];
        let [low, high] = halves.map(|half| {
            let half = self.convert(half, Scalar::I32);
            self.op(each, self.type_of(half), &[half])
        });
        // "Not found" is -1, which this leaves as it is.
        let high = if each == Op::Core(Spv::BitCount) { high } else { self.with_number(Spv::BitwiseOr, high, 32) };
        Some(self.op(combine, self.type_of(low), &[low, high]))
    }

    fn with_number(&mut self, op: Spv, value: Value, number: u8) -> Value {
        let ty = self.type_of(value);
        let number = self.filled(ty, self.module.types.component(ty).unwrap_or(Scalar::I32), number);
        self.core(op, ty, &[value, number])
    }
}
