//! The options that change a module's interface or code.

use glslc_rs::{Compiler, Limit, Module, Optimization, ResourceKind, Stage, Target};

fn compile(compiler: Compiler, name: &str, body: &str) -> Module {
    compiler.reflect(true).compile_str(name, format!("#version 450\n{body}")).unwrap()
}

fn bindings(module: &Module) -> Vec<(&str, u32)> {
    module.reflection().unwrap().bindings.iter().map(|binding| (&*binding.name, binding.binding)).collect()
}

const SAMPLING: &str = "uniform texture2D t; uniform samplerShadow s[2]; layout(binding = 1) uniform U { vec3 at; };
    layout(location = 0) out float depth;
    void main() { depth = texture(sampler2DShadow(t, s[1]), at); }";

#[test]
fn bases_shift_given_and_automatic_bindings_of_their_stage() {
    let compiler = Compiler::new()
        .auto_bind_uniforms(true)
        .binding_base(None, ResourceKind::UniformBuffer, 9)
        .binding_base(Some(Stage::Fragment), ResourceKind::Texture, 10)
        .binding_base(Some(Stage::Vertex), ResourceKind::Sampler, 20);
    assert_eq!(bindings(&compile(compiler, "a.frag", SAMPLING)), [("s", 0), ("U", 10), ("t", 11)]);
}

#[test]
fn combining_leaves_no_sampler() {
    let compiler = Compiler::new().auto_bind_uniforms(true).auto_combine_samplers(true);
    let module = compile(compiler.clone(), "a.frag", SAMPLING);
    assert_eq!(bindings(&module), [("t", 0), ("U", 1)]);
    let text = module.disassemble();
    assert!(text.contains("OpImageSampleDrefImplicitLod") && !text.contains("OpTypeSampler"), "{text}");
    assert!(compiler.compile_str("a.frag", "#version 450\nvoid f(sampler s) {} void main() {}").is_err());
}

#[test]
fn only_the_y_of_a_position_is_inverted() {
    let body = "layout(location = 0) out vec4 other; void main() { other = vec4(5); gl_Position = vec4(1, 2, 3, 4); }";
    let text = compile(Compiler::new().invert_y(true), "a.vert", body).disassemble();
    assert!(text.contains("%float_1 %float_n2 %float_3 %float_4") && !text.contains("float_n5"), "{text}");
}

#[test]
fn nan_clamp_changes_only_the_float_forms() {
    let body =
        "layout(binding = 0) buffer B { float f; int i; }; void main() { f = clamp(min(f, 1), 0, f); i = max(i, 2); }";
    let text = compile(Compiler::new().nan_clamp(true), "a.comp", body).disassemble();
    assert!([" NMin ", " NClamp ", " SMax "].iter().all(|name| text.contains(name)), "{text}");
}

#[test]
fn hlsl_offsets_pack_vectors_that_do_not_straddle() {
    let offsets = |block: &str| {
        let module = compile(Compiler::new().hlsl_offsets(true), "a.comp", &format!("{block}; void main() {{}}"));
        let block = module.reflection().unwrap().bindings[0].block.as_ref().unwrap();
        Vec::from_iter(block.members.iter().map(|member| member.offset))
    };
    let members = "{ float a; vec3 b; vec2 c; vec3 d; mat2 e; float f; }";
    assert_eq!(offsets(&format!("layout(binding = 0) uniform U {members}")), [0, 4, 16, 32, 48, 72]);
    assert_eq!(offsets(&format!("layout(binding = 0, std140) uniform U {members}")), [0, 16, 32, 48, 64, 96]);
    assert_eq!(offsets("layout(binding = 0) buffer B { layout(offset = 4) vec3 a; float b; dvec3 c; }"), [4, 16, 32]);
}

#[test]
fn the_entry_point_is_renamed_and_reflection_outlives_optimization() {
    let compiler = Compiler::new().entry_point("start").optimization(Optimization::Speed);
    let module = compile(compiler, "a.comp", "layout(binding = 2) buffer B { int i; } idle; void main() {}");
    assert_eq!(bindings(&module), [("idle", 2)]);
    assert!(module.disassemble().contains("\"start\"") && !module.disassemble().contains("idle"));
}

#[test]
fn ids_are_bounded() {
    let error = Compiler::new().max_id_bound(3).compile_str("a.comp", "#version 450\nvoid main() {}").unwrap_err();
    assert!(error.to_string().contains("limit of 3 ids"), "{error}");
}

#[test]
fn the_inputs_of_a_patch_are_as_long_as_the_limit() {
    let limit = Limit::from_name("MaxPatchVertices").unwrap();
    let body = "layout(location = 0) in float weights[]; layout(location = 0) out ivec2 lengths; layout(quads) in;
        void main() { lengths = ivec2(gl_in.length(), weights.length()); gl_Position = gl_in[0].gl_Position; }";
    for (compiler, length) in [(Compiler::new(), 32), (Compiler::new().limit(limit, 48), 48)] {
        let text = compile(compiler, "a.tese", body).disassemble();
        assert!(text.contains(&format!("%int_{length} %int_{length}")), "{text}");
        assert!(text.contains(&format!("OpTypeArray %gl_PerVertex %uint_{length}")), "{text}");
    }
}

#[test]
fn automatic_locations_of_uniforms_go_around_explicit_ones() {
    let body = "struct Fog { vec3 color; float density; }; uniform Fog layers[2];
        layout(location = 3) uniform float gain; layout(location = 0) out float color;
        void main() { color = layers[1].density * gain; }";
    let compiler = Compiler::new().target(Target::OpenGl).auto_map_locations(true).auto_bind_uniforms(true);
    let text = compile(compiler, "a.frag", body).disassemble();
    assert!(text.contains("OpDecorate %layers Location 4\n") && !text.contains("Binding"), "{text}");
}

#[test]
fn an_optimized_module_keeps_its_names_only_on_request() {
    let body = "layout(binding = 0) buffer Totals { uint sum; }; void main() { sum++; }";
    let optimizing = Compiler::new().optimization(glslc_rs::Optimization::Size);
    let has_names = |compiler| compile(compiler, "a.comp", body).disassemble().contains("\"Totals\"");
    assert_eq!([optimizing.clone(), optimizing.debug_info(glslc_rs::DebugInfo::Names)].map(has_names), [false, true]);
}
