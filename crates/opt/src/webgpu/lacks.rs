//! Finds the code that has no form in WebGPU, although its capabilities do. wgpu would take most of it for something else.

use std::fmt;

use catalog::ImageKind;
use ir::{Builder, Inst, Op, Type, Value};
use spirv::{GlslStd450Op as Math, ImageOperands, Op as Spv};

use super::images::optional_operand;
use super::matrices::by_rows;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lack {
    SharedBinding,
    CallWithSampler,
    Instruction(Spv),
    Function(Math),
    ComparisonAtLevel,
    StoreByRows,
    OblongByRows,
    WholeByRows,
}

impl fmt::Display for Lack {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const BY_ROWS: &str = "(GLSL's `row_major`; in HLSL and Slang, `column_major`)";
        match self {
            Self::SharedBinding => write!(out, "two resources at one binding"),
            Self::CallWithSampler => write!(out, "a combined sampler as an argument of a call that cannot be inlined"),
            Self::Instruction(op) => write!(out, "the instruction `Op{op:?}`"),
            Self::Function(op) => write!(out, "the instruction `{op:?}`"),
            Self::ComparisonAtLevel => write!(out, "a depth comparison with a level or a gradient other than 0"),
            Self::StoreByRows => write!(out, "a store to a transposed matrix {BY_ROWS}"),
            Self::OblongByRows => write!(out, "a transposed matrix {BY_ROWS} that is not square"),
            Self::WholeByRows => write!(out, "a copy of so large an array of transposed matrices {BY_ROWS}"),
        }
    }
}

/// Each with its token.
pub fn find(ir: &Builder) -> Vec<(u32, Lack)> {
    let insts = ir.function.body.iter();
    insts.filter_map(|inst| Some((ir.module.debug.token(inst.at), lack(ir, inst)?))).collect()
}

/// The callee would need a parameter for each half.
pub fn calls_with_samplers(ir: &Builder) -> Vec<(u32, Lack)> {
    let types = &ir.module.types;
    let is_combined = |&argument: &Value| matches!(types.get(types.innermost(ir.type_of(argument))), Type::Image(image, _) if image.kind == ImageKind::Combined);
    let calls = ir.function.body.iter().filter(|inst| matches!(inst.op, Op::Call(_)));
    let calls = calls.filter(|call| ir.function.operands[call.operands].iter().any(is_combined));
    calls.map(|call| (ir.module.debug.token(call.at), Lack::CallWithSampler)).collect()
}

fn lack(ir: &Builder, inst: &Inst) -> Option<Lack> {
    use Spv::*;
    let operands = &ir.function.operands[inst.operands];
    match (inst.op, ir.module.core_opcode(inst)) {
        (Op::Core(op @ (IAddCarry | ISubBorrow | UMulExtended | SMulExtended | QuantizeToF16)), _) => {
            Some(Lack::Instruction(op))
        }
        (Op::Math(op @ (Math::FrexpStruct | Math::PackDouble2x32 | Math::UnpackDouble2x32)), _) => {
            Some(Lack::Function(op))
        }
        (Op::Store, _) => by_rows(ir, operands[0]).first().map(|_| Lack::StoreByRows),
        (Op::Load, _) => match by_rows(ir, operands[0]) {
            shapes if shapes.iter().any(|shape| shape.rows != shape.columns) => Some(Lack::OblongByRows),
            shapes => (!shapes.is_empty() && inst.ty.numeric().is_none()).then_some(Lack::WholeByRows),
        },
        (_, Some(ImageSampleDrefExplicitLod | ImageSampleProjDrefExplicitLod)) => {
            (!is_at_first_level(ir, operands)).then_some(Lack::ComparisonAtLevel)
        }
        _ => None,
    }
}

fn is_at_first_level(ir: &Builder, operands: &[Value]) -> bool {
    let is_zero = |&value: &Value| {
        let components = ir.known(value).and_then(|id| ir.module.constants.components(id));
        components.is_some_and(|all| all.iter().all(|&bits| f64::from_bits(bits) == 0.0))
    };
    [(ImageOperands::LOD, 1), (ImageOperands::GRAD, 2)].into_iter().all(|(bit, count)| {
        optional_operand(operands, bit).is_none_or(|first| operands.iter().skip(first).take(count).all(is_zero))
    })
}
