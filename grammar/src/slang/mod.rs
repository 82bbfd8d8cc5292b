//! The syntax of HLSL and Slang, which is one grammar.

pub mod ast;
mod builder;
#[rustfmt::skip]
#[allow(clippy::all, unused, reason = "generated from `slang.lalrpop`")]
mod generated;
mod modifiers;
mod numeric;
mod recovery;
mod terminal;
mod unsupported;
mod words;

use lalrpop_util::ParseError;
use preprocess::Unit;
use source::{Diagnostics, Position};

pub use self::numeric::{Width, numeric_name};
pub use self::unsupported::unsupported_feature;
pub use self::words::keywords;

/// Each error costs another parse of its part.
const MOST_ERRORS: usize = 20;
/// So does each mending. This many finish both the item at the cursor and the part.
const MOST_MENDS: usize = 2 * crate::mending::MOST_INSERTED + 2;

/// Parses each part of a unit. After a syntax error only an editor gets a tree, of what is left.
pub fn parse(unit: &Unit, diagnostics: &mut Diagnostics) -> Option<ast::Ast> {
    let library = (0..unit.end()).rfind(|&at| unit.kind(at) == preprocess::Kind::End).map_or(0, |end| end + 1);
    let (mut words, mut builder) = (words::Words::new(unit, 0), builder::Builder::new(unit));
    let (mut start, mut errors, is_for_editor) = (0, 0, unit.index.is_some());
    while start <= unit.end() {
        // The last part is the library, which no name of the shader may change.
        if start == library {
            words = words::Words::new(unit, start);
        }
        let (mut terminals, end) = terminal::classify(unit, &words, start);
        recovery::stop_at_cursor(unit, &mut terminals, end);
        let most_errors = if is_for_editor { errors + MOST_ERRORS } else { MOST_ERRORS };
        let mut mends_left = if is_for_editor { MOST_MENDS } else { 0 };
        while errors < most_errors {
            let stream = terminals.iter().zip(0..).map(|(&(at, terminal), index): (_, Position)| (at, terminal, index));
            let (index, expected) = match generated::PartParser::new().parse(&mut builder, stream) {
                Ok(items) => {
                    builder.ast.parts.push(ast::Part { start, items });
                    break;
                }
                Err(ParseError::UnrecognizedToken { token: (.., index), expected }) => (index as usize, expected),
                Err(ParseError::UnrecognizedEof { expected, .. }) => (terminals.len(), expected),
                Err(_) => (terminals.len(), Vec::new()),
            };
            if mends_left > 0 && recovery::mend(unit, &mut terminals, index, &expected, end) {
                mends_left -= 1;
                continue;
            }
            let found = terminals.get(index).map_or(end, |found| found.0);
            if let Some((at, what)) = unsupported::find(unit, start, found).filter(|_| !is_for_editor) {
                let message = format!("{what} are not supported");
                diagnostics.add(unit.diagnostic(
                    source::Severity::Error,
                    catalog::codes::NOT_SUPPORTED,
                    at.into(),
                    message,
                ));
                return None;
            }
            if errors == 0 || terminals.get(index).is_some_and(|found| found.1 != terminal::Terminal::Skipped) {
                recovery::report(unit, &terminals, index, &expected, end, diagnostics);
            }
            errors += 1;
            match recovery::skip(&mut terminals, index) {
                true => {}
                false if is_for_editor && !terminals.is_empty() => _ = terminals.remove(index.min(terminals.len() - 1)),
                false => break,
            }
        }
        if builder.ast.parts.last().is_none_or(|part| part.start != start) {
            builder.ast.parts.push(ast::Part { start, items: Vec::new() });
        }
        start = end + 1;
    }
    (errors == 0 || is_for_editor).then_some(builder.ast)
}
