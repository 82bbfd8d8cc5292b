//! The blocks that a body's markers stand for, and which of them dominate which.
//!
//! Only what can run has a block. A block is numbered after its dominator.

use catalog::Effect;
use smallvec::{SmallVec, smallvec};
use source::{Arena, Id, List, Pool};

use crate::{Function, InstId, Module, Op, Value};

pub type BlockId = Id<BasicBlock>;

#[derive(Clone, Copy, Debug)]
pub struct BasicBlock {
    /// The nearest block that every path to this one goes through. None for the first.
    pub dominator: Option<BlockId>,
    /// The block's place in a walk of the dominator tree, and the place after all that it dominates.
    pub order: (u32, u32),
    edges: List<InstId>,
}

pub struct Flow {
    pub blocks: Arena<BasicBlock>,
    /// The block that control is in before each instruction, and at the end of the body.
    before: Vec<Option<BlockId>>,
    edges: Pool<InstId>,
}

struct Construct {
    opener: InstId,
    /// The edges so far to its end, and to its `Continuing`.
    exits: SmallVec<[InstId; 4]>,
    continues: SmallVec<[InstId; 4]>,
    /// The depths of the constructs that `Break` and `Continue` refer to here.
    breakable: usize,
    continuable: usize,
}

impl Flow {
    /// The markers of `function` must be properly nested.
    pub fn new(module: &Module, function: &Function) -> Self {
        let before = Vec::with_capacity(function.body.len() + 1);
        let mut flow = Self { blocks: Arena::default(), before, edges: Pool::default() };
        let first = flow.blocks.add(BasicBlock { dominator: None, order: (0, 1), edges: List::EMPTY });
        flow.before.push(Some(first));
        let (mut open, mut current) = (Vec::new(), Some(first));
        for (id, inst) in function.insts() {
            current = match inst.op {
                Op::Intrinsic(known) if module.intrinsics[known].effect == Effect::Terminates => None,
                Op::Return | Op::Unreachable => None,
                op if op.opens() => flow.open(function, id, &mut open),
                op if op.divides() || op.closes() || op.jumps() => flow.transfer(op, id, &mut open),
                _ => current,
            };
            flow.before.push(current);
        }
        flow.number_dominator_tree();
        flow
    }

    /// The block of an instruction. For a marker or jump, that is the block that it ends.
    pub fn block(&self, id: InstId) -> Option<BlockId> {
        self.before[id.index()]
    }

    /// The block that control is in after an instruction.
    pub fn block_after(&self, id: InstId) -> Option<BlockId> {
        self.before[id.index() + 1]
    }

    /// The markers and jumps that lead to a block, without those that cannot run.
    pub fn edges(&self, block: BlockId) -> &[InstId] {
        &self.edges[self.blocks[block].edges]
    }

    /// A block dominates itself.
    pub fn dominates(&self, outer: BlockId, inner: BlockId) -> bool {
        let (start, end) = self.blocks[outer].order;
        (start..end).contains(&self.blocks[inner].order.0)
    }

    /// Whether `definition` has run whenever `user` does.
    pub fn is_available(&self, definition: InstId, user: InstId) -> bool {
        definition.index() < user.index()
            && self.block(definition).zip(self.block(user)).is_some_and(|(outer, inner)| self.dominates(outer, inner))
    }

    fn open(&mut self, function: &Function, id: InstId, open: &mut Vec<Construct>) -> Option<BlockId> {
        let (op, depth) = (function[id].op, open.len());
        let (breakable, continuable) = open.last().map_or((0, 0), |outer| (outer.breakable, outer.continuable));
        let (can_skip, breakable, continuable) = match op {
            Op::If(_) => (true, breakable, continuable),
            Op::Loop(_) => (false, depth, depth),
            _ => (function.operands_of(id).contains(&Value::Literal(Op::NO_ARM)), depth, continuable),
        };
        let exits = if can_skip { smallvec![id] } else { SmallVec::new() };
        open.push(Construct { opener: id, exits, continues: SmallVec::new(), breakable, continuable });
        if matches!(op, Op::Switch(_)) { None } else { self.enter(&[id]) }
    }

    fn transfer(&mut self, op: Op, id: InstId, open: &mut Vec<Construct>) -> Option<BlockId> {
        let inner = open.last_mut()?;
        let Construct { opener, breakable, continuable, .. } = *inner;
        match op {
            Op::Else => {
                inner.exits[0] = id;
                self.enter(&[opener])
            }
            Op::Case => self.enter(&[opener, id]),
            Op::Continuing => {
                inner.continues.push(id);
                self.enter(&inner.continues)
            }
            Op::BreakUnless => {
                inner.exits.push(id);
                self.enter(&[id])
            }
            Op::Break => {
                open[breakable].exits.push(id);
                None
            }
            Op::Continue => {
                open[continuable].continues.push(id);
                None
            }
            Op::EndLoop => {
                if let Some(header) = self.block(id).and(self.block_after(opener)) {
                    self.blocks[header].edges = self.edges.add(&[opener, id]);
                }
                self.enter(&open.pop()?.exits)
            }
            _ => {
                inner.exits.push(id);
                self.enter(&open.pop()?.exits)
            }
        }
    }

    /// Begins a block, if any of the edges to it can run.
    fn enter(&mut self, edges: &[InstId]) -> Option<BlockId> {
        // From the last edge to the first, the walks up the tree do not overlap.
        let sources = edges.iter().rev().filter_map(|&edge| self.block(edge));
        let dominator = sources.reduce(|a, b| self.common_dominator(a, b))?;
        let edges = self.edges.add_all(edges.iter().copied().filter(|edge| self.before[edge.index()].is_some()));
        Some(self.blocks.add(BasicBlock { dominator: Some(dominator), order: (0, 1), edges }))
    }

    fn common_dominator(&self, mut a: BlockId, mut b: BlockId) -> BlockId {
        while a != b {
            let later = if a.index() > b.index() { &mut a } else { &mut b };
            *later = self.blocks[*later].dominator.unwrap_or(Id::new(0));
        }
        a
    }

    fn number_dominator_tree(&mut self) {
        let mut sizes = vec![1; self.blocks.len()];
        for (id, block) in self.blocks.iter().rev() {
            if let Some(dominator) = block.dominator {
                sizes[dominator.index()] += sizes[id.index()];
            }
        }
        // Until the walk is over, the end of a block's range is where its next child starts.
        for id in self.blocks.ids() {
            if let Some(dominator) = self.blocks[id].dominator {
                let start = self.blocks[dominator].order.1;
                self.blocks[dominator].order.1 += sizes[id.index()];
                self.blocks[id].order = (start, start + 1);
            }
        }
    }
}
