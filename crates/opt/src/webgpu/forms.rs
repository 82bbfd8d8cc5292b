//! Replaces the instructions that wgpu would accept with another meaning, or not at all.

use catalog::Scalar;
use ir::{Builder, Inst, Op, TypeId, Value};
use spirv::{GlslStd450Op as Math, ImageOperands, Op as Spv};

use super::images::optional_operand;
use super::matrices;
use crate::rewrite::{Rewriter, take_body};

pub fn replace(ir: &mut Builder) {
    let (old, mut operands) = (take_body(ir), Vec::new());
    let mut rewriter = Rewriter::new(ir, &old);
    for (id, &inst) in old.insts() {
        if matches!(inst.op, Op::Nop | Op::Phi) {
            rewriter.copy(id);
            continue;
        }
        rewriter.operands(id, &mut operands);
        rewriter.ir.at = inst.at;
        let is_copied = copy_operands(rewriter.ir, inst, &mut operands);
        match replacement(&mut rewriter, inst, &operands) {
            Some(value) => rewriter.set(id, value),
            None if is_copied => rewriter.replace(id, inst.op, &operands),
            None => rewriter.copy(id),
        }
    }
}

/// wgpu cannot take an atomic's value or a sample's number straight from an earlier loop or branch. Tells whether it copied any.
fn copy_operands(ir: &mut Builder, inst: Inst, operands: &mut [Value]) -> bool {
    let positions = match optional_operand(operands, ImageOperands::SAMPLE) {
        Some(sample) => sample..sample + 1,
        None if ir.module.core_opcode(&inst).is_some_and(super::is_atomic) => 1..operands.len(),
        None => return false,
    };
    for operand in operands.get_mut(positions).into_iter().flatten().filter(|operand| operand.as_inst().is_some()) {
        *operand = Value::Inst(ir.push(Op::Core(Spv::CopyObject), ir.type_of(*operand), &[*operand]));
    }
    true
}

fn replacement(out: &mut Rewriter, inst: Inst, operands: &[Value]) -> Option<Value> {
    match (inst.op, operands) {
        (Op::Core(Spv::SMod), &[left, right]) => modulo(out.ir, inst.ty, left, right),
        (Op::Core(Spv::BitCount) | Op::Math(Math::FindILsb | Math::FindUMsb), &[bits]) => {
            let unsigned = out.ir.convert(bits, Scalar::U32);
            let found = out.push(Inst { ty: out.ir.type_of(unsigned), ..inst }, &[unsigned]);
            Some(out.ir.convert(found, out.ir.module.types.component(inst.ty)?))
        }
        (Op::Math(Math::ModfStruct), &[number]) => {
            let ty = out.ir.type_of(number);
            let whole = out.ir.op(Op::Math(Math::Trunc), ty, &[number]);
            let fraction = out.ir.core(Spv::FSub, ty, &[number, whole]);
            Some(out.ir.construct(inst.ty, &[fraction, whole]))
        }
        (Op::Math(Math::Normalize), &[number]) if inst.ty.as_scalar().is_some() => {
            Some(out.ir.op(Op::Math(Math::FSign), inst.ty, &[number]))
        }
        (Op::Core(op @ (Spv::LogicalAnd | Spv::LogicalOr)), &[left, right]) if inst.ty.as_scalar().is_none() => {
            let operands = if op == Spv::LogicalAnd { [left, right, left] } else { [left, left, right] };
            Some(out.ir.core(Spv::Select, inst.ty, &operands))
        }
        (Op::Load, &[place]) => matrices::load_in_parts(out, inst, place),
        _ if out.ir.module.core_opcode(&inst) == Some(Spv::ImageFetch) => fetch(out, inst, operands),
        _ => None,
    }
}

/// wgpu would divide as floats, which is wrong from 2^24 on.
fn modulo(ir: &mut Builder, ty: TypeId, left: Value, right: Value) -> Option<Value> {
    let zero = ir.module.constants.small(ir.module.types.component(ty)?, 0);
    let (zero, truth) = (ir.splat(zero.into(), ty), ir.module.types.with_component(ty, Scalar::Bool));
    let remainder = ir.core(Spv::SRem, ty, &[left, right]);
    let signs = ir.core(Spv::BitwiseXor, ty, &[remainder, right]);
    let (differs, is_exact) =
        (ir.core(Spv::SLessThan, truth, &[signs, zero]), ir.core(Spv::IEqual, truth, &[remainder, zero]));
    let step = ir.core(Spv::Select, ty, &[differs, right, zero]);
    let step = ir.core(Spv::Select, ty, &[is_exact, zero, step]);
    Some(ir.core(Spv::IAdd, ty, &[remainder, step]))
}

/// wgpu would drop the offset, so it is added to the coordinate.
fn fetch(out: &mut Rewriter, inst: Inst, operands: &[Value]) -> Option<Value> {
    let (position, ir) = (optional_operand(operands, ImageOperands::CONST_OFFSET)?, &mut *out.ir);
    let &[image, coordinate, Value::ImageOperands(mask), ..] = operands else { return None };
    let ty = ir.type_of(coordinate);
    let shape = ty.numeric()?;
    let mut offset = ir.convert(operands[position], shape.scalar);
    if ir.type_of(offset) != ty {
        let layer = ir.module.constants.small(shape.scalar, 0).into();
        offset = Value::Inst(ir.push(Op::Core(Spv::CompositeConstruct), ty, &[offset, layer]));
    }
    let (moved, mask) = (ir.core(Spv::IAdd, ty, &[coordinate, offset]), mask & !ImageOperands::CONST_OFFSET.bits());
    let head = [image, moved, Value::ImageOperands(mask)];
    Some(out.push(inst, &[&head, &operands[head.len()..position], &operands[position + 1..]].concat()))
}
