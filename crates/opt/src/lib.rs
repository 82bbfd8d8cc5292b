//! Passes from IR to IR. Nothing here knows GLSL, or a particular builtin: an intrinsic is judged by
//! its declared effect.
//!
//! Functions are optimized one at a time, callees first. No pass recurses, and each takes time that is
//! near linear in the size of the body. [`ir::effects`] has the rules for what must stay as it is written.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod dead;
#[cfg(feature = "expose")]
mod expose;
mod flatten;
mod globals;
mod inline;
#[cfg(feature = "legalize")]
mod legalize;
mod narrow;
mod nesting;
mod number;
mod promote;
mod returns;
mod rewrite;
mod simplify;
mod split;
#[cfg(test)]
mod tests;
mod unroll;
#[cfg(feature = "webgpu")]
mod webgpu;

use ir::{Builder, Module};

#[cfg(feature = "expose")]
pub use expose::expose;
#[cfg(feature = "legalize")]
pub use legalize::{Illegal, legalize};
#[cfg(feature = "webgpu")]
pub use webgpu::{Adapted, for_webgpu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Speed,
    /// Does only what shrinks the module.
    Size,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub goal: Goal,
    pub kept: Kept,
}

/// What stays in the module when no code uses it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kept {
    pub bindings: bool,
    /// Those with a location.
    pub inputs: bool,
}

/// For each pass that repeats while it makes progress.
const MOST_ROUNDS: usize = 16;

/// How many more instructions, or edges of phis, a pass may create.
struct Budget(usize);

impl Budget {
    /// Where a module is not valid without the copies.
    #[cfg(any(feature = "legalize", feature = "webgpu"))]
    const FOR_VALIDITY: Self = Self(8_000_000);

    fn for_module(module: &Module) -> Self {
        Self((100_000 + 8 * module.instruction_count()).min(1_000_000))
    }

    fn for_phis(module: &Module) -> Self {
        Self(10_000 + module.instruction_count())
    }

    /// Takes nothing if there is not enough.
    fn take(&mut self, amount: usize) -> bool {
        self.0.checked_sub(amount).map(|rest| self.0 = rest).is_some()
    }
}

pub fn optimize(module: &mut Module, options: Options) {
    let placeholder = Module::new(module.target, module.entry.model);
    let mut ir = Builder::new(std::mem::replace(module, placeholder));
    let entry = ir.module.entry.function;
    let mut order = ir.module.callees_first(&ir.module.functions[entry]);
    let mut inliner = inline::Inliner::new(&ir.module, &order, options.goal);
    let (unrolling, joining) = (Budget::for_module(&ir.module), Budget::for_phis(&ir.module));
    let unrolls = if options.goal == Goal::Size { unroll::Which::None } else { unroll::Which::Profitable };
    let mut improver = Improver { unrolls, unrolling, joining };
    order.push(entry);
    globals::drop_unread_tables(&mut ir.module, &order);
    let may_call_for_modes = globals::may_call_for_modes(&ir.module);
    for id in order {
        in_function(&mut ir, id, |ir| {
            if may_call_for_modes {
                globals::keep_modes(ir);
            }
            if inliner.may_want(id) {
                checked(ir, "returns", returns::run);
            }
            checked(ir, "inline", |ir| inliner.run(ir));
            if id == entry {
                checked(ir, "localize", globals::localize);
            }
            improver.improve(ir, if inliner.may_want(id) { DeadCode::LeftToCallers } else { DeadCode::Removed });
        });
        inliner.note_finished(&ir.module, id);
    }
    let still_called = ir.module.callees_first(&ir.module.functions[entry]);
    for id in still_called.into_iter().filter(|&id| inliner.may_want(id)) {
        in_function(&mut ir, id, |ir| improver.improve(ir, DeadCode::Removed));
    }
    globals::release_unused(&mut ir.module, options.kept);
    *module = ir.module;
}

/// Most functions are inlined, and their callers are swept in any case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DeadCode {
    Removed,
    LeftToCallers,
}

struct Improver {
    unrolls: unroll::Which,
    unrolling: Budget,
    joining: Budget,
}

impl Improver {
    /// Simplifying can make an index constant, and so free a variable, which leaves more to simplify.
    fn improve(&mut self, ir: &mut Builder, dead_code: DeadCode) {
        let mut is_promising = true;
        for _ in 0..MOST_ROUNDS {
            if !(free_variables(ir, &mut self.joining) || is_promising) {
                break;
            }
            checked(ir, "simplify", simplify::run);
            // Counts are known only once the counters are in SSA form.
            for _ in 0..MOST_ROUNDS {
                if !checked(ir, "unroll", |ir| unroll::run(ir, self.unrolls, &mut self.unrolling)) {
                    break;
                }
                checked(ir, "simplify", simplify::run);
            }
            if dead_code == DeadCode::Removed {
                checked(ir, "dead", dead::run);
            }
            is_promising = checked(ir, "flatten", flatten::run);
        }
    }
}

/// Takes what it can out of memory, and returns whether there was anything.
fn free_variables(ir: &mut Builder, joining: &mut Budget) -> bool {
    let has_narrowed = checked(ir, "narrow", narrow::run);
    let splits = (0..MOST_ROUNDS).take_while(|_| checked(ir, "split", split::run)).count();
    checked(ir, "promote", |ir| promote::run(ir, joining)) || has_narrowed || splits > 0
}

/// Makes one of the module's functions `ir.function` for a while.
fn in_function(ir: &mut Builder, id: ir::FunctionId, work: impl FnOnce(&mut Builder)) {
    std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
    work(ir);
    std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
}

/// Runs a pass over `ir.function`. A debug build then verifies the result.
fn checked<T>(ir: &mut Builder, name: &str, pass: impl FnOnce(&mut Builder) -> T) -> T {
    let result = pass(ir);
    debug_assert_eq!(ir::verify_function(&ir.module, &ir.function), Ok(()), "after the pass `{name}`");
    result
}
