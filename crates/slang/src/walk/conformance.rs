//! Whether a type has all that an interface asks for.

use catalog::codes;
use grammar::slang::ast::{AggregateKind, Modifiers};

use super::signature::Passing;
use super::{Member, Walk};
use crate::declarations::{DeclId, Name, What};
use crate::types::{Instance, InstanceId, Ty};

impl Walk<'_> {
    /// `claim` is the type or the extension that names the interface.
    pub(super) fn check_conformance(&mut self, ty: Ty, interface: InstanceId, claim: InstanceId) {
        let scope = self.code.types.intern(Instance { this: Some(ty), ..self.code.types[interface] });
        for &wanted in &self.decls[self.code.types[interface].decl].members {
            let (decl, mut found) = (&self.decls[wanted], self.members(ty, self.decls[wanted].name));
            found.retain(|own| !self.decls[self.decls[own.decl].parent].is(AggregateKind::Interface));
            let is_met = self
                .quietly(|walk| Some(found.iter().any(|&own| walk.meets(own, wanted, scope))))
                .unwrap_or(!found.is_empty());
            let is_made_up =
                decl.name == Name::Init && found.is_empty() || ty.shape().is_some() && self.decls.is_library(wanted);
            if self.has_default(wanted) {
                self.check_overrides(&found, wanted, scope);
            } else if !is_met && !is_made_up {
                let (own, name) = (&self.decls[self.code.types[claim].decl], self.report.text(decl.at));
                let (ty, interface) = (self.code.name(ty), self.code.name(Ty::Nominal(interface)));
                let message = format!("`{ty}` does not conform to `{interface}`: it has no `{name}` that fits");
                let error = self.report.error(
                    codes::CONFORMANCE,
                    own.bases().first().map_or(own.at.into(), |&base| self.range(base)),
                    message,
                );
                found
                    .iter()
                    .take(4)
                    .filter(|own| !self.decls.is_library(own.decl))
                    .for_each(|own| _ = error.label(self.decls[own.decl].at, "this differs"));
                (!self.decls.is_library(wanted)).then(|| error.label(decl.at, "asked for here"));
            }
        }
    }

    fn meets(&mut self, own: Member, wanted: DeclId, scope: InstanceId) -> bool {
        let (decl, requirement) = (&self.decls[own.decl], &self.decls[wanted]);
        let (instance, asked) = (self.code.types.plain(own.decl, own.parent), self.code.types.plain(wanted, scope));
        match (requirement.what, decl.what) {
            (What::Aggregate(_), What::Aggregate(_) | What::Alias(..)) if decl.generics.is_empty() => {
                let ty = self.instantiate_type(own, &[], decl.at.into());
                self.bases(asked).iter().all(|&bound| self.is_a(ty, bound))
            }
            (What::Function(_), What::Function(_)) if decl.generics.is_empty() && requirement.generics.is_empty() => {
                self.can_stand_for(instance, asked)
            }
            (What::Function(_), What::Function(_)) | (What::Property(_), What::Property(_) | What::Variable(..)) => {
                true
            }
            (What::Variable(..), What::Variable(..)) => decl.is_static() == requirement.is_static(),
            _ => false,
        }
    }

    /// Whether a call that is written for `asked` can be made of `own`.
    fn can_stand_for(&mut self, own: InstanceId, asked: InstanceId) -> bool {
        let (own, asked) = (self.signature(own), self.signature(asked));
        let converts = |walk: &mut Self, from: Ty, to: Ty| {
            walk.is_a(from, to) || walk.cost(&crate::code::Term::marker(from, Default::default()), to).is_some()
        };
        let has_defaults = |rest: &[super::signature::Parameter]| {
            rest.iter().all(|own| own.written.is_some_and(|param| param.declarator.value.is_some()))
        };
        let this_fits = match (own.this, asked.this) {
            (Some((_, passing)), Some((_, allowed))) => passing == Passing::In || passing == allowed,
            (own, _) => own.is_none(),
        };
        this_fits
            && own.parameters.get(asked.parameters.len()..).is_some_and(has_defaults)
            && own.parameters.iter().zip(&asked.parameters).all(|(own, asked)| converts(self, asked.ty, own.ty))
            && own
                .result
                .zip(asked.result)
                .is_none_or(|(own, asked)| own.instance().and(asked.instance()).is_some() || converts(self, own, asked))
    }

    /// Each `override` needs a function like it in one of the interfaces.
    pub(super) fn check_overriders(&mut self, owner: InstanceId, interfaces: &rustc_hash::FxHashSet<InstanceId>) {
        let (decls, own) = (self.decls, self.code.types[owner].decl);
        for &id in decls[own]
            .members
            .iter()
            .filter(|&&id| decls[id].modifiers.contains(Modifiers::OVERRIDE) && decls[id].is_function())
        {
            let mut others =
                interfaces.iter().flat_map(|&interface| decls.named(self.code.types[interface].decl, decls[id].name));
            let has_one =
                others.any(|&other| self.written_parameters(other).len() == self.written_parameters(id).len());
            self.report.ensure(
                has_one || self.code.is_hlsl(),
                codes::CONFORMANCE,
                decls[id].at,
                "no interface has a function for this to override",
            );
        }
    }

    fn check_overrides(&mut self, found: &[Member], wanted: DeclId, scope: InstanceId) {
        for &own in
            found.iter().filter(|own| self.decls[own.decl].is_function() && own.distance == 0).collect::<Vec<_>>()
        {
            let decl = &self.decls[own.decl];
            let is_unmarked =
                !decl.modifiers.contains(Modifiers::OVERRIDE) && !self.code.is_hlsl() && !self.decls.is_library(wanted);
            let (instance, asked) = (self.code.types.plain(own.decl, own.parent), self.code.types.plain(wanted, scope));
            let is_plain = decl.generics.is_empty() && self.decls[wanted].generics.is_empty();
            if is_unmarked && is_plain && self.signature(instance).takes_the_same(&self.signature(asked)) {
                let message =
                    format!("`{}` replaces an interface's own, so it needs `override`", self.report.text(decl.at));
                self.report.conflict(codes::CONFORMANCE, decl.at, message, self.decls[wanted].at, "that is here");
            }
        }
    }
}
