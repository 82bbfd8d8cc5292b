//! The types with arguments in angle brackets.

use catalog::{Feature, Generic, Meaning, Scalar, codes};
use grammar::ast::ExprId;
use ir::{ConstId, GenericType, TypeId};
use preprocess::{Position, TokenRange};
use source::List;

use crate::checker::Checker;

const MOST_TENSOR_DIMENSIONS: i64 = 5;

impl Checker<'_> {
    pub(super) fn generic_type(&mut self, at: Position, arguments: List<ExprId>) -> TypeId {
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
            return self.fail_type(codes::BAD_TYPE, at, format!("expected `{}{form}`", self.text(at)));
        }
        if !matches!(kind, Generic::LongVector | Generic::Tensor) {
            self.ir.module.use_memory_model(Some(at));
        }
        if kind == Generic::Tensor {
            self.ir.module.features |= ir::ModuleFeatures::STORAGE_BUFFER_CLASS;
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
        let known = |index: usize| self.ir.module.constants.integer(*arguments.get(index)?);
        let (index, problem) = match (kind, known(0), component) {
            (Generic::LongVector, Some(length @ 2..=4), Some(scalar)) => {
                return Some(TypeId::vector(scalar, length as u8));
            }
            (Generic::CoopMat, ..) if known(3).is_some_and(|used_as| used_as > 2) => {
                (3, "this is no `gl_MatrixUse...` value")
            }
            (Generic::TensorLayout | Generic::TensorView, Some(dimensions @ 1..=MOST_TENSOR_DIMENSIONS), _) => {
                self.complete_tensor_arguments(kind, dimensions as u32, &mut arguments, self.range(numbers[0]));
                (0, "")
            }
            (Generic::TensorLayout | Generic::TensorView, None, _) => {
                let constants = &self.ir.module.constants;
                let default = constants.default_integer(arguments[0]).unwrap_or(1);
                self.complete_tensor_arguments(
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
        self.ensure(problem.is_empty(), codes::BAD_TYPE, self.range(numbers[index]), problem)
            .then(|| self.types_mut().generic(GenericType { kind, component, arguments }))
    }

    pub fn complete_tensor_arguments(
        &mut self,
        kind: Generic,
        dimensions: u32,
        arguments: &mut Vec<ConstId>,
        at: TokenRange,
    ) {
        for argument in arguments
            .iter_mut()
            .filter(|argument| self.ir.module.constants[**argument].ty == TypeId::INT)
            .collect::<Vec<_>>()
        {
            *argument = self.ir.convert((*argument).into(), Scalar::U32).as_const().unwrap_or(*argument);
        }
        let constants = &mut self.ir.module.constants;
        let second = arguments.get(1).copied().unwrap_or(constants.uint(0));
        arguments.resize(arguments.len().max(2), second);
        if kind == Generic::TensorView {
            arguments[1] =
                constants.integer(second).map_or(second, |value| constants.small(Scalar::Bool, (value != 0).into()));
            arguments.extend((arguments.len() as u32 - 2..dimensions).map(|axis| constants.uint(axis)));
            arguments.truncate(2 + dimensions as usize);
            let axes: Option<Vec<i64>> = arguments[2..].iter().map(|&axis| constants.integer(axis)).collect();
            let is_permutation = axes.is_none_or(|axes| (0..dimensions.into()).all(|axis| axes.contains(&axis)));
            self.ensure(is_permutation, codes::BAD_TYPE, at, "a view must name each of its dimensions once");
        }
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
        feature.into_iter().for_each(|feature| _ = self.require(feature, self.range(expr)));
        if scalar.is_none() && !ty.is_error() {
            self.error(
                codes::BAD_TYPE,
                self.range(expr),
                format!("`{}` cannot be a component here", self.type_name(ty)),
            );
        }
        scalar
    }

    /// The scalar that a `spirv_type` spells out.
    fn spelled_scalar(&self, ty: TypeId) -> Option<Scalar> {
        let ir::Type::Spirv(id) = self.types().get(ty) else { return None };
        self.types().spirv[id].numeric(self.types()).filter(|shape| shape.is_scalar()).map(|shape| shape.scalar)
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
                self.error(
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
        match self.ir.module.constants.integer(id) {
            Some(value @ 0..=0x7FFF_FFFF) => Some(self.ir.module.constants.uint(value as u32)),
            None if operand.ty.as_scalar().is_some_and(|scalar| !scalar.is_float()) => Some(id),
            _ => {
                self.error(
                    codes::BAD_TYPE,
                    operand.range,
                    "an argument of a type must be an integer that is not negative",
                );
                None
            }
        }
    }
}
