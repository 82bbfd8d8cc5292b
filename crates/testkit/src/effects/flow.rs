//! Follows every path through structured control flow, and joins the paths again where they merge.

use std::collections::BTreeMap;

use spirv::Op;

use super::blocks::{Block, label, merge_targets, terminator};
use super::compute::opaque;
use super::execute::Machine;
use super::term::Term;
use crate::module::Instruction;

/// The second round shows what the first has changed. After it, a loop is left whatever its condition says.
const ROUNDS: usize = 2;

/// No id is 0, so this can be the target of a return and the variable for its value.
const RETURN: u32 = 0;

/// The values of the invocation's own variables, and of each `OpPhi` that is about to run.
pub(super) type Memory = BTreeMap<u32, Term>;

struct Edge {
    target: u32,
    /// When it is taken, given that the construct around it was entered.
    condition: Term,
    memory: Memory,
}

/// Takes the edges to `target` out of `edges`, as one.
fn join(edges: &mut Vec<Edge>, target: u32) -> Option<Edge> {
    let mut arriving: Vec<Edge> = edges.extract_if(.., |edge| edge.target == target).collect();
    // The first edge also gives the values for when none is taken, so the order of the blocks must not choose it.
    arriving.sort_by_key(|edge| edge.condition.digest());
    arriving.into_iter().reduce(|mut joined, edge| {
        for (variable, value) in edge.memory {
            let other = joined.memory.entry(variable).or_insert_with(|| value.clone());
            *other = Term::choice(&edge.condition, &value, other);
        }
        Edge { condition: joined.condition.or(&edge.condition), ..joined }
    })
}

impl Machine<'_> {
    /// Runs a function in place, and gives its result.
    pub(super) fn call(&mut self, function: u32, arguments: &[Term]) -> Term {
        let code = self.module.code_from(function);
        let code = &code[..code.iter().take_while(|instruction| instruction.op() != Op::FunctionEnd).count()];
        let mut blocks = code.chunk_by(|_, next| next.op() != Op::Label);
        let parameters = blocks.next().into_iter().flatten().filter(|each| each.op() == Op::FunctionParameter);
        self.values.extend(parameters.filter_map(|parameter| parameter.result).zip(arguments.iter().cloned()));
        let (blocks, guard) = (self.module.structured_order(blocks.collect()), self.guard.clone());
        let Some(first) = blocks.first() else { return Term::undefined() };
        let entry = Edge { target: label(first), condition: Term::number(true), memory: self.memory.clone() };
        let exit = join(&mut self.run_blocks(&blocks, vec![entry], &guard), RETURN);
        self.guard = guard;
        self.memory = exit.map_or_else(|| self.memory.clone(), |exit| exit.memory);
        self.memory.remove(&RETURN).unwrap_or_else(Term::undefined)
    }

    /// Gives the edges that leave `blocks`, which run if `guard` holds.
    fn run_blocks(&mut self, blocks: &[Block], mut edges: Vec<Edge>, guard: &Term) -> Vec<Edge> {
        for (position, block) in blocks.iter().enumerate() {
            let Some(entry) = join(&mut edges, label(block)) else { continue };
            let leaving = self.run_construct(&blocks[position..], entry.memory, &guard.and(&entry.condition));
            edges.extend(
                leaving.into_iter().map(|edge| Edge { condition: entry.condition.and(&edge.condition), ..edge }),
            );
        }
        edges
    }

    /// Runs the first block and, if that is a header, all up to its merge block.
    fn run_construct(&mut self, blocks: &[Block], memory: Memory, guard: &Term) -> Vec<Edge> {
        let (header, mut edges) = (blocks[0], self.run_block(blocks[0], memory, guard));
        let Some(&merge) = merge_targets(header).first() else { return edges };
        let inside = &blocks[1..blocks.iter().take_while(|block| label(block) != merge).count()];
        edges = self.run_blocks(inside, edges, guard);
        for _ in 1..ROUNDS {
            let Some(back) = join(&mut edges, label(header)) else { break };
            let guard = guard.and(&back.condition);
            let again = self.run_block(header, back.memory, &guard);
            let again = self.run_blocks(inside, again, &guard);
            edges.extend(again.into_iter().map(|edge| Edge { condition: back.condition.and(&edge.condition), ..edge }));
        }
        edges.iter_mut().filter(|edge| edge.target == label(header)).for_each(|edge| edge.target = merge);
        let merged = join(&mut edges, merge);
        edges.into_iter().chain(merged).collect()
    }

    fn run_block(&mut self, block: Block, memory: Memory, guard: &Term) -> Vec<Edge> {
        (self.memory, self.guard) = (memory, guard.clone());
        block.iter().for_each(|instruction| self.execute(instruction));
        let possible = self.targets(terminator(block)).into_iter().filter(|(_, condition)| condition.bits() != Some(0));
        possible
            .map(|(target, condition)| Edge { target, condition, memory: self.carried(label(block), target) })
            .collect()
    }

    /// Each successor, with the condition for going there.
    fn targets(&mut self, terminator: &Instruction) -> Vec<(u32, Term)> {
        match (terminator.op(), &terminator.operands[..]) {
            (Op::Branch, &[target]) => vec![(target, Term::number(true))],
            (Op::BranchConditional, &[condition, yes, no, ..]) => {
                vec![(yes, self.value(condition)), (no, self.value(condition).not())]
            }
            (Op::Switch, &[selector, default, ..]) => self.cases(selector, default, self.module.cases(terminator)),
            (Op::Return | Op::ReturnValue, result) => {
                self.memory.extend(result.first().map(|&result| (RETURN, self.value(result))));
                vec![(RETURN, Term::number(true))]
            }
            _ => Vec::new(),
        }
    }

    fn cases(&self, selector: u32, default: u32, mut cases: Vec<(u64, u32)>) -> Vec<(u32, Term)> {
        cases.retain(|&(_, target)| target != default);
        cases.sort();
        let (mut targets, mut unmatched) = (Vec::new(), Term::number(true));
        for (number, target) in cases {
            let matches = opaque(Op::IEqual, &[self.value(selector), Term::number(number)]).test();
            targets.push((target, unmatched.and(&matches)));
            unmatched = unmatched.and(&matches.not());
        }
        targets.into_iter().chain([(default, unmatched)]).collect()
    }

    /// The memory, with the values that the edge gives to the `OpPhi`s of its target.
    fn carried(&self, source: u32, target: u32) -> Memory {
        let block =
            self.module.code_from(target).iter().skip(1).take_while(|instruction| instruction.op() != Op::Label);
        let incoming = |phi: &Instruction| {
            let pair = phi.operands.chunks_exact(2).find(|pair| pair[1] == source)?;
            Some((phi.result?, self.value(pair[0])))
        };
        let phis = block.filter(|instruction| instruction.op() == Op::Phi).filter_map(incoming);
        self.memory.clone().into_iter().chain(phis).collect()
    }
}
