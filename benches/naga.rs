//! The warm library beside naga, on the shaders that both compile.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use glslc_rs::Stage;
use glslc_rs_benches::{Shader, best_of, compiler, print_comparison, shaders};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const RUNS: usize = 20;

fn main() -> Result<()> {
    let compiler = compiler();
    let (mut theirs, mut ours, mut count) = (Duration::ZERO, Duration::ZERO, 0);
    for shader in shaders()? {
        // naga panics on some shaders that it does not support.
        if let Ok(Ok(time)) = std::panic::catch_unwind(|| best_of(RUNS, || compile_with_naga(&shader))) {
            theirs += time;
            ours += best_of(RUNS, || Ok(compiler.compile_str(&shader.name, &shader.text)?))?;
            count += 1;
        }
    }
    ensure!(count > 0, "naga compiles none of the shaders");
    print_comparison("naga", theirs, ours, count);
    Ok(())
}

fn compile_with_naga(shader: &Shader) -> Result<Vec<u32>> {
    let stage = match shader.stage {
        Stage::Vertex => naga::ShaderStage::Vertex,
        Stage::Fragment => naga::ShaderStage::Fragment,
        Stage::Compute => naga::ShaderStage::Compute,
        _ => bail!("naga lacks this stage"),
    };
    let module = naga::front::glsl::Frontend::default().parse(&stage.into(), &shader.text)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    Ok(naga::back::spv::write_vec(&module, &info, &Default::default(), None)?)
}
