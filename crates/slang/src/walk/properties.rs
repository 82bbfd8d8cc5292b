//! The reading and writing of terms, which may be properties and so take calls.

use super::Walk;
use crate::code::{Accessor, Deferred, Form, Term};
use crate::types::{InstanceId, Ty};
use catalog::codes;
use source::TokenRange;
use std::rc::Rc;

impl Walk<'_> {
    /// One of `get`, `set` and `ref`.
    fn accessor(&mut self, property: InstanceId, name: &[u8]) -> Option<InstanceId> {
        let members = &self.decls[self.code.types[property].decl].members;
        let found = members.iter().find(|&&id| self.unit.spelling(self.decls[id].at) == name)?;
        Some(self.code.types.plain(*found, property))
    }

    /// The arguments have their parameters' types.
    pub(super) fn property(&mut self, accessor: Accessor, range: TokenRange) -> Term {
        let [get, set, place] = [&b"get"[..], b"set", b"ref"].map(|name| self.accessor(accessor.property, name));
        let is_changeable = accessor.receiver.as_ref().is_none_or(Term::is_writable);
        match place.filter(|_| is_changeable && set.is_none() || get.is_none()).or(get.filter(|_| set.is_none())) {
            Some(only) => self.run_accessor(only, &accessor, None, range),
            None => {
                let ty = self.signature(accessor.property).result.unwrap_or(Ty::Error);
                Term::new(ty, Form::Deferred(Rc::new(Deferred { accessor, steps: Vec::new() })), range)
            }
        }
    }

    fn run_accessor(
        &mut self,
        function: InstanceId,
        accessor: &Accessor,
        value: Option<&Term>,
        range: TokenRange,
    ) -> Term {
        let arguments: Vec<Term> = accessor.arguments.iter().chain(value).cloned().collect();
        self.invoke(function, accessor.receiver.clone(), &arguments, lower::Site { name: range.last, range })
    }

    pub(super) fn get(&mut self, accessor: &Accessor, range: TokenRange) -> Term {
        match self.accessor(accessor.property, b"get") {
            Some(getter) => self.run_accessor(getter, accessor, None, range),
            None => self.code.fail(codes::NOT_READABLE, range, "this cannot be read: it has no `get`"),
        }
    }

    #[inline]
    pub(super) fn read(&mut self, term: &Term) -> Term {
        match &term.form {
            Form::Deferred(deferred) => self.read_deferred(deferred, term.range),
            _ => self.code.read(term),
        }
    }

    fn read_deferred(&mut self, deferred: &Deferred, range: TokenRange) -> Term {
        let whole = self.get(&deferred.accessor, range);
        let part = self.follow(whole, deferred);
        self.code.read(&part)
    }

    fn follow(&mut self, whole: Term, deferred: &Deferred) -> Term {
        deferred.steps.iter().fold(whole, |base, &(step, ty)| self.code.step(&base, step, ty, base.range))
    }

    /// Converts the value as an assignment does, stores it, and returns it.
    pub(super) fn assign(&mut self, target: &Term, value: &Term) -> Term {
        let value = self.convert(value, target.ty);
        match &target.form {
            _ if value.is_error() => {}
            Form::Deferred(deferred) => self.write_deferred(deferred, &value, target.range),
            Form::Bits(..) => {
                self.code.write(target, &value);
                return self.read(target);
            }
            Form::Place(place) if self.is_in_fixed_this(place) => {
                let error = self.report.error(
                    codes::NOT_WRITABLE,
                    target.range,
                    "this cannot be written: the method does not change its object",
                );
                error.help("add `[mutating]` to the method");
            }
            _ => self.code.write(target, &value),
        }
        value
    }

    fn is_in_fixed_this(&self, place: &lower::Operand) -> bool {
        let this = self.frame.this.as_ref().and_then(Term::place).filter(|this| this.space == lower::Space::Const);
        this.is_some_and(|this| self.code.lower.function().root(place.value) == this.value)
    }

    /// A part is written by getting the whole, changing it, and setting it.
    fn write_deferred(&mut self, deferred: &Deferred, value: &Term, range: TokenRange) {
        let mut whole = value.clone();
        if !deferred.steps.is_empty() {
            let old = self.get(&deferred.accessor, range);
            whole = self.code.copy(&old);
            let part = self.follow(whole.clone(), deferred);
            self.code.write(&part, value);
        }
        match self.accessor(deferred.accessor.property, b"set") {
            Some(setter) => self.run_accessor(setter, &deferred.accessor, Some(&whole), range),
            None => self.code.fail(codes::NOT_WRITABLE, range, "this cannot be written: it has no `set`"),
        };
    }
}
