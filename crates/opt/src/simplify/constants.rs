//! Evaluates an instruction as the device would.
//!
//! The front end keeps float constants in double precision until they are emitted. Code that was to
//! run on the device gets the operands that would have been emitted, and rounds each result.

use catalog::Scalar;
use ir::float::{self, Rounding};
use ir::{ConstId, Contents, Inst, InstFlags, Module, Op, Value};
use spirv::Op as Spv;

pub fn evaluate(module: &mut Module, inst: &Inst, operands: &[Value]) -> Option<ConstId> {
    if !operands.iter().all(|operand| matches!(operand, Value::Const(_) | Value::Literal(_)))
        || inst.flags.intersects(InstFlags::PRECISE | InstFlags::SATURATED)
    {
        return None;
    }
    let ids = || operands.iter().filter_map(|operand| operand.as_const());
    match inst.op {
        Op::Core(Spv::CopyObject) => return ids().next(),
        Op::Core(Spv::CompositeExtract) => {
            let is_listed = ids().all(|id| !matches!(module.constants[id].kind, ir::ConstantKind::Operation(..)));
            return is_listed.then(|| ir::fold(module, inst.op, inst.ty, operands))?;
        }
        _ if ids().any(|id| module.constants.is_specializable(id)) => return None,
        // A constant long vector lists scalars, where an instruction may list smaller vectors.
        _ if module.types.as_generic(inst.ty).is_some()
            && ids().any(|id| module.constants[id].ty.as_scalar().is_none()) =>
        {
            return None;
        }
        Op::Core(Spv::CompositeConstruct | Spv::VectorShuffle | Spv::Select) => {
            return ir::fold(module, inst.op, inst.ty, operands);
        }
        _ => {}
    }
    let given = ids().fold(Contents::empty(), |all, id| all | module.types.contents(module.constants[id].ty));
    let wanted = module.types.contents(inst.ty);
    // A constant of a type that the module only stores would need another capability.
    let is_narrowing = !given.contains(wanted & Contents::NARROW);
    let has_floats = (given | wanted).intersects(Contents::FLOAT16 | Contents::FLOAT32 | Contents::FLOAT64);
    let rounds_twice = has_floats && given.contains(Contents::INT64);
    let is_encoded = (given | wanted).intersects(Contents::BFLOAT16 | Contents::FLOAT8 | Contents::SUB_BYTE);
    if is_narrowing || rounds_twice || is_encoded || has_floats && module.has_float_controls() {
        return None;
    }
    if !has_floats {
        return ir::fold(module, inst.op, inst.ty, operands);
    }
    let emitted = |operand: &Value| Some(round(module, operand.as_const()?, float::constant_bits)?.into());
    let operands = operands.iter().map(emitted).collect::<Option<Vec<Value>>>()?;
    let exact = ir::fold(module, inst.op, inst.ty, &operands)?;
    round(module, exact, |value, scalar| float::encode(value, scalar, Rounding::NearestEven))
}

/// Gives nothing for an infinity or a NaN, which are left to the device.
fn round(module: &mut Module, id: ConstId, encode: fn(f64, Scalar) -> u64) -> Option<ConstId> {
    let ty = module.constants[id].ty;
    let scalar = ty.numeric()?.scalar;
    if !scalar.is_float() {
        return Some(id);
    }
    let component = |&bits: &u64| {
        let value = float::decode(encode(f64::from_bits(bits), scalar), scalar);
        value.is_finite().then_some(value.to_bits())
    };
    let components = module.constants.components(id)?.iter().map(component).collect::<Option<Vec<u64>>>()?;
    Some(module.constants.numeric(ty, &components))
}
