//! Turns the locals that are only loaded and stored as a whole into SSA values.
//!
//! A variable may need a phi at the iterated dominance frontier of its stores (Cytron et al.). In
//! structured code that is a few blocks for each construct around a store. A phi is only made once a
//! load turns out to need it, so the work follows the accesses, and not the size of the function.

use ir::{BlockId, Builder, Contents, Flow, Inst, InstFlags, InstId, Local, LocalId, Op, Value};
use rustc_hash::FxHashMap;

use crate::rewrite::{Rewriter, take_body};
use ir::effects::is_ordered;

pub fn run(ir: &mut Builder) -> bool {
    let accesses = promotable_accesses(ir);
    if accesses.is_empty() {
        return false;
    }
    let (flow, length) = (Flow::new(&ir.module, &ir.function), ir.function.body.len());
    let (frontiers, phis) = (frontiers(&flow), vec![Vec::new(); flow.blocks.len()]);
    let mut promoter = Promoter { ir, flow: &flow, frontiers, phis, results: vec![None; length] };
    for of_one in accesses.chunk_by(|a, b| a.0 == b.0) {
        promoter.variable(of_one[0].0, of_one.iter().map(|access| access.1));
    }
    let Promoter { mut phis, results, .. } = promoter;
    let old = take_body(ir);
    let mut out = Rewriter::new(ir, &old);
    for (id, inst) in old.insts().take(length) {
        match results[id.index()].map(|value| out.value(value)) {
            Some(value) if inst.op == Op::Store => note(&mut out, id, value),
            Some(value) if inst.flags.contains(InstFlags::NON_UNIFORM) && value.as_const().is_none() => {
                out.replace(id, Op::Core(spirv::Op::CopyObject), &[value])
            }
            Some(value) => out.set(id, value),
            None => out.copy(id),
        }
        if let Some(block) = flow.block_after(id) {
            phis[block.index()].drain(..).for_each(|phi| out.copy(phi));
        }
    }
    true
}

/// Leaves word for a debugger where a named variable was stored.
fn note(out: &mut Rewriter, store: InstId, value: Value) {
    if out.ir.module.debug.is_wanted()
        && let Value::Local(local) = out.old.operands_of(store)[0]
        && out.ir.function.locals[local].name != source::Symbol::EMPTY
    {
        let variable = out.ir.module.debug.variables.add(out.ir.function.locals[local]);
        out.replace(store, Op::Note(variable), &[value]);
    }
}

/// The loads and stores of the variables that can be promoted, by variable and then in order.
fn promotable_accesses(ir: &Builder) -> Vec<(LocalId, InstId)> {
    let function = &ir.function;
    let is_plain = |local: &Local| !ir.module.types.contents(local.ty).intersects(Contents::IMMOVABLE);
    let mut is_promotable: Vec<bool> = function.locals.values().iter().map(is_plain).collect();
    let mut accesses = Vec::new();
    for (id, inst) in function.insts().filter(|(_, inst)| inst.op != Op::Nop) {
        for &operand in function.operands_of(id) {
            if let Value::Local(local) = operand {
                is_promotable[local.index()] &= matches!(inst.op, Op::Load | Op::Store) && !is_ordered(inst.memory);
                accesses.push((local, id));
            }
        }
    }
    accesses.retain(|access| is_promotable[access.0.index()]);
    accesses.sort_by_key(|access| access.0.index());
    accesses
}

/// For each block, the joins at which its dominance ends.
fn frontiers(flow: &Flow) -> Vec<Vec<BlockId>> {
    let mut frontiers = vec![Vec::new(); flow.blocks.len()];
    for (join, block) in flow.blocks.iter() {
        for &edge in flow.edges(join) {
            let mut runner = flow.block(edge);
            while let Some(inner) = runner.filter(|_| runner != block.dominator)
                && frontiers[inner.index()].last() != Some(&join)
            {
                frontiers[inner.index()].push(join);
                runner = flow.blocks[inner].dominator;
            }
        }
    }
    frontiers
}

/// What a block does to one variable.
#[derive(Clone, Copy, Default)]
struct Definition {
    is_join: bool,
    phi: Option<InstId>,
    last_stored: Option<Value>,
}

struct Variable {
    local: Local,
    definitions: FxHashMap<BlockId, Definition>,
    /// From which place in the walk of the dominator tree on which block is the nearest that defines it.
    timeline: Vec<(u32, Option<BlockId>)>,
    /// The phis that have no operands yet.
    unfinished: Vec<(BlockId, InstId)>,
}

struct Promoter<'a> {
    /// New phis are appended to its function, and moved to their blocks at the end.
    ir: &'a mut Builder,
    flow: &'a Flow,
    frontiers: Vec<Vec<BlockId>>,
    phis: Vec<Vec<InstId>>,
    /// For each access to a promoted variable, the value that it reads or writes.
    results: Vec<Option<Value>>,
}

impl Promoter<'_> {
    fn variable(&mut self, id: LocalId, accesses: impl Iterator<Item = InstId>) {
        let local = self.ir.function.locals[id];
        let mut variable =
            Variable { local, definitions: FxHashMap::default(), timeline: Vec::new(), unfinished: Vec::new() };
        // The loads that no store in their own block precedes.
        let mut exposed = Vec::new();
        for access in accesses {
            let stored = self.ir.function.operands_of(access).get(1).copied();
            self.results[access.index()] = match self.flow.block(access) {
                None => Some(self.ir.module.constants.undefined(local.ty).into()),
                Some(block) if stored.is_some() => {
                    variable.definitions.entry(block).or_default().last_stored = stored;
                    stored
                }
                Some(block) => {
                    let known = variable.definitions.get(&block).and_then(|definition| definition.last_stored);
                    exposed.extend(known.is_none().then_some((block, access)));
                    known
                }
            };
        }
        if exposed.is_empty() {
            return;
        }
        self.find_joins(&mut variable);
        variable.timeline = self.timeline(&variable);
        for (block, load) in exposed {
            self.results[load.index()] = Some(match variable.definitions.get(&block) {
                Some(definition) if definition.is_join => self.phi(&mut variable, block),
                _ => self.value_after(&mut variable, self.flow.blocks[block].dominator),
            });
        }
        while let Some((block, phi)) = variable.unfinished.pop() {
            let flow = self.flow;
            let pair = |&edge: &InstId| [Value::Inst(edge), self.value_after(&mut variable, flow.block(edge))];
            let operands: Vec<Value> = flow.edges(block).iter().flat_map(pair).collect();
            self.ir.function[phi].operands = self.ir.function.operands.add(&operands);
        }
    }

    fn find_joins(&self, variable: &mut Variable) {
        let mut waiting: Vec<BlockId> = variable.definitions.keys().copied().collect();
        while let Some(block) = waiting.pop() {
            for &join in &self.frontiers[block.index()] {
                if !std::mem::replace(&mut variable.definitions.entry(join).or_default().is_join, true) {
                    waiting.push(join);
                }
            }
        }
    }

    fn timeline(&self, variable: &Variable) -> Vec<(u32, Option<BlockId>)> {
        let order = |block: BlockId| self.flow.blocks[block].order;
        let mut blocks: Vec<BlockId> = variable.definitions.keys().copied().collect();
        blocks.sort_unstable_by_key(|&block| order(block));
        let (mut timeline, mut open) = (vec![(0, None)], Vec::new());
        for block in blocks.into_iter().map(Some).chain([None]) {
            let start = block.map_or(u32::MAX, |block| order(block).0);
            while let Some(ended) = open.pop_if(|outer| order(*outer).1 <= start) {
                timeline.push((order(ended).1, open.last().copied()));
            }
            open.extend(block);
            timeline.push((start, block));
        }
        timeline
    }

    /// The variable's value at the end of a block or, without one, when the function is entered.
    fn value_after(&mut self, variable: &mut Variable, block: Option<BlockId>) -> Value {
        let nearest = block.and_then(|block| {
            let time = self.flow.blocks[block].order.0;
            variable.timeline[variable.timeline.partition_point(|entry| entry.0 <= time) - 1].1
        });
        match (nearest, variable.local.initializer) {
            (Some(block), _) => variable.definitions[&block].last_stored.unwrap_or_else(|| self.phi(variable, block)),
            (None, Some(initializer)) => initializer.into(),
            (None, None) => self.ir.module.constants.undefined(variable.local.ty).into(),
        }
    }

    fn phi(&mut self, variable: &mut Variable, block: BlockId) -> Value {
        let Local { ty, precision, at, .. } = variable.local;
        Value::Inst(*variable.definitions.entry(block).or_default().phi.get_or_insert_with(|| {
            let phi = self.ir.push(Op::Phi, ty, &[]);
            self.ir.function[phi] = Inst { precision, at, ..self.ir.function[phi] };
            self.phis[block.index()].push(phi);
            variable.unfinished.push((block, phi));
            phi
        }))
    }
}
