//! Each shader in `testdata/opengl` must get exactly the diagnostics that its comments announce, by OpenGL's rules.
//! One without errors must also compile under Vulkan's relaxed rules, or be refused there as its comment says.

use std::process::Command;

use anyhow::{Result, ensure};
use glslc_rs::{Compiler, Linker, Severity, Target};
use testkit::{Shader, check_each, compile, validate};

use crate::COMPILER;
use crate::errors::{annotations, mismatches};

const UPGRADE: [&str; 2] = ["-R", "--target-env=vulkan1.1"];

fn has_errors(shader: &Shader) -> Result<bool> {
    Ok(annotations(&shader.source)?.iter().any(|annotation| annotation.severity == "error"))
}

#[test]
fn diagnostics_match_annotations() {
    check_each("opengl", |shader| {
        let mut command = Command::new(COMPILER);
        command.current_dir(shader.path.with_file_name("")).args(["--check", "--diagnostics-format=short"]);
        let output = command.args(shader.flags()).args(shader.path.file_name()).output()?;
        let mismatches = mismatches(&annotations(&shader.source)?, &String::from_utf8_lossy(&output.stderr));
        ensure!(mismatches.is_empty(), "{}", mismatches.join("\n"));
        ensure!(output.status.code() == Some(has_errors(shader)?.into()), "the compiler ended with {}", output.status);
        Ok(())
    });
}

/// The module for Vulkan, if the shader is to have one.
fn upgraded(shader: &Shader) -> Result<Option<Vec<u8>>> {
    if has_errors(shader)? {
        return Ok(None);
    }
    let outcome = compile(COMPILER, shader, &UPGRADE)?;
    match shader.source.lines().find_map(|line| line.strip_prefix("// NOT FOR VULKAN: ")) {
        Some(reason) => ensure!(outcome.module.is_none() && outcome.stderr.contains(reason), "{}", outcome.stderr),
        None => ensure!(outcome.module.is_some(), "{}", outcome.stderr),
    }
    Ok(outcome.module)
}

#[test]
fn what_passes_compiles_for_vulkan_or_is_refused() {
    check_each("opengl", |shader| upgraded(shader).map(drop));
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn upgraded_modules_are_valid() {
    check_each("opengl", |shader| upgraded(shader)?.map_or(Ok(()), |module| validate(&module, &UPGRADE)));
}

#[test]
fn recursion_through_a_subroutine_uniform_is_refused() {
    let links = |body: &str| {
        let text = format!(
            "#version 400\nsubroutine void Step(); subroutine uniform Step next;
            subroutine(Step) void first() {{ {body} }} void main() {{ next(); }}"
        );
        let compiler = Compiler::new().target(Target::OpenGlSource);
        Linker::new().text(&compiler, "a.vert", &text).link().map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(links(""), Ok(()));
    assert!(links("next();").unwrap_err().contains("recursive"));
}

#[test]
fn an_extension_of_opengl_alone_is_unknown_elsewhere() {
    let text = "#version 450\n#ifdef GL_ARB_arrays_of_arrays\n#error defined\n#endif
        #extension GL_ARB_arrays_of_arrays : enable\nvoid main() {}";
    let module = Compiler::new().compile_str("a.comp", text).unwrap();
    assert!(module.warnings()[0].message.contains("not supported"));
}

/// Each shader has one mistake, and is followed by how to mend it.
#[test]
fn relaxed_errors_give_the_module_of_the_mended_shader() {
    let color = "layout(location = 0) out highp vec4 c;";
    let cases = [
        (
            "450\n",
            "c = vec4(subgroupAdd(gl_FragCoord.x));",
            "450\n#extension GL_KHR_shader_subgroup_arithmetic : enable\n",
        ),
        ("310 es\n", "float x = gl_FragCoord.x; c = vec4(x);", "310 es\nprecision mediump float;"),
        ("310 es\n#if UNSET\n#error\n#endif\n", "c = vec4(1);", "310 es\n"),
        ("450\n#if 1\n#endif extra\n", "c = vec4(1);", "450\n"),
    ];
    for (wrong, body, mended) in cases {
        let [wrong, mended] = [wrong, mended].map(|start| format!("#version {start} {color} void main() {{ {body} }}"));
        let strict = Compiler::new().target(Target::Vulkan1_1);
        assert!(strict.compile_str("a.frag", &wrong).is_err(), "{wrong}");
        let module = strict.clone().relaxed_errors(true).compile_str("a.frag", &wrong).unwrap();
        assert_eq!(
            Vec::from_iter(module.warnings().iter().map(|warning| warning.severity)),
            [Severity::Warning],
            "{wrong}"
        );
        assert_eq!(module.words(), strict.compile_str("a.frag", &mended).unwrap().words(), "{wrong}");
    }
}

#[test]
fn relaxed_errors_leave_other_mistakes_errors() {
    let compiler = Compiler::new().relaxed_errors(true);
    assert!(compiler.compile_str("a.comp", "#version 450\nvoid main() { int x = 1.5; }").is_err());
}
