//! Loops that wait for another invocation's write, in memory where they need never see it.

use catalog::{Effect, codes};
use ir::effects::{effect, is_ordered};
use ir::{InstId, Op, Value};
use rustc_hash::FxHashSet;
use spirv::StorageClass;

use crate::code::Code;
use crate::uniformity::Uniformity;
use crate::warning::Warning;

/// A loop that only waits is short.
const LONGEST_LOOP: usize = 256;

pub fn check(code: &Code, uniformity: &Uniformity, warnings: &mut Vec<Warning>) {
    let is_short = |id: InstId| code.end_of(id).index() - id.index() <= LONGEST_LOOP;
    for (start, _) in
        code.insts().filter(|&(id, inst)| matches!(inst.op, Op::Loop(_)) && code.can_run(id) && is_short(id))
    {
        if let Some(load) = awaited_load(code, uniformity, start) {
            let message = "the loop waits for this memory to change, but it is neither coherent nor volatile";
            let help = "read it with an atomic, or declare the buffer `coherent volatile` (`globallycoherent` in HLSL and Slang)";
            warnings.push(Warning::new(code, codes::STALE_SPIN, load, message).help(help));
        }
    }
}

/// A plain load from a buffer, if nothing else that decides about leaving the loop can change.
fn awaited_load(code: &Code, uniformity: &Uniformity, start: InstId) -> Option<InstId> {
    let body = || (start.index()..code.end_of(start).index()).map(InstId::new).filter(|&id| code.can_run(id));
    let is_buffer = |place| code.shared_class(place) == Some(StorageClass::StorageBuffer);
    let may_write = |id: InstId| {
        let is_write = code.function[id].op != Op::Load
            && effect(code.module, code.function, &code.function[id]) == Effect::Writes;
        is_write
            && (matches!(code.function[id].op, Op::Call(_)) || code.operands(id).iter().any(|&place| is_buffer(place)))
    };
    if body().any(may_write) {
        return None;
    }
    let branches = body().filter(|&id| matches!(code.function[id].op, Op::BreakUnless | Op::If(_) | Op::Switch(_)));
    let mut waiting: Vec<Value> = branches.map(|id| code.operands(id)[0]).collect();
    let (mut seen, mut awaited) = (FxHashSet::default(), None);
    while let Some(value) = waiting.pop() {
        let Some(id) = value.as_inst().filter(|&id| code.is_inside(id, start) && seen.insert(id)) else { continue };
        let (inst, operands) = (&code.function[id], code.operands(id));
        match inst.op {
            Op::Load if is_ordered(inst.memory) || matches!(code.function.root(operands[0]), Value::Local(_)) => {
                return None;
            }
            Op::Load if is_buffer(operands[0]) => awaited = Some(id),
            Op::Phi if operands.iter().any(|&own| uniformity.changes_in(own, id).is_some()) => return None,
            Op::Load | Op::Phi | Op::Access | Op::Deref | Op::Core(_) | Op::Math(_) => {}
            op if op.opens() || op.divides() || op.closes() || op.jumps() => continue,
            _ => return None,
        }
        waiting.extend(operands);
    }
    awaited
}
