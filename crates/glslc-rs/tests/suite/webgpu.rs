//! The forms that WebGPU wants, and the errors for what it lacks. `crates/wgpu-example` runs such modules in wgpu.

use glslc_rs::reflect::DescriptorKind::{SampledImage, Sampler};
use glslc_rs::reflect::Type;
use glslc_rs::{Compiler, Error, Module, Target};

fn compile(name: &str, text: &str) -> Result<Module, Error> {
    let version = if name.ends_with("hlsl") { "" } else { "#version 450\n" };
    Compiler::new().target(Target::WebGpu).reflect(true).verify(true).compile_str(name, format!("{version}{text}"))
}

#[test]
fn a_sampler_gets_a_binding_of_its_own() {
    let glsl =
        "layout(set = 1, binding = 2) uniform sampler2DShadow maps[2]; layout(binding = 3) uniform sampler2D raw;
        void main() { gl_FragDepth = texture(maps[1], vec3(0)) + texelFetch(raw, ivec2(0), 0).x; }";
    let hlsl = "Texture2D map : register(t1); SamplerState near : register(s1);
        float4 main() : SV_Target { return map.Sample(near, 0); }";
    let [glsl, hlsl] = [("a.frag", glsl), ("a.frag.hlsl", hlsl)].map(|(name, text)| compile(name, text).unwrap());
    let bindings =
        [&glsl, &hlsl].into_iter().flat_map(|module| &module.reflection().unwrap().bindings).filter(|own| own.is_used);
    assert_eq!(
        Vec::from_iter(bindings.map(|own| (own.name.as_str(), own.set, own.binding, own.kind, own.count.unwrap()))),
        [
            ("raw", 0, 3, SampledImage, 1),
            ("maps", 1, 2, SampledImage, 2),
            ("maps_sampler", 1, 502, Sampler, 2),
            ("map", 0, 1, SampledImage, 1),
            ("near", 0, 501, Sampler, 1)
        ]
    );
    assert_eq!(glsl.reflection().unwrap().bindings.last().unwrap().ty, Type::ComparisonSampler);
}

#[test]
fn each_location_gets_a_variable() {
    let text =
        "layout(location = 1) in mat2 m; out Block { layout(location = 5) int n; layout(location = 0) vec2 v[2]; };
        void main() { n = 1; v = vec2[](m[0], m[1]); }";
    let module = compile("a.vert", text).unwrap();
    let all = module.reflection().into_iter().flat_map(|own| own.inputs.iter().chain(&own.outputs));
    assert_eq!(
        Vec::from_iter(all.map(|own| (own.name.as_str(), own.location))),
        [("m_0", 1), ("m_1", 2), ("v_0", 0), ("v_1", 1), ("n", 5)]
    );
    assert_eq!(module.disassemble().matches(" Flat").count(), 1);
}

#[test]
fn a_constant_stays_open_unless_it_is_a_size() {
    let text = "layout(constant_id = 0) const int MODE = 1; layout(constant_id = 1) const int COUNT = 2;
        layout(binding = 0) writeonly buffer B { int out_[]; }; shared int tile[COUNT * 2];
        void main() { out_[0] = MODE == 1 ? tile[COUNT] : -MODE; }";
    let module = compile("a.comp", text).unwrap();
    assert_eq!(Vec::from_iter(module.reflection().unwrap().specialization_constants.iter().map(|own| own.id)), [0]);
    assert!(module.warnings()[0].message.contains("`COUNT`, keeps its default"));
    assert!(["OpSpecConstantOp", "NonReadable"].iter().all(|word| !module.disassemble().contains(word)));
}

#[test]
fn what_webgpu_lacks_is_named() {
    for (name, text, words) in [
        ("a.tese", "layout(triangles) in; void main() {}", "no tessellation evaluation shaders"),
        ("a.vert", "layout(binding = 0) uniform U { mat2 m; }; void main() {}", "a matrix with this stride"),
        ("a.frag", "void main() { gl_FragDepth = gl_SamplePosition.x; }", "`SamplePosition`"),
        (
            "a.comp",
            "layout(binding = 0, r32i) uniform iimage1D i; void main() { imageAtomicAdd(i, 0, 1); }",
            "`OpImageTexelPointer`",
        ),
        ("a.comp", "shared uint a, b; void main() { a = uaddCarry(a, a, b); }", "instruction"),
        (
            "a.comp",
            "layout(binding = 0) uniform sampler2D s; layout(binding = 500) buffer B { vec4 v; }; void main() { v = textureLod(s, v.xy, 0); }",
            "two resources at one binding",
        ),
    ] {
        let message = compile(name, text).unwrap_err().to_string();
        assert!(message.contains(words) && message.contains("WebGPU"), "{message}");
    }
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn golden_shaders_give_valid_modules_or_errors() {
    testkit::check_each("golden", |shader| match Compiler::new().target(Target::WebGpu).compile_file(&shader.path) {
        Ok(module) => testkit::validate(&module.to_bytes(), &["--target-env=vulkan1.1"]),
        Err(error) if error.diagnostics().iter().any(|own| own.code == glslc_rs::code::INTERNAL) => Err(error.into()),
        Err(_) => Ok(()),
    });
}
