//! Changes the type of a global that code already uses.

use crate::{GlobalId, InstId, Module, Op, Value};

impl Module {
    /// Gives each place in a global the type that the global now has there.
    pub fn retype_places(&mut self, global: GlobalId) {
        for id in self.functions.ids() {
            for place in (0..self.functions[id].body.len()).map(InstId::new) {
                let function = &self.functions[id];
                if function[place].op == Op::Access && function.root(Value::Inst(place)) == Value::Global(global) {
                    let &[whole, index] = function.operands_of(place) else { continue };
                    let index = if let Value::Literal(index) = index { index } else { 0 };
                    self.functions[id][place].ty = self.types.part(self.type_of(function, whole), index);
                }
            }
        }
    }
}
