//! Replaces calls with the bodies of functions that are already optimized.

use catalog::{Effect, Memory};
use ir::{Builder, Function, FunctionId, Inlined, Local, LocalId, Module, Op, TypeId, Value};
use spirv::FunctionControl;

use crate::returns::returns_early;
use crate::rewrite::{Rewriter, take_body};
use crate::{Budget, Goal};
use ir::effects::effect;

/// A body of this size is no larger than a call and its arguments.
const TINY: usize = 4;
/// Well below SPIR-V's limit, since unrolling may add levels too.
const DEEPEST_NESTING: usize = 256;

#[derive(Clone, Copy, Default)]
struct Callee {
    calls: usize,
    /// Whether it stays in the module in any case, as an operand.
    is_mentioned: bool,
    is_allowed: bool,
    depth: usize,
    /// Whether every path through it plainly reaches its end, as the continuing part of a loop demands.
    runs_through: bool,
}

pub struct Inliner {
    callees: Vec<Callee>,
    goal: Goal,
    budget: Budget,
}

impl Inliner {
    /// `reachable` lists the functions that the entry point can reach.
    pub fn new(module: &Module, reachable: &[FunctionId], goal: Goal) -> Self {
        let mut callees = vec![Callee::default(); module.functions.len()];
        for &id in reachable {
            callees[id.index()].is_allowed = module.functions[id].control & FunctionControl::DONT_INLINE.bits() == 0;
        }
        for function in reachable.iter().chain([&module.entry.function]).map(|&id| &module.functions[id]) {
            for inst in function.body.iter().filter(|inst| inst.op.may_call()) {
                if let Op::Call(callee) = inst.op {
                    callees[callee.index()].calls += 1;
                }
                let mentioned = function.operands[inst.operands].iter().filter_map(|operand| operand.as_function());
                mentioned.for_each(|id| callees[id.index()].is_mentioned = true);
            }
        }
        Self { callees, goal, budget: Budget::for_module(module) }
    }

    /// Inlines whatever can be, also against a function's own wish.
    #[cfg(feature = "expose")]
    pub fn insisting(module: &Module, reachable: &[FunctionId], budget: Budget) -> Self {
        let mut inliner = Self { budget, ..Self::new(module, reachable, Goal::Speed) };
        reachable.iter().for_each(|id| inliner.callees[id.index()].is_allowed = true);
        inliner
    }

    /// Whether it is worth preparing a function for inlining.
    pub fn may_want(&self, id: FunctionId) -> bool {
        let callee = self.callees[id.index()];
        callee.is_allowed && callee.calls > 0 && (self.goal == Goal::Speed || callee.calls == 1 && !callee.is_mentioned)
    }

    pub fn note_finished(&mut self, module: &Module, id: FunctionId) {
        if id == module.entry.function {
            return;
        }
        let (function, callee) = (&module.functions[id], &mut self.callees[id.index()]);
        callee.is_allowed &= !returns_early(function);
        callee.runs_through = true;
        let mut depth = 0;
        for inst in &function.body {
            depth = depth + usize::from(inst.op.opens()) - usize::from(inst.op.closes());
            callee.depth = callee.depth.max(depth);
            let terminates = inst.op != Op::Return && effect(module, function, inst) == Effect::Terminates;
            callee.runs_through &= !terminates && !matches!(inst.op, Op::Loop(_) | Op::Switch(_));
        }
    }

    pub fn run(&mut self, ir: &mut Builder) {
        if !ir.function.body.iter().any(|inst| matches!(inst.op, Op::Call(_))) {
            return;
        }
        let old = take_body(ir);
        let mut out = Rewriter::new(ir, &old);
        let (mut depth, mut continuing, mut tables) = (0, 0, Tables::default());
        for (id, inst) in old.insts() {
            depth = depth + usize::from(inst.op.opens()) - usize::from(inst.op.closes());
            continuing = continuing + usize::from(inst.op == Op::Continuing) - usize::from(inst.op == Op::EndLoop);
            match inst.op {
                Op::Call(callee) if self.accepts(&out.ir.module, callee, depth, continuing > 0) => {
                    // The callee is lent out, so that the module can change meanwhile.
                    let stand_in = Function::new(source::Symbol::EMPTY, TypeId::VOID);
                    let function = std::mem::replace(&mut out.ir.module.functions[callee], stand_in);
                    let mut arguments = Vec::new();
                    out.operands(id, &mut arguments);
                    out.ir.at = inst.at;
                    let first = (out.ir.next_id().index(), out.ir.function.locals.len());
                    if let Some(result) = paste(out.ir, &function, arguments, &mut tables) {
                        out.set(id, result);
                    }
                    out.ir.module.functions[callee] = function;
                    if out.ir.module.debug.is_wanted() || out.ir.module.debug.tracks_calls {
                        record_call(out.ir, first, callee, inst.at);
                    }
                }
                _ => out.copy(id),
            }
        }
    }

    fn accepts(&mut self, module: &Module, id: FunctionId, depth: usize, is_continuing: bool) -> bool {
        let (callee, size) = (self.callees[id.index()], module.functions[id].body.len());
        let fits =
            callee.is_allowed && depth + callee.depth <= DEEPEST_NESTING && (callee.runs_through || !is_continuing);
        fits && (size <= TINY || self.may_want(id) && self.budget.take(size))
    }
}

/// The locals that only ever hold their initializer, of which a caller needs one for each constant.
type Tables = rustc_hash::FxHashMap<ir::ConstId, Value>;

/// Appends the body of `callee`, and gives its result.
fn paste(ir: &mut Builder, callee: &Function, arguments: Vec<Value>, tables: &mut Tables) -> Option<Value> {
    let is_written = std::cell::LazyCell::new(|| written_locals(callee));
    let mut locals = Vec::new();
    for (id, &local) in callee.locals.iter() {
        let mut add = |local| Value::Local(ir.function.locals.add(local));
        locals.push(match local.initializer {
            None => add(local),
            Some(constant) if !is_written[id.index()] => *tables.entry(constant).or_insert_with(|| add(local)),
            // The caller is entered once, but may come by here often.
            Some(constant) => {
                let place = add(Local { initializer: None, ..local });
                ir.at = local.at;
                ir.store(place, constant.into(), Memory::empty());
                place
            }
        });
    }
    let mut out = Rewriter::new(ir, callee);
    (out.renamed.params, out.renamed.locals) = (arguments, locals);
    for (id, inst) in callee.insts() {
        if inst.op == Op::Return {
            return callee.operands_of(id).first().map(|&value| out.value(value));
        }
        out.copy(id);
    }
    (callee.result != TypeId::VOID).then(|| ir.module.constants.undefined(callee.result).into())
}

/// Marks the instructions and the locals from the `first` ones on as inlined.
fn record_call(ir: &mut Builder, first: (usize, usize), callee: FunctionId, call: u32) {
    let Builder { module, function, .. } = ir;
    let mut mark = |at: &mut u32| *at = module.debug.add_inlined(Inlined { at: *at, callee, call });
    function.body[first.0..].iter_mut().for_each(|inst| mark(&mut inst.at));
    (first.1..function.locals.len()).for_each(|index| mark(&mut function.locals[LocalId::new(index)].at));
}

fn written_locals(function: &Function) -> Vec<bool> {
    let mut is_written = vec![false; function.locals.len()];
    for inst in function.body.iter().filter(|inst| matches!(inst.op, Op::Store | Op::Call(_) | Op::Intrinsic(_))) {
        for &operand in &function.operands[inst.operands] {
            if let Value::Local(id) = function.root(operand) {
                is_written[id.index()] = true;
            }
        }
    }
    is_written
}
