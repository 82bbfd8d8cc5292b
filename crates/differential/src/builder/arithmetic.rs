//! Operators and builtin functions without side effects.

use catalog::{Numeric, Scalar, ScalarKind};

use super::{Builder, Depth, FLOAT_LIMIT, Mode};
use crate::program::{Expr, Form, Type};

impl Builder {
    pub(super) fn operation(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let numeric = ty.numeric()?;
        Some(match numeric.scalar.kind() {
            ScalarKind::Bool if numeric.is_scalar() => self.logic(depth),
            ScalarKind::Bool => self.vector_comparison(numeric, depth),
            ScalarKind::Float if numeric.is_matrix() => self.matrix_operation(numeric, depth),
            _ if self.mode != Mode::Specialized && self.one_in(4) => self.selection(numeric, depth),
            ScalarKind::Float => clamped(self.float_operation(numeric, depth)),
            ScalarKind::Int | ScalarKind::Uint => self.integer_operation(numeric, depth),
        })
    }

    fn of(&mut self, numeric: Numeric, depth: Depth) -> Expr {
        self.value(&Type::Numeric(numeric), depth)
    }

    /// `left OPERATOR right` on operands of the type, or one of a type that converts to it.
    fn mixed(&mut self, result: &Type, operand: &Type, operator: &'static str, depth: Depth) -> Expr {
        let (exact, other) = (self.value(operand, depth), self.convertible(operand, depth));
        let (left, right) = if self.random.bool() { (exact, other) } else { (other, exact) };
        Expr::infix(result, left, operator, right)
    }

    fn logic(&mut self, depth: Depth) -> Expr {
        let ty = &Type::BOOL;
        match self.random.u8(..if self.mode == Mode::Specialized { 7 } else { 11 }) {
            0..3 => {
                let (left, right) = self.ordered(|this| this.condition(depth), |this| this.value(ty, depth));
                Expr::infix(ty, left, self.pick(&["&&", "||"]), right)
            }
            3 if self.random.bool() => Expr::new(ty, Form::Prefix("!"), [self.value(ty, depth)]),
            3 => self.mixed(ty, ty, "^^", depth),
            4..7 => {
                let operand = Type::scalar(self.scalar(|scalar| scalar != Scalar::Bool));
                let operator = self.pick(&["<", "<=", ">", ">=", "==", "!="]);
                self.mixed(ty, &operand, operator, depth)
            }
            7 => {
                let flags = Type::vector(Scalar::Bool, self.random.u8(2..=4));
                Expr::call(ty, self.pick(&["any", "all"]), [self.value(&flags, depth)])
            }
            _ => {
                let equality = self.equality(depth);
                if self.reads_variable(&equality) { equality } else { chosen_by(equality) }
            }
        }
    }

    /// Two random aggregates nearly always differ, so this often compares a value with itself.
    fn equality(&mut self, depth: Depth) -> Expr {
        let operand = Some(self.familiar_type()).filter(|ty| !self.records.holds_reference(ty)).unwrap_or(Type::INT);
        let operator = self.pick(&["==", "!="]);
        if !self.one_in(3) {
            return self.mixed(&Type::BOOL, &operand, operator, depth);
        }
        let leaf = self.value(&operand, 0);
        Expr::infix(&Type::BOOL, leaf.clone(), operator, leaf)
    }

    fn vector_comparison(&mut self, result: Numeric, depth: Depth) -> Expr {
        let operand = result.with(self.scalar(|_| true));
        let function = match operand.scalar {
            Scalar::Bool => self.pick(&["equal", "notEqual"]),
            _ => self.pick(&["equal", "notEqual", "lessThan", "greaterThanEqual"]),
        };
        Expr::call(&Type::Numeric(result), function, [self.of(operand, depth), self.of(operand, depth)])
    }

    /// The functions whose result is no larger than their arguments.
    fn selection(&mut self, numeric: Numeric, depth: Depth) -> Expr {
        let (ty, first) = (&Type::Numeric(numeric), self.of(numeric, depth));
        match self.random.u8(..4) {
            0 if numeric.scalar.is_float() => Expr::call(ty, self.pick(&["abs", "sign", "floor"]), [first]),
            // glslang does not always fold it.
            1 if self.mode == Mode::Runtime => {
                Expr::call(ty, "mix", [first, self.of(numeric, depth), self.of(numeric.with(Scalar::Bool), depth)])
            }
            _ => Expr::call(ty, self.pick(&["min", "max"]), [first, self.of(numeric, depth)]),
        }
    }

    fn integer_operation(&mut self, numeric: Numeric, depth: Depth) -> Expr {
        let ty = &Type::Numeric(numeric);
        match self.random.u8(..8) {
            0 => Expr::new(ty, Form::Prefix(self.pick(&["-", "~"])), [self.of(numeric, depth)]),
            1..4 => {
                let operator = self.integer_operator(numeric.scalar).0;
                Expr::infix(ty, self.of(numeric, depth), operator, self.right_operand(numeric, operator, depth))
            }
            _ => {
                let operator = self.pick(&["+", "-", "*", "&", "|", "^"]);
                self.mixed(ty, ty, operator, depth)
            }
        }
    }

    /// An operator, and its compound assignment.
    pub(super) fn integer_operator(&mut self, scalar: Scalar) -> (&'static str, &'static str) {
        #[rustfmt::skip]
        const OPERATORS: [(&str, &str); 10] = [
            ("%", "%="), ("/", "/="), ("<<", "<<="), (">>", ">>="), ("+", "+="),
            ("-", "-="), ("*", "*="), ("&", "&="), ("|", "|="), ("^", "^="),
        ];
        // The remainder of a negative number is undefined.
        self.pick(&OPERATORS[usize::from(scalar.is_signed())..])
    }

    /// An operand for which an integer operator is defined. It is a scalar, or has the size of the left one.
    pub(super) fn right_operand(&mut self, left: Numeric, operator: &str, depth: Depth) -> Expr {
        let shape = if self.one_in(3) { Numeric::vector(left.scalar, 1) } else { left };
        match operator {
            "/" | "%" => self.of(shape, depth).guarded("&", 7).guarded("+", 1),
            "<<" | ">>" => {
                let count = shape.with(self.scalar(Scalar::is_integer));
                self.of(count, depth).guarded("&", i64::from(left.scalar.bits()) - 1)
            }
            _ => self.convertible(&Type::Numeric(shape), depth),
        }
    }

    /// Its result can be past the limit for floats.
    fn float_operation(&mut self, numeric: Numeric, depth: Depth) -> Expr {
        let (ty, scalar, size) = (&Type::Numeric(numeric), numeric.scalar, self.random.u8(2..=3));
        let vector = Numeric::vector(scalar, size);
        let matrix = Numeric { scalar, columns: size, rows: numeric.rows };
        match (self.random.u8(..8), numeric.is_scalar()) {
            (0, _) => Expr::new(ty, Form::Prefix("-"), [self.of(numeric, depth)]),
            (1, true) => Expr::call(ty, "dot", [self.of(vector, depth), self.of(vector, depth)]),
            (1, false) => Expr::infix(ty, self.of(matrix, depth), "*", self.of(vector, depth)),
            (2, false) => Expr::infix(ty, self.of(vector, depth), "*", self.of(transposed(matrix), depth)),
            (3, false) => Expr::infix(ty, self.of(numeric, depth), "*", self.of(Numeric::vector(scalar, 1), depth)),
            (4, false) => {
                let whole = self.large_matrix(matrix, depth).pinned();
                Expr::new(ty, Form::Index, [whole, self.index(size, depth)])
            }
            _ => {
                let operator = self.pick(&["+", "-", "*"]);
                self.mixed(ty, ty, operator, depth)
            }
        }
    }

    /// A matrix cannot be clamped, so only a column of this may be used.
    fn large_matrix(&mut self, matrix: Numeric, depth: Depth) -> Expr {
        let (ty, Numeric { scalar, columns, rows }) = (&Type::Numeric(matrix), matrix);
        match self.random.u8(..4) {
            0 if self.mode == Mode::Runtime => {
                let vectors = [rows, columns].map(|size| self.of(Numeric::vector(scalar, size), depth));
                Expr::call(ty, "outerProduct", vectors)
            }
            1 => Expr::infix(ty, self.of(matrix, depth), "*", self.of(Numeric { rows: columns, ..matrix }, depth)),
            2 => Expr::infix(ty, self.of(Numeric::vector(scalar, 1), depth), "-", self.of(matrix, depth)),
            _ => Expr::infix(ty, self.of(matrix, depth), "+", self.of(matrix, depth)),
        }
    }

    fn matrix_operation(&mut self, matrix: Numeric, depth: Depth) -> Expr {
        let ty = &Type::Numeric(matrix);
        if self.mode == Mode::Runtime && self.random.bool() {
            return Expr::call(ty, "transpose", [self.of(transposed(matrix), depth)]);
        }
        Expr::new(ty, Form::Prefix("-"), [self.of(matrix, depth)])
    }
}

/// `condition ? true : false`. When glslang folds `==` on aggregates, the result has as many components as they
/// have, and is wrong in any use but as a condition.
fn chosen_by(condition: Expr) -> Expr {
    let [yes, no] = [1, 0].map(|number| Expr::number(Scalar::Bool, number));
    Expr::new(&Type::BOOL, Form::Conditional, [condition.pinned(), yes, no])
}

fn transposed(matrix: Numeric) -> Numeric {
    Numeric { columns: matrix.rows, rows: matrix.columns, ..matrix }
}

/// Brings a scalar or vector of floats back within the limit.
pub fn clamped(value: Expr) -> Expr {
    let scalar = value.ty.numeric().expect("only numbers are clamped").scalar;
    let [least, most] = [-FLOAT_LIMIT, FLOAT_LIMIT].map(|limit| Expr::number(scalar, limit).pinned());
    Expr::call(&value.ty.clone(), "clamp", [value.pinned(), least, most])
}
