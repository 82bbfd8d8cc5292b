//! Removes the reads of samplers, once every texture is a combined sampler.

use catalog::codes;
use ir::{Module, Op, TypeId};
use source::Reporter;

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
