//! `cargo xtask install`: lays out the binary, the headers and the libraries as the tools that they replace do.

mod libraries;
mod packages;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::Products;

const BINARY: &str = "glslc-rs";
/// What cargo names the C API's static library.
pub const ARCHIVE: &str = "libshaderc_shared.a";
/// Under each of these names, the binary takes that tool's flags.
const TOOLS: [&str; 5] = ["glslc", "glslang", "glslangValidator", "dxc", "slangc"];

pub struct Options {
    pub prefix: PathBuf,
    pub profile: String,
    pub links_tools: bool,
}

pub fn run(Options { prefix, profile, links_tools }: Options) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this lays out a prefix only on Linux: docs/c-api.md has the way without one");
    let built = Products::build(&["build", "--package=glslc-rs", "--package=glslc-rs-capi", "--profile", &profile])?;
    copy(built.find(BINARY)?, &prefix.join("bin").join(BINARY))?;
    if links_tools {
        TOOLS.iter().try_for_each(|tool| link(BINARY, &prefix.join("bin").join(tool)))?;
    }
    headers(&prefix)?;
    libraries(&built, &prefix)
}

pub fn headers(prefix: &Path) -> Result<()> {
    copy_folder(&testkit::repository().join("crates/capi/include"), &prefix.join("include"))
}

pub fn libraries(built: &Products, prefix: &Path) -> Result<()> {
    libraries::install(built.find(ARCHIVE)?, &prefix.join("lib"))?;
    packages::install(&prefix.join("lib"))
}

/// Makes a file beside its place and then renames it, which neither writes through a link nor harms a running program.
fn replace(path: &Path, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let steps = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let scratch = tempfile::tempdir_in(folder)?;
        let draft = scratch.path().join("draft");
        make(&draft)?;
        Ok(fs::rename(draft, path)?)
    };
    steps().with_context(|| format!("cannot install {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    replace(to, |draft| Ok(fs::copy(from, draft).map(drop)?))
}

fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, |draft| Ok(fs::write(draft, text)?))
}

/// `target` is in the same folder, so that the prefix can be moved.
fn link(target: &str, path: &Path) -> Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_file as symlink;
    replace(path, |draft| Ok(symlink(target, draft)?))
}

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let copy_entry = if entry.file_type()?.is_dir() { copy_folder } else { copy };
        copy_entry(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

fn succeed(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    ensure!(command.status().with_context(|| format!("cannot run `{program}`"))?.success(), "`{program}` failed");
    Ok(())
}
