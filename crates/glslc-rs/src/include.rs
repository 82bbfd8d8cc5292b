//! Where `#include` finds its files.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::input::read_bounded;

/// Finds the files that shaders include. A closure with the signature of [`include`](Self::include) is one.
pub trait Includer: Send + Sync {
    /// Gives the file that `request` asks for. An error's text is shown at the directive.
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include>;
}

impl<F: Fn(&IncludeRequest<'_>) -> io::Result<Include> + Send + Sync> Includer for F {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        self(request)
    }
}

/// How an `#include` spells its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IncludeStyle {
    /// `#include "file"`
    Quoted,
    /// `#include <file>`
    Angled,
}

/// One `#include` directive.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct IncludeRequest<'a> {
    /// What stands between the quotes or brackets.
    pub path: &'a str,
    /// Which of these it is.
    pub style: IncludeStyle,
    /// The name of the file that holds the directive.
    pub from: &'a str,
    /// The same as a path, which differs only if the name is not Unicode.
    pub from_path: &'a Path,
    /// 1 for a directive in the shader itself, 2 in a file that it includes, and so on.
    pub depth: usize,
}

impl<'a> IncludeRequest<'a> {
    /// A request as a directive in the shader `from` would make it, with which an [`Includer`] can be tested.
    pub fn new(path: &'a str, style: IncludeStyle, from: &'a str) -> Self {
        Self { path, style, from, from_path: Path::new(from), depth: 1 }
    }
}

impl IncludeRequest<'_> {
    /// The places to look in: beside the including file if the name is quoted, and then in each of `dirs`.
    pub(crate) fn candidates<'a>(&'a self, dirs: &'a [PathBuf]) -> impl Iterator<Item = PathBuf> + 'a {
        let beside = self.from_path.parent().filter(|_| self.style == IncludeStyle::Quoted);
        let absolute = Path::new(self.path).is_absolute().then_some(Path::new(""));
        absolute.or(beside).into_iter().chain(dirs.iter().map(PathBuf::as_path)).map(|dir| join(dir, self.path))
    }
}

/// Joins with a slash on Windows too, so that messages, make rules and debug information are the same everywhere.
fn join(dir: &Path, name: impl AsRef<Path>) -> PathBuf {
    let mut joined = dir.to_owned();
    // In a verbatim path, a slash separates nothing.
    if cfg!(windows)
        && dir.join("").as_os_str() != dir.as_os_str()
        && !dir.as_os_str().as_encoded_bytes().starts_with(br"\\?\")
    {
        joined.as_mut_os_string().push("/");
    }
    joined.push(name);
    joined
}

/// A file that an [`Includer`] found.
#[derive(Clone, Debug)]
pub struct Include {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) identity: String,
    pub(crate) text: Vec<u8>,
}

impl Include {
    /// `name` appears in messages and in [`Module::files`](crate::Module::files), and `#pragma once`
    /// tells files apart by it.
    pub fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        let name = name.into();
        Self { identity: name.clone(), path: name.clone().into(), name, text: text.into() }
    }

    pub(crate) fn at(path: PathBuf, text: Vec<u8>) -> Self {
        let name = path.to_string_lossy().into_owned();
        Self { identity: name.clone(), path, name, text }
    }

    /// A module is read once, by whatever path it is imported.
    pub(crate) fn module_identity(&self) -> String {
        without_dots(Path::new(&self.identity)).to_string_lossy().into_owned()
    }

    /// The name under which the file was found.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's contents.
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}

/// Reads the file system as glslc does: `"file"` is looked for beside the including file and then in
/// the include folders, and `<file>` in the include folders only.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FileIncluder {
    dirs: Vec<PathBuf>,
}

impl FileIncluder {
    /// An includer with no include folders.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an include folder, after those added earlier.
    pub fn dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.dirs.push(dir.into());
        self
    }

    pub(crate) fn has_dirs(&self) -> bool {
        !self.dirs.is_empty()
    }

    /// Gives what `read` makes of the first candidate that is there.
    pub(crate) fn search<T>(
        &self,
        request: &IncludeRequest,
        mut read: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<T> {
        for path in request.candidates(&self.dirs) {
            match read(&path) {
                Ok(found) => return Ok(found),
                // Windows reports a folder as a file that may not be read.
                Err(error) if is_absent(&error) || path.is_dir() => {}
                Err(error) => return Err(error),
            }
        }
        let is_searched = request.style == IncludeStyle::Quoted || self.has_dirs();
        let reason = if is_searched { "there is no such file" } else { "no include folder was given" };
        Err(io::Error::new(ErrorKind::NotFound, reason))
    }
}

impl Includer for FileIncluder {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        self.search(request, read_include)
    }
}

pub(crate) fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::NotADirectory)
}

pub(crate) fn read_include(path: &Path) -> io::Result<Include> {
    let mut include = Include::at(path.to_owned(), read_bounded(path)?);
    // Only `#pragma once` needs the real path, which costs a system call for each folder in it.
    if memchr::memmem::find(&include.text, b"once").is_some()
        && let Ok(real) = include.path.canonicalize()
    {
        include.identity = real.to_string_lossy().into_owned();
    }
    Ok(include)
}

/// Files held in memory. `"file"` is looked for beside the including file and then from the root, and
/// `<file>` from the root only.
///
/// ```
/// use glslc_rs::{Compiler, MemoryIncluder};
///
/// let files = MemoryIncluder::new().file("lib/size.glsl", "layout(local_size_x = 8) in;");
/// let shader = "#version 450\n#include <lib/size.glsl>\nvoid main() {}";
/// let module = Compiler::new().includer(files).compile_str("a.comp", shader)?;
/// assert_eq!(module.files(), [std::path::Path::new("lib/size.glsl")]);
/// # Ok::<(), glslc_rs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MemoryIncluder {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl MemoryIncluder {
    /// An includer with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any earlier one at that path.
    pub fn file(mut self, path: impl AsRef<Path>, text: impl Into<Vec<u8>>) -> Self {
        self.files.insert(without_dots(path.as_ref()), text.into());
        self
    }
}

impl Includer for MemoryIncluder {
    fn include(&self, request: &IncludeRequest<'_>) -> io::Result<Include> {
        let root = [PathBuf::new()];
        let found = request.candidates(&root).find_map(|path| self.files.get_key_value(&without_dots(&path)));
        let (path, text) = found.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "there is no such file"))?;
        Ok(Include::at(path.clone(), text.clone()))
    }
}

/// Resolves `.` and `..` by the spelling alone.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain = join(&plain, component),
        }
    }
    plain
}
