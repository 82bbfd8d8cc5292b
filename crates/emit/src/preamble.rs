//! The instructions at the start of a module, which are known last, and the joining of all sections.

use catalog::{SpirvVersion, spv};
use ir::Arguments;
use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Instruction, Operand};
use spirv::{AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, MemoryModel, Op};

use crate::declare::Declarations;
use crate::section::{LONGEST_INSTRUCTION, Section};
use crate::{Error, Options, Problem, Uses};

/// No generator number is registered for this compiler, and zero is the one for that case.
pub const GENERATOR: u32 = 0;

pub fn assemble(
    mut declared: Declarations,
    entry: u32,
    code: &Section,
    source_text: Option<Section>,
    options: Options,
) -> Result<(Vec<u32>, Uses), Error> {
    declared.requirements.at = None;
    add_execution_modes(&mut declared, entry);
    declared.requirements.finish();
    add_requirements(&mut declared);
    declared.builder.entry_point(declared.module.entry.model, entry, options.entry_name, &declared.interface);
    let mut source = source_text.unwrap_or_default();
    if options.keep_names && options.debug.is_none() {
        source.add(Op::Source, &[options.language.0 as u32, options.language.1]);
    }
    let Declarations { mut builder, strings, debug_names, annotations, section, error, .. } = declared;
    builder.set_version(1, declared.module.target.spirv.0);
    let streamed = [&strings, &source, &debug_names, &annotations, &section, code];
    let words = error.map_or_else(|| join(builder, streamed, options.max_id_bound), Err)?;
    let Declarations { requirements, used_globals: globals, .. } = declared;
    Ok((words, Uses { constructs: requirements.constructs, capabilities: requirements.capabilities, globals }))
}

/// What the builder holds, and then the streamed sections.
fn join(builder: Builder, streamed: [&Section; 6], max_id_bound: u32) -> Result<Vec<u32>, Error> {
    let too_many = |what, limit| Err(Error { problem: Problem::TooMany { what, limit }, at: None });
    let mut module = builder.module();
    let mut words = Vec::with_capacity(128 + streamed.iter().map(|section| section.words.len()).sum::<usize>());
    if let Some(header) = &mut module.header {
        if header.bound > max_id_bound {
            return too_many("ids", max_id_bound as usize);
        }
        header.generator = GENERATOR;
        header.assemble_into(&mut words);
    }
    let mut has_overflowed = streamed.iter().any(|section| section.has_overflowed);
    for instruction in module.global_inst_iter() {
        let start = words.len();
        instruction.assemble_into(&mut words);
        has_overflowed |= words.len() - start > LONGEST_INSTRUCTION;
    }
    streamed.iter().for_each(|section| words.extend_from_slice(&section.words));
    if has_overflowed { too_many("words in one instruction", LONGEST_INSTRUCTION) } else { Ok(words) }
}

/// For a number that rspirv has no name for: it is newer than rspirv, or the shader spells it out.
fn unnamed(op: Op, words: impl IntoIterator<Item = u32>) -> Instruction {
    Instruction::new(op, None, None, words.into_iter().map(Operand::LiteralBit32).collect())
}

fn add_requirements(declared: &mut Declarations) {
    let Declarations { builder, requirements, module, .. } = declared;
    for &spv::Capability(number) in &requirements.capabilities {
        match Capability::from_u32(number) {
            Some(capability) => builder.capability(capability),
            None => builder.module_mut().capabilities.push(unnamed(Op::Capability, [number])),
        }
    }
    requirements.extensions.iter().for_each(|&extension| builder.extension(extension));
    let has_addresses = requirements.has(Capability::PhysicalStorageBufferAddresses);
    let addressing = if has_addresses { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
    let memory = if module.uses_memory_model() { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
    builder.memory_model(addressing, memory);
}

fn add_execution_modes(declared: &mut Declarations, entry: u32) {
    let listed = &declared.module.entry.modes;
    listed.iter().for_each(|(mode, arguments)| add_mode(declared, entry, *mode, arguments));
    for mode in std::mem::take(&mut declared.requirements.modes) {
        if listed.iter().all(|other| other.0 != mode) {
            add_mode(declared, entry, mode, &Arguments::None);
        }
    }
    add_workgroup_size(declared, entry);
}

fn add_mode(declared: &mut Declarations, entry: u32, mode: spv::ExecutionMode, arguments: &Arguments) {
    let (words, takes_ids) = (declared.argument_words(arguments), matches!(arguments, Arguments::Ids(_)));
    match ExecutionMode::from_u32(mode.0) {
        Some(mode) if takes_ids => declared.builder.execution_mode_id(entry, mode, words),
        Some(mode) => declared.builder.execution_mode(entry, mode, words),
        None => {
            let op = if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
            declared.builder.module_mut().execution_modes.push(unnamed(op, [entry, mode.0].into_iter().chain(words)));
        }
    }
}

/// From SPIR-V 1.6 on, the mode takes specialization constants. Before, a decorated constant overrides it.
fn add_workgroup_size(declared: &mut Declarations, entry: u32) {
    let Some(size) = declared.module.entry.workgroup_size else { return };
    let constants = &declared.module.constants;
    if declared.module.target.spirv >= SpirvVersion::V1_6 && constants.is_specializable(size.vector) {
        let ids = size.sizes.map(|id| declared.constant(id));
        return declared.builder.execution_mode_id(entry, ExecutionMode::LocalSizeId, ids);
    }
    let defaults = size.sizes.map(|id| constants.default_integer(id).unwrap_or(1) as u32);
    declared.builder.execution_mode(entry, ExecutionMode::LocalSize, defaults);
    if constants.is_specializable(size.vector) {
        let vector = declared.constant(size.vector);
        declared.decorate(vector, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
    }
}
