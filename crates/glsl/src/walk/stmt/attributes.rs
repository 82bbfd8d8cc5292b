//! `[[...]]` on statements and functions.

use catalog::{Attribute as Meaning, Word, codes};
use grammar::ast::Attribute;
use source::{List, Position};
use spirv::LoopControl;

use crate::walk::Walk;

impl Walk<'_> {
    /// The attributes that `applies` accepts, each with its argument if it has one.
    fn attributes(
        &mut self,
        written: List<Attribute>,
        what: &str,
        applies: fn(Meaning) -> bool,
    ) -> Vec<(Meaning, Option<u32>)> {
        let mut found = Vec::new();
        for &Attribute { name, arguments } in &self.ast[written] {
            let rows = self.unit.word(name).map_or(&[][..], Word::attributes);
            let Some(row) = self.gates.available(rows, |row| row.gate, name) else {
                let (text, known) = (self.report.text(name), Word::all().filter(|word| !word.attributes().is_empty()));
                self.report
                    .warn(codes::ATTRIBUTE, name, format!("there is no attribute `{text}`"))
                    .suggest(source::closest(&text, known.map(Word::name)));
                continue;
            };
            if !applies(row.meaning) {
                self.report.warn(
                    codes::ATTRIBUTE,
                    name,
                    format!("`{}` has no effect on {what}", self.report.text(name)),
                );
            } else if let Some(value) = self.attribute_value(row.meaning, name, &self.ast[arguments]) {
                self.lower.module_mut().need(row.needs, Some(name));
                found.push((row.meaning, value));
            }
        }
        found
    }

    fn attribute_value(
        &mut self,
        meaning: Meaning,
        name: Position,
        arguments: &[grammar::ast::ExprId],
    ) -> Option<Option<u32>> {
        match (meaning, arguments) {
            (Meaning::LoopValue(_, least), &[argument]) => {
                let constant = self.integer_constant(argument, "the argument of an attribute")?;
                let Some(value) = self.lower.module().constants.integer(constant) else {
                    self.report.lint(codes::ATTRIBUTE, name, "a hint whose value can be specialized is ignored");
                    return None;
                };
                let message = format!("`{}` must be at least {least}", self.report.text(name));
                self.report
                    .ensure(value >= least.into(), codes::ATTRIBUTE, self.range(argument), &message)
                    .then_some(Some(value as u32))
            }
            // The operands of the vendors' hints, which come after those of the core, default to zero.
            (Meaning::LoopValue(bit, _), []) if bit > LoopControl::PARTIAL_COUNT.bits() => Some(Some(0)),
            (Meaning::LoopValue(..), _) | (_, [_, ..]) => {
                let count = if matches!(meaning, Meaning::LoopValue(..)) { "one argument" } else { "no arguments" };
                self.report.warn(
                    codes::ATTRIBUTE,
                    name,
                    format!("`{}` takes {count}, and is ignored", self.report.text(name)),
                );
                None
            }
            _ => Some(None),
        }
    }

    pub fn selection_control(&mut self, written: List<Attribute>) -> u32 {
        let found = self.attributes(written, "a branch", |meaning| matches!(meaning, Meaning::Selection(_)));
        found
            .iter()
            .filter_map(|found| if let Meaning::Selection(bit) = found.0 { Some(bit) } else { None })
            .min()
            .unwrap_or(0)
    }

    /// SPIR-V's function control.
    pub fn function_attributes(&mut self, written: List<Attribute>) -> u32 {
        let found = self
            .attributes(written, "a function", |meaning| matches!(meaning, Meaning::Function(_) | Meaning::EntryPoint));
        found.iter().fold(0, |all, found| if let Meaning::Function(bit) = found.0 { all | bit } else { all })
    }

    /// The bits of SPIR-V's loop control, with their operands.
    pub fn loop_hints(&mut self, written: List<Attribute>) -> impl Iterator<Item = (u32, Option<u32>)> + use<> {
        let found =
            self.attributes(written, "a loop", |meaning| matches!(meaning, Meaning::Loop(_) | Meaning::LoopValue(..)));
        found.into_iter().filter_map(|(meaning, value)| match meaning {
            Meaning::Loop(bit) | Meaning::LoopValue(bit, _) => Some((bit, value)),
            _ => None,
        })
    }
}
