//! Rewrites a module for Vulkan into the forms that WebGPU has. All calls are inlined first, so that only the entry point has code.

mod constants;
mod samplers;
mod varyings;

use catalog::Memory;
use ir::Module;
use source::{Names, Symbol};

use crate::expose::{clean, inline_all};

use crate::{Budget, checked, dead};

/// What a user must be told.
#[derive(Default)]
pub struct Adapted {
    /// The specialization constants that keep their defaults for good, with their ids.
    pub frozen: Vec<(Symbol, u32)>,
    /// The token of each resource whose binding another has too.
    pub collisions: Vec<u32>,
}

pub fn for_webgpu(module: &mut Module, names: &mut Names) -> Adapted {
    let mut adapted = Adapted::default();
    allow_reading_buffers(module);
    inline_all(module, Budget::FOR_VALIDITY, |ir| {
        clean(ir);
        checked(ir, "varyings", |ir| varyings::split(ir, names));
        checked(ir, "samplers", |ir| samplers::split(ir, names));
        checked(ir, "dead", dead::run);
        adapted.frozen = checked(ir, "constants", constants::settle);
    });
    Adapted { collisions: samplers::collisions(module), ..adapted }
}

/// WebGPU has no buffer that can only be written.
fn allow_reading_buffers(module: &mut Module) {
    for id in module.globals.ids() {
        if module.types.block(module.types.innermost(module.globals[id].ty)).is_some() {
            module.globals[id].memory -= Memory::WRITE_ONLY;
        }
    }
    for id in module.types.structs.ids() {
        module.types.structs[id].members.iter_mut().for_each(|member| member.memory -= Memory::WRITE_ONLY);
    }
}
