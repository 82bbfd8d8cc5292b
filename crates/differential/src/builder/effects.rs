//! Expressions with side effects: assignments, calls and atomics.

use catalog::{Numeric, Scalar};

use super::arithmetic::clamped;
use super::places::{Goal, Place, Usage};
use super::{Builder, Callee, Depth};
use crate::program::{Expr, Form, Passing, Type};

type Accepts<'a> = &'a dyn Fn(&Builder, &Type) -> bool;

impl Builder {
    /// An expression of any type, whose value is not needed.
    pub(super) fn effect(&mut self, depth: Depth) -> Expr {
        let inner = depth.saturating_sub(1);
        let built = match self.random.u8(..16) {
            0..3 => self.call(&|_| true, inner),
            3 => self.atomic(&|_, _| true, inner),
            4 | 5 => self.float_update(inner),
            6 | 7 if depth > 0 => self.conditional_effect(inner),
            8 | 9 => self.assignment(&|this, ty| this.is_value(ty) && ty.numeric().is_none(), inner),
            _ => None,
        };
        built.or_else(|| self.assignment(&Self::is_value, inner)).unwrap_or_else(|| self.value(&Type::INT, 0))
    }

    /// `condition ? (a = b) : (c = d)`, or `condition && (a = b)`.
    fn conditional_effect(&mut self, depth: Depth) -> Option<Expr> {
        let ty = &if self.one_in(3) { Type::BOOL } else { self.familiar_type() };
        let arm = |this: &mut Self| this.assignment_to(ty, depth.min(1)).unwrap_or_else(|| this.value(ty, 0));
        let (condition, (first, second)) = self.ordered(|this| this.condition(depth), |this| this.ordered(arm, arm));
        Some(match *ty == Type::BOOL && self.random.bool() {
            true => Expr::infix(ty, condition, self.pick(&["&&", "||"]), first),
            false => Expr::new(ty, Form::Conditional, [condition, first, second]),
        })
    }

    pub(super) fn assignment_to(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        self.assignment(&|_, part| part == ty, depth)
    }

    fn assignment(&mut self, accepts: Accepts, depth: Depth) -> Option<Expr> {
        let Place { expr: target, root } = self.place(Goal { usage: Usage::Write, accepts }, depth)?;
        let ty = target.ty.clone();
        let assignment = match ty.numeric() {
            Some(numeric) if numeric.scalar.is_integer() && self.random.bool() => self.update(target, numeric, depth),
            Some(numeric) if numeric.scalar.is_float() && self.one_in(4) => self.sign_change(target, numeric),
            _ if self.one_in(5) => Expr::infix(&ty, target, "=", self.literal(&ty)),
            _ => Expr::infix(&ty, target, "=", self.convertible(&ty, depth)),
        };
        self.footprint.written.insert(root);
        Some(assignment)
    }

    fn update(&mut self, target: Expr, numeric: Numeric, depth: Depth) -> Expr {
        if self.one_in(3) {
            return self.step(target);
        }
        let (operator, assigning) = self.integer_operator(numeric.scalar);
        Expr::infix(&Type::Numeric(numeric), target, assigning, self.right_operand(numeric, operator, depth))
    }

    fn step(&mut self, target: Expr) -> Expr {
        let form = self.pick(&[Form::Prefix("++"), Form::Prefix("--"), Form::Postfix("++"), Form::Postfix("--")]);
        Expr::new(&target.ty.clone(), form, [target])
    }

    /// The one update of floats that keeps them within their limit: `*=` by -1, or by a matrix of that.
    fn sign_change(&mut self, target: Expr, numeric: Numeric) -> Expr {
        let size = if numeric.is_matrix() { numeric.columns } else { numeric.rows };
        let size = self.pick(&[1, size]);
        let factor = Expr::splat(Numeric { columns: size, rows: size, ..numeric }, -1);
        let operands = factor.operands.iter().cloned().map(Expr::pinned).collect();
        Expr::infix(&Type::Numeric(numeric), target, "*=", Expr { operands, ..factor }.pinned())
    }

    /// `x += y, x = clamp(x, ...)`.
    fn float_update(&mut self, depth: Depth) -> Option<Expr> {
        let accepts = |this: &Self, ty: &Type| {
            this.is_value(ty) && ty.numeric().is_some_and(|it| it.scalar.is_float() && !it.is_matrix())
        };
        let Place { expr: target, root } = self.place(Goal { usage: Usage::WriteTwice, accepts: &accepts }, depth)?;
        let ty = &target.ty.clone();
        let update = match self.one_in(4) {
            true => self.step(target.clone()),
            false => Expr::infix(ty, target.clone(), self.pick(&["+=", "-=", "*="]), self.convertible(ty, depth)),
        };
        self.footprint.written.insert(root);
        let repair = Expr::infix(ty, target.clone(), "=", clamped(target).pinned());
        Some(Expr::infix(ty, update.pinned(), ",", repair.pinned()))
    }

    /// Writes a type that can only be stored. No operator takes that, so this must be a whole statement.
    pub(super) fn narrowing_store(&mut self, depth: Depth) -> Option<Expr> {
        let goal = Goal { usage: Usage::Write, accepts: &Self::is_only_stored };
        let Place { expr: target, root } = self.place(goal, depth)?;
        let (ty, narrow) = (&target.ty.clone(), target.ty.numeric()?);
        let copy = if self.one_in(4) { self.read(ty, depth) } else { None };
        let wide = Type::Numeric(narrow.with(narrow.scalar.widened()));
        let value = copy.unwrap_or_else(|| self.value(&wide, depth).converted(ty).pinned());
        self.footprint.written.insert(root);
        Some(Expr::infix(ty, target, "=", value).pinned())
    }

    pub(super) fn call_for(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        self.call(&|result| result == ty, depth)
    }

    fn call(&mut self, accepts: &dyn Fn(&Type) -> bool, depth: Depth) -> Option<Expr> {
        let callees = self.scope.functions.iter();
        let callees = callees.filter(|callee| accepts(&callee.result) && self.footprint.admits(&callee.footprint));
        let Callee { name, parameters, result, footprint } = self.random.choice(callees.collect::<Vec<_>>())?.clone();
        // Outputs are copied back after the body has run, so they may be variables that it uses.
        let (arguments, ()) = self.ordered(
            |this| parameters.iter().map(|(passing, ty)| this.argument(*passing, ty, depth)).collect(),
            |this| this.footprint.include(footprint),
        );
        let arguments: Option<Vec<Expr>> = arguments;
        Some(Expr::call(&result, &name, arguments?))
    }

    fn argument(&mut self, passing: Passing, ty: &Type, depth: Depth) -> Option<Expr> {
        if matches!(passing, Passing::In | Passing::ConstIn) {
            return Some(self.convertible(ty, depth));
        }
        let place = self.place(Goal { usage: Usage::Write, accepts: &|_, part| part == ty }, depth)?;
        self.footprint.written.insert(place.root);
        Some(place.expr)
    }

    pub(super) fn atomic_for(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        self.atomic(&|_, part| part == ty, depth)
    }

    fn atomic(&mut self, accepts: Accepts, depth: Depth) -> Option<Expr> {
        const OPERATIONS: [&str; 8] = ["Add", "Min", "Max", "And", "Or", "Xor", "Exchange", "CompSwap"];
        const TYPES: [Scalar; 4] = [Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64];
        let accepts = |this: &Self, ty: &Type| TYPES.map(Type::scalar).contains(ty) && accepts(this, ty);
        let Place { expr: target, root } = self.place(Goal { usage: Usage::Atomic, accepts: &accepts }, depth)?;
        let (ty, operation) = (target.ty.clone(), self.pick(&OPERATIONS));
        let mut arguments = vec![target, self.value(&ty, depth)];
        if operation == "CompSwap" {
            arguments.push(self.value(&ty, depth));
        } else if self.features.memory_model && self.random.bool() {
            let scope = self.pick(&["gl_ScopeDevice", "gl_ScopeQueueFamily", "gl_ScopeWorkgroup"]);
            let ordering = [scope, "gl_StorageSemanticsBuffer", "gl_SemanticsAcquireRelease"];
            arguments.extend(ordering.map(|name| Expr::atom(&Type::INT, name).pinned()));
        }
        self.footprint.written.insert(root);
        Some(Expr::call(&ty, &format!("atomic{operation}"), arguments))
    }
}
