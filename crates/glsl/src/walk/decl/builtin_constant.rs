//! Builtin constants that a shader specializes or sets.

use catalog::codes;
use interface::{Declared, Flags, LayoutEntry, Qualifiers};
use ir::{TypeId, Value};
use lower::{Operand, Space};
use source::Position;

use crate::scopes::Binding;
use crate::walk::Walk;

impl Walk<'_> {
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
    pub fn is_builtin_setting(&self, declared: Declared) -> bool {
        let rows = self.unit.word(declared.at).map_or(&[][..], |word| word.constants());
        let is_setting =
            rows.iter().any(|row| TypeId::builtin(row.ty) == TypeId::BOOL && self.gates.is_open(row.gate, declared.at));
        let is_fresh = self.scopes.is_global() && self.scopes.lookup(declared.name).is_none();
        is_setting
            && is_fresh
            && declared.ty == TypeId::BOOL
            && declared.qualifiers.has(Flags::CONST)
            && declared.qualifiers.layout.entries().is_empty()
    }
}
