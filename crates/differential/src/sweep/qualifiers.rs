//! Every qualifier, in every place and stage.

use catalog::{Gate, Layout, Meaning, Slot, Stage, Word};
use fastrand::Rng;

use super::Case;
use super::draft::{Draft, ES, stages};

/// Of the many image formats, one for each kind of texel.
const FORMATS: [&str; 4] = ["rgba8", "r32f", "r32ui", "r64i"];

/// Where a qualifier can be written. `@` stands for it. `[in]` and `[out]` stand for the array size that the
/// stage's inputs and outputs need, and `[in 0]` and `[out 0]` for an index into it.
struct Place {
    name: &'static str,
    stages: fn(Stage) -> bool,
    global: &'static str,
    statement: &'static str,
}

const fn place(name: &'static str, stages: fn(Stage) -> bool, global: &'static str, statement: &'static str) -> Place {
    Place { name, stages, global, statement }
}

fn any(_: Stage) -> bool {
    true
}

fn has_inputs(stage: Stage) -> bool {
    !stage.has_workgroups() && !stage.traces_rays()
}

fn has_outputs(stage: Stage) -> bool {
    has_inputs(stage) || stage == Stage::Mesh
}

fn shares(stage: Stage) -> bool {
    stage.has_workgroups()
}

#[rustfmt::skip]
const PLACES: &[Place] = &[
    place("global", any, "@ vec4 v;", "vec4 r = v;"),
    place("written global", any, "@ vec4 v;", "v = vec4(1);"),
    place("located global", any, "layout(location = 0) @ vec4 v;", "vec4 r = v;"),
    place("initialized global", any, "@ float v = 1.0;", "float r = v;"),
    place("constant", any, "@ const int v = 1;", "int r = v;"),
    place("local", any, "", "@ vec4 v = vec4(1); vec4 r = v;"),
    place("loop variable", any, "", "for (@ int i = 0; i < 2; i++) {}"),
    place("condition", any, "", "while (@ bool b = false) {}"),
    place("parameter", any, "vec4 f(@ vec4 p) { return p; }", "vec4 a = vec4(1); f(a);"),
    place("out parameter", any, "void f(@ out vec4 p) { p = vec4(1); }", "vec4 a; f(a);"),
    place("image parameter", any,
        "layout(binding = 0, r32f) uniform highp image2D v;\nvoid f(@ highp image2D p) { imageSize(p); }", "f(v);"),
    place("result", any, "@ vec4 f() { return vec4(1); }", "f();"),
    place("struct member", any, "struct S { @ vec4 m; };", "S s = S(vec4(1));"),
    place("struct definition", any, "@ struct S { vec4 m; };", "S s = S(vec4(1));"),
    place("uniform member", any, "layout(binding = 0) uniform B { @ mat2 m; } b;", "mat2 r = b.m;"),
    place("buffer member", any, "layout(binding = 0) buffer B { @ mat2 m; } b;", "b.m = b.m * 2.0;"),
    place("in member", has_inputs, "layout(location = 0) in B { @ vec4 m; } b[in];", "vec4 r = b[in 0].m;"),
    place("out member", has_outputs, "layout(location = 0) out B { @ vec4 m; } b[out];", "b[out 0].m = vec4(1);"),
    place("shared member", shares, "shared B { @ vec4 m; } b;", "b.m = b.m * 2.0;"),
    place("block", any, "@ B { vec4 m; } b;", "vec4 r = b.m;"),
    place("uniform block", any, "layout(binding = 0) @ uniform B { mat2 m; } b;", "mat2 r = b.m;"),
    place("unbound uniform block", any, "@ uniform B { mat2 m; } b;", "mat2 r = b.m;"),
    place("buffer block", any, "layout(binding = 0) @ buffer B { mat2 m; } b;", "b.m = b.m * 2.0;"),
    place("unbound buffer block", any, "@ buffer B { mat2 m; } b;", "mat2 r = b.m;"),
    place("push constants", any, "layout(push_constant) @ uniform B { mat2 m; } b;", "mat2 r = b.m;"),
    place("reference block", any, "layout(buffer_reference) @ buffer B { vec4 m; };\nB b;", "b.m = b.m * 2.0;"),
    place("reference variable", any, "layout(buffer_reference) buffer B { vec4 m; };", "@ B b; vec4 r = b.m;"),
    place("in block", has_inputs, "layout(location = 0) @ in B { vec4 m; } b[in];", "vec4 r = b[in 0].m;"),
    place("out block", has_outputs, "layout(location = 0) @ out B { vec4 m; } b[out];", "b[out 0].m = vec4(1);"),
    place("shared block", shares, "@ shared B { vec4 m; } b;", "b.m = b.m * 2.0;"),
    place("input", has_inputs, "layout(location = 0) @ in vec2 v[in];", "vec2 r = v[in 0];"),
    place("integer input", has_inputs, "layout(location = 0) @ in int v[in];", "int r = v[in 0];"),
    place("output", has_outputs, "layout(location = 0) @ out vec2 v[out];", "v[out 0] = vec2(1);"),
    place("uniform", any, "layout(location = 0) @ uniform vec4 v;", "vec4 r = v;"),
    place("shared variable", shares, "@ shared vec4 v;", "v = v * 2.0;"),
    place("sampler", any, "layout(binding = 0) @ uniform sampler2D v;", "vec4 r = textureLod(v, vec2(0), 0.0);"),
    place("image", any, "layout(binding = 0, r32f) @ uniform highp image2D v;", "vec4 r = imageLoad(v, ivec2(0));"),
    place("unformatted image", any, "layout(binding = 0) @ uniform writeonly highp image2D v;",
        "imageStore(v, ivec2(0), vec4(1));"),
    place("existing output", has_outputs, "layout(location = 0) out vec2 v[out];\n@ v;", "v[out 0] = vec2(1);"),
    place("default", any, "@;", ""),
    place("default in", any, "@ in;", ""),
    place("default out", any, "@ out;", ""),
    place("default uniform", any, "@ uniform;\nlayout(binding = 0) uniform B { mat2 m; } b;", "mat2 r = b.m;"),
    place("default buffer", any, "@ buffer;\nlayout(binding = 0) buffer B { mat2 m; } b;", "mat2 r = b.m;"),
];

struct Qualifier {
    text: String,
    gates: Vec<Gate>,
}

pub fn cases(random: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for qualifier in Word::all().flat_map(|word| keyword(word).into_iter().chain(layout(word))) {
        for (stage, place) in stages().flat_map(|stage| PLACES.iter().map(move |place| (stage, place))) {
            let mut draft = Draft::for_any_target(stage, random);
            if !stage.traces_rays() && random.u8(..8) == 0 {
                draft = draft.with_version(ES);
            }
            // The ray tracing stages differ little, and most of what a stage lacks is refused in any place.
            let odds = if stage.traces_rays() { 3 } else { 1 } * if draft.open(&qualifier.gates) { 1 } else { 6 };
            if (place.stages)(stage) && random.u8(..odds) == 0 {
                cases.push(case(draft, &qualifier, place));
            }
        }
    }
    cases
}

fn keyword(word: Word) -> Option<Qualifier> {
    let rows = word.keywords().iter().filter(|row| matches!(row.meaning, Meaning::Qualifier(_)));
    let gates: Vec<Gate> = rows.map(|row| row.gate).collect();
    (!gates.is_empty()).then(|| Qualifier { text: word.name().to_owned(), gates })
}

fn layout(word: Word) -> Option<Qualifier> {
    let name = word.name();
    let text = match word.layouts().first()?.meaning {
        Layout::Format(..) if !FORMATS.contains(&name) => return None,
        // The blend equations differ only in name.
        _ if name.starts_with("blend_support") && name != "blend_support_multiply" => return None,
        Layout::Value(slot) => format!("layout({name} = {})", plausible_value(slot)),
        Layout::ModeValue(..) | Layout::DecorateValue(_) => format!("layout({name} = 1)"),
        _ => format!("layout({name})"),
    };
    Some(Qualifier { text, gates: word.layouts().iter().map(|row| row.gate).collect() })
}

fn plausible_value(slot: Slot) -> u32 {
    match slot {
        Slot::Offset | Slot::Align | Slot::XfbOffset | Slot::ReferenceAlign | Slot::HeapOffset => 16,
        Slot::XfbStride | Slot::DescriptorStride | Slot::DescriptorSize => 64,
        // As the draft declares them.
        Slot::Vertices | Slot::MaxVertices | Slot::MaxPrimitives => 3,
        _ => 1,
    }
}

fn case(mut draft: Draft, qualifier: &Qualifier, place: &Place) -> Case {
    if place.global.contains("buffer_reference") {
        draft.enable_named("GL_EXT_buffer_reference");
    }
    if place.global.contains("shared B") {
        draft.enable_named("GL_EXT_shared_memory_block");
    }
    let stage = draft.dialect().stage;
    let (input, input_index) = match stage {
        Stage::TessControl | Stage::TessEvaluation | Stage::Geometry => ("[]", "[0]"),
        _ => ("", ""),
    };
    let (output, output_index) = match stage {
        Stage::TessControl => ("[]", "[gl_InvocationID]"),
        Stage::Mesh => ("[]", "[0]"),
        _ => ("", ""),
    };
    let marks = [("[in]", input), ("[in 0]", input_index), ("[out]", output), ("[out 0]", output_index)];
    let fill = |text: &str| marks.iter().fold(text.replace('@', &qualifier.text), |text, (a, b)| text.replace(a, b));
    draft.global(fill(place.global));
    draft.statement(fill(place.statement));
    draft.finish(&qualifier.text, place.name)
}
