//! Assignments, increments and decrements. The target has been evaluated once, and first.

use catalog::{Scalar, codes};
use ir::Contents;
use source::{Position, TokenRange};

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Traits};
use crate::rules::Operator;

/// What an assignment is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Effect,
    Value,
}

impl Lowerer<'_> {
    /// `=`, or `+=` and its kin if there is an operator. `value` is a value.
    #[inline]
    pub fn assign(
        &mut self,
        target: Operand,
        (operator, at): (Option<Operator>, Position),
        value: Operand,
        purpose: Purpose,
        range: TokenRange,
    ) -> Operand {
        if !self.check_writable(&target) {
            return Operand::error(range);
        }
        let value = match operator {
            Some(operator) => {
                let old = self.tolerating_write_only(target);
                let (old, value) = (self.read(old), self.decoded(value, target.ty, at));
                let new = self.update(old, (operator, at), value, range);
                if new.ty == target.ty || new.is_error() {
                    new
                } else {
                    self.refuse_binary(&old, (None, at), &value, range)
                }
            }
            None => {
                self.check_copyable(&target, range);
                let value = self.coerce(value, target.ty);
                if purpose == Purpose::Effect { self.flip_position(&target, value) } else { value }
            }
        };
        self.finish_assignment(&target, value, at, range)
    }

    /// glslang lets `+=` and its kin compute with the types that can otherwise only be stored.
    fn update(&mut self, old: Operand, operator: (Operator, Position), value: Operand, range: TokenRange) -> Operand {
        let scalar = self.types().component(old.ty).filter(|scalar| old.ty.numeric().is_some() && !scalar.is_encoded());
        let is_shift = matches!(operator.0, Operator::ShiftLeft | Operator::ShiftRight);
        let is_alike = is_shift || scalar == self.types().component(value.ty);
        if !is_alike || value.is_error() || scalar.is_none_or(|scalar| self.gates.has_arithmetic(scalar, operator.1)) {
            return self.binary(old, operator, value, range);
        }
        let message =
            format!("this computes with `{}`, which the extensions only allow to store", self.type_name(old.ty));
        self.report.lint(codes::NONSTANDARD, operator.1, message);
        self.ungated_binary(old, operator, value, range)
    }

    /// `bfloat16_t` and its kin have no operators, but an assignment converts them to its target's scalar.
    fn decoded(&mut self, value: Operand, target: ir::TypeId, at: Position) -> Operand {
        let from = self.types().component(value.ty).filter(|from| from.is_encoded());
        match from.zip(self.types().component(target)) {
            Some((from, to)) if self.scalar_conversion(from, to, at).is_some() => self.cast(value, to),
            _ => value,
        }
    }

    #[inline]
    fn check_copyable(&self, target: &Operand, range: TokenRange) {
        if target.ty.numeric().is_some() {
            return;
        }
        self.require_array_values(target.ty, range);
        let contents = self.types().contents(target.ty);
        if contents.intersects(Contents::ARRAY | Contents::STRUCT) {
            self.require_arithmetic(contents, range, "copying a struct or array with");
        }

        if contents.contains(Contents::SPECIALIZED) {
            self.report.error(
                codes::OPERANDS,
                range,
                "an array that a specialization constant sizes cannot be assigned as a whole",
            );
        }
    }

    fn finish_assignment(&mut self, target: &Operand, value: Operand, at: Position, range: TokenRange) -> Operand {
        self.note_written(target);
        if value.is_error() {
            return Operand::error(range);
        }
        self.ir.at = at;
        self.write(target, value.value);
        let traits = (target.traits | value.traits) & Traits::NON_UNIFORM;
        Operand {
            precision: target.precision.max(value.precision),
            traits,
            ..Operand::value(value.value, target.ty, range)
        }
    }

    /// `++` or `--`, before or after its operand.
    pub fn step(&mut self, target: Operand, (operator, at): (Operator, Position), range: TokenRange) -> Operand {
        if !self.check_writable(&target) {
            return Operand::error(range);
        }
        let is_cooperative = self.types().contents(target.ty).contains(Contents::COOPERATIVE);
        let scalar = self
            .types()
            .component(target.ty)
            .filter(|&scalar| scalar != Scalar::Bool && !scalar.is_encoded() && !is_cooperative);
        let Some(scalar) = scalar else {
            return self.refuse_unary(at, &target);
        };
        let old = self.read(target);
        let one = Operand::value(self.ir.module.constants.small(scalar, 1).into(), ir::TypeId::scalar(scalar), range);
        let new = self.binary(old, (operator, at), one, range);
        let new = self.finish_assignment(&target, new, at, range);
        let traits = old.traits & Traits::NON_UNIFORM;
        if at == range.first { new } else { Operand { range, traits, space: Space::Temporary, variable: None, ..old } }
    }
}
