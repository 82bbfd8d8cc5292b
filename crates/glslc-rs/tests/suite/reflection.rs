//! What reflection says of a module's interface.

use glslc_rs::Compiler;
use glslc_rs::reflect::{DescriptorKind, Reflection, Scalar};

fn reflection(name: &str, body: &str) -> Reflection {
    let module = Compiler::new().reflect(true).compile_str(name, format!("#version 450\n{body}\n")).unwrap();
    module.reflection().unwrap().clone()
}

#[test]
fn reflection_gives_descriptors_and_layouts() {
    let body = "struct Light { vec3 position; float power; };
        layout(set = 1, binding = 0) readonly buffer Scene { layout(row_major) mat2x3 m; Light lights[]; };
        layout(binding = 4, r32f) uniform image2D images[2][3];
        layout(push_constant) uniform Push { float a; vec2 b; } push;
        layout(local_size_x_id = 5, local_size_y = 2) in;
        layout(constant_id = 1) const int STEPS = -3;
        void main() { float x = lights[STEPS + 3].power; }";
    let found = reflection("a.comp", body);
    let summary =
        found.bindings.iter().map(|b| (&*b.name, b.set, b.binding, b.kind, b.count, b.is_writable, b.is_used));
    let images = ("images", 0, 4, DescriptorKind::StorageImage, Some(6), true, false);
    assert_eq!(Vec::from_iter(summary), [images, ("Scene", 1, 0, DescriptorKind::StorageBuffer, Some(1), false, true)]);

    let scene = found.bindings[1].block.as_ref().unwrap();
    let [matrix, lights] = &scene.members[..] else { panic!() };
    assert_eq!(matrix.matrix.map(|layout| (layout.stride, layout.is_row_major)), Some((8, true)));
    assert_eq!((scene.size, lights.offset, lights.array[0].length, lights.array[0].stride), (32, 32, None, 16));
    assert_eq!(lights.structure.as_ref().unwrap().members[1].offset, 12);
    assert_eq!(found.push_constants[0].block.size, 16);

    let constants =
        found.specialization_constants.iter().map(|constant| (&*constant.name, constant.id, constant.default));
    assert_eq!(Vec::from_iter(constants), [("STEPS", 1, Scalar::Int(-3)), ("", 5, Scalar::Uint(1))]);
    assert_eq!(found.workgroup_size.unwrap().map(|d| (d.size, d.constant_id)), [(1, Some(5)), (2, None), (1, None)]);
}

#[test]
fn reflection_gives_locations() {
    let body = "layout(location = 2, component = 1) in vec2 uv; layout(location = 0) in mat2 turn;
        out Block { layout(location = 3) vec4 tint; }; void main() { gl_Position = vec4(gl_VertexIndex); }";
    let found = reflection("a.vert", body);
    let all = found.inputs.iter().chain(&found.outputs).map(|v| (&*v.name, &*v.type_name, v.location, v.component));
    assert_eq!(Vec::from_iter(all), [("turn", "mat2", 0, 0), ("uv", "vec2", 2, 1), ("tint", "vec4", 3, 0)]);
}

#[test]
fn an_implicit_size_comes_from_the_largest_index() {
    let body = "layout(binding = 0) uniform sampler2D maps[]; layout(location = 0) in vec2 uvs[];
        layout(location = 0) out vec4 color;
        void main() { color = texture(maps[4], uvs[0]) + texture(maps[1], uvs[2]); }";
    let found = reflection("a.frag", body);
    assert_eq!((found.bindings[0].count, &found.inputs[0].array[..]), (Some(5), &[3][..]));
}

#[test]
fn each_bank_of_push_constants_is_listed() {
    let body = "#extension GL_NV_push_constant_bank : require
        layout(push_constant, bank = 0) uniform Idle { float a; };
        layout(push_constant, bank = 1) uniform Busy { vec2 b; vec4 c; } busy;
        void main() { gl_Position = busy.c; }";
    let found = reflection("a.vert", body);
    let banks = found.push_constants.iter().map(|bank| (&*bank.name, bank.block.size, bank.is_used));
    assert_eq!(Vec::from_iter(banks), [("Idle", 4, false), ("busy", 32, true)]);
}

#[test]
fn the_sources_of_a_blend_are_ordered_by_index() {
    let body = "layout(location = 0, index = 1) out vec4 factor; layout(location = 0) out vec4 color; void main() {}";
    let found = reflection("a.frag", body);
    let outputs = found.outputs.iter().map(|output| (&*output.name, output.location, output.index));
    assert_eq!(Vec::from_iter(outputs), [("color", 0, 0), ("factor", 0, 1)]);
}

#[test]
fn dimensions_are_listed_apart_from_the_type() {
    let body = "layout(constant_id = 0) const int COUNT = 4;
        layout(location = 0) out float single; layout(location = 1) out vec2 grid[2][3];
        layout(location = 7) out int specialized[COUNT]; void main() {}";
    let found = reflection("a.vert", body);
    let outputs = found.outputs.iter().map(|output| (&*output.type_name, &output.array[..]));
    assert_eq!(Vec::from_iter(outputs), [("float", &[][..]), ("vec2", &[2, 3]), ("int", &[4])]);
}

#[test]
fn a_default_is_rounded_to_its_type() {
    let body = "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
        layout(constant_id = 0) const float16_t HALF = 0.1hf; layout(constant_id = 1) const float SINGLE = 0.1;
        layout(constant_id = 2) const double DOUBLE = 0.1lf; void main() {}";
    let found = reflection("a.comp", body);
    let defaults = found.specialization_constants.iter().map(|constant| (constant.size, constant.default));
    let expected = [(2, 1638.0 / 16384.0), (4, 0.1_f32.into()), (8, 0.1)];
    assert_eq!(Vec::from_iter(defaults), expected.map(|(size, value)| (size, Scalar::Float(value))));
}

#[test]
fn a_binding_is_used_exactly_if_the_modules_code_names_it() {
    let text = "#version 450
        layout(binding = 0) buffer A { int n; } plain; layout(binding = 1) buffer B { int n; } skipped;
        layout(binding = 2) buffer C { int n; } late; layout(binding = 3) buffer D { int n; } idle;
        void main() { plain.n = 1; if (false) skipped.n = 1; return; late.n = 1; }";
    let module = Compiler::new().reflect(true).compile_str("a.comp", text).unwrap();
    let assembly = module.disassemble();
    let (_, code) = assembly.split_once("OpLabel").unwrap();
    let is_named = ["plain", "skipped", "late", "idle"].map(|name| code.contains(&format!("%{name} ")));
    assert_eq!((is_named[0], is_named[3]), (true, false));
    assert_eq!(Vec::from_iter(module.reflection().unwrap().bindings.iter().map(|binding| binding.is_used)), is_named);
}

#[test]
fn a_counter_is_named_after_its_buffer() {
    let text = "AppendStructuredBuffer<uint> live; ConsumeStructuredBuffer<uint> dead; RWStructuredBuffer<uint> pool;
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { live.Append(dead.Consume() + pool.IncrementCounter()); }";
    for name in ["a.hlsl", "a.slang"] {
        let module = Compiler::new().reflect(true).compile_str(name, text).unwrap();
        let names: Vec<&str> = module.reflection().unwrap().bindings.iter().map(|binding| &*binding.name).collect();
        assert_eq!(names, ["live", "live_counter", "dead", "dead_counter", "pool", "pool_counter"]);
    }
}
