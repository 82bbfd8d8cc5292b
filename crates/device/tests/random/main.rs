//! Random programs must compute the same words, whether they are compiled plainly, optimized, for WebGPU, or by glslc.
//!
//! `PROGRAMS=2000` runs more of them, and `SEED=n` others.

mod expressions;
mod program;

use anyhow::{Context, Result, ensure};
use glslc_rs::{Compiler, Optimization, Target};
use testkit::Shader;

/// Starting glslc and a device costs more than a program does, so several share a shader.
const PROGRAMS_PER_SHADER: u64 = 4;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("a number"))
}

#[test]
#[ignore = "needs a Vulkan 1.3 device (lavapipe will do), and glslc and spirv-val on PATH"]
fn random_programs_agree() {
    let (first, count) = (setting("SEED", 0), setting("PROGRAMS", 24).div_ceil(PROGRAMS_PER_SHADER));
    let mut failures = 0;
    for seed in first..first + count {
        let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("random-{seed}.comp"));
        let source = program::shader(seed, PROGRAMS_PER_SHADER);
        std::fs::write(&path, &source).unwrap();
        match compare(&Shader { path: path.clone(), name: seed.to_string(), source }, seed) {
            Ok(()) => std::fs::remove_file(&path).unwrap(),
            Err(error) => {
                eprintln!("SEED={seed} ({}): {error:#}", path.display());
                failures += 1;
            }
        }
    }
    assert_eq!(failures, 0, "of {count} shaders");
}

fn compare(shader: &Shader, seed: u64) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(seed);
    let input: Vec<u32> = (0..device::WORDS).map(|_| random.u32(..) >> random.u32(..32)).collect();
    let reference = testkit::compile("glslc", shader, &["--target-env=vulkan1.3"])?.into_module()?;
    let reference: Vec<u32> = reference.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let expected = device::run(&reference, &input).context("glslc")?;
    let written = (PROGRAMS_PER_SHADER * program::INVOCATIONS) as usize;
    ensure!(!expected[..written].contains(&0), "a program wrote nothing");
    // Before SPIR-V 1.4, selections and copies are spelled differently.
    let target = if seed.is_multiple_of(2) { Target::Vulkan1_3 } else { Target::Vulkan1_1 };
    let levels = [Optimization::None, Optimization::Speed, Optimization::Size];
    for (target, optimization) in
        levels.map(|level| (target, level)).into_iter().chain([(Target::WebGpu, Optimization::None)])
    {
        let module = Compiler::new().target(target).optimization(optimization).compile_file(&shader.path)?;
        let actual = device::run(module.words(), &input).with_context(|| format!("{optimization:?}"))?;
        let wrong = actual.iter().zip(&expected).position(|(ours, theirs)| ours != theirs);
        let program = wrong.map(|word| word as u64 / program::INVOCATIONS);
        ensure!(
            program.is_none(),
            "for {target:?}, with {optimization:?} for optimization, the result of program {program:?} differs"
        );
    }
    Ok(())
}
