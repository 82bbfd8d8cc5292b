//! Tests of the library, and of the binary on the shaders in `testdata/`, as one program so that they link once.
//!
//! `SHADER=text` runs only the shaders whose path has that text.

mod codes;
mod command_line;
mod debug;
mod errors;
mod golden;
mod instructions;
mod library;
mod limits;
mod options;
mod reflection;
mod validate;

const COMPILER: &str = env!("CARGO_BIN_EXE_glslc-rs");
