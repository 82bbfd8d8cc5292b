//! Calls. The shader's functions get their arguments by value, by a copy that is written back, or by reference.

use std::rc::Rc;

use catalog::codes;
use grammar::slang::ast::ExprId;
use ir::{Contents, Value};
use lower::{Site, Space};
use source::TokenRange;

use super::functions::Variant;
use super::signature::{Parameter, Passing, Role, Signature};
use super::{Meaning, Member, Overloads, Walk};
use crate::code::{Form, Term};
use crate::declarations::{Name, What};
use crate::types::{InstanceId, Ty};

/// What a call of one of the shader's functions has gathered.
#[derive(Default)]
struct Passed {
    values: Vec<Value>,
    types: Vec<Ty>,
    by_reference: u64,
    /// Each argument, with the variable that stands in for it.
    copies: Vec<(Term, Term)>,
}

impl<'a> Walk<'a> {
    /// A place is read only once its parameter is known, but as of its turn.
    pub(super) fn arguments(&mut self, list: &[ExprId]) -> Vec<Term> {
        let argument = |(index, &id): (usize, &ExprId)| {
            let mut term = self.term(id);
            if index + 1 < list.len() {
                self.reserve_read(&mut term);
            }
            term
        };
        list.iter().enumerate().map(argument).collect()
    }

    pub(super) fn reserve_read(&mut self, term: &mut Term) {
        if let Form::Place(place) = &mut term.form {
            self.code.lower.reserve_read(place);
        }
    }

    pub(super) fn call_expression(&mut self, callee: ExprId, list: &[ExprId], range: TokenRange) -> Term {
        let (mut meaning, name) = (self.head_meaning(callee), self.range(callee).last);
        if let (Meaning::Functions(all), false) = (&mut meaning, list.is_empty() || self.code.is_hlsl()) {
            Rc::make_mut(all).receiver.iter_mut().for_each(|receiver| self.reserve_read(receiver));
        }
        if let Meaning::Primitive(primitive, ty) = meaning {
            return self.primitive(primitive, ty, list, self.site(name, range));
        }
        // The arguments of what is not supported may be anything.
        if meaning.is_error() && grammar::slang::unsupported_feature(self.unit.spelling(name)).is_some() {
            return Term::error(range);
        }
        let arguments = self.arguments(list);
        match meaning {
            _ if meaning.is_error() => Term::error(range),
            Meaning::Functions(overloads) => self.call(&overloads, &arguments, range),
            Meaning::Row(word) => {
                let settled =
                    |term: &Term| if matches!(term.form, Form::Deferred(_)) { self.read(term) } else { term.clone() };
                let arguments: Vec<Term> = arguments.iter().map(settled).collect();
                self.code.call_row(word, &arguments, self.site(name, range))
            }
            Meaning::Term(object) => match self.members(object.ty, Name::Call) {
                candidates if candidates.is_empty() => self.code.fail(
                    codes::WRONG_KIND,
                    object.range,
                    format!("a `{}` cannot be called", self.code.name(object.ty)),
                ),
                candidates => self.call(
                    &Overloads { candidates, receiver: Some(object), explicit: None, name },
                    &arguments,
                    range,
                ),
            },
            Meaning::Generic(generic) if !arguments.is_empty() => {
                let ty = self
                    .inferred_type(generic, &arguments)
                    .unwrap_or_else(|| self.as_type(meaning, self.range(callee)));
                self.construct(ty, &arguments, name, range)
            }
            _ => {
                let ty = self.as_type(meaning, self.range(callee));
                self.construct(ty, &arguments, name, range)
            }
        }
    }

    pub(super) fn call(&mut self, overloads: &Overloads, arguments: &[Term], range: TokenRange) -> Term {
        if arguments.iter().any(Term::is_error) {
            return Term::error(range);
        }
        let Some(best) = self.best(overloads, arguments) else {
            // A generic infers nothing through a constant buffer or a handle, so those are opened for a second try.
            let opened: Vec<Term> = arguments
                .iter()
                .map(|own| self.converted_by_operator(own, None).unwrap_or_else(|| self.code.contents(own)))
                .collect();
            if opened.iter().zip(arguments).any(|(new, old)| new.ty != old.ty)
                && self.best(overloads, &opened).is_some()
            {
                return self.call(overloads, &opened, range);
            }
            self.refuse_call(overloads, arguments);
            return Term::error(range);
        };
        let instance = self.code.types[best.instance];
        self.recorder(overloads.name).inspect(|&to| self.record_callee(to, overloads.name, instance.decl));
        self.check_visibility(Member { decl: instance.decl, parent: instance.parent, distance: 0 }, overloads.name);
        let result =
            self.invoke(best.instance, overloads.receiver.clone(), arguments, Site { name: overloads.name, range });
        Term { parameter: self.result_parameter(instance.decl, &result, arguments), ..result }
    }

    /// The arguments fit, and those that are missing have defaults.
    pub(super) fn invoke(&mut self, id: InstanceId, receiver: Option<Term>, arguments: &[Term], site: Site) -> Term {
        let (signature, decl) = (self.signature(id), self.code.types[id].decl);
        let is_copied = |own: &Term| {
            signature.this == Some((own.ty, Passing::In)) && own.place().is_some_and(|place| place.slot.is_some())
        };
        let is_own =
            !self.decls.is_library(decl) && self.decls[decl].attributes.is_empty() && !signature.yields_a_place;
        let receiver = receiver
            .map(|own| if is_copied(&own) && is_own && !self.holds_objects(own.ty) { self.read(&own) } else { own });
        let receiver = signature
            .this
            .map(|(ty, _)| self.receiver_as(receiver, Some(ty), site.name).unwrap_or(Term::error(site.range)));
        let given = arguments;
        let argument = |(index, parameter)| self.argument(id, parameter, given.get(index), site.range);
        let arguments: Vec<Term> = signature.parameters.iter().enumerate().map(argument).collect();
        let is_inlined = self.decls.is_library(decl) || signature.yields_a_place;
        let result = match self.decls[decl].what {
            _ if receiver.iter().chain(&arguments).any(Term::is_error) || signature.result == Some(Ty::Error) => None,
            _ if !self.spend_on_copy(site.name) => None,
            What::Property(_) => {
                Some(self.property(crate::code::Accessor { property: id, receiver, arguments }, site.range))
            }
            _ if is_inlined => self.deeper(site.name, |walk| walk.inline(id, &signature, receiver, arguments, site)),
            _ if self.instruction_attribute(decl).is_some() => Some(self.instruction(id, &arguments, given, site)),
            _ => Some(self.call_own(id, &signature, receiver, &arguments, site)),
        };
        result.unwrap_or(Term::error(site.range))
    }

    /// A value for an `in` parameter, and else something that can be written.
    fn argument(&mut self, callee: InstanceId, parameter: &Parameter, given: Option<&Term>, range: TokenRange) -> Term {
        let default = parameter
            .written
            .and_then(|param| param.declarator.value)
            .filter(|_| given.is_none() && self.spend_on_copy(range.first));
        let term = given.cloned().or_else(|| default.map(|value| self.inside(callee, |walk| walk.value(value))));
        let mut term = term.unwrap_or(Term::error(range));
        let (ty, is_object) = (self.settled_type(parameter.ty, &term), self.holds_objects(term.ty));
        let is_place = parameter
            .written
            .is_some_and(|param| self.decls.find_attribute(&param.prefixes.attributes, "__place").is_some());
        if is_place || parameter.passing != Passing::In {
            term = term.unreserved();
        }
        match (&term.form, parameter.passing) {
            _ if is_object || is_place || term.is_error() => term,
            // Its parts are read as they are needed.
            (Form::Place(_), Passing::In) if parameter.role == Role::Payload => term,
            (_, Passing::In) => self.convert(&term, ty),
            (Form::Place(place), _) if self.code.lower.check_writable(place) => term,
            (Form::Place(_), _) => Term::error(range),
            _ if term.is_writable() => term,
            // No function can change what a global resource is.
            (Form::Bound(_), _) if self.code.is_hlsl() => self.code.copy(&term),
            _ => {
                self.code.fail(codes::NOT_WRITABLE, term.range, "this argument is written to, so it must be a variable")
            }
        }
    }

    pub(super) fn holds_objects(&mut self, ty: Ty) -> bool {
        let held = self.code.ir(ty);
        self.code.lower.types().contents(held).contains(Contents::OBJECT)
    }

    fn call_own(
        &mut self,
        id: InstanceId,
        signature: &Signature,
        receiver: Option<Term>,
        arguments: &[Term],
        site: Site,
    ) -> Term {
        let (instance, mut passed) = (self.definition(id), Passed::default());
        let decl = self.code.types[instance].decl;
        if let (Some(operator), [left, right]) = (self.intrinsic_operator(decl), arguments) {
            let result = self.code.binary(operator, left, right, site.range);
            return result.unwrap_or_else(|| self.code.refuse_operands(site.name, &[left, right]));
        }
        if !self.has_default(decl) {
            let message = format!("`{}` is called, but has no body", self.report.text(self.decls[decl].at));
            self.report.conflict(codes::FUNCTION, site.name, message, self.decls[decl].at, "declared here");
            return Term::error(site.range);
        }
        if let Some((this, (ty, passing))) = receiver.zip(signature.this) {
            let is_shared = this.place().is_some_and(|place| matches!(place.space, Space::Buffer | Space::Shared));
            let passing =
                if is_shared && self.decls.attribute(decl, "constref").is_some() { Passing::Ref } else { passing };
            self.pass_receiver(&mut passed, this, ty, passing, site);
        }
        for (parameter, argument) in
            signature.parameters.iter().zip(arguments).filter(|pair| !matches!(pair.0.role, Role::Mesh(_)))
        {
            let ty = self.settled_type(parameter.ty, argument);
            self.pass(
                &mut passed,
                argument,
                ty,
                if parameter.role == Role::Payload { Passing::Ref } else { parameter.passing },
            );
        }
        let variant =
            Variant { instance, types: self.code.types.list(&passed.types), by_reference: passed.by_reference };
        let (function, result) = self.function(variant, site.name);
        self.code.lower.locate(site.name);
        let value = self.code.lower.call_as_given(function, &passed.values);
        passed.copies.iter().for_each(|(argument, copy)| _ = self.assign(argument, copy));
        Term::value(result, value, site.range)
    }

    /// Any method of HLSL may change its object, so one that cannot be changed is copied.
    fn pass_receiver(&mut self, passed: &mut Passed, mut this: Term, ty: Ty, passing: Passing, site: Site) {
        if passing == Passing::InOut && !this.is_writable() {
            let message =
                format!("`{}` changes its object, and this one cannot be changed", self.report.text(site.name));
            self.report.ensure(self.code.is_hlsl(), codes::NOT_WRITABLE, this.range, &message);
            this = self.code.copy(&this);
        }
        let is_global = this.place().is_some_and(|place| place.space == Space::Global);
        self.pass(passed, &this, ty, if passing == Passing::InOut && is_global { Passing::Ref } else { passing });
    }

    fn pass(&mut self, passed: &mut Passed, argument: &Term, ty: Ty, passing: Passing) {
        let is_derived = self.code.derives(argument.ty, ty);
        let base =
            is_derived.then(|| self.receiver_as(Some(argument.clone()), Some(ty), argument.range.first)).flatten();
        let (argument, index, is_object) =
            (base.as_ref().unwrap_or(argument), passed.types.len(), self.holds_objects(ty));
        let place = argument.place().filter(|place| place.swizzle.is_none() && argument.ty == ty);
        let is_shared =
            place.is_some_and(|place| matches!(place.space, Space::Buffer | Space::Shared | Space::Pipeline(_)));
        let value = match place.map(|place| place.value) {
            _ if passing == Passing::In && !is_object => self.read(argument).get(),
            Some(place) if (is_shared || is_object || passing == Passing::Ref) && index < u64::BITS as usize => {
                passed.by_reference |= 1 << index;
                self.code.ask_for_legalizing();
                place
            }
            Some(whole @ (Value::Local(_) | Value::Param(_))) if !passed.values.contains(&whole) => whole,
            _ => {
                let copy = self.code.temporary(ty, argument.range);
                if passing != Passing::Out || place.is_some_and(|place| place.space != Space::Output) {
                    self.assign(&copy, argument);
                }
                passed.copies.push((argument.clone(), copy.clone()));
                copy.place().map_or(Value::Literal(0), |place| place.value)
            }
        };
        passed.types.push(ty);
        passed.values.push(value);
    }
}
