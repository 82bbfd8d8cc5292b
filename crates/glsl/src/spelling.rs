//! Names that stand for nothing, and what may have been meant by them.

use catalog::{Word, codes};
use preprocess::Unit;
use source::{Names, Position, Reporter};

use crate::scopes::{Binding, Scopes};

/// Looking for a near name costs a pass over all names, so only this many errors get one.
const MOST_SUGGESTIONS: usize = 100;

/// Reports a name once in each scope.
#[cold]
pub(crate) fn report_undeclared(unit: &Unit, scopes: &mut Scopes, report: Reporter, at: Position, kind: &str) {
    // The parser has made this one up, after an error.
    if unit.symbol(at) == source::Symbol::EMPTY {
        return;
    }
    let name = report.text(at);
    let replacement = Word::replacing(&name).map(|word| word.name().to_owned());
    let suggestion = replacement.or_else(|| {
        (report.error_count() < MOST_SUGGESTIONS).then(|| nearest_name(&unit.vocabulary.names, scopes, &name))?
    });
    report.error(codes::UNDECLARED, at, format!("there is no {kind} `{name}`")).suggest(suggestion);
    scopes.declare(unit.symbol(at), Binding::Poisoned, at);
}

fn nearest_name(names: &Names, scopes: &Scopes, wrong: &str) -> Option<String> {
    let declared = scopes.visible().filter(|entry| !matches!(entry.binding, Binding::Poisoned));
    let is_value_or_type =
        |word: &Word| word.extension().is_none() && word.layouts().is_empty() && word.attributes().is_empty();
    let builtin = Word::all().filter(is_value_or_type).map(|word| word.name().into());
    source::closest(wrong, declared.map(|entry| names.text(entry.name)).chain(builtin)).map(Into::into)
}
