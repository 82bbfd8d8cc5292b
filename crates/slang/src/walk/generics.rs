//! The arguments of generics and templates: written, inferred from the types in a call, or by default.

use catalog::{Scalar, codes};
use grammar::slang::ast::{self, ExprId, ExprKind};
use ir::Length;
use preprocess::Kind;
use source::TokenRange;

use super::{Meaning, Member, Walk};
use crate::code::Term;
use crate::declarations::{DeclId, Name, What, Written};
use crate::shape::{Dims, Shape};
use crate::types::{Instance, InstanceId, Ty};

/// How much an argument's type says about a parameter. Types of one strength are joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// That of an `out` argument, which takes whatever it is given.
    Weak,
    Literal,
    Plain,
    /// No conversion can change it.
    Fixed,
}

/// The parameters of one declaration, as far as they are known.
pub struct Inference {
    generic: Member,
    found: Vec<Option<(Ty, Strength)>>,
}

const MOST_INSTANCES: usize = 1 << 20;

impl Walk<'_> {
    pub(super) fn generic_arguments(&mut self, list: &[ExprId]) -> Vec<Ty> {
        list.iter().map(|&id| self.generic_argument_of(id)).collect()
    }

    fn generic_argument_of(&mut self, id: ExprId) -> Ty {
        let (start, range) = (self.code.lower.mark(), self.range(id));
        match self.meaning(id) {
            Meaning::Term(term) if !term.is_error() => {
                let term = self.read(&term);
                self.code.lower.discard_from(start);
                let problem = || {
                    self.code
                        .fail(codes::NOT_CONSTANT, range, "a generic's argument must be a type or a constant integer")
                        .ty
                };
                self.code.known(&term).map_or_else(problem, Ty::Number)
            }
            other => self.as_type(other, range),
        }
    }

    pub(super) fn value_parameter_type(&mut self, scope: InstanceId, parameter: &ast::GenericParam) -> Ty {
        if matches!(self.ast.exprs[parameter.head].kind, ExprKind::Inferred) {
            Ty::INT
        } else {
            let at = self.range(parameter.head).first;
            self.deeper(at, |walk| walk.inside(scope, |walk| walk.ty(parameter.head))).unwrap_or(Ty::Error)
        }
    }

    pub(super) fn begin_inference(&self, generic: Member, explicit: &[Ty]) -> Option<Inference> {
        let count = self.decls[generic.decl].generics.len();
        let found = (0..count).map(|index| explicit.get(index).map(|&ty| (ty, Strength::Fixed))).collect();
        (explicit.len() <= count).then_some(Inference { generic, found })
    }

    /// The declaration that a type's name, or the name before its arguments, stands for.
    pub(super) fn head(&mut self, id: ExprId) -> Option<Member> {
        let range = self.range(id);
        let name = Name::Word(self.unit.symbol(range.last));
        let scopes: Vec<InstanceId> = match self.ast.exprs[id].kind {
            ExprKind::Generic(inner, _) | ExprKind::Modified(inner, _) => {
                return self.deeper(range.first, |walk| walk.head(inner))?;
            }
            ExprKind::Name => self.code.types.ancestors(self.frame.instance).collect(),
            ExprKind::Member(outer) => match self.quietly(|walk| Some(walk.meaning(outer)))? {
                Meaning::Namespace(scope) | Meaning::Type(Ty::Nominal(scope)) => vec![scope],
                _ => return None,
            },
            _ => return None,
        };
        let is_type =
            |walk: &Self, own: &Member| matches!(walk.decls[own.decl].what, What::Aggregate(_) | What::Alias(..));
        scopes.into_iter().find_map(|scope| {
            let found = if self.this_type(scope).is_some() {
                self.own_members(scope, name)
            } else {
                self.declared_in(scope, name, range.last)
            };
            found.into_iter().find(|own| is_type(self, own))
        })
    }

    pub(super) fn parameter_index(&self, generic: DeclId, id: ExprId) -> Option<usize> {
        let symbol =
            matches!(self.ast.exprs[id].kind, ExprKind::Name).then(|| self.unit.symbol(self.range(id).first))?;
        self.decls[generic].generics.iter().position(|own| self.unit.symbol(self.decls.parameter_name(own)) == symbol)
    }

    /// Learns from a parameter's type and its argument's. What does not fit is left for the conversion to find.
    pub(super) fn infer(
        &mut self,
        inference: &mut Inference,
        pattern: ExprId,
        sizes: &[Option<ExprId>],
        ty: Ty,
        strength: Strength,
    ) {
        match (sizes.split_first(), ty) {
            (Some((size, inner)), Ty::Array(element, length)) => {
                size.inspect(|&size| self.infer_length(inference, size, length));
                self.infer(inference, pattern, inner, self.code.types.first(element), Strength::Fixed);
            }
            (Some(_), _) | (_, Ty::List | Ty::None | Ty::Null) => {}
            (None, _) => {
                _ = self
                    .deeper(self.range(pattern).first, |walk| walk.infer_from_type(inference, pattern, ty, strength))
            }
        }
    }

    fn infer_length(&mut self, inference: &mut Inference, size: ExprId, length: Length) {
        if let Length::Fixed(count) = length {
            self.infer(inference, size, &[], Ty::Number(count.into()), Strength::Fixed);
        }
    }

    fn infer_from_type(&mut self, inference: &mut Inference, pattern: ExprId, ty: Ty, strength: Strength) {
        match (self.ast.exprs[pattern].kind, ty) {
            (ExprKind::Name, _) => {
                if let Some(index) = self.parameter_index(inference.generic.decl, pattern) {
                    inference.found[index] =
                        Some(inference.found[index].map_or((ty, strength), |old| self.merge(old, (ty, strength))));
                }
            }
            (ExprKind::Modified(inner, _) | ExprKind::Group(inner), _) => {
                self.infer(inference, inner, &[], ty, strength)
            }
            (ExprKind::Pointer(inner), Ty::Pointer(target)) => {
                self.infer(inference, inner, &[], self.code.types.first(target), Strength::Fixed)
            }
            (ExprKind::Index(inner, size), _) => {
                self.infer(inference, inner, &[self.ast.lists[size].first().copied()], ty, strength)
            }
            (ExprKind::Generic(_, patterns), _) => {
                let scope = self.code.types.plain(inference.generic.decl, inference.generic.parent);
                let Some(head) = self.inside(scope, |walk| walk.head(pattern)) else { return };
                for (&pattern, argument) in self.ast.lists[patterns].iter().zip(self.arguments_as(head, ty, strength)) {
                    argument.inspect(|&(ty, strength)| self.infer(inference, pattern, &[], ty, strength));
                }
            }
            _ => {}
        }
    }

    fn merge(&self, old: (Ty, Strength), new: (Ty, Strength)) -> (Ty, Strength) {
        let is_joined = |strength| matches!(strength, Strength::Literal | Strength::Plain);
        let ty = match (old.0, new.0) {
            _ if !is_joined(old.1) || !is_joined(new.1) => return if new.1 > old.1 { new } else { old },
            (Ty::Number(a), Ty::Number(b)) => Ty::Number(a.min(b)),
            (a, b) => match self.code.arithmetic_shape(a).zip(self.code.arithmetic_shape(b)).filter(|_| a != b) {
                Some((x, y)) => self
                    .code
                    .join((x, old.1 == Strength::Literal), (y, new.1 == Strength::Literal))
                    .map_or(a, Ty::Numeric),
                None => {
                    if self.code.derives(a, b) {
                        b
                    } else {
                        a
                    }
                }
            },
        };
        (ty, old.1.max(new.1))
    }

    /// The arguments with which a generic type is `ty`, or a base or an interface of it.
    fn arguments_as(&mut self, head: Member, ty: Ty, strength: Strength) -> Vec<Option<(Ty, Strength)>> {
        let fixed = |types: &[Ty]| types.iter().map(|&ty| Some((ty, Strength::Fixed))).collect();
        let numeric = |scalar, sizes: &[u8]| {
            let sizes = sizes.iter().map(|&size| Ty::Number(size.into()));
            std::iter::once(Ty::scalar(scalar)).chain(sizes).map(|ty| Some((ty, strength))).collect()
        };
        match (self.decls.attribute_word(head.decl, "__type"), ty) {
            (Some("vector"), Ty::Numeric(Shape { scalar, dims: Dims::Vector(length) })) => numeric(scalar, &[length]),
            (Some("matrix"), Ty::Numeric(Shape { scalar, dims: Dims::Matrix(rows, columns) })) => {
                numeric(scalar, &[rows, columns])
            }
            (Some("vector"), Ty::Numeric(Shape { scalar, dims: Dims::Scalar })) => {
                vec![Some((Ty::scalar(scalar), strength)), Some((Ty::Number(1), Strength::Weak))]
            }
            (Some("array"), Ty::Array(element, Length::Fixed(count))) => {
                fixed(&[self.code.types.first(element), Ty::Number(count.into())])
            }
            (Some("pointer"), Ty::Pointer(items)) | (Some("tuple"), Ty::Tuple(items)) => {
                fixed(&self.code.types.items(items))
            }
            _ => match self.decls[head.decl].what {
                What::Alias(Written::Expr(target), sizes) => {
                    let Some(mut inner) = self.begin_inference(head, &[]) else { return Vec::new() };
                    self.infer(&mut inner, target, sizes, ty, strength);
                    inner.found
                }
                _ => match self.instance_of(ty, head.decl) {
                    Some(id) => fixed(&self.code.types.items(self.code.types[id].arguments)),
                    None if self.decls.attribute(head.decl, "__optional").is_some() => vec![Some((ty, strength))],
                    None => Vec::new(),
                },
            },
        }
    }

    /// In `<T, U : IBuffer<T>>`, what `U` conforms to gives `T`.
    fn infer_from_bounds(&mut self, inference: &mut Inference) {
        let (id, decl) = (inference.generic.decl, &self.decls[inference.generic.decl]);
        for index in (0..decl.generics.len()).rev().chain(0..decl.generics.len()) {
            let Some((ty, _)) = inference.found[index].filter(|_| inference.found.contains(&None)) else { continue };
            for bound in self.bounds_of(id, index) {
                self.infer(inference, bound, &[], ty, Strength::Fixed);
            }
        }
    }

    /// Adds the defaults, and checks the constraints. The error says what is wrong.
    pub(super) fn finish_inference(&mut self, mut inference: Inference) -> Result<InstanceId, String> {
        self.infer_from_bounds(&mut inference);
        let Inference { generic, found } = inference;
        let (decl, mut arguments) = (&self.decls[generic.decl], Vec::new());
        let instance = |walk: &mut Self, arguments: &[Ty]| {
            let arguments = walk.code.types.list(arguments);
            walk.code.types.intern(Instance { decl: generic.decl, parent: generic.parent, arguments, this: None })
        };
        for (parameter, found) in decl.generics.iter().zip(found) {
            let name = self.decls.parameter_name(parameter);
            let argument = match (found, parameter.default) {
                (Some((ty, Strength::Fixed)), _) => ty,
                (Some((ty, _)), _) => self.promoted(generic, parameter, ty),
                (None, Some(default)) => {
                    let scope = instance(self, &arguments);
                    self.inside(scope, |walk| walk.generic_argument_of(default))
                }
                (None, None) => return Err(format!("nothing gives `{}`", self.report.text(name))),
            };
            if matches!(argument, Ty::Number(_)) != parameter.value.is_some() && argument != Ty::Error {
                return Err(format!(
                    "`{}` must be a {}",
                    self.report.text(name),
                    if parameter.value.is_some() { "constant" } else { "type" }
                ));
            }
            arguments.push(argument);
        }
        if self.code.types.instance_count() > MOST_INSTANCES {
            self.report.error(
                codes::LIMIT,
                decl.at,
                format!("there are more instances of generics than the limit of {MOST_INSTANCES}"),
            );
            return Err(String::new());
        }
        let id = instance(self, &arguments);
        self.inside(id, |walk| walk.check_constraints(decl, &arguments)).map(|()| id)
    }

    /// The library's functions take an integer where they want a float, and the like.
    fn promoted(&mut self, generic: Member, parameter: &ast::GenericParam, ty: Ty) -> Ty {
        let Some((bound, shape)) = parameter
            .bound
            .zip(self.code.arithmetic_shape(ty))
            .filter(|_| self.decls.is_library(generic.decl) && self.decls[generic.decl].is_function())
        else {
            return ty;
        };
        let Some(class) = self.inside(generic.parent, |walk| walk.head(bound)) else { return ty };
        let fits = |scalar: &Scalar| self.is_in_class(class.decl, shape.with(*scalar)) == Some(true);
        let others: &[Scalar] =
            if shape.scalar.is_float() { &[Scalar::F32, Scalar::I32] } else { &[Scalar::I32, Scalar::F32] };
        [shape.scalar].iter().chain(others).copied().find(fits).map_or(ty, |scalar| Ty::Numeric(shape.with(scalar)))
    }

    fn check_constraints(&mut self, decl: &crate::declarations::Decl, arguments: &[Ty]) -> Result<(), String> {
        for (parameter, &argument) in decl.generics.iter().zip(arguments) {
            parameter.bound.map_or(Ok(()), |bound| self.check_bound(argument, bound))?;
        }
        for constraint in decl.constraints() {
            let subject = self.named_type(constraint.subject);
            match constraint.is_equality.then(|| self.named_type(constraint.bound)) {
                Some(other) if other != subject => {
                    return Err(format!("`{}` is not `{}`", self.code.name(subject), self.code.name(other)));
                }
                Some(_) => {}
                None => self.check_bound(subject, constraint.bound)?,
            }
        }
        Ok(())
    }

    pub(super) fn check_bound(&mut self, ty: Ty, bound: ExprId) -> Result<(), String> {
        let bounds = self.conjunction(bound);
        match bounds.into_iter().find(|&bound| !self.is_a(ty, bound)) {
            Some(bound) => Err(format!("`{}` does not conform to `{}`", self.code.name(ty), self.code.name(bound))),
            None => Ok(()),
        }
    }

    /// The interfaces in `A & B`, or in an alias of that.
    pub(super) fn conjunction(&mut self, id: ExprId) -> Vec<Ty> {
        let alias = self.head(id).and_then(|head| match self.decls[head.decl].what {
            What::Alias(Written::Expr(target), _) if matches!(self.ast.exprs[target].kind, ExprKind::Binary(..)) => {
                Some((head.parent, target))
            }
            _ => None,
        });
        let parts = self.deeper(self.range(id).first, |walk| match (walk.ast.exprs[id].kind, alias) {
            (ExprKind::Binary(left, at, right), _) if walk.unit.kind(at) == Kind::Ampersand => {
                [walk.conjunction(left), walk.conjunction(right)].concat()
            }
            (_, Some((scope, target))) => walk.inside(scope, |walk| walk.conjunction(target)),
            _ => vec![walk.named_type(id)],
        });
        parts.unwrap_or_default()
    }

    /// A type or an alias with these arguments, and the defaults of the others.
    pub(super) fn instantiate_type(&mut self, generic: Member, explicit: &[Ty], range: TokenRange) -> Ty {
        let (decl, former) = (&self.decls[generic.decl], self.decls.attribute_word(generic.decl, "__type"));
        if explicit.contains(&Ty::Error) {
            return Ty::Error;
        }
        if former == Some("spirv") {
            let arguments = self.code.types.list(explicit);
            return Ty::Nominal(self.code.types.intern(Instance {
                decl: generic.decl,
                parent: generic.parent,
                arguments,
                this: None,
            }));
        }
        if former == Some("tuple") {
            return self.limited(|walk| Ty::Tuple(walk.code.types.list(explicit)), range);
        }
        let inference =
            self.begin_inference(generic, explicit).ok_or_else(|| format!("it takes {} of them", decl.generics.len()));
        let id = match inference.and_then(|inference| self.finish_inference(inference)) {
            Ok(id) => id,
            Err(reason) => {
                return self
                    .code
                    .fail(
                        codes::CONFORMANCE,
                        range,
                        format!("the arguments do not fit `{}`: {reason}", self.report.text(decl.at)),
                    )
                    .ty;
            }
        };
        let arguments = self.code.types.items(self.code.types[id].arguments);
        let make = |walk: &mut Self| match (former, decl.what) {
            (Some(former), _) => walk.formed(former, &arguments).unwrap_or_else(|| {
                walk.code
                    .fail(
                        codes::BAD_TYPE,
                        range,
                        format!("there is no `{}` with these arguments", walk.report.text(decl.at)),
                    )
                    .ty
            }),
            (_, What::Alias(..)) => walk.deeper(range.first, |walk| walk.alias_target(id)).unwrap_or(Ty::Error),
            _ => Ty::Nominal(walk.specialization(generic, &arguments).unwrap_or(id)),
        };
        let count = self.report.count();
        let ty = self.limited(make, range);
        self.relocate_diagnostics(count, lower::Site { name: range.first, range });
        ty
    }

    /// The types that the library declares with `[__type(...)]`.
    fn formed(&mut self, former: &str, arguments: &[Ty]) -> Option<Ty> {
        let shape = |ty: Ty| self.code.arithmetic_shape(ty);
        let scalar = |ty: Ty| shape(ty).filter(|shape| shape.dims == Dims::Scalar).map(|shape| shape.scalar);
        Some(match (former, arguments) {
            ("vector", &[ty, Ty::Number(length @ 1..=4)]) => {
                Ty::Numeric(Shape { scalar: scalar(ty)?, dims: Dims::Vector(length as u8) })
            }
            ("matrix", &[ty, Ty::Number(rows @ 1..=4), Ty::Number(columns @ 1..=4), ..]) => {
                Ty::Numeric(Shape { scalar: scalar(ty)?, dims: Dims::Matrix(rows as u8, columns as u8) })
            }
            ("array", &[ty, Ty::Number(count @ 1..=0x7FFF_FFFF)]) => {
                self.code.types.array(ty, Length::Fixed(count as u32))
            }
            ("pointer", &[ty, ..]) => self.code.types.pointer(ty),
            ("scalar", &[ty]) => Ty::scalar(shape(ty)?.scalar),
            ("like", &[ty, other]) => Ty::Numeric(shape(ty)?.with(scalar(other)?)),
            _ => return None,
        })
    }

    /// The specialization of a template that is for these arguments, and has the fewest parameters left.
    fn specialization(&mut self, generic: Member, arguments: &[Ty]) -> Option<InstanceId> {
        let decl = &self.decls[generic.decl];
        let siblings =
            self.decls.named(decl.parent, decl.name).iter().filter_map(|&id| Some((id, self.decls[id].pattern?)));
        let matches = siblings
            .filter_map(|(decl, pattern)| self.match_pattern(Member { decl, ..generic }, pattern, arguments))
            .collect::<Vec<_>>();
        matches.into_iter().min_by_key(|&id| self.decls[self.code.types[id].decl].generics.len())
    }

    pub(super) fn match_pattern(
        &mut self,
        generic: Member,
        pattern: &[ast::GenericParam],
        arguments: &[Ty],
    ) -> Option<InstanceId> {
        let mut inference = self.begin_inference(generic, &[])?;
        pattern
            .iter()
            .zip(arguments)
            .for_each(|(own, &ty)| self.infer(&mut inference, own.head, &[], ty, Strength::Fixed));
        self.quietly(|walk| {
            let id = walk.finish_inference(inference).ok()?;
            let fits = walk.inside(id, |walk| {
                pattern.iter().zip(arguments).all(|(own, &ty)| walk.generic_argument_of(own.head) == ty)
            });
            fits.then_some(id)
        })
    }

    /// The arguments of a generic struct, from those of a call that makes one.
    pub(super) fn inferred_type(&mut self, generic: Member, arguments: &[Term]) -> Option<Ty> {
        let decls = self.decls;
        let field = |&id: &DeclId| match decls[id].what {
            What::Variable(Written::Expr(ty), declarator) if !decls[id].is_static() => {
                Some((ty, &declarator.sizes[..]))
            }
            _ => None,
        };
        let init = decls
            .named(generic.decl, Name::Init)
            .iter()
            .map(|&id| self.written_parameters(id))
            .find(|params| params.len() == arguments.len());
        let patterns: Vec<_> = match init {
            Some(params) => params.iter().map(|param| (param.ty, &param.declarator.sizes[..])).collect(),
            None => decls[generic.decl].members.iter().filter_map(field).collect(),
        };
        let is_inside =
            self.code.types.ancestors(self.frame.instance).any(|id| self.code.types[id].decl == generic.decl);
        let mut inference = self.begin_inference(generic, &[]).filter(|_| !is_inside && !patterns.is_empty())?;
        for ((ty, sizes), argument) in patterns.into_iter().zip(arguments) {
            self.infer(&mut inference, ty, sizes, argument.ty, Self::strength(argument));
        }
        self.finish_inference(inference).ok().map(Ty::Nominal)
    }

    pub(super) fn strength(term: &Term) -> Strength {
        if term.is_literal { Strength::Literal } else { Strength::Plain }
    }
}
