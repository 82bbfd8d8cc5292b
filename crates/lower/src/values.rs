//! Operations on plain values, for a front end that has settled their types by rules of its own. They check nothing.

use catalog::Scalar;
use ir::{Op, TypeId, Value};
use spirv::Op as Spv;

use crate::{Lowerer, Operator};

impl Lowerer<'_> {
    pub fn type_of(&self, value: Value) -> TypeId {
        self.ir.type_of(value)
    }

    /// The function that is being built.
    pub fn function(&self) -> &ir::Function {
        &self.ir.function
    }

    /// An instruction without effects, which is folded if it can be.
    pub fn pure(&mut self, op: Spv, ty: TypeId, operands: &[Value]) -> Value {
        match op {
            Spv::ConvertPtrToU | Spv::ConvertUToPtr => Value::Inst(self.ir.push(Op::Core(op), ty, operands)),
            _ => self.ir.core(op, ty, operands),
        }
    }

    /// An instruction that the shader names by its opcode.
    pub fn instruction(
        &mut self,
        intrinsic: ir::Intrinsic,
        ty: TypeId,
        operands: &[Value],
        at: source::Position,
    ) -> Value {
        let op = Op::Intrinsic(self.ir.module.intrinsic(intrinsic));
        self.ir.at = at;
        Value::Inst(self.ir.push(op, ty, operands))
    }

    pub fn extract(&mut self, whole: Value, index: u32) -> Value {
        self.ir.extract(whole, index)
    }

    pub fn compose(&mut self, ty: TypeId, parts: &[Value]) -> Value {
        self.ir.construct(ty, parts)
    }

    /// Picks components of a vector, or repeats a scalar.
    pub fn pick(&mut self, vector: Value, components: &[u8]) -> Value {
        self.ir.swizzle(vector, components)
    }

    pub fn convert_value(&mut self, value: Value, to: Scalar) -> Value {
        self.ir.convert(value, to)
    }

    /// An operator on each pair of components of two scalars or vectors of one type, if it takes their kind.
    pub fn on_components(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        use Operator::*;
        let shape = self.ir.type_of(left).numeric()?;
        let op = self.rules.opcode(operator, shape.scalar.kind())?;
        let is_test = matches!(operator, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual);
        Some(self.ir.core(op, TypeId::of(if is_test { shape.with(Scalar::Bool) } else { shape }), &[left, right]))
    }
}
