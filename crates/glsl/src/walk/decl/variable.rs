//! Variables: locals and private globals. Those of the interface are handed on.

use catalog::{Feature, Memory, Precision, Qualifier, Storage, codes};
use grammar::ast::{Declarator, Variables};
use interface::{Declared, Flags, Qualifiers, arrayed_extent, settle_length};
use ir::{Contents, Local, Type, TypeId, Value};
use lower::{Operand, Space, Traits, Variable};
use source::Position;
use spirv::StorageClass;

use crate::builtins;
use crate::scopes::Binding;
use crate::sites::{Sites, is_for_sampling, is_for_varyings};
use crate::walk::Walk;

impl Walk<'_> {
    pub fn variables(&mut self, variables: Variables) {
        let mut qualifiers = self.qualifiers(variables.qualifiers);
        let (base, range) = (self.resolve_type(variables.ty), self.range(variables.ty));
        let declarators = &self.ast[variables.declarators];
        let redeclares = declarators.first().is_some_and(|first| self.is_redeclarable(first.name));
        if !variables.qualifiers.is_empty() {
            self.ignore_idle_qualifiers(&mut qualifiers, declarators.is_empty());
            self.check_variable_qualifiers(&mut qualifiers, base, redeclares, range.first);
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
            self.lower.ir.at = declarator.name;
            self.variable(declared, declarator);
        }
    }

    fn ignore_idle_qualifiers(&mut self, qualifiers: &mut Qualifiers, declares_only_a_type: bool) {
        let is_varying = matches!(self.effective_storage(qualifiers.storage), Some(Storage::In | Storage::Out));
        if declares_only_a_type && qualifiers.storage.is_none() {
            self.check_layout_site(qualifiers, Sites::TYPE);
        }
        if is_varying {
            self.ignore_foreign_qualifiers(qualifiers);
        } else if self.scopes.is_global() {
            qualifiers.ignore(self.report, "what is no input or output", is_for_sampling);
        }
    }

    /// Takes out what belongs to another stage's declaration of the same input or output.
    pub fn ignore_foreign_qualifiers(&mut self, qualifiers: &mut Qualifiers) {
        if self.gates.stage() != catalog::Stage::Fragment {
            let per_vertex = Qualifier::Auxiliary(catalog::Auxiliary::PER_VERTEX);
            qualifiers.ignore(self.report, "this stage", |qualifier| qualifier == per_vertex);
        }
    }

    fn check_variable_qualifiers(&mut self, qualifiers: &mut Qualifiers, ty: TypeId, redeclares: bool, at: Position) {
        let (is_global, is_both_ways) = (self.scopes.is_global(), qualifiers.storage == Some(Storage::InOut));
        qualifiers.storage = self.effective_storage(qualifiers.storage).filter(|_| is_global);
        let (site, what) = match qualifiers.storage {
            _ if !is_global => (Sites::OTHER, "a local variable"),
            Some(Storage::In) => (Sites::IN_VARIABLE, "an input"),
            Some(Storage::Out) => (Sites::OUT_VARIABLE, "an output"),
            Some(Storage::Uniform) => (Sites::UNIFORM_VARIABLE, "a uniform"),
            Some(Storage::Pipeline(_)) => (Sites::PIPELINE, "a payload or attribute"),
            None if qualifiers.has(Flags::CONST) => (Sites::CONSTANT, "a constant"),
            _ => (Sites::OTHER, "this variable"),
        };
        self.check_layout_site(qualifiers, if redeclares { site | Sites::BUILTIN } else { site });
        let (storage, contents) = (qualifiers.storage, self.lower.types().contents(ty));
        let takes_memory = contents.intersects(Contents::HANDLE | Contents::REFERENCE | Contents::ERROR)
            || matches!(storage, Some(Storage::Pipeline(_) | Storage::Buffer))
            || !is_global;
        qualifiers.forbid(self.report, what, |qualifier| match qualifier {
            Qualifier::Storage(Storage::Const) => storage.is_some(),
            Qualifier::Storage(written) => !is_global || is_both_ways && written != Storage::In,
            Qualifier::Memory(_) => !takes_memory,
            Qualifier::NonUniform => !matches!(storage, None | Some(Storage::In)) || qualifiers.has(Flags::CONST),
            Qualifier::ByReference | Qualifier::Literal => true,
            qualifier => is_for_varyings(qualifier) && !matches!(storage, Some(Storage::In | Storage::Out)),
        });
        if !is_global && !contents.intersects(Contents::REFERENCE | Contents::ERROR) && !qualifiers.memory.is_empty() {
            self.report.lint(codes::NONSTANDARD, at, "a local variable has no memory qualifiers in standard GLSL");
        }
        let has_instruction = qualifiers.spelled.as_ref().is_some_and(|spirv| spirv.instruction.is_some());
        self.report.ensure(
            !has_instruction,
            codes::QUALIFIER,
            at,
            "`spirv_instruction` can only be used on a function",
        );
    }

    /// `attribute` and `varying` are old words for `in` and `out`.
    fn effective_storage(&self, written: Option<Storage>) -> Option<Storage> {
        match written? {
            Storage::Varying if self.gates.stage() != catalog::Stage::Fragment => Some(Storage::Out),
            Storage::Attribute | Storage::Varying | Storage::InOut => Some(Storage::In),
            storage => Some(storage),
        }
    }

    fn variable(&mut self, mut declared: Declared, declarator: &Declarator) {
        let Declared { at, qualifiers, .. } = declared;
        if self.is_redeclarable(at) {
            return self.builtins().redeclare_builtin(declared);
        }
        let initializer = declarator.initializer.map(|initializer| self.initializer(initializer, declared.ty));
        declared.ty = match initializer {
            Some(value) if value.is_error() && self.lower.types().lacks_a_size(declared.ty) => TypeId::ERROR,
            Some(value) => self.lower.types_mut().sized_like(declared.ty, value.ty),
            None => self.unsized_variable_type(declared),
        };
        let initializer = initializer.map(|value| self.lower.coerce(value, declared.ty));
        if self.redeclare_array(declared, initializer) {
            return;
        }
        if let Some(value) =
            initializer.filter(|value| self.lower.ir.known(value.value).is_some() && self.is_builtin_setting(declared))
        {
            return self.rebind_builtin_constant(at, value);
        }
        let variable = match qualifiers.storage {
            None if qualifiers.has(Flags::CONST) => self.constant(declared, initializer),
            None => self.plain_variable(declared, initializer),
            Some(storage) => self.interface_variable(declared, storage, initializer),
        };
        if qualifiers.has(Flags::PRECISE) {
            self.lower.make_precise(variable.value);
        }
        self.declare_variable(variable);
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
        let Some(open) =
            self.lower.types().open_length(earlier.ty).filter(|_| self.lower.types().is_unsized(earlier.ty))
        else {
            return false;
        };
        let takes_initializer = matches!(earlier.space, Space::Local | Space::Global);
        let earlier_element = self.lower.types().part(earlier.ty, 0);
        if self.lower.types_mut().unformatted(earlier_element) != element || initializer.is_some() && !takes_initializer
        {
            return false;
        }
        settle_length(self.lower.types_mut(), self.report, open, length, declared.at);
        if let Some(value) = initializer {
            self.lower.variable_mut(id).traits -= Traits::UNINITIALIZED;
            self.initialize(&earlier, value);
        }
        true
    }

    /// A variable with what its declaration says.
    pub fn new_variable(&self, declared: Declared, value: Value, space: Space) -> Variable {
        let Declared { at, ty, precision, qualifiers, .. } = declared;
        let mut traits = if self.lower.ir.function.is_place(value) { Traits::PLACE } else { Traits::empty() };
        traits.set(Traits::NON_UNIFORM, qualifiers.has(Flags::NON_UNIFORM));
        Variable { at, ty, value, space, precision, memory: qualifiers.memory, traits, is_used: false }
    }

    pub fn new_local(&mut self, declared: Declared) -> Value {
        let Declared { at, ty, precision, qualifiers, .. } = declared;
        let spelled = qualifiers.spelled.as_ref().map(|spirv| spirv.annotations.clone());
        let annotations = spelled.map(|list| self.lower.ir.module.local_annotations.add(list));
        let local = Local { memory: qualifiers.memory, annotations, ..Local::new(declared.name, ty, precision, at) };
        Value::Local(self.lower.ir.function.locals.add(local))
    }

    #[inline]
    pub fn check_private_type(&mut self, ty: TypeId, at: Position) {
        let contents = self.lower.types().contents(ty);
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
        // An object is private even if it is local, so that one parameter type serves all of them.
        let mut variable = if self.scopes.is_global() || is_object {
            let id = declared.add_global(&mut self.lower.ir.module, StorageClass::Private);
            self.lower.ir.module.globals[id].is_kept = self.scopes.is_global();
            self.new_variable(declared, Value::Global(id), Space::Global)
        } else {
            let local = self.new_local(declared);
            self.new_variable(declared, local, Space::Local)
        };
        match initializer {
            Some(value) if is_object => {
                _ = self.report.error(codes::INITIALIZER, value.range, "an opaque variable cannot be initialized")
            }
            Some(value) => self.initialize(&variable, value),
            // In a loop, a later statement may set it for the next turn.
            None if self.options.lints && variable.space == Space::Local => variable.traits |= Traits::UNINITIALIZED,
            None => {}
        }
        variable
    }

    fn initialize(&mut self, variable: &Variable, value: Operand) {
        match (variable.value, value.value.as_const()) {
            _ if value.is_error() => {}
            (Value::Global(id), Some(constant)) => {
                self.lower.ir.module.globals[id].initializer = Some(constant);
                // An earlier initializer may have called a function that writes the variable.
                if self.functions.has_global_calls() {
                    self.lower.ir.store(variable.value, value.value, Memory::empty());
                }
            }
            (place, _) => {
                if self.scopes.is_global() {
                    self.gates.require(Feature::RunTimeGlobalInitializers, value.range);
                }
                self.lower.ir.at = variable.at;
                self.lower.impose_precision(value.value, variable.precision);
                self.lower.ir.store(place, value.value, variable.memory & Memory::VOLATILE);
            }
        }
    }

    #[inline]
    fn is_redeclarable(&self, name: Position) -> bool {
        self.scopes.is_global()
            && self.unit.word(name).is_some_and(|word| builtins::is_redeclarable(self.gates, word, name))
    }
}
