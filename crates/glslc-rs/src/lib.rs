//! A GLSL to SPIR-V compiler in pure Rust.
//!
//! ```
//! use glslc_rs::{Compiler, Target};
//!
//! let compiler = Compiler::new().target(Target::Vulkan1_3).define("SIZE", "64");
//! let module = compiler.compile_str("empty.comp", "#version 450\nlayout(local_size_x = SIZE) in; void main() {}")?;
//! assert_eq!(module.words()[0], 0x0723_0203);
//! # Ok::<(), glslc_rs::Error>(())
//! ```
//!
//! A [`Compiler`] holds the options. It gives a [`Module`], or an [`Error`] with all of the shader's
//! [`Diagnostic`]s. Included files come from the file system, or from an [`Includer`] of your own.
//!
//! A [`Linker`] compiles the stages of a pipeline together, and checks them against each other.
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | The binary, and all the features below. A library user turns it off |
//! | `slang` | HLSL and Slang |
//! | `link` | `Linker`, `Compiler::relaxed_rules` and `generate` |
//! | `lints` | The lints for parallel code |
//! | `webgpu` | [`Target::WebGpu`] |
//! | `assembler` | `Compiler::assemble_str`, `Compiler::assemble_file` and `disassemble` |
//! | `serde` | `Serialize` for reflection |
//!
//! Everything is `Send + Sync`. There is no global state and nothing to initialize, and no thread is
//! started.

#![warn(missing_docs)]

#[cfg(feature = "assembler")]
mod assembly;
mod backend;
mod compiler;
mod diagnostic;
#[cfg(feature = "link")]
pub mod generate;
#[cfg(feature = "slang")]
mod hlsl;
#[cfg(feature = "ide")]
#[doc(hidden)]
pub mod ide;
mod include;
mod input;
mod leniency;
mod limit;
mod lints;
mod options;
mod outcome;
mod pipeline;
#[cfg(feature = "link")]
mod program;
pub mod reflect;
mod render;
#[cfg(feature = "webgpu")]
mod webgpu;

/// The values of [`Diagnostic::code`]. A code is never reused for another kind of mistake.
pub mod code {
    pub use catalog::codes::numbers::*;
}

#[cfg(feature = "assembler")]
pub use assembly::{Assembled, disassemble};
pub use backend::{DebugInfo, Optimization};
pub use compiler::Compiler;
pub use diagnostic::{Diagnostic, Label, Location, Severity};
#[cfg(feature = "slang")]
pub use hlsl::{Bindable, BufferLayout, RegisterClass};
pub use include::{FileIncluder, Include, IncludeRequest, IncludeStyle, Includer, MemoryIncluder};
pub use limit::Limit;
pub use lints::Lint;
pub use options::{GlslVersion, Language, ResourceKind, SpirvVersion, Stage, Target, Warnings};
pub use outcome::{Checked, Error, Module, Preprocessed};
#[cfg(feature = "link")]
pub use program::{Linker, Program};
pub use render::Colors;

const _: () = {
    const fn is_thread_safe<T: Send + Sync>() {}
    const fn is_unwind_safe<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    is_thread_safe::<(Compiler, Module, Checked, Preprocessed, Error)>();
    #[cfg(feature = "link")]
    is_thread_safe::<(Linker, Program)>();
    is_unwind_safe::<(Module, Preprocessed, Error)>();
};
