//! From tokens to a syntax tree. Nothing here knows about types or scopes.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

pub mod ast;
mod builder;
mod driver;
#[rustfmt::skip]
#[allow(clippy::all, unused, reason = "generated from `glsl.lalrpop`")]
mod generated;
mod mending;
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
/// appears in the tree as [`ast::Decl::Skipped`]. What is only unfinished is closed. A name that has no spelling then stands for
/// a missing expression.
#[inline(never)]
pub fn parse(unit: &Unit, part: &Part, diagnostics: &mut Diagnostics) -> ast::Ast {
    let mut builder = builder::Builder::new(unit, terminal::classify(unit, part), part.start);
    let parser = generated::UnitParser::new();
    loop {
        let (terminals, inserted) = (std::mem::take(&mut builder.terminals), std::mem::take(&mut builder.inserted));
        let stream = terminal::stream(&terminals, &inserted, builder.parsed_until);
        let result = parser.parse(&mut builder, stream);
        (builder.terminals, builder.inserted) = (terminals, inserted);
        if result.map_or_else(|error| !recovery::recover(error, &mut builder, diagnostics), |()| true) {
            return builder.finish();
        }
    }
}
