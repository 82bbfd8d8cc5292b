//! How far each value differs between invocations, and how far they have parted at each instruction.

use ir::{InstId, Op, Value};
use rustc_hash::FxHashMap;

use crate::code::Code;
use crate::jumps::{Jumps, Target};
use crate::sources::{self, Effect};

/// Each pass carries divergence once more round the loops. Real code settles in three or four.
const MOST_PASSES: usize = 16;

/// The smallest groups between which something can differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spread {
    #[default]
    Nowhere,
    Workgroups,
    Subgroups,
    /// Or instances. The invocations of a quad agree.
    Primitives,
    Invocations,
}

impl Spread {
    pub fn plural(self) -> &'static str {
        match self {
            Self::Nowhere => "draws",
            Self::Workgroups => "workgroups",
            Self::Subgroups => "subgroups",
            Self::Primitives => "primitives or instances",
            Self::Invocations => "invocations",
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Divergence {
    pub spread: Spread,
    /// The instruction at which it starts.
    pub source: Option<InstId>,
    /// The last branch that it has gone through, and the jump behind that.
    pub branch: Option<InstId>,
    pub jump: Option<InstId>,
}

impl Divergence {
    /// Of two that reach as far, the first stays.
    fn or(self, other: Self) -> Self {
        if other.spread > self.spread { other } else { self }
    }

    /// Returns whether that changes anything.
    pub fn widen(&mut self, other: Self) -> bool {
        let is_wider = other.spread > self.spread;
        *self = self.or(other);
        is_wider
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    value: Divergence,
    control: Divergence,
    /// The innermost loop in whose turns the value changes.
    changes_in: Option<InstId>,
    /// For a loop or a switch: how far those who leave it differ from those who stay.
    leavers: Divergence,
    /// For a loop: the one round it.
    outer_loop: Option<InstId>,
}

pub struct Uniformity<'a> {
    code: &'a Code<'a>,
    facts: Vec<Facts>,
    /// What is stored anywhere in each variable that only one invocation sees.
    variables: FxHashMap<Value, Divergence>,
    has_changed: bool,
}

/// A construct that a pass is in.
struct Frame {
    start: InstId,
    /// That of the condition.
    own: Divergence,
    /// Whether this is a loop with a second turn, in which those who leave it anywhere are missing everywhere.
    repeats: bool,
    /// The jumps that had been made at its start, and those of its finished arms.
    before: Jumps,
    in_arms: Jumps,
}

#[derive(Default)]
struct Position {
    frames: Vec<Frame>,
    jumps: Jumps,
    /// What decides between the edges that the last marker joins.
    join: Divergence,
    /// The loop whose head that marker is.
    head: Option<InstId>,
}

impl<'a> Uniformity<'a> {
    pub fn of(code: &'a Code<'a>) -> Self {
        let facts = vec![Facts::default(); code.function.body.len()];
        let mut this = Self { code, facts, variables: FxHashMap::default(), has_changed: true };
        for _ in 0..MOST_PASSES {
            if std::mem::take(&mut this.has_changed) {
                let mut position = Position::default();
                code.insts().for_each(|(id, _)| this.visit(id, &mut position));
            }
        }
        this
    }

    /// As `user` sees it. After a loop, that is the value of whichever turn was an invocation's last.
    pub fn value(&self, value: Value, user: InstId) -> Divergence {
        let Some(facts) = value.as_inst().map(|id| self.facts[id.index()]) else { return Divergence::default() };
        let left = self.loops_from(facts.changes_in).take_while(|&own| !self.code.is_inside(user, own));
        left.fold(facts.value, |all, own| all.or(self.facts[own.index()].leavers))
    }

    pub fn control(&self, id: InstId) -> Divergence {
        self.facts[id.index()].control
    }

    /// The innermost loop round `user` in whose turns a value changes, apart from what others do to memory.
    pub fn changes_in(&self, value: Value, user: InstId) -> Option<InstId> {
        self.loops_from(self.facts[value.as_inst()?.index()].changes_in).find(|&own| self.code.is_inside(user, own))
    }

    fn loops_from(&self, innermost: Option<InstId>) -> impl Iterator<Item = InstId> {
        std::iter::successors(innermost, |own| self.facts[own.index()].outer_loop)
    }

    /// How far the invocations have parted since they entered the construct at `depth`.
    fn parted_in(&self, position: &Position, depth: usize) -> Divergence {
        let of_frame = |frame: &Frame| match frame.repeats {
            true => self.facts[frame.start.index()].leavers,
            false => frame.own,
        };
        position.frames[depth..]
            .iter()
            .map(of_frame)
            .chain(position.jumps.within(depth))
            .fold(Divergence::default(), Divergence::or)
    }

    fn visit(&mut self, id: InstId, position: &mut Position) {
        let op = self.code.function[id].op;
        self.facts[id.index()].control = position.jumps.returns().or(self.parted_in(position, 0));
        match op {
            _ if op.opens() || op.divides() || op.closes() => self.marker(id, position),
            Op::Break | Op::BreakUnless | Op::Continue | Op::Return => self.jump(id, position),
            Op::Store => {
                let (root, stored) = (self.code.function.root(self.code.operands(id)[0]), self.operands(id));
                if self.code.shared_class(self.code.operands(id)[0]).is_none() {
                    self.has_changed |= self.variables.entry(root).or_default().widen(stored);
                }
            }
            Op::Phi => self.define(id, self.result(id).or(position.join), position.head),
            _ => self.define(id, self.result(id), None),
        }
    }

    /// The edges of a phi are no values.
    fn values_of(&self, id: InstId) -> impl Iterator<Item = Value> + use<'a> {
        let stride = if self.code.function[id].op == Op::Phi { 2 } else { 1 };
        self.code.operands(id).iter().copied().skip(stride - 1).step_by(stride)
    }

    fn operands(&self, id: InstId) -> Divergence {
        self.values_of(id).fold(Divergence::default(), |all, operand| all.or(self.value(operand, id)))
    }

    fn result(&self, id: InstId) -> Divergence {
        let mut inherited = self.operands(id);
        if self.code.function[id].op == Op::Load {
            if self.code.shared_class(self.code.operands(id)[0]) == Some(spirv::StorageClass::Workgroup) {
                inherited.widen(Divergence { spread: Spread::Workgroups, source: Some(id), ..Divergence::default() });
            }
            inherited.widen(
                self.variables.get(&self.code.function.root(self.code.operands(id)[0])).copied().unwrap_or_default(),
            );
        }
        match sources::effect(self.code, id, |operand| self.value(operand, id).spread) {
            Effect::Keeps => inherited,
            Effect::Sets(spread) => Divergence { spread, source: Some(id), ..Divergence::default() },
            Effect::Caps(spread) => Divergence { spread: spread.min(inherited.spread), ..inherited },
        }
    }

    fn define(&mut self, id: InstId, divergence: Divergence, head: Option<InstId>) {
        let loops = self.values_of(id).filter_map(|operand| self.changes_in(operand, id));
        let changes_in = head.or(loops.max_by_key(|own| own.index()));
        let facts = &mut self.facts[id.index()];
        self.has_changed |= facts.value.widen(divergence);
        facts.changes_in = changes_in;
    }

    fn condition(&self, id: InstId) -> Divergence {
        let value = self.code.operands(id).first().map_or(Divergence::default(), |&value| self.value(value, id));
        Divergence { branch: Some(id), jump: None, ..value }
    }

    fn marker(&mut self, id: InstId, position: &mut Position) {
        let op = self.code.function[id].op;
        position.head = matches!(op, Op::Loop(_)).then_some(id);
        if op.opens() {
            let is_loop = |frame: &&Frame| matches!(self.code.function[frame.start].op, Op::Loop(_));
            self.facts[id.index()].outer_loop = position.frames.iter().rfind(is_loop).map(|frame| frame.start);
            let repeats = position.head.is_some() && self.code.can_run(self.code.end_of(id));
            let (own, before) = (self.condition(id), position.jumps.clone());
            position.frames.push(Frame { start: id, own, repeats, before, in_arms: Jumps::default() });
            position.join = Divergence::default();
            return;
        }
        let (depth, jumps) = (position.frames.len().saturating_sub(1), &mut position.jumps);
        let Some(frame) = position.frames.last_mut() else { return };
        position.join = frame.own;
        if op.closes() {
            jumps.add_all(&frame.in_arms);
            position.join.widen(jumps.join(Target::NextTurn(depth)));
            position.join.widen(jumps.join(Target::Exit(depth)).or(self.facts[frame.start.index()].leavers));
            position.frames.pop();
        } else if op == Op::Continuing {
            position.join.widen(jumps.join(Target::NextTurn(depth)));
        } else if op == Op::Else || !self.code.can_run(id) {
            // No one comes here from the arm before.
            frame.in_arms.add_all(&std::mem::replace(jumps, frame.before.clone()));
        }
    }

    fn jump(&mut self, id: InstId, position: &mut Position) {
        let op = self.code.function[id].op;
        let is_loop = |frame: &Frame| matches!(self.code.function[frame.start].op, Op::Loop(_));
        let is_target = |frame: &Frame| {
            is_loop(frame) || op == Op::Break && matches!(self.code.function[frame.start].op, Op::Switch(_))
        };
        let target = position.frames.iter().rposition(is_target).filter(|_| op != Op::Return);
        let first = target.unwrap_or(0);
        let own = if op == Op::BreakUnless { self.condition(id) } else { Divergence::default() };
        let parted = self.parted_in(position, first).or(own);
        let parted = Divergence { jump: parted.jump.or(Some(id)), ..parted };
        if op == Op::Continue {
            return position.jumps.add(Target::NextTurn(first), parted);
        }
        position.jumps.add(target.map_or(Target::Return, Target::Exit), parted);
        // Whoever returns is also missing from the later turns of each loop on the way.
        for (index, frame) in position.frames.iter().enumerate().skip(first) {
            if Some(index) == target || op == Op::Return && is_loop(frame) {
                self.has_changed |= self.facts[frame.start.index()].leavers.widen(parted);
            }
        }
    }
}
