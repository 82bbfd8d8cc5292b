//! Whether the module uses the Vulkan memory model.
//!
//! A pragma asks for it, and so does the use of anything that only exists in it. That can come after
//! code that was built for the other model, and then the whole shader is checked a second time.

use ir::ModuleFeatures;

use crate::checker::Checker;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum MemoryModelUse {
    #[default]
    NotYet,
    /// Some code depends on the model being the old one.
    AssumedAbsent,
    /// That assumption has turned out to be wrong.
    Stale,
}

impl Checker<'_> {
    pub fn uses_memory_model(&mut self) -> bool {
        let is_used = self.ir.module.uses_memory_model();
        if !is_used {
            self.memory_model = MemoryModelUse::AssumedAbsent;
        }
        is_used
    }

    pub fn require_memory_model(&mut self) {
        self.ir.module.features |= ModuleFeatures::VULKAN_MEMORY_MODEL;
        if self.memory_model == MemoryModelUse::AssumedAbsent {
            self.memory_model = MemoryModelUse::Stale;
        }
    }
}
