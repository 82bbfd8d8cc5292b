//! What a debugger is told besides the code: scopes, and values that are in no variable.

use ir::{Contents, Local, Op, Value};
use source::Position;

use crate::lowerer::{Lowerer, Mark};
use crate::variables::Plain;

impl Lowerer<'_> {
    /// Describes a named value, unless its type could cost a capability.
    pub fn describe_value(&mut self, Plain { name, at, ty, precision, .. }: Plain, value: Value) {
        if value.as_const().is_some() && !Contents::ORDINARY.contains(self.types().contents(ty)) {
            return;
        }
        let local = Local::new(name, ty, precision, at);
        if self.body.function.is_none() {
            return self.ir.module.debug.constants.push(Local { initializer: value.as_const(), ..local });
        }
        let id = self.ir.module.debug.variables.add(local);
        self.ir.at = at;
        self.ir.mark(Op::Note(id), &[value]);
    }

    /// Notes the tokens over which the names declared at `names` are visible to the code since `start`. The scope of
    /// a whole function starts with its name.
    pub fn describe_scope(&mut self, start: Mark, names: impl Iterator<Item = Position> + Clone, is_whole: bool) {
        let first = is_whole.then_some(self.ir.function.at).or(names.clone().min());
        let Some((function, first)) = self.body.function.zip(first) else { return };
        let (scopes, code) = (&mut self.ir.module.debug.scopes, &self.ir.function.body[start.0.index()..]);
        let ends = code.iter().map(|inst| inst.at).chain(names).chain(scopes.last().map(|inner| inner.last));
        scopes.push(ir::Scope { function, first, last: ends.fold(first, u32::max) });
    }
}
