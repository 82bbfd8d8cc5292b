//! The operands that depend on the memory model, and the scopes of atomics and barriers.

use catalog::{Construct, Memory, spv};
use ir::{Inst, Op, Value};
use spirv::{Capability, ImageOperands as Mask, MemorySemantics, Op as Spv, Scope};

use super::Body;

/// Which operands of an instruction are its execution scope and its memory scope. Its semantics follow that.
fn scope_positions(op: spv::Op) -> Option<(Option<usize>, usize)> {
    let atomics = Spv::AtomicLoad as u32..=Spv::AtomicXor as u32;
    let float_atomics = [Spv::AtomicFAddEXT, Spv::AtomicFMinEXT, Spv::AtomicFMaxEXT];
    let barriers = [Spv::ControlBarrier.into(), spv::OpControlBarrierArriveEXT, spv::OpControlBarrierWaitEXT];
    match () {
        _ if atomics.contains(&op.0) || float_atomics.iter().any(|&atomic| op == atomic) => Some((None, 1)),
        _ if barriers.contains(&op) => Some((Some(0), 1)),
        _ => (op == Spv::MemoryBarrier).then_some((None, 0)),
    }
}

impl Body<'_, '_> {
    pub(super) fn note_scopes(&mut self, op: spv::Op, operands: &[Value]) {
        let Some((execution, memory)) = scope_positions(op) else { return };
        let word = |position: usize| match *operands.get(position)? {
            Value::ByMemoryModel(words) => Some(words.in_module(self.declared.module)),
            value => Some(self.declared.module.constants.default_integer(value.as_const()?)? as u32),
        };
        let orders = MemorySemantics::ACQUIRE | MemorySemantics::RELEASE | MemorySemantics::ACQUIRE_RELEASE;
        let is_ordered = word(memory + 1).is_some_and(|semantics| semantics & orders.bits() != 0);
        let (execution, memory) = (execution.and_then(word), word(memory));
        if let Some(scope) = memory.filter(|_| is_ordered) {
            self.declared.requirements.note(Construct::OrderedScope(scope));
        }
        execution.into_iter().for_each(|scope| self.declared.requirements.note(Construct::ExecutionScope(scope)));
        memory.into_iter().for_each(|scope| self.note_memory_scope(scope));
    }

    fn note_memory_scope(&mut self, scope: u32) {
        self.declared.requirements.note(Construct::MemoryScope(scope));
        if scope == Scope::Device as u32 && self.declared.module.uses_memory_model() {
            self.declared.requirements.capability(Capability::VulkanMemoryModelDeviceScope);
        }
    }

    /// The id of the scope to which an access is made available or visible.
    pub(super) fn access_scope(&mut self, scope: Scope) -> u32 {
        self.note_memory_scope(scope as u32);
        self.declared.uint(scope as u32)
    }

    /// Appends an image instruction's mask, if it has any bit, and gives the operand that must come last.
    pub(super) fn image_operands(&mut self, inst: &Inst, mask: u32, words: &mut Vec<u32>) -> Option<u32> {
        let (mut mask, mut last) = (Mask::from_bits_retain(mask), None);
        if self.declared.module.uses_memory_model() {
            mask.set(Mask::NON_PRIVATE_TEXEL, ir::effects::is_ordered(inst.memory));
            mask.set(Mask::VOLATILE_TEXEL, inst.memory.contains(Memory::VOLATILE));
            if let Some((bit, scope)) = self.texel_direction(inst).zip(ir::coherence_scope(inst.memory)) {
                mask |= bit;
                last = Some(self.access_scope(scope));
            }
        }
        words.extend((!mask.is_empty()).then_some(mask.bits()));
        last
    }

    fn texel_direction(&self, inst: &Inst) -> Option<Mask> {
        let Op::Intrinsic(id) = inst.op else { return None };
        match Spv::from_u32(self.declared.module.intrinsics[id].opcode)? {
            Spv::ImageWrite => Some(Mask::MAKE_TEXEL_AVAILABLE),
            Spv::ImageRead | Spv::ImageSparseRead => Some(Mask::MAKE_TEXEL_VISIBLE),
            _ => None,
        }
    }
}
