//! One process for each shader, as a build runs them: `glslc` from `PATH` beside the release binary.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use glslc_rs_benches::{Shader, best_of, print_comparison, release_binary, shaders};

fn main() -> Result<()> {
    let binary = release_binary()?;
    let folder = tempfile::tempdir()?;
    let output = folder.path().join("out.spv");
    let (mut theirs, mut ours, mut count) = (Duration::ZERO, Duration::ZERO, 0);
    for shader in shaders()? {
        if compile("glslc", &shader, &output)? {
            theirs += best_of(2, || compile("glslc", &shader, &output))?;
            ours += best_of(2, || compile(&binary, &shader, &output))?;
            count += 1;
        }
    }
    ensure!(count > 0, "glslc compiles none of the shaders");
    print_comparison("glslc", theirs, ours, count);
    Ok(())
}

/// Whether the compiler accepts the shader.
fn compile(compiler: impl AsRef<OsStr>, shader: &Shader, output: &Path) -> Result<bool> {
    let mut command = Command::new(&compiler);
    command.arg("--target-env=vulkan1.3").arg(&shader.path).arg("-o").arg(output);
    let outcome = command.output().with_context(|| format!("cannot run {}", compiler.as_ref().display()))?;
    Ok(outcome.status.success())
}
