//! The images of QCOM's image processing.

use catalog::Role;
use ir::{InstFlags, Value};
use spirv::{Decoration, Op as Spv};

use crate::call::row::Call;
use crate::lowerer::Lowerer;
use crate::operand::Traits;

fn processing_flag(decoration: Decoration) -> InstFlags {
    InstFlags::DECORATIONS.iter().filter(|row| row.1 == decoration).map(|row| row.0).collect()
}

impl Lowerer<'_> {
    /// The variables behind the weights and blocks of QCOM's image processing must say what they are for.
    pub(crate) fn decorate_processed_images(&mut self, call: &Call) {
        let is_window = call.is(Spv::ImageBlockMatchWindowSADQCOM) || call.is(Spv::ImageBlockMatchWindowSSDQCOM);
        for (param, argument) in call.params.iter().zip(call.arguments) {
            let decoration = match param.role {
                Role::Weights => Decoration::WeightTextureQCOM,
                Role::Target | Role::Reference => Decoration::BlockMatchTextureQCOM,
                _ => continue,
            };
            let function = &self.ir.function;
            let operand = |value: Value, index: usize| {
                value.as_inst().map_or(value, |id| function.operands[function[id].operands][index])
            };
            let is_constructed = argument.traits.contains(Traits::CONSTRUCTED);
            let [texture, sampler] =
                [0, 1].map(|index| if is_constructed { operand(argument.value, index) } else { argument.value });
            let uses = [Some((texture, decoration)), is_window.then_some((sampler, Decoration::BlockMatchSamplerQCOM))];
            for (load, decoration) in uses.into_iter().flatten() {
                if let Some(id) = load.as_inst().filter(|&id| self.ir.function[id].op == ir::Op::Load) {
                    self.ir.function[id].flags |= processing_flag(decoration);
                }
            }
        }
    }
}
