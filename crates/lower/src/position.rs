//! Flips the y of a position that is assigned.

use catalog::Stage;
use ir::{Annotation, TypeId, Value};
use spirv::{BuiltIn, Decoration};

use crate::lowerer::Lowerer;
use crate::operand::Operand;

impl Lowerer<'_> {
    /// The value that the statement `target = value;` stores. As in glslang, only a whole `gl_Position` is flipped.
    pub(crate) fn flip_position(&mut self, target: &Operand, value: Operand) -> Operand {
        let flips = self.options.invert_y
            && matches!(self.gates.stage(), Stage::Vertex | Stage::TessEvaluation | Stage::Geometry);
        if !flips || value.is_error() || target.swizzle.is_some() || !self.is_position(target.value) {
            return value;
        }
        let mut parts = [0, 1, 2, 3].map(|index| self.ir.extract(value.value, index));
        parts[1] = self.ir.core(spirv::Op::FNegate, TypeId::FLOAT, &[parts[1]]);
        Operand { value: self.ir.construct(value.ty, &parts), ..value }
    }

    fn is_position(&self, place: Value) -> bool {
        let module = &self.ir.module;
        let annotations = match (place, self.ir.function.as_member(place)) {
            (Value::Global(id), _) => Some(&module.globals[id].annotations),
            (_, Some((block, index))) => {
                module.types.as_struct(self.ir.type_of(block)).map(|block| &block.members[index as usize].annotations)
            }
            _ => None,
        };
        annotations.and_then(|list| Annotation::find(list, Decoration::BuiltIn)) == Some(BuiltIn::Position as u32)
    }
}
