//! Tests of the library, and of the binary on the shaders in `testdata/`, as one program so that they link once.
//!
//! `SHADER=text` runs only the shaders whose path has that text.

mod assembly;
mod batch;
mod case;
mod claims;
mod codes;
mod command_line;
mod debug;
mod descriptors;
mod effects;
mod errors;
mod extensions;
mod folder;
mod generate;
mod golden;
mod handles;
mod hlsl_command_lines;
mod hlsl_library;
mod hlsl_limits;
mod instructions;
mod library;
mod limits;
mod linking;
mod lints;
mod locations;
mod mutation;
mod mutator;
mod opengl;
mod options;
mod programs_command_line;
mod qualifiers;
mod reflection;
mod relaxed;
mod target_rules;
mod validate;
mod webgpu;
#[cfg(windows)]
mod windows;

const COMPILER: &str = env!("CARGO_BIN_EXE_glslc-rs");
