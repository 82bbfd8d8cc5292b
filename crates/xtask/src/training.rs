//! Profile-guided optimization: runs an instrumented compiler on the test shaders, to learn which code is hot.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use testkit::repository;

use crate::workspace::{Products, stdout};

/// Gives the value of cargo's `--config` with which a build uses the profile. `folder` is replaced.
pub fn train(profile: &str, folder: &Path) -> Result<String> {
    let merger = profile_merger()?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    // Build scripts are instrumented too, and their counts must stay apart.
    let config = with_flag("-Cprofile-generate", &folder.join("build"))?;
    let built = Products::build(&["build", "--profile", profile, "-p", "glslc-rs", "--config", &config])?;
    let (compiler, counts) = (built.find(&format!("glslc-rs{EXE_SUFFIX}"))?, folder.join("counts"));
    fs::create_dir_all(folder)?;
    fs::write(folder.join("calls"), calls()?)?;
    // A shader that fails only makes the code for its error count as used.
    let mut run = Command::new(compiler);
    run.args(["-j1", "--batch", "calls"]).current_dir(folder).env("LLVM_PROFILE_FILE", &counts);
    run.stderr(Stdio::null()).status()?;
    ensure!(folder.join("a.spv").exists(), "the instrumented compiler wrote no module");
    stdout(Command::new(merger).arg("merge").arg(counts).arg("-o").arg(folder.join("profile")))?;
    with_flag("-Cprofile-use", &folder.join("profile"))
}

fn calls() -> Result<String> {
    let mut calls = String::new();
    for folder in ["testdata/golden", "testdata/run"] {
        for shader in testkit::Shader::find(&repository().join(folder), "")? {
            for level in ["-O0", "-O"] {
                let mut arguments = vec![shader.path.display().to_string(), level.to_owned()];
                arguments.extend(shader.flags().into_iter().map(str::to_owned));
                calls += &(serde_json::to_string(&serde_json::json!({ "arguments": arguments }))? + "\n");
            }
        }
    }
    Ok(calls)
}

fn with_flag(flag: &str, path: &Path) -> Result<String> {
    Ok(format!("build.rustflags=[{}]", serde_json::to_string(&format!("{flag}={}", path.display()))?))
}

fn profile_merger() -> Result<PathBuf> {
    let libraries = String::from_utf8(stdout(Command::new("rustc").args(["--print", "target-libdir"]))?)?;
    let merger = Path::new(libraries.trim()).with_file_name(format!("bin/llvm-profdata{EXE_SUFFIX}"));
    merger.exists().then_some(merger).context("llvm-profdata is missing: run `rustup component add llvm-tools`")
}
