//! Unrolls the loops that ask for it, and whose test comes out the same on every run.
//!
//! One call takes the innermost such loops. A `Break` or a `Continue` becomes the `Break` of a switch
//! with one arm, around all trips or around one. A loop that has both keeps its hint for the driver.

use std::cell::LazyCell;

use ir::{Builder, Function, InstId, Module, Op, Value};
use smallvec::SmallVec;
use spirv::LoopControl;

use crate::Budget;
use crate::nesting::{Nesting, between, next, phis_after};
use crate::rewrite::{Rewriter, incoming, take_body};
use crate::simplify::evaluate;

const MOST_TRIPS: usize = 1024;
/// How many instructions the test and the counters may take.
const LONGEST_TEST: usize = 32;

/// Which loops of several trips are unrolled. The others keep their hint for the driver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Which {
    None,
    /// Those whose copies let the other passes do more than a driver's would.
    Profitable,
    All,
}

struct Loop {
    start: InstId,
    test: InstId,
    middle: InstId,
    end: InstId,
    breaks: bool,
    continues: bool,
    trips: usize,
    /// If it breaks: the values that it defines and later code uses.
    escaping: Vec<InstId>,
}

pub fn run(ir: &mut Builder, which: Which, budget: &mut Budget) -> bool {
    let Builder { module, function, .. } = ir;
    let asks = |op| matches!(op, Op::Loop(Some(id)) if module.loop_hints[id].mask & LoopControl::UNROLL.bits() != 0);
    let asking: Vec<InstId> = function.insts().filter(|(_, inst)| asks(inst.op)).map(|(id, _)| id).collect();
    if asking.is_empty() {
        return false;
    }
    let (nesting, last_uses) = (Nesting::new(function), LazyCell::new(|| last_uses(function)));
    let mut chosen: Vec<Loop> = Vec::new();
    for &start in asking.iter().rev() {
        let end = nesting.end(start);
        if chosen.last().is_none_or(|later| later.start.index() > end.index())
            && let Some(mut found) = shape(function, &nesting, start)
            && let Some(trips) = count_trips(module, function, &found, most_trips(function, &found, which))
            && (!found.breaks || find_escaping(module, function, &last_uses, &mut found))
            && budget.take(trips * (end.index() - start.index()))
        {
            found.trips = trips;
            chosen.push(found);
        }
    }
    drop(last_uses);
    if chosen.is_empty() {
        return false;
    }
    let old = take_body(ir);
    let (mut out, mut position) = (Rewriter::new(ir, &old), InstId::new(0));
    for found in chosen.iter().rev() {
        between(position, found.start).for_each(|id| out.copy(id));
        Unroller { out: &mut out, nesting: &nesting, unrolled: found, exits: Vec::new() }.run();
        position = after_phis(&old, found.end);
    }
    between(position, InstId::new(old.body.len())).for_each(|id| out.copy(id));
    true
}

fn after_phis(function: &Function, marker: InstId) -> InstId {
    next(phis_after(function, marker).last().unwrap_or(marker))
}

/// For each instruction, the index of the last one that needs its value. A phi needs it at the edge.
fn last_uses(function: &Function) -> Vec<usize> {
    let mut last = vec![0; function.body.len()];
    let mut note = |value: Value, user: InstId| {
        value.as_inst().into_iter().for_each(|id| last[id.index()] = user.index().max(last[id.index()]))
    };
    for (id, inst) in function.insts() {
        match inst.op {
            Op::Phi => incoming(function, id).for_each(|(edge, value)| note(value, edge)),
            _ => function.operands_of(id).iter().for_each(|&operand| note(operand, id)),
        }
    }
    last
}

fn most_trips(function: &Function, found: &Loop, which: Which) -> usize {
    if which == Which::All || which == Which::Profitable && is_profitable(function, found) { MOST_TRIPS } else { 1 }
}

/// Copies of straight code share their values. Those of branching code only gain if they free a local array from memory.
/// A loop with another inside, or with a second exit, would be copied for little.
fn is_profitable(function: &Function, found: &Loop) -> bool {
    let inside = || between(next(found.start), found.end).map(|id| (function[id].op, function.operands_of(id)));
    let indexes_a_local = |(op, operands): (Op, &[Value])| match *operands {
        [whole, Value::Inst(index)] if op == Op::Access && index.index() > found.start.index() => {
            matches!(function.root(whole), Value::Local(_) | Value::Param(_))
        }
        _ => false,
    };
    !found.breaks
        && !found.continues
        && !inside().any(|(op, _)| matches!(op, Op::Loop(_) | Op::Return))
        && (!inside().any(|(op, _)| op.opens()) || inside().any(indexes_a_local))
}

fn shape(function: &Function, nesting: &Nesting, start: InstId) -> Option<Loop> {
    let end = nesting.end(start);
    let is_own = |id: InstId, op: Op| function[id].op == op && nesting.parent(id) == Some(start);
    let middle = between(start, end).rev().find(|&id| is_own(id, Op::Continuing))?;
    let test = between(start, middle).find(|&id| is_own(id, Op::BreakUnless))?;
    let (mut breaks, mut continues, mut switches) = (false, false, 0);
    for id in between(start, end) {
        match function[id].op {
            Op::Switch(_) => switches += 1,
            Op::EndSwitch => switches -= 1,
            op if !op.jumps() || id == test || nesting.target(id) != start => {}
            Op::Break => breaks = true,
            Op::Continue if switches == 0 && id.index() > test.index() => continues = true,
            _ => return None,
        }
    }
    (!breaks || !continues).then_some(Loop {
        start,
        test,
        middle,
        end,
        breaks,
        continues,
        trips: 0,
        escaping: Vec::new(),
    })
}

/// Returns whether a phi can take each of them.
fn find_escaping(module: &Module, function: &Function, last_uses: &[usize], found: &mut Loop) -> bool {
    found.escaping = between(found.start, found.end).filter(|id| last_uses[id.index()] > found.end.index()).collect();
    let can_join = |&id: &InstId| {
        !function.is_place(Value::Inst(id))
            && !matches!(function[id].op, Op::Intrinsic(_))
            && !module.types.contents(function[id].ty).intersects(ir::Contents::OPAQUE | ir::Contents::SPIRV)
    };
    found.escaping.iter().all(can_join)
}

/// Runs the instructions that the test depends on, until it fails.
fn count_trips(module: &mut Module, function: &Function, found: &Loop, most: usize) -> Option<usize> {
    let (condition, body) = (function.operands_of(found.test)[0], after_phis(function, found.start));
    let by = |phi: InstId, edge: InstId| incoming(function, phi).find(|pair| pair.0 == edge).map(|pair| pair.1);
    let (mut steps, mut counters, mut waiting) = (Vec::new(), Vec::new(), vec![condition]);
    while let Some(value) = waiting.pop() {
        let Value::Inst(id) = value else { continue };
        match function[id].op {
            _ if steps.contains(&id) || counters.contains(&id) => {}
            _ if id.index() < found.start.index() || steps.len() + counters.len() > LONGEST_TEST => return None,
            Op::Phi if id.index() < body.index() => {
                counters.push(id);
                waiting.push(by(id, found.end)?);
            }
            Op::Core(_) | Op::Math(_) => {
                steps.push(id);
                waiting.extend(function.operands_of(id));
            }
            _ => return None,
        }
    }
    steps.sort_unstable_by_key(|id| id.index());
    let mut known = SmallVec::<[(Value, Value); 8]>::new();
    let read = |known: &[(Value, Value)], value| known.iter().find(|row| row.0 == value).map_or(value, |row| row.1);
    for trip in 0..=most {
        let edge = if trip == 0 { found.start } else { found.end };
        let entering = |&phi: &InstId| Some((Value::Inst(phi), read(&known, by(phi, edge)?).as_const()?.into()));
        known = counters.iter().map(entering).collect::<Option<_>>()?;
        for &id in &steps {
            let operands: SmallVec<[Value; 4]> =
                function.operands_of(id).iter().map(|&own| read(&known, own)).collect();
            known.push((Value::Inst(id), evaluate(module, &function[id], &operands)?.into()));
        }
        if module.constants.integer(read(&known, condition).as_const()?)? == 0 {
            return Some(trip);
        }
    }
    None
}

struct Unroller<'r, 'a> {
    out: &'r mut Rewriter<'a>,
    nesting: &'r Nesting,
    unrolled: &'r Loop,
    /// Each new edge out of the loop, with the values of its results.
    exits: Vec<(InstId, Vec<Value>)>,
}

impl Unroller<'_, '_> {
    fn run(mut self) {
        let (old, &Loop { start, test, end, breaks, trips, .. }) = (self.out.old, self.unrolled);
        self.out.ir.at = old[start].at;
        if breaks {
            self.out.open_block();
        }
        for trip in 0..=trips {
            self.enter(start, if trip == 0 { start } else { end });
            self.copy(after_phis(old, start), test);
            if trip < trips {
                self.rest_of_trip();
            }
        }
        if !breaks {
            return self.enter(end, test);
        }
        self.exit(Op::EndSwitch, test);
        for (index, result) in self.results().into_iter().enumerate() {
            let operands: Vec<Value> =
                self.exits.iter().flat_map(|exit| [Value::Inst(exit.0), exit.1[index]]).collect();
            let phi = self.out.push(
                ir::Inst { op: Op::Phi, flags: old[result].flags & ir::InstFlags::NON_UNIFORM, ..old[result] },
                &operands,
            );
            self.out.set(result, phi);
        }
    }

    /// Gives the phis after a marker their values for one edge, all at once.
    fn enter(&mut self, marker: InstId, edge: InstId) {
        let values: Vec<_> = phis_after(self.out.old, marker).map(|phi| (phi, self.out.value_by(phi, edge))).collect();
        values.into_iter().for_each(|(phi, value)| self.out.set(phi, value));
    }

    fn rest_of_trip(&mut self) {
        let &Loop { test, middle, end, continues, .. } = self.unrolled;
        if continues {
            self.out.open_block();
            self.copy(next(test), middle);
            self.out.replace(middle, Op::EndSwitch, &[]);
            self.copy(next(middle), end);
        } else {
            self.copy(next(test), middle);
            self.enter(middle, middle);
            self.copy(after_phis(self.out.old, middle), end);
        }
    }

    fn copy(&mut self, first: InstId, end: InstId) {
        for id in between(first, end) {
            match self.out.old[id].op {
                Op::Break if self.nesting.target(id) == self.unrolled.start => self.exit(Op::Break, id),
                Op::Continue if self.nesting.target(id) == self.unrolled.start => self.out.replace(id, Op::Break, &[]),
                _ => self.out.copy(id),
            }
        }
    }

    /// The phis after the loop, and then the values that escape it.
    fn results(&self) -> Vec<InstId> {
        phis_after(self.out.old, self.unrolled.end).chain(self.unrolled.escaping.iter().copied()).collect()
    }

    fn exit(&mut self, op: Op, old_edge: InstId) {
        let (end, results) = (self.unrolled.end, self.results());
        let value = |result: InstId| match result.index() > end.index() {
            true => self.out.value_by(result, old_edge),
            false => self.out.value(Value::Inst(result)),
        };
        let values = results.into_iter().map(value).collect();
        self.exits.push((self.out.ir.mark(op, &[]), values));
    }
}
