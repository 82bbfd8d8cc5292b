//! The generated modules compile, with their assertions, and the structured reflection that they come from is right.

use std::process::Command;

use glslc_rs::generate::Generator;
use glslc_rs::reflect::{Encoding, ImageDimension, Reflection, ScalarKind, Type};
use glslc_rs::{BufferLayout, Compiler, Linker, Program, Target};

const AWKWARD: [(&str, &str); 2] = [
    (
        "a.comp",
        "#version 450
        struct bindings { int self; int self_; int _padding_12; vec4 fn; }; struct f32 { double From[2][3]; };
        layout(binding = 0) uniform comp { bindings a[2]; f32 b; layout(row_major) mat2x3 c[2]; } ALL;
        void main() {}",
    ),
    (
        "a.hlsl",
        "struct Pair { float3 v; }; float loose;
        cbuffer Early { float list[3]; float behind; float3x3 m; float after; Pair pairs[2]; float last; };
        cbuffer Turned { float high : packoffset(c1); float low : packoffset(c0); };
        [numthreads(1, 1, 1)] void main() {}",
    ),
];

#[test]
fn rust_accepts_the_module_of_each_golden_shader_and_of_awkward_blocks() {
    let compiler = Compiler::new().target(Target::Vulkan1_3).buffer_layout(BufferLayout::Direct3d);
    let mut programs =
        Vec::from_iter(AWKWARD.map(|(name, text)| Linker::new().text(&compiler, name, text).link().unwrap()));
    let folders = std::fs::read_dir(testkit::repository().join("testdata/golden")).unwrap().flatten();
    let files = folders.flat_map(|folder| std::fs::read_dir(folder.path()).into_iter().flatten().flatten());
    programs.extend(files.filter_map(|file| Linker::new().file(&compiler, file.path()).link().ok()));
    assert!(programs.len() > 100, "{}", programs.len());
    let module = |(index, program)| format!("pub mod m{index} {{\n{}}}\n", Generator::new().source(program));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.rs"), programs.iter().enumerate().map(module).collect::<String>()).unwrap();
    let arguments =
        ["--edition=2021", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "-Dunused_qualifications", "all.rs"];
    let output = Command::new("rustc").args(arguments).current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn reflection(name: &str, text: &str) -> Reflection {
    let compiler =
        Compiler::new().target(Target::Vulkan1_3).reflect(true).auto_bind_uniforms(true).auto_map_locations(true);
    compiler.compile_str(name, format!("#version 460\n{text}")).unwrap().reflection().unwrap().clone()
}

#[test]
fn access_follows_calls_and_descriptors() {
    let text = "#extension GL_EXT_shader_image_load_formatted : require
        buffer A { int a; }; buffer B { int b; }; buffer C { int c; }; buffer D { int d[]; }; buffer E { int e; };
        uniform image2D source, target; layout(r32i) uniform iimage2D counts; uniform texture2D map; uniform sampler near;
        void copy(image2D from, image2D to) { imageStore(to, imageSize(to), imageLoad(from, ivec2(0))); }
        void idle() { a = 1; }
        void main() {
            b = a + atomicAdd(c, d.length()); if (false) e = 1;
            copy(source, target); imageAtomicAdd(counts, ivec2(textureLod(sampler2D(map, near), vec2(0), 0)), 1);
        }";
    let mut found = Vec::from_iter(reflection("a.comp", text).bindings.iter().map(|own| {
        let letters = [(own.access.reads, "r"), (own.access.writes, "w"), (own.access.is_atomic, "a")];
        format!("{}:{}", own.name, String::from_iter(letters.iter().filter(|own| own.0).map(|own| own.1)))
    }));
    found.sort();
    assert_eq!(found.join(" "), "A:r B:w C:rwa D: E: counts:rwa map:r near:r source:r target:w");
}

#[test]
fn blocks_without_a_binding_are_listed() {
    let record = "#extension GL_EXT_ray_tracing : require
        layout(shaderRecordEXT) buffer Record { float a; vec2 b; }; void main() {}";
    let heap = "#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap) buffer Record { float a; vec2 b; } all[]; void main() { all[1].a = 1; }";
    for (name, text) in [("a.rmiss", record), ("a.comp", heap)] {
        let blocks = reflection(name, text).unbound_blocks;
        assert_eq!(
            Vec::from_iter(blocks.iter().map(|own| (own.name.as_str(), own.members[1].offset))),
            [("Record", 8)]
        );
    }
}

#[test]
fn types_and_formats_are_data() {
    let found = reflection(
        "a.vert",
        "#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Node { Node next; mat2x3 m; };
        layout(binding = 0) uniform samplerCubeArrayShadow shadows; layout(binding = 1, rg16_snorm) uniform image3D volume;
        in dvec3 place; void main() {}",
    );
    let [Type::Image(shadows), Type::Image(volume)] = [0, 1].map(|index| found.bindings[index].ty) else { panic!() };
    assert_eq!(
        (shadows.dimension, shadows.is_arrayed, shadows.is_depth, shadows.format),
        (ImageDimension::Cube, true, true, None)
    );
    let formats = [volume.format, found.inputs[0].format]
        .map(|own| own.map(|own| (own.channels, own.bits, own.encoding, own.vulkan)));
    assert_eq!(formats, [Some((2, 16, Encoding::Snorm, 78)), Some((3, 64, Encoding::Float, 118))]);
    let [Type::Reference(0), Type::Matrix(shape)] = [0, 1].map(|index| found.references[0].members[index].ty) else {
        panic!()
    };
    assert_eq!((shape.columns, shape.rows, shape.scalar.kind, shape.scalar.bits), (2, 3, ScalarKind::Float, 32));
}

fn program(stages: &[(&str, &str)]) -> Program {
    let compiler = Compiler::new().target(Target::Vulkan1_3);
    let texts = Vec::from_iter(stages.iter().map(|&(name, text)| (name, format!("#version 460\n{text}"))));
    texts.iter().fold(Linker::new(), |linker, (name, text)| linker.text(&compiler, name, text.as_str())).link().unwrap()
}

#[test]
fn the_struct_of_a_reference_is_as_long_as_its_step() {
    let text = "#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Loose { float x; };
        layout(buffer_reference, buffer_reference_align = 4) buffer Tight { vec3 x; }; void main() {}";
    let source = Generator::new().source(&program(&[("a.comp", text)]));
    assert!(source.contains("size_of::<Loose>() == 16") && source.contains("size_of::<Tight>() == 12"), "{source}");
}

#[test]
fn a_binding_is_listed_once_and_a_repeated_name_tells_its_stage() {
    let vertex = "layout(binding = 0) uniform sampler2D map; layout(binding = 0) uniform sampler2D alias;
        layout(binding = 2) uniform A { vec2 a; } data; void main() { gl_Position = textureLod(alias, data.a, 0); }";
    let fragment = "layout(binding = 0) uniform sampler2D map; layout(binding = 1) uniform B { vec2 b; } data;
        void main() { gl_FragDepth = texture(map, data.b).x; }";
    let source = Generator::new().source(&program(&[("a.vert", vertex), ("a.frag", fragment)]));
    assert!(source.contains("= &[ALIAS, DATA_FRAG, DATA_VERT];"), "{source}");
}
