//! Builtin variables as operands.

use catalog::{BuiltinBlock, BuiltinVariable, Direction, Stage, VariableFlags};
use ir::{Global, GlobalId, TypeId, Value};
use source::Position;
use spirv::{BuiltIn, Op as Spv, StorageClass};

use crate::lowerer::Lowerer;
use crate::operand::{Operand, Space, Traits, Variable};

impl Lowerer<'_> {
    /// The value of a builtin that is in no block. Some are stored in another form than the language shows.
    pub fn builtin_value(&mut self, row: &BuiltinVariable, global: GlobalId, at: Position) -> Operand {
        let mut traits = Traits::empty();
        traits.set(Traits::INVOCATION_ID, row.builtin == Some(BuiltIn::InvocationId.into()));
        traits.set(Traits::ANY_INDEX, row.flags.contains(VariableFlags::ANY_INDEX));
        let operand = self.builtin_place(global, traits, at);
        if !row.flags.intersects(VariableFlags::TRANSPOSED | VariableFlags::MASK64) {
            return operand;
        }
        let (ty, stored) = (TypeId::builtin(row.element), self.read(operand));
        let value = if row.flags.contains(VariableFlags::TRANSPOSED) {
            self.ir.core(Spv::Transpose, ty, &[stored.value])
        } else {
            let low_words = self.ir.swizzle(stored.value, &[0, 1]);
            self.ir.core(Spv::Bitcast, ty, &[low_words])
        };
        Operand { ty, value, ..stored }
    }

    pub fn builtin_block(&mut self, block: &BuiltinBlock, global: GlobalId, at: Position) -> Operand {
        let is_per_invocation = (self.gates.stage(), block.direction) == (Stage::TessControl, Direction::Out);
        self.builtin_place(global, if is_per_invocation { Traits::PER_INVOCATION } else { Traits::empty() }, at)
    }

    fn builtin_place(&mut self, global: GlobalId, traits: Traits, at: Position) -> Operand {
        let known = self.helpers.builtins.iter().find(|known| known.0 == global).map(|known| known.1);
        let id = known.unwrap_or_else(|| {
            let Global { at, ty, precision, memory, class, .. } = self.ir.module.globals[global];
            let space = match StorageClass::from_u32(class.0) {
                Some(StorageClass::Output) => Space::Output,
                Some(StorageClass::UniformConstant) => Space::Uniform,
                _ => Space::Input,
            };
            let (value, traits) = (Value::Global(global), traits | Traits::PLACE | Traits::BUILTIN);
            let id = self.add_variable(Variable { at, ty, value, space, precision, memory, traits, is_used: false });
            self.helpers.builtins.push((global, id));
            id
        });
        self.variable_operand(id, at)
    }
}
