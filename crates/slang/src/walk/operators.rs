//! Operators: the languages' own, those that a shader declares, and those that may skip an operand.

use catalog::{Scalar, codes};
use grammar::slang::ast::{ExprId, ExprKind};
use lower::Logical;
use preprocess::Kind;
use source::{Position, TokenRange};

use super::names::Wanted;
use super::{Meaning, Overloads, Walk};
use crate::code::{Term, operator};
use crate::declarations::Name;
use crate::types::Ty;

impl Walk<'_> {
    /// A long sum leans left, and is walked without recursion.
    pub(super) fn binary_chain(&mut self, mut id: ExprId) -> Term {
        let mut waiting = smallvec::SmallVec::<[_; 4]>::new();
        while let ExprKind::Binary(left, at, right) = self.ast.exprs[id].kind {
            waiting.push((at, right, self.range(id)));
            id = left;
        }
        let mut left = match (self.meaning(id), waiting.last()) {
            (Meaning::Type(ty), Some(&(at, ..))) if self.unit.spelling(at) == b"is" => Term::marker(ty, self.range(id)),
            (meaning, _) => self.as_term(meaning, self.range(id)),
        };
        for (at, right, range) in waiting.into_iter().rev() {
            left = match self.unit.kind(at) {
                Kind::Identifier => self.type_test(&left, at, right, range),
                Kind::And | Kind::Or => self.logical(&left, at, right, range),
                kind => {
                    let mut left = if left.ty.instance().is_some() { left } else { self.read(&left) };
                    self.reserve_read(&mut left);
                    let right = self.term(right);
                    self.binary((kind, at), &left, &right, range)
                }
            };
        }
        left
    }

    /// `is` and `as`, which the static type decides.
    fn type_test(&mut self, term: &Term, at: Position, ty: ExprId, range: TokenRange) -> Term {
        let ty = self.named_type(ty);
        let holds = self.is_a(term.ty, ty);
        if self.unit.spelling(at) == b"is" {
            return self.code.boolean(holds, range);
        }
        let held = if holds && self.is_interface(ty) { term.ty } else { ty };
        let optional = self.library_type("Optional", &[held], range);
        self.convert(&if holds { term.clone() } else { Term::marker(Ty::None, range) }, optional)
    }

    fn binary(&mut self, (kind, at): (Kind, Position), left: &Term, right: &Term, range: TokenRange) -> Term {
        if left.is_error() || right.is_error() {
            return Term::error(range);
        }
        if let Some(result) = self.declared_operator((kind, at), &[left, right], range) {
            return result;
        }
        let (left, right) = (self.as_operand(left), self.as_operand(right));
        let (left, right) = match (left.ty, right.ty) {
            (Ty::None, _) => (self.code.boolean(false, left.range), self.truth(&right)),
            (_, Ty::None) => (self.truth(&left), self.code.boolean(false, right.range)),
            _ => (left, right),
        };
        if matches!(left.ty, Ty::Tuple(_))
            && left.ty == right.ty
            && let Some(result) = self.compare_tuples((kind, at), &left, &right, range)
        {
            return result;
        }
        let divides_by_zero = matches!(kind, Kind::Slash | Kind::Percent)
            && self.code.known(&left).and(self.code.known(&right)) == Some(0);
        if divides_by_zero
            && !self.is_generic(self.frame.instance)
            && self.library_call.is_none()
            && !self.code.is_hlsl()
        {
            return self.code.fail(codes::OPERANDS, at, "this divides by zero");
        }
        self.code.lower.locate(at);
        let apply = if self.is_glsl() { crate::code::Code::glsl_binary } else { crate::code::Code::binary };
        let result = operator(kind).and_then(|(_, operator)| apply(&mut self.code, operator, &left, &right, range));
        result.unwrap_or_else(|| self.code.refuse_operands(at, &[&left, &right]))
    }

    /// The first items that differ decide.
    fn compare_tuples(
        &mut self,
        (kind, at): (Kind, Position),
        left: &Term,
        right: &Term,
        range: TokenRange,
    ) -> Option<Term> {
        let when_equal = matches!(kind, Kind::Equal | Kind::LessEqual | Kind::GreaterEqual);
        (when_equal || matches!(kind, Kind::NotEqual | Kind::Less | Kind::Greater)).then_some(())?;
        let mut result = self.code.boolean(when_equal, range);
        for (index, ty) in self.code.part_types(left.ty)?.into_iter().enumerate().rev() {
            let [a, b] = [left, right].map(|tuple| self.code.part(tuple, index, ty));
            let [is_equal, own] = [Kind::Equal, kind].map(|kind| self.binary((kind, at), &a, &b, range));
            (is_equal.ty == Ty::BOOL).then_some(())?;
            result = self.code.select(&is_equal, &result, &own, range)?;
        }
        Some(result)
    }

    /// The value that one of the language's own operators gets.
    fn as_operand(&mut self, term: &Term) -> Term {
        let term = self.converted_by_operator(term, None).unwrap_or_else(|| self.code.contents(term));
        self.read(&term)
    }

    /// On matrices or on numbers of different types, a declaration of the shader that fits exactly takes over.
    fn declared_operator(
        &mut self,
        (kind, at): (Kind, Position),
        operands: &[&Term],
        range: TokenRange,
    ) -> Option<Term> {
        let (name, is_plain) = (Name::operator(kind), operands.iter().all(|term| term.ty.instance().is_none()));
        let is_own = is_plain
            && operands.iter().all(|term| {
                term.ty == operands[0].ty && term.ty.shape().is_some_and(|shape| shape.dims.grid().is_none())
            });
        if is_own || is_plain && (!self.decls.has_operators() || self.library_call.is_some()) {
            return None;
        }
        let operands: Vec<Term> = operands.iter().map(|&term| term.clone()).collect();
        let mut methods = self.members(operands[0].ty, name);
        let mut free: Vec<_> = methods.extract_if(.., |own| self.decls[own.decl].is_static()).collect();
        if let Some(Meaning::Functions(found)) = self.look_up(self.frame.instance, name, at, Wanted::NoValue) {
            free.extend(found.candidates.iter().filter(|own| !self.takes_this(own.decl)));
        }
        let forms = [(methods, Some(operands[0].clone()), &operands[1..]), (free, None, &operands[..])];
        forms.into_iter().find_map(|(mut candidates, receiver, arguments)| {
            candidates.retain(|own| !is_plain || !self.decls.is_library(own.decl));
            let overloads = Overloads { candidates, receiver, explicit: None, name: at };
            let best = self.best(&overloads, arguments).filter(|best| !is_plain || best.is_exact())?;
            Some(self.invoke(best.instance, overloads.receiver, arguments, lower::Site { name: at, range }))
        })
    }

    fn logical(&mut self, left: &Term, at: Position, right: ExprId, range: TokenRange) -> Term {
        let kind = self.unit.kind(at);
        let is_single = |term: &Term| term.ty.shape().is_none_or(|shape| shape.dims.count() == 1);
        if !is_single(left)
            || self.options.is_before_2021 && self.code.is_hlsl()
            || self.code.types.record(left.ty).is_some()
        {
            let (left, right) = (self.read(left), self.term(right));
            return self.eager_logical(&left, at, &right, range);
        }
        let left = self.truth(left);
        let operand = self.code.operand(&left);
        let begun = self.code.lower.begin_short_circuit(
            operand,
            if kind == Kind::And { Logical::And } else { Logical::Or },
            at,
        );
        let right = self.term(right);
        if !is_single(&right) {
            self.code.lower.abandon_short_circuit(begun);
            return self.eager_logical(&left, at, &right, range);
        }
        let right = self.truth(&right);
        let operand = self.code.operand(&right);
        Term::of(Ty::BOOL, self.code.lower.end_short_circuit(begun, operand, range))
    }

    fn eager_logical(&mut self, left: &Term, at: Position, right: &Term, range: TokenRange) -> Term {
        let kind = self.unit.kind(at);
        self.declared_operator((kind, at), &[left, right], range).unwrap_or_else(|| {
            let [left, right] = [left, right].map(|term| match term.ty.shape() {
                Some(shape) => self.cast(term, Ty::Numeric(shape.with(Scalar::Bool))),
                None => self.truth(term),
            });
            self.binary((kind, at), &left, &right, range)
        })
    }

    pub(super) fn prefix(&mut self, operand: ExprId, range: TokenRange) -> Term {
        let (at, kind) = (range.first, self.unit.kind(range.first));
        if matches!(kind, Kind::Increment | Kind::Decrement) {
            return self.increment(operand, at, range);
        }
        let term = self.term(operand);
        match (kind, term.ty) {
            (_, Ty::Error) => term,
            (Kind::Ampersand, _) => self.code.address_of(&term, range),
            (Kind::Star, Ty::Pointer(_)) => {
                let pointer = self.read(&term);
                self.code.dereference(&pointer, range)
            }
            _ => self.declared_operator((kind, at), &[&term], range).unwrap_or_else(|| {
                let value = self.as_operand(&term);
                self.code.lower.locate(at);
                self.code.unary(kind, &value, range).unwrap_or_else(|| self.code.refuse_operands(at, &[&value]))
            }),
        }
    }

    /// `++` or `--`, on either side.
    pub(super) fn increment(&mut self, operand: ExprId, at: Position, range: TokenRange) -> Term {
        let (target, kind) = (self.term(operand), self.unit.kind(at));
        let one = Term { is_literal: true, ..self.code.integer(Scalar::I32, 1, at.into()) };
        // As in C++, the form that follows its operand is declared with one more parameter.
        let declared =
            (at == range.last).then(|| self.declared_operator((kind, at), &[&target, &one], range)).flatten();
        if let Some(result) = declared.or_else(|| self.declared_operator((kind, at), &[&target], range)) {
            return result;
        }
        let old = self.read(&target);
        let one = old.ty.shape().map_or(one.clone(), |_| self.code.cast(&one, old.ty));
        let new = self.update(&target, &old, at, &one, range);
        if at == range.first || new.is_error() { new } else { old.at(range) }
    }

    fn update(&mut self, target: &Term, old: &Term, at: Position, value: &Term, range: TokenRange) -> Term {
        let kind = operator(self.unit.kind(at)).map_or(Kind::Invalid, |found| found.0);
        let mut new = self.binary((kind, at), old, value, range);
        if self.code.types.enum_scalar(target.ty).is_some() {
            new = self.cast(&new, target.ty);
        }
        self.assign(target, &new)
    }

    /// DXC evaluates the right side first, and slangc the left one.
    pub(super) fn assignment(&mut self, target: ExprId, at: Position, value: ExprId, range: TokenRange) -> Term {
        let early = self.code.is_hlsl().then(|| self.value(value));
        let (target, kind) = (self.term(target), self.unit.kind(at));
        let value = early.unwrap_or_else(|| self.term(value));
        self.code.lower.locate(at);
        match self.declared_operator((kind, at), &[&target, &value], range) {
            Some(result) => result,
            None if kind == Kind::Assign => self.assign(&target, &value).at(range),
            None => {
                let (value, old) = (self.read(&value), self.read(&target));
                self.update(&target, &old, at, &value, range).at(range)
            }
        }
    }
}
