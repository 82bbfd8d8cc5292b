//! Names as values.

use catalog::{BuiltinConstant, Word, codes};
use ir::TypeId;
use lower::{Operand, Space};
use source::Position;

use crate::builtins::is_builtin_instance;
use crate::scopes::Binding;
use crate::spelling;
use crate::walk::Walk;

impl Walk<'_> {
    #[inline(always)]
    pub fn name(&mut self, at: Position) -> Operand {
        self.record(|to| self.record_name(to, at));
        match self.scopes.binding(self.unit.symbol(at)) {
            Some(Binding::Variable(id)) => self.lower.variable_operand(id, at),
            binding => self.other_name(binding, at),
        }
    }

    #[inline(never)]
    fn other_name(&mut self, binding: Option<Binding>, at: Position) -> Operand {
        let kind = match binding {
            Some(Binding::Member(id, index)) => {
                let block = self.lower.variable_operand(id, at);
                return self.lower.member(block, index, at.into());
            }
            Some(Binding::Type(_) | Binding::Subroutine(_)) => "a type",
            Some(Binding::Functions(_)) => "a function",
            Some(Binding::Block) => "the name of a block",
            Some(_) => return Operand::error(at.into()),
            None => match self.unit.word(at) {
                Some(word) if !word.constants().is_empty() => return self.builtin_constant(word, at),
                Some(word) if !word.variables().is_empty() || is_builtin_instance(word) => {
                    return self.builtins().builtin_variable(word, at);
                }
                Some(word)
                    if !word.keywords().is_empty()
                        && !matches!(word.keywords()[0].meaning, catalog::Meaning::Reserved) =>
                {
                    self.keyword(at);
                    return Operand::error(at.into());
                }
                _ => {
                    self.report_undeclared(at, "variable");
                    return Operand::error(at.into());
                }
            },
        };
        self.lower.fail(codes::WRONG_KIND, at, format!("`{}` is {kind}, not a value", self.report.text(at)))
    }

    fn builtin_constant(&mut self, word: Word, at: Position) -> Operand {
        let Some(row): Option<&BuiltinConstant> = self.gates.available(word.constants(), |row| row.gate, at) else {
            return Operand::error(at.into());
        };
        self.lower.module_mut().need(row.needs, Some(at));
        let ty = TypeId::builtin(row.ty);
        let components =
            [0, 1, 2].map(|index| u64::from(self.lower.limits().constant_component(word, row, index) as u32));
        let id = self
            .lower
            .module_mut()
            .constants
            .numeric(ty, &components[..ty.numeric().map_or(1, |shape| shape.rows.into())]);
        Operand { precision: row.precision, space: Space::Const, ..Operand::value(id.into(), ty, at.into()) }
    }

    pub fn report_undeclared(&mut self, at: Position, kind: &str) {
        spelling::report_undeclared(self.unit, &mut self.scopes, self.report, at, kind);
    }
}
