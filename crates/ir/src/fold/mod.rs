//! Constant evaluation, by opcode.
//!
//! Floats of every width are computed in double precision, as glslang does. Where SPIR-V leaves a
//! result undefined, the value is the one that glslang gives, or else any.

mod composite;
mod scalar;
mod vector;

use catalog::Numeric;
use spirv::{GlslStd450Op as Std, Op as Spv};

pub(crate) use self::scalar::mask;
use crate::{ConstId, Module, Op, TypeId, Value};

/// An operand whose value is known.
#[derive(Clone, Copy)]
struct Known<'a> {
    shape: Numeric,
    components: &'a [u64],
}

/// `operands` are constants and literals. Gives nothing if only the device can compute the result.
pub fn fold(module: &mut Module, op: Op, ty: TypeId, operands: &[Value]) -> Option<ConstId> {
    if let Op::Core(op) = op
        && let Some(result) = composite::fold(module, op, ty, operands)
    {
        return Some(result);
    }
    let constants = &module.constants;
    if !operands.iter().filter_map(|operand| operand.as_const()).any(|id| constants.is_specializable(id)) {
        return fold_numeric(module, op, ty, operands);
    }
    let Op::Core(core) = op else { return None };
    if !can_specialize(core) || !operands.iter().all(|operand| is_plain(module, core, *operand)) {
        return None;
    }
    let default = fold(module, op, ty, &defaults(module, operands))?;
    Some(module.constants.operation(core, operands, default))
}

fn defaults(module: &Module, operands: &[Value]) -> smallvec::SmallVec<[Value; 4]> {
    operands
        .iter()
        .map(|&operand| operand.as_const().map_or(operand, |id| module.constants.or_default(id).into()))
        .collect()
}

fn is_plain(module: &Module, op: Spv, operand: Value) -> bool {
    op == Spv::CompositeExtract || operand.as_const().is_none_or(|id| module.constants[id].ty.numeric().is_some())
}

/// Whether shaders may use the opcode in `OpSpecConstantOp`.
fn can_specialize(op: Spv) -> bool {
    use Spv::*;
    #[rustfmt::skip]
    let allowed = matches!(
        op,
        SConvert | UConvert | FConvert | SNegate | Not | IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod
            | ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical | BitwiseOr | BitwiseXor | BitwiseAnd
            | VectorShuffle | CompositeExtract | LogicalOr | LogicalAnd | LogicalNot | LogicalEqual | LogicalNotEqual
            | Select | IEqual | INotEqual | ULessThan | SLessThan | UGreaterThan | SGreaterThan | ULessThanEqual
            | SLessThanEqual | UGreaterThanEqual | SGreaterThanEqual
    );
    allowed
}

fn fold_numeric(module: &mut Module, op: Op, ty: TypeId, operands: &[Value]) -> Option<ConstId> {
    let shape = ty.numeric()?;
    let known = |operand: &Value| {
        let id = operand.as_const()?;
        Some(Known { shape: module.constants[id].ty.numeric()?, components: module.constants.components(id)? })
    };
    let mut inputs = [known(operands.first()?)?; 4];
    for (input, operand) in inputs.get_mut(..operands.len())?.iter_mut().zip(operands).skip(1) {
        *input = known(operand)?;
    }
    let inputs = &inputs[..operands.len()];
    let mut result = [0; 16];
    let result = &mut result[..shape.components() as usize];
    scalar::fold(op, shape.scalar, inputs, result).or_else(|| vector::fold(op, shape, inputs, result))?;
    if shape.scalar.is_float() && op != Op::Core(Spv::Bitcast) {
        settle_new_nans(op, inputs, result);
    }
    Some(module.constants.numeric(ty, result))
}

/// The sign of a NaN that arithmetic makes from numbers depends on the host's processor, and the module must not.
/// These are glslang's signs on x86.
fn settle_new_nans(op: Op, inputs: &[Known], result: &mut [u64]) {
    let is_positive = matches!(op, Op::Core(Spv::FDiv) | Op::Math(Std::Log | Std::Log2 | Std::Asin | Std::Acos));
    let nan = if is_positive { 0x7FF8 << 48 } else { 0xFFF8 << 48 };
    let is_nan = |bits: &u64| f64::from_bits(*bits).is_nan();
    let floats = || inputs.iter().filter(|input| input.shape.scalar.is_float()).flat_map(|input| input.components);
    if result.iter().any(is_nan) && floats().next().is_some() && !floats().any(is_nan) {
        result.iter_mut().filter(|bits| is_nan(bits)).for_each(|bits| *bits = nan);
    }
}

#[cfg(test)]
mod tests;
