//! Passes from IR to IR. Nothing here knows GLSL, or a particular builtin: an intrinsic is judged by
//! its declared effect.
//!
//! Functions are optimized one at a time, callees first. No pass recurses, and each takes time that is
//! near linear in the size of the body. [`ir::effects`] has the rules for what must stay as it is written.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod calls;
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
    /// Whether resources stay in the module when no code uses them.
    pub keep_bindings: bool,
}

/// Each round unrolls one level of loops and splits one level of aggregates, at the least.
const MOST_ROUNDS: usize = 16;

/// How many more instructions a pass that copies code may create.
struct Budget(usize);

impl Budget {
    /// Where a module is not valid without the copies.
    #[cfg(any(feature = "legalize", feature = "webgpu"))]
    const FOR_VALIDITY: Self = Self(8_000_000);

    fn for_module(module: &Module) -> Self {
        let size: usize = module.functions.values().iter().map(|function| function.body.len()).sum();
        Self((100_000 + 8 * size).min(1_000_000))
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
    let order = calls::callees_first(&ir.module, &ir.module.functions[entry]);
    let mut inliner = inline::Inliner::new(&ir.module, &order, options.goal);
    let mut unrolling = Budget::for_module(&ir.module);
    for id in order.into_iter().chain([entry]) {
        std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
        globals::keep_modes(&mut ir);
        if inliner.may_want(id) {
            checked(&mut ir, "returns", returns::run);
        }
        checked(&mut ir, "inline", |ir| inliner.run(ir));
        if id == entry {
            checked(&mut ir, "localize", globals::localize);
        }
        improve(&mut ir, options.goal, &mut unrolling);
        std::mem::swap(&mut ir.function, &mut ir.module.functions[id]);
        inliner.note_finished(&ir.module, id);
    }
    globals::release_unused(&mut ir.module, options.keep_bindings);
    *module = ir.module;
}

fn improve(ir: &mut Builder, goal: Goal, unrolling: &mut Budget) {
    let mut is_promising = true;
    for round in 0..MOST_ROUNDS {
        // Counts are known only once a round has put the counters in SSA form.
        is_promising |= round > 0 && checked(ir, "unroll", |ir| unroll::run(ir, goal, unrolling));
        is_promising |= checked(ir, "narrow", narrow::run);
        for _ in 0..MOST_ROUNDS {
            if !checked(ir, "split", split::run) {
                break;
            }
            is_promising = true;
        }
        is_promising |= checked(ir, "promote", promote::run);
        if !is_promising {
            break;
        }
        let size = ir.function.body.len();
        checked(ir, "simplify", simplify::run);
        checked(ir, "number", number::run);
        checked(ir, "dead", dead::run);
        is_promising = checked(ir, "flatten", flatten::run) || ir.function.body.len() + size / 16 < size;
    }
}

/// Runs a pass over `ir.function`. A debug build then verifies the result.
fn checked<T>(ir: &mut Builder, name: &str, pass: impl FnOnce(&mut Builder) -> T) -> T {
    let result = pass(ir);
    debug_assert_eq!(ir::verify_function(&ir.module, &ir.function), Ok(()), "after the pass `{name}`");
    result
}
