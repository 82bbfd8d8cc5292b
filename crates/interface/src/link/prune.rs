//! Drops the outputs that the next stage does not read.

use catalog::Stage;
use ir::{GlobalId, Module, Op, Value};
use rustc_hash::FxHashSet;
use spirv::{Decoration, StorageClass};

use super::Member;
use super::varyings::{Slot, has, varyings};

pub fn drop_unread_outputs(stages: &mut [Member], pair: [usize; 2]) {
    let Ok([producer, consumer]) = stages.get_disjoint_mut(pair) else { return };
    let (live, mut read) = (named_globals(consumer.module), FxHashSet::<Slot>::default());
    for input in varyings(consumer, StorageClass::Input) {
        if live[input.id.index()] || has(consumer.module, input.id, Decoration::PassthroughNV) {
            read.extend(input.slots(consumer.module).into_iter().map(|(slot, _)| slot));
        } else if !is_operand(consumer.module, input.id, |op| matches!(op, Op::Intrinsic(_) | Op::Math(_))) {
            // An uncalled function may be kept, and can only interpolate an input.
            consumer.module.make_private(input.id);
        }
    }
    for output in varyings(producer, StorageClass::Output) {
        let is_read = output.slots(producer.module).iter().any(|(slot, _)| read.contains(slot));
        let is_captured = has(producer.module, output.id, Decoration::Offset);
        // In these stages, the invocations of a group see each other's outputs.
        let is_shared =
            matches!(producer.stage, Stage::TessControl | Stage::Mesh) && is_loaded(producer.module, output.id);
        if !is_read && !is_captured && !is_shared {
            producer.module.make_private(output.id);
        }
    }
}

/// Code that never runs counts too: an input that it names stays in the module, and must be fed.
fn named_globals(module: &Module) -> Vec<bool> {
    let named = std::cell::RefCell::new(vec![false; module.globals.len()]);
    module.find_reachable(|_, operands| {
        for operand in operands {
            if let Value::Global(id) = operand {
                named.borrow_mut()[id.index()] = true;
            }
        }
        false
    });
    named.into_inner()
}

fn is_loaded(module: &Module, id: GlobalId) -> bool {
    is_operand(module, id, |op| !matches!(op, Op::Nop | Op::Access | Op::Store))
}

/// Whether an operation that `counts` has the global or a part of it, in any function.
fn is_operand(module: &Module, id: GlobalId, counts: fn(Op) -> bool) -> bool {
    module.functions.values().iter().any(|function| {
        let mut readers = function.body.iter().filter(|inst| counts(inst.op));
        readers
            .any(|inst| function.operands[inst.operands].iter().any(|&place| function.root(place) == Value::Global(id)))
    })
}
