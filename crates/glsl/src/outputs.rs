//! A fragment shader gives its colours in one way: by `gl_FragColor`, by `gl_FragData`, or by outputs of its own.

use catalog::{Feature, Stage, VariableFlags, codes};
use interface::Builtins;
use lower::{Lowerer, Space};

use crate::builtins::BuiltinUses;
use crate::scopes::{Binding, Scopes};

/// Runs at the end of a unit, where only the globals are in scope.
pub(crate) fn check_fragment_outputs(lower: &Lowerer, scopes: &Scopes, builtins: &Builtins, uses: &BuiltinUses) {
    if lower.gates().stage() != Stage::Fragment || lower.gates().has(Feature::MixedFragmentOutputs) {
        return;
    }
    let rows = uses.words().filter_map(|word| word.variables().first());
    let rows = rows.filter(|row| row.flags.contains(VariableFlags::SOLE_OUTPUT));
    let mut places = rows.filter_map(|row| builtins.variable(row)).map(|id| lower.module().globals[id].at);
    let own = scopes.visible().filter_map(|entry| match entry.binding {
        Binding::Variable(id) => Some(lower.variable(id)).filter(|own| own.space == Space::Output && own.is_used),
        _ => None,
    });
    if let (Some(first), Some(second)) = (places.next(), places.chain(own.map(|own| own.at)).next()) {
        let (report, earlier, later) = (lower.report(), first.min(second), first.max(second));
        let message = format!("a shader cannot use both `{}` and `{}`", report.text(earlier), report.text(later));
        report.conflict(codes::INTERFACE, later, message, earlier, "the other output");
    }
}
