//! The functions that create and access tensors, where a table row cannot express them.

use catalog::{Generic, Memory, codes};
use ir::{ConstId, GenericType, TypeId, Value};
use spirv::{Op as Spv, TensorOperands};

use crate::call::row::Call;
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub(crate) fn create_tensor(&mut self, call: &Call) -> Option<Value> {
        let kind = if call.is(Spv::CreateTensorViewNV) { Generic::TensorView } else { Generic::TensorLayout };
        let mut arguments: Vec<ConstId> =
            call.arguments.iter().filter_map(|argument| argument.value.as_const()).collect();
        let constants = &self.ir.module.constants;
        let dimensions = constants.default_integer(arguments[0])?.clamp(1, 5);
        self.complete_tensor_arguments(kind, dimensions as u32, &mut arguments, call.site.range);
        let ty = self.types_mut().generic(GenericType { kind, component: None, arguments });
        Some(self.emit_variant(call, call.opcode(), ty, &[], Vec::new()))
    }

    /// `(tensor, coordinates, data[, operands[, value when out of bounds]])`
    pub(crate) fn tensor_access(&mut self, call: &Call) -> Option<Value> {
        let [tensor, coordinates, data, optional @ ..] = call.arguments else { return None };
        let (is_read, generic) = (call.is(Spv::TensorReadARM), self.types().as_generic(tensor.ty)?);
        let (element, rank) =
            (TypeId::scalar(generic.component?), self.ir.module.constants.integer(generic.arguments[0]));
        let mask = TensorOperands::from_bits_retain(
            optional.first().and_then(|mask| self.ir.known_integer(mask.value)).unwrap_or(0) as u32,
        );
        let fallback = optional.get(1).filter(|_| mask.contains(TensorOperands::OUT_OF_BOUNDS_VALUE_ARM));
        let rules = [
            (
                tensor.memory.contains(if is_read { Memory::WRITE_ONLY } else { Memory::READ_ONLY }),
                "the tensor's memory qualifier forbids this access",
            ),
            (
                rank.is_some_and(|rank| self.types().part_count(coordinates.ty) != Some(rank as u32)),
                "there must be one coordinate for each dimension of the tensor",
            ),
            (
                data.ty != element && !(self.types().is_array(data.ty) && self.types().part(data.ty, 0) == element),
                "the data must be the tensor's scalar, or an array of it",
            ),
            (
                mask.contains(TensorOperands::OUT_OF_BOUNDS_VALUE_ARM) && !is_read,
                "only a read can have a value for what is out of bounds",
            ),
            (
                mask.contains(TensorOperands::OUT_OF_BOUNDS_VALUE_ARM) && fallback.is_none(),
                "the value for what is out of bounds is missing",
            ),
            (
                fallback.is_some_and(|value| value.ty != element || value.value.as_const().is_none()),
                "the value for what is out of bounds must be a constant of the tensor's scalar",
            ),
        ];
        if let Some(rule) = rules.iter().find(|rule| rule.0) {
            self.report.error(codes::ARGUMENT, call.site.range, rule.1);
            return None;
        }
        let mut operands = vec![tensor.value, coordinates.value];
        operands.extend((!is_read).then_some(data.value));
        operands.extend((!mask.is_empty()).then_some(Value::Literal(mask.bits())));
        operands.extend(fallback.map(|value| value.value));
        Some(self.emit_variant(call, call.opcode(), call.ty, &operands, Vec::new()))
    }
}
