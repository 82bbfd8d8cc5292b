//! GLSL's names, scopes, rules and messages. One walk over the syntax tree resolves and checks each node, and hands
//! its code to `lower` and its global declarations to `interface`.
//!
//! The invariants:
//!
//! - **The shader is walked once**, in the order of the source.
//! - **Only `walk` recurses over the tree.** Every other module takes what it needs as arguments, and imports
//!   nothing from it.
//! - **A mistake is reported once.** What is wrong gets the error type, and a name that is missing is poisoned.
//! - **What a version, profile or extension allows is asked of the catalog's gates.**
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod builtins;
pub mod describe;
mod functions;
mod images;
mod indexing;
mod linkage;
mod lookahead;
mod outputs;
mod qualifiers;
mod swizzle;

use std::cell::RefCell;

use catalog::{ExtensionSet, Gates};
use grammar::ast::Ast;
use interface::Interface;
use ir::Module;
use preprocess::Unit;
use source::{Diagnostics, Reporter};

mod overload;
mod precision;
mod rules;
mod scopes;
mod setup;
mod sites;
mod spelling;
mod walk;

pub use interface::{BindingBase, ResourceKind};
pub use setup::Options;

/// A shader without errors.
pub struct Checked {
    pub module: Module,
    /// What [`Interface::assign`] has yet to add to the module.
    pub interface: Interface,
}

/// Links the unit's parts, of which `trees` has one each. Gives a module unless `diagnostics` ends up with an error, its
/// own or an earlier one.
pub fn check(unit: &Unit, trees: &[Ast], options: &Options, diagnostics: &mut Diagnostics) -> Option<Checked> {
    let checked = with_gates(unit, diagnostics, |gates| walk::run(unit, trees, gates, options));
    checked.filter(|_| diagnostics.error_count() == 0)
}

/// Checks as [`check`] does, and gives the extensions that its errors ask for.
pub fn wanted_extensions(unit: &Unit, trees: &[Ast], options: &Options, diagnostics: &mut Diagnostics) -> ExtensionSet {
    with_gates(unit, diagnostics, |gates| {
        walk::run(unit, trees, gates, options);
        gates.wanted_extensions()
    })
}

fn with_gates<T>(unit: &Unit, diagnostics: &mut Diagnostics, run: impl for<'g> FnOnce(&'g Gates<'g>) -> T) -> T {
    let shared = RefCell::new(std::mem::replace(diagnostics, Diagnostics::new(0)));
    let gates =
        Gates::new(unit.dialect, unit.extensions.epochs(), Reporter::new(unit, &shared)).with_parts(&unit.parts);
    let result = run(&gates);
    *diagnostics = shared.into_inner();
    result
}

#[cfg(test)]
mod tests;
