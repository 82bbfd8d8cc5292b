//! Includes through C callbacks. Those may be gone once a shader is parsed, so their answers are kept.

use std::collections::HashMap;
use std::ffi::{c_char, c_int, c_void};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glslc_rs::{FileIncluder, Include, IncludeRequest, IncludeStyle, Includer};

use super::source::UNNAMED;
use crate::text;

#[repr(C)]
struct IncludeResult {
    name: *const c_char,
    data: *const c_char,
    length: usize,
}

type Find = unsafe extern "C" fn(*mut c_void, *const c_char, *const c_char, usize) -> *mut IncludeResult;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Callbacks {
    system: Option<Find>,
    local: Option<Find>,
    free: Option<unsafe extern "C" fn(*mut c_void, *mut IncludeResult) -> c_int>,
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    path: String,
    style: IncludeStyle,
    /// None for the shader itself, which can be renamed.
    from: Option<String>,
    depth: usize,
}

impl Question {
    fn of(&IncludeRequest { path, style, from, depth, .. }: &IncludeRequest) -> Self {
        Self { path: path.to_owned(), style, from: (depth > 1).then(|| from.to_owned()), depth }
    }
}

/// Its clones share the answers.
#[derive(Clone, Default)]
pub struct Answers(Arc<Mutex<HashMap<Question, Include>>>);

impl Answers {
    fn lock(&self) -> MutexGuard<'_, HashMap<Question, Include>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Includer for Answers {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        let answer = self.lock().get(&Question::of(request)).cloned();
        answer.ok_or_else(|| io::Error::other("it was not included when the shader was parsed"))
    }
}

pub struct Recorder {
    pub callbacks: Callbacks,
    pub context: *mut c_void,
    /// What preprocessing has already asked for.
    pub earlier: Answers,
    pub answers: Answers,
}

// SAFETY: a recorder serves one call, and `context` is only handed back to the callbacks on that call's thread.
unsafe impl Send for Recorder {}
// SAFETY: as for `Send`.
unsafe impl Sync for Recorder {}

impl Includer for Recorder {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        let found = self.earlier.include(request).or_else(|_| self.find(request))?;
        self.answers.lock().insert(Question::of(request), found.clone());
        Ok(found)
    }
}

impl Recorder {
    fn find(&self, request: &IncludeRequest) -> io::Result<Include> {
        let Callbacks { system, local, .. } = self.callbacks;
        if system.or(local).is_none() {
            return FileIncluder::new().dir(".").include(request);
        }
        let mut reason = String::new();
        for find in local.filter(|_| request.style == IncludeStyle::Quoted).into_iter().chain(system) {
            match self.ask(find, request) {
                Ok(found) => return Ok(found),
                Err(own) if reason.is_empty() => reason = own,
                Err(_) => {}
            }
        }
        Err(io::Error::other(if reason.is_empty() { "the includer does not have it" } else { &reason }))
    }

    /// The reason for a failure may be empty.
    fn ask(&self, find: Find, request: &IncludeRequest) -> Result<Include, String> {
        let from = if request.depth == 1 && request.from == UNNAMED { "" } else { request.from };
        let (path, from) = (text::to_c(request.path), text::to_c(from));
        // SAFETY: the header binds the callbacks to give null, or a result that is valid until it is freed.
        unsafe {
            let result = find(self.context, path.as_ptr(), from.as_ptr(), request.depth);
            let &IncludeResult { name, data, length } = result.as_ref().ok_or_else(String::new)?;
            let (name, data) = (text::terminated(name), text::bytes(data, length));
            let found =
                if name.is_empty() { Err(String::from_utf8_lossy(data).into()) } else { Ok(Include::new(name, data)) };
            if let Some(free) = self.callbacks.free {
                free(self.context, result);
            }
            found
        }
    }
}
