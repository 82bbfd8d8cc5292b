//! The types that each pure operation takes and gives. An operation without a rule here is refused.

use catalog::{ImageKind, Numeric, Scalar};
use spirv::{GlslStd450Op as Math, Op as Spv};

use crate::{Module, Type, TypeId, Value};

type Kind = fn(Scalar) -> bool;

const FLOAT: Kind = Scalar::is_float;
const INTEGER: Kind = Scalar::is_integer;
const BOOL: Kind = |scalar| scalar == Scalar::Bool;
/// The widths that `GLSL.std.450` restricts some instructions to.
const SHORT_FLOAT: Kind = |scalar| matches!(scalar, Scalar::F16 | Scalar::F32);
const WORD: Kind = |scalar| matches!(scalar, Scalar::I32 | Scalar::U32);

pub(super) struct Operation<'a> {
    pub module: &'a Module,
    pub result: TypeId,
    pub values: &'a [Value],
    pub types: &'a [TypeId],
}

impl Operation<'_> {
    /// Whether the types fit, or nothing if the IR has no such operation.
    pub fn core(&self, op: Spv) -> Option<bool> {
        use Spv::*;
        Some(match op {
            FNegate => self.uniform(1, FLOAT),
            FAdd | FSub | FMul | FDiv | FMod | FRem => self.uniform(2, FLOAT),
            SNegate | Not => self.integers(1),
            IAdd | ISub | IMul | SDiv | SMod | SRem | BitwiseAnd | BitwiseOr | BitwiseXor => self.integers(2),
            UDiv | UMod => self.uniform(2, |scalar| scalar.is_integer() && !scalar.is_signed()),
            ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic => {
                matches!(*self.types, [base, count] if self.has_result_width(base) && self.is_like(count, INTEGER))
            }
            LogicalNot => self.uniform(1, BOOL),
            LogicalAnd | LogicalOr | LogicalEqual | LogicalNotEqual => self.uniform(2, BOOL),
            IsNan | IsInf => self.test(1, FLOAT),
            FOrdEqual | FUnordNotEqual | FOrdLessThan | FOrdGreaterThan | FOrdLessThanEqual | FOrdGreaterThanEqual => {
                self.test(2, FLOAT)
            }
            IEqual | INotEqual | ULessThan | SLessThan | UGreaterThan | SGreaterThan | ULessThanEqual
            | SLessThanEqual | UGreaterThanEqual | SGreaterThanEqual => self.test(2, INTEGER),
            Any | All => self.reduction(1, BOOL) && self.types[0] != TypeId::BOOL,
            Dot => self.reduction(2, FLOAT) && self.types[0] != self.result,
            Select => self.selection(),
            FConvert => self.conversion(FLOAT, FLOAT) && self.scalar(self.types[0]) != self.scalar(self.result),
            SConvert | UConvert => self.conversion(INTEGER, INTEGER) && !self.has_result_width(self.types[0]),
            ConvertFToS | ConvertFToU => self.conversion(FLOAT, INTEGER),
            ConvertSToF | ConvertUToF => self.conversion(INTEGER, FLOAT),
            Bitcast => matches!(*self.types, [from] if self.is_same_size(from, self.result)),
            ConvertPtrToU => matches!(*self.types, [from] if self.is_reference(from) && self.is(self.result, INTEGER)),
            ConvertUToPtr => matches!(*self.types, [from] if self.is(from, INTEGER) && self.is_reference(self.result)),
            ConvertUToAccelerationStructureKHR => matches!(*self.types, [from] if self.size(from) == Some(64)),
            BitCount => self.conversion(WORD, INTEGER),
            BitReverse => self.uniform(1, WORD),
            BitFieldSExtract | BitFieldUExtract => self.bit_field(1),
            BitFieldInsert => self.bit_field(2),
            IAddCarry | ISubBorrow | UMulExtended | SMulExtended => {
                matches!(*self.types, [a, b] if a == b && self.is(a, INTEGER) && self.pair() == Some([a, a]))
            }
            VectorTimesScalar | MatrixTimesScalar => {
                matches!(*self.types, [a, b] if a == self.result && b.as_scalar().is_some_and(|b| Some(b) == self.scalar(a)))
            }
            VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix | OuterProduct | Transpose => {
                self.matrix_result(op).is_some_and(|shape| Some(shape) == self.result.numeric())
            }
            CopyObject => {
                matches!(*self.types, [only] if self.is_same(only, self.result) || self.is_buffer_texture(only))
            }
            CompositeConstruct => self.construction(),
            CompositeConstructReplicateEXT => self.types == [self.module.types.part(self.result, 0)],
            CompositeExtract => self.is_part(self.result, 0),
            CompositeInsert => self.types.get(1) == Some(&self.result) && self.is_part(self.types[0], 1),
            VectorExtractDynamic => {
                matches!(*self.types, [whole, index] if self.module.types.part(whole, 0) == self.result && self.is_index(index))
            }
            VectorShuffle => self.shuffle(),
            SampledImage => matches!(*self.types, [image, _] if self.is_image(image, ImageKind::Texture)),
            Image => matches!(*self.types, [image] if self.is_image(image, ImageKind::Combined)),
            CooperativeMatrixLengthKHR | CooperativeMatrixLengthNV => {
                matches!(self.values, [Value::Type(_)]) && self.result == TypeId::UINT
            }
            TensorQuerySizeARM => matches!(*self.types, [_, axis] if self.is_index(axis) && self.is_index(self.result)),
            _ => return None,
        })
    }

    pub fn math(&self, op: Math) -> Option<bool> {
        use Math::*;
        Some(match op {
            Round | RoundEven | Trunc | FAbs | FSign | Floor | Ceil | Fract | Sqrt | InverseSqrt | Normalize => {
                self.uniform(1, FLOAT)
            }
            Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh
            | Exp | Log | Exp2 | Log2 => self.uniform(1, SHORT_FLOAT),
            Atan2 | Pow => self.uniform(2, SHORT_FLOAT),
            FMin | FMax | NMin | NMax | Step | Cross | Reflect => self.uniform(2, FLOAT),
            FClamp | NClamp | FMix | SmoothStep | Fma | FaceForward => self.uniform(3, FLOAT),
            SAbs | SSign => self.integers(1),
            SMin | SMax | UMin | UMax => self.integers(2),
            SClamp | UClamp => self.integers(3),
            FindILsb | FindSMsb | FindUMsb => self.conversion(WORD, WORD),
            Length => self.reduction(1, FLOAT),
            Distance => self.reduction(2, FLOAT),
            Refract => matches!(*self.types, [a, b, ratio] if [a, b] == [self.result; 2] && self.is(ratio, FLOAT)),
            Ldexp => matches!(*self.types, [x, exponent] if x == self.result && self.is_like(exponent, INTEGER)),
            ModfStruct => matches!(*self.types, [x] if self.is(x, FLOAT) && self.pair() == Some([x, x])),
            FrexpStruct => {
                matches!((self.types, self.pair()), (&[x], Some([a, b])) if a == x && self.is(b, INTEGER))
            }
            Determinant => self.square().is_some_and(|shape| self.result.as_scalar() == Some(shape.scalar)),
            MatrixInverse => self.square().is_some_and(|shape| self.result.numeric() == Some(shape)),
            PackSnorm4x8 | PackUnorm4x8 => self.packing(self.types, &[self.result], (Scalar::F32, 4), 32),
            PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => {
                self.packing(self.types, &[self.result], (Scalar::F32, 2), 32)
            }
            PackDouble2x32 => self.packing(self.types, &[self.result], (Scalar::U32, 2), 64),
            UnpackSnorm4x8 | UnpackUnorm4x8 => self.packing(&[self.result], self.types, (Scalar::F32, 4), 32),
            UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => {
                self.packing(&[self.result], self.types, (Scalar::F32, 2), 32)
            }
            UnpackDouble2x32 => self.packing(&[self.result], self.types, (Scalar::U32, 2), 64),
            _ => return None,
        })
    }

    fn is_same(&self, a: TypeId, b: TypeId) -> bool {
        self.module.types.is_same(a, b)
    }

    fn scalar(&self, ty: TypeId) -> Option<Scalar> {
        self.module.types.component(ty)
    }

    /// Whether a type has components of a kind, and is no ordinary matrix.
    fn is(&self, ty: TypeId, kind: Kind) -> bool {
        self.scalar(ty).is_some_and(kind) && !ty.numeric().is_some_and(Numeric::is_matrix)
    }

    /// Whether it also has the shape of the result. The use of a cooperative matrix is no part of that.
    fn is_like(&self, ty: TypeId, kind: Kind) -> bool {
        let shape = |ty: TypeId| {
            let generic = self.module.types.as_generic(ty);
            let arguments = generic.map(|generic| &generic.arguments[..generic.arguments.len().min(3)]);
            (ty.numeric().map(|shape| shape.with(Scalar::Bool)), arguments)
        };
        self.is(ty, kind) && shape(ty) == shape(self.result)
    }

    fn has_result_width(&self, ty: TypeId) -> bool {
        self.is_like(ty, INTEGER) && self.scalar(ty).map(Scalar::bits) == self.scalar(self.result).map(Scalar::bits)
    }

    fn is_index(&self, ty: TypeId) -> bool {
        ty.as_scalar().is_some_and(INTEGER)
    }

    fn is_reference(&self, ty: TypeId) -> bool {
        matches!(self.module.types.get(ty), Type::Reference(_))
    }

    fn is_image(&self, ty: TypeId, kind: ImageKind) -> bool {
        matches!(self.module.types.get(ty), Type::Image(image, _) if image.kind == kind)
    }

    /// From SPIR-V 1.6 on, such a texture with a sampler is still only the texture.
    fn is_buffer_texture(&self, ty: TypeId) -> bool {
        self.is_image(ty, ImageKind::Texture)
            && matches!(self.module.types.get(self.result), Type::Image(image, _) if !self.module.has_sampler(image))
    }

    fn uniform(&self, count: usize, kind: Kind) -> bool {
        self.is(self.result, kind) && self.types.len() == count && self.types.iter().all(|&ty| ty == self.result)
    }

    /// Integer arithmetic is free to mix signs.
    fn integers(&self, count: usize) -> bool {
        self.is(self.result, INTEGER)
            && self.types.len() == count
            && self.types.iter().all(|&ty| self.has_result_width(ty))
    }

    fn test(&self, count: usize, kind: Kind) -> bool {
        let width = |ty| self.scalar(ty).map(Scalar::bits);
        let fits = |&ty: &TypeId| self.is_like(ty, kind) && width(ty) == width(self.types[0]);
        self.is(self.result, BOOL) && self.types.len() == count && self.types.iter().all(fits)
    }

    fn reduction(&self, count: usize, kind: Kind) -> bool {
        let fits =
            |&ty: &TypeId| ty == self.types[0] && self.is(ty, kind) && self.scalar(ty) == self.result.as_scalar();
        self.types.len() == count && self.types.iter().all(fits)
    }

    fn conversion(&self, from: Kind, to: Kind) -> bool {
        matches!(*self.types, [only] if self.is_like(only, from) && self.is(self.result, to))
    }

    fn selection(&self) -> bool {
        let &[condition, yes, no] = self.types else { return false };
        let takes_scalar = self.module.target.spirv >= catalog::SpirvVersion::V1_4 && condition == TypeId::BOOL;
        [yes, no] == [self.result; 2] && (takes_scalar || self.is_like(condition, BOOL))
    }

    fn bit_field(&self, bases: usize) -> bool {
        let Some((values, &[offset, count])) = self.types.split_at_checked(bases) else { return false };
        self.is(self.result, WORD)
            && values.iter().all(|&ty| ty == self.result)
            && self.is_index(offset)
            && self.is_index(count)
    }

    /// In bits, if the type has a size that is known.
    fn size(&self, ty: TypeId) -> Option<u32> {
        let count = ty.numeric().map(Numeric::components).or_else(|| self.module.long_vector_length(ty));
        if self.is_reference(ty) { Some(64) } else { self.scalar(ty)?.bits().checked_mul(count?) }
    }

    fn is_same_size(&self, a: TypeId, b: TypeId) -> bool {
        let is_data = |ty| self.is_reference(ty) || self.is(ty, |scalar| scalar != Scalar::Bool);
        is_data(a) && is_data(b) && self.size(a).zip(self.size(b)).is_none_or(|(a, b)| a == b)
    }

    fn packing(&self, vector: &[TypeId], packed: &[TypeId], (scalar, rows): (Scalar, u8), bits: u32) -> bool {
        vector == [TypeId::vector(scalar, rows)]
            && matches!(*packed, [only] if only.as_scalar().is_some_and(|scalar| scalar.bits() == bits))
    }

    fn pair(&self) -> Option<[TypeId; 2]> {
        let [first, second] = &self.module.types.as_struct(self.result)?.members[..] else { return None };
        Some([first.ty, second.ty])
    }

    fn square(&self) -> Option<Numeric> {
        let &[only] = self.types else { return None };
        only.numeric().filter(|shape| shape.is_matrix() && shape.rows == shape.columns)
    }

    fn matrix_result(&self, op: Spv) -> Option<Numeric> {
        let (a, b) = (self.types.first()?.numeric()?, self.types.last()?.numeric()?);
        let (fits, columns, rows) = match (op, a.is_matrix(), b.is_matrix()) {
            (Spv::Transpose, true, _) => (true, a.rows, a.columns),
            (Spv::OuterProduct, false, false) => (true, b.rows, a.rows),
            (Spv::VectorTimesMatrix, false, true) => (a.rows == b.rows, 1, b.columns),
            (Spv::MatrixTimesVector, true, false) | (Spv::MatrixTimesMatrix, true, true) => {
                (a.columns == b.rows, b.columns, a.rows)
            }
            _ => return None,
        };
        let count = if op == Spv::Transpose { 1 } else { 2 };
        (fits && a.scalar == b.scalar && self.types.len() == count).then_some(Numeric { columns, rows, ..a })
    }

    /// Whether the operand at `position`, and the index after it, name a part of type `part`.
    fn is_part(&self, part: TypeId, position: usize) -> bool {
        let &[_, Value::Literal(index)] = &self.values[position.min(self.values.len())..] else { return false };
        let (types, whole) = (&self.module.types, self.types[position]);
        types.part_count(whole).is_none_or(|count| index < count) && self.is_same(types.part(whole, index), part)
    }

    fn construction(&self) -> bool {
        let types = &self.module.types;
        if let Some(shape) = self.result.numeric().filter(|shape| shape.is_vector()) {
            let rows = |ty: &TypeId| ty.numeric().filter(|part| part.scalar == shape.scalar && !part.is_matrix());
            let total: Option<u32> = self.types.iter().map(|ty| rows(ty).map(Numeric::components)).sum();
            return total == Some(shape.components()) && self.types.len() > 1;
        }
        types.part_count(self.result).is_none_or(|count| count as usize == self.types.len())
            && (0..).zip(self.types).all(|(index, &ty)| self.is_same(ty, types.part(self.result, index)))
    }

    fn shuffle(&self) -> bool {
        let Some((&[a, b], _)) = self.types.split_first_chunk() else { return false };
        let length = |ty| self.module.types.part_count(ty).or_else(|| self.module.long_vector_length(ty));
        let bound = length(a).zip(length(b)).map_or(u32::MAX, |(a, b)| a.saturating_add(b));
        [a, b].iter().all(|&ty| self.scalar(ty) == self.scalar(self.result) && ty.as_scalar().is_none())
            && length(self.result) == Some(self.values.len() as u32 - 2)
            && self.values[2..].iter().all(|index| matches!(*index, Value::Literal(index) if index < bound))
    }
}
