//! The types of tensor layouts and views.

use catalog::{Generic, Scalar, codes};
use ir::{ConstId, TypeId};
use source::TokenRange;

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    /// Adds the defaults for the arguments that a layout or view leaves out, so that equal types get one id.
    pub fn complete_tensor_arguments(
        &mut self,
        kind: Generic,
        dimensions: u32,
        arguments: &mut Vec<ConstId>,
        at: TokenRange,
    ) {
        for argument in arguments
            .iter_mut()
            .filter(|argument| self.ir.module.constants[**argument].ty == TypeId::INT)
            .collect::<Vec<_>>()
        {
            *argument = self.ir.convert((*argument).into(), Scalar::U32).as_const().unwrap_or(*argument);
        }
        let constants = &mut self.ir.module.constants;
        let second = arguments.get(1).copied().unwrap_or(constants.uint(0));
        arguments.resize(arguments.len().max(2), second);
        if kind == Generic::TensorView {
            arguments[1] =
                constants.integer(second).map_or(second, |value| constants.small(Scalar::Bool, (value != 0).into()));
            arguments.extend((arguments.len() as u32 - 2..dimensions).map(|axis| constants.uint(axis)));
            arguments.truncate(2 + dimensions as usize);
            let axes: Option<Vec<i64>> = arguments[2..].iter().map(|&axis| constants.integer(axis)).collect();
            let is_permutation = axes.is_none_or(|axes| (0..dimensions.into()).all(|axis| axes.contains(&axis)));
            self.report.ensure(is_permutation, codes::BAD_TYPE, at, "a view must name each of its dimensions once");
        }
    }
}
