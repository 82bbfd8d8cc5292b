//! The operators on numbers, enums and pointers, and the products of linear algebra.

use catalog::{Scalar, codes};
use ir::{TypeId, Value};
use lower::{Operator, Rules};
use preprocess::Kind;
use source::{Position, TokenRange};
use spirv::Op as Spv;

use super::convert::Values;
use super::{Code, Term};
use crate::shape::{Dims, Shape, common_scalar};
use crate::types::Ty;

/// Each conversion is made before `lower` is asked, so it needs none of its own.
pub const RULES: Rules = Rules {
    converts: |_, _| false,
    signed_remainder: Spv::SRem,
    constant_remainder: Spv::SRem,
    float_remainder: Some(Spv::FRem),
    multiplies_linearly: false,
    advice: |_, _| None,
};

/// The token of the operator that an assignment, an increment or a decrement applies, and that operator.
pub fn operator(token: Kind) -> Option<(Kind, Operator)> {
    Some(match token {
        Kind::Plus | Kind::PlusAssign | Kind::Increment => (Kind::Plus, Operator::Add),
        Kind::Minus | Kind::MinusAssign | Kind::Decrement => (Kind::Minus, Operator::Subtract),
        Kind::Star | Kind::StarAssign => (Kind::Star, Operator::Multiply),
        Kind::Slash | Kind::SlashAssign => (Kind::Slash, Operator::Divide),
        Kind::Percent | Kind::PercentAssign => (Kind::Percent, Operator::Remainder),
        Kind::ShiftLeft | Kind::ShiftLeftAssign => (Kind::ShiftLeft, Operator::ShiftLeft),
        Kind::ShiftRight | Kind::ShiftRightAssign => (Kind::ShiftRight, Operator::ShiftRight),
        Kind::Ampersand | Kind::AmpersandAssign | Kind::And => (Kind::Ampersand, Operator::BitAnd),
        Kind::Caret | Kind::CaretAssign => (Kind::Caret, Operator::BitXor),
        Kind::Bar | Kind::BarAssign | Kind::Or => (Kind::Bar, Operator::BitOr),
        Kind::Less => (token, Operator::Less),
        Kind::Greater => (token, Operator::Greater),
        Kind::LessEqual => (token, Operator::LessEqual),
        Kind::GreaterEqual => (token, Operator::GreaterEqual),
        Kind::Equal => (token, Operator::Equal),
        Kind::NotEqual => (token, Operator::NotEqual),
        _ => return None,
    })
}

fn is_comparison(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Less | Greater | LessEqual | GreaterEqual | Equal | NotEqual)
}

fn is_bitwise(operator: Operator) -> bool {
    matches!(operator, Operator::BitAnd | Operator::BitOr | Operator::BitXor)
}

impl Code<'_> {
    /// The shape of a number, or of an enum's tag.
    pub fn arithmetic_shape(&self, ty: Ty) -> Option<Shape> {
        ty.shape().or_else(|| self.types.enum_scalar(ty).map(Shape::scalar))
    }

    /// An integer literal of HLSL has 64 bits until it meets a type. It is held in the first type that it fits.
    pub fn literal_integer(&mut self, number: i64, range: TokenRange) -> Term {
        let scalar = if i32::try_from(number).is_ok() {
            Scalar::I32
        } else if u32::try_from(number).is_ok() {
            Scalar::U32
        } else {
            Scalar::I64
        };
        Term { is_literal: true, ..self.integer(scalar, number, range) }
    }

    fn widened_literal(&mut self, term: &Term) -> Option<Term> {
        let is_integer = matches!(
            term.ty,
            Ty::Numeric(Shape { scalar: Scalar::I32 | Scalar::U32 | Scalar::I64, dims: Dims::Scalar })
        );
        let number = self.known(term).filter(|_| term.is_literal && is_integer && self.is_hlsl())?;
        Some(self.integer(Scalar::I64, number, term.range))
    }

    fn narrowed_literal(&mut self, exact: Term) -> Term {
        match self.known(&exact).filter(|_| exact.ty != Ty::BOOL) {
            Some(number) => self.literal_integer(number, exact.range),
            None => exact,
        }
    }

    /// What two numbers are both converted to. Each comes with whether it is a literal.
    pub fn join(&self, (a, a_is_literal): (Shape, bool), (b, b_is_literal): (Shape, bool)) -> Option<Shape> {
        let yields = |own: Scalar, other: Scalar| {
            self.is_hlsl() && own != Scalar::U64 && other != Scalar::Bool && own.is_float() == other.is_float()
        };
        let scalar = match (a_is_literal, b_is_literal) {
            (true, false) if yields(a.scalar, b.scalar) => b.scalar,
            (false, true) if yields(b.scalar, a.scalar) => a.scalar,
            _ => common_scalar(a.scalar, b.scalar),
        };
        Some(Shape { scalar, dims: a.dims.join(b.dims, self.is_hlsl())? })
    }

    /// Both have been read. None if the language has no such operator.
    pub fn binary(&mut self, operator: Operator, left: &Term, right: &Term, range: TokenRange) -> Option<Term> {
        if [left.ty, right.ty].iter().any(|ty| matches!(ty, Ty::Pointer(_) | Ty::Null)) {
            return self.on_pointers(operator, left, right, range);
        }
        let (a, b) = (self.arithmetic_shape(left.ty)?, self.arithmetic_shape(right.ty)?);
        if let [Some(x), Some(y)] = [left, right].map(|term| self.widened_literal(term)) {
            return self.binary(operator, &x, &y, range).map(|exact| self.narrowed_literal(exact));
        }
        let mut shape = self.join((a, left.is_literal), (b, right.is_literal))?;
        let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight);
        if is_shift && !shape.scalar.is_float() && !(left.is_literal && shape.scalar.bits() == 64 && self.is_hlsl()) {
            shape.scalar = a.scalar;
        }
        if shape.scalar == Scalar::Bool
            && !is_bitwise(operator)
            && !matches!(operator, Operator::Equal | Operator::NotEqual)
        {
            shape.scalar = Scalar::I32;
        }
        let is_literal = left.is_literal && right.is_literal;
        // Where HLSL takes the low bits of a count, Slang shifts everything out of a constant.
        if is_shift
            && !self.is_hlsl()
            && !shape.scalar.is_float()
            && self.known(right).is_some_and(|count| count >= shape.scalar.bits().into())
        {
            let [most, one] =
                [i64::from(shape.scalar.bits()) - 1, 1].map(|count| self.integer(Scalar::I32, count, range));
            let nearly = self.binary(operator, left, &most, range)?;
            return self.binary(operator, &nearly, &one, range);
        }
        let [x, y] = [(left, a), (right, b)].map(|(term, own)| {
            let value = self.convert(term.get(), own, shape)?;
            Some(if term.is_literal && !is_literal { self.rounded(value) } else { value })
        });
        let (xs, ys) = (self.rows(x?, shape.dims), self.rows(y?, shape.dims));
        let rows = xs.into_iter().zip(ys).map(|(x, y)| self.on_rows(operator, x, y)).collect::<Option<Values>>()?;
        let result = if is_comparison(operator) { shape.with(Scalar::Bool) } else { shape };
        let value = self.join_rows(result, &rows);
        let keeps_enum = !self.is_hlsl() && is_bitwise(operator) && left.ty == right.ty;
        let ty = if keeps_enum { left.ty } else { Ty::Numeric(result) };
        Some(Term {
            is_literal,
            ..Term::value(ty, if is_literal && self.is_hlsl() { value } else { self.rounded(value) }, range)
        })
    }

    /// GLSL multiplies matrices as linear algebra does, and compares whole values. Its columns are the rows here.
    pub fn glsl_binary(&mut self, operator: Operator, left: &Term, right: &Term, range: TokenRange) -> Option<Term> {
        let has_matrix =
            [left, right].iter().any(|term| term.ty.shape().is_some_and(|shape| shape.dims.grid().is_some()));
        match operator {
            Operator::Multiply if has_matrix => self.product(right, left, range),
            Operator::Equal | Operator::NotEqual => {
                let each = self.binary(operator, left, right, range)?;
                self.reduce(if operator == Operator::Equal { Operator::BitAnd } else { Operator::BitOr }, &each)
            }
            _ => self.binary(operator, left, right, range),
        }
    }

    fn on_rows(&mut self, operator: Operator, left: Value, mut right: Value) -> Option<Value> {
        let ty = self.lower.type_of(left);
        let shape = ty.numeric()?;
        let logical = match operator {
            Operator::BitAnd if shape.scalar == Scalar::Bool => Spv::LogicalAnd,
            Operator::BitOr if shape.scalar == Scalar::Bool => Spv::LogicalOr,
            Operator::BitXor if shape.scalar == Scalar::Bool => Spv::LogicalNotEqual,
            _ => {
                // Only the low bits of a count matter, where SPIR-V leaves a large one undefined.
                if matches!(operator, Operator::ShiftLeft | Operator::ShiftRight) {
                    let mask =
                        self.integer(shape.scalar, i64::from(shape.scalar.bits()) - 1, TokenRange::default()).get();
                    let mask = self.lower.pick(mask, &[0; 4][..shape.rows.into()]);
                    right = self.lower.on_components(Operator::BitAnd, right, mask)?;
                }
                return self.lower.on_components(operator, left, right);
            }
        };
        Some(self.lower.pure(logical, ty, &[left, right]))
    }

    fn on_pointers(&mut self, operator: Operator, left: &Term, right: &Term, range: TokenRange) -> Option<Term> {
        let long = Ty::scalar(Scalar::I64);
        let mut address =
            |term: &Term| if term.ty == Ty::Null { self.zero(long, range) } else { self.cast(term, long) };
        let is_offset =
            |term: &Term| term.ty.shape().is_some_and(|shape| shape.dims == Dims::Scalar && shape.scalar.is_integer());
        match (left.ty, operator) {
            _ if is_comparison(operator) && !is_offset(left) && !is_offset(right) => {
                let (left, right) = (address(left), address(right));
                self.binary(operator, &left, &right, range)
            }
            (Ty::Pointer(target), Operator::Add | Operator::Subtract)
                if is_offset(right) || left.ty == right.ty && operator == Operator::Subtract =>
            {
                let (start, other) = (address(left), address(right));
                let stride = self.natural_extent(self.types.first(target));
                let stride = self.integer(Scalar::I64, stride.0.next_multiple_of(stride.1) as i64, range);
                if left.ty == right.ty {
                    let bytes = self.binary(operator, &start, &other, range)?;
                    return self.binary(Operator::Divide, &bytes, &stride, range);
                }
                let bytes = self.binary(Operator::Multiply, &other, &stride, range)?;
                let moved = self.binary(operator, &start, &bytes, range)?;
                Some(self.cast(&moved, left.ty))
            }
            (Ty::Numeric(_), Operator::Add) if is_offset(left) => self.on_pointers(operator, right, left, range),
            _ => None,
        }
    }

    /// `+`, `-`, `!` or `~` on a term that has been read.
    pub fn unary(&mut self, token: Kind, operand: &Term, range: TokenRange) -> Option<Term> {
        if let (Kind::Bang, Ty::Pointer(_)) = (token, operand.ty) {
            let truth = self.cast(operand, Ty::BOOL);
            return self.unary(token, &truth, range);
        }
        if let Some(wide) = self.widened_literal(operand) {
            return self.unary(token, &wide, range).map(|exact| self.narrowed_literal(exact));
        }
        let own = self.arithmetic_shape(operand.ty)?;
        let (op, scalar) = match (token, if own.scalar == Scalar::Bool { Scalar::I32 } else { own.scalar }) {
            (Kind::Bang, _) => (Spv::LogicalNot, Scalar::Bool),
            (Kind::Plus, scalar) => (Spv::Nop, scalar),
            (Kind::Minus, scalar) => (if scalar.is_float() { Spv::FNegate } else { Spv::SNegate }, scalar),
            (Kind::Tilde, scalar) if scalar.is_integer() => (Spv::Not, scalar),
            _ => return None,
        };
        let value = self.convert(operand.get(), own, own.with(scalar))?;
        let apply = |this: &mut Self, row| {
            if op == Spv::Nop { row } else { this.lower.pure(op, this.lower.type_of(row), &[row]) }
        };
        let rows: Values = self.rows(value, own.dims).into_iter().map(|row| apply(self, row)).collect();
        let ty = if token == Kind::Tilde && scalar == own.scalar && !self.is_hlsl() {
            operand.ty
        } else {
            Ty::Numeric(own.with(scalar))
        };
        Some(Term { is_literal: operand.is_literal, ..Term::value(ty, self.join_rows(own.with(scalar), &rows), range) })
    }

    #[cold]
    pub fn refuse_operands(&self, at: Position, operands: &[&Term]) -> Term {
        if operands.iter().all(|operand| !operand.is_error()) {
            let names: Vec<String> = operands.iter().map(|operand| format!("`{}`", self.name(operand.ty))).collect();
            let message = format!("`{}` cannot be applied to {}", self.report.text(at), names.join(" and "));
            let error = self.report.error(codes::OPERANDS, at, message);
            operands.iter().zip(names).fold(error, |error, (operand, name)| error.label(operand.range, name));
        }
        Term::error(at.into())
    }

    /// Chooses each component by itself. All three have been read.
    pub fn select(&mut self, condition: &Term, yes: &Term, no: &Term, range: TokenRange) -> Option<Term> {
        let (own, a, b) = (condition.ty.shape()?, self.arithmetic_shape(yes.ty)?, self.arithmetic_shape(no.ty)?);
        let shape = self.join((a, yes.is_literal), (b, no.is_literal))?;
        let shape = Shape { dims: shape.dims.join(own.dims, self.is_hlsl())?, ..shape };
        let mut rows =
            |term: &Term, from, to: Shape| self.convert(term.get(), from, to).map(|value| self.rows(value, to.dims));
        let (tests, xs, ys) =
            (rows(condition, own, shape.with(Scalar::Bool))?, rows(yes, a, shape)?, rows(no, b, shape)?);
        let choose =
            |row: usize| self.lower.pure(Spv::Select, self.lower.type_of(xs[row]), &[tests[row], xs[row], ys[row]]);
        let rows: Values = (0..tests.len()).map(choose).collect();
        let ty = if yes.ty == no.ty && shape == a { yes.ty } else { Ty::Numeric(shape) };
        Some(Term::value(ty, self.join_rows(shape, &rows), range))
    }

    /// Combines all the components of a value, in order.
    pub fn reduce(&mut self, operator: Operator, term: &Term) -> Option<Term> {
        let shape = term.ty.shape()?;
        let whole =
            [(Operator::BitAnd, Spv::All), (Operator::BitOr, Spv::Any)].into_iter().find(|row| row.0 == operator);
        let parts: Values = match whole {
            Some((_, op)) if shape.scalar == Scalar::Bool && shape.dims.count() > 1 => self
                .rows(term.get(), shape.dims)
                .into_iter()
                .map(|row| self.lower.pure(op, TypeId::BOOL, &[row]))
                .collect(),
            _ => self.components(term.get(), shape.dims),
        };
        let value = parts[1..].iter().try_fold(parts[0], |sum, &part| self.on_rows(operator, sum, part))?;
        Some(Term::value(Ty::scalar(shape.scalar), value, term.range))
    }

    pub fn transpose(&mut self, term: &Term) -> Option<Term> {
        let own @ Shape { dims: Dims::Matrix(rows, columns), .. } = term.ty.shape()? else { return None };
        let shape = Shape { dims: Dims::Matrix(columns, rows), ..own };
        let value = if own.scalar.is_float() && own.dims.grid().is_some() {
            let ty = self.shape_type(shape);
            self.lower.pure(Spv::Transpose, ty, &[term.get()])
        } else {
            let all = self.components(term.get(), own.dims);
            let swapped: Values =
                (0..rows * columns).map(|at| all[usize::from(at % rows * columns + at / rows)]).collect();
            self.join_components(shape, &swapped)
        };
        Some(Term::value(Ty::Numeric(shape), value, term.range))
    }

    /// `mul`: a vector on the left is a row, and one on the right is a column.
    pub fn product(&mut self, left: &Term, right: &Term, range: TokenRange) -> Option<Term> {
        let (a, b) = (left.ty.shape()?, right.ty.shape()?);
        let scalar = common_scalar(
            self.join((Shape::scalar(a.scalar), left.is_literal), (Shape::scalar(b.scalar), right.is_literal))?.scalar,
            Scalar::I8,
        );
        let ((rows, own), (other, columns), dims) = match (a.dims, b.dims) {
            (Dims::Scalar, _) | (_, Dims::Scalar) => return self.binary(Operator::Multiply, left, right, range),
            (Dims::Vector(n), Dims::Vector(m)) => ((1, n), (m, 1), Dims::Scalar),
            (Dims::Vector(n), Dims::Matrix(m, columns)) => ((1, n), (m, columns), Dims::Vector(columns)),
            (Dims::Matrix(rows, n), Dims::Vector(m)) => ((rows, n), (m, 1), Dims::Vector(rows)),
            (Dims::Matrix(rows, n), Dims::Matrix(m, columns)) => ((rows, n), (m, columns), Dims::Matrix(rows, columns)),
        };
        let inner = Some(own.min(other)).filter(|_| own == other || self.is_hlsl())?;
        let [first, second] =
            [Dims::Matrix(rows, inner), Dims::Matrix(inner, columns)].map(|dims| Shape { scalar, dims });
        let (x, y, shape) =
            (self.convert(left.get(), a, first)?, self.convert(right.get(), b, second)?, Shape { scalar, dims });
        let op = match (rows > 1, columns > 1) {
            _ if !scalar.is_float() || inner == 1 => None,
            (false, false) => Some(Spv::Dot),
            (false, true) => Some(Spv::MatrixTimesVector),
            (true, false) => Some(Spv::VectorTimesMatrix),
            (true, true) => Some(Spv::MatrixTimesMatrix),
        };
        let value = match (op, self.shape_type(shape)) {
            (Some(op), ty) => self.lower.pure(op, ty, &[y, x]),
            (None, _) => self.product_by_components([(x, first), (y, second)], inner.into(), shape)?,
        };
        Some(Term::value(Ty::Numeric(shape), value, range))
    }

    fn product_by_components(&mut self, factors: [(Value, Shape); 2], inner: usize, shape: Shape) -> Option<Value> {
        let [a, b] = factors.map(|(value, shape)| self.components(value, shape.dims));
        let (columns, mut cells) = (b.len() / inner, Values::new());
        for cell in 0..shape.dims.count().into() {
            let mut term = |k: usize| {
                self.on_rows(Operator::Multiply, a[cell / columns * inner + k], b[k * columns + cell % columns])
            };
            let terms = (0..inner).map(&mut term).collect::<Option<Values>>()?;
            cells.push(terms[1..].iter().try_fold(terms[0], |sum, &term| self.on_rows(Operator::Add, sum, term))?);
        }
        Some(self.join_components(shape, &cells))
    }
}
