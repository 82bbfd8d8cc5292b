//! Running a compiler that takes glslc's flags, and the SPIR-V validator.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, ExitStatus, Output};

use anyhow::{Context, Result, bail, ensure};

use crate::Shader;

/// What one run of a compiler did.
pub struct Outcome {
    pub status: ExitStatus,
    pub stderr: String,
    /// The output file, if there was one.
    pub module: Option<Vec<u8>>,
}

impl Outcome {
    /// The module of a run that succeeded.
    pub fn into_module(self) -> Result<Vec<u8>> {
        match self.module {
            Some(module) if self.status.success() => Ok(module),
            _ => bail!("no module ({})\n{}", self.status, self.stderr.trim_end()),
        }
    }
}

/// Compiles with the shader's own flags and then `extra_flags`. The compiler runs in the shader's
/// folder, so that neither messages nor modules hold the path of the checkout.
pub fn compile(compiler: impl AsRef<OsStr>, shader: &Shader, extra_flags: &[&str]) -> Result<Outcome> {
    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("out.spv");
    let mut command = Command::new(compiler);
    command.current_dir(shader.path.parent().context("the shader has no folder")?);
    command.args(shader.inner_stage().map(|stage| format!("-fshader-stage={stage}")));
    command.args(shader.flags()).args(extra_flags).args(shader.path.file_name()).arg("-o").arg(&output);
    let Output { status, stderr, .. } = run(&mut command)?;
    Ok(Outcome { status, stderr: String::from_utf8_lossy(&stderr).into_owned(), module: std::fs::read(output).ok() })
}

/// Runs `spirv-val` for the target that the compiler's `flags` select.
pub fn validate(module: &[u8], flags: &[&str]) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, module)?;
    let mut command = Command::new("spirv-val");
    // Scalar layout is a feature of the device, which a module does not declare.
    command.args(["--target-env", validator_target(flags), "--scalar-block-layout"]).arg(file.path());
    let output = run(&mut command)?;
    ensure!(output.status.success(), "spirv-val: {}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(())
}

fn validator_target<'a>(flags: &[&'a str]) -> &'a str {
    let last = |prefix| flags.iter().rev().find_map(|flag| flag.strip_prefix(prefix));
    match (last("--target-env=").unwrap_or("vulkan"), last("--target-spv=")) {
        ("opengl" | "opengl4.5", _) => "opengl4.5",
        ("vulkan" | "vulkan1.0", Some("spv1.1" | "spv1.2" | "spv1.3")) => "vulkan1.1",
        ("vulkan" | "vulkan1.0" | "vulkan1.1", Some("spv1.4")) => "vulkan1.1spv1.4",
        ("vulkan" | "vulkan1.0" | "vulkan1.1", Some("spv1.5")) => "vulkan1.2",
        ("vulkan" | "vulkan1.0" | "vulkan1.1" | "vulkan1.2", Some("spv1.6")) => "vulkan1.3",
        ("vulkan", _) => "vulkan1.0",
        (environment, _) => environment,
    }
}

fn run(command: &mut Command) -> Result<Output> {
    command.output().with_context(|| format!("cannot run {}", Path::new(command.get_program()).display()))
}
