//! Choosing types.

use catalog::{Numeric, Scalar};

use super::{Builder, Mode};
use crate::program::{Item, Length, Member, Record, Type};

/// Larger aggregates cost the driver time, and show nothing new.
const MOST_COMPONENTS: u32 = 14;

/// Where a value of a type will be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Anywhere,
    /// It may then hold scalars that have no arithmetic.
    Block,
}

impl Builder {
    /// Whether expressions can compute, pass and copy values of the type.
    pub(super) fn is_value(&self, ty: &Type) -> bool {
        !self.records.any_part(ty, &|part| match part {
            Type::Void | Type::Block(_) | Type::Array(_, Length::Specialized(_) | Length::Runtime) => true,
            Type::Reference(_) => self.mode != Mode::Runtime,
            _ => self.is_only_stored(part),
        })
    }

    pub(super) fn is_only_stored(&self, ty: &Type) -> bool {
        ty.numeric().is_some_and(|numeric| self.features.stored.contains(&numeric.scalar))
    }

    pub(super) fn scalar(&mut self, accepts: impl Fn(Scalar) -> bool) -> Scalar {
        let is_specializable = |scalar: Scalar| scalar.bits() == 32 && !scalar.is_float();
        let scalars = self.features.arithmetic.iter().copied();
        let scalars = scalars.filter(|&it| accepts(it) && (self.mode != Mode::Specialized || is_specializable(it)));
        self.pick(&scalars.collect::<Vec<_>>())
    }

    pub(super) fn new_type(&mut self, home: Home) -> Type {
        loop {
            let mut ty = self.element_type(home);
            while self.one_in(4) {
                ty = ty.array(Length::Fixed(self.random.u8(Length::LEAST..=3)));
            }
            if self.records.components(&ty) <= MOST_COMPONENTS && (home == Home::Block || self.is_value(&ty)) {
                return ty;
            }
        }
    }

    fn element_type(&mut self, home: Home) -> Type {
        let declared = match self.random.u8(..12) {
            0..4 => self.random.choice(&self.scope.structs).map(|&id| Type::Struct(id)),
            4 => self.random.choice(&self.scope.references).map(|&id| Type::Reference(id)),
            5 | 6 => {
                let (columns, rows) = (self.random.u8(2..=3), self.random.u8(2..=4));
                Some(Type::Numeric(Numeric { scalar: self.scalar(Scalar::is_float), columns, rows }))
            }
            7 | 8 if home == Home::Block => {
                self.random.choice(&self.features.stored).map(|&scalar| Type::vector(scalar, self.random.u8(1..=4)))
            }
            _ => None,
        };
        declared.unwrap_or_else(|| Type::vector(self.scalar(|_| true), self.pick(&[1, 1, 1, 2, 3, 4])))
    }

    /// Mostly a type that some variable has or holds, so that values of it can be found.
    pub(super) fn familiar_type(&mut self) -> Type {
        let mut ty = self.random.choice(&self.scope.variables).map_or(Type::Void, |variable| variable.ty.clone());
        while !self.is_value(&ty) || self.one_in(3) {
            ty = match ty {
                Type::Array(element, _) => *element,
                Type::Struct(id) | Type::Block(id) => self.pick(&self.records[id].members.clone()).ty,
                _ => return self.new_type(Home::Anywhere),
            };
        }
        ty
    }

    pub(super) fn member(&mut self, ty: Type) -> Member {
        let is_bool = ty.innermost().numeric().is_some_and(|numeric| numeric.scalar == Scalar::Bool);
        Member { qualifiers: String::new(), name: self.name(if is_bool { Member::BOOL_PREFIX } else { "m" }), ty }
    }

    pub(super) fn declare_struct(&mut self) {
        let home = if self.one_in(5) { Home::Block } else { Home::Anywhere };
        let (mut members, mut components) = (Vec::new(), 0);
        for _ in 0..self.random.u8(2..=4) {
            let ty = self.new_type(home);
            if components + self.records.components(&ty) <= MOST_COMPONENTS {
                components += self.records.components(&ty);
                members.push(self.member(ty));
            }
        }
        let name = self.name("S");
        let id = self.records.add(Record { name, members });
        self.items.push(Item::Struct(id));
        self.scope.structs.push(id);
    }
}
