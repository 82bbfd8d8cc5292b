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
    /// Words, since callers cast the bytes to them.
    output: Vec<u32>,
    length: usize,
    message: Option<CString>,
    errors: usize,
    warnings: usize,
}

impl Outcome {
    pub fn new(status: Status, diagnostics: &[Diagnostic]) -> Self {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
        let lines: String = diagnostics.iter().map(|diagnostic| format!("{diagnostic:#}\n")).collect();
        let message = (!lines.is_empty()).then(|| text::to_c(&lines));
        Self { status, output: Vec::new(), length: 0, message, errors, warnings: diagnostics.len() - errors }
    }

    pub fn with_words(self, words: Vec<u32>) -> Self {
        Self { length: size_of_val(&words[..]), output: words, ..self }
    }

    /// Callers print text, so it ends with a zero.
    pub fn with_text(self, text: &str) -> Self {
        let word = |bytes: &[u8]| u32::from_ne_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
        Self { length: text.len(), output: text.as_bytes().chunks(4).map(word).chain([0]).collect(), ..self }
    }

    pub fn failure(status: Status, reason: &str) -> Self {
        Self { message: Some(text::to_c(&format!("error: {reason}\n"))), errors: 1, ..Self::new(status, &[]) }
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
    match result {
        None => std::ptr::null(),
        Some(result) if result.output.is_empty() => c"".as_ptr(),
        Some(result) => result.output.as_ptr().cast(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_length(result: Option<&Outcome>) -> usize {
    result.map_or(0, |result| result.length)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_error_message(result: Option<&Outcome>) -> *const c_char {
    result.and_then(|result| result.message.as_deref()).unwrap_or(c"").as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_num_errors(result: Option<&Outcome>) -> usize {
    result.map_or(0, |result| result.errors)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_num_warnings(result: Option<&Outcome>) -> usize {
    result.map_or(0, |result| result.warnings)
}
