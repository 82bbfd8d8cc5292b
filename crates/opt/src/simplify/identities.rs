//! Algebra that holds for every operand. For floats that is little: not even `x + 0.0` is `x`.

use ir::{Builder, Op, TypeId, Value};
use spirv::Op as Spv;

use super::{Simpler, definition};

const FLOAT_ONE: u64 = 1_f64.to_bits();

pub(super) fn simplify(ir: &mut Builder, op: Spv, ty: TypeId, operands: &[Value]) -> Option<Simpler> {
    // Where denormals are flushed, even `x * 1.0` does something.
    let is_arithmetic = !matches!(op, Spv::CopyObject | Spv::Select | Spv::Bitcast);
    if is_arithmetic && ir.module.types.component(ty).is_some_and(|s| s.is_float()) && ir.module.has_float_controls() {
        return None;
    }
    let same = match *operands {
        [only] => unary(ir, op, only),
        [left, right] => {
            binary(ir, op, left, right).or_else(|| ir::Op::Core(op).commutes().then(|| binary(ir, op, right, left))?)
        }
        [condition, yes, no] if op == Spv::Select => select(ir, condition, yes, no),
        _ => None,
    };
    // An integer operation may change the sign of its type.
    let same = same.filter(|&value| ir.type_of(value) == ty);
    same.map(Simpler::Value).or_else(|| gather_constants(ir, op, ty, operands))
}

/// The bits that all components of a constant have.
fn uniform_bits(ir: &Builder, value: Value) -> Option<u64> {
    let components = ir.module.constants.components(value.as_const()?)?;
    components.iter().all(|&bits| bits == components[0]).then(|| components[0])
}

fn unary(ir: &Builder, op: Spv, operand: Value) -> Option<Value> {
    match (op, definition(ir, operand)) {
        (Spv::CopyObject, _) => Some(operand),
        (Spv::LogicalNot | Spv::Not | Spv::SNegate | Spv::FNegate | Spv::Bitcast, Some((inner, &[source])))
            if inner == op =>
        {
            Some(source)
        }
        _ => None,
    }
}

fn binary(ir: &Builder, op: Spv, left: Value, right: Value) -> Option<Value> {
    use Spv::*;
    match (op, uniform_bits(ir, right)) {
        (BitwiseAnd | BitwiseOr | LogicalAnd | LogicalOr, _) if left == right => Some(left),
        (IAdd | ISub | BitwiseOr | BitwiseXor | LogicalOr | LogicalNotEqual | FSub, Some(0))
        | (ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic, Some(0))
        | (IMul | UDiv | SDiv | LogicalAnd | LogicalEqual, Some(1))
        | (FMul | FDiv | VectorTimesScalar | MatrixTimesScalar, Some(FLOAT_ONE)) => Some(left),
        (IMul | BitwiseAnd | LogicalAnd, Some(0)) | (LogicalOr, Some(1)) => Some(right),
        _ => None,
    }
}

fn select(ir: &Builder, condition: Value, yes: Value, no: Value) -> Option<Value> {
    let is_boolean = ir.type_of(yes) == ir.type_of(condition);
    match [condition, yes, no].map(|value| uniform_bits(ir, value)) {
        [Some(0), ..] => Some(no),
        [Some(_), ..] => Some(yes),
        [_, Some(1), Some(0)] if is_boolean => Some(condition),
        _ => (yes == no).then_some(yes),
    }
}

/// `(x + a) + b` is `x + (a + b)` for integers, which wrap; and likewise for products.
fn gather_constants(ir: &mut Builder, op: Spv, ty: TypeId, operands: &[Value]) -> Option<Simpler> {
    let split = |operands: &[Value]| match *operands {
        [value, constant] | [constant, value] if ir.known(constant).is_some() && ir.type_of(constant) == ty => {
            Some((value, constant))
        }
        _ => None,
    };
    let (inner, b) = matches!(op, Spv::IAdd | Spv::IMul).then(|| split(operands))??;
    let (value, a) = split(definition(ir, inner).filter(|found| found.0 == op)?.1)?;
    let both = ir::fold(&mut ir.module, Op::Core(op), ty, &[a, b])?;
    Some(Simpler::Inst(op, smallvec::smallvec![value, both.into()]))
}
