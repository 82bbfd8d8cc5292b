//! Generic types with their arguments: the constraints on those, and the specializations of templates.

use super::generics::Strength;
use super::{Member, Walk};
use crate::code::Term;
use crate::declarations::{DeclId, Name, What, Written};
use crate::shape::{Dims, Shape};
use crate::types::{Instance, InstanceId, Ty};
use catalog::codes;
use grammar::slang::ast::{self, ExprId, ExprKind};
use ir::Length;
use preprocess::Kind;
use source::TokenRange;

impl Walk<'_> {
    pub(super) fn check_constraints(
        &mut self,
        decl: &crate::declarations::Decl,
        arguments: &[Ty],
    ) -> Result<(), String> {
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
}
