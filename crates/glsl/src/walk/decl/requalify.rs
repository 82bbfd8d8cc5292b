//! Declarations that add a qualifier to what is already declared.

use catalog::{Direction, Qualifier, codes};
use grammar::ast::Variables;
use interface::{Flags, Qualifiers, make_invariant};
use lower::{Operand, Space};
use source::Position;

use crate::scopes::Binding;
use crate::sites::Sites;
use crate::walk::Walk;

impl Walk<'_> {
    /// `invariant a, b;` and its kin, and the forward declaration of a buffer reference.
    pub fn requalify(&mut self, variables: Variables) {
        let mut qualifiers = self.qualifiers(variables.qualifiers);
        let first = self.range(variables.ty).first;
        if qualifiers.layout.flag(catalog::LayoutFlag::BufferReference).is_some() {
            self.reference_type(first);
            return;
        }
        self.check_layout_site(&mut qualifiers, Sites::CONSTANT);
        let applies = |qualifier| matches!(qualifier, Qualifier::Invariant | Qualifier::Precise);
        qualifiers.forbid(self.report, "a variable that is already declared", |qualifier| !applies(qualifier));
        for name in
            std::iter::once(first).chain(self.ast[variables.declarators].iter().map(|declarator| declarator.name))
        {
            self.add_qualifiers(name, &qualifiers);
        }
    }

    fn add_qualifiers(&mut self, name: Position, qualifiers: &Qualifiers) {
        let start = self.lower.mark();
        let was_used = self.was_used(name);
        let operand = self.name(name);
        let (root, member) = self.lower.origin(operand.value);
        self.lower.discard_from(start);
        if !was_used {
            self.forget_use(name, &operand);
        }
        if operand.is_error() {
            return;
        }
        if qualifiers.has(Flags::PRECISE) {
            self.lower.make_precise(root);
        }
        if let Some(entry) = qualifiers.layout.entry(catalog::Slot::ConstantId) {
            self.specialize_builtin(name, operand, entry);
        }
        if qualifiers.has(Flags::INVARIANT) && self.check_invariant(operand.space, name) {
            self.report.ensure(!was_used, codes::QUALIFIER, name, "`invariant` must come before the variable is used");
            make_invariant(self.lower.module_mut(), root, member);
        }
    }

    fn was_used(&self, name: Position) -> bool {
        match self.scopes.binding(self.unit.symbol(name)) {
            Some(Binding::Variable(id)) => self.lower.variable(id).is_used,
            _ => self.unit.word(name).is_some_and(|word| self.builtin_uses.was_used(word)),
        }
    }

    /// Naming a variable in order to qualify it is no use of it.
    fn forget_use(&mut self, name: Position, operand: &Operand) {
        if let Some(id) = operand.variable {
            self.lower.set_used(id, false);
        }
        if let Some(word) = self.unit.word(name) {
            self.builtin_uses.forget_use(word);
        }
    }

    fn check_invariant(&self, space: Space, at: Position) -> bool {
        self.report.ensure(
            self.scopes.is_global(),
            codes::QUALIFIER,
            at,
            "`invariant` can only be used at global scope",
        );
        let direction = [Direction::In, Direction::Out].into_iter().find(|&direction| space == direction.into());
        interface::check_invariant(self.gates, direction, at)
    }
}
