//! Hover, definition, references, the outline and the colours.

use serde_json::json;

use crate::editor::{Editor, covered, items, texts};

const GLSL: &str = "#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#define SQUARE(x) (x * x)
struct Light { float power; vec3 place; };
layout(binding = 0) buffer Scene { int count; Light lights[]; };
// How many there can be.
const int MOST = 4 * 8;
void main() { count = SQUARE(MOST) + subgroupAdd(lights.length()) + int(lights[0].place.xy); }
";

const SLANG: &str = "struct Light { float power; float3 place; }
ConstantBuffer<Light> light; static const int MOST = 4 * 8;
float shade() { let half = light.place * MOST; return saturate(half.x); }
";

/// Puts the cursor into the last `word`.
fn at(text: &str, word: &str) -> String {
    let offset = text.rfind(word).unwrap() + 1;
    format!("{}§{}", &text[..offset], &text[offset..])
}

#[test]
fn hover_tells_types_values_offsets_expansions_and_needs() {
    let mut editor = Editor::new(&[]);
    for (name, text, word, wanted) in [
        ("a.comp", GLSL, "MOST", "const int MOST = 32\n```\n\nHow many there can be."),
        ("a.comp", GLSL, "place", "vec3 place\n```\n\nOffset 16, size 12, in std430."),
        ("a.comp", GLSL, "lights", "Offset 16, stride 32"),
        ("a.comp", GLSL, "xy", "vec2 xy"),
        ("a.comp", GLSL, "SQUARE", "#define SQUARE(x) (x * x)\n```\n\nHere it becomes:\n```glsl\n(MOST * MOST)\n"),
        ("a.comp", GLSL, "subgroupAdd", "int subgroupAdd(int)\n```\n\nIt needs GL_KHR_shader_subgroup_arithmetic"),
        ("a.comp", GLSL, "binding", "layout(binding = N)"),
        ("a.slang", SLANG, "half", "float3 half"),
        ("a.slang", SLANG, "place", "float3 place\n```\n\nOffset 16, size 12, in std140."),
        ("a.slang", SLANG, "MOST", "Its value is `32`."),
        ("a.slang", SLANG, "saturate", "func saturate<"),
    ] {
        let hover = editor.type_in(name, &at(text, word)).ask("hover");
        assert!(hover["contents"]["value"].as_str().is_some_and(|own| own.contains(wanted)), "{word}: {hover}");
    }
}

#[test]
fn a_definition_is_the_body_of_the_overload_that_is_called() {
    let header =
        "\u{FEFF}/* 😀 */ int pick(int n) { return n; }\nfloat pick(float x);\nfloat pick(float x) { return x; }";
    let mut editor = Editor::new(&[("pick.glsl", header)]);
    for (word, line, character) in [("pick(1)", 0, 13), ("pick(2.0)", 2, 6), ("pick.glsl", 0, 0)] {
        let text = "#version 450\n#include \"pick.glsl\"\nvoid main() { pick(1); pick(2.0); }";
        let found = editor.type_in("a.comp", &at(text, word)).ask("definition");
        let places =
            Vec::from_iter(items(&found).iter().map(|own| (own["uri"].clone(), own["range"]["start"].clone())));
        assert_eq!(places, [(json!(editor.uri("pick.glsl")), json!({ "line": line, "character": character }))]);
    }
}

#[test]
fn references_reach_each_shader_that_shares_the_declaration() {
    let glsl = "#version 450\n#include \"lib/middle.glsl\"\nint b = shared_one();";
    let files = [
        ("lib/one.glsl", "int shared_one() { return 1; }"),
        ("lib/middle.glsl", "#include \"../lib/one.glsl\""),
        ("b.vert", glsl),
        ("c.vert", "#version 450\nint shared_one() { return 2; }"),
        ("my-lib.slang", "int shared_one() { return 1; }"),
        ("d.slang", "import my_lib;\nint d() { return shared_one(); }"),
    ];
    let mut editor = Editor::new(&files);
    let found = editor.type_in("a.frag", &at(glsl, "shared_one")).ask("references");
    assert_eq!(texts(&found, "uri"), ["a.frag", "b.vert", "lib/one.glsl"].map(|name| editor.uri(name)));
    let found = editor.type_in("my-lib.slang", &at(files[4].1, "shared_one")).ask("references");
    assert_eq!(texts(&found, "uri"), ["d.slang", "my-lib.slang"].map(|name| editor.uri(name)));
}

#[test]
fn the_outline_nests_members_and_spans_bodies() {
    let outline = Editor::new(&[]).type_in("a.comp", GLSL).ask("documentSymbol");
    assert_eq!(texts(&outline, "name"), ["SQUARE", "Light", "Scene", "MOST", "main"]);
    assert_eq!(texts(&outline[2]["children"], "name"), ["count", "lights"]);
    assert_eq!(covered(GLSL, &outline[4]["range"]), GLSL.lines().last().unwrap());
    assert_eq!(
        texts(&Editor::new(&[]).type_in("a.slang", SLANG).ask("documentSymbol"), "name"),
        ["Light", "light", "MOST", "shade"]
    );
}

#[test]
fn names_are_coloured_by_meaning_and_skipped_lines_are_dimmed() {
    let text = "#version 450\r\n#if 0\r\nno 😀\r\n#else\r\nfloat f(float x) { return sin(x); }\r\n#endif\r\n";
    let mut editor = Editor::new(&[]);
    let data = editor.type_in("a.frag", text).ask("semanticTokens/full")["data"].take();
    let numbers: Vec<usize> = serde_json::from_value(data).unwrap();
    let types = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let tokens = numbers.chunks(5).map(|own| (own[0], own[1], own[2], types[own[3]].as_str().unwrap(), own[4]));
    assert_eq!(
        Vec::from_iter(tokens),
        [
            (2, 0, 5, "comment", 0),
            (2, 6, 1, "function", 1),
            (0, 8, 1, "parameter", 1),
            (0, 12, 3, "function", 4),
            (0, 4, 1, "parameter", 0)
        ]
    );
}
