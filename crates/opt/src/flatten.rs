//! Removes constructs that steer nothing: a switch or loop that control runs straight through, and an
//! `If` that only chooses between values.

use std::cell::OnceCell;

use ir::effects::is_speculatable;
use ir::{Builder, Flow, Function, InstId, Module, Op, TypeId, Value};
use spirv::Op as Spv;

use crate::nesting::{Nesting, between, next, phis_after};
use crate::rewrite::{Rewriter, take_body};

/// How many instructions may run in vain, and how many selections there may be, in place of a branch.
const MOST_SPECULATED: usize = 2;
const MOST_SELECTED: usize = 4;

#[derive(Clone, Copy)]
enum Change {
    None,
    Drop,
    /// For a phi: the one edge that is left.
    Follow(InstId),
    /// For a phi: the `If`, and the edges for a true and a false condition.
    Select(InstId, [InstId; 2]),
}

struct Planner<'a> {
    module: &'a Module,
    function: &'a Function,
    /// Few functions have a construct that needs these.
    flow: OnceCell<Flow>,
    nesting: OnceCell<Nesting>,
    /// For each instruction, or empty as long as there are none.
    changes: Vec<Change>,
}

pub fn run(ir: &mut Builder) -> bool {
    let Builder { module, function, .. } = &*ir;
    let (flow, nesting) = Default::default();
    let mut planner = Planner { module, function, flow, nesting, changes: Vec::new() };
    for (id, inst) in function.insts() {
        match inst.op {
            Op::If(0) => planner.selection(id),
            Op::Switch(_) => planner.switch(id),
            Op::Break | Op::BreakUnless => planner.single_trip(id),
            _ => None,
        };
    }
    let Planner { changes, nesting, flow, .. } = planner;
    if !changes.is_empty() {
        let flow = flow.into_inner().unwrap_or_else(|| Flow::new(module, function));
        let nesting = nesting.into_inner().unwrap_or_else(|| Nesting::new(function));
        apply(ir, &flow, &nesting, &changes);
    }
    !changes.is_empty()
}

fn apply(ir: &mut Builder, flow: &Flow, nesting: &Nesting, changes: &[Change]) {
    let old = take_body(ir);
    let mut out = Rewriter::new(ir, &old);
    for (id, inst) in old.insts() {
        // Dead code must go, since the jump before it may.
        let owner = nesting.parent(id).filter(|_| inst.op.divides() || inst.op.closes()).unwrap_or(id);
        match changes[id.index()] {
            _ if flow.block(owner).is_none() => {}
            Change::None => out.copy(id),
            Change::Drop => {}
            Change::Follow(edge) => {
                let value = out.value_by(id, edge);
                out.set(id, value);
            }
            Change::Select(branch, edges) => {
                let [yes, no] = edges.map(|edge| out.value_by(id, edge));
                let mut condition = out.value(old.operands_of(branch)[0]);
                if out.ir.module.target.spirv < catalog::SpirvVersion::V1_4 {
                    condition = out.ir.splat(condition, inst.ty);
                }
                out.replace(id, Op::Core(Spv::Select), &[condition, yes, no]);
            }
        }
    }
}

impl Planner<'_> {
    fn flow(&self) -> &Flow {
        self.flow.get_or_init(|| Flow::new(self.module, self.function))
    }

    fn nesting(&self) -> &Nesting {
        self.nesting.get_or_init(|| Nesting::new(self.function))
    }

    fn drop(&mut self, id: InstId) {
        self.changes.resize(self.function.body.len(), Change::None);
        self.changes[id.index()] = Change::Drop;
    }

    fn drop_marker(&mut self, marker: InstId, for_phis: Change) {
        self.drop(marker);
        phis_after(self.function, marker).for_each(|phi| self.changes[phi.index()] = for_phis);
    }

    fn selection(&mut self, start: InstId) -> Option<()> {
        // If this is the end of an inner construct, that is not cheap.
        let (function, after) = (self.function, between(next(start), InstId::new(self.function.body.len())));
        let end = after.take(MOST_SPECULATED + 2).find(|&id| function[id].op == Op::EndIf)?;
        let mut inside = between(next(start), end);
        let phis = phis_after(function, end);
        let is_selectable =
            |ty: TypeId| ty.numeric().is_some_and(|shape| !shape.is_matrix() && !shape.scalar.is_encoded());
        let is_cheap = |inst: &ir::Inst| {
            is_selectable(inst.ty) && is_single_step(inst.op) && is_speculatable(self.module, function, inst)
        };
        let fits = inside.clone().all(|id| function[id].op == Op::Else || is_cheap(&function[id]))
            && phis.clone().count() <= MOST_SELECTED
            && phis.clone().all(|phi| is_selectable(function[phi].ty));
        fits.then(|| {
            let middle = inside.find(|&id| function[id].op == Op::Else);
            [start].into_iter().chain(middle).for_each(|marker| self.drop(marker));
            self.drop_marker(end, Change::Select(start, middle.map_or([end, start], |middle| [middle, end])));
        })
    }

    /// The only edge to the end of a construct, if it is not in another construct.
    fn plain_exit(&self, start: InstId) -> Option<InstId> {
        let &[exit] = self.flow().edges(self.flow().block_after(self.nesting().end(start))?) else { return None };
        (self.nesting().parent(exit) == Some(start)).then_some(exit)
    }

    fn switch(&mut self, start: InstId) -> Option<()> {
        let has_one_arm = matches!(self.function.operands_of(start), [_, Value::Literal(0)]);
        let exit = (has_one_arm && self.function[next(start)].op == Op::Case).then(|| self.plain_exit(start))??;
        self.drop(start);
        self.drop(exit);
        self.drop_marker(next(start), Change::Follow(start));
        self.drop_marker(self.nesting().end(start), Change::Follow(exit));
        Some(())
    }

    /// The loop that `exit` is directly in, if that is its only exit, and always leaves it.
    fn single_trip(&mut self, exit: InstId) -> Option<()> {
        let function = self.function;
        let is_false =
            |condition: &Value| condition.as_const().and_then(|id| self.module.constants.integer(id)) == Some(0);
        let always_leaves = function[exit].op == Op::Break
            || function[next(exit)].op == Op::EndLoop && function.operands_of(exit).iter().all(is_false);
        let start = always_leaves
            .then(|| self.nesting().parent(exit))?
            .filter(|&own| matches!(function[own].op, Op::Loop(_)))?;
        let end = self.nesting().end(start);
        let is_own_middle =
            |&id: &InstId| function[id].op == Op::Continuing && self.nesting().parent(id) == Some(start);
        let middle =
            (self.plain_exit(start) == Some(exit)).then(|| between(start, end).rev().find(is_own_middle))??;
        self.flow().block_after(middle).is_none_or(|block| self.flow().edges(block) == [middle]).then(|| {
            self.drop(exit);
            self.drop_marker(start, Change::Follow(start));
            self.drop_marker(middle, Change::Follow(middle));
            self.drop_marker(end, Change::Follow(exit));
        })
    }
}

/// Whether an operation takes a device about one step for each component.
fn is_single_step(op: Op) -> bool {
    use Spv::{Dot, FDiv, MatrixTimesVector, VectorTimesMatrix};
    matches!(op, Op::Core(op) if !matches!(op, FDiv | Dot | MatrixTimesVector | VectorTimesMatrix))
}
