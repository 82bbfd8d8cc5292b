//! Without 16-bit types, HLSL's `half`, `min16float` and their kin are the 32-bit types, yet they tell overloads apart.

use grammar::slang::ast::ExprId;
use grammar::slang::{Width, numeric_name};

use super::Walk;
use crate::declarations::{What, Written};
use crate::types::InstanceId;

/// The `half` of `half3x3`.
fn narrow_scalar(spelling: &[u8]) -> Option<&[u8]> {
    let (_, _, sizes) = numeric_name(spelling).filter(|found| found.1 == Width::AtLeast)?;
    spelling.get(..spelling.len() - (2 * sizes.iter().flatten().count()).saturating_sub(1))
}

impl<'a> Walk<'a> {
    /// The narrow scalar that a type is written with, also behind aliases.
    fn narrow_name(&mut self, mut ty: ExprId) -> Option<&'a [u8]> {
        const LONGEST_CHAIN: usize = 16;
        for _ in 0..LONGEST_CHAIN {
            let (unit, range) = (self.unit, self.range(ty));
            if let Some(name) = (range.first..=range.last).find_map(|at| narrow_scalar(unit.spelling(at))) {
                return Some(name);
            }
            let alias = self.head(ty)?.decl;
            let What::Alias(Written::Expr(target), _) = self.decls[alias].what else { break };
            ty = target;
        }
        None
    }

    /// One for each parameter. Empty where the types themselves tell.
    pub(super) fn narrow_names(&mut self, function: InstanceId) -> Vec<Option<&'a [u8]>> {
        let decl = self.code.types[function].decl;
        if !self.code.is_hlsl() || self.options.has_16_bit_types || self.decls.is_library(decl) {
            return Vec::new();
        }
        let params = self.written_parameters(decl);
        self.inside(function, |walk| params.iter().map(|param| walk.narrow_name(param.ty)).collect())
    }

    /// Which of two functions is called, if only narrow names tell them apart. No value is narrow, so it is the one with
    /// fewer, unless that would call itself.
    pub(super) fn wider(&mut self, both: [InstanceId; 2]) -> Option<InstanceId> {
        let names = both.map(|own| self.narrow_names(own));
        let are_twins = names[0] != names[1]
            && names[0].len() == names[1].len()
            && self.signature(both[0]).takes_the_same(&self.signature(both[1]));
        let rank = |&at: &usize| (self.definition(both[at]) == self.frame.instance, names[at].iter().flatten().count());
        (0..2).filter(|_| are_twins).min_by_key(rank).map(|at| both[at])
    }
}
