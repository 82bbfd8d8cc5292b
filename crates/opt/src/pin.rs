//! SPIR-V wants a sampled image and a texel pointer in the block that uses them. Where inlining or
//! value numbering has parted the two, this computes them again.

use ir::{Builder, Flow, InstId, Op, Value};
use spirv::Op as Spv;

use crate::rewrite::{Rewriter, take_body};

pub fn run(ir: &mut Builder) -> bool {
    let mut is_pinned: Vec<bool> = Vec::with_capacity(ir.function.body.len());
    for (id, inst) in ir.function.insts() {
        is_pinned.push(match (inst.op, ir.function.operands_of(id)) {
            (Op::Core(Spv::SampledImage), _) => true,
            (Op::Core(Spv::CopyObject), &[Value::Inst(source)]) => is_pinned.get(source.index()) == Some(&true),
            (Op::Intrinsic(id), _) => {
                let intrinsic = &ir.module.intrinsics[id];
                intrinsic.set.is_none() && intrinsic.opcode == Spv::ImageTexelPointer as u32
            }
            _ => false,
        });
    }
    if !is_pinned.contains(&true) {
        return false;
    }
    let (flow, old) = (Flow::new(&ir.module, &ir.function), take_body(ir));
    let mut out = Rewriter::new(ir, &old);
    // The block of the latest copy of each instruction.
    let mut homes: Vec<_> = old.insts().map(|(id, _)| flow.block(id)).collect();
    for (id, _) in old.insts() {
        let mut needed = vec![id];
        let mut visited = 0;
        while let Some(&user) = needed.get(visited) {
            let mut is_away = |used: &InstId| {
                is_pinned[used.index()] && std::mem::replace(&mut homes[used.index()], flow.block(id)) != flow.block(id)
            };
            needed.extend(old.operands_of(user).iter().filter_map(|operand| operand.as_inst()).filter(&mut is_away));
            visited += 1;
        }
        needed.sort_unstable_by_key(|id| id.index());
        needed.into_iter().for_each(|id| out.copy(id));
    }
    true
}
