//! Gathers the qualifiers of a declaration, and refuses those that repeat or conflict.

mod layout;
mod spirv;

use catalog::{Feature, Meaning, Qualifier, Syntax, codes};
use grammar::ast;
use interface::Qualifiers;
use source::List;

use crate::qualifiers::{add_qualifier, rank};
use crate::sites;
use crate::sites::Sites;
use crate::walk::Walk;

pub(super) use self::spirv::Sorted;

impl Walk<'_> {
    #[inline(always)]
    pub fn qualifiers(&mut self, written: List<ast::Qualifier>) -> Qualifiers {
        if written.is_empty() { Qualifiers::default() } else { self.gather_qualifiers(written) }
    }

    #[inline(never)]
    fn gather_qualifiers(&mut self, written: List<ast::Qualifier>) -> Qualifiers {
        let mut all = Qualifiers::default();
        let mut last_rank = None;
        for &ast::Qualifier { at, arguments } in &self.ast[written] {
            match self.keyword(at).map(|keyword| keyword.meaning) {
                Some(Meaning::Qualifier(qualifier)) => {
                    if rank(qualifier).is_some_and(|rank| Some(rank) < last_rank.replace(rank)) {
                        self.gates.require(Feature::AnyQualifierOrder, at);
                    }
                    all.written.push((qualifier, at));
                    if let Some(kind) = add_qualifier(&mut all, qualifier, self.precisions.takes_effect()) {
                        let rule = format!("a declaration has at most one {kind} qualifier");
                        self.report.error(
                            codes::QUALIFIER,
                            at,
                            format!("`{}` is one too many: {rule}", self.report.text(at)),
                        );
                    }
                }
                Some(Meaning::Syntax(Syntax::Layout)) => {
                    if all.storage.is_some() {
                        self.gates.require(Feature::LateLayouts, at);
                    }
                    self.layout_qualifier(&mut all.layout, arguments);
                }
                Some(Meaning::Syntax(Syntax::Subroutine)) => all.written.push((Qualifier::Subroutine, at)),
                Some(Meaning::Syntax(Syntax::Spirv(kind))) => self.spirv_qualifier(&mut all, kind, arguments, at),
                _ => {}
            }
        }
        all
    }

    #[inline]
    pub fn check_layout_site(&self, qualifiers: &mut Qualifiers, site: Sites) {
        sites::check_layout_site(self.unit, self.gates, qualifiers, site);
    }
}
