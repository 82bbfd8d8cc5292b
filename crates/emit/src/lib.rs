//! From IR to SPIR-V. Nothing here knows GLSL, and the only errors are for what SPIR-V cannot express.
//!
//! Functions are streamed as words, starting from the entry point, and whatever they use is declared
//! on first use. So the capabilities and the entry point's interface follow from what is emitted.
//! [`Uses`] lists it, for the target's rules to be applied to. rspirv's builder holds the module: its ids,
//! capabilities, extensions, imports, memory model, entry point and modes. The streamed sections follow those.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

#[cfg(feature = "assembler")]
mod assemble;
mod body;
mod debug;
mod declare;
mod disassemble;
mod enumerants;
mod error;
mod preamble;
mod requirements;
mod section;

#[cfg(feature = "assembler")]
pub use assemble::{AssemblyError, assemble};
pub use disassemble::disassemble;

use ir::Module;
use source::Names;

pub use debug::{DebugLevel, DebugOptions};
pub use error::{Error, Problem};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub entry_name: &'a str,
    /// Whether variables, types and functions keep their names.
    pub keep_names: bool,
    /// Whether the functions that the entry point does not reach are written too.
    pub keeps_uncalled: bool,
    /// Whether blocks are saved, as by spirv-opt. Otherwise loops have the shape that glslang gives them.
    pub is_compact: bool,
    /// The language and its version, for `OpSource`.
    pub language: (spirv::SourceLanguage, u32),
    pub max_id_bound: u32,
    pub debug: Option<DebugOptions<'a>>,
}

/// What a written module turned out to have.
pub struct Uses {
    /// Each once, with the token that first called for it.
    pub constructs: Vec<(catalog::Construct, Option<u32>)>,
    pub capabilities: Vec<catalog::spv::Capability>,
    /// For each global variable, whether code names it. Vulkan calls that static use.
    pub globals: Vec<bool>,
}

pub fn emit(module: &Module, names: &Names, options: Options) -> Result<(Vec<u32>, Uses), Error> {
    let mut declarations = declare::Declarations::new(module, names, options.keep_names);
    let entry = declarations.function(module.entry.function);
    if options.keeps_uncalled {
        module.self_contained_functions().for_each(|id| _ = declarations.function(id));
    }
    declarations.declare_kept();
    let mut debugger = options.debug.map(|debug| debug::Debugger::new(&mut declarations, debug, options.language));
    let code = body::emit_functions(&mut declarations, debugger.as_mut(), options.is_compact);
    let source = debugger.and_then(|debugger| debugger.finish(&mut declarations));
    preamble::assemble(declarations, entry, &code, source, options)
}
