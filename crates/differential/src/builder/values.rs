//! Expressions that any type can have: reads, constructors, conversions and choices.

use catalog::{Numeric, Scalar};

use super::places::{Goal, Usage};
use super::{Builder, Depth, FLOAT_LIMIT, Kind, Mode, Production};
use crate::program::{Expr, Form, Length, Type};

/// Each with its weight.
const SPECIALIZED: &[(u32, Production)] =
    &[(2, Builder::read), (4, Builder::operation), (1, Builder::conditional), (1, Builder::conversion)];

const CONSTANT: &[(u32, Production)] = &[
    (3, Builder::read),
    (6, Builder::operation),
    (2, Builder::conditional),
    (2, Builder::conversion),
    (2, Builder::constructor),
    (1, Builder::part_of_value),
];

const RUNTIME: &[(u32, Production)] = &[
    (8, Builder::read),
    (10, Builder::operation),
    (5, Builder::conditional),
    (3, Builder::conversion),
    (2, Builder::constructor),
    (3, Builder::part_of_value),
    (3, Builder::assignment_to),
    (6, Builder::call_for),
    (1, Builder::atomic_for),
    (2, Builder::comma),
    (1, Builder::array_length),
    (1, Builder::nonuniform),
    (2, Builder::early_value),
];

impl Builder {
    pub(super) fn value(&mut self, ty: &Type, depth: Depth) -> Expr {
        const ATTEMPTS: usize = 4;
        let productions = match self.mode {
            Mode::Constant => CONSTANT,
            Mode::Specialized => SPECIALIZED,
            Mode::Runtime => RUNTIME,
        };
        let attempts = if depth == 0 { 0 } else { ATTEMPTS };
        let built = (0..attempts).find_map(|_| self.pick_weighted(productions)(self, ty, depth - 1));
        built.unwrap_or_else(|| self.leaf(ty))
    }

    fn leaf(&mut self, ty: &Type) -> Expr {
        let read = if self.one_in(6) { None } else { self.read(ty, 0) };
        read.unwrap_or_else(|| self.literal(ty))
    }

    /// A value for a position that converts implicitly.
    pub(super) fn convertible(&mut self, ty: &Type, depth: Depth) -> Expr {
        let Some(target) = ty.numeric().filter(|it| !it.is_matrix() && self.one_in(3)) else {
            return self.value(ty, depth);
        };
        let source = self.scalar(|source| converts_implicitly(source, target.scalar));
        let value = self.value(&Type::Numeric(target.with(source)), depth);
        in_range_of(value, target.scalar)
    }

    pub(super) fn initializer(&mut self, ty: &Type, depth: Depth) -> Expr {
        let value = self.convertible(ty, depth);
        let is_aggregate = matches!(value.ty, Type::Array(..) | Type::Struct(_));
        if is_aggregate && value.form == Form::Constructor && self.random.bool() {
            return Expr { form: Form::List, ..value };
        }
        value
    }

    /// Often one that is known early, since compilers take shortcuts for those.
    pub(super) fn condition(&mut self, depth: Depth) -> Expr {
        let is_early = self.mode == Mode::Runtime && self.one_in(3);
        let early = if is_early { self.early_value(&Type::BOOL, depth.min(1)) } else { None };
        early.unwrap_or_else(|| self.value(&Type::BOOL, depth))
    }

    /// A constant expression, or one on specialization constants.
    fn early_value(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let specializes = self.features.specialization && [Type::BOOL, Type::INT, Type::UINT].contains(ty);
        let mode = if specializes && self.random.bool() { Mode::Specialized } else { Mode::Constant };
        self.in_mode(mode, |this| this.is_value(ty).then(|| this.value(ty, depth)))
    }

    pub(super) fn number(&mut self, scalar: Scalar) -> Expr {
        let number = match self.random.u8(..4) {
            0 => self.random.i64(-1..=1),
            1 if scalar.is_integer() => self.random.i64(..),
            _ => self.random.i64(-FLOAT_LIMIT..=FLOAT_LIMIT),
        };
        Expr::number(scalar, number)
    }

    pub(super) fn literal(&mut self, ty: &Type) -> Expr {
        Expr::literal(ty, &self.records.clone(), &mut |numeric: Numeric| {
            let count = if self.one_in(3) { 1 } else { numeric.components() };
            let mut numbers: Vec<Expr> = (0..count).map(|_| self.number(numeric.scalar)).collect();
            if numeric.is_scalar() {
                numbers.remove(0)
            } else {
                Expr::new(&Type::Numeric(numeric), Form::Constructor, numbers)
            }
        })
    }

    pub(super) fn read(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        Some(self.place(Goal { usage: Usage::Read, accepts: &|_, part| part == ty }, depth)?.expr)
    }

    fn part_of_value(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let goal = Goal { usage: Usage::Read, accepts: &|_, part| part == ty };
        let whole = (0..4).find_map(|_| Some(self.familiar_type()).filter(|it| it != ty && self.reaches(it, goal)))?;
        let value = self.value(&whole, depth);
        Some(self.descend(value, &whole, goal, depth))
    }

    fn conditional(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let arms = |this: &mut Self| this.ordered(|this| this.value(ty, depth), |this| this.convertible(ty, depth));
        let (condition, (exact, other)) = self.ordered(|this| this.condition(depth), arms);
        let operands = if self.random.bool() { [condition, exact, other] } else { [condition, other, exact] };
        let choice = Expr::new(ty, Form::Conditional, operands);
        // Mesa gets all but the first component wrong when it specializes such a choice between vectors.
        let is_specialized = self.mentions(&choice, &[Kind::Specialized]) && !self.reads_variable(&choice);
        (!is_specialized || self.records.components(ty) == 1).then_some(choice)
    }

    fn comma(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let (effect, value) = self.ordered(|this| this.effect(depth), |this| this.value(ty, depth));
        Some(Expr::infix(ty, effect, ",", value))
    }

    fn constructor(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let parts = match *ty {
            Type::Array(ref element, ref length) => vec![(**element).clone(); length.known().into()],
            Type::Struct(id) => self.records[id].members.iter().map(|member| member.ty.clone()).collect(),
            Type::Numeric(Numeric { scalar, columns: columns @ 2.., rows }) => {
                vec![Type::vector(scalar, rows); columns.into()]
            }
            Type::Numeric(Numeric { scalar, rows: rows @ 2.., .. }) => {
                let front = self.random.u8(1..rows);
                vec![Type::vector(scalar, front), Type::vector(scalar, rows - front)]
            }
            _ => return None,
        };
        let operands: Vec<Expr> = parts.iter().map(|part| self.convertible(part, depth.min(1))).collect();
        Some(Expr::new(ty, Form::Constructor, operands))
    }

    fn conversion(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let source = match *ty {
            Type::Reference(_) => self.value(ty, depth).converted(&Type::vector(Scalar::U32, 2)).pinned(),
            Type::Numeric(matrix) if matrix.is_matrix() => {
                let (columns, rows) = (self.random.u8(2..=3), self.random.u8(2..=3));
                let scalar = self.scalar(Scalar::is_float);
                self.value(&Type::Numeric(Numeric { scalar, columns, rows }), depth)
            }
            Type::Numeric(target) => self.widened_read(target, depth).unwrap_or_else(|| {
                let source = Type::Numeric(target.with(self.scalar(|_| true)));
                in_range_of(self.value(&source, depth), target.scalar)
            }),
            _ => return None,
        };
        Some(source.converted(ty))
    }

    /// Reads a type that can only be stored, to be converted to `target`.
    fn widened_read(&mut self, target: Numeric, depth: Depth) -> Option<Expr> {
        let widens = |it: Numeric| it.with(it.scalar.widened()) == target;
        let accepts = |this: &Self, part: &Type| this.is_only_stored(part) && part.numeric().is_some_and(widens);
        Some(self.place(Goal { usage: Usage::Read, accepts: &accepts }, depth)?.expr)
    }

    fn array_length(&mut self, ty: &Type, _: Depth) -> Option<Expr> {
        let accepts = |_: &Self, part: &Type| matches!(part, Type::Array(_, Length::Runtime | Length::Specialized(_)));
        let goal = (*ty == Type::INT).then_some(Goal { usage: Usage::Read, accepts: &accepts })?;
        Some(Expr::new(ty, Form::Field("length()".to_owned()), [self.place(goal, 0)?.expr]))
    }

    fn nonuniform(&mut self, ty: &Type, depth: Depth) -> Option<Expr> {
        let applies = self.features.nonuniform && ty.numeric().is_some();
        applies.then(|| Expr::call(ty, "nonuniformEXT", [self.value(ty, depth)]))
    }
}

fn converts_implicitly(source: Scalar, target: Scalar) -> bool {
    let is_wider = target.bits() > source.bits();
    match source {
        _ if source == target => true,
        _ if source == Scalar::Bool || target == Scalar::Bool => false,
        _ if source.is_float() => target.is_float() && is_wider,
        _ => is_wider || target.bits() == source.bits() && !target.is_signed(),
    }
}

/// Restricts a number to those that `target` can hold, where converting others would be inexact or undefined.
fn in_range_of(value: Expr, target: Scalar) -> Expr {
    match value.ty.numeric().map(|numeric| numeric.scalar) {
        Some(source) if source.is_integer() && target.is_float() => value.guarded("&", FLOAT_LIMIT),
        Some(source) if source.is_float() && target.is_integer() && !target.is_signed() => {
            Expr::call(&value.ty.clone(), "abs", [value]).pinned()
        }
        _ => value,
    }
}
