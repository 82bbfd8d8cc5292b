//! The target's rules are about what a module holds, so code that cannot run is free of them.
//!
//! Each shader in `testdata/errors/target/code` breaks such a rule in `main`.

use anyhow::Result;
use glslc_rs::{Compiler, Target};
use testkit::{Shader, check_each, compile, validate};

use crate::COMPILER;

const NEW_MAINS: [&str; 2] = ["void main() {}", "void main() { return; unreached(); }"];

/// Compiles the shader with another `main`, from which the former one cannot be reached.
fn compile_unreached(shader: &Shader, new_main: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(&shader.name);
    let source = shader.source.replace("void main()", "void unreached()") + new_main;
    std::fs::write(&path, &source)?;
    compile(COMPILER, &Shader { path, source, name: shader.name.clone() }, &[])?.into_module()
}

#[test]
fn code_that_cannot_run_is_not_refused() {
    for new_main in NEW_MAINS {
        check_each("errors/target/code", |shader| compile_unreached(shader, new_main).map(drop));
    }
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn code_that_cannot_run_leaves_the_module_valid() {
    for new_main in NEW_MAINS {
        check_each("errors/target/code", |shader| validate(&compile_unreached(shader, new_main)?, &shader.flags()));
    }
}

#[test]
fn a_directive_alone_can_ask_for_more_than_the_target_has() {
    let cases = [
        ("#pragma use_vulkan_memory_model", Target::Vulkan1_0, Target::Vulkan1_1, "needs SPIR-V 1.3"),
        (
            "#extension GL_EXT_opacity_micromap_ray_query_mode : require",
            Target::Vulkan1_1,
            Target::Vulkan1_2,
            "needs SPIR-V 1.4",
        ),
    ];
    for (directive, too_old, enough, words) in cases {
        let text = format!("#version 460\n{directive}\nvoid main() {{}}");
        let error = Compiler::new().target(too_old).compile_str("a.comp", &text).unwrap_err().to_string();
        assert!(error.contains("E0303") && error.contains(words), "{error}");
        Compiler::new().target(enough).compile_str("a.comp", &text).unwrap();
    }
}
