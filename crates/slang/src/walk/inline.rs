//! The calls that are inlined: those of the library, and those that yield a place.

use super::signature::Signature;
use super::{Body, Meaning, Walk};
use crate::code::Term;
use crate::declarations::{Name, What};
use crate::types::{InstanceId, Ty};
use catalog::codes;
use lower::Site;
use source::TokenRange;
use std::rc::Rc;

impl<'a> Walk<'a> {
    pub(super) fn inline(
        &mut self,
        id: InstanceId,
        signature: &Rc<Signature<'a>>,
        this: Option<Term>,
        arguments: Vec<Term>,
        site: Site,
    ) -> Term {
        let decl = self.code.types[id].decl;
        let is_outermost = self.library_call.is_none() && self.decls.is_library(decl);
        let (start, count) = (self.code.lower.mark(), self.report.count());
        self.library_call = self.library_call.or(is_outermost.then_some(site));
        let result = self.inside(id, |walk| {
            (walk.frame.this, walk.frame.body) = (this, Body::Inlined(None));
            for (parameter, argument) in signature.parameters.iter().zip(arguments) {
                parameter.name.map(|name| walk.locals.declare(name, parameter.at, Meaning::Term(argument)));
            }
            walk.inlined_body(id, signature, site.range)
        });
        if is_outermost {
            self.library_call = None;
            self.code.lower.relocate_since(start, self.decls.library_start(), site.name);
            self.relocate_diagnostics(count, site);
            // Once a call has failed, the rest of its body only repeats that.
            let mut errors = 0;
            self.report.revise_since(count, |own| {
                errors += usize::from(own.severity == source::Severity::Error);
                errors < 2
            });
        }
        Term { is_literal: false, ..result.at(site.range) }
    }

    fn inlined_body(&mut self, id: InstanceId, signature: &Signature, range: TokenRange) -> Term {
        let (decl, result) = (&self.decls[self.code.types[id].decl], signature.result);
        if decl.name == Name::Init {
            let start = self.code.zero(result.unwrap_or(Ty::Error), range);
            self.frame.this = Some(self.code.copy(&start));
        }
        if let What::Function(function) = decl.what {
            function.body.inspect(|&body| self.statement(body));
        }
        let returned = if let Body::Inlined(returned) = &mut self.frame.body { returned.take() } else { None };
        match (returned.or(self.frame.this.clone().filter(|_| decl.name == Name::Init)), result) {
            (Some(place), _) if signature.yields_a_place => place,
            (Some(value), Some(ty)) => self.cast(&value, ty),
            (Some(value), None) => self.read(&value),
            (None, None | Some(Ty::Void)) => Term::marker(Ty::Void, range),
            (None, Some(_)) => self.code.fail(codes::RETURN, decl.at, "this has no `return` that is always reached"),
        }
    }

    /// Whatever has gone wrong in the library is reported at the shader's call.
    pub(super) fn relocate_diagnostics(&mut self, count: usize, site: Site) {
        if self.report.count() > count {
            let (start, span) = (self.decls.library_start(), self.unit.span(site.range));
            self.report.revise_since(count, |diagnostic| {
                if diagnostic.order >= start {
                    (diagnostic.order, diagnostic.span) = (site.range.first, span);
                    diagnostic.labels.clear();
                }
                true
            });
        }
    }
}
