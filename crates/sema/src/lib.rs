//! Checks a syntax tree and builds its IR, in one walk. Every error that a shader's meaning can have
//! is reported here. Nothing here knows SPIR-V's ids.
//!
//! What has been reported as wrong gets the error type, which every check lets through. So each
//! mistake is reported once, and checking goes on. The IR is then of no use, and is dropped.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod call;
mod checker;
mod decl;
mod expr;
mod finish;
mod functions;
mod gates;
mod interface;
mod limits;
mod precision;
mod qualifiers;
mod scopes;
mod stmt;
mod types;

pub use finish::adjust::{BindingBase, ResourceKind};

use grammar::ast::Ast;
use preprocess::Unit;
use source::Diagnostics;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Gives a binding to each resource that has none.
    pub auto_bind: bool,
    /// Gives a location to each input and output that has none.
    pub auto_locate: bool,
    /// The last that applies counts.
    pub binding_bases: Vec<BindingBase>,
    /// Makes each texture a combined sampler, and drops the samplers.
    pub combine_samplers: bool,
    pub hlsl_offsets: bool,
    pub invert_y: bool,
    pub nan_clamp: bool,
    /// `discard` never leaves a helper invocation behind.
    pub discard_terminates: bool,
    /// Looks for what is legal but probably a mistake.
    pub lints: bool,
    /// Fills in the module's scopes, for a debugger.
    pub record_scopes: bool,
    /// Values for `gl_Max...` constants, in place of the catalog's: the constant, a component and its value.
    pub limits: Vec<(catalog::Word, usize, i32)>,
}

/// Gives a module unless `diagnostics` ends up with an error, its own or an earlier one.
pub fn check(unit: &mut Unit, ast: &Ast, options: &Options, diagnostics: &mut Diagnostics) -> Option<ir::Module> {
    let module = checker::Checker::new(unit, ast, options, diagnostics).run();
    (diagnostics.error_count() == 0).then_some(module)
}
