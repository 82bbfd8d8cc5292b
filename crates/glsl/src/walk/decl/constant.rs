//! `const`: known constants, those that can be specialized, and values that are merely read-only.

use catalog::{Feature, Slot, codes};
use interface::{Declared, Flags, LayoutEntry, Qualifiers};
use ir::{Contents, Local, TypeId, Value};
use lower::{Operand, Space, Variable};
use source::Position;

use crate::scopes::Binding;
use crate::walk::Walk;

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
            Some(id) if self.lower.ir.module.constants.is_specializable(id) => {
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

    /// A `const` that is in no variable. A debugger is told of it, unless its type could cost a capability.
    fn named_value(&mut self, declared: Declared, value: Value) -> Variable {
        let is_free =
            value.as_const().is_none() || Contents::ORDINARY.contains(self.lower.types().contents(declared.ty));
        if self.options.record_scopes && is_free {
            let local = Local::new(declared.name, declared.ty, declared.precision, declared.at);
            if self.scopes.is_global() {
                self.lower.ir.module.debug.constants.push(Local { initializer: value.as_const(), ..local });
            } else {
                let id = self.lower.ir.module.debug.variables.add(local);
                self.lower.ir.at = declared.at;
                self.lower.ir.mark(ir::Op::Note(id), &[value]);
            }
        }
        self.new_variable(declared, value, Space::Const)
    }

    /// As in glslang, an alias in any scope renames a constant that has a `constant_id`.
    fn name_specialization(&mut self, id: ir::ConstId, declared: Declared, is_alias: bool) {
        let is_parameter = matches!(self.lower.ir.module.constants[id].kind, ir::ConstantKind::Parameter { .. });
        if self.scopes.is_global() || is_parameter && is_alias {
            let name = (is_alias || !is_parameter).then(|| declared.name);
            self.lower.ir.module.specializations.push((name, id, declared.precision));
        }
    }

    /// A `const` that is merely read-only. It needs no variable, unless a later `case` can skip its declaration.
    fn run_time_constant(&mut self, declared: Declared, initializer: Operand) -> Variable {
        let is_global = self.scopes.is_global();
        if is_global && !self.is_specialization_expression(initializer.value) {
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

    /// Whether a value in the global initializer is computed from constants alone, although not by
    /// instructions that a specialization constant may have.
    fn is_specialization_expression(&self, value: Value) -> bool {
        let (function, mut waiting) = (&self.lower.ir.function, vec![value]);
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(value) = waiting.pop() {
            match value {
                Value::Inst(id) if matches!(function[id].op, ir::Op::Call(_) | ir::Op::Intrinsic(_)) => return false,
                // The result of a comma or an assignment.
                Value::Inst(id) if function[id].op == ir::Op::Core(spirv::Op::CopyObject) => return false,
                Value::Inst(id) if seen.insert(id) => waiting.extend(&function.operands[function[id].operands]),
                Value::Global(_)
                    if !self.lower.variables().iter().any(|v| v.value == value && v.space == Space::Const) =>
                {
                    return false;
                }
                _ => {}
            }
        }
        true
    }

    fn specialization_constant(&mut self, name: source::Symbol, default: Operand, entry: &LayoutEntry) -> Value {
        let Some(known) = self.lower.ir.known(default.value).filter(|_| default.ty.as_scalar().is_some()) else {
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
        self.lower.ir.module.constants.parameter(entry.value, name, known).into()
    }

    /// `layout(constant_id = 1) gl_MaxImageUnits;`
    pub fn specialize_builtin(&mut self, at: Position, operand: Operand, entry: &LayoutEntry) {
        if self.scopes.lookup(self.unit.symbol(at)).is_some() {
            self.report.error(
                codes::LAYOUT,
                entry.at,
                "only a builtin constant can get a `constant_id` after its declaration",
            );
        } else if let Value::Const(id) = self.specialization_constant(source::Symbol::EMPTY, operand, entry) {
            self.rebind_builtin_constant(at, Operand { value: id.into(), ..operand });
        }
    }

    pub fn rebind_builtin_constant(&mut self, at: Position, value: Operand) {
        let declared = Declared {
            name: self.unit.symbol(at),
            at,
            ty: value.ty,
            precision: value.precision,
            qualifiers: &Qualifiers::default(),
        };
        let variable = self.lower.add_variable(self.new_variable(declared, value.value, Space::Const));
        self.scopes.declare(self.unit.symbol(at), Binding::Variable(variable), at);
        if value.ty == TypeId::BOOL {
            self.globals.builtin_setting = value.value.as_const();
        }
    }

    /// Whether this declares a `const bool` that the catalog has too. Such a constant is a setting of the shader.
    pub fn is_builtin_setting(&mut self, declared: Declared) -> bool {
        let rows = self.unit.word(declared.at).map_or(&[][..], |word| word.constants());
        let is_setting =
            rows.iter().any(|row| TypeId::builtin(row.ty) == TypeId::BOOL && self.gates.is_open(row.gate, declared.at));
        let is_fresh = self.scopes.is_global() && self.scopes.lookup(declared.name).is_none();
        is_setting
            && is_fresh
            && declared.ty == TypeId::BOOL
            && declared.qualifiers.has(Flags::CONST)
            && declared.qualifiers.layout.0.is_empty()
    }
}
