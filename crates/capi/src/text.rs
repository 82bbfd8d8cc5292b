//! C's strings. Null is taken for empty.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};

/// # Safety
/// `start` is null, or points to `length` bytes that outlive `'a`.
pub unsafe fn bytes<'a>(start: *const c_char, length: usize) -> &'a [u8] {
    // SAFETY: by the caller's promise.
    unsafe { crate::boundary::slice(start.cast(), length) }
}

/// # Safety
/// As for [`bytes`].
pub unsafe fn counted<'a>(start: *const c_char, length: usize) -> Cow<'a, str> {
    // SAFETY: by the caller's promise.
    String::from_utf8_lossy(unsafe { bytes(start, length) })
}

/// # Safety
/// `start` is null, or points to a terminated string that outlives `'a`.
pub unsafe fn terminated_bytes<'a>(start: *const c_char) -> &'a [u8] {
    // SAFETY: by the caller's promise.
    if start.is_null() { &[] } else { unsafe { CStr::from_ptr(start) }.to_bytes() }
}

/// # Safety
/// As for [`terminated_bytes`].
pub unsafe fn terminated<'a>(start: *const c_char) -> Cow<'a, str> {
    // SAFETY: by the caller's promise.
    String::from_utf8_lossy(unsafe { terminated_bytes(start) })
}

pub fn to_c(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{FFFD}")).unwrap_or_default()
}
