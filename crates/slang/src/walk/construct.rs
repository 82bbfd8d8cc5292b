//! Values from constructors' arguments and from lists in braces, and the values that a type starts with.

use std::collections::VecDeque;

use catalog::codes;
use source::{Position, TokenRange};

use super::{Member, Overloads, Walk};
use crate::code::{Form, Term};
use crate::declarations::{Name, What};
use crate::types::{Field, Ty};

type Items = VecDeque<Term>;

impl Walk<'_> {
    /// `at` is the name of the type.
    pub(super) fn construct(&mut self, ty: Ty, arguments: &[Term], at: Position, range: TokenRange) -> Term {
        let ty = self.complete(ty, at);
        if ty == Ty::Error || arguments.iter().any(Term::is_error) {
            return Term::error(range);
        }
        let is_numeric = |ty: Ty| self.code.arithmetic_shape(ty).is_some();
        let is_plain = is_numeric(ty) && arguments.iter().all(|term| is_numeric(term.ty));
        let overloads = (!is_plain || self.decls.extends_initializers()).then(|| self.initializers(ty, at)).flatten();
        let is_copy =
            matches!(arguments, [only] if self.code.cost(only.ty, false, ty).is_some() || only.ty == Ty::None);
        let best = overloads.as_ref().and_then(|overloads| self.best(overloads, arguments));
        if let Some(best) = best.filter(|best| best.is_exact() || !is_plain && !is_copy) {
            return self.invoke(best.instance, None, arguments, lower::Site { name: at, range });
        }
        let has_fields = !self.code.is_hlsl() && (self.code.types.record(ty).is_some() || matches!(ty, Ty::Array(..)));
        match (arguments, overloads.filter(|_| self.declares_initializer(ty))) {
            ([only], _) if is_copy => self.cast(only, ty).at(range),
            (_, Some(overloads)) => self.call(&overloads, arguments, range),
            ([], _) => self.default_value(ty, range),
            ([only], _) if !has_fields || self.optional_value(ty).is_some() => self.cast(only, ty).at(range),
            _ => {
                let items: Vec<Term> = arguments.iter().map(|argument| self.read(argument)).collect();
                if has_fields {
                    self.fill_by_parts(ty, items.into(), range)
                } else {
                    self.fill_by_leaves(ty, &items, range)
                }
            }
        }
    }

    fn initializers(&mut self, ty: Ty, at: Position) -> Option<Overloads> {
        let candidates = self.members(ty, Name::Init);
        (!candidates.is_empty()).then_some(Overloads { candidates, receiver: None, explicit: None, name: at })
    }

    /// Such a struct is only made by its own `__init`s.
    fn declares_initializer(&self, ty: Ty) -> bool {
        ty.instance().is_some_and(|id| !self.decls.named(self.code.types[id].decl, Name::Init).is_empty())
    }

    /// Whether an extension adds an `__init` that takes these.
    fn has_initializer_for(&mut self, ty: Ty, items: &[Term], at: Position) -> bool {
        ty.instance().and_then(|_| self.initializers(ty, at)).is_some_and(|all| self.best(&all, items).is_some())
    }

    /// A list has no item for a bit field, nor for a field with a value that is less visible than its struct.
    fn is_left_out(&self, field: &Field) -> bool {
        let visibility = |id| {
            u8::from(self.decls.is_public(id))
                + u8::from(!self.decls[id].modifiers.contains(grammar::slang::ast::Modifiers::PRIVATE))
        };
        field.width.is_some()
            || field.decl.is_some_and(|id| self.has_default(id) && visibility(id) < visibility(self.decls[id].parent))
    }

    /// The items have been read.
    pub(super) fn initialize(&mut self, ty: Ty, items: &[Term], range: TokenRange) -> Term {
        let result = self.deeper(range.first, |walk| match items {
            _ if ty == Ty::Error || items.iter().any(Term::is_error) => Term::error(range),
            [] => walk.default_value(ty, range),
            _ if walk.code.is_hlsl() => walk.fill_by_leaves(ty, items, range),
            [only] if only.ty == ty => only.clone(),
            _ if walk.declares_initializer(ty) || walk.has_initializer_for(ty, items, range.first) => {
                walk.construct(ty, items, range.first, range)
            }
            [only] if ty.shape().is_some() && only.ty.shape().is_some_and(|shape| shape.dims.count() == 1) => {
                walk.convert(only, ty)
            }
            _ => walk.fill_by_parts(ty, items.iter().cloned().collect(), range),
        });
        result.unwrap_or(Term::error(range))
    }

    /// HLSL minds only the order of the scalars.
    fn fill_by_leaves(&mut self, ty: Ty, items: &[Term], range: TokenRange) -> Term {
        if self.code.part_types(ty).is_some_and(|parts| parts.into_iter().eq(items.iter().map(|item| item.ty))) {
            let parts: Vec<Term> = items.iter().map(|item| self.convert(item, item.ty)).collect();
            return self.code.assemble_terms(ty, &parts, range);
        }
        let mut leaves = Vec::new();
        items.iter().for_each(|item| self.code.flatten(item, &mut leaves));
        match self.code.leaf_count(ty) {
            _ if leaves.iter().any(Term::is_error) => Term::error(range),
            Some(count) if count as usize == leaves.len() => self.code.fill(ty, &mut leaves.iter(), range),
            Some(count) => {
                let message =
                    format!("`{}` has {count} components, but this gives {}", self.code.name(ty), leaves.len());
                self.code.fail(codes::CONSTRUCTOR, range, message)
            }
            None => self.code.unsupported(range, "lists for so many scalars, or for an unknown number of them,"),
        }
    }

    /// Slang fills a value as C does: inner braces may be left out, and what is missing gets its default.
    fn fill_by_parts(&mut self, ty: Ty, mut items: Items, range: TokenRange) -> Term {
        let value = if self.code.part_types(ty).is_some() {
            self.take_parts(ty, &mut items, range)
        } else {
            self.take(ty, &mut items, range)
        };
        match items.front().filter(|_| !value.is_error()) {
            Some(extra) => self.code.fail(
                codes::INITIALIZER,
                extra.range,
                format!("`{}` has no room for this", self.code.name(ty)),
            ),
            None => value,
        }
    }

    fn take(&mut self, ty: Ty, items: &mut Items, range: TokenRange) -> Term {
        let Some(next) = items.pop_front() else { return self.default_value(ty, range) };
        let counts = next.ty.shape().zip(ty.shape()).map(|(own, wanted)| own.dims.count().cmp(&wanted.dims.count()));
        if counts == Some(std::cmp::Ordering::Greater) {
            let mut leaves = Vec::new();
            self.code.flatten(&next, &mut leaves);
            leaves.into_iter().rev().for_each(|leaf| items.push_front(leaf));
            return self.take(ty, items, range);
        }
        let is_whole = counts != Some(std::cmp::Ordering::Less) && self.cost(&next, ty).is_some();
        if is_whole || self.code.part_types(ty).is_none_or(|parts| parts.is_empty()) {
            return self.convert(&next, ty);
        }
        items.push_front(next);
        self.take_parts(ty, items, range)
    }

    fn take_parts(&mut self, ty: Ty, items: &mut Items, range: TokenRange) -> Term {
        let (types, record) = (self.code.part_types(ty).unwrap_or_default(), self.code.types.record(ty));
        let mut parts: Vec<Term> = Vec::with_capacity(types.len());
        for (index, &part) in types.iter().enumerate() {
            // Where there are no more items than fields, a scalar is all of a vector.
            let is_one_each = record.is_some() && items.len() + index <= types.len() && part.shape().is_some();
            let value = match &record {
                Some(record) if self.is_left_out(&record.fields[index]) => self
                    .field_default(ty, &record.fields[index], &parts, range)
                    .or_else(|| Some(self.code.zero(part, range))),
                Some(record) if items.is_empty() => self.field_default(ty, &record.fields[index], &parts, range),
                _ if is_one_each => items.pop_front().map(|next| self.convert(&next, part)),
                _ => None,
            };
            parts.push(value.unwrap_or_else(|| self.take(part, items, range)));
        }
        self.code.assemble_terms(ty, &parts, range)
    }

    /// The value that a field is declared with, which can name the fields before it.
    fn field_default(&mut self, ty: Ty, field: &Field, earlier: &[Term], range: TokenRange) -> Option<Term> {
        let What::Variable(_, declarator) = self.decls[field.decl?].what else { return None };
        let (value, scope) = (declarator.value?, self.code.types.plain(field.decl?, ty.instance()?));
        let later = self.code.part_types(ty)?.into_iter().skip(earlier.len()).map(|ty| self.code.zero(ty, range));
        let this = Term::new(ty, Form::Parts(earlier.iter().cloned().chain(later).collect()), range);
        Some(self.inside(scope, |walk| {
            walk.frame.this = Some(this);
            let term = walk.term(value);
            walk.convert(&term, field.ty)
        }))
    }

    /// How many elements the items of a list make.
    pub(super) fn count_elements(&mut self, element: Ty, items: &[Term]) -> u32 {
        let each = self.code.leaf_count(element).unwrap_or(1).max(1);
        items.iter().map(|item| self.leaves_in(item, each)).fold(0, u32::saturating_add).div_ceil(each)
    }

    fn leaves_in(&self, item: &Term, each: u32) -> u32 {
        match &item.form {
            Form::Parts(items) if item.ty == Ty::List && self.code.is_hlsl() => {
                items.iter().map(|item| self.leaves_in(item, each)).fold(0, u32::saturating_add)
            }
            _ => self.code.leaf_count(item.ty).filter(|_| item.ty != Ty::List).unwrap_or(each),
        }
    }

    /// What `{}` gives.
    pub(super) fn default_value(&mut self, ty: Ty, range: TokenRange) -> Term {
        let best = ty.instance().and_then(|_| self.initializers(ty, range.first)).and_then(|all| self.best(&all, &[]));
        match best {
            Some(best) => self.invoke(best.instance, None, &[], lower::Site { name: range.first, range }),
            None => self.default_fields(ty, range),
        }
    }

    /// The same without the type's own `__init`, which starts from this.
    pub(super) fn default_fields(&mut self, ty: Ty, range: TokenRange) -> Term {
        if !self.has_defaults(ty) || self.code.part_types(ty).is_none() {
            return self.code.zero(ty, range);
        }
        self.deeper(range.first, |walk| walk.take_parts(ty, &mut Items::new(), range)).unwrap_or(Term::error(range))
    }

    /// Whether an `__init` or a field's value has a say in what a type starts with.
    pub(super) fn has_defaults(&mut self, ty: Ty) -> bool {
        let ty = self.code.types.innermost(ty);
        let Some(record) = self.code.types.record(ty).filter(|_| !self.code.is_hlsl()) else { return false };
        if let Some(&known) = self.relations.defaults.get(&ty) {
            return known;
        }
        let decls = self.decls;
        let takes_nothing = |own: &Member| matches!(decls[own.decl].what, What::Function(init) if init.params.iter().all(|param| param.declarator.value.is_some()));
        let has = self.members(ty, Name::Init).iter().any(takes_nothing)
            || record
                .fields
                .iter()
                .any(|field| field.decl.is_some_and(|decl| self.has_default(decl)) || self.has_defaults(field.ty));
        self.relations.defaults.insert(ty, has);
        has
    }
}
