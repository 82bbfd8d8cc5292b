//! The options that rewrite finished code: for NaNs, and for combined samplers.

use catalog::codes;
use ir::{Module, Op, TypeId};
use source::Reporter;

use spirv::GlslStd450Op as Math;

fn nan_aware(op: Math) -> Math {
    match op {
        Math::FMin => Math::NMin,
        Math::FMax => Math::NMax,
        Math::FClamp => Math::NClamp,
        other => other,
    }
}

pub(super) fn prefer_numbers(module: &mut Module) {
    for id in module.functions.ids() {
        for inst in &mut module.functions[id].body {
            if let Op::Math(op) = &mut inst.op {
                *op = nan_aware(*op);
            }
        }
    }
    for id in module.intrinsics.ids() {
        let intrinsic = &mut module.intrinsics[id];
        if let (Some("GLSL.std.450"), Some(op)) = (intrinsic.set.as_deref(), Math::from_u32(intrinsic.opcode)) {
            intrinsic.opcode = nan_aware(op) as u32;
        }
    }
}

pub(super) fn remove_sampler_reads(module: &mut Module, report: Reporter) {
    let Module { functions, types, .. } = module;
    let is_sampler = |ty| types.is_sampler(types.innermost(ty));
    let takes_sampler = |function: &&ir::Function| function.params.iter().any(|param| is_sampler(param.ty));
    if let Some(at) = functions.values().iter().find(takes_sampler).map(|function| function.at) {
        report.error(codes::OPTIONS, at, "a function cannot take a sampler when samplers are combined automatically");
        return;
    }
    for id in functions.ids() {
        for inst in functions[id].body.iter_mut().filter(|inst| is_sampler(inst.ty)) {
            (inst.op, inst.ty, inst.operands) = (Op::Nop, TypeId::VOID, source::List::EMPTY);
        }
    }
}
