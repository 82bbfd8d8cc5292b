//! Units of one stage, and stages against each other.

use glslc_rs::reflect::Variable;
use glslc_rs::{Compiler, Error, Linker, Optimization, Program, Stage, Target};

type Files<'a> = &'a [(&'a str, &'a str)];

/// A text without `#version` gets 450, and a `main` unless its name starts with `lib`.
fn linker<'a>(compiler: &'a Compiler, files: Files) -> Linker<'a> {
    files.iter().fold(Linker::new(), |linker, &(name, text)| {
        let is_whole = text.contains("main(") || name.starts_with("lib");
        let version = if text.starts_with("#version") || name.ends_with("slang") { "" } else { "#version 450\n" };
        linker.text(compiler, name, format!("{version}{text}{}", if is_whole { "" } else { "\nvoid main() {}" }))
    })
}

fn automatic() -> Compiler {
    Compiler::new().auto_bind_uniforms(true).auto_map_locations(true)
}

fn link(files: Files) -> Result<Program, Error> {
    linker(&automatic(), files).link()
}

const READS_V: &str = "out vec4 c; void main() { c = vec4(v.x); }";

/// Each is two files, and the only error.
fn mistakes() -> Vec<([(&'static str, String); 2], &'static str)> {
    let stages = |vertex: &str, fragment: &str| [("a.vert", vertex.to_owned()), ("a.frag", fragment.to_owned())];
    let reading = |vertex: &str, input: &str| stages(vertex, &format!("{input} {READS_V}"));
    let units = |first: &str, second: &str| [("a.vert", first.to_owned()), ("lib.vert", second.to_owned())];
    let pushing = |ty: &str| {
        format!(
            "layout(push_constant) uniform P{ty} {{ {ty} p{ty}; }}; out float o; void main() {{ o = float(p{ty}); }}"
        )
    };
    vec![
        (
            reading("out vec3 v;", "in vec2 v;"),
            "the input `v` has the type `vec2`, but the vertex shader's output has the type `vec3`",
        ),
        (reading("", "in vec2 v;"), "no output of the vertex shader feeds the input `v`"),
        (
            reading("layout(location = 1) out vec2 w;", "layout(location = 0) in vec2 v;"),
            "no output of the vertex shader feeds the input `v`",
        ),
        (
            reading("layout(location = 1) out vec2 v;", "layout(location = 0) in vec2 v;"),
            "the input `v` has the location 0, but the vertex shader's output has the location 1",
        ),
        (
            reading("layout(location = 1) out vec2 v;", "layout(location = 1, component = 2) in vec2 v;"),
            "the input `v` has the location 1 and the component 2, but the vertex shader's output has the location 1",
        ),
        (
            reading("layout(location = 0) out vec2 w; out vec2 v;", "layout(location = 0) in vec2 v;"),
            "the input `v` has the location 0, but the vertex shader's output has the location 1",
        ),
        (
            reading("layout(location = 0) out vec2 v;", "layout(location = 0) in vec2 w; in vec2 v;"),
            "the input `v` has the location 1, but the vertex shader's output has the location 0",
        ),
        (
            reading("layout(location = 0) out ivec2 w;", "layout(location = 0) in vec2 v;"),
            "the input `v` has `float` in component 0 of location 0, but the vertex shader's output has `int` in component 0 of location 0",
        ),
        (
            reading("layout(location = 0) out vec2 w;", "layout(location = 0) in vec3 v;"),
            "the input `v` has `float` in component 2 of location 0, but the vertex shader's output has nothing in component 2 of location 0",
        ),
        (
            reading("out B { vec2 w; };", "in B { vec2 v; };"),
            "the input `B` has the member `v`, but the vertex shader's output has the member `w`",
        ),
        (
            stages("out float v[2];", "in float v[3];"),
            "the input `v` has 3 elements, but the vertex shader's output has 2 elements",
        ),
        (
            stages("uniform U { int a; };", "uniform U { int a, b; };"),
            "`U` has 2 members here, but 1 member in the vertex shader",
        ),
        (
            stages("uniform U { mat2 a; };", "layout(row_major) uniform U { mat2 a; };"),
            "`U` has row-major matrices here, but column-major matrices in the vertex shader",
        ),
        (
            stages("layout(binding = 1) uniform sampler2D s;", "layout(binding = 2) uniform sampler2D s;"),
            "`s` has the binding 2 here, but the binding 1 in the vertex shader",
        ),
        (stages("uniform U { int a; };", "uniform V { int a; };"), "`a` is in the block `U` in the vertex shader"),
        (
            stages(
                "layout(binding = 0) uniform U { vec4 a; }; void main() { gl_Position = a; }",
                &format!("layout(binding = 0) buffer S {{ vec4 v; }}; {READS_V}"),
            ),
            "binding 0 of set 0 has a storage buffer here, but a uniform buffer in the vertex shader",
        ),
        (
            stages(&pushing("int"), &pushing("float")),
            "the block of push constants has `float` at offset 0 here, but `int` at offset 0 in the vertex shader",
        ),
        (units("int g;", "float g;"), "`g` has the type `int` in another unit"),
        (units("int g = 1;", "int g = 2;"), "the variable has another initializer in another unit"),
        (units("flat out int g;", "out int g;"), "`g` has other interpolation qualifiers in another unit"),
        (
            units("struct S { int a; }; S g;", "struct S { int b; }; S g;"),
            "`g` has another struct `S` as its type in another unit",
        ),
        (units("uniform U { int a; } u;", "uniform U { int a; };"), "`U` has an instance name in another unit"),
        (
            units("buffer B { int a[2]; };", "layout(std140) buffer B { int a[2]; };"),
            "`B` has another packing in another unit",
        ),
        (
            units("buffer B { int a[2]; };", "layout(std140) buffer; buffer B { int a[2]; };"),
            "`B` has another packing in another unit",
        ),
        (units("uniform U { int a; };", "int a;"), "`a` has another meaning in another unit"),
        (units("void f() {}", "void f() {}"), "`f` is already defined"),
        (units("int f();", "void f();"), "`f` was declared with another result type"),
    ]
}

fn error_of(files: &[(&str, String); 2]) -> Error {
    link(&files.each_ref().map(|(name, text)| (*name, text.as_str()))).unwrap_err()
}

pub fn codes() -> impl Iterator<Item = u16> {
    mistakes().into_iter().map(|(files, _)| error_of(&files).diagnostics()[0].code)
}

#[test]
fn each_mismatch_is_one_error_with_both_places() {
    for (files, expected) in mistakes() {
        let error = error_of(&files);
        let [only] = error.diagnostics() else { panic!("{expected}: {error:?}") };
        assert_eq!(only.message, expected);
        assert_eq!([&only.location.as_ref().unwrap().file, &only.labels[0].location.file], [files[1].0, files[0].0]);
        assert_eq!(only.shader, files[1].0);
    }
}

#[test]
fn a_unit_sees_nothing_of_another_that_it_does_not_declare() {
    let library = "#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require\n#define N 1\nint g; void f() {}";
    for (statement, code) in [("g = 1;", 400), ("f();", 400), ("int a = N;", 400), ("int8_t a;", 300)] {
        let error = link(&[("lib.vert", library), ("a.vert", &format!("void main() {{ {statement} }}"))]).unwrap_err();
        assert_eq!((error.diagnostics()[0].code, &*error.diagnostics()[0].shader), (code, "a.vert"));
    }
}

#[test]
fn units_of_two_versions_have_one_position() {
    let old =
        "#version 140\ninvariant gl_Position; void f(); void main() { gl_Position.x = gl_ClipDistance[2] = 1.0; f(); }";
    let new = "#version 150\nvoid f() { gl_Position.y = gl_ClipDistance[0] = 2.0; }";
    let text = link(&[("a.vert", old), ("lib.vert", new)]).unwrap().modules()[0].disassemble();
    let counts = ["BuiltIn Position", "BuiltIn ClipDistance", "0 Invariant", "OpTypeArray %float %uint_3"];
    assert_eq!(counts.map(|part| text.matches(part).count()), [1; 4], "{text}");
}

#[test]
fn units_must_agree_on_where_a_pixel_is() {
    let compiler = Compiler::new().target(Target::OpenGlSource);
    let (upper, lower) = ("layout(origin_upper_left) in vec4 gl_FragCoord;", "in vec4 gl_FragCoord;");
    let links = |first, later| linker(&compiler, &[("a.frag", first), ("lib.frag", later)]).link().is_ok();
    assert_eq!([links(upper, upper), links(upper, lower), links(lower, upper)], [true, false, false]);
}

#[test]
fn what_vulkan_allows_between_stages_links() {
    let fragment = |input: &str| format!("{input} {READS_V}");
    let pairs = [
        ("layout(location = 0) out vec4 w;", fragment("layout(location = 0) in vec2 v;")),
        ("layout(location = 0) out B { vec2 a, b; };", fragment("layout(location = 1) in vec2 v;")),
        ("out vec2 v;", fragment("flat in vec2 v; in vec4 unread;")),
    ];
    for (vertex, fragment) in pairs {
        assert_eq!(link(&[("a.vert", vertex), ("a.frag", &fragment)]).unwrap().warnings(), []);
    }
}

#[test]
fn old_versions_need_one_interpolation_in_opengl() {
    let files = [("a.vert", "#version 330\nout vec2 v;"), ("a.frag", "#version 330\nflat in vec2 v;")];
    let compiler = Compiler::new().target(Target::OpenGlSource);
    assert!(linker(&compiler, &files).link().unwrap_err().to_string().contains("has `flat` interpolation"));
    let program = linker(&compiler, &files).lenient(true).link().unwrap();
    assert_eq!((program.warnings().len(), program.modules().len()), (1, 0));
}

const VERTEX: &str =
    "uniform sampler2D height, both; out mat2 wide; out vec2 a; layout(location = 0) out vec2 fixedOut; out vec2 b;
    layout(push_constant) uniform P { vec4 first; };
    void main() { a = b = fixedOut = texture(height, first.xy).xy + texture(both, first.xy).xy; wide = mat2(1); }";
const FRAGMENT: &str = "uniform sampler2D own, both; layout(location = 2) in vec2 b; in vec2 a, fixedOut; out vec4 c;
    layout(binding = 1) uniform sampler2D named;
    layout(push_constant) uniform Q { layout(offset = 16) vec2 second; };
    void main() { c = texture(own, a) + texture(both, b) + texture(named, fixedOut + second); }";

fn places(variables: &[Variable]) -> Vec<(&str, u32)> {
    variables.iter().map(|variable| (&*variable.name, variable.location)).collect()
}

#[test]
fn automatic_numbers_agree_across_stages_in_any_order_of_files() {
    let program = link(&[("a.frag", FRAGMENT), ("a.vert", VERTEX)]).unwrap();
    let [vertex, fragment] = &program.reflection().stages[..] else { panic!() };
    assert_eq!(places(&vertex.outputs), [("fixedOut", 0), ("b", 2), ("wide", 3), ("a", 5)]);
    assert_eq!(places(&fragment.inputs), [("fixedOut", 0), ("b", 2), ("a", 5)]);
    let bindings =
        program.reflection().bindings.iter().map(|own| (own.binding.binding, &*own.binding.name, &own.stages[..]));
    let (vertex, fragment) = (Stage::Vertex, Stage::Fragment);
    let expected: [(_, _, &[_]); 4] = [
        (0, "height", &[vertex]),
        (1, "named", &[fragment]),
        (2, "both", &[vertex, fragment]),
        (3, "own", &[fragment]),
    ];
    assert_eq!(Vec::from_iter(bindings), expected);
    let ranges =
        program.reflection().push_constant_ranges.iter().map(|range| (range.stages[0], range.offset, range.size));
    assert_eq!(Vec::from_iter(ranges), [(vertex, 0, 16), (fragment, 16, 8)]);
}

fn slots(program: &Program) -> Vec<(&str, u32, u32)> {
    program.reflection().bindings.iter().map(|own| (&*own.binding.name, own.binding.set, own.binding.binding)).collect()
}

#[test]
fn a_set_and_a_component_reach_the_other_stages() {
    let vertex = "uniform sampler2D s; out vec2 v; void main() { v = texture(s, vec2(0)).xy; }";
    let fragment = format!(
        "layout(set = 1, binding = 2) uniform sampler2D s; layout(location = 1, component = 2) in vec2 v; {READS_V}"
    );
    let program = link(&[("a.vert", vertex), ("a.frag", &fragment)]).unwrap();
    assert_eq!(slots(&program), [("s", 1, 2)]);
    let text = program.modules()[0].disassemble();
    assert!(text.contains("%v Location 1") && text.contains("%v Component 2"), "{text}");
}

#[test]
fn a_later_unit_can_add_a_set_a_binding_or_a_location() {
    let first = "uniform sampler2D s; uniform U { vec2 u; }; out vec4 w, v; void main() { w = v = texture(s, u); }";
    let later = "layout(binding = 3) uniform sampler2D s; layout(set = 1) uniform U { vec2 u; };
        layout(location = 0) out vec4 v; invariant v;";
    let program = link(&[("a.vert", first), ("lib.vert", later)]).unwrap();
    assert_eq!(slots(&program), [("s", 0, 3), ("U", 1, 0)]);
    assert_eq!(places(&program.reflection().stages[0].outputs), [("v", 0), ("w", 1)]);
    let error =
        link(&[("a.vert", first), ("lib.vert", later), ("lib2.vert", "layout(binding = 4) uniform sampler2D s;")]);
    assert_eq!(error.unwrap_err().diagnostics()[0].message, "`s` has other layout qualifiers in another unit");
}

#[test]
fn the_output_that_is_read_stays_even_if_stages_are_numbered_apart() {
    let (compiler, fragment) = (automatic(), format!("in vec2 v; {READS_V}"));
    let linker = linker(&compiler, &[("a.vert", "out vec2 w, v;"), ("a.frag", &fragment)]);
    let program = linker.number_stages_apart(true).drop_unread_outputs(true).link().unwrap();
    let [vertex, fragment] = &program.reflection().stages[..] else { panic!() };
    assert_eq!([places(&vertex.outputs), places(&fragment.inputs)], [[("v", 1)], [("v", 1)]]);
}

#[test]
fn an_input_that_uncalled_code_interpolates_stays_an_input() {
    let files = [("a.vert", "out vec2 v;"), ("a.frag", "in vec2 v; vec2 f() { return interpolateAtCentroid(v); }")];
    let program = linker(&automatic(), &files).drop_unread_outputs(true).link().unwrap();
    assert_eq!(places(&program.reflection().stages[1].inputs), [("v", 0)]);
}

#[test]
fn stages_that_are_numbered_apart_are_told_of_it() {
    let compiler = automatic();
    let files = [("a.vert", "out vec2 w, v;"), ("a.frag", &*format!("in vec2 v; {READS_V}"))];
    let program = linker(&compiler, &files).number_stages_apart(true).lenient(true).link().unwrap();
    assert_eq!(
        program.warnings()[0].message,
        "the input `v` has the location 0, but the vertex shader's output has the location 1"
    );
}

#[test]
fn unread_outputs_are_dropped_through_all_stages() {
    let geometry = "layout(points) in; layout(points, max_vertices = 1) out; in vec2 a[], b[]; out vec2 v, w;
        void main() { v = a[0]; w = vec2(1); EmitVertex(); }";
    let vertex = "out vec2 a, b; out Extra { vec4 e; }; layout(xfb_offset = 0) out float captured;
        void main() { a = b = vec2(sin(float(gl_VertexIndex))); e = vec4(captured = 1.0); }";
    let files = [("a.vert", vertex), ("a.geom", geometry), ("a.frag", &*format!("in vec2 v, w; {READS_V}"))];
    let compiler = automatic().optimization(Optimization::Speed);
    let program = linker(&compiler, &files).drop_unread_outputs(true).link().unwrap();
    let outputs =
        |stage: usize| Vec::from_iter(program.reflection().stages[stage].outputs.iter().map(|own| &*own.name));
    assert_eq!([outputs(0), outputs(1)], [vec!["a", "captured"], vec!["v"]]);
    assert_eq!(program.modules()[0].disassemble().matches(" Location ").count(), 2);
}

#[test]
fn stages_in_different_languages_meet_by_location_and_binding() {
    let slang = "[[vk::binding(0)]] ConstantBuffer<float4> tint;
        struct Out { float4 position : SV_Position; float2 uv; };
        [shader(\"vertex\")] Out start() { Out result = { tint, tint.xy }; return result; } // main(";
    let fragment = |ty: &str| {
        format!(
            "layout(location = 0) flat in {ty} uv; uniform sampler2D s; out vec4 c; void main() {{ c = texture(s, vec2(uv)); }}"
        )
    };
    let program = link(&[("a.frag", &fragment("vec2")), ("a.slang", slang)]).unwrap();
    let bindings = program.reflection().bindings.iter().map(|own| (&*own.binding.name, own.binding.binding));
    assert_eq!(Vec::from_iter(bindings), [("tint", 0), ("s", 1)]);
    let error = link(&[("a.frag", &fragment("ivec2")), ("a.slang", slang)]).unwrap_err();
    assert_eq!(error.diagnostics()[0].labels[0].location.file, "a.slang");
}

#[test]
fn an_error_has_the_mistakes_of_all_stages() {
    let error = link(&[("a.frag", "int a = b;"), ("a.vert", "int c = d;")]).unwrap_err();
    assert_eq!(Vec::from_iter(error.diagnostics().iter().map(|own| &*own.shader)), ["a.vert", "a.frag"]);
}
