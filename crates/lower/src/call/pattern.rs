//! The types that the patterns of a catalog row stand for in one call.

use catalog::{Family, Generic, LoweringFlags, Output, Overload, Pattern};
use ir::{Length, Member, Struct, Type, TypeId, Value};
use source::Symbol;

use crate::lowerer::Lowerer;
use crate::operand::Operand;

impl Lowerer<'_> {
    /// The type that a parameter has in this call, if its argument is of the right family.
    pub fn parameter_type(
        &mut self,
        row: &Overload,
        pattern: Pattern,
        arguments: &[Operand],
        index: usize,
    ) -> Option<TypeId> {
        let argument = &arguments[index];
        match pattern {
            Pattern::Array(element, 0) => (self.types().is_array(argument.ty)
                && self.types().part(argument.ty, 0) == TypeId::builtin(element))
            .then_some(argument.ty),
            Pattern::Family(family) => {
                self.is_of_family(argument, family).then(|| self.types_mut().unformatted(argument.ty))
            }
            // A ballot stays a `uvec4` beside long vectors.
            Pattern::Exact(ty) if row.params.rows()[index].role == catalog::Role::Ballot => Some(TypeId::builtin(ty)),
            _ => Some(self.pattern_type(row, pattern, arguments)),
        }
    }

    /// Where a row also serves long vectors, they take the place of its vectors of 4.
    pub(crate) fn pattern_type(&mut self, row: &Overload, pattern: Pattern, arguments: &[Operand]) -> TypeId {
        let ty = match pattern {
            Pattern::Exact(ty) => TypeId::builtin(ty),
            Pattern::Array(element, length) => {
                return self.types_mut().array(TypeId::builtin(element), Length::Fixed(length.into()));
            }
            Pattern::Long(scalar, length) => {
                let arguments = vec![self.ir.module.constants.uint(length.into())];
                return self.types_mut().generic(ir::GenericType {
                    kind: Generic::LongVector,
                    component: Some(scalar),
                    arguments,
                });
            }
            Pattern::Like(index) => return arguments[usize::from(index)].ty,
            Pattern::Family(_) => return TypeId::ERROR,
        };
        let Some(shape) = ty.numeric().filter(|shape| shape.is_vector() && shape.rows == 4) else { return ty };
        let is_served = |argument: &&Operand| match self.types().as_generic(argument.ty).map(|generic| generic.kind) {
            Some(Generic::LongVector) => row.lowering().flags.contains(LoweringFlags::LONG_VECTOR),
            Some(Generic::CoopVec) => row.lowering().flags.contains(LoweringFlags::COOP_VECTOR),
            _ => false,
        };
        let long = arguments.iter().find(is_served).map(|argument| argument.ty);
        long.map_or(ty, |long| self.types_mut().with_component(long, shape.scalar))
    }

    fn is_of_family(&self, argument: &Operand, family: Family) -> bool {
        let kind = self.types().as_generic(argument.ty).map(|generic| generic.kind);
        match family {
            Family::Any | Family::Rest => argument.ty != TypeId::VOID,
            Family::AnyArray => matches!(self.types().get(argument.ty), Type::Array(..)),
            Family::Function => matches!(argument.value, Value::Function(_)),
            Family::CoopMat => kind == Some(Generic::CoopMat),
            Family::CoopMatNv => kind == Some(Generic::FloatCoopMatNv),
            Family::CoopVec => kind == Some(Generic::CoopVec),
            Family::LongVector => kind == Some(Generic::LongVector),
            Family::TensorLayout => kind == Some(Generic::TensorLayout),
            Family::TensorView => kind == Some(Generic::TensorView),
            Family::Tensor => kind == Some(Generic::Tensor),
        }
    }

    pub(crate) fn yielded_type(&mut self, row: &Overload, result: TypeId, arguments: &[Operand]) -> TypeId {
        let mut type_of = |output: &Output| match *output {
            Output::Return => result,
            Output::Argument(index) => {
                let index = usize::from(index);
                self.parameter_type(row, row.params.rows()[index].ty, arguments, index).unwrap_or(TypeId::ERROR)
            }
        };
        match row.lowering().outputs.rows() {
            [] => result,
            [only] => type_of(only),
            [first, second, ..] => {
                let members = [type_of(first), type_of(second)];
                self.pair_type(members)
            }
        }
    }

    /// The struct in which an instruction yields two results.
    pub(crate) fn pair_type(&mut self, members: [TypeId; 2]) -> TypeId {
        if let Some(known) = self.helpers.pair_types.iter().find(|known| known.0 == members) {
            return known.1;
        }
        let name = self.name("ResType");
        let ty =
            self.types_mut().add_struct(Struct::new(name, members.map(|ty| Member::new(Symbol::EMPTY, ty)).into()));
        self.helpers.pair_types.push((members, ty));
        ty
    }
}
