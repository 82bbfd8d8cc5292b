//! What a name stands for.

use std::rc::Rc;

use catalog::{Meaning as Keyword, Scalar, Word, codes};
use grammar::slang::ast::{AggregateKind, Modifiers};
use grammar::slang::{Width, numeric_name};
use source::{Position, Symbol, TokenRange};

use super::primitives::Primitive;
use super::{Meaning, Member, Overloads, Walk};
use crate::code::Term;
use crate::declarations::{DeclId, LIBRARY, Name, What};
use crate::shape::{Dims, Shape};
use crate::types::{InstanceId, LIBRARY_SCOPE, Ty};

/// A variable may have the name of a type or a function, and then hides that only where a value can stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Any,
    NoValue,
}

impl Walk<'_> {
    pub(super) fn name(&mut self, at: Position, wanted: Wanted) -> Meaning {
        let symbol = self.unit.symbol(at);
        if let Some(to) = self.recorder(at) {
            self.offer_names(to, at);
            self.locals
                .declared_at(symbol)
                .filter(|_| wanted == Wanted::Any)
                .inspect(|&own| Self::record_use(to, at, own));
        }
        match self.locals.get(symbol) {
            Some(Meaning::Term(term)) if wanted == Wanted::Any => Meaning::Term(term.clone().at(at.into())),
            Some(Meaning::Term(_)) | None => self.outer_name(at, wanted),
            Some(other) => other.clone(),
        }
    }

    #[inline(never)]
    fn outer_name(&mut self, at: Position, wanted: Wanted) -> Meaning {
        let name = Name::Word(self.unit.symbol(at));
        self.look_up(self.frame.instance, name, at, wanted)
            .or_else(|| self.predefined(at))
            .unwrap_or_else(|| self.undeclared(at))
    }

    /// Searches a scope and those around it. Functions of one name add up, and anything else hides what is outside.
    pub(super) fn look_up(
        &mut self,
        mut scope: InstanceId,
        name: Name,
        at: Position,
        wanted: Wanted,
    ) -> Option<Meaning> {
        let (mut functions, mut distance) = (Vec::new(), 0);
        loop {
            if functions.is_empty()
                && let Some(argument) = self.generic_argument(scope, name, at)
            {
                return Some(argument);
            }
            let mut found = self.declared_in(scope, name, at);
            found.retain(|member| {
                wanted == Wanted::Any || !matches!(self.decls[member.decl].what, What::Variable(..) | What::Property(_))
            });
            // In `typedef S S;` the target is the outer one.
            let here = self.code.types[self.frame.instance].decl;
            found.retain(|own| own.decl != here || !matches!(self.decls[here].what, What::Alias(..)));
            let is_extension = self.decls[self.code.types[scope].decl].is(AggregateKind::Extension);
            found.iter_mut().filter(|own| is_extension && own.parent == scope).for_each(|own| own.distance = 0);
            if functions.is_empty() && found.iter().any(|member| !self.decls[member.decl].is_function()) {
                return Some(self.meaning_of(found, self.frame.this.clone(), at));
            }
            functions.extend(
                found
                    .iter()
                    .filter(|own| self.decls[own.decl].is_function())
                    .map(|own| Member { distance: own.distance + distance, ..*own }),
            );
            if scope == LIBRARY_SCOPE {
                return (!functions.is_empty()).then(|| self.meaning_of(functions, self.frame.this.clone(), at));
            }
            let is_hidden = self.code.is_hlsl() && !functions.is_empty();
            (scope, distance) = (if is_hidden { LIBRARY_SCOPE } else { self.code.types[scope].parent }, distance + 100);
        }
    }

    fn generic_argument(&mut self, scope: InstanceId, name: Name, at: Position) -> Option<Meaning> {
        let instance = self.code.types[scope];
        let generics = self.decls[instance.decl].generics;
        let index =
            generics.iter().position(|own| Name::Word(self.unit.symbol(self.decls.parameter_name(own))) == name)?;
        self.recorder(at).inspect(|&to| Self::record_use(to, at, self.decls.parameter_name(&generics[index])));
        let Ty::Number(number) = *self.code.types.items(instance.arguments).get(index)? else {
            return Some(Meaning::Type(self.code.types.items(instance.arguments)[index]));
        };
        let ty = self.value_parameter_type(scope, &generics[index]);
        let value = self.code.integer(Scalar::I64, number, at.into());
        Some(Meaning::Term(self.code.cast(&value, ty)))
    }

    /// The type whose members a scope has.
    pub(super) fn this_type(&self, scope: InstanceId) -> Option<Ty> {
        let instance = self.code.types[scope];
        let kind = self.decls[instance.decl].aggregate()?.kind;
        let is_whole = self.code.types.items(instance.arguments).len() == self.decls[instance.decl].generics.len();
        instance.this.or((kind != AggregateKind::Extension && is_whole).then_some(Ty::Nominal(scope)))
    }

    /// The type that a member function, or whatever is inside one, belongs to.
    pub(super) fn enclosing_type(&self, scope: InstanceId) -> Option<Ty> {
        self.code.types.ancestors(scope).find_map(|id| self.this_type(id))
    }

    pub(super) fn declared_in(&mut self, scope: InstanceId, name: Name, at: Position) -> Vec<Member> {
        let mut found = match self.this_type(scope) {
            Some(ty) => self.members(ty, name),
            None => self.own_members(scope, name),
        };
        if !self.decls[self.code.types[scope].decl].usings.is_empty() {
            let used = self.used_members(scope, name);
            found.extend(
                used.into_iter().filter(|own| found.iter().all(|known| known.decl != own.decl)).collect::<Vec<_>>(),
            );
        }
        let module = self.decls.module_at(at);
        // The library's generics see all, and so does an `extern` its `export`.
        let is_closed =
            matches!(self.decls[self.code.types[scope].decl].what, What::Namespace) && at < self.decls.library_start();
        found.retain(|own| {
            let decl = &self.decls[own.decl];
            let is_everywhere = self.decls.is_library(own.decl)
                || matches!(decl.what, What::Namespace)
                || decl.modifiers.contains(Modifiers::EXPORT);
            !is_closed || is_everywhere || self.decls.reaches(module, own.decl)
        });
        found
            .iter_mut()
            .filter(|own| is_closed && self.decls[own.decl].module != module)
            .for_each(|own| own.distance += 1);
        let is_seen = |own: &Member| self.decls[own.decl].module == module || self.decls.is_public(own.decl);
        if found.iter().any(is_seen) {
            found.retain(is_seen);
        }
        // HLSL reads from top to bottom, but for members and for what a template's arguments bring.
        if self.code.is_hlsl()
            && scope != LIBRARY_SCOPE
            && !found.is_empty()
            && self.this_type(scope).is_none()
            && !self.is_generic(self.frame.instance)
        {
            found.retain(|own| {
                self.decls[own.decl].at <= at
                    || self.decls.is_library(own.decl)
                    || self.decls[own.decl].is(AggregateKind::Struct)
            });
        }
        found
    }

    pub(super) fn own_members(&mut self, scope: InstanceId, name: Name) -> Vec<Member> {
        let own = self.code.types[scope].decl;
        let member = |&decl: &DeclId| {
            let is_from_enum = self.decls[decl].parent != own;
            Member {
                decl,
                parent: if is_from_enum { self.code.types.plain(self.decls[decl].parent, scope) } else { scope },
                distance: 0,
            }
        };
        self.decls.named(own, name).iter().map(member).collect()
    }

    /// What `using` brings of a name: all of a namespace, or the one member that it names.
    fn used_members(&mut self, scope: InstanceId, name: Name) -> Vec<Member> {
        let (mut scopes, mut found, mut next) = (vec![scope], Vec::new(), 0);
        while let Some(&user) = scopes.get(next) {
            for &path in &self.decls[self.code.types[user].decl].usings {
                let named = self.used(user, path, &scopes).unwrap_or_default();
                let inner = named.first().filter(|own| matches!(self.decls[own.decl].what, What::Namespace));
                match inner.map(|own| self.code.types.plain(own.decl, own.parent)) {
                    Some(inner) if scopes.contains(&inner) => {}
                    Some(inner) => {
                        found.extend(self.own_members(inner, name));
                        scopes.push(inner);
                    }
                    None => found.extend(named.into_iter().filter(|own| self.decls[own.decl].name == name)),
                }
            }
            next += 1;
        }
        // What an outer namespace has is nearer.
        let depth = |own: &Member| self.code.types.ancestors(own.parent).count() as u32;
        found.into_iter().map(|own| Member { distance: depth(&own).saturating_sub(3), ..own }).collect()
    }

    /// What the path of a `using` names. It may start in the namespaces that are `open` already.
    fn used(
        &mut self,
        scope: InstanceId,
        path: grammar::slang::ast::ExprId,
        open: &[InstanceId],
    ) -> Option<Vec<Member>> {
        let (range, mut inner) = (self.range(path), None);
        for at in (range.first..=range.last).filter(|&at| self.unit.kind(at) == preprocess::Kind::Identifier) {
            let step = Name::Word(self.unit.symbol(at));
            let scopes: Vec<InstanceId> = inner.map_or_else(
                || self.code.types.ancestors(scope).chain(open.iter().copied()).collect(),
                |inner| vec![inner],
            );
            let found =
                scopes.into_iter().map(|outer| self.own_members(outer, step)).find(|found| !found.is_empty())?;
            if at == range.last {
                return Some(found);
            }
            inner = Some(self.code.types.plain(found[0].decl, found[0].parent));
        }
        None
    }

    /// `found` is not empty. `receiver` is for a field, a property or a method.
    pub(super) fn meaning_of(&mut self, mut found: Vec<Member>, receiver: Option<Term>, at: Position) -> Meaning {
        let module = self.decls[self.code.types[self.frame.instance].decl].module;
        let rank = |own: &Member| {
            let decl = &self.decls[own.decl];
            let is_only_declared = matches!(decl.what, What::Variable(_, declarator) if declarator.value.is_none())
                || decl.aggregate().is_some_and(|own| own.members.is_none());
            (
                !decl.modifiers.contains(Modifiers::EXPORT),
                decl.modifiers.contains(Modifiers::EXTERN),
                own.distance,
                decl.pattern.is_some(),
                is_only_declared,
                decl.module != module,
            )
        };
        let Some(best) = found.iter().copied().min_by_key(rank) else { return Meaning::error(at) };
        let decl = &self.decls[best.decl];
        if !decl.is_function() {
            self.check_visibility(best, at);
        }
        self.recorder(at).inspect(|&to| self.record_found(to, at, best.decl, &found));
        match decl.what {
            What::Function(_) => {
                found.retain(|own| self.decls[own.decl].is_function());
                Meaning::Functions(Rc::new(Overloads { candidates: found, receiver, explicit: None, name: at }))
            }
            What::Namespace => Meaning::Namespace(self.code.types.plain(best.decl, best.parent)),
            What::Aggregate(_) | What::Alias(..) if !decl.generics.is_empty() => Meaning::Generic(best),
            What::Aggregate(_) | What::Alias(..) => Meaning::Type(self.instantiate_type(best, &[], at.into())),
            What::Enumerator(_) => {
                let term = self.enumerator(best);
                self.recorder(at).inspect(|&to| self.record_value(to, decl.at, &term));
                Meaning::Term(term.at(at.into()))
            }
            What::Variable(..) if self.decls[decl.parent].aggregate().is_none() || decl.is_static() => {
                let term = self.global(best, at);
                self.recorder(at).inspect(|&to| self.record_value(to, decl.at, &term));
                Meaning::Term(term)
            }
            What::Variable(..) | What::Property(_) => Meaning::Term(self.instance_member(best, receiver, at)),
        }
    }

    pub(super) fn check_visibility(&mut self, member: Member, at: Position) {
        let (decl, here) = (&self.decls[member.decl], self.code.types[self.frame.instance].decl);
        let problem = match self.this_type(member.parent).and_then(Ty::instance) {
            _ if self.library_call.is_some() || here == crate::declarations::GLOBAL => return,
            Some(owner) if decl.modifiers.contains(Modifiers::PRIVATE) => {
                let is_owner = |id| {
                    self.this_type(id)
                        .and_then(Ty::instance)
                        .is_some_and(|own| self.code.types[own].decl == self.code.types[owner].decl)
                };
                if self.code.types.ancestors(self.frame.instance).any(is_owner) || self.is_generic(self.frame.instance)
                {
                    return;
                } else {
                    "private"
                }
            }
            _ if decl.module == self.decls[here].module
                || self.decls.is_public(member.decl)
                || self.is_generic(self.frame.instance) =>
            {
                return;
            }
            _ => "internal to its module",
        };
        self.report.conflict(
            codes::NOT_VISIBLE,
            at,
            format!("`{}` is {problem}", self.report.text(decl.at)),
            decl.at,
            "declared here",
        );
    }

    /// The names that no declaration gives.
    fn predefined(&mut self, at: Position) -> Option<Meaning> {
        let (spelling, range) = (self.unit.spelling(at), TokenRange::from(at));
        if let Some((scalar, width, sizes)) = numeric_name(spelling) {
            let is_widened = width == Width::AtLeast && !self.options.has_16_bit_types && self.code.is_hlsl();
            let dims = match sizes {
                [Some(rows), Some(columns)] => Dims::Matrix(rows, columns),
                [length, _] => length.map_or(Dims::Scalar, Dims::Vector),
            };
            return Some(Meaning::Type(Ty::Numeric(Shape {
                scalar: if is_widened { scalar.widened() } else { scalar },
                dims,
            })));
        }
        let is_in_library = at >= self.decls.library_start();
        Some(match spelling {
            b"void" => Meaning::Type(Ty::Void),
            b"unsigned" => Meaning::Type(Ty::UINT),
            b"string" | b"String" | b"NativeString" => Meaning::Type(Ty::String),
            b"true" | b"false" => Meaning::Term(self.code.boolean(spelling == b"true", range)),
            b"none" if !self.code.is_hlsl() => Meaning::Term(Term::marker(Ty::None, range)),
            b"nullptr" if !self.code.is_hlsl() => Meaning::Term(Term::marker(Ty::Null, range)),
            b"this" => Meaning::Term(self.frame.this.clone()?.at(range)),
            b"This" => Meaning::Type(self.enclosing_type(self.frame.instance)?),
            b"__builtin" if is_in_library => Meaning::Primitives,
            b"__catalog" if is_in_library => Meaning::Catalog,
            _ => match Primitive::public(spelling) {
                Some(primitive) => Meaning::Primitive(primitive, None),
                None => self.is_glsl().then(|| self.catalog_name(at))??,
            },
        })
    }

    /// Whether the code has GLSL's builtins, and its `*` and `==`.
    pub(super) fn is_glsl(&self) -> bool {
        let here = self.code.types[self.frame.instance].decl;
        (self.options.allows_glsl && !self.code.is_hlsl() || self.decls.asks_for_glsl(here))
            && !self.decls.is_library(here)
    }

    pub(super) fn catalog_name(&mut self, at: Position) -> Option<Meaning> {
        let word: Word = self.unit.word(at)?;
        let numeric =
            |keyword: &catalog::Keyword| if let Keyword::Type(ty) = keyword.meaning { ty.as_numeric() } else { None };
        match (word.overloads(), word.variables(), word.keywords().iter().find_map(numeric)) {
            ([_, ..], ..) => Some(Meaning::Row(word)),
            (_, [_, ..], _) => Some(Meaning::Term(self.code.catalog_variable(word, self.site(at, at.into())))),
            (.., numeric) => Some(Meaning::Type(Ty::Numeric(Shape::from_ir(numeric?)))),
        }
    }

    #[cold]
    pub(super) fn refuse_unsupported(&self, at: Position) -> bool {
        grammar::slang::unsupported_feature(self.unit.spelling(at))
            .map(|what| self.code.unsupported(at, what))
            .is_some()
    }

    #[cold]
    fn undeclared(&mut self, at: Position) -> Meaning {
        let text = self.report.text(at);
        if self.refuse_unsupported(at) {
            return Meaning::error(at);
        }
        let scopes = self
            .code
            .types
            .ancestors(self.frame.instance)
            .map(|id| self.code.types[id].decl)
            .filter(|&decl| decl != LIBRARY);
        let declared = scopes.flat_map(|scope| self.member_names(scope)).chain(self.locals.visible());
        let names = declared.map(|name| self.unit.vocabulary.names.text(name)).chain(crate::library::names());
        let near = source::closest(&text, names.filter(|name| !name.starts_with("__")));
        self.report.error(codes::UNDECLARED, at, format!("`{text}` is not declared")).suggest(near);
        Meaning::error(at)
    }

    pub(super) fn member_names(&self, scope: DeclId) -> impl Iterator<Item = Symbol> {
        let own = |&id: &DeclId| if self.decls[id].is_buffer() { self.decls[id].members.clone() } else { vec![id] };
        self.decls[scope].members.iter().flat_map(own).map(|id| self.decls[id].name.symbol())
    }
}
