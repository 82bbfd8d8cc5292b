//! The types with arguments in angle brackets.

use catalog::{Feature, Generic, Meaning, Scalar, codes};
use grammar::ast::ExprId;
use ir::{ConstId, GenericType, TypeId};
use source::{List, Position};

use crate::walk::Walk;

const MOST_TENSOR_DIMENSIONS: i64 = 5;

impl Walk<'_> {
    pub fn generic_type(&mut self, at: Position, arguments: List<ExprId>) -> TypeId {
        let Some(Meaning::Generic(kind)) = self.keyword(at).map(|keyword| keyword.meaning) else {
            return TypeId::ERROR;
        };
        let (form, counts) = match kind {
            Generic::CoopMat => ("<TYPE, SCOPE, ROWS, COLUMNS, USE>", 5..=5),
            Generic::FloatCoopMatNv | Generic::IntCoopMatNv | Generic::UintCoopMatNv => {
                ("<BITS, SCOPE, ROWS, COLUMNS>", 4..=4)
            }
            Generic::CoopVec | Generic::LongVector => ("<TYPE, LENGTH>", 2..=2),
            Generic::Tensor => ("<TYPE, RANK>", 2..=2),
            Generic::TensorLayout => ("<DIMENSIONS[, CLAMP_MODE]>", 1..=2),
            Generic::TensorView => ("<DIMENSIONS[, HAS_DIMENSIONS[, PERMUTATION...]]>", 1..=7),
        };
        if !counts.contains(&arguments.len()) {
            return self.fail_type(codes::BAD_TYPE, at, format!("expected `{}{form}`", self.report.text(at)));
        }
        if !matches!(kind, Generic::LongVector | Generic::Tensor) {
            self.lower.module_mut().use_memory_model(Some(at));
        }
        if kind == Generic::Tensor {
            self.lower.module_mut().features |= ir::ModuleFeatures::STORAGE_BUFFER_CLASS;
        }
        self.instantiate(kind, &self.ast[arguments]).unwrap_or(TypeId::ERROR)
    }

    fn instantiate(&mut self, kind: Generic, written: &[ExprId]) -> Option<TypeId> {
        let (kind, component) = match kind {
            Generic::TensorLayout | Generic::TensorView => (kind, None),
            // The three keywords differ only in their component.
            Generic::FloatCoopMatNv | Generic::IntCoopMatNv | Generic::UintCoopMatNv => {
                (Generic::FloatCoopMatNv, Some(self.component_by_width(kind, written[0])?))
            }
            _ => (kind, Some(self.component_type(kind, written[0])?)),
        };
        let numbers = &written[usize::from(component.is_some())..];
        let mut arguments = numbers.iter().map(|&number| self.type_argument(number)).collect::<Option<Vec<_>>>()?;
        let known = |index: usize| self.lower.module().constants.integer(*arguments.get(index)?);
        let (index, problem) = match (kind, known(0), component) {
            (Generic::LongVector, Some(length @ 2..=4), Some(scalar)) => {
                return Some(TypeId::vector(scalar, length as u8));
            }
            (Generic::CoopMat, ..) if known(3).is_some_and(|used_as| used_as > 2) => {
                (3, "this is no `gl_MatrixUse...` value")
            }
            (Generic::TensorLayout | Generic::TensorView, Some(dimensions @ 1..=MOST_TENSOR_DIMENSIONS), _) => {
                self.lower.complete_tensor_arguments(kind, dimensions as u32, &mut arguments, self.range(numbers[0]));
                (0, "")
            }
            (Generic::TensorLayout | Generic::TensorView, None, _) => {
                let constants = &self.lower.module().constants;
                let default = constants.default_integer(arguments[0]).unwrap_or(1);
                self.lower.complete_tensor_arguments(
                    kind,
                    default.clamp(1, MOST_TENSOR_DIMENSIONS) as u32,
                    &mut arguments,
                    self.range(numbers[0]),
                );
                (0, "")
            }
            (Generic::TensorLayout | Generic::TensorView, ..) => {
                (0, "a tensor has a known number of dimensions, from 1 to 5")
            }
            (Generic::CoopVec | Generic::LongVector | Generic::Tensor, Some(0), _) => (0, "this must be at least 1"),
            _ => (0, ""),
        };
        self.report
            .ensure(problem.is_empty(), codes::BAD_TYPE, self.range(numbers[index]), problem)
            .then(|| self.lower.types_mut().generic(GenericType { kind, component, arguments }))
    }

    fn component_type(&mut self, kind: Generic, expr: ExprId) -> Option<Scalar> {
        let ty = self.resolve_type(expr);
        let ty = self.spelled_scalar(ty).map_or(ty, TypeId::scalar);
        let takes_bool = matches!(kind, Generic::LongVector | Generic::Tensor);
        let scalar = ty.as_scalar().filter(|&scalar| scalar != Scalar::Bool || takes_bool);
        let feature = match (kind, scalar) {
            (Generic::Tensor, Some(Scalar::BFloat16)) => Some(Feature::BFloat16Tensors),
            (Generic::Tensor, Some(Scalar::E5M2)) => Some(Feature::E5M2Tensors),
            (Generic::Tensor, Some(Scalar::E4M3)) => Some(Feature::E4M3Tensors),
            _ => None,
        };
        feature.into_iter().for_each(|feature| _ = self.gates.require(feature, self.range(expr)));
        if scalar.is_none() && !ty.is_error() {
            self.report.error(
                codes::BAD_TYPE,
                self.range(expr),
                format!("`{}` cannot be a component here", self.lower.type_name(ty)),
            );
        }
        scalar
    }

    /// The scalar that a `spirv_type` spells out.
    fn spelled_scalar(&self, ty: TypeId) -> Option<Scalar> {
        let ir::Type::Spirv(id) = self.lower.types().get(ty) else { return None };
        self.lower.types().spirv[id]
            .numeric(self.lower.types())
            .filter(|shape| shape.is_scalar())
            .map(|shape| shape.scalar)
    }

    fn component_by_width(&mut self, kind: Generic, expr: ExprId) -> Option<Scalar> {
        match (kind, self.known_integer(expr, "the width of a component")?) {
            (Generic::FloatCoopMatNv, 16) => Some(Scalar::F16),
            (Generic::FloatCoopMatNv, 32) => Some(Scalar::F32),
            (Generic::FloatCoopMatNv, 64) => Some(Scalar::F64),
            (Generic::IntCoopMatNv | Generic::UintCoopMatNv, bits @ (8 | 16 | 32)) => {
                Some(Scalar::integer(bits as u32, kind == Generic::IntCoopMatNv))
            }
            (_, bits) => {
                self.report.error(
                    codes::BAD_TYPE,
                    self.range(expr),
                    format!("this matrix cannot have components of {bits} bits"),
                );
                None
            }
        }
    }

    /// A known argument becomes a `uint`, so that equal types get one id.
    fn type_argument(&mut self, expr: ExprId) -> Option<ConstId> {
        let operand = self.constant_expression(expr, "an argument of a type")?;
        let id = operand.value.as_const()?;
        match self.lower.module().constants.integer(id) {
            Some(value @ 0..=0x7FFF_FFFF) => Some(self.lower.module_mut().constants.uint(value as u32)),
            None if operand.ty.as_scalar().is_some_and(|scalar| !scalar.is_float()) => Some(id),
            _ => {
                self.report.error(
                    codes::BAD_TYPE,
                    operand.range,
                    "an argument of a type must be an integer that is not negative",
                );
                None
            }
        }
    }
}
