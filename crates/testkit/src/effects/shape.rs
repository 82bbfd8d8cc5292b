//! Splits values into their scalars, because a compiler may move and compute a composite whole or in parts.

use spirv::{Dim, Op};

use super::term::Term;
use crate::module::{Instruction, Module, is_among};

/// A longer array stays in one piece.
const MOST_ELEMENTS: u32 = 64;

impl Module {
    /// The type of each part, if their number is known and small.
    fn part_types(&self, ty: u32) -> Option<Vec<u32>> {
        let ty = self.definition(ty)?;
        match (ty.op(), &ty.operands[..]) {
            (Op::TypeVector | Op::TypeMatrix, &[part, count]) => Some(vec![part; count as usize]),
            (Op::TypeArray | Op::TypeVectorIdEXT, &[part, count]) => {
                let count = self.definition(count).filter(|count| count.op() == Op::Constant)?.operands[0];
                (count <= MOST_ELEMENTS).then(|| vec![part; count as usize])
            }
            (Op::TypeStruct, members) => Some(members.to_vec()),
            _ => None,
        }
    }

    pub(super) fn is_type(&self, ty: u32, op: Op) -> bool {
        self.definition(ty).is_some_and(|ty| ty.op() == op)
    }

    /// The type of one part. The index of a struct's member gets its name.
    pub(super) fn step(&self, ty: u32, index: Term) -> (u32, Term) {
        let operands = self.definition(ty).map_or(&[][..], |ty| &ty.operands);
        match index.bits().filter(|_| self.is_type(ty, Op::TypeStruct)) {
            Some(member) => {
                let name = self.name((ty, Some(member as u32)));
                (
                    operands[member as usize],
                    if name.is_empty() { index } else { Term::constant(member, format!(".{name}")) },
                )
            }
            None => (operands.first().copied().unwrap_or(ty), index),
        }
    }

    pub(super) fn pointee(&self, pointer: u32) -> Option<u32> {
        self.type_of(self.definition(pointer)?).filter(|ty| ty.op() == Op::TypePointer).map(|ty| ty.operands[1])
    }

    pub(super) fn split(&self, value: Term, ty: u32) -> Term {
        let Some(types) = self.part_types(ty).filter(|_| value.parts().is_none()) else {
            return if self.is_type(ty, Op::TypeBool) { value.test() } else { value };
        };
        let part = |(index, part): (u32, u32)| self.split(value.part(&self.step(ty, Term::number(index)).1), part);
        Term::composite((0..).zip(types).map(part))
    }

    /// A value whose parts all come from `part`, which gets their type.
    pub(super) fn filled(&self, ty: u32, part: impl Fn(u32) -> Term) -> Option<Term> {
        Some(Term::composite(self.part_types(ty)?.into_iter().map(part)))
    }

    pub(super) fn null(&self, ty: u32) -> Term {
        self.filled(ty, |part| self.null(part)).unwrap_or_else(|| Term::number(0_u32))
    }

    /// How many components of its coordinate a projective lookup reads. There may be more.
    pub(super) fn coordinate_count(&self, lookup: &Instruction) -> Option<usize> {
        is_among(lookup.opcode, &[(Op::ImageSampleProjImplicitLod, Op::ImageSampleProjDrefExplicitLod)])
            .then_some(())?;
        let image = self.definition(self.type_of(self.definition(lookup.operands[0])?)?.operands[0])?;
        Some(match Dim::from_u32(image.operands[1])? {
            Dim::Dim1D => 2,
            Dim::Dim3D => 4,
            _ => 3,
        })
    }

    /// The type without its shape and sign, which is what a conversion's opcode leaves unsaid.
    pub(super) fn scalar_format(&self, ty: u32) -> String {
        match self.definition(ty).map(|ty| (ty.op(), &ty.operands[..])) {
            Some((Op::TypeInt, [width, _])) => width.to_string(),
            Some((Op::TypeFloat, format)) => format.iter().map(u32::to_string).collect::<Vec<_>>().join("/"),
            Some((_, &[part, ..])) => self.scalar_format(part),
            _ => String::new(),
        }
    }
}

/// Applies `scalar` to each set of corresponding scalars. An operand that is a scalar goes with every part.
pub(super) fn each_scalar(operands: &[Term], scalar: &impl Fn(&[Term]) -> Term) -> Term {
    let Some(count) = operands.iter().find_map(Term::parts).map(<[Term]>::len) else { return scalar(operands) };
    Term::composite((0..count).map(|index| {
        let part = |operand: &Term| operand.parts().and_then(|parts| parts.get(index)).unwrap_or(operand).clone();
        each_scalar(&operands.iter().map(part).collect::<Vec<_>>(), scalar)
    }))
}
