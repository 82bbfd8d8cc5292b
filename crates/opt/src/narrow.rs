//! Loads only the parts that are used of a struct or array, if nothing needs it whole.

use ir::{Builder, Inst, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;
use spirv::Op as Spv;

use crate::rewrite::{Rewriter, take_body};
use ir::effects::is_ordered;

pub fn run(ir: &mut Builder) -> bool {
    let extracts = loads_with_only_extracts(ir);
    if extracts.is_empty() {
        return false;
    }
    let old = take_body(ir);
    let mut out = Rewriter::new(ir, &old);
    for (id, &load) in old.insts() {
        let Some(users) = extracts.get(&id) else {
            if out.get(id).is_none() {
                out.copy(id);
            }
            continue;
        };
        // The parts are read where the whole was, since memory may change before they are used.
        let whole = out.value(old.operands_of(id)[0]);
        out.ir.at = load.at;
        for &(user, index) in users {
            let is_struct = out.ir.module.types.as_struct(load.ty).is_some();
            let (index, part) = (if is_struct { Value::Literal(index) } else { out.ir.uint(index) }, old[user]);
            let place = out.ir.access(whole, index, part.ty);
            let (precision, flags) = (part.precision.max(load.precision), part.flags | load.flags);
            let value = out.push(Inst { ty: part.ty, precision, flags, ..load }, &[place]);
            out.set(user, value);
        }
    }
    true
}

/// For each such load, the instructions that take a part of it, and which.
fn loads_with_only_extracts(ir: &Builder) -> FxHashMap<InstId, Vec<(InstId, u32)>> {
    let (types, function) = (&ir.module.types, &ir.function);
    // The members of a block have qualifiers and needs of their own.
    let is_aggregate =
        |ty: TypeId| types.is_array(ty) || types.as_struct(ty).is_some_and(|found| found.block.is_none());
    let is_candidate = |inst: &Inst| inst.op == Op::Load && !is_ordered(inst.memory) && is_aggregate(inst.ty);
    let mut found: FxHashMap<_, _> =
        function.insts().filter(|(_, inst)| is_candidate(inst)).map(|(id, _)| (id, Vec::new())).collect();
    for (id, inst) in function.insts() {
        match (inst.op, function.operands_of(id)) {
            _ if found.is_empty() => break,
            (Op::Core(Spv::CompositeExtract), &[Value::Inst(whole), Value::Literal(index)]) => {
                found.entry(whole).and_modify(|users| users.push((id, index)));
            }
            (_, operands) => {
                let used = operands.iter().filter_map(|operand| operand.as_inst());
                used.filter(|&id| is_candidate(&function[id])).for_each(|id| _ = found.remove(&id))
            }
        }
    }
    found.retain(|_, users| !users.is_empty());
    found
}
