//! Changed copies of the HLSL and Slang in `testdata/` must be refused or compiled, and never crash the compiler.
//!
//! Each seed changes each shader once. `SEEDS=FIRST..END` tries others, and a failure's shader is saved in `target/tmp`.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow, ensure};
use fastrand::Rng;
use glslc_rs::{Compiler, DebugInfo, Module, Optimization, Stage, Target};
use tempfile::{Builder, TempPath};
use testkit::{Shader, repository, validate};

use crate::mutator::mutate;

#[test]
fn changed_shaders_do_not_crash_the_compiler() {
    check_mutants(0..50, |_| Ok(()));
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn changed_shaders_give_valid_modules_or_none() {
    check_mutants(50..75, |module| validate(&module.to_bytes(), &["--target-env=vulkan1.3"]));
}

fn check_mutants(default_seeds: Range<u64>, check: impl Fn(&Module) -> Result<()>) {
    let mut shaders = Shader::find(&repository().join("testdata"), "").unwrap();
    // Whoever writes inline SPIR-V answers for its validity.
    shaders.retain(|shader| !shader.is_glsl() && !shader.source.contains("vk::ext_instruction"));
    let (seeds, mut accepted, mut failures) = (chosen_seeds().unwrap_or(default_seeds), 0, Vec::new());
    for (seed, shader) in seeds.clone().flat_map(|seed| shaders.iter().map(move |shader| (seed, shader))) {
        let text = mutate(&with_includes(shader), &mut Rng::with_seed(seed));
        // Saved first, because nothing runs after a hang or an overflow of the stack.
        let saved = save(shader, &text, seed);
        match compile(shader, &text, seed).and_then(|module| module.as_ref().map(&check).transpose()) {
            Ok(checked) => accepted += usize::from(checked.is_some()),
            Err(error) => failures.push(format!("{}: {error}", saved.keep().unwrap().display())),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    let tried = seeds.count() * shaders.len();
    assert!(accepted >= tried / 20, "only {accepted} of {tried} shaders compile, so little of the compiler is tried");
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text = std::env::var("SEEDS").ok()?;
    let (first, end) = text.split_once("..").expect("SEEDS is FIRST..END");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

/// Some shaders have all their code in an include.
fn with_includes(shader: &Shader) -> String {
    let expand = |line: &str| match line.strip_prefix("#include ") {
        Some(name) => std::fs::read_to_string(shader.path.with_file_name(name.trim_matches('"'))).unwrap(),
        None => format!("{line}\n"),
    };
    shader.source.lines().map(expand).collect()
}

/// Gives no module if the shader is refused in good order.
fn compile(shader: &Shader, text: &str, seed: u64) -> Result<Option<Module>> {
    let stage = shader.inner_stage().and_then(Stage::from_name).unwrap();
    let base = Compiler::new().target(Target::Vulkan1_3).stage(stage).reflect(true);
    let base = base.hlsl_16bit_types(shader.flags().contains(&"-fhlsl-16bit-types"));
    let compiler = match seed % 3 {
        0 => base,
        1 => base.optimization(Optimization::Speed),
        _ => base.debug_info(DebugInfo::NonSemantic),
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| compiler.compile_str(&shader.path.to_string_lossy(), text)));
    let outcome = outcome.map_err(|_| anyhow!("the compiler panics"))?;
    if let Err(error) = &outcome {
        ensure!(error.diagnostics().iter().all(|found| found.code_name() != "INTERNAL"), "{error}");
        ensure!(!error.to_string().contains("<library>"), "an error points into the library: {error}");
    }
    Ok(outcome.ok())
}

fn save(shader: &Shader, text: &str, seed: u64) -> TempPath {
    let ending = format!("-{seed}-{}", shader.name.replace('/', "-"));
    let file = Builder::new().prefix("mutant").suffix(&ending).tempfile_in(env!("CARGO_TARGET_TMPDIR"));
    let path = file.unwrap().into_temp_path();
    std::fs::write(&path, text).unwrap();
    path
}
