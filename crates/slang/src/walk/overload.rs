//! The choice among the functions of one name.

use std::cmp::Reverse;

use catalog::codes;
use grammar::slang::ast::ExprKind;
use ir::Length;

use super::generics::Strength;
use super::signature::{Parameter, Passing, passing};
use super::{Member, Overloads, Walk};
use crate::code::Term;
use crate::declarations::{DeclId, What};
use crate::shape::Cost;
use crate::types::{InstanceId, Ty};

#[derive(Clone, Copy)]
pub struct Candidate {
    pub instance: InstanceId,
    rank: Rank,
}

/// The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cost: Cost,
    is_generic: bool,
    distance: u32,
    specificity: Reverse<usize>,
    defaults: usize,
}

/// Why a function does not fit. It is only put into words for a call that has failed.
enum Misfit {
    Count,
    Generics(String),
    Argument(usize, Ty),
}

const INTERFACE: Cost = 100;
const NOT_PROMISED: Cost = 10_000;
/// Lets the call fail over that argument, unless another function takes it.
const NOT_WRITABLE: Cost = 100_000;

impl Candidate {
    pub fn is_exact(&self) -> bool {
        self.rank.cost == 0
    }
}

impl Walk<'_> {
    /// A tie between different functions of the shader is reported.
    pub(super) fn best(&mut self, overloads: &Overloads, arguments: &[Term]) -> Option<Candidate> {
        let (mut best, mut rival): (Option<Candidate>, _) = (None, None);
        for &member in
            overloads.candidates.iter().filter(|own| self.decls[own.decl].pattern.is_none()).collect::<Vec<_>>()
        {
            match (self.candidate(member, overloads.explicit.as_deref(), arguments), best) {
                (Ok(new), Some(old)) if new.rank == old.rank => match self.wider([old.instance, new.instance]) {
                    Some(instance) => best = Some(Candidate { instance, ..old }),
                    None => rival = Some(new.instance),
                },
                (Ok(new), _) if best.is_none_or(|old| new.rank < old.rank) => (best, rival) = (Some(new), None),
                _ => {}
            }
        }
        if let Some((best, rival)) = best.zip(rival) {
            self.check_tie(overloads, best.instance, rival);
        }
        best
    }

    fn check_tie(&mut self, overloads: &Overloads, best: InstanceId, rival: InstanceId) {
        let [first, second] = [best, rival].map(|id| self.code.types[id].decl);
        let are_apart =
            [first, second].iter().all(|&own| matches!(self.decls[self.decls[own].parent].what, What::Namespace))
                && self.decls[first].parent != self.decls[second].parent;
        if !self.decls.is_library(first) && (are_apart || !self.signature(best).takes_the_same(&self.signature(rival)))
        {
            let message =
                format!("this call of `{}` fits two functions equally well", self.report.text(overloads.name));
            let error = self.report.error(codes::AMBIGUOUS_CALL, overloads.name, message);
            error
                .label(self.decls[first].at, "this one")
                .label(self.decls[second].at, "and this one")
                .help("cast the arguments");
        }
    }

    fn candidate(&mut self, member: Member, explicit: Option<&[Ty]>, arguments: &[Term]) -> Result<Candidate, Misfit> {
        let (decl, params) = (&self.decls[member.decl], self.written_parameters(member.decl));
        if params.get(arguments.len()..).is_none_or(|rest| rest.iter().any(|param| param.declarator.value.is_none())) {
            return Err(Misfit::Count);
        }
        let is_generic = !decl.generics.is_empty();
        let (instance, signature) = if is_generic || explicit.is_some() || !decl.constraints().is_empty() {
            let instance =
                self.instantiate_function(member, explicit.unwrap_or_default(), arguments).map_err(Misfit::Generics)?;
            let signature = self.quietly(|walk| Some(walk.signature(instance)));
            (
                instance,
                signature.ok_or_else(|| Misfit::Generics("its signature is invalid for these types".to_owned()))?,
            )
        } else {
            let instance = self.code.types.plain(member.decl, member.parent);
            (instance, self.signature(instance))
        };
        let mut cost = 0;
        for (index, (parameter, argument)) in signature.parameters.iter().zip(arguments).enumerate() {
            cost += self.argument_cost(parameter, argument).ok_or(Misfit::Argument(index, parameter.ty))?;
            cost += if self.is_promised(member, parameter, argument) { 0 } else { NOT_PROMISED };
        }
        let (specificity, defaults) = (Reverse(self.specificity(member)), params.len() - arguments.len());
        Ok(Candidate { instance, rank: Rank { cost, is_generic, distance: member.distance, specificity, defaults } })
    }

    fn instantiate_function(
        &mut self,
        member: Member,
        explicit: &[Ty],
        arguments: &[Term],
    ) -> Result<InstanceId, String> {
        let mut inference = self.begin_inference(member, explicit).ok_or("it has fewer generic parameters")?;
        for (param, argument) in self.written_parameters(member.decl).iter().zip(arguments) {
            let strength = match passing(self.parameter_modifiers(param)) {
                Passing::In => Self::strength(argument),
                Passing::Out => Strength::Weak,
                Passing::InOut | Passing::Ref => Strength::Fixed,
            };
            self.infer(&mut inference, param.ty, &param.declarator.sizes, argument.ty, strength);
        }
        self.finish_inference(inference)
    }

    /// How much a generic says about what it takes.
    fn specificity(&mut self, member: Member) -> usize {
        let decl = &self.decls[member.decl];
        if decl.generics.is_empty() || self.decls.is_library(member.decl) {
            return 0;
        }
        let is_bare =
            |ty| matches!(self.ast.exprs[ty].kind, ExprKind::Name) && self.parameter_index(member.decl, ty).is_some();
        let patterns = self.written_parameters(member.decl).iter().filter(|param| !is_bare(param.ty)).count();
        patterns * 64 + self.specificity_of_bounds(member.decl)
    }

    pub(super) fn specificity_of_bounds(&mut self, generic: DeclId) -> usize {
        let decl = &self.decls[generic];
        if self.decls.is_library(generic) {
            return 0;
        }
        let bounds =
            decl.generics.iter().filter_map(|own| own.bound).chain(decl.constraints().iter().map(|own| own.bound));
        let scope = self.static_scope(decl.parent);
        let heads: Vec<Option<Member>> = self.inside(scope, |walk| bounds.map(|bound| walk.head(bound)).collect());
        heads.into_iter().map(|head| head.map_or(2, |head| 1 + self.refinement(head.decl))).sum()
    }

    /// How many interfaces lie above one.
    fn refinement(&mut self, interface: DeclId) -> usize {
        let base = |&decl: &DeclId| {
            let (scope, first) = (self.static_scope(self.decls[decl].parent), *self.decls[decl].bases().first()?);
            Some(self.inside(scope, |walk| walk.head(first))?.decl)
        };
        std::iter::successors(Some(interface), base).take(32).count() - 1
    }

    fn argument_cost(&mut self, parameter: &Parameter, argument: &Term) -> Option<Cost> {
        let unwritable = if parameter.passing == Passing::In || argument.is_writable() { 0 } else { NOT_WRITABLE };
        if let Some(interface) = parameter.ty.instance().filter(|_| self.is_interface(parameter.ty)) {
            let nearness = self.refinement(self.code.types[interface].decl) as Cost;
            return self.is_a(argument.ty, parameter.ty).then_some(INTERFACE - nearness + unwritable);
        }
        let ty = if let Ty::Array(_, Length::Runtime) = parameter.ty {
            self.settled_type(parameter.ty, argument)
        } else {
            parameter.ty
        };
        let back = self.code.cost(ty, false, argument.ty).or(self.code.derives(argument.ty, ty).then_some(0));
        // Slang writes back through a conversion only between integers, but its library is less strict.
        let is_float = |ty: Ty| ty.shape().is_some_and(|shape| shape.scalar.is_float());
        let is_strict =
            !self.code.is_hlsl() && parameter.at < self.decls.library_start() && is_float(ty) && is_float(argument.ty);
        let back = back.filter(|_| !is_strict || ty == argument.ty);
        let cost = match parameter.passing {
            Passing::In => self.cost(argument, ty)?,
            Passing::Out => back?,
            Passing::InOut => back? + self.code.cost(argument.ty, false, ty)?,
            Passing::Ref => (ty == argument.ty).then_some(0)?,
        };
        Some(cost + unwritable + Cost::from(ty != parameter.ty))
    }

    #[cold]
    pub(super) fn refuse_call(&mut self, overloads: &Overloads, arguments: &[Term]) {
        const MOST_SHOWN: usize = 6;
        let name = self.report.text(self.decls[overloads.candidates[0].decl].at);
        let types: Vec<String> = arguments.iter().map(|argument| self.code.name(argument.ty)).collect();
        let mut notes = Vec::new();
        for &member in overloads.candidates.iter().take(MOST_SHOWN) {
            let (at, reason) = match self.candidate(member, overloads.explicit.as_deref(), arguments) {
                Err(Misfit::Argument(index, ty)) => (
                    Some(index),
                    format!("argument {} is `{}`, and must be `{}`", index + 1, types[index], self.code.name(ty)),
                ),
                Err(Misfit::Generics(reason)) => (None, reason),
                _ => (None, format!("it takes {} arguments", self.written_parameters(member.decl).len())),
            };
            notes.push((at, format!("`{name}({})`: {reason}", self.parameter_list(member.decl)).replace("__", "")));
        }
        let only = if let [(Some(index), _)] = notes[..] { Some(arguments[index].range) } else { None };
        let reason = if let [(_, note)] = &notes[..] {
            note.split_once("`: ").map(|(_, reason)| format!(": {reason}"))
        } else {
            None
        };
        let message = format!("`{name}` does not take ({}){}", types.join(", "), reason.as_deref().unwrap_or_default());
        notes.retain(|_| reason.is_none());
        let error =
            self.report.error(codes::NO_OVERLOAD, overloads.name, message).notes(notes.into_iter().map(|note| note.1));
        only.map(|range| error.label(range, "this does not fit"));
    }

    fn parameter_list(&self, decl: DeclId) -> String {
        let spell = |ty| {
            let range = self.range(ty);
            (range.first..=range.last.min(range.first + 32)).map(|at| self.report.text(at)).collect::<String>()
        };
        self.written_parameters(decl).iter().map(|param| spell(param.ty)).collect::<Vec<_>>().join(", ")
    }
}
