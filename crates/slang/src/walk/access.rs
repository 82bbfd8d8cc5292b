//! Members, swizzles and elements.

use catalog::{Scalar, codes};
use grammar::slang::ast::ExprId;
use ir::Length;
use source::{Position, TokenRange};

use super::names::Wanted;
use super::primitives::Primitive;
use super::{Meaning, Member, Overloads, Walk};
use crate::code::{Accessor, Form, Step, Term};
use crate::declarations::{Name, What};
use crate::shape::{Dims, Shape};
use crate::types::{GLOBAL_SCOPE, InstanceId, Resource, Ty};

impl Walk<'_> {
    /// The name is the last token of `range`.
    pub(super) fn member_of(&mut self, base: Meaning, range: TokenRange) -> Meaning {
        let (at, name) = (range.last, Name::Word(self.unit.symbol(range.last)));
        match (self.recorder(at), &base) {
            (Some(to), Meaning::Term(term)) => self.record_member(to, term, at),
            (Some(to), &Meaning::Namespace(scope)) => self.offer_members(to, Some(scope), None, at),
            (Some(to), &Meaning::Type(ty)) => self.offer_members(to, None, Some(ty), at),
            _ => {}
        }
        let found = match base {
            _ if base.is_error() => return Meaning::error(range),
            Meaning::Term(term) => return self.member_of_value(term, range),
            Meaning::Namespace(scope) if scope == GLOBAL_SCOPE => self.look_up(GLOBAL_SCOPE, name, at, Wanted::Any),
            Meaning::Namespace(scope) => {
                let found = self.in_namespace(scope, name, at);
                let primitive = Primitive::public(self.unit.spelling(at)).map(|own| Meaning::Primitive(own, None));
                (!found.is_empty()).then(|| self.meaning_of(found, None, at)).or(primitive)
            }
            Meaning::Primitives => Primitive::named(self.unit.spelling(at)).map(|own| Meaning::Primitive(own, None)),
            Meaning::Catalog => self.catalog_name(at),
            _ => {
                let ty = self.as_type(base, range);
                let found = self.members(ty, name);
                if found.is_empty() {
                    return self.refuse_member(ty, at);
                }
                Some(self.meaning_of(found, self.frame.this.clone(), at))
            }
        };
        found.unwrap_or_else(|| {
            let message = format!("`{}` is not declared in this namespace", self.report.text(at));
            Meaning::Term(self.code.fail(codes::UNDECLARED, at, message))
        })
    }

    pub(super) fn check_arrow(&self, base: &Meaning, range: TokenRange) {
        if let (Meaning::Term(Term { ty, .. }), preprocess::Kind::Greater) = (base, self.unit.kind(range.last - 1)) {
            let points = matches!(ty, Ty::Pointer(_) | Ty::Error) || self.code.types.resource(*ty).is_some();
            self.report.ensure(points, codes::OPERANDS, range.last - 1, "`->` needs a pointer: use `.`");
        }
    }

    /// A shader can add to a namespace of the library.
    fn in_namespace(&mut self, scope: InstanceId, name: Name, at: Position) -> Vec<Member> {
        let mut found = self.declared_in(scope, name, at);
        let own = self.decls[self.code.types[scope].decl].name;
        for &twin in
            self.decls.named(crate::declarations::LIBRARY, own).iter().filter(|_| found.is_empty()).collect::<Vec<_>>()
        {
            let twin = self.static_scope(twin);
            found.extend(self.own_members(twin, name));
        }
        found
    }

    fn member_of_value(&mut self, term: Term, range: TokenRange) -> Meaning {
        let (at, spelling) = (range.last, self.unit.spelling(range.last));
        if let Some(picked) = self.swizzle(&term, spelling, range) {
            return Meaning::Term(picked);
        }
        let mut found = self.members(term.ty, Name::Word(self.unit.symbol(at)));
        found.retain(|own| {
            self.code.is_hlsl() || !matches!(term.ty, Ty::Pointer(_)) || !self.decls.is_library(own.decl)
        });
        self.keep_promised(&term, &mut found);
        if !found.is_empty() {
            return match self.meaning_of(found, Some(term), at) {
                Meaning::Term(term) => Meaning::Term(term.at(range)),
                other => other,
            };
        }
        match self.behind(&term) {
            Some(inner) => {
                self.deeper(at, |walk| walk.member_of(Meaning::Term(inner), range)).unwrap_or(Meaning::error(at))
            }
            None => self.refuse_member(term.ty, at),
        }
    }

    /// What a pointer, a constant buffer or a descriptor's handle lends its members from.
    pub(super) fn behind(&mut self, term: &Term) -> Option<Term> {
        let is_pointer = matches!(term.ty, Ty::Pointer(_));
        if !is_pointer && !matches!(self.code.types.resource(term.ty), Some(Resource::Contents(..))) {
            return self.converted_by_operator(term, None);
        }
        let term = if matches!(term.form, Form::Deferred(_)) { self.read(term) } else { term.clone() };
        Some(if is_pointer { self.code.dereference(&term, term.range) } else { self.code.contents(&term) })
    }

    #[cold]
    fn refuse_member(&mut self, ty: Ty, at: Position) -> Meaning {
        if ty != Ty::Error && !self.refuse_unsupported(at) {
            let (text, names) = (self.report.text(at), &self.unit.vocabulary.names);
            let own = ty.instance().into_iter().flat_map(|id| self.member_names(self.code.types[id].decl));
            let is_library = ty.instance().is_some_and(|id| self.decls.is_library(self.code.types[id].decl));
            let library = crate::library::names().filter(|_| is_library);
            let near = source::closest(&text, own.map(|name| names.text(name)).chain(library));
            let message = format!("`{}` has no member `{text}`", self.code.name(ty));
            self.report.error(codes::NO_MEMBER, at, message).suggest(near.filter(|near| *near != text));
        }
        Meaning::error(at)
    }

    /// None if the letters are no swizzle of this type.
    pub(super) fn swizzle(&mut self, term: &Term, letters: &[u8], range: TokenRange) -> Option<Term> {
        if let Ty::Tuple(_) = term.ty {
            return self.tuple_items(term, letters, range);
        }
        let shape = term.ty.shape()?;
        let picks = match shape.dims {
            Dims::Matrix(rows, columns) => matrix_picks(letters, rows, columns)?,
            dims => [b"xyzw", b"rgba"].into_iter().find_map(|set| {
                let pick = |letter| set[..dims.count().into()].iter().position(|own| own == letter).map(|at| at as u8);
                letters.iter().map(pick).collect::<Option<Vec<u8>>>()
            })?,
        };
        let count = u8::try_from(picks.len()).ok().filter(|count| (1..=4).contains(count))?;
        let step = Step::Components(std::array::from_fn(|index| picks.get(index).copied().unwrap_or(0)), count);
        Some(self.code.step(term, step, Ty::Numeric(Shape::vector(shape.scalar, count)), range))
    }

    /// As in `pair._1_0`.
    fn tuple_items(&mut self, term: &Term, letters: &[u8], range: TokenRange) -> Option<Term> {
        let types = self.code.part_types(term.ty)?;
        let index = |digits: &str| digits.parse().ok().filter(|&index: &usize| index < types.len());
        let picks =
            str::from_utf8(letters).ok()?.strip_prefix('_')?.split('_').map(index).collect::<Option<Vec<_>>>()?;
        let mut items: Vec<Term> =
            picks.into_iter().map(|index| self.code.part(term, index, types[index]).at(range)).collect();
        if items.len() == 1 {
            return items.pop();
        }
        Some(Term::new(self.tuple_type(&items, range), Form::Parts(items.into()), range))
    }

    pub(super) fn tuple_type(&mut self, items: &[Term], range: TokenRange) -> Ty {
        let types: Vec<Ty> = items.iter().map(|item| item.ty).collect();
        let ty = self.limited(|walk| Ty::Tuple(walk.code.types.list(&types)), range);
        self.complete(ty, range.first)
    }

    /// A field or a property.
    pub(super) fn instance_member(&mut self, member: Member, receiver: Option<Term>, at: Position) -> Term {
        if let What::Property(_) = self.decls[member.decl].what {
            let property = self.code.types.plain(member.decl, member.parent);
            return self.property(Accessor { property, receiver, arguments: Vec::new() }, at.into());
        }
        let Some(owner) = self.receiver_as(receiver, self.this_type(member.parent), at) else {
            return Term::error(at.into());
        };
        let record = self.code.types.record(owner.ty);
        match record
            .iter()
            .flat_map(|record| record.fields.iter().zip(0..))
            .find(|(own, _)| own.decl == Some(member.decl))
        {
            Some((field, index)) => {
                let parameter = self
                    .field_parameter(member)
                    .filter(|_| self.code.types.ancestors(self.frame.instance).any(|id| id == member.parent));
                Term { parameter, ..self.code.step(&owner, Step::Field(index), field.ty, at.into()) }
            }
            None => self.code.fail(codes::NO_MEMBER, at, "only a complete struct has fields"),
        }
    }

    /// The part of an object that is of the type whose member is named at `at`.
    pub(super) fn receiver_as(&mut self, receiver: Option<Term>, owner: Option<Ty>, at: Position) -> Option<Term> {
        let mut current = receiver.map(Term::unreserved);
        while let Some(term) = current {
            if Some(term.ty) == owner || term.is_error() {
                return Some(term).filter(|term| !term.is_error());
            }
            current = self.code.types.base(term.ty).map(|base| self.code.part(&term, 0, base));
        }
        let message = format!("`{}` is not static, so it needs an object", self.report.text(at));
        self.report.error(codes::WRONG_KIND, at, message);
        None
    }

    pub(super) fn index(&mut self, base: ExprId, list: &[ExprId], range: TokenRange) -> Meaning {
        match (self.meaning(base), list) {
            (Meaning::Term(term), _) => {
                let indices = self.arguments(list);
                Meaning::Term(self.subscript(&term, &indices, self.range(base).last + 1, range))
            }
            (element, [] | [_]) => {
                let element = self.as_type(element, self.range(base));
                Meaning::Type(self.array_type(element, list.first().copied()))
            }
            _ => Meaning::Term(self.code.fail(codes::ARRAY_SIZE, range, "each size of an array has its own brackets")),
        }
    }

    fn subscript(&mut self, base: &Term, indices: &[Term], at: Position, range: TokenRange) -> Term {
        let (ty, count) = match (base.ty, indices) {
            _ if base.is_error() || indices.iter().any(Term::is_error) => return Term::error(range),
            (Ty::Array(element, Length::Fixed(count)), [_]) => (self.code.types.first(element), Some(count)),
            (Ty::Array(element, _), [_]) => (self.code.types.first(element), None),
            (Ty::Numeric(Shape { scalar, dims: Dims::Vector(count) }), [_]) => (Ty::scalar(scalar), Some(count.into())),
            (Ty::Numeric(Shape { scalar, dims: Dims::Matrix(rows, columns) }), [_]) => {
                (Ty::Numeric(Shape { scalar, dims: Dims::Vector(columns) }), Some(rows.into()))
            }
            (Ty::Pointer(_), [index]) => {
                let (pointer, index) = (self.read(base), self.index_value(index));
                let moved = self.code.binary(lower::Operator::Add, &pointer, &index, range);
                return moved.map_or(Term::error(range), |moved| self.code.dereference(&moved, range));
            }
            _ => return self.declared_subscript(base, indices, at, range),
        };
        let index = self.index_value(&indices[0]);
        match self.code.known(&index).filter(|&known| known < 0 || count.is_some_and(|count| known >= count.into())) {
            _ if index.is_error() => index,
            Some(known) => {
                let message = format!("the index {known} is out of range for `{}`", self.code.name(base.ty));
                self.code.fail(codes::INDEX, index.range, message)
            }
            None => {
                let parameter = base.parameter.filter(|_| matches!(base.ty, Ty::Array(..)));
                Term { parameter, ..self.code.step(base, Step::Element(index.get()), ty, range) }
            }
        }
    }

    fn index_value(&mut self, index: &Term) -> Term {
        match self.code.arithmetic_shape(index.ty).filter(|shape| shape.dims.count() == 1 && shape.scalar.is_integer())
        {
            Some(shape) => self.cast(index, Ty::scalar(shape.scalar)),
            None => self.convert(index, Ty::scalar(Scalar::U32)),
        }
    }

    fn declared_subscript(&mut self, base: &Term, indices: &[Term], at: Position, range: TokenRange) -> Term {
        let candidates = self.members(base.ty, Name::Subscript);
        if !candidates.is_empty() {
            return self.call(
                &Overloads { candidates, receiver: Some(base.clone()), explicit: None, name: at },
                indices,
                range,
            );
        }
        match self.behind(base) {
            Some(inner) => {
                self.deeper(at, |walk| walk.subscript(&inner, indices, at, range)).unwrap_or(Term::error(range))
            }
            None => self.code.fail(
                codes::INDEX,
                range,
                format!("`{}` cannot be indexed like this", self.code.name(base.ty)),
            ),
        }
    }
}

/// `_m01_m10` counts from 0, and `_12_21` from 1.
fn matrix_picks(letters: &[u8], rows: u8, columns: u8) -> Option<Vec<u8>> {
    let pick = |cell: &[u8]| {
        let (row, column) = match *cell {
            [b'm', row, column] => (row.checked_sub(b'0')?, column.checked_sub(b'0')?),
            [row, column] => (row.checked_sub(b'1')?, column.checked_sub(b'1')?),
            _ => return None,
        };
        (row < rows && column < columns).then(|| row * columns + column)
    };
    let cells = letters.strip_prefix(b"_")?.split(|&letter| letter == b'_');
    let length = cells.clone().next()?.len();
    cells.map(|cell| pick(cell).filter(|_| cell.len() == length)).collect()
}
