//! Turns the locals that are only loaded and stored as a whole into SSA values.
//!
//! A variable may need a phi at the iterated dominance frontier of its stores (Cytron et al.). In
//! structured code that is a few blocks for each construct around a store. A phi is only made once a
//! load turns out to need it, so the work follows the accesses, and not the size of the function.

use ir::effects::is_ordered;
use ir::{BlockId, Builder, Contents, Flow, Function, Inst, InstFlags, InstId, Local, Module, Op, Value};
use smallvec::SmallVec;

use crate::Budget;
use crate::rewrite::Mover;

/// How many edges a variable's phis may have for each access to it, before they count against the budget. Without a
/// limit, each of many variables would get a value for each of many cases of a switch.
const EDGES_PER_ACCESS: usize = 16;

/// A variable whose phis exceed the budget stays in memory.
pub fn run(ir: &mut Builder, budget: &mut Budget) -> bool {
    let Some(accesses) = Accesses::find(&ir.module, &ir.function) else { return false };
    let flow = Flow::new(&ir.module, &ir.function);
    let (mut promoter, mut has_changed) = (Promoter::new(ir, &flow), false);
    for (index, &first) in accesses.first.iter().enumerate().filter(|own| own.1.is_some()) {
        let of_one = std::iter::successors(first, |id| accesses.next[id.index()]);
        has_changed |= promoter.variable(promoter.ir.function.locals.values()[index], of_one, budget);
    }
    let Promoter { phis, results, .. } = promoter;
    if has_changed {
        rewrite(ir, &flow, &results, phis);
    }
    has_changed
}

fn rewrite(ir: &mut Builder, flow: &Flow, results: &[Option<Value>], mut phis: Vec<(BlockId, InstId)>) {
    phis.sort_unstable_by_key(|&(block, phi)| std::cmp::Reverse((block.index(), phi.index())));
    let old = std::mem::take(&mut ir.function.body);
    let mut out = Mover::new(ir, &old);
    for (index, (inst, &result)) in old.iter().zip(results).enumerate() {
        let id = InstId::new(index);
        match result {
            None if inst.op == Op::Nop => {}
            None => out.keep(id),
            Some(value) if inst.op == Op::Store => note(&mut out, id, value),
            Some(value) => match out.value(value) {
                new if new.as_const().is_some() || !inst.flags.contains(InstFlags::NON_UNIFORM) => {
                    out.drop_for(id, new)
                }
                _ => out.replace(id, Op::Core(spirv::Op::CopyObject), &[value]),
            },
        }
        while let Some((_, phi)) = phis.pop_if(|own| Some(own.0) == flow.block_after(id)) {
            out.keep(phi);
        }
    }
    out.finish();
}

/// Leaves word for a debugger where a named variable was stored.
fn note(out: &mut Mover, store: InstId, value: Value) {
    let Builder { module, function, .. } = out.ir;
    if module.debug.is_wanted()
        && let Value::Local(local) = function.operands[out.old[store.index()].operands][0]
        && function.locals[local].name != source::Symbol::EMPTY
    {
        let variable = module.debug.variables.add(function.locals[local]);
        out.replace(store, Op::Note(variable), &[value]);
    }
}

/// The loads and stores of each variable that can be promoted, as linked lists.
struct Accesses {
    first: Vec<Option<InstId>>,
    next: Vec<Option<InstId>>,
}

impl Accesses {
    fn find(module: &Module, function: &Function) -> Option<Self> {
        let is_plain = |local: &Local| !module.types.contents(local.ty).intersects(Contents::IMMOVABLE);
        let mut is_promotable: Vec<bool> = function.locals.values().iter().map(is_plain).collect();
        is_promotable.contains(&true).then_some(())?;
        let (mut first, mut next) = (vec![None; function.locals.len()], vec![None; function.body.len()]);
        for (id, inst) in function.insts().rev().filter(|(_, inst)| inst.op.takes_places()) {
            for &operand in function.operands_of(id) {
                if let Value::Local(local) = operand {
                    is_promotable[local.index()] &= matches!(inst.op, Op::Load | Op::Store) && !is_ordered(inst.memory);
                    next[id.index()] = first[local.index()].replace(id);
                }
            }
        }
        first.iter_mut().zip(is_promotable).for_each(|(first, is_promotable)| *first = first.filter(|_| is_promotable));
        first.iter().any(Option::is_some).then_some(Self { first, next })
    }
}

/// For each block, the joins at which its dominance ends.
fn frontiers(flow: &Flow) -> Vec<SmallVec<[BlockId; 4]>> {
    let mut frontiers = vec![SmallVec::new(); flow.blocks.len()];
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

struct Promoter<'a> {
    /// New phis are appended to its function, and moved to their blocks at the end.
    ir: &'a mut Builder,
    flow: &'a Flow,
    /// Empty until a variable needs them.
    frontiers: Vec<SmallVec<[BlockId; 4]>>,
    phis: Vec<(BlockId, InstId)>,
    /// For each access to a promoted variable, the value that it reads or writes.
    results: Vec<Option<Value>>,
    /// This and the rest are about the current variable. It has an entry for each block.
    definitions: Vec<Definition>,
    /// The blocks whose entries say something.
    defining: Vec<BlockId>,
    /// The loads that no store in their own block precedes.
    exposed: Vec<(BlockId, InstId)>,
    /// From which place in the walk of the dominator tree on which block is the nearest that defines it.
    timeline: Vec<(u32, Option<BlockId>)>,
}

impl<'a> Promoter<'a> {
    fn new(ir: &'a mut Builder, flow: &'a Flow) -> Self {
        let (results, definitions) =
            (vec![None; ir.function.body.len()], vec![Definition::default(); flow.blocks.len()]);
        let (frontiers, phis, defining, exposed, timeline) = Default::default();
        Self { ir, flow, frontiers, phis, results, definitions, defining, exposed, timeline }
    }

    /// Returns whether the variable is promoted.
    fn variable(&mut self, local: Local, accesses: impl Iterator<Item = InstId> + Clone, budget: &mut Budget) -> bool {
        self.defining.drain(..).for_each(|block| self.definitions[block.index()] = Definition::default());
        self.exposed.clear();
        accesses.clone().for_each(|access| self.visit(&local, access));
        if self.exposed.is_empty() || self.resolve_by_only_store() {
            return true;
        }
        let (first_phi, end) = (self.phis.len(), self.ir.next_id());
        self.find_joins();
        self.make_timeline();
        for index in 0..self.exposed.len() {
            let (block, load) = self.exposed[index];
            self.results[load.index()] = Some(match self.definitions[block.index()].is_join {
                true => self.phi(&local, block),
                false => self.value_after(&local, self.flow.blocks[block].dominator),
            });
        }
        let fits = self.fill_phis(&local, first_phi, Budget(EDGES_PER_ACCESS * accesses.clone().count()), budget);
        if !fits {
            self.phis.truncate(first_phi);
            self.ir.truncate(end);
            accesses.for_each(|access| self.results[access.index()] = None);
        }
        fits
    }

    /// Resolves an access as far as its own block tells.
    fn visit(&mut self, local: &Local, access: InstId) {
        let stored = self.ir.function.operands_of(access).get(1).copied();
        self.results[access.index()] = match self.flow.block(access) {
            None => Some(self.ir.module.constants.undefined(local.ty).into()),
            Some(block) if stored.is_some() => {
                if std::mem::replace(&mut self.definitions[block.index()].last_stored, stored).is_none() {
                    self.defining.push(block);
                }
                stored
            }
            Some(block) => {
                let known = self.definitions[block.index()].last_stored;
                self.exposed.extend(known.is_none().then_some((block, access)));
                known
            }
        };
    }

    /// Most variables are set in one block, before all their other uses.
    fn resolve_by_only_store(&mut self) -> bool {
        let [only] = self.defining[..] else { return false };
        let comes_first = self.exposed.iter().all(|&(block, _)| block != only && self.flow.dominates(only, block));
        if comes_first {
            let stored = self.definitions[only.index()].last_stored;
            self.exposed.iter().for_each(|(_, load)| self.results[load.index()] = stored);
        }
        comes_first
    }

    fn find_joins(&mut self) {
        if self.frontiers.is_empty() {
            self.frontiers = frontiers(self.flow);
        }
        let mut done = 0;
        while let Some(block) = self.defining.get(done) {
            for &join in &self.frontiers[block.index()] {
                let definition = &mut self.definitions[join.index()];
                if !std::mem::replace(&mut definition.is_join, true) && definition.last_stored.is_none() {
                    self.defining.push(join);
                }
            }
            done += 1;
        }
    }

    fn make_timeline(&mut self) {
        let order = |block: BlockId| self.flow.blocks[block].order;
        self.defining.sort_unstable_by_key(|&block| order(block));
        self.timeline.clear();
        self.timeline.push((0, None));
        let mut open = SmallVec::<[BlockId; 16]>::new();
        for block in self.defining.iter().copied().map(Some).chain([None]) {
            let start = block.map_or(u32::MAX, |block| order(block).0);
            while let Some(&ended) = open.last().filter(|&&outer| order(outer).1 <= start) {
                open.pop();
                self.timeline.push((order(ended).1, open.last().copied()));
            }
            open.extend(block);
            self.timeline.push((start, block));
        }
    }

    /// Gives operands to the phis from `next` on, and to those that they need in their turn. False if that costs too much.
    fn fill_phis(&mut self, local: &Local, mut next: usize, mut own: Budget, shared: &mut Budget) -> bool {
        while let Some(&(block, phi)) = self.phis.get(next) {
            let (flow, mut operands) = (self.flow, SmallVec::<[Value; 8]>::new());
            if !own.take(flow.edges(block).len()) && !shared.take(flow.edges(block).len()) {
                return false;
            }
            for &edge in flow.edges(block) {
                operands.push(Value::Inst(edge));
                operands.push(self.value_after(local, flow.block(edge)));
            }
            self.ir.function[phi].operands = self.ir.function.operands.add(&operands);
            next += 1;
        }
        true
    }

    /// The variable's value at the end of a block or, without one, when the function is entered.
    fn value_after(&mut self, local: &Local, block: Option<BlockId>) -> Value {
        let nearest = block.and_then(|block| {
            let time = self.flow.blocks[block].order.0;
            self.timeline[self.timeline.partition_point(|entry| entry.0 <= time) - 1].1
        });
        match (nearest, local.initializer) {
            (Some(block), _) => self.definitions[block.index()].last_stored.unwrap_or_else(|| self.phi(local, block)),
            (None, Some(initializer)) => initializer.into(),
            (None, None) => self.ir.module.constants.undefined(local.ty).into(),
        }
    }

    fn phi(&mut self, &Local { ty, precision, at, .. }: &Local, block: BlockId) -> Value {
        Value::Inst(*self.definitions[block.index()].phi.get_or_insert_with(|| {
            let phi = self.ir.push(Op::Phi, ty, &[]);
            self.ir.function[phi] = Inst { precision, at, ..self.ir.function[phi] };
            self.phis.push((block, phi));
            phi
        }))
    }
}
