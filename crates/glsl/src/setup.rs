//! The options of a check, and the module that they and a shader's pragmas start with.

use catalog::{ChosenLimit, SpirvVersion};
use ir::{Module, ModuleFeatures};
use preprocess::{Pragmas, Unit};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub interface: interface::Options,
    pub hlsl_offsets: bool,
    pub invert_y: bool,
    pub nan_clamp: bool,
    /// `discard` never leaves a helper invocation behind.
    pub discard_terminates: bool,
    /// Looks for what is legal but probably a mistake.
    pub lints: bool,
    /// Fills in the module's scopes, for a debugger.
    pub record_scopes: bool,
    /// Whether other units may have the rest of the stage. Then only this one is checked, and no module results.
    pub is_partial: bool,
    pub limits: Vec<ChosenLimit>,
}

impl Options {
    pub(crate) fn for_lowering(&self, has_precision: bool) -> lower::Options {
        let (invert_y, nan_clamp) = (self.invert_y, self.nan_clamp);
        lower::Options {
            combine_samplers: self.interface.combine_samplers,
            invert_y,
            nan_clamp,
            has_precision,
            precise_crosses_calls: false,
            is_all_precise: false,
        }
    }
}

pub(crate) fn new_module(unit: &Unit, options: &Options) -> Module {
    let mut module = Module::new(unit.dialect.target, spirv::ExecutionModel::Vertex);
    // Real shaders have about this many tokens for each constant, and for each struct or array.
    let [constants, types] = [16, 32].map(|tokens| (unit.tokens.len() / tokens).clamp(14, 4096));
    module.constants.reserve(constants);
    module.types.reserve(types);
    module.features.set(ModuleFeatures::HLSL_OFFSETS, options.hlsl_offsets);
    let has_class = unit.dialect.target.spirv >= SpirvVersion::V1_3 || unit.pragmas.contains(Pragmas::STORAGE_BUFFER);
    module.features.set(ModuleFeatures::STORAGE_BUFFER_CLASS, has_class);
    if unit.pragmas.contains(Pragmas::VULKAN_MEMORY_MODEL) {
        module.use_memory_model(None);
    }
    module.features.set(ModuleFeatures::REPLICATED_COMPOSITES, unit.pragmas.contains(Pragmas::REPLICATED_COMPOSITES));
    if unit.pragmas.contains(Pragmas::VARIABLE_POINTERS) {
        module.require(spirv::Capability::VariablePointers, None);
    }
    if unit.pragmas.contains(Pragmas::INDEXING_64) {
        module.require(spirv::Capability::Shader64BitIndexingEXT, None);
        module.entry.modes.push((spirv::ExecutionMode::Shader64BitIndexingEXT.into(), ir::Arguments::None));
    }
    for extension in unit.dialect.extensions.iter() {
        module.need(extension.needs(), None);
    }
    module
}
