//! The signatures of functions.

use catalog::{Feature, Passing, Pattern, Precision, Qualifier, Storage, codes};
use grammar::ast;
use interface::{Flags, Qualifiers};
use ir::{Contents, Function, FunctionId, TypeId};
use lower::Parameter;
use source::{Id, Position, Symbol};

use crate::functions::OverloadSet;
use crate::images::formatted;
use crate::qualifiers::{is_for_sampling, is_for_varyings};
use crate::scopes::Binding;
use crate::sites::Sites;
use crate::walk::Walk;

pub(super) struct WrittenParameter {
    pub name: Option<Position>,
    /// With the format, for an image.
    pub ty: TypeId,
    pub parameter: Parameter,
    pub qualifiers: Qualifiers,
}

impl Walk<'_> {
    pub fn function(&mut self, written: &ast::Signature, body: Option<ast::Body>) {
        let mut qualifiers = self.qualifiers(written.qualifiers);
        let subroutine_types = qualifiers.take_subroutine().map(|at| self.listed_subroutine_types(at));
        self.check_layout_site(
            &mut qualifiers,
            if subroutine_types.is_some() { Sites::SUBROUTINE } else { Sites::TYPE },
        );
        qualifiers.ignore(self.report, "the result of a function", is_for_sampling);
        let result = self.resolve_type(written.result);
        self.check_result(&qualifiers, result, written.name);
        let mut function = Function::new(self.unit.symbol(written.name), self.sized(result, written.name));
        function.precision =
            self.precisions.resolve(&self.lower, qualifiers.precision, result, self.range(written.result));
        (function.control, function.at) = (self.function_attributes(written.attributes), written.name);
        let is_instruction = qualifiers.has_instruction();
        let parameters = self.parameters(written, is_instruction);
        function.params = parameters
            .iter()
            .map(|own| {
                self.lower.param(own.name.map_or(Symbol::EMPTY, |name| self.unit.symbol(name)), own.ty, own.parameter)
            })
            .collect();
        if subroutine_types.as_ref().is_some_and(Vec::is_empty) {
            let parameters = parameters.iter().map(|written| written.parameter).collect();
            return self.declare_subroutine_type(written.name, function, parameters, body);
        }
        let id = self.declare_function(written, function, &parameters);
        self.record(|to| self.record_function(to, id, written.name));
        for &listed in subroutine_types.iter().flatten() {
            self.join_subroutine_type(listed, id, written.name);
        }
        let instruction = qualifiers.spelled.as_mut().and_then(|spelled| spelled.instruction.take());
        self.lower.qualify_function(id, qualifiers.has(Flags::NON_UNIFORM), qualifiers.memory, instruction);
        self.report.ensure(
            is_instruction || !written.is_variadic,
            codes::FUNCTION,
            written.name,
            "only a `spirv_instruction` can take `...`",
        );
        match body {
            Some(body) => self.define_function(id, written.name, &parameters, body, qualifiers.has(Flags::PRECISE)),
            None if subroutine_types.is_some() => {
                _ = self.report.error(codes::FUNCTION, written.name, "only a definition can list subroutine types")
            }
            None => self.check_prototype(id, written.name),
        }
    }

    fn check_prototype(&mut self, id: FunctionId, at: Position) {
        let may_stand_here = self.scopes.is_global() || self.gates.has(Feature::LocalPrototypes);
        self.report.ensure(may_stand_here, codes::FUNCTION, at, "in ES, a function cannot be declared inside another");
        if std::mem::replace(&mut self.functions[id].has_prototype, true) {
            self.gates.require(Feature::RepeatedPrototypes, at);
        }
    }

    fn check_result(&self, qualifiers: &Qualifiers, ty: TypeId, at: Position) {
        let contents = self.lower.contents_at(ty, at);
        self.lower.require_array_values(ty, at);
        qualifiers.forbid(self.report, "the result of a function", |qualifier| match qualifier {
            Qualifier::Precision(_) | Qualifier::Precise | Qualifier::NonUniform => false,
            Qualifier::Memory(_) => !contents.contains(Contents::REFERENCE),
            _ => true,
        });
        let is_image = matches!(self.lower.types().get(self.lower.types().innermost(ty)), ir::Type::Image(..));
        let is_instruction = qualifiers.has_instruction();
        self.report.ensure(
            !contents.contains(Contents::HANDLE)
                || is_instruction
                || !is_image && self.gates.has(Feature::OpaqueResults),
            codes::BAD_TYPE,
            at,
            "a function cannot return a sampler or an image",
        );
    }

    fn parameters(&mut self, written: &ast::Signature, is_instruction: bool) -> Vec<WrittenParameter> {
        let all = &self.ast[written.parameters];
        let mut parameters = Vec::with_capacity(all.len());
        for parameter in all {
            let mut qualifiers = self.qualifiers(parameter.qualifiers);
            // Without a name, the sizes follow the type in every version.
            let base = match parameter.declarator {
                Some(_) => self.resolve_type(parameter.ty),
                None => self.array_type(parameter.ty, Self::resolve_type),
            };
            if base == TypeId::VOID && all.len() == 1 && parameter.declarator.is_none() {
                break;
            }
            self.check_layout_site(&mut qualifiers, Sites::PARAMETER);
            parameters.push(self.parameter(parameter, qualifiers, base, is_instruction));
        }
        parameters
    }

    fn parameter(
        &mut self,
        written: &ast::Parameter,
        qualifiers: Qualifiers,
        base: TypeId,
        is_instruction: bool,
    ) -> WrittenParameter {
        let (name, range) = (written.declarator.map(|declarator| declarator.name), self.range(written.ty));
        let at = name.unwrap_or(range.first);
        let ty = self.with_sizes(base, written.declarator.map(|declarator| declarator.sizes).unwrap_or_default());
        let ty = self.value_type(ty, at);
        let (ty, contents) = (self.sized(ty, at), self.lower.contents_at(ty, at));
        let is_output = matches!(qualifiers.storage, Some(Storage::Out | Storage::InOut));
        qualifiers.forbid(self.report, "this parameter", |qualifier| match qualifier {
            Qualifier::Storage(Storage::Const) => is_output,
            Qualifier::Storage(Storage::Out | Storage::InOut) => contents.contains(Contents::HANDLE),
            Qualifier::Storage(storage) => storage != Storage::In,
            Qualifier::Literal => !is_instruction,
            Qualifier::Subroutine => true,
            qualifier => is_for_varyings(qualifier),
        });
        let has_default = written.declarator.is_some_and(|declarator| declarator.initializer.is_some());
        self.report.ensure(!has_default, codes::INITIALIZER, at, "a parameter cannot have a default value");
        self.lower.require_arithmetic(contents, at.into(), "a parameter with");
        let passing = match qualifiers.storage {
            _ if qualifiers.has(Flags::BY_REFERENCE) => Passing::RefMut,
            _ if contents.intersects(Contents::OPAQUE) && !is_instruction => Passing::Ref,
            Some(Storage::Out) => Passing::Out,
            Some(Storage::InOut) => Passing::InOut,
            _ => Passing::In,
        };
        let precision = self.precisions.resolve(&self.lower, qualifiers.precision, base, range);
        let (is_const, is_literal) = (qualifiers.has(Flags::CONST), qualifiers.has(Flags::LITERAL));
        let parameter = Parameter { ty, passing, is_const, is_literal, precision, memory: qualifiers.memory };
        WrittenParameter {
            name,
            ty: formatted(self.lower.types_mut(), self.report, ty, &qualifiers),
            parameter,
            qualifiers,
        }
    }

    fn overload_set(&mut self, name: Position) -> Id<OverloadSet> {
        let symbol = self.unit.symbol(name);
        let set = self.functions.set_named(symbol);
        if self.gates.allows(Feature::SeparateFunctionNames, name) {
            self.check_reserved(name);
        } else if !matches!(self.scopes.binding_here(symbol), Some(Binding::Functions(_))) {
            self.declare_name(name, Binding::Functions(set));
        }
        set
    }

    fn declare_function(
        &mut self,
        written: &ast::Signature,
        function: Function,
        parameters: &[WrittenParameter],
    ) -> FunctionId {
        let (at, set) = (written.name, self.overload_set(written.name));
        let parameters: Vec<Parameter> = parameters.iter().map(|written| written.parameter).collect();
        let types: Vec<TypeId> = parameters.iter().map(|parameter| parameter.ty).collect();
        if let Some(id) = self.functions.find(function.name, set, &types).filter(|_| !types.contains(&TypeId::ERROR)) {
            self.check_redeclaration(id, at, &function, &parameters);
            let known = &mut self.lower.module_mut().functions[id];
            known.control |= function.control;
            if self.functions[id].defined_at.is_none() {
                known.params = function.params;
            }
            return id;
        }
        self.report.ensure(
            function.control.count_ones() <= 1,
            codes::ATTRIBUTE,
            at,
            "a function cannot be both `inline` and `noinline`",
        );
        self.check_builtin_overload(at, &types);
        let is_main = self.unit.spelling(at) == b"main";
        if is_main {
            self.report.ensure(types.is_empty(), codes::ENTRY_POINT, at, "`main` cannot have parameters");
            self.report.ensure(function.result == TypeId::VOID, codes::ENTRY_POINT, at, "`main` must return `void`");
        }
        let id = self.lower.declare_function(function, parameters);
        self.functions.add(set, types, at, written.is_variadic);
        self.functions.main = self.functions.main.or(is_main.then_some(id));
        id
    }

    fn check_redeclaration(&self, id: FunctionId, at: Position, function: &Function, parameters: &[Parameter]) {
        let (known, earlier) = (&self.lower.module().functions[id], &self.functions[id]);
        let differs = |key: fn(&Parameter) -> (Passing, bool, Precision)| {
            !parameters.iter().map(key).eq(self.lower.signature(id).parameters.iter().map(key))
        };
        let difference = match () {
            _ if known.result != function.result && !known.result.is_error() && !function.result.is_error() => {
                "another result type"
            }
            _ if differs(|parameter| (parameter.passing, parameter.is_const, Precision::None)) => {
                "other qualifiers on its parameters"
            }
            _ if differs(|parameter| (Passing::In, false, parameter.precision)) => "other precisions on its parameters",
            _ if (known.control | function.control).count_ones() > 1 => "an attribute that contradicts this one",
            _ => return,
        };
        self.report.conflict(
            codes::REDECLARED,
            at,
            format!("`{}` was declared with {difference}", self.report.text(at)),
            earlier.at,
            "first declared here",
        );
    }

    fn check_builtin_overload(&self, at: Position, types: &[TypeId]) {
        let overloads = self
            .unit
            .word(at)
            .filter(|_| !self.gates.has(Feature::BuiltinRedefinition))
            .map_or(&[][..], |word| word.overloads());
        let is_same = |row: &catalog::Overload| {
            row.params.rows().iter().map(|p| Some(p.ty)).eq(types.iter().map(|ty| ty.as_builtin().map(Pattern::Exact)))
        };
        let is_taken = |row: &catalog::Overload| {
            is_same(row) || row.gate.extensions().next().is_none() && !self.gates.has(Feature::BuiltinOverloading)
        };
        if overloads.iter().any(|row| self.gates.is_open(row.gate, at) && is_taken(row)) {
            self.report.error(
                codes::REDECLARED,
                at,
                format!("in ES, the builtin function `{}` cannot be redefined or overloaded", self.report.text(at)),
            );
        }
    }
}
