//! Switches the Vulkan memory model on if code that can run has something that only exists in it.

use catalog::Memory;
use ir::{Inst, Intrinsic, Module, Op};
use spirv::Capability;

pub(crate) fn settle(module: &mut Module) {
    let asks = |intrinsic: &Intrinsic| intrinsic.requirements.contains(&Capability::VulkanMemoryModel.into());
    let needs_model = |inst: &Inst| match inst.op {
        Op::Intrinsic(id) => asks(&module.intrinsics[id]),
        // The coherence of a reference variable can only be said of each access through it.
        Op::Deref if module.types.as_struct(inst.ty).is_some() => {
            inst.memory.intersects(Memory::ANY_COHERENT | Memory::NON_PRIVATE)
        }
        _ => false,
    };
    let has_references =
        module.requirements.iter().any(|row| row.0 == Capability::PhysicalStorageBufferAddresses.into());
    if module.uses_memory_model() || !has_references && !module.intrinsics.values().iter().any(asks) {
        return;
    }
    if module.functions.values().iter().flat_map(|function| &function.body).any(needs_model)
        && let Some(at) = module.find_reachable(|inst, _| needs_model(inst)).map(|inst| inst.at)
    {
        module.use_memory_model(Some(at));
    }
}
