//! `cargo xtask install`: lays out the binary, the headers and the libraries as the tools that they replace do.

mod libraries;
mod packages;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

const BINARY: &str = "glslc-rs";
/// What cargo names the C API's static library.
const ARCHIVE: &str = "libshaderc_shared.a";
/// Under each of these names, the binary takes that tool's flags.
const TOOLS: [&str; 5] = ["glslc", "glslang", "glslangValidator", "dxc", "slangc"];

pub struct Options {
    pub prefix: PathBuf,
    pub profile: String,
    pub links_tools: bool,
}

pub fn run(Options { prefix, profile, links_tools }: Options) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this lays out a prefix only on Linux: docs/c-api.md has the way without one");
    let built = build(&profile)?;
    copy(&built.binary, &prefix.join("bin").join(BINARY))?;
    if links_tools {
        TOOLS.iter().try_for_each(|tool| link(BINARY, &prefix.join("bin").join(tool)))?;
    }
    copy_folder(&testkit::repository().join("crates/capi/include"), &prefix.join("include"))?;
    libraries::install(&built.archive, &prefix.join("lib"))?;
    packages::install(&prefix.join("lib"))
}

struct Built {
    binary: PathBuf,
    archive: PathBuf,
}

/// Cargo says where its products are, since its configuration can move them.
fn build(profile: &str) -> Result<Built> {
    let mut cargo = crate::cargo();
    cargo.args(["build", "--locked", "--package=glslc-rs", "--package=glslc-rs-capi", "--profile", profile]);
    let output = cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the build failed");
    let mut products = Vec::new();
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>() {
        let message = message?;
        let files = message["filenames"].as_array().into_iter().flatten();
        products.extend(files.filter_map(|file| file.as_str().map(PathBuf::from)));
    }
    let find = |name| products.iter().find(|path| path.ends_with(name)).with_context(|| format!("no {name} was built"));
    Ok(Built { binary: find(BINARY)?.clone(), archive: find(ARCHIVE)?.clone() })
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

fn copy(from: &Path, to: &Path) -> Result<()> {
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

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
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
