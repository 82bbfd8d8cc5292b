//! Each extension must have a test shader. Those whose module cannot agree with glslang's are also tested here.

use std::collections::HashSet;

use catalog::{Extension, spv};
use glslc_rs::{Compiler, MemoryIncluder};
use spirv::Op;
use testkit::{Shader, repository};

use crate::case::Case;

/// The name in a line such as `#extension GL_EXT_abort : require`.
fn extension_enabled_by(line: &str) -> Option<&str> {
    let (name, behaviour) = line.strip_prefix("#extension")?.split_once(':')?;
    matches!(behaviour.split_whitespace().next()?, "require" | "enable").then(|| name.trim())
}

#[test]
fn each_extension_is_enabled_by_a_test_shader() {
    let shaders =
        ["testdata/golden", "testdata/opengl"].map(|folder| Shader::find(&repository().join(folder), "").unwrap());
    let lines = shaders.iter().flatten().flat_map(|shader| shader.source.lines());
    let enabled: HashSet<&str> = lines.filter_map(extension_enabled_by).collect();
    let untested = Extension::all().map(Extension::name).filter(|name| !enabled.contains(name));
    assert_eq!(Vec::from_iter(untested), [""; 0]);
}

/// glslc turns `#include` on by itself, so no golden shader needs either of these.
#[test]
fn either_include_extension_allows_the_directive() {
    let compiler = Compiler::new().includer(MemoryIncluder::new().file("a.h", "")).include_needs_extension(true);
    let compiles = |extension: &str| {
        let text = format!("#version 450\n#extension {extension} : require\n#include \"a.h\"\nvoid main() {{}}");
        compiler.compile_str("a.comp", text).is_ok()
    };
    let extensions = ["GL_ARB_shading_language_include", "GL_GOOGLE_include_directive", "GL_EXT_texture_array"];
    assert_eq!(extensions.map(compiles), [true, true, false]);
}

#[test]
fn a_bounding_box_is_an_output_of_the_patch() {
    for vendor in ["EXT", "OES"] {
        let text = format!(
            "#version 310 es
            #extension GL_EXT_tessellation_shader : require
            #extension GL_{vendor}_primitive_bounding_box : require
            layout(vertices = 3) out; void main() {{ gl_BoundingBox{vendor}[1] = vec4(1.0); }}"
        );
        let assembly = Compiler::new().compile_str("a.tesc", text).unwrap().disassemble();
        assert!(assembly.contains(&format!("OpDecorate %gl_BoundingBox{vendor} Patch")), "{assembly}");
    }
}

const ABORT: Case = Case {
    name: "a.comp",
    body: "#extension GL_EXT_abort : require
        layout(binding = 0) buffer Queue { uint used; };
        void main() { if (used > 64u) { abortEXT(\"%u entries\", used); used = 0u; } }",
};

#[test]
fn nothing_runs_after_an_abort() {
    let module = ABORT.compile();
    let last_opcodes = module.blocks().filter_map(|block| Some(block.last()?.opcode));
    assert_eq!(last_opcodes.filter(|&opcode| opcode == spv::OpAbortKHR.0).count(), 1);
    assert_eq!(module.count(Op::Store), 0);
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn an_abort_is_valid() {
    ABORT.assert_valid();
}

#[test]
fn an_aborts_text_is_marked_as_text() {
    let module = ABORT.compile();
    let text = module.0.instructions.iter().find(|instruction| instruction.opcode == spv::OpConstantDataKHR.0).unwrap();
    assert!(module.all(Op::Decorate).any(|mark| mark.operands[1..] == [spv::DecorationUTFEncodedKHR.0]
        && text.result_type.unwrap_or(text.operands[0]) == mark.operands[0]));
}

#[test]
fn a_bounding_box_keeps_clear_of_the_other_outputs() {
    let text = "#version 320 es
        layout(vertices = 3) out; layout(location = 0) patch out vec4 tint;
        void main() { gl_BoundingBox[1] = tint; }";
    let assembly = Compiler::new().compile_str("a.tesc", text).unwrap().disassemble();
    assert!(assembly.contains("OpDecorate %gl_BoundingBox Location 1"), "{assembly}");
}

#[test]
fn without_derivatives_a_clamp_gives_the_level() {
    let body = "#extension GL_ARB_sparse_texture_clamp : require
        layout(binding = 0) uniform sampler2D picture; layout(binding = 1) buffer Data { vec4 texel; };
        void main() { texel = textureClampARB(picture, texel.xy, 3.0); }";
    let module = Case { name: "a.comp", body }.compile();
    let [_, _, mask, level] = module.only(Op::ImageSampleExplicitLod).operands[..] else { panic!("other operands") };
    assert_eq!((mask, module.constant(level)), (spirv::ImageOperands::LOD.bits(), 3.0_f32.to_bits()));
}
