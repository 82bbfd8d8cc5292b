//! The instructions at the start of a module, which are known last, and the joining of all sections.

use catalog::SpirvVersion;
use ir::Arguments;
use rspirv::binary::Assemble;
use rspirv::dr::{ModuleHeader, Operand};
use smallvec::SmallVec;
use spirv::{AddressingModel, BuiltIn, Capability, Decoration, ExecutionMode, MemoryModel, Op};

use crate::declare::Declarations;
use crate::section::{LONGEST_INSTRUCTION, Section};
use crate::{Error, Options, Problem, Uses};

/// No generator number is registered for this compiler, and zero is the one for that case.
const GENERATOR: u32 = 0;

pub fn assemble(
    mut declared: Declarations,
    entry: u32,
    code: &Section,
    source_text: Option<Section>,
    options: Options,
) -> Result<(Vec<u32>, Uses), Error> {
    declared.requirements.at = None;
    let modes = execution_modes(&mut declared, entry);
    declared.requirements.finish();
    declared.limit("ids", declared.bound() as usize, options.max_id_bound as usize);
    let mut source = source_text.unwrap_or_default();
    if options.keep_names && options.debug.is_none() {
        source.add_typed(
            Op::Source,
            &[Operand::SourceLanguage(options.language.0), Operand::LiteralBit32(options.language.1)],
        );
    }
    let head = head(&declared, entry, options.entry_name);
    let sections = [
        &head,
        &modes,
        &declared.strings,
        &source,
        &declared.debug_names,
        &declared.annotations,
        &declared.section,
        code,
    ];
    if let Some(error) = declared.error {
        return Err(error);
    }
    if sections.iter().any(|section| section.has_overflowed) {
        return Err(Error {
            problem: Problem::TooMany { what: "words in one instruction", limit: LONGEST_INSTRUCTION },
            at: None,
        });
    }
    let mut header = ModuleHeader::new(declared.bound());
    header.set_version(1, declared.module.target.spirv.0);
    header.generator = GENERATOR;
    let mut words = Vec::with_capacity(5 + sections.iter().map(|section| section.words.len()).sum::<usize>());
    header.assemble_into(&mut words);
    sections.iter().for_each(|section| words.extend_from_slice(&section.words));
    let Declarations { requirements, used_globals: globals, .. } = declared;
    Ok((words, Uses { constructs: requirements.constructs, capabilities: requirements.capabilities, globals }))
}

fn head(declared: &Declarations, entry: u32, name: &str) -> Section {
    let (module, requirements) = (declared.module, &declared.requirements);
    let mut head = Section::with_capacity(64);
    for capability in &requirements.capabilities {
        head.add(Op::Capability, &[capability.0]);
    }
    for extension in &requirements.extensions {
        head.add_with_text(Op::Extension, &[], extension.as_bytes());
    }
    for (set, id) in &declared.imports {
        head.add_with_text(Op::ExtInstImport, &[*id], set.as_bytes());
    }
    let has_addresses = requirements.has(Capability::PhysicalStorageBufferAddresses);
    let addressing = if has_addresses { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
    let memory = if module.uses_memory_model() { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
    head.add_typed(Op::MemoryModel, &[Operand::AddressingModel(addressing), Operand::MemoryModel(memory)]);
    let tail: SmallVec<[u32; 32]> =
        ir::string_words(name.as_bytes()).chain(declared.interface.iter().copied()).collect();
    head.add_with_tail(Op::EntryPoint, &[module.entry.model as u32, entry], &tail);
    head
}

fn execution_modes(declared: &mut Declarations, entry: u32) -> Section {
    let mut section = Section::default();
    let listed = &declared.module.entry.modes;
    for (mode, arguments) in listed {
        let op = if matches!(arguments, Arguments::Ids(_)) { Op::ExecutionModeId } else { Op::ExecutionMode };
        section.add_with_tail(op, &[entry, mode.0], &declared.argument_words(arguments));
    }
    for mode in declared.requirements.modes.iter().filter(|&mode| listed.iter().all(|other| other.0 != *mode)) {
        section.add(Op::ExecutionMode, &[entry, mode.0]);
    }
    workgroup_size(declared, entry, &mut section);
    section
}

/// From SPIR-V 1.6 on, the mode takes specialization constants. Before, a decorated constant overrides it.
fn workgroup_size(declared: &mut Declarations, entry: u32, section: &mut Section) {
    let Some(size) = declared.module.entry.workgroup_size else { return };
    let constants = &declared.module.constants;
    if declared.module.target.spirv >= SpirvVersion::V1_6 && constants.is_specializable(size.vector) {
        let ids = size.sizes.map(|id| declared.constant(id));
        return section.add_with_tail(Op::ExecutionModeId, &[entry, ExecutionMode::LocalSizeId as u32], &ids);
    }
    let defaults = size.sizes.map(|id| constants.default_integer(id).unwrap_or(1) as u32);
    section.add_with_tail(Op::ExecutionMode, &[entry, ExecutionMode::LocalSize as u32], &defaults);
    if constants.is_specializable(size.vector) {
        let vector = declared.constant(size.vector);
        declared.decorate(vector, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
    }
}
