//! `?:`

use catalog::codes;
use grammar::slang::ast::{ExprId, ExprKind};
use lower::Choice;
use source::{Position, TokenRange};

use super::Walk;
use crate::code::Term;
use crate::types::Ty;

/// A `?:` that waits for its last operand.
struct Link {
    condition: Term,
    yes: Term,
    /// None where both arms are evaluated.
    choice: Option<Choice>,
    at: Position,
    range: TokenRange,
}

impl Walk<'_> {
    /// A chain leans right, and is walked without recursion.
    pub(super) fn conditional(&mut self, mut id: ExprId) -> Term {
        let mut links = Vec::new();
        while let ExprKind::Conditional(condition, yes, no) = self.ast.exprs[id].kind {
            let (at, range, condition) = (self.range(condition).last + 1, self.range(id), self.value(condition));
            let is_eager = self.options.is_before_2021 && self.code.is_hlsl()
                || condition.ty.shape().is_some_and(|shape| shape.dims.count() > 1);
            let mut choice = (!is_eager).then(|| self.begin_choice(&condition, at));
            let yes = self.value(yes);
            choice.iter_mut().for_each(|choice| self.divide_choice(choice, &yes));
            links.push(Link { condition, yes, choice, at, range });
            id = no;
        }
        let last = self.value(id);
        links.into_iter().rfold(last, |no, link| self.end_link(link, &no))
    }

    fn begin_choice(&mut self, condition: &Term, at: Position) -> Choice {
        let truth = self.truth(condition);
        let test = self.code.operand(&truth);
        self.code.lower.begin_choice(test, at)
    }

    fn divide_choice(&mut self, choice: &mut Choice, yes: &Term) {
        let first = self.code.operand(yes);
        self.code.lower.divide_choice(choice, first);
    }

    fn end_link(&mut self, Link { condition, yes, choice, at, range }: Link, no: &Term) -> Term {
        if condition.ty.shape().is_some_and(|shape| shape.dims.count() > 1) {
            return self.code.select(&condition, &yes, no, range).unwrap_or_else(|| self.refuse_arms(at, &yes, no));
        }
        let mut choice = choice.unwrap_or_else(|| {
            let mut choice = self.begin_choice(&condition, at);
            self.divide_choice(&mut choice, &yes);
            choice
        });
        let Some(ty) = self.common_type(&yes, no) else { return self.refuse_arms(at, &yes, no) };
        let is_literal = yes.is_literal && no.is_literal;
        // The first arm's conversion is built last, and then moved into it.
        let (no, start) = (self.convert(no, ty), self.code.lower.mark());
        let yes = self.convert(&yes, ty);
        let [first, second] = [&yes, &no].map(|arm| self.code.operand(arm));
        let second = self.code.lower.amend_choice(&mut choice, start, first, second);
        Term { is_literal, ..Term::of(ty, self.code.lower.end_choice(&choice, second, range)) }
    }

    fn common_type(&mut self, a: &Term, b: &Term) -> Option<Ty> {
        match self.code.arithmetic_shape(a.ty).zip(self.code.arithmetic_shape(b.ty)) {
            _ if a.is_error() || b.is_error() => None,
            _ if a.ty == b.ty => Some(a.ty),
            Some((x, y)) => self.code.join((x, a.is_literal), (y, b.is_literal)).map(Ty::Numeric),
            None if a.ty == Ty::None || b.ty == Ty::None => {
                let other = if a.ty == Ty::None { b } else { a };
                Some(if self.optional_value(other.ty).is_some() {
                    other.ty
                } else {
                    self.library_type("Optional", &[other.ty], other.range)
                })
            }
            None => self.cost(a, b.ty).map(|_| b.ty).or_else(|| self.cost(b, a.ty).map(|_| a.ty)),
        }
    }

    #[cold]
    fn refuse_arms(&self, at: Position, yes: &Term, no: &Term) -> Term {
        if yes.is_error() || no.is_error() {
            return Term::error(at.into());
        }
        let (a, b) = (self.code.name(yes.ty), self.code.name(no.ty));
        self.code.fail(codes::OPERANDS, at, format!("`?:` cannot choose between `{a}` and `{b}` here"))
    }
}
