//! The functions that give a program's modules.

use std::ffi::{c_char, c_int};
use std::io::Write;

use glslc_rs::{DebugInfo, Optimization};

use super::input::STAGES;
use super::program::{Output, Program};
use super::{Failure, logged};
use crate::enums;

/// The start of `glslang_spv_options_t`. The rest has no effect, and older headers lack it.
#[derive(Default)]
#[repr(C)]
struct SpirvOptions {
    generates_debug_info: bool,
    strips_debug_info: bool,
    disables_optimizer: bool,
    optimizes_size: bool,
    optimizes_speed: bool,
    disassembles: bool,
    validates: bool,
    emits_non_semantic_info: bool,
    emits_non_semantic_source: bool,
}

impl SpirvOptions {
    fn output(&self) -> Output {
        let optimization = match self {
            Self { disables_optimizer: false, optimizes_size: true, .. } => Optimization::Size,
            Self { disables_optimizer: false, optimizes_speed: true, .. } => Optimization::Speed,
            _ => Optimization::None,
        };
        let debug_info = match self {
            Self { strips_debug_info: true, .. } => DebugInfo::None,
            Self { emits_non_semantic_source: true, .. } => DebugInfo::NonSemanticWithSource,
            Self { emits_non_semantic_info: true, .. } => DebugInfo::NonSemantic,
            Self { generates_debug_info: true, .. } => DebugInfo::Lines,
            // Engines find resources by their names, which glslang's optimizer keeps.
            _ if optimization != Optimization::None => DebugInfo::Names,
            _ => DebugInfo::Standard,
        };
        Output { optimization, debug_info, is_verified: self.validates, is_needed: true }
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_generate(program: Option<&mut Program>, stage: c_int) {
    glslang_program_SPIRV_generate_with_options(program, stage, None);
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_generate_with_options(
    program: Option<&mut Program>,
    stage: c_int,
    options: Option<&SpirvOptions>,
) {
    let Some(Program { linking, words, messages, .. }) = program else { return };
    words.clear();
    logged(messages, || {
        let linked = linking.program(options.unwrap_or(&SpirvOptions::default()).output())?;
        let module = enums::row(&STAGES, stage).and_then(|stage| linked.module(stage));
        let module = module.ok_or_else(|| Failure::because("the program has no shader of that stage"))?;
        words.extend_from_slice(module.words());
        if options.is_some_and(|options| options.disassembles) {
            _ = std::io::stdout().write_all(module.disassemble().as_bytes());
        }
        Ok(String::new())
    });
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_size(program: Option<&Program>) -> usize {
    program.map_or(0, |program| program.words.len())
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_ptr(program: Option<&mut Program>) -> Option<std::ptr::NonNull<u32>> {
    std::ptr::NonNull::new(program.filter(|program| !program.words.is_empty())?.words.as_mut_ptr())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslang_program_SPIRV_get(program: Option<&Program>, room: *mut u32) {
    if let Some(Program { words, .. }) = program.filter(|_| !room.is_null()) {
        // SAFETY: the header asks for room for the module.
        unsafe { room.copy_from_nonoverlapping(words.as_ptr(), words.len()) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_messages(program: Option<&Program>) -> *const c_char {
    program.filter(|program| !program.messages.is_empty()).map_or(std::ptr::null(), |program| program.messages.as_ptr())
}
