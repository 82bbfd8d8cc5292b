//! Conversions between scalar types, on values of any shape.

use catalog::{Scalar, ScalarKind, SpirvVersion};
use spirv::Op as Spv;

use crate::{Builder, Op, TypeId, Value};

impl Builder {
    /// Converts each component of `value`.
    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        let source = self.type_of(value);
        let Some(from) = self.module.types.component(source).filter(|&from| from != to) else { return value };
        let ty = self.module.types.with_component(source, to);
        if source.numeric().is_some_and(|numeric| numeric.is_matrix()) {
            return self.per_part(ty, &[value], |builder, _, column| builder.convert(column[0], to));
        }
        // The common case of a literal beside a `uint`.
        if let Some(known) = self.known_integer(value).filter(|_| from.is_integer() && to.is_integer()) {
            return self.module.constants.scalar(to, known as u64 & crate::fold::mask(to.bits())).into();
        }
        let op = match (from.kind(), to.kind()) {
            (ScalarKind::Bool, _) | (_, ScalarKind::Bool) if from.is_encoded() || to.is_encoded() => {
                let wide = self.convert(value, Scalar::F32);
                return self.convert(wide, to);
            }
            (ScalarKind::Bool, _) => {
                let [zero, one] = [0, 1].map(|number| self.filled(ty, to, number));
                return self.core(Spv::Select, ty, &[value, one, zero]);
            }
            (_, ScalarKind::Bool) => {
                let zero = self.filled(source, from, 0);
                return self.core(
                    if from.is_float() { Spv::FUnordNotEqual } else { Spv::INotEqual },
                    ty,
                    &[value, zero],
                );
            }
            (ScalarKind::Float, ScalarKind::Float) => Spv::FConvert,
            (ScalarKind::Float, ScalarKind::Int) => Spv::ConvertFToS,
            (ScalarKind::Float, ScalarKind::Uint) => Spv::ConvertFToU,
            (ScalarKind::Int, ScalarKind::Float) => Spv::ConvertSToF,
            (ScalarKind::Uint, ScalarKind::Float) => Spv::ConvertUToF,
            _ => return self.convert_integer(value, from, to),
        };
        self.core(op, ty, &[value])
    }

    /// Converts to or from a type that the module can only store. No constant has such a type, and
    /// only its width can change, so everything else happens in 32 bits.
    pub fn convert_stored(&mut self, value: Value, to: Scalar) -> Value {
        let source = self.type_of(value);
        let Some(from) = self.module.types.component(source).filter(|&from| from != to) else { return value };
        let wide = self.convert(value, from.widened());
        let wide = self.convert(wide, to.widened());
        if to.widened() == to {
            return wide;
        }
        let op = match to.kind() {
            ScalarKind::Float => Spv::FConvert,
            ScalarKind::Int => Spv::SConvert,
            _ => Spv::UConvert,
        };
        let ty = self.module.types.with_component(source, to);
        Value::Inst(self.push(Op::Core(op), ty, &[wide]))
    }

    pub(crate) fn filled(&mut self, ty: TypeId, scalar: Scalar, number: u8) -> Value {
        let component = self.module.constants.small(scalar, number);
        self.splat(component.into(), ty)
    }

    /// The source's sign decides how it is extended.
    fn convert_integer(&mut self, mut value: Value, from: Scalar, to: Scalar) -> Value {
        let source = self.type_of(value);
        let is_specialized = value.as_const().is_some_and(|id| self.module.constants.is_specializable(id));
        let resized = self.module.types.with_component(source, Scalar::integer(to.bits(), from.is_signed()));
        let ty = self.module.types.with_component(source, to);
        if from.bits() != to.bits() {
            value = match from.is_signed() {
                true => self.core(Spv::SConvert, resized, &[value]),
                false if is_specialized && self.module.target.spirv < SpirvVersion::V1_4 => {
                    self.zero_extend_constant(value, from, resized)
                }
                false => self.core(Spv::UConvert, resized, &[value]),
            };
        }
        if resized == ty {
            return value;
        }
        if !is_specialized {
            return self.core(Spv::Bitcast, ty, &[value]);
        }
        // A specialization constant cannot be bitcast, but adding zero does the same.
        let zero = self.filled(ty, to, 0);
        self.core(Spv::IAdd, ty, &[value, zero])
    }

    /// Before SPIR-V 1.4, a specialization constant can only be sign-extended.
    fn zero_extend_constant(&mut self, value: Value, from: Scalar, ty: TypeId) -> Value {
        let extended = self.core(Spv::SConvert, ty, &[value]);
        let Some(to) = self.module.types.component(ty).filter(|to| to.bits() > from.bits()) else { return extended };
        let mask = self.module.constants.scalar(to, (1 << from.bits()) - 1);
        let mask = self.splat(mask.into(), ty);
        self.core(Spv::BitwiseAnd, ty, &[extended, mask])
    }
}
