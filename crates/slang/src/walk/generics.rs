//! The arguments of generics and templates: written, inferred from the types in a call, or by default.

use catalog::{Scalar, codes};
use grammar::slang::ast::{self, ExprId, ExprKind};
use ir::Length;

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

    pub(super) fn generic_argument_of(&mut self, id: ExprId) -> Ty {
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

    pub(super) fn strength(term: &Term) -> Strength {
        if term.is_literal { Strength::Literal } else { Strength::Plain }
    }
}
