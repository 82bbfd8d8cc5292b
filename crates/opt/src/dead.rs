//! Removes what has no effect: values, stores to locals that nothing reads, constructs, and locals.
//!
//! Everything is dead until something that is needed uses it, so that cycles of phis go too.

use catalog::Effect;
use ir::{Builder, Flow, Function, InstId, Module, Op, Value};

use crate::nesting::Nesting;
use crate::rewrite::{Mover, incoming};
use ir::effects::{effect, is_ordered};

pub fn run(ir: &mut Builder) {
    sweep(ir, Vec::new());
}

/// For code whose loads do not yet say whether they are coherent, so that any loop may wait for another invocation.
#[cfg(feature = "expose")]
pub fn run_keeping_loops(ir: &mut Builder) {
    let flow = Flow::new(&ir.module, &ir.function);
    let loops = ir.function.insts().filter(|&(id, inst)| matches!(inst.op, Op::Loop(_)) && flow.block(id).is_some());
    sweep(ir, loops.map(|(id, _)| id).collect());
}

fn sweep(ir: &mut Builder, kept: Vec<InstId>) {
    let (is_needed, is_local_needed) = mark(&ir.module, &ir.function, kept);
    if is_needed.iter().chain(&is_local_needed).all(|&is_needed| is_needed) {
        return;
    }
    let (old, old_locals) = (std::mem::take(&mut ir.function.body), std::mem::take(&mut ir.function.locals));
    let keep =
        |(&local, is_needed)| if is_needed { Value::Local(ir.function.locals.add(local)) } else { Value::Literal(0) };
    let locals = old_locals.values().iter().zip(is_local_needed).map(keep).collect();
    let mut out = Mover::new(ir, &old);
    out.renamed.locals = locals;
    let has_edge = |pair: &&[Value]| pair[0].as_inst().is_some_and(|edge| is_needed[edge.index()]);
    for (index, inst) in old.iter().enumerate().filter(|own| is_needed[own.0]) {
        let pairs = || out.ir.function.operands[inst.operands].chunks_exact(2);
        if inst.op == Op::Phi && !pairs().all(|pair| has_edge(&pair)) {
            let operands: Vec<Value> = pairs().filter(has_edge).flatten().copied().collect();
            out.replace(InstId::new(index), Op::Phi, &operands);
        } else {
            out.keep(InstId::new(index));
        }
    }
    out.finish();
}

struct Marker<'a> {
    function: &'a Function,
    flow: Flow,
    nesting: Nesting,
    is_needed: Vec<bool>,
    is_local_needed: Vec<bool>,
    /// What is needed, but not yet what that needs.
    waiting: Vec<InstId>,
    /// Two kinds of linked list: the markers and jumps that a construct needs, and the stores that a local does.
    first_of_construct: Vec<Option<InstId>>,
    first_of_local: Vec<Option<InstId>>,
    next: Vec<Option<InstId>>,
}

impl<'a> Marker<'a> {
    fn new(module: &Module, function: &'a Function) -> Self {
        let (length, locals) = (function.body.len(), function.locals.len());
        Self {
            function,
            flow: Flow::new(module, function),
            nesting: Nesting::new(function),
            is_needed: vec![false; length],
            is_local_needed: vec![false; locals],
            waiting: Vec::with_capacity(length),
            first_of_construct: vec![None; length],
            first_of_local: vec![None; locals],
            next: vec![None; length],
        }
    }

    /// Finds what is needed for its own sake, and lists the rest that has an effect.
    fn find_roots(&mut self, module: &Module) {
        let function = self.function;
        for (id, inst) in function.insts() {
            if inst.op.divides() || inst.op.closes() {
                let construct = self.nesting.parent(id).unwrap_or(id);
                self.next[id.index()] = self.first_of_construct[construct.index()].replace(id);
            } else if self.flow.block(id).is_none() {
                continue;
            } else if inst.op.jumps() {
                self.next[id.index()] = self.first_of_construct[self.nesting.target(id).index()].replace(id);
            } else if inst.op == Op::Store
                && !is_ordered(inst.memory)
                && let Value::Local(local) = function.root(function.operands_of(id)[0])
            {
                self.next[id.index()] = self.first_of_local[local.index()].replace(id);
            } else if matches!(effect(module, function, inst), Effect::Writes | Effect::Terminates)
                // Without an endless loop, the code behind it would come to life.
                || matches!(inst.op, Op::Loop(_)) && self.flow.block_after(self.nesting.end(id)).is_none()
            {
                self.need(id);
            }
        }
    }

    #[inline]
    fn need(&mut self, id: InstId) {
        if !std::mem::replace(&mut self.is_needed[id.index()], true) {
            self.waiting.push(id);
        }
    }

    fn need_list(&mut self, mut rest: Option<InstId>) {
        while let Some(id) = rest {
            self.need(id);
            rest = self.next[id.index()];
        }
    }

    fn follow(&mut self, id: InstId) {
        self.nesting.parent(id).into_iter().for_each(|parent| self.need(parent));
        self.need_list(self.first_of_construct[id.index()]);
        if self.function[id].op == Op::Phi {
            return self.follow_phi(id);
        }
        for &operand in self.function.operands_of(id) {
            match operand {
                Value::Inst(used) => self.need(used),
                Value::Local(local) => {
                    self.is_local_needed[local.index()] = true;
                    let stores = self.first_of_local[local.index()].take();
                    self.need_list(stores);
                }
                _ => {}
            }
        }
    }

    fn follow_phi(&mut self, id: InstId) {
        for (edge, value) in incoming(self.function, id) {
            if self.flow.block(edge).is_some() {
                self.need(edge);
                value.as_inst().into_iter().for_each(|used| self.need(used));
                if self.function[edge].op.jumps() {
                    self.need(self.nesting.target(edge));
                }
            }
        }
    }
}

/// Which instructions and which locals are needed.
fn mark(module: &Module, function: &Function, kept: Vec<InstId>) -> (Vec<bool>, Vec<bool>) {
    let mut marker = Marker::new(module, function);
    marker.find_roots(module);
    kept.into_iter().for_each(|id| marker.need(id));
    while let Some(id) = marker.waiting.pop() {
        marker.follow(id);
    }
    let Marker { flow, nesting, mut is_needed, is_local_needed, .. } = marker;
    // A note for a debugger keeps nothing else alive.
    for (id, _) in function.insts().filter(|(_, inst)| matches!(inst.op, Op::Note(_))) {
        let mut wanted = nesting.parent(id).into_iter().chain(function.operands_of(id)[0].as_inst());
        is_needed[id.index()] = flow.block(id).is_some() && wanted.all(|other| is_needed[other.index()]);
    }
    (is_needed, is_local_needed)
}
