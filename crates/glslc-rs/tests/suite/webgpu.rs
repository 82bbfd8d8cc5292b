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
        ("a.comp", "shared uint a, b; void main() { a = uaddCarry(a, a, b); }", "`OpIAddCarry`"),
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

#[test]
fn an_array_between_stages_has_its_default_length() {
    let text = "layout(constant_id = 0) const int N = 2; layout(location = 3) out vec4 v[N];
        void main() { v[0] = v[1] = gl_Position = vec4(1); }";
    let module = compile("a.vert", text).unwrap();
    assert_eq!(Vec::from_iter(module.reflection().unwrap().outputs.iter().map(|own| own.location)), [3, 4]);
}

#[test]
fn only_the_operands_that_must_be_constants_keep_their_defaults() {
    let text = "layout(local_size_x_id = 0) in; layout(constant_id = 0) const int WIDTH = 1;
        layout(constant_id = 1) const int CHANNEL = 1; layout(constant_id = 2) const int SHIFT = 1;
        layout(constant_id = 3) const int OPEN = 1;
        layout(binding = 0) buffer B { vec4 v; int n; }; layout(binding = 1) uniform sampler2D s;
        void main() {
            v = textureGather(s, v.xy, CHANNEL) + textureGradOffset(s, v.xy, v.zw, v.zw, ivec2(SHIFT));
            v += texelFetch(s, ivec2(OPEN), WIDTH); atomicAdd(n, OPEN * 2);
        }";
    let module = compile("a.comp", text).unwrap();
    assert_eq!(Vec::from_iter(module.reflection().unwrap().specialization_constants.iter().map(|own| own.id)), [3]);
    let named = module.warnings().iter().map(|own| own.message.split('`').nth(1).unwrap());
    assert_eq!(Vec::from_iter(named), ["WIDTH", "CHANNEL", "SHIFT"]);
}

/// `run/forms-for-webgpu.comp` checks the values.
#[test]
fn what_wgpu_would_misread_is_written_otherwise() {
    let head = "struct S { mat4 m; }; layout(binding = 0, row_major) buffer B { S s; ivec3 p; int n; uint u; vec4 v; };
        layout(binding = 1) uniform sampler2DArray layers; shared S kept;";
    for (code, wanted, unwanted) in [
        ("p %= n;", "OpSRem %v3int", "OpSMod"),
        ("n = findLSB(u);", "OpExtInst %uint", "OpExtInst %int"),
        ("v = modf(v, v);", "Trunc", "Modf"),
        ("v.x = normalize(v.x);", "FSign", "Normalize"),
        ("v = texelFetchOffset(layers, p, 0, ivec2(1, 2));", "OpCompositeConstruct %v3int", "ConstOffset"),
        ("kept = s; barrier();", "OpLoad %mat4v4float", "OpLoad %S"),
        ("atomicAdd(n, p.x);", "OpCopyObject", "OpAtomicLoad"),
    ] {
        let text = compile("a.comp", &format!("{head} void main() {{ {code} }}")).unwrap().disassemble();
        assert!(text.contains(wanted) && !text.contains(unwanted), "{text}");
    }
    let hlsl = "RWStructuredBuffer<int2> b; [numthreads(1, 1, 1)] void main() { b[0] = and(b[1] > 0, b[2] > 0); }";
    assert!(compile("a.comp.hlsl", hlsl).unwrap().disassemble().contains("OpSelect %v2bool"));
}

#[test]
fn no_arm_of_a_switch_falls_through_or_shares_the_default() {
    let labels = |arms: &str| {
        let text = format!("layout(binding = 0) buffer B {{ int n; }}; void main() {{ switch (n) {{ {arms} }} }}");
        let text = compile("a.comp", &text).unwrap().disassemble();
        let line = text.lines().find(|line| line.contains("OpSwitch")).unwrap();
        line.split_whitespace().skip(3).step_by(2).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(labels("case 1: n++; default: n *= 3; case 0: n--;"), "");
    assert_eq!(labels("case 1: default: n++; break; case 2: case 3: n--;"), "2 3");
}

#[test]
fn what_wgpu_would_misread_and_has_no_other_form_is_refused() {
    let head = "layout(binding = 0, row_major) buffer B { mat4 m; mat3x4 oblong; mat4 many[5000]; vec4 v; int n; };
        layout(binding = 1) uniform sampler2DShadow map; shared mat4 kept[5000];";
    let result = |code| compile("a.comp", &format!("{head} void main() {{ {code} }}"));
    for (code, words) in [
        ("m[1].x = 1;", "a store to a transposed matrix"),
        ("v = oblong[1];", "not square"),
        ("kept = many; barrier();", "so large an array"),
        ("v.x = textureLod(map, v.xyz, 1);", "a depth comparison"),
        ("v.x = textureGrad(map, v.xyz, vec2(0), v.xy);", "a depth comparison"),
        ("v.x = frexp(v.x, n);", "`FrexpStruct`"),
    ] {
        let message = result(code).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    result("v = m[1] * textureLod(map, v.xyz, 0) * textureGrad(map, v.xyz, vec2(0), vec2(0));").unwrap();
}

#[test]
fn a_function_that_a_loops_step_still_calls_is_rewritten_too() {
    let head = "layout(constant_id = 0) const int N = 2; layout(binding = 0) buffer B { int n; vec4 v; };
        layout(binding = 1) uniform sampler2D map;
        void global() { while (n % (N + 1) > 0) v += textureLod(map, v.xy, n--); }
        void passed(sampler2D own) { while (n > 0) v += textureLod(own, v.xy, n--); }";
    let result = |step| compile("a.comp", &format!("{head} void main() {{ for (; v.x < 1; {step}) n++; }}"));
    let text = result("global()").unwrap().disassemble();
    assert!(text.contains("OpFunctionCall") && text.contains("OpSampledImage"), "{text}");
    assert!(!text.contains("OpSMod") && !text.contains("OpSpecConstantOp"), "{text}");
    assert!(result("passed(map)").unwrap_err().to_string().contains("a combined sampler as an argument"));
}
