//! What a generic may assume of a value whose type is one of its parameters.
//!
//! A body is walked once for each instance, and so sees the real type. But Slang binds the names in a generic by its
//! constraints alone. So where there is a choice, what those promise is preferred to what only the real type has.

use grammar::slang::ast::{AggregateKind, ExprId, ExprKind};

use super::signature::Parameter;
use super::{Member, Walk};
use crate::code::Term;
use crate::declarations::{DeclId, What, Written};

/// A generic and the index of one of its parameters, or an interface that stands for itself.
type Abstract = (DeclId, u16);

const ITSELF: u16 = u16::MAX;

impl Walk<'_> {
    fn parameter_around(&self, scope: DeclId, ty: ExprId) -> Option<Abstract> {
        let scopes = std::iter::successors(Some(scope), |&id| Some(self.decls[id].parent).filter(|&outer| outer != id));
        let mut scopes = scopes.filter(|&id| !self.code.is_hlsl() && !self.decls.is_library(id));
        scopes.find_map(|id| Some((id, self.parameter_index(id, ty)? as u16)))
    }

    /// For a variable that is declared with `ty`, or is an array of that.
    pub(super) fn written_parameter(&mut self, ty: ExprId) -> Option<Abstract> {
        let interface =
            |walk: &mut Self| walk.head(ty).filter(|head| walk.decls[head.decl].is(AggregateKind::Interface));
        let own = self.parameter_around(self.code.types[self.frame.instance].decl, ty);
        own.or_else(|| Some(((!self.code.is_hlsl()).then(|| interface(self))??.decl, ITSELF)))
    }

    /// A result whose type is a parameter of the callee is as abstract as the argument of that type.
    pub(super) fn result_parameter(&self, callee: DeclId, result: &Term, arguments: &[Term]) -> Option<Abstract> {
        let own = arguments.iter().find_map(|argument| argument.parameter.filter(|_| argument.ty == result.ty))?;
        let What::Function(function) = self.decls[callee].what else { return None };
        self.parameter_index(callee, function.result?).map(|_| own)
    }

    pub(super) fn field_parameter(&self, field: Member) -> Option<Abstract> {
        let What::Variable(Written::Expr(ty), _) = self.decls[field.decl].what else { return None };
        self.parameter_around(field.decl, ty)
    }

    /// What stands after the parameter's colon, and in the `where` clauses about it.
    pub(super) fn bounds_of(&self, generic: DeclId, index: usize) -> Vec<ExprId> {
        let decl = &self.decls[generic];
        let clauses = decl.constraints().iter().filter(|own| self.parameter_index(generic, own.subject) == Some(index));
        let mut all: Vec<ExprId> = decl.generics[index].bound.into_iter().chain(clauses.map(|own| own.bound)).collect();
        let mut next = 0;
        while let Some(&bound) = all.get(next) {
            match self.ast.exprs[bound].kind {
                ExprKind::Binary(left, _, right) => _ = all.splice(next..=next, [left, right]),
                _ => next += 1,
            }
        }
        all
    }

    /// None if a bound is something else than the name of an interface.
    fn interfaces_of(&mut self, (generic, index): Abstract) -> Option<Vec<DeclId>> {
        if index == ITSELF {
            return Some(vec![generic]);
        }
        let (scope, bounds) = (self.static_scope(self.decls[generic].parent), self.bounds_of(generic, index.into()));
        let interface = |walk: &mut Self, bound| {
            Some(walk.head(bound)?.decl).filter(|&id| walk.decls[id].is(AggregateKind::Interface))
        };
        self.inside(scope, |walk| bounds.into_iter().map(|bound| interface(walk, bound)).collect())
    }

    fn promises(&mut self, own: Abstract, interface: DeclId) -> bool {
        let is_plain = !self.decls.is_library(interface);
        !is_plain
            || self
                .interfaces_of(own)
                .is_none_or(|all| all.into_iter().any(|id| id == interface || self.may_refine(id, interface)))
    }

    /// Whether the constraints alone let a value stand for a type that is written in `owner`.
    fn fits(&mut self, own: Abstract, owner: DeclId, ty: ExprId) -> bool {
        let scope = self.static_scope(self.decls[owner].parent);
        let wanted = match self.parameter_around(owner, ty) {
            Some(other) => self.interfaces_of(other).unwrap_or_default(),
            None => match self.inside(scope, |walk| walk.head(ty)).map(|head| head.decl) {
                Some(id) if self.decls[id].is(AggregateKind::Interface) => vec![id],
                head => return head.is_some_and(|id| !self.decls[id].is(AggregateKind::Struct)),
            },
        };
        wanted.into_iter().all(|interface| self.promises(own, interface))
    }

    pub(super) fn is_promised(&mut self, callee: Member, parameter: &Parameter, argument: &Term) -> bool {
        let is_member = !matches!(self.decls[self.decls[callee.decl].parent].what, What::Namespace);
        match argument.parameter.zip(parameter.written).filter(|_| !matches!(argument.ty, crate::types::Ty::Array(..)))
        {
            Some((own, written)) if !is_member && !self.decls.is_library(callee.decl) => {
                self.fits(own, callee.decl, written.ty)
            }
            _ => true,
        }
    }

    /// A requirement is met by the type's own member. Any other name comes from an extension that the constraints admit.
    pub(super) fn keep_promised(&mut self, receiver: &Term, found: &mut Vec<Member>) {
        let Some(own) = receiver.parameter.filter(|_| found.len() > 1) else { return };
        let decls = self.decls;
        let owners = decls.added_by_extensions(decls[found[0].decl].name).iter().map(|&id| decls[id].parent);
        if owners.filter(|&id| decls[id].is(AggregateKind::Interface)).any(|id| self.promises(own, id)) {
            return;
        }
        let is_admitted = |member: &Member| {
            let extension = decls[member.decl].parent;
            decls[extension]
                .aggregate()
                .and_then(|own| own.target)
                .is_some_and(|target| self.fits(own, extension, target))
        };
        let admitted: Vec<Member> = found.iter().copied().filter(is_admitted).collect();
        if !admitted.is_empty() {
            *found = admitted;
        }
    }
}
