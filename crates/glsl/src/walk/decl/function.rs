//! Prototypes and definitions of functions.

use catalog::{Feature, Memory, Passing, Pattern, Precision, Qualifier, Storage, codes};
use grammar::ast;
use grammar::ast::StmtKind;
use interface::{Declared, Flags, Qualifiers};
use ir::{Contents, Function, FunctionId, Param, TypeId, Value};
use lower::{Parameter, Space, Traits};
use source::{Id, Position, Symbol};
use spirv::StorageClass;

use crate::functions::OverloadSet;
use crate::images::formatted;
use crate::scopes::Binding;
use crate::sites::{Sites, is_for_sampling, is_for_varyings};
use crate::walk::Walk;

struct WrittenParameter {
    name: Option<Position>,
    /// With the format, for an image.
    ty: TypeId,
    parameter: Parameter,
    qualifiers: Qualifiers,
}

impl Walk<'_> {
    pub fn function(&mut self, written: &ast::Signature, body: Option<ast::Body>) {
        let mut qualifiers = self.qualifiers(written.qualifiers);
        self.check_layout_site(&mut qualifiers, Sites::TYPE);
        qualifiers.ignore(self.report, "the result of a function", is_for_sampling);
        let result = self.resolve_type(written.result);
        self.check_result(&qualifiers, result, written.name);
        let mut function = Function::new(self.unit.symbol(written.name), self.sized(result, written.name));
        function.precision =
            self.precisions.resolve(&self.lower, qualifiers.precision, result, self.range(written.result));
        (function.control, function.at) = (self.function_attributes(written.attributes), written.name);
        let is_instruction = qualifiers.spelled.as_ref().is_some_and(|spirv| spirv.instruction.is_some());
        let parameters = self.parameters(written, is_instruction);
        function.params = parameters.iter().map(|parameter| self.ir_parameter(parameter)).collect();
        let id = self.declare_function(written, function, &parameters);
        self.lower.signature_mut(id).is_non_uniform |= qualifiers.has(Flags::NON_UNIFORM);
        self.lower.signature_mut(id).memory |= qualifiers.memory;
        if let Some(instruction) = qualifiers.spelled.as_mut().and_then(|spirv| spirv.instruction.take()) {
            self.lower.signature_mut(id).instruction = Some(self.lower.ir.module.intrinsic(instruction));
        }
        self.report.ensure(
            is_instruction || !written.is_variadic,
            codes::FUNCTION,
            written.name,
            "only a `spirv_instruction` can take `...`",
        );
        self.report.ensure(
            self.scopes.is_global() || self.gates.has(Feature::LocalPrototypes),
            codes::FUNCTION,
            written.name,
            "in ES, a function cannot be declared inside another",
        );
        if let Some(body) = body {
            self.body.returns_precise = qualifiers.has(Flags::PRECISE);
            self.define_function(id, written.name, &parameters, body);
        }
    }

    fn check_result(&mut self, qualifiers: &Qualifiers, ty: TypeId, at: Position) {
        let contents = self.lower.types().contents(ty);
        qualifiers.forbid(self.report, "the result of a function", |qualifier| match qualifier {
            Qualifier::Precision(_) | Qualifier::Precise | Qualifier::NonUniform => false,
            Qualifier::Memory(_) => !contents.contains(Contents::REFERENCE),
            _ => true,
        });
        let is_image = matches!(self.lower.types().get(self.lower.types().innermost(ty)), ir::Type::Image(..));
        let is_instruction = qualifiers.spelled.as_ref().is_some_and(|spirv| spirv.instruction.is_some());
        self.report.ensure(
            !is_image || is_instruction,
            codes::BAD_TYPE,
            at,
            "a function cannot return a sampler or an image",
        );
    }

    fn parameters(&mut self, written: &ast::Signature, is_instruction: bool) -> Vec<WrittenParameter> {
        let all = &self.ast[written.parameters];
        let mut parameters = Vec::with_capacity(all.len());
        for parameter in all {
            let (mut qualifiers, base) = (self.qualifiers(parameter.qualifiers), self.resolve_type(parameter.ty));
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
        let (ty, contents) = (self.sized(ty, at), self.lower.types().contents(ty));
        let is_output = matches!(qualifiers.storage, Some(Storage::Out | Storage::InOut));
        qualifiers.forbid(self.report, "this parameter", |qualifier| match qualifier {
            Qualifier::Storage(Storage::Const) => is_output,
            Qualifier::Storage(Storage::Out | Storage::InOut) => contents.contains(Contents::HANDLE),
            Qualifier::Storage(storage) => storage != Storage::In,
            Qualifier::Literal => !is_instruction,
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

    fn ir_parameter(&self, written: &WrittenParameter) -> Param {
        let (contents, Parameter { passing, precision, memory, .. }) =
            (self.lower.types().contents(written.ty), written.parameter);
        let class = match () {
            _ if contents.contains(Contents::ATOMIC_COUNTER) => StorageClass::AtomicCounter,
            _ if contents.contains(Contents::HANDLE) => StorageClass::UniformConstant,
            _ if contents.contains(Contents::OBJECT) => StorageClass::Private,
            _ => StorageClass::Function,
        };
        let name = written.name.map_or(Symbol::EMPTY, |name| self.unit.symbol(name));
        Param { name, ty: written.ty, class: (passing != Passing::In).then(|| class.into()), precision, memory }
    }

    fn overload_set(&mut self, name: Position) -> Id<OverloadSet> {
        let symbol = self.unit.symbol(name);
        let set = self.functions.set_named(symbol);
        if !matches!(self.scopes.binding_here(symbol), Some(Binding::Functions(_))) {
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
        if let Some(&id) = self.functions.set(set).by_types.get(&types).filter(|_| !types.contains(&TypeId::ERROR)) {
            self.check_redeclaration(id, at, &function, &parameters);
            let known = &mut self.lower.ir.module.functions[id];
            (known.control, known.params) = (known.control | function.control, function.params);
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

    fn check_redeclaration(&mut self, id: FunctionId, at: Position, function: &Function, parameters: &[Parameter]) {
        let (known, earlier) = (&self.lower.ir.module.functions[id], &self.functions[id]);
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

    fn check_builtin_overload(&mut self, at: Position, types: &[TypeId]) {
        let overloads = self
            .unit
            .word(at)
            .filter(|_| !self.gates.has(Feature::BuiltinOverloading))
            .map_or(&[][..], |word| word.overloads());
        let is_same = |row: &catalog::Overload| {
            row.params.rows().iter().map(|p| Some(p.ty)).eq(types.iter().map(|ty| ty.as_builtin().map(Pattern::Exact)))
        };
        if overloads
            .iter()
            .any(|row| self.gates.is_open(row.gate, at) && (is_same(row) || row.gate.extensions().next().is_none()))
        {
            self.report.error(
                codes::REDECLARED,
                at,
                format!("in ES, the builtin function `{}` cannot be redefined or overloaded", self.report.text(at)),
            );
        }
    }

    fn define_function(&mut self, id: FunctionId, at: Position, parameters: &[WrittenParameter], body: ast::Body) {
        if let Some(earlier) = self.functions[id].defined_at.replace(at) {
            self.report.conflict(
                codes::REDECLARED,
                at,
                format!("`{}` is already defined", self.report.text(at)),
                earlier,
                "first defined here",
            );
        }
        let StmtKind::Block(statements) = self.ast.stmts[body.block].kind else { return };
        let end_function = self.lower.begin_function(id, at, body.tokens as usize);
        (self.body.has_returned, self.body.is_reachable) = (false, true);
        self.scoped(|this| {
            (0..).zip(parameters).for_each(|(index, parameter)| this.bind_parameter(index, parameter));
            this.statements(statements);
        });
        self.check_returns(at);
        end_function(&mut self.lower);
    }

    fn check_returns(&mut self, at: Position) {
        let result = self.lower.ir.function.result;
        if result == TypeId::VOID || result.is_error() || self.should_stop() {
            return;
        }
        if !self.body.has_returned {
            self.report.error(
                codes::RETURN,
                at,
                format!(
                    "`{}` must return a value of type `{}`, but has no `return`",
                    self.report.text(at),
                    self.lower.type_name(result)
                ),
            );
        } else if self.body.is_reachable && self.options.lints {
            self.report.lint(
                codes::MISSING_RETURN,
                at,
                format!("`{}` can reach its end without returning a value", self.report.text(at)),
            );
        }
    }

    /// An `in` parameter that can be written is a local copy.
    fn bind_parameter(&mut self, index: u32, written: &WrittenParameter) {
        let (Some(at), parameter) = (written.name, written.parameter) else { return };
        let declared = Declared {
            name: self.unit.symbol(at),
            at,
            ty: written.ty,
            precision: parameter.precision,
            qualifiers: &written.qualifiers,
        };
        let mut value = Value::Param(index);
        let space = match parameter.passing {
            Passing::Ref if self.lower.types().contents(written.ty).contains(Contents::HANDLE) => Space::Uniform,
            _ if parameter.is_const => Space::Const,
            _ => Space::Local,
        };
        if space == Space::Local && parameter.passing == Passing::In {
            value = self.new_local(declared);
            self.lower.ir.store(value, Value::Param(index), Memory::empty());
        }
        if written.qualifiers.has(Flags::PRECISE) {
            self.lower.make_precise(value);
        }
        let mut variable = self.new_variable(declared, value, space);
        variable.traits |= Traits::PARAMETER;
        self.declare_variable(variable);
    }
}
