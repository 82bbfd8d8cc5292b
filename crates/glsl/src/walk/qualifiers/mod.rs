//! Gathers the qualifiers of a declaration, and refuses those that repeat or conflict.

mod layout;
mod spirv;

use catalog::{Auxiliary, Feature, Meaning, Memory, Precision, Qualifier, Storage, Syntax, codes};
use grammar::ast;
use interface::{Flags, Qualifiers};
use source::{List, Position};

use crate::sites;
use crate::sites::Sites;
use crate::walk::Walk;

/// The order that qualifiers must have in old versions.
fn rank(qualifier: Qualifier) -> Option<u8> {
    match qualifier {
        Qualifier::Precise => Some(0),
        Qualifier::Invariant => Some(1),
        Qualifier::Interpolation(_) => Some(2),
        Qualifier::Auxiliary(_) => Some(3),
        Qualifier::Storage(Storage::Const) => Some(4),
        Qualifier::Storage(_) => Some(5),
        Qualifier::Precision(_) => Some(6),
        _ => None,
    }
}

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
                    self.add_qualifier(&mut all, qualifier, at);
                }
                Some(Meaning::Syntax(Syntax::Layout)) => self.layout_qualifier(&mut all.layout, arguments),
                Some(Meaning::Syntax(Syntax::Spirv(kind))) => self.spirv_qualifier(&mut all, kind, arguments, at),
                _ => {}
            }
        }
        all
    }

    fn add_qualifier(&mut self, all: &mut Qualifiers, qualifier: Qualifier, at: Position) {
        let mut set = |flag: Flags| {
            let was_set = all.flags.contains(flag);
            all.flags |= flag;
            was_set.then_some("such")
        };
        let repeated = match qualifier {
            Qualifier::Storage(Storage::Const) => set(Flags::CONST),
            Qualifier::Invariant => set(Flags::INVARIANT),
            Qualifier::Precise => set(Flags::PRECISE),
            Qualifier::NonUniform => set(Flags::NON_UNIFORM),
            Qualifier::ByReference => set(Flags::BY_REFERENCE),
            Qualifier::Literal => set(Flags::LITERAL),
            Qualifier::Storage(storage) => {
                let merged = match (all.storage, storage) {
                    (Some(Storage::In), Storage::Out) | (Some(Storage::Out), Storage::In) => Some(Storage::InOut),
                    (earlier, _) => earlier.is_none().then_some(storage),
                };
                all.storage = merged.or(all.storage);
                merged.is_none().then_some("storage")
            }
            Qualifier::Precision(precision) => {
                let was_set = std::mem::replace(&mut all.precision, precision) != Precision::None;
                (was_set && self.precisions.takes_effect()).then_some("precision")
            }
            Qualifier::Interpolation(kind) => all.interpolation.replace(kind).map(|_| "interpolation"),
            Qualifier::Auxiliary(flag) => {
                let exclusive = Auxiliary::CENTROID | Auxiliary::SAMPLE | Auxiliary::PATCH;
                let clashes = all.auxiliary.intersects(if exclusive.contains(flag) { exclusive } else { flag });
                all.auxiliary |= flag;
                clashes.then_some("auxiliary storage")
            }
            Qualifier::Memory(flag) => {
                let clashes = all.memory.intersects(if Memory::ANY_COHERENT.contains(flag) {
                    Memory::ANY_COHERENT
                } else {
                    flag
                });
                all.memory |= flag;
                clashes.then_some(if Memory::ANY_COHERENT.contains(flag) { "coherence" } else { "such" })
            }
        };
        if let Some(kind) = repeated {
            let message =
                format!("`{}` is one too many: a declaration has at most one {kind} qualifier", self.report.text(at));
            self.report.error(codes::QUALIFIER, at, message);
        }
    }

    #[inline]
    pub fn check_layout_site(&self, qualifiers: &mut Qualifiers, site: Sites) {
        sites::check_layout_site(self.unit, self.gates, qualifiers, site);
    }
}
