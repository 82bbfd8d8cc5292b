//! The part of the walk that follows control: markers, jumps and phis.

use ir::{ConstantKind, InstFlags, InstId, Op, Value};

use super::Walk;
use crate::nesting::phis_after;
use crate::rewrite::incoming;

/// Where an edge that can be taken leaves the new body.
type Departure = Option<InstId>;

#[derive(Clone, Copy)]
pub struct Construct {
    opener: InstId,
    /// If the condition or selector is known: the arm that is taken, or [`Op::NO_ARM`].
    choice: Option<u32>,
    /// The arm that is being walked. In a switch, [`Op::NO_ARM`] comes before the first.
    arm: u32,
    keeps_markers: bool,
    start: Departure,
    first_exit: Departure,
    first_continue: Departure,
    /// The depths of the constructs that `Break` and `Continue` refer to here.
    breakable: usize,
    continuable: usize,
}

impl Walk<'_> {
    fn known_condition(&mut self, id: InstId) -> Option<i64> {
        let condition = self.out.value(*self.out.old.operands_of(id).first()?);
        self.out.ir.known_integer(condition)
    }

    fn leave_by(&mut self, edge: InstId) -> Departure {
        self.is_taken[edge.index()] = self.is_live;
        self.is_live.then(|| self.out.ir.next_id())
    }

    fn enter(&mut self, first_edge: Departure) {
        self.is_live = first_edge.is_some();
        if let Some((numbering, first)) = self.numbering.as_mut().zip(first_edge) {
            numbering.forget_from(first);
        }
    }

    fn end_block(&mut self) {
        if let Some(numbering) = &mut self.numbering {
            numbering.begin_block(self.out.ir.next_id());
        }
    }

    pub(super) fn open(&mut self, opener: InstId, op: Op) {
        let (start, is_switch) = (self.leave_by(opener), matches!(op, Op::Switch(_)));
        let known = start.and_then(|_| self.known_condition(opener));
        let choice = known.map(|known| if is_switch { self.switch_arm(opener, known) } else { u32::from(known == 0) });
        // A switch that is left with one arm is still what its breaks refer to.
        let keeps_markers = self.is_live && choice.is_none_or(|arm| is_switch && arm != Op::NO_ARM);
        let (depth, outer) = (self.open.len(), self.open.last().map_or((0, 0), |own| (own.breakable, own.continuable)));
        let (arm, (breakable, continuable)) = match op {
            Op::If(_) => (0, outer),
            Op::Loop(_) => (0, (depth, depth)),
            _ => (Op::NO_ARM, (depth, outer.1)),
        };
        let (first_exit, first_continue) = (None, None);
        let construct =
            Construct { opener, choice, arm, keeps_markers, start, first_exit, first_continue, breakable, continuable };
        self.open.push(construct);
        if keeps_markers {
            self.end_block();
            match choice.map(|_| self.out.ir.uint(0)) {
                Some(selector) => self.out.replace(opener, op, &[selector, Value::Literal(0)]),
                None => self.out.copy(opener),
            }
        }
        self.is_live &= !is_switch && choice.is_none_or(|arm| arm == 0);
    }

    fn switch_arm(&self, id: InstId, selector: i64) -> u32 {
        let operands = self.out.old.operands_of(id);
        let case = operands[2..].chunks_exact(2).find(|case| self.out.ir.known_integer(case[0]) == Some(selector));
        if let Value::Literal(arm) = case.map_or(operands[1], |case| case[1]) { arm } else { Op::NO_ARM }
    }

    pub(super) fn end_arm(&mut self, id: InstId, op: Op) {
        let here = self.leave_by(id);
        let Some(construct) = self.open.last_mut() else { return };
        construct.arm = construct.arm.wrapping_add(1);
        if op == Op::Else {
            construct.first_exit = here;
        }
        let Construct { opener, choice, arm, keeps_markers, start, first_exit, first_continue, .. } = *construct;
        self.open.pop_if(|_| op.closes());
        let is_chosen = choice.is_none_or(|choice| choice == if op == Op::EndSwitch { Op::NO_ARM } else { arm });
        let follows_opener = match op {
            Op::Else | Op::Case => true,
            Op::EndIf => arm == 1,
            Op::EndSwitch => self.out.old.operands_of(opener).contains(&Value::Literal(Op::NO_ARM)),
            _ => false,
        };
        let from_opener = start.filter(|_| follows_opener && is_chosen);
        self.is_taken[opener.index()] = from_opener.is_some();
        if keeps_markers && (is_chosen || op.closes()) {
            self.end_block();
            self.out.copy(id);
        }
        if let (Op::EndLoop, Some(start), None) = (op, start, here) {
            self.forget_back_edge(start);
        }
        self.enter(match op {
            Op::Else => from_opener,
            Op::Case => from_opener.or(here),
            Op::Continuing => first_continue.or(here),
            Op::EndLoop => first_exit,
            _ => from_opener.or(first_exit).or(here),
        });
    }

    /// The phis of a loop that never repeats get nothing new by their back edge, so that the next walk removes them.
    fn forget_back_edge(&mut self, header: InstId) {
        let function = &mut self.out.ir.function;
        let back_edge = Value::Inst(InstId::new(function.body.len() - 1));
        for phi in phis_after(function, header).collect::<Vec<_>>() {
            let operands = function[phi].operands;
            for pair in function.operands[operands].chunks_exact_mut(2).filter(|pair| pair[0] == back_edge) {
                pair[1] = Value::Inst(phi);
            }
        }
    }

    /// `id` may be a test that always fails.
    pub(super) fn jump(&mut self, id: InstId, op: Op) {
        self.note_jump(id, op);
        self.out.replace(id, op, &[]);
        self.is_live = false;
    }

    fn note_jump(&mut self, id: InstId, op: Op) {
        let here = self.leave_by(id);
        let Some(&Construct { breakable, continuable, .. }) = self.open.last() else { return };
        let first = match op {
            Op::Continue => &mut self.open[continuable].first_continue,
            _ => &mut self.open[breakable].first_exit,
        };
        *first = first.or(here);
    }

    pub(super) fn break_unless(&mut self, id: InstId) {
        // The continuing part must branch back, even if it never does.
        let is_last = self.open.last().is_some_and(|construct| construct.arm > 0);
        match self.known_condition(id) {
            Some(0) if !is_last => self.jump(id, Op::Break),
            Some(0) | None => {
                self.note_jump(id, Op::BreakUnless);
                self.end_block();
                self.out.copy(id);
            }
            Some(_) => {}
        }
    }

    pub(super) fn phi(&mut self, id: InstId) {
        let (old, new) = (self.out.old, self.out.ir.next_id());
        let edges = || incoming(old, id).map(|pair| pair.0);
        let only = self.only_value(id).filter(|_| {
            !old[id].flags.contains(InstFlags::NON_UNIFORM)
                || edges().filter(|id| self.is_taken[id.index()]).count() == 1
        });
        if let Some(value) = only {
            return self.out.set(id, value);
        }
        self.out.copy_phi(id, |edge| self.is_taken[edge.index()]);
        // What comes by a back edge is not known yet.
        if edges().all(|edge| edge.index() < id.index()) {
            self.merge(id, new);
        }
    }

    /// The value of a phi that has the same one on every edge.
    fn only_value(&mut self, phi: InstId) -> Option<Value> {
        let (mut only, mut undefined) = (None, None);
        for (edge, value) in incoming(self.out.old, phi) {
            let is_ahead = edge.index() > phi.index();
            if value == Value::Inst(phi) || !(is_ahead || self.is_taken[edge.index()]) {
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
}
