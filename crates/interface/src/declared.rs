//! Variables and members as they are declared.

use catalog::{Precision, codes};
use ir::{Contents, Global, GlobalId, Length, Member, Module, TypeId, Types};
use source::{Position, Reporter, Symbol};

use crate::qualifiers::Qualifiers;

/// A variable as it is written.
#[derive(Clone, Copy)]
pub struct Declared<'q> {
    pub name: Symbol,
    pub at: Position,
    pub ty: TypeId,
    pub precision: Precision,
    pub qualifiers: &'q Qualifiers,
}

impl Declared<'_> {
    pub fn add_global(self, module: &mut Module, class: impl Into<catalog::spv::StorageClass>) -> GlobalId {
        let Self { name, at, ty, precision, qualifiers } = self;
        let (memory, annotations) = (qualifiers.memory, qualifiers.annotations());
        module.globals.add(Global { precision, memory, annotations, at, ..Global::new(name, ty, class) })
    }

    pub(crate) fn check_whole_bytes(self, types: &Types, report: Reporter) {
        let has_parts = types.contents(self.ty).contains(Contents::SUB_BYTE);
        report.ensure(
            !has_parts,
            codes::BAD_TYPE,
            self.at,
            "a type of less than a byte can only be in a private variable",
        );
    }
}

/// A member as it is written, before its block gives it a place.
#[derive(Clone)]
pub struct DeclaredMember {
    pub member: Member,
    pub at: Position,
    pub qualifiers: Qualifiers,
}

/// Gives an array that had no size its length, which must cover the indices that it has been used with.
pub fn settle_length(
    types: &mut Types,
    report: Reporter,
    open: source::Id<ir::OpenLength>,
    length: Length,
    at: Position,
) {
    let used = types.open_lengths[open].at_least;
    match length {
        Length::Fixed(count) if count < used => {
            report.error(codes::ARRAY_SIZE, at, format!("the size is {count}, but index {} has been used", used - 1));
        }
        Length::Fixed(_) | Length::Specialized(_) => types.open_lengths[open].settled = Some(length),
        Length::Runtime | Length::Open(_) => {}
    }
}
