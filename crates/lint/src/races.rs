//! Accesses of two invocations of a workgroup to one element, with no barrier between them that covers its memory.
//!
//! Any barrier in the text between two accesses counts, even under a condition. Each warning rests on two invocations
//! that [`Lanes`] has found to meet.

use catalog::{Memory, codes};
use ir::{GlobalId, InstId, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Op as Spv, StorageClass};

use crate::code::{Code, Ordering, covers_workgroup};
use crate::guards::Guards;
use crate::lanes::{Lanes, Moment, Numbers, SUBGROUP};
use crate::uniformity::{Spread, Uniformity};
use crate::warning::Warning;

/// These keep the time linear in the size of the code.
const MOST_PENDING: usize = 64;
const MOST_PAIRS: usize = 2000;
const MOST_GUARDS: usize = 32;
/// Few devices have wider ones.
const WIDEST_SUBGROUP: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    Atomic,
}

#[derive(Clone, Copy)]
struct Access {
    id: InstId,
    global: GlobalId,
    class: StorageClass,
    kind: Kind,
    /// What lies between it and the instruction at hand.
    gap: Gap,
}

#[derive(Clone, Copy, Default)]
struct Gap {
    /// Whether a memory barrier covers the access.
    is_fenced: bool,
    /// A barrier for the workgroup that does not cover it.
    other_memory: Option<InstId>,
    subgroup_barrier: Option<InstId>,
}

struct OpenLoop {
    start: InstId,
    /// The accesses before its first barrier, which follow those of the turn before.
    first: Vec<Access>,
    has_barrier: bool,
}

struct Finder<'a> {
    code: &'a Code<'a>,
    uniformity: &'a Uniformity<'a>,
    guards: Guards,
    lanes: Lanes<'a>,
    /// The values that a broadcast takes from one lane of each subgroup. What the others load there is thrown away.
    broadcast: FxHashMap<Value, u32>,
    /// The accesses since the last barrier that covers them.
    pending: Vec<Access>,
    loops: Vec<OpenLoop>,
    pairs_left: usize,
    reported: FxHashSet<GlobalId>,
    warnings: &'a mut Vec<Warning>,
}

pub fn check(code: &Code, uniformity: &Uniformity, warnings: &mut Vec<Warning>) {
    let Some(size) = code.workgroup_size() else { return };
    let (guards, lanes, (pending, loops, reported)) =
        (Guards::of(code), Lanes::new(code, uniformity, size), Default::default());
    let mut finder = Finder {
        code,
        uniformity,
        guards,
        lanes,
        broadcast: broadcast_values(code),
        pending,
        loops,
        pairs_left: MOST_PAIRS,
        reported,
        warnings,
    };
    for (id, inst) in code.insts() {
        match (inst.op, code.ordering(id)) {
            (Op::Loop(_), _) => finder.loops.push(OpenLoop { start: id, first: Vec::new(), has_barrier: false }),
            (Op::EndLoop, _) => finder.end_loop(id),
            (Op::Call(_), _) => finder.forget(),
            // An atomic that orders memory may be a lock.
            (_, Some(ordering)) if code.is_atomic(id) && !ordering.is_relaxed() => finder.forget(),
            (_, Some(ordering)) if !code.is_atomic(id) => finder.barrier(id, ordering),
            _ => finder.access(id).into_iter().for_each(|access| finder.add(access)),
        }
    }
}

fn broadcast_values(code: &Code) -> FxHashMap<Value, u32> {
    let taken = |id| match (code.opcode(id)?, code.operands(id)) {
        (Spv::GroupNonUniformBroadcast | Spv::GroupNonUniformShuffle, &[_, value, lane]) => {
            Some((value, code.integer(lane)?))
        }
        _ => None,
    };
    code.insts().filter_map(|(id, _)| taken(id)).collect()
}

impl Finder<'_> {
    fn access(&self, id: InstId) -> Option<Access> {
        let inst = &self.code.function[id];
        let kind = match inst.op {
            Op::Load => Kind::Read,
            Op::Store => Kind::Write,
            _ if self.code.is_atomic(id) && self.code.opcode(id) != Some(Spv::AtomicLoad) => Kind::Atomic,
            _ => return None,
        };
        let place = self.code.operands(id)[0];
        let (class, (global, _)) = (self.code.shared_class(place)?, self.code.global(place)?);
        (!inst.memory.intersects(Memory::VOLATILE | Memory::READ_ONLY)).then_some(Access {
            id,
            global,
            class,
            kind,
            gap: Gap::default(),
        })
    }

    fn forget(&mut self) {
        self.pending.clear();
        self.loops.iter_mut().for_each(|open| open.has_barrier = true);
    }

    fn barrier(&mut self, id: InstId, ordering: Ordering) {
        let waits = ordering.execution.is_some_and(covers_workgroup);
        self.loops.iter_mut().for_each(|open| open.has_barrier |= waits || !covers_workgroup(ordering.scope));
        self.pending.retain_mut(|Access { class, kind, gap, .. }| {
            gap.is_fenced |= ordering.names(*class) && covers_workgroup(ordering.scope);
            if waits {
                gap.other_memory.get_or_insert(id);
            } else if !covers_workgroup(ordering.scope) {
                gap.subgroup_barrier = Some(id);
            }
            gap.other_memory.is_none() || !gap.is_fenced && *kind != Kind::Read
        });
        if waits {
            self.reported.clear();
        }
    }

    fn add(&mut self, access: Access) {
        self.compare_with_pending(access, None);
        for open in self.loops.iter_mut().filter(|open| !open.has_barrier && open.first.len() < MOST_PENDING) {
            open.first.push(access);
        }
        // A read of a buffer is never the first of a pair that is reported.
        if access.kind != Kind::Read || access.class == StorageClass::Workgroup {
            self.pending.drain(..self.pending.len().saturating_sub(MOST_PENDING));
            self.pending.push(access);
        }
    }

    fn end_loop(&mut self, end: InstId) {
        if let Some(open) = self.loops.pop().filter(|_| self.code.can_run(end)) {
            open.first.into_iter().for_each(|access| self.compare_with_pending(access, Some(open.start)));
        }
    }

    fn compare_with_pending(&mut self, later: Access, second_turn: Option<InstId>) {
        for index in (0..self.pending.len()).rev() {
            let earlier = self.pending[index];
            let is_conflict = earlier.global == later.global && earlier.kind != later.kind;
            let is_in_turn = second_turn.is_none_or(|start| self.code.is_inside(earlier.id, start));
            // Many kernels write a buffer in place, by indices that only the host keeps apart.
            let is_judged = later.class == StorageClass::Workgroup
                || earlier.gap.other_memory.is_some() && later.kind == Kind::Read;
            if is_conflict && is_in_turn && is_judged && self.pairs_left > 0 && !self.reported.contains(&later.global) {
                self.pairs_left -= 1;
                // In its first turn, a loop over the others' elements often starts with an invocation's own.
                let own_loop = self.uniformity.changes_in(self.code.operands(later.id)[0], later.id);
                let own_loop = own_loop.filter(|&start| !self.code.is_inside(earlier.id, start));
                let lanes = self.meeting(earlier, later, second_turn);
                if let Some(lanes) = lanes.or_else(|| self.meeting(earlier, later, Some(own_loop?))) {
                    self.reported.insert(later.global);
                    self.warnings.push(describe(self.code, [earlier, later], lanes, second_turn.is_some()));
                }
            }
        }
    }

    fn exclude_each_other(&self, [a, b]: [InstId; 2]) -> bool {
        self.guards.at(a).take(MOST_GUARDS).any(|one| {
            let is_uniform = self
                .uniformity
                .value(self.code.operands(one.branch).first().copied().unwrap_or(Value::Literal(0)), a)
                .spread
                <= Spread::Workgroups;
            let is_same = |other: &crate::guards::Guard| {
                other.branch == one.branch || one.condition.is_some() && other.condition == one.condition
            };
            is_uniform && self.guards.at(b).take(MOST_GUARDS).any(|other| is_same(&other) && other.arm != one.arm)
        })
    }

    /// The invocations that run an instruction. None if a condition that parts them cannot be computed.
    fn active(&mut self, moment: Moment) -> Option<Vec<bool>> {
        let only = self.broadcast.get(&Value::Inst(moment.user));
        let mut active =
            Vec::from_iter((0..self.lanes.count).map(|lane| only.is_none_or(|&only| lane % SUBGROUP == only)));
        for guard in self.guards.at(moment.user).take(MOST_GUARDS) {
            let Some(&tested) = self.code.operands(guard.branch).first() else { continue };
            let is_uniform = self.uniformity.value(tested, guard.branch).spread <= Spread::Workgroups;
            match guard.condition.and_then(|condition| self.lanes.get(condition, 0, moment)) {
                Some(Numbers { is_invented: true, .. }) | None if is_uniform => {}
                Some(Numbers { is_data: true, .. }) => {}
                Some(Numbers { each, .. }) => {
                    active.iter_mut().zip(&*each).for_each(|(own, &holds)| *own &= (holds != 0) == (guard.arm == 0))
                }
                None => return None,
            }
        }
        Some(active)
    }

    /// The indices on the way to a place, outermost first.
    fn indices(&mut self, moment: Moment) -> Option<Vec<Numbers>> {
        let (mut place, mut indices) = (self.code.operands(moment.user)[0], Vec::new());
        while let Some(&[whole, index]) = place.as_inst().map(|id| self.code.operands(id)) {
            indices.insert(0, self.lanes.get(index, 0, moment)?);
            place = whole;
        }
        Some(indices)
    }

    /// Two invocations of which one makes the earlier access, and the other the later one to the same element.
    fn meeting(&mut self, earlier: Access, later: Access, second_turn: Option<InstId>) -> Option<[usize; 2]> {
        let is_one_turn = second_turn.is_none_or(|start| !self.code.is_inside(earlier.id, start));
        if is_one_turn && self.exclude_each_other([earlier.id, later.id]) {
            return None;
        }
        let moments = [Moment { user: earlier.id, second_turn: None }, Moment { user: later.id, second_turn }];
        let (indices, active) = (
            [self.indices(moments[0])?, self.indices(moments[1])?],
            [self.active(moments[0])?, self.active(moments[1])?],
        );
        let writes_by_data =
            |side: usize| [earlier, later][side].kind == Kind::Write && indices[side].iter().any(|index| index.is_data);
        if writes_by_data(0) || writes_by_data(1) {
            return None;
        }
        let depth = indices[0].len().min(indices[1].len());
        let element = |side: usize, lane: usize| {
            indices[side][..depth].iter().fold(0_u64, |all, index| all.rotate_left(21) ^ u64::from(index.each[lane]))
        };
        let lanes = |side: usize| active[side].iter().enumerate().filter(|lane| *lane.1).map(|lane| lane.0);
        let writer =
            usize::from(earlier.kind == Kind::Read || earlier.kind == Kind::Atomic && later.kind == Kind::Write);
        let writers: FxHashMap<u64, usize> = lanes(writer).rev().map(|lane| (element(writer, lane), lane)).collect();
        let is_plain = ![earlier.kind, later.kind].contains(&Kind::Atomic);
        lanes(1 - writer).find_map(|reader| {
            let wanted = element(1 - writer, reader);
            // Whoever writes an element itself reads what it meant to.
            let is_own = is_plain && active[writer][reader] && element(writer, reader) == wanted;
            let group = if earlier.gap.subgroup_barrier.is_some() && earlier.gap.other_memory.is_none() {
                WIDEST_SUBGROUP
            } else {
                1
            };
            let other = *writers.get(&wanted).filter(|&&other| !is_own && other / group != reader / group)?;
            Some(if writer == 0 { [other, reader] } else { [reader, other] })
        })
    }
}

fn describe(code: &Code, [earlier, later]: [Access; 2], [first, second]: [usize; 2], is_next_turn: bool) -> Warning {
    let verb = |access: Access| if access.kind == Kind::Read { "reads" } else { "writes" };
    let name = code.name_of(later.global).unwrap_or("the buffer".to_owned());
    let turn = if is_next_turn { ", in the loop's turn before" } else { "" };
    let race =
        format!("invocation {second} {} an element of {name} that invocation {first} {}", verb(later), verb(earlier));
    let warning = match (earlier.gap.other_memory, earlier.gap.subgroup_barrier) {
        (Some(barrier), _) => Warning::new(
            code,
            codes::NARROW_SCOPE,
            barrier,
            format!("this barrier does not cover the memory that it guards: {race}"),
        )
        .label(code, later.id, format!("the second {} it here", verb(later)))
        .help("add a memory barrier for that kind of memory before it, or name the kind in its semantics"),
        (None, Some(barrier)) => {
            Warning::new(code, codes::NARROW_SCOPE, barrier, format!("this barrier covers only a subgroup, but {race}"))
                .label(code, later.id, format!("the second {} it here", verb(later)))
                .help("use a barrier for the whole workgroup")
        }
        (None, None) => Warning::new(code, codes::SHARED_RACE, later.id, format!("{race}, with no barrier between"))
            .help("put a barrier between the two, where all invocations reach it"),
    };
    warning.label(code, earlier.id, format!("invocation {first} {} it here{turn}", verb(earlier)))
}
