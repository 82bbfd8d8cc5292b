//! From tokens to a syntax tree. Nothing here knows about types or scopes.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

pub mod ast;
mod builder;
mod driver;
#[rustfmt::skip]
#[allow(clippy::all, unused, reason = "generated from `glsl.lalrpop`")]
mod generated;
mod recovery;
#[cfg(feature = "slang")]
pub mod slang;
mod terminal;
#[cfg(test)]
mod tests;

use catalog::Part;
use preprocess::Unit;
use source::Diagnostics;

/// Parses all that can be parsed. A statement or declaration with a syntax error is reported, and
/// appears in the tree as [`ast::Decl::Skipped`].
#[inline(never)]
pub fn parse(unit: &Unit, part: &Part, diagnostics: &mut Diagnostics) -> ast::Ast {
    let mut builder = builder::Builder::new(unit, terminal::classify(unit, part), part.start);
    let parser = generated::UnitParser::new();
    loop {
        let terminals = std::mem::take(&mut builder.terminals);
        let stream = terminal::stream(&terminals, builder.parsed_until);
        let result = parser.parse(&mut builder, stream);
        builder.terminals = terminals;
        if result.map_or_else(|error| !recovery::recover(error, &mut builder, diagnostics), |()| true) {
            return builder.finish();
        }
    }
}
