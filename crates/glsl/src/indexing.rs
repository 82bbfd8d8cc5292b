//! The rules for indices.

use catalog::{Feature, Stage, codes};
use interface::Builtins;
use ir::{Contents, Length, Type};
use lower::{Lowerer, Operand, Space, Traits};
use source::TokenRange;

/// Checks an index, and notes what it says about the size of an array that has none.
pub(crate) fn check_index(lower: &mut Lowerer, builtins: &Builtins, base: &Operand, index: &Operand) -> bool {
    match lower.known_integer(index) {
        Some(known) => check_known_index(lower, builtins, base, known, index.range),
        None => check_variable_index(lower, base, index),
    }
}

pub(crate) fn check_index_type(lower: &Lowerer, index: &Operand) -> bool {
    match index.ty.as_scalar().filter(|scalar| scalar.is_integer()) {
        Some(scalar) => scalar.bits() <= 32 || lower.gates().require(Feature::Indexing64, index.range),
        None => {
            lower.report().error(
                codes::INDEX,
                index.range,
                format!("an index must be an integer, not `{}`", lower.type_name(index.ty)),
            );
            false
        }
    }
}

fn check_known_index(lower: &mut Lowerer, builtins: &Builtins, base: &Operand, index: i64, at: TokenRange) -> bool {
    // glslang holds an index to the default of a specialization constant that is the whole size.
    let constants = &lower.module().constants;
    let default = match lower.types().get(base.ty) {
        Type::Array(_, Length::Specialized(id)) if matches!(constants[id].kind, ir::ConstantKind::Parameter { name, .. } if name != source::Symbol::EMPTY) => {
            constants.default_integer(id).map(|length| length as u32)
        }
        _ => None,
    };
    let length = lower.types().part_count(base.ty).or_else(|| lower.module().long_vector_length(base.ty)).or(default);
    if index < 0 || length.is_some_and(|length| index >= length.into()) {
        lower.report().error(
            codes::INDEX,
            at,
            format!("index {index} is out of range for `{}`", lower.type_name(base.ty)),
        );
        return false;
    }
    if let Type::Array(_, Length::Open(id)) = lower.types().get(base.ty) {
        let open = &mut lower.types_mut().open_lengths[id];
        open.at_least = open.at_least.max(index.min(i32::MAX.into()) as u32 + 1);
        builtins.check_length(id, index + 1, at);
    }
    true
}

fn check_variable_index(lower: &mut Lowerer, base: &Operand, index: &Operand) -> bool {
    let Type::Array(element, length) = lower.types().get(base.ty) else { return true };
    let is_block = lower.types().is_block(lower.types().innermost(element));
    let is_handle = lower.types().contents(element).contains(Contents::HANDLE);
    let is_descriptor = is_handle || is_block && matches!(base.space, Space::Uniform | Space::Buffer);
    if let (Length::Open(id), false) = (length, base.traits.contains(Traits::ANY_INDEX)) {
        if !is_descriptor {
            let message = format!("{} needs a size before it can have a variable index", lower.describe(base));
            lower.report().error(codes::ARRAY_SIZE, base.range, message);
            return false;
        }
        lower.gates().require(Feature::RuntimeDescriptorArrays, index.range);
        lower.types_mut().open_lengths[id].settled = Some(Length::Runtime);
    }
    if index.value.as_const().is_some() {
        return true;
    }
    if lower.types().contents(element).contains(Contents::ATOMIC_COUNTER) {
        lower.gates().require(Feature::DynamicCounterIndexing, index.range);
    } else if is_handle {
        lower.gates().require(Feature::DynamicOpaqueIndexing, index.range);
    } else if is_descriptor && base.space == Space::Uniform {
        lower.gates().require(Feature::DynamicBlockIndexing, index.range);
    } else if (is_descriptor || base.space == Space::Output && lower.gates().stage() == Stage::Fragment)
        && !lower.gates().has(Feature::DynamicBufferIndexing)
    {
        let is_builtin = base.variable.is_some_and(|id| lower.variable(id).traits.contains(Traits::BUILTIN));
        lower.report().ensure(
            is_builtin,
            codes::INDEX,
            index.range,
            "in ES, buffer blocks and fragment outputs need a constant index",
        );
    }
    true
}
