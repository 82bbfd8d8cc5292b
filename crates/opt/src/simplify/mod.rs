//! Propagates constants and simplifies instructions, in one walk, so that each result feeds the next.
//!
//! The walk also follows which edges can still be taken. So a branch on a constant disappears together
//! with its dead arm, and the phis behind it become constants in their turn.

mod composites;
mod constants;
mod identities;

use ir::{Builder, ConstantKind, Flow, Inst, InstFlags, InstId, Op, Value};

pub use constants::evaluate;

use crate::nesting::Nesting;
use crate::rewrite::{Rewriter, incoming, take_body};

/// What a rule makes of an instruction.
enum Simpler {
    Value(Value),
    /// Another instruction with the same type and qualifiers.
    Inst(spirv::Op, Vec<Value>),
}

pub fn run(ir: &mut Builder) {
    let (flow, old) = (Flow::new(&ir.module, &ir.function), take_body(ir));
    let mut is_live = vec![false; flow.blocks.len()];
    is_live[0] = true;
    let (nesting, out) = (Nesting::new(&old), Rewriter::new(ir, &old));
    let mut walk = Walk { out, flow, nesting, is_live, taken: Vec::new(), open: Vec::new(), operands: Vec::new() };
    old.insts().for_each(|(id, inst)| walk.inst(id, inst));
}

#[derive(Clone, Copy)]
struct Construct {
    /// If the condition or selector is known: the arm that is taken, or [`Op::NO_ARM`].
    choice: Option<u32>,
    /// The arm that is being walked. In a switch, [`Op::NO_ARM`] comes before the first.
    arm: u32,
    keeps_markers: bool,
}

struct Walk<'a> {
    out: Rewriter<'a>,
    flow: Flow,
    nesting: Nesting,
    /// For each block, whether it can still be reached.
    is_live: Vec<bool>,
    /// The edges that can still be taken to the current block, in order.
    taken: Vec<InstId>,
    open: Vec<Construct>,
    operands: Vec<Value>,
}

impl Walk<'_> {
    fn runs(&self, id: InstId) -> bool {
        self.flow.block(id).is_some_and(|block| self.is_live[block.index()])
    }

    fn inst(&mut self, id: InstId, inst: &Inst) {
        match inst.op {
            op if op.opens() => self.open(id, op),
            op if op.divides() || op.closes() => self.end_arm(id, op),
            _ if !self.runs(id) => {}
            Op::BreakUnless => self.break_unless(id),
            Op::Phi => self.phi(id),
            Op::Access => self.access(id),
            Op::Core(_) | Op::Math(_) => self.operation(id, inst),
            _ => self.out.copy(id),
        }
    }

    fn known_condition(&mut self, id: InstId) -> Option<i64> {
        let condition = self.out.value(*self.out.old.operands_of(id).first()?);
        self.out.ir.known_integer(condition)
    }

    fn open(&mut self, id: InstId, op: Op) {
        let (runs, known) = (self.runs(id), self.known_condition(id));
        let is_switch = matches!(op, Op::Switch(_));
        let choice = known.map(|known| if is_switch { self.switch_arm(id, known) } else { u32::from(known == 0) });
        // A switch that is left with one arm is still what its breaks refer to.
        let keeps_markers = runs && choice.is_none_or(|arm| is_switch && arm != Op::NO_ARM);
        self.open.push(Construct { choice, arm: if is_switch { Op::NO_ARM } else { 0 }, keeps_markers });
        if keeps_markers && choice.is_some() {
            let selector = self.out.ir.uint(0);
            self.out.replace(id, op, &[selector, Value::Literal(0)]);
        } else if keeps_markers {
            self.out.copy(id);
        }
        self.enter(id, |_| choice.is_none_or(|arm| arm == 0));
    }

    fn switch_arm(&self, id: InstId, selector: i64) -> u32 {
        let operands = self.out.old.operands_of(id);
        let case = operands[2..].chunks_exact(2).find(|case| self.out.ir.known_integer(case[0]) == Some(selector));
        if let Value::Literal(arm) = case.map_or(operands[1], |case| case[1]) { arm } else { Op::NO_ARM }
    }

    fn end_arm(&mut self, id: InstId, op: Op) {
        let Some(construct) = self.open.last_mut() else { return };
        construct.arm = construct.arm.wrapping_add(1);
        let Construct { choice, arm, keeps_markers } = *construct;
        self.open.pop_if(|_| op.closes());
        let arm = if op == Op::EndSwitch { Op::NO_ARM } else { arm };
        let is_chosen = choice.is_none_or(|choice| choice == arm);
        if keeps_markers && (is_chosen || op.closes()) {
            self.out.copy(id);
        }
        let opener = self.nesting.parent(id);
        self.enter(id, |edge| Some(edge) != opener || is_chosen);
    }

    /// Finds the edges to the block after a marker. One from a test that never fails has not been copied.
    fn enter(&mut self, marker: InstId, is_possible: impl Fn(InstId) -> bool) {
        let Some(block) = self.flow.block_after(marker) else { return };
        let mut taken = std::mem::take(&mut self.taken);
        let is_dropped = |edge: InstId| self.out.old[edge].op == Op::BreakUnless && self.out.get(edge).is_none();
        let is_taken = |&edge: &InstId| {
            edge.index() <= marker.index() && self.runs(edge) && is_possible(edge) && !is_dropped(edge)
        };
        taken.clear();
        taken.extend(self.flow.edges(block).iter().copied().filter(is_taken));
        self.is_live[block.index()] = !taken.is_empty();
        self.taken = taken;
    }

    fn break_unless(&mut self, id: InstId) {
        let is_last = self.open.last().is_some_and(|construct| construct.arm > 0);
        let mut goes_on = true;
        match self.known_condition(id) {
            // The continuing part must branch back, even if it never does.
            Some(0) if !is_last => {
                self.out.replace(id, Op::Break, &[]);
                goes_on = false;
            }
            Some(0) | None => self.out.copy(id),
            Some(_) => {}
        }
        self.flow.block_after(id).into_iter().for_each(|block| self.is_live[block.index()] = goes_on);
    }

    fn phi(&mut self, id: InstId) {
        match self.only_value(id) {
            Some(value) if !self.out.old[id].flags.contains(InstFlags::NON_UNIFORM) || self.taken.len() == 1 => {
                self.out.set(id, value)
            }
            _ => self.out.copy_phi(id, |edge| self.taken.binary_search_by_key(&edge.index(), |id| id.index()).is_ok()),
        }
    }

    /// The value of a phi that has the same one on every edge.
    fn only_value(&mut self, phi: InstId) -> Option<Value> {
        let (mut only, mut undefined) = (None, None);
        for (edge, value) in incoming(self.out.old, phi) {
            let is_ahead = edge.index() > phi.index();
            let is_taken = self.taken.binary_search_by_key(&edge.index(), |id| id.index()).is_ok();
            if value == Value::Inst(phi) || !(is_taken || is_ahead && self.flow.block(edge).is_some()) {
                continue;
            }
            if is_ahead && value.as_inst().is_some_and(|id| self.out.get(id).is_none()) {
                return None;
            }
            match self.out.value(value) {
                Value::Const(id) if matches!(self.out.ir.module.constants[id].kind, ConstantKind::Undefined) => {
                    undefined = Some(id.into())
                }
                new if *only.get_or_insert(new) != new => return None,
                _ => {}
            }
        }
        // An instruction need not dominate an edge whose value is undefined.
        if undefined.is_some() && matches!(only, Some(Value::Inst(_))) { None } else { only.or(undefined) }
    }

    /// A negative index can only be on a path that never runs, but a validator refuses it all the same.
    fn access(&mut self, id: InstId) {
        self.out.operands(id, &mut self.operands);
        if let Some(index) = self.out.ir.known_integer(self.operands[1]).filter(|&index| index < 0) {
            self.operands[1] = self.out.ir.uint(index as u32);
        }
        self.out.replace(id, Op::Access, &self.operands);
    }

    fn operation(&mut self, id: InstId, inst: &Inst) {
        self.out.operands(id, &mut self.operands);
        let (ir, operands) = (&mut *self.out.ir, &self.operands[..]);
        let simpler = match (evaluate(&mut ir.module, inst, operands), inst.op) {
            (Some(constant), _) => Some(Simpler::Value(constant.into())),
            (None, Op::Core(op)) if inst.flags.is_empty() => composites::simplify(ir, op, inst.ty, operands)
                .or_else(|| identities::simplify(ir, op, inst.ty, operands)),
            _ => None,
        };
        match simpler {
            Some(Simpler::Value(value)) => self.out.set(id, value),
            Some(Simpler::Inst(op, operands)) => self.out.replace(id, Op::Core(op), &operands),
            None => self.out.replace(id, inst.op, operands),
        }
    }
}

/// The operation that gives a value, unless it has flags that a rule would lose.
fn definition(ir: &Builder, value: Value) -> Option<(spirv::Op, &[Value])> {
    let id = value.as_inst()?;
    let Op::Core(op) = ir.function[id].op else { return None };
    ir.function[id].flags.is_empty().then(|| (op, ir.function.operands_of(id)))
}
