//! The blocks of a function, and an order in which to run them.

use std::collections::HashMap;

use spirv::Op;

use crate::module::{Instruction, Module, literal_bits};

/// From a label to the next.
pub(super) type Block<'m> = &'m [Instruction];

pub(super) fn label(block: Block) -> u32 {
    block[0].result.expect("a block starts with its label")
}

pub(super) fn terminator(block: Block<'_>) -> &Instruction {
    block.iter().rfind(|instruction| !matches!(instruction.op(), Op::Line | Op::NoLine)).unwrap_or(&block[0])
}

/// The merge block of a header, and then the continue target of a loop.
pub(super) fn merge_targets(block: Block<'_>) -> &[u32] {
    let targets = block.iter().find_map(|instruction| match instruction.op() {
        Op::SelectionMerge => instruction.operands.get(..1),
        Op::LoopMerge => instruction.operands.get(..2),
        _ => None,
    });
    targets.unwrap_or_default()
}

impl Module {
    /// An order in which only back edges lead back, and each construct lies between its header and its merge block.
    pub(super) fn structured_order<'m>(&self, blocks: Vec<Block<'m>>) -> Vec<Block<'m>> {
        let (mut unvisited, mut order) = (blocks.iter().map(|&block| (label(block), block)).collect(), Vec::new());
        if let Some(first) = blocks.first() {
            self.add_in_postorder(label(first), &mut unvisited, &mut order);
        }
        order.reverse();
        order
    }

    fn add_in_postorder<'m>(&self, id: u32, unvisited: &mut HashMap<u32, Block<'m>>, order: &mut Vec<Block<'m>>) {
        let Some(block) = unvisited.remove(&id) else { return };
        for next in merge_targets(block).iter().copied().chain(self.successors(terminator(block))) {
            self.add_in_postorder(next, unvisited, order);
        }
        order.push(block);
    }

    fn successors(&self, terminator: &Instruction) -> Vec<u32> {
        match (terminator.op(), &terminator.operands[..]) {
            (Op::Branch, &[target]) => vec![target],
            (Op::BranchConditional, &[_, yes, no, ..]) => vec![yes, no],
            (Op::Switch, &[_, default, ..]) => {
                self.cases(terminator).iter().map(|case| case.1).chain([default]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The number and the target of each case.
    pub(super) fn cases(&self, switch: &Instruction) -> Vec<(u64, u32)> {
        let ty = self.definition(switch.operands[0]).and_then(|selector| self.type_of(selector));
        let words = ty.map_or(1, |ty| ty.operands[0].div_ceil(32) as usize);
        switch.operands[2..].chunks_exact(words + 1).map(|case| (literal_bits(&case[..words]), case[words])).collect()
    }
}
