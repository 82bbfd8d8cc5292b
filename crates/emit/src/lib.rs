//! From IR to SPIR-V. Nothing here knows GLSL, and the only errors are SPIR-V's own limits.
//!
//! Functions are streamed as words, starting from the entry point, and whatever they use is declared
//! on first use. So the capabilities and the entry point's interface follow from what is emitted.
//!
//! This crate is an implementation detail of `glslc-rs` and has no stable interface.

mod body;
mod debug;
mod declare;
mod disassemble;
mod preamble;
mod requirements;
mod section;

pub use disassemble::disassemble;

use ir::Module;
use source::Names;

pub use debug::{DebugLevel, DebugOptions};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub entry_name: &'a str,
    /// Whether variables, types and functions keep their names.
    pub keep_names: bool,
    /// The language and its version, for `OpSource`.
    pub language: (spirv::SourceLanguage, u32),
    pub max_id_bound: u32,
    pub debug: Option<DebugOptions<'a>>,
}

/// SPIR-V cannot express the module.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct LimitError {
    problem: Problem,
    /// The token that was being emitted, if one is to blame.
    pub at: Option<u32>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Problem {
    #[error("the shader is past SPIR-V's limit of {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error(
        "an array that a specialization constant sizes can be copied out of a block as a whole only from \
         SPIR-V 1.4 on, and only without `bool`s: copy its elements in a loop"
    )]
    SpecializedCopy,
}

pub fn emit(module: &Module, names: &Names, options: Options) -> Result<Vec<u32>, LimitError> {
    let mut declarations = declare::Declarations::new(module, names, options.keep_names);
    let entry = declarations.function(module.entry.function);
    declarations.declare_kept();
    let mut debugger = options.debug.map(|debug| debug::Debugger::new(&mut declarations, debug, options.language));
    let code = body::emit_functions(&mut declarations, debugger.as_mut());
    let source = debugger.and_then(|debugger| debugger.finish(&mut declarations));
    preamble::assemble(declarations, entry, &code, source, options)
}
