//! The functions that concern no shader.

use std::ffi::{c_char, c_int, c_void};

use crate::boundary::{Out, guarded, slice, store};
use crate::text;

#[repr(C)]
struct Version {
    numbers: [c_int; 3],
    flavor: *const c_char,
}

#[unsafe(no_mangle)]
extern "C" fn glslang_get_version(version: Out<Version>) {
    store(version, Version { numbers: [16, 6, 0], flavor: c"".as_ptr() });
}

/// There is no state to set up.
#[unsafe(no_mangle)]
extern "C" fn glslang_initialize_process() -> c_int {
    true.into()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_finalize_process() {}

#[unsafe(no_mangle)]
unsafe extern "C" fn glslc_rs_disassemble(
    words: *const u32,
    count: usize,
    receive: Option<unsafe extern "C" fn(*mut c_void, *const c_char)>,
    context: *mut c_void,
) {
    let Some(receive) = receive else { return };
    // SAFETY: the header asks for that many words.
    let words = unsafe { slice(words, count) };
    let assembly = text::to_c(&guarded(|| glslc_rs::disassemble(words)).unwrap_or_default());
    // SAFETY: the text outlives the call.
    unsafe { receive(context, assembly.as_ptr()) }
}
