//! glslang's way of finding includes, which also looks beside each file on the way to the directive.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use glslc_rs::{FileIncluder, Include, IncludeRequest, IncludeStyle, Includer};

/// Serves one compilation.
pub struct NestedIncluder {
    dirs: Vec<PathBuf>,
    /// The folder of each file that is being read, outermost first.
    open_dirs: Mutex<Vec<PathBuf>>,
}

impl NestedIncluder {
    pub fn new(dirs: Vec<PathBuf>) -> Self {
        Self { dirs, open_dirs: Mutex::default() }
    }
}

impl Includer for NestedIncluder {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        let mut open_dirs = self.open_dirs.lock().unwrap_or_else(PoisonError::into_inner);
        open_dirs.truncate(request.depth - 1);
        let outer_dirs = open_dirs.iter().rev().filter(|_| request.style == IncludeStyle::Quoted);
        let files = outer_dirs.chain(&self.dirs).fold(FileIncluder::new(), FileIncluder::dir);
        open_dirs.extend(request.from_path.parent().map(Path::to_owned));
        files.include(request)
    }
}
