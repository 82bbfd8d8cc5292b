use crate::editor::{Editor, items, texts};

const GLSL: &str = "#version 450
#define TWICE(x, y) (x + y)
struct Light { vec2 place; float power; };
layout(binding = 0) uniform Scene { Light lights[4]; } scene;
float shade(Light light, float gain) { float hidden = gain; return hidden; }
void main() {
    Light sun;
";

const SLANG: &str = "enum Mode { Fast, Exact }
Texture2D map; ConstantBuffer<Light> scene;
extension Light { float doubled() { return 2 * power; } }
float shade(Light sun, float gain) {
";

/// `wanted` has the names that must be offered, and after a `!` those that must not.
fn check(editor: &mut Editor, name: &str, text: &str, wanted: &str) {
    let offered = texts(&editor.type_in(name, text).ask("completion")["items"], "label");
    for word in wanted.split(' ') {
        assert_eq!(
            offered.iter().any(|own| own == word.trim_start_matches('!')),
            !word.starts_with('!'),
            "{word} in {text}"
        );
    }
}

#[test]
fn glsl_is_completed_wherever_a_line_breaks_off() {
    let mut editor = Editor::new(&[]);
    for (line, wanted) in [
        (
            "§",
            "sun scene shade Light TWICE vec3 return gl_FragCoord texture !hidden !later !gl_VertexIndex !subgroupAdd",
        ),
        ("subg§", "subgroupAdd"),
        ("in§", "sun int"),
        ("float x = max(1.0, scene.lights[0].§", "place power !sun !x"),
        ("sun.place.§", "x y xy r st length !z !power"),
        ("scene.lights.§", "length !power"),
        ("for (int i = 0; i < §", "i sun"),
        ("do { if (true) { int inner; switch (true ? §", "inner"),
        ("{ int gone; } vec2 pair[] = { vec2(sun.§", "power !gone"),
        ("float x = TWICE(sun.§", "power"),
        ("float x = TWICE(sun.§);", "power"),
        ("if (sun.power +) { int inner; inner = §", "inner"),
        ("sun = ) + §", "sun !hidden"),
        ("float §", "!sun !vec3"),
        ("// su§", "!sun"),
        ("float x = 1.§", "!sun !x"),
    ] {
        for rest in ["", "\n    sun.power = shade(sun, 1.0);\n    float later;\n}\n"] {
            check(&mut editor, "a.frag", &format!("{GLSL}{line}{rest}"), wanted);
        }
    }
}

#[test]
fn directives_and_layouts_have_their_own_words() {
    let mut editor = Editor::new(&[("lib/noise.glsl", ""), ("near.glsl", "")]);
    for (line, wanted) in [
        ("#§", "include extension !vec3"),
        ("#extension GL_§", "GL_KHR_shader_subgroup_basic !vec3"),
        ("#extension GL_EXT_ray_query : §", "require warn"),
        ("#define WIDE\n#ifdef §", "WIDE !vec3"),
        ("#include \"§", "lib/ near.glsl"),
        ("#include \"lib/no§\"", "noise.glsl !near.glsl"),
        ("layout(set = 0, §", "binding std430 local_size_x !early_fragment_tests !vec3"),
        ("const int slot = 1;\nlayout(binding = §", "slot !std430"),
        ("#include \"absent.glsl\"\nint count;\nint next = §", "count"),
    ] {
        check(&mut editor, "a.comp", &format!("#version 450\n{line}\n"), wanted);
    }
}

#[test]
fn slang_is_completed_with_its_library_and_what_is_declared_later() {
    let mut editor = Editor::new(&[]);
    for (line, wanted) in [
        ("§", "sun gain map Light lerp WaveActiveSum float3 return !power !Sample"),
        ("return lerp(1, sun.§", "power doubled !gain"),
        ("if (scene.§", "power place"),
        ("float4 texel = map.§", "Sample Load !power !Append"),
        ("sun.place.§", "x xy !z"),
        ("let mode = Mode::§", "Fast Exact !gain"),
    ] {
        let text = format!(
            "{SLANG}{line}\n    shade(sun, gain);\n    return gain;\n}}\nstruct Light {{ float2 place; float power; }}"
        );
        check(&mut editor, "a.slang", &text, wanted);
    }
    check(&mut editor, "a.hlsl", "struct S { int n; int get() { for (;;) { return §", "n get");
}

#[test]
fn signature_help_marks_the_argument_of_an_open_call() {
    let mut editor = Editor::new(&[]);
    for (name, text, parameter) in [
        ("a.frag", format!("{GLSL}float x = shade(sun, (max(1, 2) + §"), "float gain"),
        ("a.frag", format!("{GLSL}sun = Light(§\n}}"), "vec2 place"),
        ("a.frag", format!("{GLSL}TWICE(1, §\n}}"), "y"),
        ("a.frag", format!("{GLSL}frexp(1.0, §\n}}"), "out int"),
        ("a.slang", format!("{SLANG}return shade(§"), "Light sun"),
    ] {
        let help = editor.type_in(name, &text).ask("signatureHelp");
        let index = |field: &str| help[field].as_u64().unwrap_or_else(|| panic!("{text}")) as usize;
        let signature = &help["signatures"][index("activeSignature")];
        let ends: Vec<_> = items(&signature["parameters"][index("activeParameter")]["label"])
            .iter()
            .map(|end| end.as_u64().unwrap() as usize)
            .collect();
        assert_eq!(&signature["label"].as_str().unwrap()[ends[0]..ends[1]], parameter);
    }
}
