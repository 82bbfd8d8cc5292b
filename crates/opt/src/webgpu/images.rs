//! Finds the optional operands of an image instruction.

use ir::Value;
use spirv::ImageOperands;

/// The position of the first operand for one bit of the mask. Up to the offsets, each bit has one, but the gradient two.
pub fn optional_operand(operands: &[Value], bit: ImageOperands) -> Option<usize> {
    let (position, mask) = operands.iter().enumerate().find_map(|(position, operand)| match *operand {
        Value::ImageOperands(mask) if mask & bit.bits() != 0 => Some((position, mask)),
        _ => None,
    })?;
    let earlier = mask & (bit.bits() - 1);
    Some(position + 1 + (earlier.count_ones() + (earlier & ImageOperands::GRAD.bits()).count_ones()) as usize)
}
