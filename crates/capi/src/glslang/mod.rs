//! glslang's functions, which the headers in `include/glslang` document.
//!
//! glslang keeps a syntax tree from one step to the next. Here a shader keeps its text, its options and what it
//! included, and each step compiles those anew.

mod generate;
mod gl_types;
mod includes;
mod input;
mod options;
mod process;
mod program;
mod reflection;
mod resources;
mod setters;
mod shader;
mod source;

use std::ffi::CString;

use crate::boundary::{INTERNAL_ERROR, guarded};

/// Lines for a log, of which one at least is an error.
struct Failure(String);

impl Failure {
    fn because(reason: impl std::fmt::Display) -> Self {
        Self(format!("ERROR: {reason}\n"))
    }
}

/// Runs a step that gives its warnings, and leaves all that it has to say in `log`.
fn logged(log: &mut CString, step: impl FnOnce() -> Result<String, Failure>) -> bool {
    let outcome = guarded(step).unwrap_or_else(|| Err(Failure::because(INTERNAL_ERROR)));
    let (Ok(lines) | Err(Failure(lines))) = &outcome;
    *log = crate::text::to_c(lines);
    outcome.is_ok()
}
