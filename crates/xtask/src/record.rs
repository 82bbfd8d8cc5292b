//! Records the reference compiler's output beside each golden shader.

use anyhow::{Context, Result};
use testkit::{Shader, compile, repository, validate};

pub fn run(filter: &str) -> Result<()> {
    let mut shaders = Shader::find(&repository().join("testdata/golden"), filter)?;
    shaders.retain(Shader::is_glsl);
    let mut changed = 0;
    for shader in &shaders {
        let module = reference_module(shader).with_context(|| format!("cannot record {}", shader.name))?;
        if std::fs::read(shader.recording()).ok().as_ref() != Some(&module) {
            std::fs::write(shader.recording(), module)?;
            println!("recorded {}", shader.name);
            changed += 1;
        }
    }
    println!("{changed} of {} recordings changed", shaders.len());
    Ok(())
}

/// An invalid module is no standard to hold the compiler to.
fn reference_module(shader: &Shader) -> Result<Vec<u8>> {
    let module = compile("glslc", shader, &[])?.into_module()?;
    validate(&module, &shader.flags())?;
    Ok(module)
}
