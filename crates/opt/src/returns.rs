//! Leaves a function with no `Return` but at its end, so that its body can be inlined as it is.
//!
//! The body goes into a switch with one arm, and an early return becomes a `Break`. From inside a loop
//! or another switch, it sets a flag that is tested after each of them.

use catalog::{Memory, Precision, Scalar};
use ir::{Builder, Function, Op, TypeId, Value};

use crate::rewrite::{Rewriter, take_body};

pub fn returns_early(function: &Function) -> bool {
    function.body.iter().rev().skip(1).any(|inst| inst.op == Op::Return)
}

/// Runs before variables are promoted, while no value outlives the loop or switch that defines it.
pub fn run(ir: &mut Builder) {
    if !returns_early(&ir.function) {
        return;
    }
    let (old, precision) = (take_body(ir), ir.function.precision);
    ir.at = ir.function.at;
    let result = (old.result != TypeId::VOID).then(|| ir.temporary(old.result, precision));
    let has_returned = ir.temporary(TypeId::BOOL, Precision::None);
    let [no, yes] = [0, 1].map(|bit| Value::Const(ir.module.constants.scalar(Scalar::Bool, bit)));
    ir.store(has_returned, no, Memory::empty());
    let mut out = Rewriter::new(ir, &old);
    out.open_block();
    // For each open loop and switch, whether a return leaves it.
    let mut is_left = Vec::new();
    for (id, inst) in old.insts() {
        if inst.op == Op::Return {
            out.ir.at = inst.at;
            if let Some((place, &value)) = result.zip(old.operands_of(id).first()) {
                let value = out.value(value);
                out.ir.store(place, value, Memory::empty());
            }
            if let Some(innermost) = is_left.last_mut() {
                *innermost = true;
                out.ir.store(has_returned, yes, Memory::empty());
            }
            out.ir.mark(Op::Break, &[]);
            continue;
        }
        out.copy(id);
        match inst.op {
            Op::Loop(_) | Op::Switch(_) => is_left.push(false),
            Op::EndLoop | Op::EndSwitch if is_left.pop() == Some(true) => {
                break_if(out.ir, has_returned);
                is_left.last_mut().into_iter().for_each(|outer| *outer = true);
            }
            _ => {}
        }
    }
    ir.mark(Op::EndSwitch, &[]);
    let value = result.map(|place| Value::Inst(ir.load(place, old.result, Memory::empty())));
    ir.mark(Op::Return, value.as_slice());
}

fn break_if(ir: &mut Builder, flag: Value) {
    let condition = ir.load(flag, TypeId::BOOL, Memory::empty());
    ir.mark(Op::If(0), &[Value::Inst(condition)]);
    ir.mark(Op::Break, &[]);
    ir.mark(Op::EndIf, &[]);
}
