//! Makes a module valid whose code passes around what SPIR-V cannot: handles of descriptors, and places in buffers or
//! shared memory. All calls are inlined and all variables promoted, until each use shows what it is a use of.
//!
//! Nothing here merges or moves an access to memory, since its qualifiers are not known until the end.

mod finish;
mod handles;
mod inputs;

use ir::{Builder, Module};

use crate::expose::{clean, inline_all};
use crate::{Budget, MOST_ROUNDS, checked, dead, globals, simplify, unroll};

/// What stays in the way of a valid module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// A handle that may stand for several globals, or for none.
    Handle,
    /// A place that a call cannot take, in a call that cannot be inlined.
    Argument,
    /// An atomic on memory that no other invocation sees, or that cannot be written.
    AtomicMemory,
    AtomicFormat,
    /// An [`ir::InputRead`] of something else than inputs that can be read like that.
    Input,
    /// An offset of a sample that is not a constant.
    Offset,
}

/// An error comes with its token.
pub fn legalize(module: &mut Module) -> Result<(), (Illegal, u32)> {
    inline_all(module, Budget::FOR_VALIDITY, resolve);
    finish::check(module)
}

/// Gives the hint to each loop that has none, and returns whether there is such a loop.
fn ask_to_unroll(ir: &mut Builder) -> bool {
    let hint =
        ir.module.loop_hints.add(ir::LoopHints { mask: spirv::LoopControl::UNROLL.bits(), operands: Vec::new() });
    let plain = ir.function.body.iter_mut().filter(|inst| inst.op == ir::Op::Loop(None));
    plain.map(|inst| inst.op = ir::Op::Loop(Some(hint))).count() > 0
}

/// Unrolls loops only as long as something is left to resolve.
fn resolve(ir: &mut Builder) {
    let mut unrolling = Budget::for_module(&ir.module);
    checked(ir, "localize", globals::localize);
    for _ in 0..MOST_ROUNDS {
        clean(ir);
        let is_settled = handles::resolve(ir) & finish::settle_offsets(ir);
        let mut unroll =
            |ir: &mut Builder| checked(ir, "unroll", |ir| unroll::run(ir, unroll::Which::All, &mut unrolling));
        if is_settled || !(unroll(ir) || ask_to_unroll(ir) && unroll(ir)) {
            break;
        }
        checked(ir, "simplify", simplify::run_without_merging);
    }
    inputs::settle(ir);
    finish::carry_qualifiers(ir);
    finish::spread_non_uniformity(ir);
    checked(ir, "dead", dead::run);
}
