//! Names in scopes: opening and closing those, adding a name, and finding the ones that were never used.

use catalog::{Feature, codes};
use lower::{Mark, Space, Traits, Variable, VariableId};
use source::Position;

use crate::scopes::Binding;
use crate::walk::Walk;

impl Walk<'_> {
    pub fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let (precisions, was_in_switch_body) =
            (self.precisions.mark(), std::mem::take(&mut self.body.is_in_switch_body));
        self.scopes.push();
        let start = (self.scopes.len(), self.lower.mark());
        let result = inner(self);
        self.record_scope(start);
        self.lint_unused_variables();
        self.scopes.pop();
        self.precisions.restore(precisions);
        self.body.is_in_switch_body = was_in_switch_body;
        result
    }

    /// Describes the scope of the names from `first_name` on, for a debugger.
    pub fn record_scope(&mut self, (first_name, start): (usize, Mark)) {
        if self.options.record_scopes {
            let names = self.scopes.visible().take(self.scopes.len() - first_name).map(|entry| entry.at);
            self.lower.describe_scope(start, names, self.scopes.is_function_level());
        }
    }

    /// Adds a name to the innermost scope, unless it is reserved or taken.
    pub fn declare_name(&mut self, at: Position, binding: Binding) {
        self.record(|to| self.record_declaration(to, at, binding));
        self.check_reserved(at);
        let symbol = self.unit.symbol(at);
        match self.scopes.lookup_here(symbol).filter(|earlier| !matches!(earlier.binding, Binding::Poisoned)) {
            Some(earlier) => {
                let message = format!("`{}` is already declared in this scope", self.report.text(at));
                self.report.conflict(codes::REDECLARED, at, message, earlier.at, "first declared here");
            }
            None => self.scopes.declare(symbol, binding, at),
        }
    }

    #[inline]
    pub fn check_reserved(&self, at: Position) {
        if !self.gates.allows(Feature::DoubleUnderscores, at) && self.unit.text(at).contains("__") {
            self.gates.require_pedantically(Feature::DoubleUnderscores, at);
        }
        if self.unit.spelling(at).starts_with(b"gl_") && !self.gates.allows(Feature::ReservedIdentifiers, at) {
            let gates: Vec<_> =
                self.unit.word(at).map_or(&[][..], |word| word.constants()).iter().map(|row| row.gate).collect();
            if !self.gates.explain(&gates, at).extensions.is_empty() {
                self.gates.refuse(&gates, at.into(), &format!("`{}`", self.report.text(at)));
                return;
            }
            self.report.error(
                codes::RESERVED,
                at,
                format!("`{}` is reserved: it starts with `gl_`", self.report.text(at)),
            );
        }
    }

    pub fn declare_variable(&mut self, variable: Variable) -> VariableId {
        let id = self.lower.add_variable(variable);
        self.declare_name(variable.at, Binding::Variable(id));
        id
    }

    /// Spares included files, whose contents are there for several shaders.
    #[inline]
    pub fn lint_unused_variables(&mut self) {
        if !self.options.lints {
            return;
        }
        let is_unused = |variable: &Variable| {
            let is_own = matches!(variable.space, Space::Local | Space::Global | Space::Const | Space::Shared);
            is_own && !variable.is_used && !variable.traits.contains(Traits::PARAMETER) && !variable.ty.is_error()
        };
        let variables = self
            .scopes
            .innermost()
            .iter()
            .filter_map(|entry| if let Binding::Variable(id) = entry.binding { Some(id) } else { None });
        let unused: Vec<VariableId> = variables.filter(|&id| is_unused(self.lower.variable(id))).collect();
        for id in unused {
            self.lower.set_used(id, true);
            let at = self.lower.variable(id).at;
            if self.unit.is_in_main_file(at) {
                self.report.lint(codes::UNUSED, at, format!("`{}` is never used", self.report.text(at)));
            }
        }
    }
}
