//! Unary and binary operators.

use catalog::{Numeric, Scalar, ScalarKind, codes};
use ir::{Contents, TypeId, Value};
use smallvec::SmallVec;
use source::{Position, TokenRange};
use spirv::Op as Spv;

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Traits};
use crate::rules::{Operator, Unary};

/// A comparison of arrays or structs takes instructions for each part.
const MOST_PARTS_COMPARED: u64 = 1 << 16;

impl Lowerer<'_> {
    /// `operand` is a value, and the operator is the first token of `range`.
    pub fn unary(&mut self, operator: Unary, operand: Operand, range: TokenRange) -> Operand {
        let scalar = self.types().component(operand.ty).filter(|scalar| !scalar.is_encoded());
        let op = match (operator, scalar.map(Scalar::kind)) {
            _ if operand.is_error() => return operand,
            (Unary::Not, _) if operand.ty == TypeId::BOOL => Spv::LogicalNot,
            (Unary::Plus, Some(kind)) if kind != ScalarKind::Bool => Spv::Nop,
            (Unary::Minus, Some(ScalarKind::Float)) => Spv::FNegate,
            (Unary::Minus, Some(ScalarKind::Int | ScalarKind::Uint)) => Spv::SNegate,
            (Unary::Complement, Some(ScalarKind::Int | ScalarKind::Uint)) => Spv::Not,
            _ => return self.refuse_unary(range.first, &operand),
        };
        self.require_arithmetic(self.types().contents(operand.ty), range, "arithmetic on");
        self.ir.at = range.first;
        let value = if op == Spv::Nop { operand.value } else { self.component_wise(op, operand.ty, &[operand.value]) };
        self.derived(value, &operand, &operand, range)
    }

    #[cold]
    pub(crate) fn refuse_unary(&self, operator: Position, operand: &Operand) -> Operand {
        let message = format!("`{}` cannot be applied to `{}`", self.report.text(operator), self.type_name(operand.ty));
        self.report.error(codes::OPERANDS, operator, message);
        Operand::error(operand.range)
    }

    /// The result of an operator, which inherits precision and non-uniformity.
    #[inline(always)]
    fn derived(&mut self, value: Value, left: &Operand, right: &Operand, range: TokenRange) -> Operand {
        let mut result = self.computed(value, left.precision.max(right.precision), range);
        if left.is_non_uniform() || right.is_non_uniform() {
            result.traits |= Traits::NON_UNIFORM;
            self.mark_non_uniform(value);
        }
        result
    }

    /// Both operands are values.
    pub fn binary(
        &mut self,
        left: Operand,
        (operator, at): (Operator, Position),
        right: Operand,
        range: TokenRange,
    ) -> Operand {
        if left.is_error() || right.is_error() {
            return Operand::error(range);
        }
        self.ir.at = at;
        if let Some(op) = self.rules.plain_opcode(operator, left.ty).filter(|_| left.ty == right.ty) {
            let value = self.ir.core(op, left.ty, &[left.value, right.value]);
            return self.derived(value, &left, &right, range);
        }
        let contents = self.types().contents(left.ty) | self.types().contents(right.ty);
        if !self.require_arithmetic(contents, at.into(), "arithmetic on") {
            return Operand::error(range);
        }
        self.ungated_binary(left, (operator, at), right, range)
    }

    /// As [`Self::binary`], whether or not the operands' types have arithmetic here.
    pub(crate) fn ungated_binary(
        &mut self,
        left: Operand,
        (operator, at): (Operator, Position),
        right: Operand,
        range: TokenRange,
    ) -> Operand {
        self.ir.at = at;
        let value = match (self.types().component(left.ty), self.types().component(right.ty)) {
            (Some(a), Some(b)) if a.is_encoded() || b.is_encoded() => None,
            (Some(_), Some(_)) if matches!(operator, Operator::ShiftLeft | Operator::ShiftRight) => {
                let value = self.shift(operator, &left, &right);
                let result = value
                    .map(|value| self.derived(value, &left, &Operand { precision: left.precision, ..right }, range));
                return result.unwrap_or_else(|| self.refuse_binary(&left, (Some(operator), at), &right, range));
            }
            (Some(a), Some(b)) if a == b => self.numeric(operator, a, &left, &right),
            // A cooperative type is never converted; a scalar beside it may be.
            (Some(a), Some(b)) => self
                .common_scalar(a, b, at)
                .filter(|&scalar| {
                    [left.ty, right.ty].iter().all(|&ty| {
                        !self.types().contents(ty).contains(Contents::COOPERATIVE)
                            || self.types().component(ty) == Some(scalar)
                    })
                })
                .and_then(|scalar| {
                    let (left, right) = (self.cast(left, scalar), self.cast(right, scalar));
                    self.numeric(operator, scalar, &left, &right)
                }),
            _ if matches!(operator, Operator::Equal | Operator::NotEqual) => {
                self.compare_aggregates(operator, &left, &right, at)
            }
            _ => self.reference_arithmetic(operator, &left, &right, at),
        };
        match value {
            // A reference that has moved keeps its qualifiers.
            Some(value) if self.types().is_reference(self.ir.type_of(value)) => {
                let Operand { memory, space, variable, .. } =
                    if self.types().is_reference(left.ty) { left } else { right };
                Operand { memory, space, variable, ..self.derived(value, &left, &right, range) }
            }
            Some(value) => self.derived(value, &left, &right, range),
            None => self.refuse_binary(&left, (Some(operator), at), &right, range),
        }
    }

    #[cold]
    pub(crate) fn refuse_binary(
        &self,
        left: &Operand,
        (operator, at): (Option<Operator>, Position),
        right: &Operand,
        range: TokenRange,
    ) -> Operand {
        if (self.types().contents(left.ty) | self.types().contents(right.ty)).contains(Contents::ERROR) {
            return Operand::error(range);
        }
        if let (Some(a), Some(b)) = (self.types().component(left.ty), self.types().component(right.ty))
            && (self.report_gated_conversion(a, b, at.into()) || self.report_gated_conversion(b, a, at.into()))
        {
            return Operand::error(range);
        }
        let [a, b] = [left, right].map(|operand| self.type_name(operand.ty));
        let help = operator.zip(left.ty.numeric()).and_then(|(operator, shape)| (self.rules.advice)(operator, shape));
        let error = self.report.error(
            codes::OPERANDS,
            at,
            format!("`{}` cannot be applied to `{a}` and `{b}`", self.report.text(at)),
        );
        error.label(left.range, format!("`{a}`")).label(right.range, format!("`{b}`")).maybe_help(help);
        Operand::error(range)
    }

    /// SPIR-V has no component-wise arithmetic on matrices, so they go column by column.
    #[inline]
    fn component_wise(&mut self, op: Spv, ty: TypeId, operands: &[Value]) -> Value {
        if !ty.numeric().is_some_and(Numeric::is_matrix) {
            return self.ir.core(op, ty, operands);
        }
        self.ir.per_part(ty, operands, |ir, column, parts| {
            let parts: SmallVec<[Value; 2]> = parts.iter().map(|&part| ir.splat(part, column)).collect();
            ir.core(op, column, &parts)
        })
    }

    /// Both operands have components of type `scalar`.
    fn numeric(&mut self, operator: Operator, scalar: Scalar, left: &Operand, right: &Operand) -> Option<Value> {
        let mut op = self.rules.opcode(operator, scalar.kind())?;
        let (left_is_scalar, right_is_scalar) = (left.ty.as_scalar().is_some(), right.ty.as_scalar().is_some());
        let operands = [left.value, right.value];
        match operator {
            Operator::Equal | Operator::NotEqual => {
                let is_comparable =
                    left.ty == right.ty && !self.types().contents(left.ty).contains(Contents::COOPERATIVE);
                return is_comparable.then(|| self.compare(operator, left.value, right.value));
            }
            Operator::Less
            | Operator::Greater
            | Operator::LessEqual
            | Operator::GreaterEqual
            | Operator::LogicalXor => {
                operands
                    .iter()
                    .for_each(|&operand| self.impose_precision(operand, left.precision.max(right.precision)));
                return (left_is_scalar && right_is_scalar).then(|| self.ir.core(op, TypeId::BOOL, &operands));
            }
            Operator::Multiply if !(left_is_scalar && right_is_scalar) => {
                if let Some(product) = self.product(scalar, left, right) {
                    return product;
                }
            }
            Operator::Remainder
                if scalar.kind() == ScalarKind::Int && operands.iter().all(|&value| self.ir.known(value).is_some()) =>
            {
                op = self.rules.constant_remainder
            }
            _ => {}
        }
        if left.ty == right.ty {
            return Some(self.component_wise(op, left.ty, &operands));
        }
        let ty = if left_is_scalar { right.ty } else { left.ty };
        if !left_is_scalar && !right_is_scalar || self.types().contents(ty).contains(Contents::COOPERATIVE) {
            return None;
        }
        let is_matrix = ty.numeric().is_some_and(Numeric::is_matrix);
        let operands = if is_matrix { operands } else { operands.map(|operand| self.ir.splat(operand, ty)) };
        Some(self.component_wise(op, ty, &operands))
    }

    /// The forms of `*` that have an opcode of their own. The inner `None` means that the sizes do not fit.
    fn product(&mut self, scalar: Scalar, left: &Operand, right: &Operand) -> Option<Option<Value>> {
        let (whole, factor) = if left.ty.as_scalar().is_some() { (right, left) } else { (left, right) };
        if factor.ty.as_scalar().is_some() {
            let generic = self.types().as_generic(whole.ty);
            let is_matrix =
                whole.ty.numeric().is_some_and(Numeric::is_matrix) || generic.is_some_and(|g| g.is_matrix());
            let (op, operands) =
                (if is_matrix { Spv::MatrixTimesScalar } else { Spv::VectorTimesScalar }, [whole.value, factor.value]);
            return match is_matrix || scalar.is_float() {
                true => Some(Some(self.ir.core(op, whole.ty, &operands))),
                false => {
                    let factor = self.ir.splat(factor.value, whole.ty);
                    Some(Some(self.ir.core(Spv::IMul, whole.ty, &[whole.value, factor])))
                }
            };
        }
        let (a, b) = left.ty.numeric().zip(right.ty.numeric()).filter(|_| self.rules.multiplies_linearly)?;
        let (op, fits, shape) = match (a.is_matrix(), b.is_matrix()) {
            (true, true) => (Spv::MatrixTimesMatrix, a.columns == b.rows, Numeric { columns: b.columns, ..a }),
            (true, false) => (Spv::MatrixTimesVector, a.columns == b.rows, Numeric::vector(scalar, a.rows)),
            (false, true) => (Spv::VectorTimesMatrix, a.rows == b.rows, Numeric::vector(scalar, b.columns)),
            (false, false) => return None,
        };
        Some(fits.then(|| self.ir.core(op, TypeId::of(shape), &[left.value, right.value])))
    }

    /// The operands keep their own types.
    fn shift(&mut self, operator: Operator, left: &Operand, right: &Operand) -> Option<Value> {
        let op = self.rules.opcode(operator, self.types().component(left.ty)?.kind())?;
        let count = self.types().component(right.ty).filter(|scalar| scalar.is_integer())?;
        let fits = right.ty.as_scalar().is_some() || self.types_mut().with_component(left.ty, count) == right.ty;
        let count = self.ir.splat(right.value, left.ty);
        fits.then(|| self.ir.core(op, left.ty, &[left.value, count]))
    }

    #[inline(never)]
    fn compare_aggregates(
        &mut self,
        operator: Operator,
        left: &Operand,
        right: &Operand,
        at: Position,
    ) -> Option<Value> {
        let incomparable =
            Contents::OPAQUE | Contents::REFERENCE | Contents::SPECIALIZED | Contents::COOPERATIVE | Contents::SPIRV;
        let contents = self.types().contents(left.ty);
        if left.ty != right.ty
            || contents.intersects(incomparable | Contents::ERROR)
            || !contents.intersects(Contents::DATA)
        {
            return None;
        }
        self.require_array_values(left.ty, at);
        if self.types().leaves(left.ty) > MOST_PARTS_COMPARED {
            self.report.error(
                codes::LIMIT,
                at,
                format!("the comparison is past the limit of {MOST_PARTS_COMPARED} parts"),
            );
            return Some(self.ir.module.constants.small(Scalar::Bool, 0).into());
        }
        Some(self.compare(operator, left.value, right.value))
    }

    /// `==` or `!=` on two values of one type.
    fn compare(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        let ty = self.ir.type_of(left);
        let is_matrix = ty.numeric().is_some_and(Numeric::is_matrix);
        let [reduce, join] =
            if operator == Operator::Equal { [Spv::All, Spv::LogicalAnd] } else { [Spv::Any, Spv::LogicalOr] };
        if let Some(op) = self
            .types()
            .component(ty)
            .filter(|_| !is_matrix)
            .and_then(|scalar| self.rules.opcode(operator, scalar.kind()))
        {
            let each = self.types_mut().with_component(ty, Scalar::Bool);
            let result = self.ir.core(op, each, &[left, right]);
            return if each == TypeId::BOOL { result } else { self.ir.core(reduce, TypeId::BOOL, &[result]) };
        }
        let mut result = None;
        for index in 0..self.types().part_count(ty).unwrap_or(0) {
            let (left, right) = (self.ir.extract(left, index), self.ir.extract(right, index));
            let part = self.compare(operator, left, right);
            result = Some(result.map_or(part, |earlier| self.ir.core(join, TypeId::BOOL, &[earlier, part])));
        }
        result.unwrap_or_else(|| {
            self.ir.module.constants.small(Scalar::Bool, (operator == Operator::Equal).into()).into()
        })
    }
}
