//! What an instruction does besides giving its result, which decides what a pass may do with it.

use catalog::{Effect, Memory};
use ir::{Function, Inst, Module, Op};

/// Whether an access with these qualifiers must happen exactly as it is written.
pub fn is_ordered(memory: Memory) -> bool {
    memory.intersects(Memory::ANY_COHERENT | Memory::NON_PRIVATE | Memory::VOLATILE)
}

/// The effect of anything but a marker or a jump.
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
        _ => Effect::Pure,
    }
}
