//! No arm of WebGPU's switch falls through, and wgpu takes the wrong way in some that do. Such a switch becomes a row of
//! `if`s, one for each arm, of which each runs if the selector names that arm or an earlier one. `Break` still leaves them all.

use ir::{Builder, Function, InstId, Op, TypeId, Value};
use rustc_hash::FxHashSet;
use spirv::Op as Spv;

use crate::rewrite::{Rewriter, incoming, take_body};

/// A switch that is being replaced.
struct Row {
    switch: InstId,
    /// The number of the arm that the selector names.
    start: Value,
    /// The arms with a label that have not begun, the next one last.
    labelled: Vec<u32>,
    begun: u32,
    /// The `Break` that is taken if the selector names no arm.
    skip: Option<Value>,
    open_if: Option<Value>,
    /// The arm whose `if` opens after its phis.
    waiting: Option<u32>,
    /// Whether the phis that come now stand at no marker, and so have one edge.
    is_straight: bool,
}

fn falling_through(function: &Function) -> FxHashSet<InstId> {
    let (mut open, mut found, mut previous) = (Vec::new(), FxHashSet::default(), Op::Nop);
    for (id, inst) in function.insts().filter(|(_, inst)| inst.op != Op::Nop) {
        let has_left = matches!(previous, Op::Switch(_) | Op::Break | Op::Continue | Op::Return | Op::Unreachable);
        match inst.op {
            Op::Switch(_) => open.push(id),
            Op::Case if !has_left => found.extend(open.last()),
            Op::EndSwitch => _ = open.pop(),
            _ => {}
        }
        previous = inst.op;
    }
    found
}

fn arm_of(operand: Value) -> u32 {
    if let Value::Literal(arm) = operand { arm } else { Op::NO_ARM }
}

fn open_if(ir: &mut Builder, test: Spv, start: Value, arm: u32) -> Value {
    let arm = ir.uint(arm);
    let condition = ir.core(test, TypeId::BOOL, &[start, arm]);
    Value::Inst(ir.mark(Op::If(0), &[condition]))
}

impl Row {
    fn open(out: &mut Rewriter, switch: InstId) -> Self {
        let operands = out.old.operands_of(switch);
        let (selector, default) = (out.value(operands[0]), out.ir.uint(arm_of(operands[1])));
        out.ir.at = out.old[switch].at;
        let start = operands[2..].chunks_exact(2).fold(default, |start, case| {
            let (matches, arm) =
                (out.ir.core(Spv::IEqual, TypeId::BOOL, &[selector, case[0]]), out.ir.uint(arm_of(case[1])));
            out.ir.core(Spv::Select, TypeId::UINT, &[matches, arm, start])
        });
        let mut labelled: Vec<u32> = operands[1..].iter().step_by(2).map(|&arm| arm_of(arm)).collect();
        labelled.sort_unstable_by(|a, b| b.cmp(a));
        labelled.dedup();
        out.open_block();
        let skip = labelled.contains(&Op::NO_ARM).then(|| {
            open_if(out.ir, Spv::IEqual, start, labelled.remove(0));
            let jump = out.ir.mark(Op::Break, &[]);
            out.ir.mark(Op::EndIf, &[]);
            Value::Inst(jump)
        });
        Self { switch, start, labelled, begun: 0, skip, open_if: None, waiting: None, is_straight: false }
    }

    fn begin_arm(&mut self, out: &mut Rewriter, case: InstId) {
        let arm = self.labelled.pop_if(|next| *next == self.begun);
        let ended = self.open_if.take_if(|_| arm.is_some());
        if let Some(skipped) = ended {
            let end = out.ir.mark(Op::EndIf, &[]);
            out.set(self.switch, skipped);
            out.set(case, Value::Inst(end));
        }
        // Whatever comes as far as the last arm runs it.
        (self.waiting, self.is_straight) = (arm.filter(|_| !self.labelled.is_empty()), ended.is_none());
        self.begun += 1;
    }

    fn end_phis(&mut self, ir: &mut Builder) {
        if let Some(arm) = self.waiting.take() {
            self.open_if = Some(open_if(ir, Spv::ULessThanEqual, self.start, arm));
        }
        self.is_straight = false;
    }
}

/// wgpu would let a label of the default's arm fall into the next label.
fn copy_without_labels_of_default(out: &mut Rewriter, switch: InstId) {
    let operands = out.old.operands_of(switch);
    let cases = operands[2..].chunks_exact(2).filter(|case| case[1] != operands[1]).flatten().copied();
    let kept: Vec<Value> = [out.value(operands[0]), operands[1]].into_iter().chain(cases).collect();
    out.replace(switch, out.old[switch].op, &kept);
}

pub fn end_each_arm(ir: &mut Builder) {
    let old = take_body(ir);
    let (mut out, replaced, mut open) = (Rewriter::new(ir, &old), falling_through(&old), Vec::<Option<Row>>::new());
    for (id, inst) in old.insts().filter(|(_, inst)| inst.op != Op::Nop) {
        let mut row = open.last_mut().and_then(Option::as_mut);
        row.iter_mut().filter(|_| inst.op != Op::Phi).for_each(|row| row.end_phis(out.ir));
        match (inst.op, row) {
            (Op::Switch(_), _) if replaced.contains(&id) => open.push(Some(Row::open(&mut out, id))),
            (Op::Switch(_), _) => {
                copy_without_labels_of_default(&mut out, id);
                open.push(None);
            }
            (Op::Case, Some(row)) => row.begin_arm(&mut out, id),
            (Op::Phi, Some(row)) if row.is_straight => {
                let only = incoming(&old, id).next().map(|(_, value)| out.value(value));
                only.into_iter().for_each(|value| out.set(id, value));
            }
            (Op::EndSwitch, _) => {
                if let Some(Row { switch, skip: Some(jump), .. }) = open.pop().flatten() {
                    out.set(switch, jump);
                }
                out.copy(id);
            }
            _ => out.copy(id),
        }
    }
}
