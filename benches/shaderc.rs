//! The warm library beside libshaderc, with and without the optimizer.
//!
//! In turns, each compiler finds the processor's caches filled by the other, as it would in a busy program.
//! In a row, it finds them as it left them.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use glslc_rs::{Optimization, Stage};
use glslc_rs_benches::{Shader, best_of, compiler, print_comparison, shaders};
use shaderc::{CompileOptions, EnvVersion, OptimizationLevel, ShaderKind, TargetEnv};

const RUNS: usize = 4;

fn main() -> Result<()> {
    let (shaders, peer) = (shaders()?, shaderc::Compiler::new()?);
    for (level, optimization) in
        [(OptimizationLevel::Zero, Optimization::None), (OptimizationLevel::Performance, Optimization::Speed)]
    {
        let (compiler, mut options) = (compiler().optimization(optimization), CompileOptions::new()?);
        options.set_target_env(TargetEnv::Vulkan, EnvVersion::Vulkan1_3 as u32);
        options.set_optimization_level(level);
        let (mut in_turns, mut in_a_row, mut count) = ([Duration::ZERO; 2], [Duration::ZERO; 2], 0);
        for Shader { name, text, stage, .. } in &shaders {
            // Only the compilers are timed, and not their ways of finding files.
            let text = match text.contains("#include") {
                true => compiler.preprocess_str(name, text)?.text().to_owned(),
                false => text.clone(),
            };
            let kind = kind(*stage)?;
            let theirs = || Ok(peer.compile_into_spirv(&text, kind, name, "main", Some(&options))?);
            let ours = || Ok(compiler.compile_str(name, &text)?);
            if theirs().is_ok() {
                let turns =
                    (0..RUNS).map(|_| Ok([best_of(1, theirs)?, best_of(1, ours)?])).collect::<Result<Vec<_>>>()?;
                let row = [best_of(RUNS, theirs)?, best_of(RUNS, ours)?];
                for side in 0..2 {
                    in_turns[side] += turns.iter().map(|turn| turn[side]).min().unwrap_or_default();
                    in_a_row[side] += row[side];
                }
                count += 1;
            }
        }
        ensure!(count > 0, "libshaderc compiles none of the shaders");
        for (order, [theirs, ours]) in [("in turns", in_turns), ("in a row", in_a_row)] {
            println!("\nOptimization: {optimization:?}, {order}");
            print_comparison("libshaderc", theirs, ours, count);
        }
    }
    Ok(())
}

fn kind(stage: Stage) -> Result<ShaderKind> {
    Ok(match stage {
        Stage::Vertex => ShaderKind::Vertex,
        Stage::TessControl => ShaderKind::TessControl,
        Stage::TessEvaluation => ShaderKind::TessEvaluation,
        Stage::Geometry => ShaderKind::Geometry,
        Stage::Fragment => ShaderKind::Fragment,
        Stage::Compute => ShaderKind::Compute,
        Stage::Task => ShaderKind::Task,
        Stage::Mesh => ShaderKind::Mesh,
        Stage::RayGeneration => ShaderKind::RayGeneration,
        Stage::Intersection => ShaderKind::Intersection,
        Stage::AnyHit => ShaderKind::AnyHit,
        Stage::ClosestHit => ShaderKind::ClosestHit,
        Stage::Miss => ShaderKind::Miss,
        Stage::Callable => ShaderKind::Callable,
        _ => bail!("libshaderc lacks the stage {stage:?}"),
    })
}
