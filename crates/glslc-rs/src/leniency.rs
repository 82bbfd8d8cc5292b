//! Relaxed errors: a shader that lacks an `#extension` is compiled as if it had it.

use catalog::{ExtensionSet, codes};
use preprocess::Unit;
use source::{Diagnostics, Severity};

/// Enables what the errors of a trial ask for, and warns in their place. An extension can make keywords of names and
/// so bring further needs to light, which takes another trial.
pub(crate) fn assume_missing_extensions(unit: &mut Unit, options: &glsl::Options, diagnostics: &mut Diagnostics) {
    let options = glsl::Options { is_partial: true, ..options.clone() };
    let mut assumed = ExtensionSet::default();
    loop {
        let mut trial = Diagnostics::new(usize::MAX).with_pedantic(Severity::Warning);
        let trees: Vec<_> = unit.parts.iter().map(|part| grammar::parse(unit, part, &mut trial)).collect();
        let wanted = glsl::wanted_extensions(unit, &trees, &options, &mut trial).without(&assumed);
        if wanted.is_empty() {
            return;
        }
        wanted.iter().for_each(|extension| unit.assume_extension(extension));
        assumed = assumed.with(&wanted);
        for error in trial.into_sorted().into_iter().filter(|error| error.code == codes::NEEDS_EXTENSION) {
            diagnostics.add(source::Diagnostic { severity: Severity::Warning, ..error });
        }
    }
}
