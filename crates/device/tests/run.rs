//! Each shader in `testdata/run` must write the words of its `// OUTPUT:` comments, and no others.
//!
//! `// INPUT:` comments fill binding 1. A word is a decimal or hexadecimal integer, or a float with a point.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail, ensure};
use glslc_rs::{BufferLayout, Compiler, Optimization, Target};
use testkit::{Shader, check_each};

#[test]
#[ignore = "needs a Vulkan 1.3 device (lavapipe will do), and spirv-val on PATH"]
fn shaders_compute_the_specified_values() {
    check_values(|compiler| compiler);
}

#[test]
#[ignore = "needs a Vulkan 1.3 device (lavapipe will do), and spirv-val on PATH"]
fn optimized_shaders_compute_them_too() {
    check_values(|compiler| compiler.optimization(Optimization::Speed));
}

/// A shader that WebGPU cannot express is left to the tests above.
#[test]
#[ignore = "needs a Vulkan 1.3 device (lavapipe will do), and spirv-val on PATH"]
fn shaders_for_webgpu_compute_them_too() {
    let count = AtomicUsize::new(0);
    check_each("run", |shader| {
        let module = compiler_for(shader)?.target(Target::WebGpu).compile_file(&shader.path);
        let is_beyond =
            |error: &glslc_rs::Error| error.diagnostics().iter().any(|own| own.code == glslc_rs::code::NEEDS_TARGET);
        if module.as_ref().is_err_and(is_beyond) {
            return Ok(());
        }
        count.fetch_add(1, Ordering::Relaxed);
        check_module(shader, &module?)
    });
    assert!(count.into_inner() > 40);
}

fn check_values(options: fn(Compiler) -> Compiler) {
    check_each("run", |shader| check_module(shader, &options(compiler_for(shader)?).compile_file(&shader.path)?));
}

fn check_module(shader: &Shader, module: &glslc_rs::Module) -> Result<()> {
    let expected = words(shader, "OUTPUT")?;
    ensure!((1..=device::WORDS).contains(&expected.len()), "the OUTPUT is missing, or too long");

    let written = device::run(module.words(), &words(shader, "INPUT")?)?;
    let wrong: Vec<String> = (0..device::WORDS)
        .map(|index| (index, written[index], expected.get(index).copied().unwrap_or(0)))
        .filter(|(_, written, expected)| written != expected)
        .map(|(index, written, expected)| format!("word {index} is {}, not {}", show(written), show(expected)))
        .collect();
    ensure!(wrong.is_empty(), "{}", wrong.join("\n"));
    Ok(())
}

fn compiler_for(shader: &Shader) -> Result<Compiler> {
    shader.flags().into_iter().try_fold(Compiler::new().target(Target::Vulkan1_3), |compiler, flag| match flag {
        "-fhlsl-16bit-types" => Ok(compiler.hlsl_16bit_types(true)),
        "-fvk-use-dx-layout" => Ok(compiler.buffer_layout(BufferLayout::Direct3d)),
        "-fvk-use-scalar-layout" => Ok(compiler.buffer_layout(BufferLayout::Scalar)),
        _ => bail!("the device tests do not know the flag {flag}"),
    })
}

fn words(shader: &Shader, directive: &str) -> Result<Vec<u32>> {
    let parse = |text: &str| match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None if text.contains('.') => text.parse().ok().map(f32::to_bits),
        None => text.parse().ok().map(i32::cast_unsigned),
    };
    shader
        .directive(directive)
        .into_iter()
        .map(|text| parse(text).with_context(|| format!("bad word {text}")))
        .collect()
}

fn show(word: u32) -> String {
    format!("{} ({word:#x}, or {:?})", word.cast_signed(), f32::from_bits(word))
}
