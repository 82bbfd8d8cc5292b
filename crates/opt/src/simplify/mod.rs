//! Propagates constants, simplifies instructions and merges equal ones, in one walk, so that each result feeds the next.
//!
//! The walk also follows which edges can still be taken. So a branch on a constant disappears together
//! with its dead arm, and the phis behind it become constants in their turn.

mod composites;
mod constants;
mod control;
mod identities;

use ir::{Builder, Inst, InstId, Op, Value};
use smallvec::SmallVec;

pub use constants::evaluate;

use crate::number::Numbering;
use crate::rewrite::{Rewriter, take_body};

type Operands = SmallVec<[Value; 6]>;

/// What a rule makes of an instruction.
enum Simpler {
    Value(Value),
    /// Another instruction with the same type and qualifiers.
    Inst(spirv::Op, Operands),
}

pub fn run(ir: &mut Builder) {
    let numbering = Numbering::for_instructions(ir.function.body.len());
    walk(ir, Some(numbering));
}

/// For code whose accesses to memory do not have all their qualifiers yet.
#[cfg(feature = "expose")]
pub fn run_without_merging(ir: &mut Builder) {
    walk(ir, None);
}

fn walk(ir: &mut Builder, numbering: Option<Numbering>) {
    let old = take_body(ir);
    let (out, is_taken) = (Rewriter::new(ir, &old), vec![false; old.body.len()]);
    let mut walk = Walk { out, numbering, is_live: true, is_taken, open: Vec::new(), operands: Vec::new() };
    old.insts().for_each(|(id, inst)| walk.inst(id, inst));
}

struct Walk<'a> {
    out: Rewriter<'a>,
    numbering: Option<Numbering>,
    /// Whether control can still reach the current instruction.
    is_live: bool,
    /// For each old marker and jump, whether control can still leave by it. For an opening one: to the current block.
    is_taken: Vec<bool>,
    open: Vec<control::Construct>,
    operands: Vec<Value>,
}

impl Walk<'_> {
    fn inst(&mut self, id: InstId, inst: &Inst) {
        match inst.op {
            op if op.opens() => self.open(id, op),
            op if op.divides() || op.closes() => self.end_arm(id, op),
            _ if !self.is_live => {}
            Op::Nop => {}
            Op::BreakUnless => self.break_unless(id),
            Op::Break | Op::Continue => self.jump(id, inst.op),
            Op::Phi => self.phi(id),
            Op::Core(_) | Op::Math(_) => self.operation(id, inst),
            Op::Access => self.access(id),
            _ => {
                let new = self.out.copy_plain(id);
                let Builder { module, function, .. } = &*self.out.ir;
                self.is_live = ir::effects::effect(module, function, &function[new]) != catalog::Effect::Terminates;
                self.merge(id, new);
            }
        }
    }

    /// Takes back the latest instruction if an earlier one gives its value.
    fn merge(&mut self, old: InstId, new: InstId) {
        let Builder { module, function, .. } = &*self.out.ir;
        if let Some(value) = self.numbering.as_mut().and_then(|numbering| numbering.visit(module, function, new)) {
            self.out.ir.truncate(new);
            self.out.set(old, value);
        }
    }

    /// A negative index can only be on a path that never runs, but a validator refuses it all the same.
    fn access(&mut self, id: InstId) {
        let &[whole, index] = self.out.old.operands_of(id) else { return };
        let (whole, mut index) = (self.out.value(whole), self.out.value(index));
        if let Some(negative) = self.out.ir.known_integer(index).filter(|&index| index < 0) {
            index = self.out.ir.uint(negative as u32);
        }
        self.replace(id, Op::Access, &[whole, index]);
    }

    fn operation(&mut self, id: InstId, inst: &Inst) {
        let mut operands = std::mem::take(&mut self.operands);
        self.out.operands(id, &mut operands);
        let ir = &mut *self.out.ir;
        let simpler = match (evaluate(&mut ir.module, inst, &operands), inst.op) {
            (Some(constant), _) => Some(Simpler::Value(constant.into())),
            (None, Op::Core(op)) if inst.flags.is_empty() => composites::simplify(ir, op, inst.ty, &operands)
                .or_else(|| identities::simplify(ir, op, inst.ty, &operands)),
            _ => None,
        };
        match simpler {
            Some(Simpler::Value(value)) => self.out.set(id, value),
            Some(Simpler::Inst(op, operands)) => self.replace(id, Op::Core(op), &operands),
            None => self.replace(id, inst.op, &operands),
        }
        self.operands = operands;
    }

    fn replace(&mut self, old: InstId, op: Op, operands: &[Value]) {
        let new = self.out.ir.next_id();
        self.out.replace(old, op, operands);
        self.merge(old, new);
    }
}

/// The operation that gives a value, unless it has flags that a rule would lose.
fn definition(ir: &Builder, value: Value) -> Option<(spirv::Op, &[Value])> {
    let id = value.as_inst()?;
    let Op::Core(op) = ir.function[id].op else { return None };
    ir.function[id].flags.is_empty().then(|| (op, ir.function.operands_of(id)))
}
