//! Each shader in `testdata/golden` must mean what glslang's recorded module means, or, in HLSL and Slang, what its
//! comments claim.

use anyhow::{Context, Result, ensure};
use testkit::{Facts, Module, Shader, check_each, compile};

use crate::{COMPILER, claims};

#[test]
fn modules_agree_with_the_recordings_or_the_claims() {
    check_each("golden", |shader| {
        let outcome = compile(COMPILER, shader, &[])?;
        ensure!(outcome.stderr.is_empty(), "the compiler is not silent:\n{}", outcome.stderr);
        let ours = Facts::of(&Module::parse(&outcome.into_module()?)?);
        if shader.is_glsl() { check_recording(shader, &ours) } else { claims::check(&shader.source, &ours) }
    });
}

fn check_recording(shader: &Shader, ours: &Facts) -> Result<()> {
    let recording = std::fs::read(shader.recording()).context("no recording: run `cargo xtask record`")?;
    let differences = ours.differences_from(&Facts::of(&Module::parse(&recording)?));
    ensure!(differences.is_empty(), "- only glslang's, + only ours:\n{}", differences.join("\n"));
    Ok(())
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    check_each("golden", |shader| {
        let module = || compile(COMPILER, shader, &[])?.into_module();
        ensure!(module()? == module()?, "two runs gave different modules");
        Ok(())
    });
}
