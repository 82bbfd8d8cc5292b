//! Conversions, with those that lists, `Optional` and the shader's own declarations add to [`crate::code`]'s.

use catalog::codes;
use grammar::slang::ast::ExprId;
use ir::Length;
use source::TokenRange;

use super::{Member, Walk};
use crate::code::{Form, Term};
use crate::declarations::{LIBRARY, Name};
use crate::shape::Cost;
use crate::types::{InstanceId, LIBRARY_SCOPE, Ty};

const LIST: Cost = 20;
const DECLARED: Cost = 800;

impl Walk<'_> {
    /// What an implicit conversion costs, if there is one.
    pub(super) fn cost(&mut self, term: &Term, to: Ty) -> Option<Cost> {
        self.code.cost(term.ty, term.is_literal, to).or_else(|| match (self.optional_value(to), &term.form) {
            (_, Form::Parts(items)) if term.ty == Ty::List => {
                let is_exact = self.code.part_types(to).is_some_and(|parts| parts.len() == items.len());
                Some(LIST + Cost::from(!is_exact))
            }
            (Some(_), _) if term.ty == Ty::None => Some(1),
            (Some(value), _) => Some(DECLARED + self.deeper(term.range.first, |walk| walk.cost(term, value))??),
            _ if self.is_heap_index(term.ty) => self.code.types.resource(to).map(|_| LIST),
            _ => Some(DECLARED + self.conversion_operator(term.ty, Some(to))?.1),
        })
    }

    /// The term as a value of another type, as an assignment makes it.
    pub(super) fn convert(&mut self, term: &Term, to: Ty) -> Term {
        if term.ty == to && !term.is_literal {
            return self.read(term);
        }
        if self.cost(term, to).is_some() {
            return self.cast(term, to);
        }
        if self.frame.has_interface_values && self.code.types.record(term.ty).and(self.code.types.record(to)).is_some()
        {
            return self.code.unsupported(term.range, "values that change their type, and so need dynamic dispatch,");
        }
        if self.is_interface(self.code.types.innermost(to)) {
            return Term::marker(self.value_type(to, term.range.first), term.range);
        }
        let message = format!("expected `{}`, but this is `{}`", self.code.name(to), self.code.name(term.ty));
        let is_castable = self.code.arithmetic_shape(term.ty).zip(self.code.arithmetic_shape(to));
        let is_castable = is_castable.is_some_and(|(from, to)| from.dims.count() >= to.dims.count());
        let help = is_castable.then(|| format!("a cast does it: `({})`", self.code.name(to)));
        self.report.error(codes::TYPE_MISMATCH, term.range, message).maybe_help(help);
        Term::error(term.range)
    }

    pub(super) fn cast(&mut self, term: &Term, to: Ty) -> Term {
        match &term.form {
            Form::Parts(items) if term.ty == Ty::List => self.initialize(to, items, term.range),
            Form::Deferred(_) => {
                let value = self.read(term);
                self.cast(&value, to)
            }
            _ if term.ty != to && self.is_heap_index(term.ty) => {
                let index = self.code.part(term, 0, Ty::UINT);
                self.heap_resource(to, &index, self.site(term.range.first, term.range))
            }
            _ if term.ty != to && self.optional_value(to).is_some() && self.cost(term, to).is_some() => {
                self.optional(term, to)
            }
            _ => {
                let is_own = term.ty.instance().is_some() && self.code.cost(term.ty, false, to).is_none();
                let converted = is_own.then(|| self.converted_by_operator(term, Some(to))).flatten();
                let result = self.code.cast(converted.as_ref().unwrap_or(term), to);
                if term.is_literal {
                    Term { form: Form::Value(self.code.rounded(result.get())), ..result }
                } else {
                    result
                }
            }
        }
    }

    pub(super) fn cast_expression(&mut self, ty: ExprId, operand: ExprId, range: TokenRange) -> Term {
        let (ty, term) = (self.ty(ty), self.term(operand));
        let is_zero = term.is_literal && self.code.known(&term) == Some(0);
        match ty {
            _ if self.is_interface(ty) && self.is_a(term.ty, ty) => term,
            _ if self.code.derives(term.ty, ty) => {
                self.receiver_as(Some(term), Some(ty), range.first).unwrap_or(Term::error(range))
            }
            // In Slang `(S)0` is `S s = {}`, and any other cast is a constructor's call.
            Ty::Nominal(_) if self.code.is_hlsl() || term.ty == Ty::List => self.cast(&term, ty).at(range),
            Ty::Nominal(_) if is_zero && self.code.types.record(ty).is_some() => self.initialize(ty, &[], range),
            _ => self.construct(ty, &[term], range.first + 1, range),
        }
    }

    fn is_heap_index(&self, ty: Ty) -> bool {
        ty.instance().is_some_and(|id| self.decls.attribute(self.code.types[id].decl, "__heap").is_some())
    }

    pub(super) fn truth(&mut self, term: &Term) -> Term {
        if self.optional_value(term.ty).is_none() {
            return self.convert(term, Ty::BOOL);
        }
        let has_value = self.code.part(term, 1, Ty::BOOL);
        self.read(&has_value)
    }

    /// The `T` of an `Optional<T>`, whose fields are a `T` and a `bool`.
    pub(super) fn optional_value(&self, ty: Ty) -> Option<Ty> {
        let instance = self.code.types[ty.instance()?];
        self.decls.attribute(instance.decl, "__optional").map(|_| self.code.types.first(instance.arguments))
    }

    fn optional(&mut self, term: &Term, ty: Ty) -> Term {
        let Some(value) = self.optional_value(ty).filter(|_| term.ty != Ty::None) else {
            return self.code.zero(ty, term.range);
        };
        let parts = [self.cast(term, value), self.code.boolean(true, term.range)];
        self.code.assemble_terms(ty, &parts, term.range)
    }

    pub(super) fn library_type(&mut self, name: &str, arguments: &[Ty], range: TokenRange) -> Ty {
        let found =
            self.unit.vocabulary.names.get(name).and_then(|name| self.decls.named(LIBRARY, Name::Word(name)).first());
        let Some(&decl) = found else {
            return self.code.fail(codes::UNDECLARED, range, format!("this needs `{name}`")).ty;
        };
        let ty = self.instantiate_type(Member { decl, parent: LIBRARY_SCOPE, distance: 0 }, arguments, range);
        self.complete(ty, range.first)
    }

    /// The `operator T()` of a type whose result is nearest to `to`, and the cost of the rest of the way.
    fn conversion_operator(&mut self, from: Ty, to: Option<Ty>) -> Option<(InstanceId, Cost)> {
        from.instance()?;
        let mut found = Vec::new();
        for own in self.members(from, Name::Conversion) {
            let instance = self.code.types.plain(own.decl, own.parent);
            let result = self.signature(instance).result?;
            found.extend(self.code.cost(result, false, to.unwrap_or(result)).map(|cost| (instance, cost)));
        }
        found.into_iter().min_by_key(|found| found.1)
    }

    pub(super) fn converted_by_operator(&mut self, term: &Term, to: Option<Ty>) -> Option<Term> {
        let (instance, _) = self.conversion_operator(term.ty, to)?;
        Some(self.invoke(instance, Some(term.clone()), &[], lower::Site { name: term.range.last, range: term.range }))
    }

    /// The type that a declaration has once it has this value: the value gives an array its size, and stands in for an
    /// interface.
    pub(super) fn settled_type(&mut self, declared: Ty, value: &Term) -> Ty {
        match (declared, &value.form, value.ty) {
            _ if self.is_interface(declared) && self.is_a(value.ty, declared) => value.ty,
            (Ty::Array(element, Length::Runtime), Form::Parts(items), Ty::List) => {
                let inner = self.code.types.first(element);
                let inner = items.first().map_or(inner, |first| self.settled_type(inner, first));
                let count = self.count_elements(inner, items);
                self.code.types.array(inner, Length::Fixed(count.max(1)))
            }
            (Ty::Array(element, own), _, Ty::Array(other, length)) if own == Length::Runtime || own == length => {
                let inner = Term::marker(self.code.types.first(other), value.range);
                let inner = self.settled_type(self.code.types.first(element), &inner);
                self.code.types.array(inner, length)
            }
            _ => declared,
        }
    }
}
