//! Removes what has no effect: values, stores to locals that nothing reads, constructs, and locals.
//!
//! Everything is dead until something that is needed uses it, so that cycles of phis go too.

use catalog::Effect;
use ir::{Builder, Flow, Function, InstId, Module, Op, Value};
use rustc_hash::FxHashMap;

use crate::nesting::Nesting;
use crate::rewrite::{Rewriter, incoming, take_body};
use ir::effects::{effect, is_ordered};

pub fn run(ir: &mut Builder) {
    sweep(ir, Vec::new());
}

/// For code whose loads do not yet say whether they are coherent, so that any loop may wait for another invocation.
#[cfg(feature = "expose")]
pub fn run_keeping_loops(ir: &mut Builder) {
    let flow = Flow::new(&ir.module, &ir.function);
    let loops = ir.function.insts().filter(|&(id, inst)| matches!(inst.op, Op::Loop(_)) && flow.block(id).is_some());
    sweep(ir, loops.map(|(id, _)| id).collect());
}

fn sweep(ir: &mut Builder, kept: Vec<InstId>) {
    let (is_needed, is_local_needed) = mark(&ir.module, &ir.function, kept);
    let (old, old_locals) = (take_body(ir), std::mem::take(&mut ir.function.locals));
    let keep =
        |(&local, is_needed)| if is_needed { Value::Local(ir.function.locals.add(local)) } else { Value::Literal(0) };
    let locals = old_locals.values().iter().zip(is_local_needed).map(keep).collect();
    let mut out = Rewriter::new(ir, &old);
    out.locals = locals;
    old.insts().filter(|(id, _)| is_needed[id.index()]).for_each(|(id, _)| out.copy(id));
}

/// What is needed for its own sake, and what is needed once a construct is, or a local.
struct Roots {
    waiting: Vec<InstId>,
    with_construct: FxHashMap<InstId, Vec<InstId>>,
    with_local: Vec<Vec<InstId>>,
}

fn roots(module: &Module, function: &Function, flow: &Flow, nesting: &Nesting) -> Roots {
    let mut with_construct = FxHashMap::<_, Vec<_>>::default();
    let mut with_local = vec![Vec::new(); function.locals.len()];
    let mut waiting = Vec::new();
    for (id, inst) in function.insts() {
        if inst.op.divides() || inst.op.closes() {
            with_construct.entry(nesting.parent(id).unwrap_or(id)).or_default().push(id);
        } else if flow.block(id).is_none() {
            continue;
        } else if inst.op.jumps() {
            with_construct.entry(nesting.target(id)).or_default().push(id);
        } else if inst.op == Op::Store
            && !is_ordered(inst.memory)
            && let Value::Local(local) = function.root(function.operands_of(id)[0])
        {
            with_local[local.index()].push(id);
        } else if matches!(effect(module, function, inst), Effect::Writes | Effect::Terminates)
            // Without an endless loop, the code behind it would come to life.
            || matches!(inst.op, Op::Loop(_)) && flow.block_after(nesting.end(id)).is_none()
        {
            waiting.push(id);
        }
    }
    Roots { waiting, with_construct, with_local }
}

/// Which instructions and which locals are needed.
fn mark(module: &Module, function: &Function, kept: Vec<InstId>) -> (Vec<bool>, Vec<bool>) {
    let (flow, nesting) = (Flow::new(module, function), Nesting::new(function));
    let Roots { mut waiting, mut with_construct, mut with_local } = roots(module, function, &flow, &nesting);
    waiting.extend(kept);
    let (mut is_needed, mut is_local_needed) = (vec![false; function.body.len()], vec![false; function.locals.len()]);
    while let Some(id) = waiting.pop() {
        if std::mem::replace(&mut is_needed[id.index()], true) {
            continue;
        }
        waiting.extend(nesting.parent(id));
        if function[id].op.opens() {
            waiting.extend(with_construct.remove(&id).unwrap_or_default());
        }
        if function[id].op == Op::Phi {
            for (edge, value) in incoming(function, id).filter(|&(edge, _)| flow.block(edge).is_some()) {
                waiting.extend([edge].into_iter().chain(value.as_inst()));
                waiting.extend(function[edge].op.jumps().then(|| nesting.target(edge)));
            }
            continue;
        }
        for &operand in function.operands_of(id) {
            match operand {
                Value::Inst(used) => waiting.push(used),
                Value::Local(local) => {
                    is_local_needed[local.index()] = true;
                    waiting.append(&mut with_local[local.index()]);
                }
                _ => {}
            }
        }
    }
    // A note for a debugger keeps nothing else alive.
    for (id, _) in function.insts().filter(|(_, inst)| matches!(inst.op, Op::Note(_))) {
        let mut wanted = nesting.parent(id).into_iter().chain(function.operands_of(id)[0].as_inst());
        is_needed[id.index()] = flow.block(id).is_some() && wanted.all(|other| is_needed[other.index()]);
    }
    (is_needed, is_local_needed)
}
