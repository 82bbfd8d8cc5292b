//! Finds what is legal in parallel code and yet goes wrong: barriers that not everyone reaches, races, and values that
//! differ where they must not. Nothing here knows any language.
//!
//! The invariants:
//!
//! - **Only the entry point is read.** Its calls have been inlined and its variables promoted, so each call is judged
//!   with its own arguments and the control flow round it.
//! - **What cannot be traced is taken for sound.** A divergence has a source, and a race a pair of invocations.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod code;
mod divergence;
mod guards;
mod jumps;
mod lanes;
mod races;
mod scopes;
mod sources;
mod spins;
mod strides;
mod uniformity;
mod warning;

use ir::Module;
use source::Names;

pub use warning::Warning;

/// `module` must have been through `opt::expose`.
pub fn run(module: &Module, names: &Names) -> Vec<Warning> {
    let code = code::Code::new(module, names);
    let (uniformity, mut warnings) = (uniformity::Uniformity::of(&code), Vec::new());
    divergence::check(&code, &uniformity, &mut warnings);
    spins::check(&code, &uniformity, &mut warnings);
    scopes::check(&code, &uniformity, &mut warnings);
    races::check(&code, &uniformity, &mut warnings);
    warnings
}
