//! The names, scopes, rules and messages of HLSL and Slang, which are one front end. [`load`] reads a shader's
//! imports and the part of the library that it names, and [`check`] turns those into a module with one entry point.
//!
//! The invariants:
//!
//! - **Declarations are collected first, and evaluated on demand.** Bodies are walked from the entry point outwards,
//!   each generic once for each list of arguments. What is left is then checked, and its code dropped.
//! - **Only `walk` recurses over the tree.** Every other module takes what it needs as arguments.
//! - **The intrinsics are written in Slang**, in `library/`, on the catalog's rows and a few primitives. A call of
//!   one is inlined, and whatever goes wrong in it is reported at that call.
//! - **A mistake is reported once**, and what the compiler lacks is reported as not supported. Neither gives a module.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod bindings;
mod code;
mod declarations;
mod formats;
mod library;
mod load;
mod locals;
mod options;
mod semantics;
mod setup;
mod shape;
mod types;
mod varyings;
mod walk;

use std::cell::RefCell;

use catalog::{Dialect, Epoch, Gates, codes};
use source::{Diagnostics, Reporter};

pub use self::library::is_intrinsic;
pub use self::load::{Loaded, load};
pub use self::options::*;
pub use self::setup::predefined_macros;

/// A shader without errors.
pub struct Checked {
    pub module: ir::Module,
    /// The stage, and the extensions of GLSL whose rows the shader could use.
    pub dialect: Dialect,
    /// The entry point's name in the module.
    pub name: String,
    counters: Vec<ir::GlobalId>,
}

impl Checked {
    /// Makes `queue_counter` of `queue`. No name can be added while the shader is being checked.
    fn name_counters(mut self, names: &mut source::Names) -> Self {
        for &counter in &self.counters {
            let name = &mut self.module.globals[counter].name;
            *name = names.intern(format!("{}_counter", names.text(*name)).as_bytes());
        }
        self
    }
}

/// Gives a module unless `diagnostics` ends up with an error, its own or an earlier one.
pub fn check(loaded: &mut Loaded, options: &Options, diagnostics: &mut Diagnostics) -> Option<Checked> {
    let ast = grammar::slang::parse(&loaded.unit, diagnostics)?;
    let shared = RefCell::new(std::mem::replace(diagnostics, Diagnostics::new(0)));
    let checked = check_tree(loaded, &ast, options, Reporter::new(&loaded.unit, &shared));
    *diagnostics = shared.into_inner();
    Some(checked.filter(|_| diagnostics.error_count() == 0)?.name_counters(&mut loaded.unit.vocabulary.names))
}

/// The names of the functions that say which stage they are for, unless the options ask for another.
pub fn entry_points(Loaded { unit, parts }: &Loaded) -> Vec<String> {
    let Some(ast) = grammar::slang::parse(unit, &mut Diagnostics::new(0)) else { return Vec::new() };
    let declarations = declarations::Declarations::collect(unit, &ast, parts);
    let fits = |stage| !unit.has_stage || stage == unit.dialect.stage;
    let staged = declarations.ids().filter(|&id| setup::declared_stage(&declarations, id).is_some_and(fits));
    staged.map(|id| unit.text(declarations[id].at).into_owned()).collect()
}

fn check_tree(loaded: &Loaded, ast: &grammar::slang::ast::Ast, options: &Options, report: Reporter) -> Option<Checked> {
    let (unit, declarations) = (&loaded.unit, declarations::Declarations::collect(&loaded.unit, ast, &loaded.parts));
    let count = report.count();
    let (entry, dialect) = match setup::choose_entry_point(unit, &declarations, options, report) {
        Some((entry, dialect)) => (Some(entry), dialect),
        None if options.is_partial => {
            report.revise_since(count, |own| ![codes::ENTRY_POINT, codes::UNKNOWN_STAGE].contains(&own.code));
            (None, setup::dialect(unit, options.fallback_stage.unwrap_or(catalog::Stage::Compute)))
        }
        None => return None,
    };
    let epochs = [Epoch { enabled: dialect.extensions, ..Epoch::default() }];
    let gates = Gates::new(dialect, &epochs, report);
    let walk::Walked { mut module, bindings, needs_legalizing } =
        walk::run(unit, ast, &declarations, &gates, options, entry)?;
    if report.has_errors() {
        return None;
    }
    if needs_legalizing && let Err((problem, at)) = opt::legalize(&mut module) {
        report_illegal(problem, module.debug.token(at), report);
    }
    bindings.assign(&mut module);
    let keeps_name = options.keeps_name || unit.language == catalog::Language::Hlsl;
    Some(Checked {
        module,
        dialect,
        name: if keeps_name { report.text(declarations[entry?].at) } else { "main".to_owned() },
        counters: bindings.all_counters,
    })
}

fn report_illegal(problem: opt::Illegal, at: source::Position, report: Reporter) {
    let (code, message, help) = match problem {
        opt::Illegal::Handle => (
            codes::UNRESOLVED_RESOURCE,
            "this does not use one and the same global resource on every path",
            "put the resources in an array, and choose the index",
        ),
        opt::Illegal::Argument => (
            codes::UNRESOLVED_RESOURCE,
            "this call passes shared memory by reference, and cannot be inlined",
            "pass a local copy",
        ),
        opt::Illegal::AtomicMemory => (
            codes::ARGUMENT,
            "this atomic is on memory that no other invocation sees",
            "use a writable buffer, or `groupshared`",
        ),
        opt::Illegal::AtomicFormat => (
            codes::ARGUMENT,
            "this atomic is on an image whose format has none",
            "use one integer of 32 or 64 bits for a texel",
        ),
        opt::Illegal::Input => (
            codes::ARGUMENT,
            "this needs an input of the fragment, as it comes in",
            "pass the parameter itself, or some of its components",
        ),
        opt::Illegal::Offset => {
            (codes::NOT_CONSTANT, "the offset of a sample must be a constant", "add it to the coordinate")
        }
    };
    report.error(code, at, message).help(help);
}
