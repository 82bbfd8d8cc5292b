//! Expressions. Checking one emits its instructions and gives an [`Operand`].

mod access;
mod constant;
mod literal;
mod name;

use catalog::{Feature, Scalar, codes};
use grammar::ast::{ExprId, ExprKind};
use ir::{Contents, TypeId};
use lower::{Choice, Logical, Operand, Operator, Purpose, Space, Unary};
use preprocess::Kind;
use smallvec::SmallVec;
use source::{Position, TokenRange};

use crate::rules;
use crate::walk::Walk;

impl Walk<'_> {
    /// The result may be a place, of which nothing has been read yet.
    #[inline(never)]
    pub fn expression(&mut self, expr: ExprId) -> Operand {
        let range = self.range(expr);
        match self.ast.exprs[expr].kind {
            ExprKind::Name => self.name(range.first),
            ExprKind::Literal => self.literal(range.first),
            _ => self.nested(range.first, |this| this.compound_expression(expr)).unwrap_or(Operand::error(range)),
        }
    }

    #[inline(never)]
    pub fn rvalue(&mut self, expr: ExprId) -> Operand {
        let operand = self.expression(expr);
        self.lower.read(operand)
    }

    #[inline(never)]
    fn compound_expression(&mut self, expr: ExprId) -> Operand {
        let range = self.range(expr);
        match self.ast.exprs[expr].kind {
            ExprKind::Parenthesized(inner) => Operand { range, ..self.parenthesized(inner) },
            ExprKind::Prefix(operand) => self.prefix(operand, range),
            ExprKind::Postfix(operand) => self.step(operand, range.last, range),
            ExprKind::Binary { .. } => self.chain(expr),
            ExprKind::Assign { target, operator, value } => {
                let stored = self.assignment(target, operator, value, Purpose::Value);
                self.lower.at_run_time(Operand { range, ..stored })
            }
            ExprKind::Conditional { .. } => self.conditional(expr),
            ExprKind::Index { base, index: Some(index) } => self.index(base, index, range),
            ExprKind::Field(base) => self.field(base, range),
            ExprKind::Method { base, name, arguments } => self.method(base, name, arguments, range),
            ExprKind::Call { callee, arguments } => self.call(callee, arguments, range),
            ExprKind::NonUniform(inner) => {
                self.keyword(range.first);
                let operand = self.expression(inner);
                self.lower.non_uniform(operand, range)
            }
            ExprKind::Index { .. } => self.lower.fail(codes::INDEX, range, "`[]` needs an index".to_owned()),
            ExprKind::List(_) => {
                self.lower.fail(codes::INITIALIZER, range, "a list can only be an initializer".to_owned())
            }
            _ => self.lower.fail(codes::WRONG_KIND, range, "expected a value, found a type".to_owned()),
        }
    }

    /// An expression whose value is dropped.
    pub fn for_effect(&mut self, expr: ExprId) -> Operand {
        let mut inner = expr;
        while let ExprKind::Parenthesized(next) = self.ast.exprs[inner].kind {
            inner = next;
        }
        let ExprKind::Assign { target, operator, value } = self.ast.exprs[inner].kind else {
            return self.expression(expr);
        };
        let stored = self.nested(operator, |this| this.assignment(target, operator, value, Purpose::Effect));
        stored.unwrap_or(Operand::error(self.range(expr)))
    }

    /// Parentheses and the operator in them count as one level of nesting.
    fn parenthesized(&mut self, inner: ExprId) -> Operand {
        match self.ast.exprs[inner].kind {
            ExprKind::Name | ExprKind::Literal | ExprKind::Parenthesized(_) => self.expression(inner),
            _ => self.compound_expression(inner),
        }
    }

    fn prefix(&mut self, operand: ExprId, range: TokenRange) -> Operand {
        let Some(operator) = rules::unary(self.unit.kind(range.first)) else {
            return self.step(operand, range.first, range);
        };
        if operator == Unary::Complement {
            self.require_integer_operators(range.first);
        }
        let operand = self.rvalue(operand);
        self.lower.unary(operator, operand, range)
    }

    fn require_integer_operators(&self, at: Position) {
        self.gates.pass_word(Feature::IntegerOperators.gate(), at);
    }

    /// The operator that a token applies. Reports it if it is not available.
    #[inline]
    fn operator(&self, at: Position) -> Option<Operator> {
        let operator = rules::operator(self.unit.kind(at));
        if operator.is_some_and(Operator::is_for_integers) {
            self.require_integer_operators(at);
        }
        operator
    }

    /// `++` or `--`, before or after its operand.
    fn step(&mut self, target: ExprId, at: Position, range: TokenRange) -> Operand {
        let operator = if self.unit.kind(at) == Kind::Increment { Operator::Add } else { Operator::Subtract };
        let target = self.expression(target);
        self.lower.step(target, (operator, at), range)
    }

    fn assignment(&mut self, target: ExprId, at: Position, value: ExprId, purpose: Purpose) -> Operand {
        let range = TokenRange { first: self.range(target).first, last: self.range(value).last };
        let (target, value) = (self.expression(target), self.rvalue(value));
        self.lower.assign(target, (self.operator(at), at), value, purpose, range)
    }

    /// Binary operators lean to the left, and a long run of them must not recurse.
    #[inline(never)]
    fn chain(&mut self, expr: ExprId) -> Operand {
        let start = self.buffers.chain.len();
        let mut leftmost = expr;
        while let ExprKind::Binary { left, operator, right } = self.ast.exprs[leftmost].kind {
            self.buffers.chain.push((operator, right));
            leftmost = left;
        }
        let mut left = self.expression(leftmost);
        while self.buffers.chain.len() > start
            && let Some((operator, right)) = self.buffers.chain.pop()
        {
            let range = TokenRange { first: left.range.first, last: self.range(right).last };
            let kind = self.unit.kind(operator);
            left = match self.operator(operator) {
                Some(applied) => {
                    let (left, right) = (self.lower.read(left), self.rvalue(right));
                    self.lower.binary(left, (applied, operator), right, range)
                }
                None if kind == Kind::Comma => Operand { range, ..self.after_comma(&left, right) },
                None => self.short_circuit(left, operator, right, range),
            };
        }
        left
    }

    #[inline(never)]
    fn short_circuit(&mut self, left: Operand, at: Position, right: ExprId, range: TokenRange) -> Operand {
        let operator = if self.unit.kind(at) == Kind::And { Logical::And } else { Logical::Or };
        let (begun, right) = (self.lower.begin_short_circuit(left, operator, at), self.expression(right));
        self.lower.end_short_circuit(begun, right, range)
    }

    /// `a ? b : c ? d : e` leans to the right, and a long chain must not recurse.
    #[inline(never)]
    fn conditional(&mut self, mut rest: ExprId) -> Operand {
        let mut choices = SmallVec::<[_; 1]>::new();
        while let ExprKind::Conditional { condition, yes, no } = self.ast.exprs[rest].kind {
            choices.push((self.first_arm(condition, yes), self.range(rest)));
            rest = no;
        }
        let last = self.expression(rest);
        self.body.control_depth -= choices.len() as u32;
        choices.iter().rev().fold(last, |no, (choice, range)| self.lower.end_choice(choice, no, *range))
    }

    fn first_arm(&mut self, condition: ExprId, yes: ExprId) -> Choice {
        let (at, condition) = (self.range(condition).last + 1, self.expression(condition));
        let condition = self.condition(condition);
        self.body.control_depth += 1;
        let (mut choice, yes) = (self.lower.begin_choice(condition, at), self.expression(yes));
        self.lower.divide_choice(&mut choice, yes);
        choice
    }

    /// A descriptor or a block cannot be a value, and stays a place.
    fn after_comma(&mut self, left: &Operand, expr: ExprId) -> Operand {
        let operand = self.expression(expr);
        if operand.is_place() && self.lower.types().contents(operand.ty).intersects(Contents::OPAQUE | Contents::BLOCK)
        {
            return operand;
        }
        let value = Operand { space: Space::Temporary, ..self.lower.read(operand) };
        let stays_constant = left.value.as_const().is_some() && self.gates.has(Feature::ConstantSequences);
        if stays_constant { value } else { self.lower.at_run_time(value) }
    }

    /// A scalar `bool`, for a branch.
    pub fn condition(&mut self, operand: Operand) -> Operand {
        let operand = self.lower.tolerating_write_only(operand);
        let operand = self.lower.read(operand);
        if operand.ty == TypeId::BOOL || operand.is_error() {
            return operand;
        }
        let message = format!("expected a `bool`, found `{}`", self.lower.type_name(operand.ty));
        let error = self.report.error(codes::TYPE_MISMATCH, operand.range, message);
        match operand.ty.numeric() {
            Some(numeric) if numeric.scalar == Scalar::Bool => _ = error.help("reduce it with `any` or `all`"),
            Some(numeric) if numeric.is_scalar() => _ = error.help("compare it with zero"),
            _ => {}
        }
        Operand::error(operand.range)
    }
}
