//! What an instruction does besides giving its result. Whatever drops, moves or speculates code asks here.

use catalog::{Effect, Memory};
use spirv::{Op as Spv, StorageClass};

use crate::{Function, Inst, Module, Op, Value};

/// Whether an access with these qualifiers must happen exactly as it is written.
pub fn is_ordered(memory: Memory) -> bool {
    memory.intersects(Memory::ANY_COHERENT | Memory::NON_PRIVATE | Memory::VOLATILE)
}

/// The effect of an instruction. A marker or a jump inside the function has none of its own.
pub fn effect(module: &Module, function: &Function, inst: &Inst) -> Effect {
    match inst.op {
        Op::Intrinsic(id) => match module.intrinsics[id].effect {
            Effect::Terminates => Effect::Terminates,
            Effect::Writes => Effect::Writes,
            _ if is_ordered(inst.memory) => Effect::Writes,
            _ if function.operands[inst.operands].iter().any(|&operand| function.is_place(operand)) => Effect::Reads,
            declared => declared,
        },
        Op::Load if !is_ordered(inst.memory) => Effect::Reads,
        Op::Load | Op::Store | Op::Call(_) => Effect::Writes,
        Op::Return | Op::Unreachable => Effect::Terminates,
        Op::Nop | Op::Core(_) | Op::Math(_) | Op::Access | Op::Deref | Op::ArrayLength | Op::Phi | Op::Note(_) => {
            Effect::Pure
        }
        Op::If(_) | Op::Else | Op::EndIf | Op::Switch(_) | Op::Case | Op::EndSwitch => Effect::Pure,
        Op::Loop(_) | Op::BreakUnless | Op::Continuing | Op::EndLoop | Op::Break | Op::Continue => Effect::Pure,
    }
}

/// Whether an instruction can be left out if nothing uses its result.
pub fn is_removable(module: &Module, function: &Function, inst: &Inst) -> bool {
    !matches!(effect(module, function, inst), Effect::Writes | Effect::Terminates)
}

/// Whether an instruction may run where the shader would have skipped it: it has no effect, and is defined for
/// all values of its operands and all specializations.
pub fn is_speculatable(module: &Module, function: &Function, inst: &Inst) -> bool {
    let is_below = |value: Value, bound: Option<u32>| {
        let known = value.as_const().and_then(|id| module.constants.integer(id));
        known.zip(bound).is_some_and(|(known, bound)| (0..bound.into()).contains(&known))
    };
    let part_count = |whole| module.types.part_count(module.type_of(function, whole));
    match (inst.op, &function.operands[inst.operands]) {
        (Op::Nop, _) | (Op::Access, [_, Value::Literal(_)]) => true,
        (Op::Access, &[whole, index]) => is_below(index, part_count(whole)),
        (Op::Load, &[place]) => inst.memory.is_empty() && is_always_readable(module, function.root(place)),
        (Op::Core(Spv::CompositeExtract), &[whole, _]) => part_count(whole).is_some(),
        (Op::Core(Spv::ShiftLeftLogical | Spv::ShiftRightLogical | Spv::ShiftRightArithmetic), &[_, count]) => {
            is_below(count, module.types.component(inst.ty).map(|scalar| scalar.bits()))
        }
        // All invocations of a scope must run an operation on a cooperative type together.
        (Op::Core(op), _) => is_total(op) && module.types.as_generic(inst.ty).is_none(),
        _ => false,
    }
}

/// Memory behind a descriptor or a reference need not be there unless the shader really reads it.
fn is_always_readable(module: &Module, root: Value) -> bool {
    let classes = [StorageClass::Private, StorageClass::Input, StorageClass::PushConstant];
    match root {
        Value::Global(id) => classes.iter().any(|&class| module.globals[id].class == class),
        _ => matches!(root, Value::Local(_) | Value::Param(_)),
    }
}

/// Whether an operation is defined for all operands. Integer division and float-to-integer conversion are not.
fn is_total(op: Spv) -> bool {
    use Spv::*;
    #[rustfmt::skip]
    let is_listed = matches!(op,
        IAdd | ISub | IMul | SNegate | FAdd | FSub | FMul | FDiv | FNegate | Not | BitwiseAnd | BitwiseOr | BitwiseXor
            | VectorTimesScalar | MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | Dot | Transpose
            | LogicalAnd | LogicalOr | LogicalNot | LogicalEqual | LogicalNotEqual | Any | All | Select | IsNan | IsInf
            | Bitcast | SConvert | UConvert | FConvert | ConvertSToF | ConvertUToF | ConvertPtrToU | CopyObject
            | CompositeInsert | CompositeConstruct | VectorShuffle | IEqual | INotEqual | ULessThan | SLessThan
            | UGreaterThan | SGreaterThan | ULessThanEqual | SLessThanEqual | UGreaterThanEqual | SGreaterThanEqual
            | FOrdEqual | FUnordNotEqual | FOrdLessThan | FOrdGreaterThan | FOrdLessThanEqual | FOrdGreaterThanEqual
    );
    is_listed
}
