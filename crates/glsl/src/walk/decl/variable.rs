//! Variables: locals and private globals. Those of the interface are handed on.

use catalog::{Feature, Precision, codes};
use grammar::ast::{Declarator, Variables};
use interface::{Declared, Flags, arrayed_extent, settle_length};
use ir::{Contents, Type, TypeId, Value};
use lower::{Operand, Plain, Space, Traits, Variable};
use source::Position;

use crate::builtins;
use crate::scopes::Binding;
use crate::walk::Walk;

pub(super) fn plain<'q>(Declared { name, at, ty, precision, qualifiers }: Declared<'q>) -> Plain<'q> {
    let annotations = qualifiers.spelled.as_ref().map(|spelled| &spelled.annotations);
    Plain { name, at, ty, precision, memory: qualifiers.memory, annotations }
}

impl Walk<'_> {
    pub fn variables(&mut self, variables: Variables) {
        let mut qualifiers = self.qualifiers(variables.qualifiers);
        if let Some(at) = qualifiers.take_subroutine() {
            return self.subroutine_uniforms(variables, qualifiers, at);
        }
        let (base, range) = (self.resolve_type(variables.ty), self.range(variables.ty));
        let declarators = &self.ast[variables.declarators];
        let redeclares = declarators.first().is_some_and(|first| self.is_redeclarable(first.name));
        if !variables.qualifiers.is_empty() {
            let rules = self.qualifier_rules();
            rules.ignore_idle(&mut qualifiers, declarators.is_empty());
            rules.check_variable(&mut qualifiers, self.lower.types().contents(base), redeclares, range.first);
        }
        let precision = match redeclares && qualifiers.precision == Precision::None {
            true => Precision::None,
            false => self.precisions.resolve(&self.lower, qualifiers.precision, base, range),
        };
        for declarator in declarators {
            let ty = self.with_sizes(base, declarator.sizes);
            let declared = Declared {
                name: self.unit.symbol(declarator.name),
                at: declarator.name,
                ty: self.value_type(ty, declarator.name),
                precision,
                qualifiers: &qualifiers,
            };
            self.lower.locate(declarator.name);
            self.variable(declared, declarator);
        }
    }

    fn variable(&mut self, mut declared: Declared, declarator: &Declarator) {
        let Declared { at, qualifiers, .. } = declared;
        if self.is_redeclarable(at) {
            return self.builtins().redeclare_builtin(declared);
        }
        let initializer = declarator.initializer.map(|initializer| self.initializer(initializer, declared.ty));
        if initializer.is_some() {
            self.lower.require_array_values(declared.ty, at);
        }
        declared.ty = match initializer {
            Some(value) if value.is_error() && self.lower.types().lacks_a_size(declared.ty) => TypeId::ERROR,
            Some(value) => self.lower.types_mut().sized_like(declared.ty, value.ty),
            None => self.unsized_variable_type(declared),
        };
        let initializer = initializer.map(|value| self.lower.coerce(value, declared.ty));
        if self.redeclare_array(declared, initializer) {
            return;
        }
        if let Some(value) = initializer.filter(|value| self.lower.is_known(value) && self.is_builtin_setting(declared))
        {
            return self.rebind_builtin_constant(at, value);
        }
        if self.linkage.is_some() && self.scopes.is_global() && self.link_variable(declared, initializer) {
            return;
        }
        let variable = match qualifiers.storage {
            None if qualifiers.has(Flags::CONST) => self.constant(declared, initializer),
            None => self.plain_variable(declared, initializer),
            Some(storage) => self.interface_variable(declared, storage, initializer),
        };
        if qualifiers.has(Flags::PRECISE) {
            self.lower.make_precise(variable.value);
        }
        let id = self.declare_variable(variable);
        if let Some(linkage) = self.linkage.as_mut().filter(|_| self.scopes.is_global()) {
            linkage.add_variable(declared, id, initializer);
        }
    }

    /// Without an initializer, an array's first dimension can be left to its uses.
    fn unsized_variable_type(&mut self, declared: Declared) -> TypeId {
        if !self.lower.types().contents(declared.ty).contains(Contents::UNSIZED) {
            return declared.ty;
        }
        let is_per_view = declared.qualifiers.auxiliary.contains(catalog::Auxiliary::PER_VIEW);
        let ty = if is_per_view { declared.ty } else { self.inner_sized(declared.ty, declared.at) };
        let is_exempt = arrayed_extent(self.gates.stage(), declared.qualifiers).is_some()
            || self.lower.types().contents(ty).contains(Contents::HANDLE);
        let ty =
            if is_exempt || self.gates.has(Feature::ImplicitArraySizes) { ty } else { self.sized(ty, declared.at) };
        self.lower.types_mut().opened(ty)
    }

    /// Handles `float a[4];` or `float a[];` after `float a[];`, and returns whether that is what this is.
    fn redeclare_array(&mut self, declared: Declared, initializer: Option<Operand>) -> bool {
        let Type::Array(element, length) = self.lower.types().get(declared.ty) else { return false };
        let binding = self.scopes.binding_here(declared.name);
        let Some(Binding::Variable(id)) = binding else { return false };
        let earlier = *self.lower.variable(id);
        let Some(open) = self.lower.types().open_length(earlier.ty) else { return false };
        // The size that the stage has given an input can still be written out.
        let repeats_size =
            earlier.space == Space::Input && self.lower.types().open_lengths[open].settled == Some(length);
        if !repeats_size && !self.lower.types().is_unsized(earlier.ty) {
            return false;
        }
        let takes_initializer = matches!(earlier.space, Space::Local | Space::Global);
        let earlier_element = self.lower.types().part(earlier.ty, 0);
        if self.lower.types_mut().unformatted(earlier_element) != element || initializer.is_some() && !takes_initializer
        {
            return false;
        }
        self.record(|to| self.record_name(to, declared.at));
        settle_length(self.lower.types_mut(), self.report, open, length, declared.at);
        if let Some(value) = initializer {
            self.lower.initialize_later(id, value);
        }
        true
    }

    /// A variable with what its declaration says.
    pub fn new_variable(&self, declared: Declared, value: Value, space: Space) -> Variable {
        let Declared { at, ty, precision, qualifiers, .. } = declared;
        let mut traits = if self.lower.is_place(value) { Traits::PLACE } else { Traits::empty() };
        traits.set(Traits::NON_UNIFORM, qualifiers.has(Flags::NON_UNIFORM));
        Variable { at, ty, value, space, precision, memory: qualifiers.memory, traits, is_used: false }
    }

    #[inline]
    pub fn check_private_type(&self, ty: TypeId, at: Position) {
        let contents = self.lower.contents_at(ty, at);
        if contents.contains(Contents::HANDLE) {
            self.report.error(
                codes::BAD_TYPE,
                at,
                format!("a `{}` can only be a uniform or a parameter", self.lower.type_name(ty)),
            );
        }
        self.lower.require_arithmetic(contents, at.into(), "a variable outside a block with");
    }

    pub fn plain_variable(&mut self, declared: Declared, initializer: Option<Operand>) -> Variable {
        self.check_private_type(declared.ty, declared.at);
        let is_object = self.lower.types().contents(declared.ty).contains(Contents::OBJECT);
        let (place, space) = self.lower.private_place(plain(declared));
        let mut variable = self.new_variable(declared, place, space);
        match initializer {
            Some(value) if is_object => {
                _ = self.report.error(codes::INITIALIZER, value.range, "an opaque variable cannot be initialized")
            }
            Some(value) => self.lower.initialize(&variable, value),
            // In a loop, a later statement may set it for the next turn.
            None if self.options.lints && variable.space == Space::Local => variable.traits |= Traits::UNINITIALIZED,
            None => {}
        }
        variable
    }

    #[inline]
    fn is_redeclarable(&self, name: Position) -> bool {
        self.scopes.is_global()
            && self.unit.word(name).is_some_and(|word| builtins::is_redeclarable(self.gates, word, name))
    }
}
