//! Rules that relate the sizes of a call's arguments, which a table row cannot state. A size that can be
//! specialized passes them all.

use catalog::{Scalar, spv};
use ir::{Module, TypeId};
use spirv::{CooperativeMatrixUse as Use, Op as Spv};

use crate::call::row::Call;

/// The rule that a call of a `shaped` row breaks, if any.
pub(super) fn problem(module: &Module, call: &Call) -> Option<&'static str> {
    let sizes = Sizes(module);
    let first = call.arguments[0].ty;
    let (holds, rule) = match Spv::from_u32(call.opcode()) {
        Some(Spv::TensorLayoutSliceNV) => {
            (sizes.has_values(call, 2), "there must be an offset and a span for each dimension of the tensor")
        }
        Some(Spv::BitCastArrayQCOM) => (
            agree(sizes.array_bits(first), sizes.array_bits(call.ty)),
            "the two arrays must have the same size in bytes",
        ),
        Some(Spv::CompositeConstructCoopMatQCOM) => (sizes.is_line_of(first, call.ty), LINE_RULE),
        Some(Spv::CompositeExtractCoopMatQCOM) => (sizes.is_line_of(call.ty, first), LINE_RULE),
        Some(Spv::CooperativeVectorMatrixMulNV | Spv::CooperativeVectorMatrixMulAddNV) => {
            let rows =
                call.arguments.iter().nth_back(4).and_then(|rows| module.constants.integer(rows.value.as_const()?));
            (agree(sizes.argument(call.ty, 0), rows), "the result must have a component for each row of the matrix")
        }
        Some(Spv::CooperativeMatrixTransposeNV) => (
            sizes.has_use(call.arguments[1].ty, &[Use::MatrixAccumulatorKHR])
                && sizes.has_use(call.ty, &[Use::MatrixBKHR]),
            "the matrix must be an accumulator, and the result must have the use B",
        ),
        _ if call.opcode() == spv::OpCooperativeMatrixConvertUseEXT.0 => (
            sizes.has_use(call.arguments[1].ty, &[Use::MatrixAccumulatorKHR])
                && sizes.has_use(call.ty, &[Use::MatrixAKHR, Use::MatrixBKHR]),
            "the matrix must be an accumulator, and the result must have the use A or B",
        ),
        Some(
            Spv::TensorLayoutSetBlockSizeNV
            | Spv::TensorLayoutSetDimensionNV
            | Spv::TensorLayoutSetStrideNV
            | Spv::TensorViewSetDimensionNV
            | Spv::TensorViewSetStrideNV,
        ) => (sizes.has_values(call, 1), "there must be one value for each dimension of the tensor"),
        _ => (false, "the compiler has no rule for the sizes of this call"),
    };
    (!holds).then_some(rule)
}

const LINE_RULE: &str = "the array must hold one row of the matrix (for use B, one column), in its type or as `uint`s";

fn agree(a: Option<i64>, b: Option<i64>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

struct Sizes<'m>(&'m Module);

impl Sizes<'_> {
    /// One of the numbers that a generic type takes.
    fn argument(&self, ty: TypeId, index: usize) -> Option<i64> {
        self.0.constants.integer(*self.0.types.as_generic(ty)?.arguments.get(index)?)
    }

    fn has_values(&self, call: &Call, for_each_dimension: i64) -> bool {
        let wanted = self.argument(call.arguments[0].ty, 0).map(|dimensions| dimensions * for_each_dimension);
        agree(wanted, Some(call.arguments.len() as i64 - 1))
    }

    fn has_use(&self, matrix: TypeId, uses: &[Use]) -> bool {
        self.argument(matrix, 3).is_none_or(|own| uses.iter().any(|&allowed| own == allowed as i64))
    }

    fn array_bits(&self, array: TypeId) -> Option<i64> {
        let types = &self.0.types;
        Some(i64::from(types.part_count(array)?) * i64::from(types.part(array, 0).as_scalar()?.bits()))
    }

    fn is_line_of(&self, array: TypeId, matrix: TypeId) -> bool {
        let (element, Some(component)) = (self.0.types.part(array, 0).as_scalar(), self.0.types.component(matrix))
        else {
            return false;
        };
        let along = self.argument(matrix, 3).map(|used_as| if used_as == Use::MatrixBKHR as i64 { 1 } else { 2 });
        let bits = along.and_then(|axis| self.argument(matrix, axis)).map(|count| count * i64::from(component.bits()));
        // An operand of a product always has 32 bytes along its shared dimension.
        let is_operand = !self.has_use(matrix, &[Use::MatrixAccumulatorKHR]);
        (element == Some(component) || element == Some(Scalar::U32))
            && agree(self.array_bits(array), bits)
            && (!is_operand || agree(bits, Some(256)))
    }
}
