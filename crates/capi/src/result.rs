//! `shaderc_compilation_result_t`

use std::ffi::{CString, c_char};

use glslc_rs::{Diagnostic, Severity};

use crate::text;

#[derive(Clone, Copy)]
#[repr(C)]
pub enum Status {
    Success = 0,
    InvalidStage = 1,
    CompilationError = 2,
    InternalError = 3,
    NullResult = 4,
    InvalidAssembly = 5,
    ConfigurationError = 8,
}

pub struct Outcome {
    status: Status,
    /// Words, since callers cast the bytes to them. They end with a zero, since callers print text.
    output: Vec<u32>,
    length: usize,
    message: CString,
    errors: usize,
    warnings: usize,
}

impl Outcome {
    pub fn new(status: Status, output: &[u8], diagnostics: &[Diagnostic]) -> Self {
        let word = |bytes: &[u8]| u32::from_ne_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
        Self {
            status,
            output: output.chunks(4).map(word).chain([0]).collect(),
            length: output.len(),
            message: text::to_c(&diagnostics.iter().map(|diagnostic| format!("{diagnostic:#}\n")).collect::<String>()),
            errors,
            warnings: diagnostics.len() - errors,
        }
    }

    pub fn failure(status: Status, reason: &str) -> Self {
        Self { message: text::to_c(&format!("error: {reason}\n")), errors: 1, ..Self::new(status, &[], &[]) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_release(_: Option<Box<Outcome>>) {}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_compilation_status(result: Option<&Outcome>) -> Status {
    result.map_or(Status::NullResult, |result| result.status)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_bytes(result: Option<&Outcome>) -> *const c_char {
    result.map_or(std::ptr::null(), |result| result.output.as_ptr().cast())
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_length(result: Option<&Outcome>) -> usize {
    result.map_or(0, |result| result.length)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_error_message(result: Option<&Outcome>) -> *const c_char {
    result.map_or(c"", |result| &result.message).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_num_errors(result: Option<&Outcome>) -> usize {
    result.map_or(0, |result| result.errors)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_num_warnings(result: Option<&Outcome>) -> usize {
    result.map_or(0, |result| result.warnings)
}
