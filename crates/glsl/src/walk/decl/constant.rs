//! `const`: known constants, those that can be specialized, and values that are merely read-only.

use catalog::{Feature, Slot, codes};
use interface::{Declared, Flags, LayoutEntry};
use ir::{TypeId, Value};
use lower::{Operand, Space, Variable};

use crate::walk::Walk;
use crate::walk::decl::variable::plain;

impl Walk<'_> {
    pub fn constant(&mut self, declared: Declared, initializer: Option<Operand>) -> Variable {
        self.check_private_type(declared.ty, declared.at);
        let is_reference = self.lower.types().is_reference(declared.ty);
        self.report.ensure(!is_reference, codes::QUALIFIER, declared.at, "a buffer reference cannot be `const`");
        let initializer = initializer.unwrap_or_else(|| {
            self.lower.fail(codes::INITIALIZER, declared.at, "a `const` needs an initializer".to_owned())
        });
        let mut value = initializer.value;
        if initializer.is_error() {
            return self.new_variable(Declared { ty: TypeId::ERROR, ..declared }, value, Space::Const);
        }
        if let Some(entry) = declared.qualifiers.layout.entry(Slot::ConstantId) {
            value = self.specialization_constant(declared.name, initializer, entry);
        }
        match value.as_const() {
            Some(id) if self.lower.module().constants.is_specializable(id) => {
                let is_alias = initializer.range.first == initializer.range.last && value == initializer.value;
                self.name_specialization(id, declared, is_alias);
                if self.scopes.is_global() && !is_alias && !self.is_scalar_or_vector(declared.ty) {
                    self.gates.require(Feature::SpecConstantComposites, initializer.range);
                }
            }
            Some(_) => {}
            None => return self.run_time_constant(declared, initializer),
        }
        self.named_value(declared, value)
    }

    fn is_scalar_or_vector(&self, ty: TypeId) -> bool {
        ty.numeric().is_some_and(|shape| !shape.is_matrix())
            || self.lower.types().as_generic(ty).is_some_and(|g| g.is_vector())
    }

    /// A `const` that is in no variable. A debugger is told of it.
    fn named_value(&mut self, declared: Declared, value: Value) -> Variable {
        if self.options.record_scopes {
            self.lower.describe_value(plain(declared), value);
        }
        self.new_variable(declared, value, Space::Const)
    }

    /// As in glslang, an alias in any scope renames a constant that has a `constant_id`.
    fn name_specialization(&mut self, id: ir::ConstId, declared: Declared, is_alias: bool) {
        let is_parameter = matches!(self.lower.module().constants[id].kind, ir::ConstantKind::Parameter { .. });
        if self.scopes.is_global() || is_parameter && is_alias {
            let name = (is_alias || !is_parameter).then_some(declared.name);
            self.lower.module_mut().specializations.push((name, id, declared.precision));
        }
    }

    /// A `const` that is merely read-only. It needs no variable, unless a later `case` can skip its declaration.
    fn run_time_constant(&mut self, declared: Declared, initializer: Operand) -> Variable {
        let is_global = self.scopes.is_global();
        if is_global && !self.lower.is_specialization_expression(initializer.value) {
            self.report.error(
                codes::NOT_CONSTANT,
                initializer.range,
                "the initializer of a global `const` must be a constant expression",
            );
        } else if !is_global {
            self.gates.require(Feature::RunTimeConstInitializers, initializer.range);
        }
        if is_global
            || self.body.is_in_switch_body
            || declared.ty.numeric().is_none()
            || declared.qualifiers.has(Flags::PRECISE)
        {
            return Variable { space: Space::Const, ..self.plain_variable(declared, Some(initializer)) };
        }
        self.lower.impose_precision(initializer.value, declared.precision);
        self.named_value(declared, initializer.value)
    }

    pub fn specialization_constant(&mut self, name: source::Symbol, default: Operand, entry: &LayoutEntry) -> Value {
        let Some(known) =
            default.value.as_const().filter(|_| self.lower.is_known(&default) && default.ty.as_scalar().is_some())
        else {
            self.report.error(
                codes::LAYOUT,
                entry.at,
                "`constant_id` needs a scalar whose default value is a known constant",
            );
            return default.value;
        };
        if let Some(earlier) = self.globals.constant_ids.insert(entry.value, entry.at) {
            self.report.conflict(
                codes::OVERLAP,
                entry.at,
                format!("`constant_id = {}` is already used", entry.value),
                earlier,
                "first used here",
            );
        }
        self.lower.module_mut().constants.parameter(entry.value, name, known).into()
    }
}
