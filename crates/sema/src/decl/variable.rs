//! Variables: locals and private globals. Those of the interface are handed on.

use catalog::{Feature, Memory, Precision, Qualifier, Storage, codes};
use grammar::ast::{Declarator, Variables};
use ir::{Contents, Global, Length, Local, Type, TypeId, Value};
use preprocess::Position;
use spirv::StorageClass;

use crate::checker::Checker;
use crate::expr::{Operand, Traits};
use crate::qualifiers::{Flags, Qualifiers, Sites, is_for_sampling, is_for_varyings};
use crate::scopes::{Binding, Space, Variable};

/// A variable as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'q> {
    pub at: Position,
    pub ty: TypeId,
    pub precision: Precision,
    pub qualifiers: &'q Qualifiers,
}

impl Checker<'_> {
    pub(super) fn variables(&mut self, variables: Variables) {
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
            false => self.declared_precision(qualifiers.precision, base, range),
        };
        for declarator in declarators {
            let ty = self.with_sizes(base, declarator.sizes);
            let declared = Declared {
                at: declarator.name,
                ty: self.value_type(ty, declarator.name),
                precision,
                qualifiers: &qualifiers,
            };
            self.ir.at = declarator.name;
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
            self.ignore(qualifiers, "what is no input or output", is_for_sampling);
        }
    }

    /// Takes out what belongs to another stage's declaration of the same input or output.
    pub fn ignore_foreign_qualifiers(&mut self, qualifiers: &mut Qualifiers) {
        if self.stage() != catalog::Stage::Fragment {
            let per_vertex = Qualifier::Auxiliary(catalog::Auxiliary::PER_VERTEX);
            self.ignore(qualifiers, "this stage", |qualifier| qualifier == per_vertex);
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
        let (storage, contents) = (qualifiers.storage, self.types().contents(ty));
        let takes_memory = contents.intersects(Contents::HANDLE | Contents::REFERENCE | Contents::ERROR)
            || matches!(storage, Some(Storage::Pipeline(_) | Storage::Buffer))
            || !is_global;
        self.forbid(qualifiers, what, |qualifier| match qualifier {
            Qualifier::Storage(Storage::Const) => storage.is_some(),
            Qualifier::Storage(written) => !is_global || is_both_ways && written != Storage::In,
            Qualifier::Memory(_) => !takes_memory,
            Qualifier::NonUniform => !matches!(storage, None | Some(Storage::In)) || qualifiers.has(Flags::CONST),
            Qualifier::ByReference | Qualifier::Literal => true,
            qualifier => is_for_varyings(qualifier) && !matches!(storage, Some(Storage::In | Storage::Out)),
        });
        if !is_global && !contents.intersects(Contents::REFERENCE | Contents::ERROR) && !qualifiers.memory.is_empty() {
            self.lint(codes::NONSTANDARD, at, "a local variable has no memory qualifiers in standard GLSL");
        }
        let has_instruction = qualifiers.spirv.as_ref().is_some_and(|spirv| spirv.instruction.is_some());
        self.ensure(!has_instruction, codes::QUALIFIER, at, "`spirv_instruction` can only be used on a function");
    }

    /// `attribute` and `varying` are old words for `in` and `out`.
    pub fn effective_storage(&self, written: Option<Storage>) -> Option<Storage> {
        match written? {
            Storage::Varying if self.stage() != catalog::Stage::Fragment => Some(Storage::Out),
            Storage::Attribute | Storage::Varying | Storage::InOut => Some(Storage::In),
            storage => Some(storage),
        }
    }

    fn variable(&mut self, mut declared: Declared, declarator: &Declarator) {
        let Declared { at, qualifiers, .. } = declared;
        if self.is_redeclarable(at) {
            return self.redeclare_builtin(declared);
        }
        let initializer = declarator.initializer.map(|initializer| self.initializer(initializer, declared.ty));
        declared.ty = match initializer {
            Some(value) if value.is_error() && self.lacks_a_size(declared.ty) => TypeId::ERROR,
            Some(value) => self.sized_like(declared.ty, value.ty),
            None => self.unsized_variable_type(declared),
        };
        let initializer = initializer.map(|value| self.coerce(value, declared.ty));
        if self.redeclare_array(declared, initializer) {
            return;
        }
        if let Some(value) =
            initializer.filter(|value| self.ir.known(value.value).is_some() && self.is_builtin_setting(declared))
        {
            return self.rebind_builtin_constant(at, value);
        }
        let variable = match qualifiers.storage {
            None if qualifiers.has(Flags::CONST) => self.constant(declared, initializer),
            None => self.plain_variable(declared, initializer),
            Some(storage) => self.interface_variable(declared, storage, initializer),
        };
        if qualifiers.has(Flags::PRECISE) {
            self.precise.add(self.body.function, variable.value);
        }
        self.declare_variable(variable);
    }

    /// Without an initializer, an array's first dimension can be left to its uses.
    fn unsized_variable_type(&mut self, declared: Declared) -> TypeId {
        if !self.types().contents(declared.ty).contains(Contents::UNSIZED) {
            return declared.ty;
        }
        let is_per_view = declared.qualifiers.auxiliary.contains(catalog::Auxiliary::PER_VIEW);
        let ty = if is_per_view { declared.ty } else { self.inner_sized(declared.ty, declared.at) };
        let is_exempt =
            self.arrayed_extent(declared.qualifiers).is_some() || self.types().contents(ty).contains(Contents::HANDLE);
        let ty = if self.is_es() && !is_exempt { self.sized(ty, declared.at) } else { ty };
        self.opened(ty)
    }

    /// Handles `float a[4];` or `float a[];` after `float a[];`, and returns whether that is what this is.
    fn redeclare_array(&mut self, declared: Declared, initializer: Option<Operand>) -> bool {
        let Type::Array(element, length) = self.types().get(declared.ty) else { return false };
        let binding = self.scopes.lookup_here(self.unit.symbol(declared.at)).map(|entry| entry.binding);
        let Some(Binding::Variable(id)) = binding else { return false };
        let earlier = self.scopes.variables[id];
        let Some(open) = self.types().open_length(earlier.ty).filter(|_| self.is_unsized(earlier.ty)) else {
            return false;
        };
        let takes_initializer = matches!(earlier.space, Space::Local | Space::Global);
        if self.unformatted(self.types().part(earlier.ty, 0)) != element || initializer.is_some() && !takes_initializer
        {
            return false;
        }
        self.settle_length(open, length, declared.at);
        if let Some(value) = initializer {
            self.scopes.variables[id].traits -= Traits::UNINITIALIZED;
            self.initialize(&earlier, value);
        }
        true
    }

    pub fn settle_length(&mut self, open: source::Id<ir::OpenLength>, length: Length, at: Position) {
        let used = self.types().open_lengths[open].at_least;
        match length {
            Length::Fixed(count) if count < used => {
                self.error(codes::ARRAY_SIZE, at, format!("the size is {count}, but index {} has been used", used - 1));
            }
            Length::Fixed(_) | Length::Specialized(_) => self.types_mut().open_lengths[open].settled = Some(length),
            Length::Runtime | Length::Open(_) => {}
        }
    }

    /// A variable with what its declaration says.
    pub fn new_variable(&self, declared: Declared, value: Value, space: Space) -> Variable {
        let Declared { at, ty, precision, qualifiers } = declared;
        let mut traits = if self.ir.function.is_place(value) { Traits::PLACE } else { Traits::empty() };
        traits.set(Traits::NON_UNIFORM, qualifiers.has(Flags::NON_UNIFORM));
        Variable { at, ty, value, space, precision, memory: qualifiers.memory, traits, is_used: false }
    }

    pub fn new_global(&mut self, declared: Declared, class: impl Into<catalog::spv::StorageClass>) -> ir::GlobalId {
        let Declared { at, ty, precision, qualifiers } = declared;
        let (memory, annotations) = (qualifiers.memory, qualifiers.annotations());
        self.ir.module.globals.add(Global {
            precision,
            memory,
            annotations,
            at,
            ..Global::new(self.unit.symbol(at), ty, class)
        })
    }

    pub fn new_local(&mut self, declared: Declared) -> Value {
        let Declared { at, ty, precision, qualifiers } = declared;
        let spelled = qualifiers.spirv.as_ref().map(|spirv| spirv.annotations.clone());
        let annotations = spelled.map(|list| self.ir.module.local_annotations.add(list));
        let local =
            Local { memory: qualifiers.memory, annotations, ..Local::new(self.unit.symbol(at), ty, precision, at) };
        Value::Local(self.ir.function.locals.add(local))
    }

    #[inline]
    pub fn check_private_type(&mut self, ty: TypeId, at: Position) {
        let contents = self.types().contents(ty);
        if contents.contains(Contents::HANDLE) {
            self.error(codes::BAD_TYPE, at, format!("a `{}` can only be a uniform or a parameter", self.type_name(ty)));
        }
        self.require_arithmetic(contents, at.into(), "a variable outside a block with");
    }

    pub(super) fn plain_variable(&mut self, declared: Declared, initializer: Option<Operand>) -> Variable {
        self.check_private_type(declared.ty, declared.at);
        let is_object = self.types().contents(declared.ty).contains(Contents::OBJECT);
        // An object is private even if it is local, so that one parameter type serves all of them.
        let mut variable = if self.scopes.is_global() || is_object {
            let id = self.new_global(declared, StorageClass::Private);
            self.ir.module.globals[id].is_kept = self.scopes.is_global();
            self.new_variable(declared, Value::Global(id), Space::Global)
        } else {
            let local = self.new_local(declared);
            self.new_variable(declared, local, Space::Local)
        };
        match initializer {
            Some(value) if is_object => {
                _ = self.error(codes::INITIALIZER, value.range, "an opaque variable cannot be initialized")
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
                self.ir.module.globals[id].initializer = Some(constant);
                // An earlier initializer may have called a function that writes the variable.
                if !self.functions.global_calls.is_empty() {
                    self.ir.store(variable.value, value.value, Memory::empty());
                }
            }
            (place, _) => {
                if self.scopes.is_global() {
                    self.require(Feature::RunTimeGlobalInitializers, value.range);
                }
                self.ir.at = variable.at;
                self.impose_precision(value.value, variable.precision);
                self.ir.store(place, value.value, variable.memory & Memory::VOLATILE);
            }
        }
    }
}
