//! Expressions that must be constant.

use catalog::{Scalar, codes};
use grammar::ast::ExprId;
use ir::ConstId;
use lower::Operand;

use crate::walk::Walk;

impl Walk<'_> {
    /// A constant, which specialization may still change. `what` says what it is needed for.
    pub fn constant_expression(&mut self, expr: ExprId, what: &str) -> Option<Operand> {
        let (start, outer) = (self.lower.mark(), std::mem::replace(&mut self.body.wants_constant, true));
        let operand = self.rvalue(expr);
        self.body.wants_constant = outer;
        if self.lower.fold_since(start, &operand) {
            return Some(operand);
        }
        if !operand.is_error() {
            self.report.error(codes::NOT_CONSTANT, operand.range, format!("{what} must be a constant expression"));
        }
        None
    }

    pub fn integer_constant(&mut self, expr: ExprId, what: &str) -> Option<ConstId> {
        let operand = self.constant_expression(expr, what)?;
        if !operand.ty.as_scalar().is_some_and(Scalar::is_integer) {
            let message = format!("{what} must be an integer, not `{}`", self.lower.type_name(operand.ty));
            self.report.error(codes::TYPE_MISMATCH, operand.range, message);
            return None;
        }
        operand.value.as_const()
    }

    pub fn known_integer(&mut self, expr: ExprId, what: &str) -> Option<i64> {
        let id = self.integer_constant(expr, what)?;
        let value = self.lower.module().constants.integer(id);
        if value.is_none() {
            self.report.error(
                codes::NOT_CONSTANT,
                self.range(expr),
                format!("{what} cannot be a specialization constant"),
            );
        }
        value
    }
}
