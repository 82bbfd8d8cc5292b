//! Includes through C callbacks.

use std::ffi::{c_char, c_int, c_void};
use std::io;

use glslc_rs::{Include, IncludeRequest, IncludeStyle, Includer};

use crate::text;

/// The values of `shaderc_include_type`.
const RELATIVE: c_int = 0;
const STANDARD: c_int = 1;

#[repr(C)]
pub struct IncludeResult {
    source_name: *const c_char,
    source_name_length: usize,
    content: *const c_char,
    content_length: usize,
    user_data: *mut c_void,
}

pub type Resolve = unsafe extern "C" fn(*mut c_void, *const c_char, c_int, *const c_char, usize) -> *mut IncludeResult;
pub type Release = unsafe extern "C" fn(*mut c_void, *mut IncludeResult);

pub struct Callbacks {
    pub resolve: Option<Resolve>,
    pub release: Option<Release>,
    pub user_data: *mut c_void,
}

// SAFETY: `user_data` is only handed back to the callbacks, on the threads on which their owner compiles.
unsafe impl Send for Callbacks {}
// SAFETY: as for `Send`.
unsafe impl Sync for Callbacks {}

impl Includer for Callbacks {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        // As in libshaderc, a name in quotes that is not found nearby is asked for again as a standard one.
        match request.style {
            IncludeStyle::Quoted => self.ask(request, RELATIVE).or_else(|_| self.ask(request, STANDARD)),
            _ => self.ask(request, STANDARD),
        }
    }
}

impl Callbacks {
    pub const NONE: Self = Self { resolve: None, release: None, user_data: std::ptr::null_mut() };

    fn ask(&self, request: &IncludeRequest<'_>, style: c_int) -> io::Result<Include> {
        let resolve = self.resolve.ok_or_else(|| io::Error::other("the options have no include callbacks"))?;
        let (path, from) = (text::to_c(request.path), text::to_c(request.from));
        // SAFETY: the header binds the callbacks to give null, or a result that is valid until it is released.
        unsafe {
            let result = resolve(self.user_data, path.as_ptr(), style, from.as_ptr(), request.depth);
            let include = result.as_ref().ok_or_else(|| io::Error::other("the callback gave no result"))?.copy();
            if let Some(release) = self.release {
                release(self.user_data, result);
            }
            include
        }
    }
}

impl IncludeResult {
    /// # Safety
    /// The strings are valid for their lengths.
    unsafe fn copy(&self) -> io::Result<Include> {
        // SAFETY: by the caller's promise.
        let (name, content) = unsafe {
            (text::counted(self.source_name, self.source_name_length), text::bytes(self.content, self.content_length))
        };
        if name.is_empty() {
            return Err(io::Error::other(String::from_utf8_lossy(content)));
        }
        Ok(Include::new(name, content))
    }
}
