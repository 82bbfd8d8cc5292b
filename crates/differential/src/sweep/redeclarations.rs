//! Second declarations of builtin variables and blocks, and of the shader's own names.

use catalog::{BuiltinBlock, BuiltinVariable, Direction, Stage, Word};
use fastrand::Rng;

use super::Case;
use super::builtins::{block_prefix, open_blocks, open_variable, paths};
use super::draft::{DESKTOP, Draft, ES, stages};

/// `@` stands for `in` or `out`, `$` for the type and name, and `#` for the name.
#[rustfmt::skip]
const VARIABLE_FORMS: &[&str] = &[
    "@ $;", "@ $; @ $;", "$;", "in $;", "out $;", "uniform $;", "flat @ $;", "noperspective @ $;", "centroid @ $;",
    "invariant @ $;", "precise @ $;", "mediump @ $;", "patch @ $;", "layout(location = 0) @ $;", "invariant #;",
    "precise #;", "@ bvec3 #;", "layout(origin_upper_left) @ $;", "layout(pixel_center_integer) @ $;",
    "layout(depth_greater) @ $;", "layout(xfb_buffer = 0, xfb_offset = 0) @ $;",
];

/// `@` stands for `in` or `out` and the block's name, `$` for the members, and `#` for the instance.
#[rustfmt::skip]
const BLOCK_FORMS: &[&str] = &[
    "@ { $ } #;", "@ { $ } #; @ { $ } #;", "@ { $ };", "@ { $ } renamed[];", "@ { $ float extra; } #;",
    "@ { invariant $ } #;", "@ { precise $ } #;", "@ { flat $ } #;", "@ { layout(xfb_offset = 0) $ } #;",
    "@ { layout(location = 0) $ } #;", "invariant @ { $ } #;", "layout(location = 0) @ { $ } #;",
    "layout(xfb_buffer = 1) @ { $ } #;", "perprimitiveEXT @ { $ } #;",
];

/// Declarations of the name `x`, each with a statement that uses it. Every pair of them is tried.
#[rustfmt::skip]
const OWN: &[(&str, &str)] = &[
    ("float x;", "x = 1.0;"),
    ("float x = 1.0;", "x += 1.0;"),
    ("const int x = 2;", "int r = x;"),
    ("float x[];", "x[1] = 1.0;"),
    ("float x[2];", "x[1] = float(x.length());"),
    ("float x[3];", "x[2] = 1.0;"),
    ("int x[2];", "x[1] = 1;"),
    ("float x[] = float[](1.0, 2.0);", "x[1] += 1.0;"),
    ("float x[][2];", "x[1][1] = 1.0;"),
    ("float x[2][2];", "x[1][1] = 1.0;"),
    ("shared float x[];", "x[1] = 1.0;"),
    ("shared float x[2];", "x[1] = 1.0;"),
    ("layout(location = 0) in float x[];", "float r = x[1];"),
    ("layout(location = 0) in float x[3];", "float r = x[1];"),
    ("layout(location = 0) out float x[];", "x[1] = 1.0;"),
    ("layout(location = 0) out float x[3];", "x[1] = 1.0;"),
    ("layout(binding = 0) uniform sampler2D x[];", "textureSize(x[1], 0);"),
    ("layout(binding = 0) uniform sampler2D x[2];", "textureSize(x[1], 0);"),
    ("layout(binding = 0) uniform Block { float x; };", "float r = x;"),
    ("layout(binding = 1) buffer Block { float m; } x[];", "x[1].m = 1.0;"),
    ("layout(binding = 1) buffer Block { float m; } x[2];", "x[1].m = 1.0;"),
    ("layout(binding = 2) buffer x { float n; };", "n = 1.0;"),
    ("struct x { float m; };", "x r = x(1.0);"),
    ("float x(float p);", ""),
    ("float x(float p) { return p; }", "x(1.0);"),
    ("float x(const float p) { return p; }", "x(1.0);"),
    ("float x(inout float p) { return p; }", "float a = 1.0; x(a);"),
    ("mediump float x(mediump float p) { return p; }", "x(1.0);"),
    ("int x(float p) { return 1; }", "x(1.0);"),
    ("float x(int p) { return 1.0; }", "x(1);"),
];

/// Declarations that hide or overload what the language provides.
#[rustfmt::skip]
const HIDING: &[(&str, &str)] = &[
    ("float sin(float p) { return p; }", "sin(1.0); sin(vec2(1));"),
    ("float sin(bool p) { return 1.0; }", "sin(true); sin(1.0);"),
    ("float sin(float p);", "float a = 1.0; sin(a);"),
    ("float sin;", "sin = 1.0;"),
    ("struct sin { float m; };", "sin r = sin(1.0);"),
    ("float subgroupAdd(float p) { return p; }", "subgroupAdd(1.0);"),
    ("const int gl_MaxDrawBuffers = 2;", "int r = gl_MaxDrawBuffers;"),
    ("void main();", ""),
    ("void main(int p) {}", "main(1);"),
    ("void f(float p) { float p; }", "f(1.0);"),
    ("", "float main = 1.0;"),
    ("", "vec4 gl_Position = vec4(1);"),
    ("", "for (int i = 0; i < 2; i++) { int i = 1; }"),
];

pub fn cases(random: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for stage in stages() {
        for word in Word::all().filter(|word| !word.variables().is_empty()) {
            cases.extend(VARIABLE_FORMS.iter().filter_map(|form| variable_case(any_draft(stage, random), word, form)));
        }
        for form in BLOCK_FORMS {
            for _ in 0..8 {
                block_cases(any_draft(stage, random), form, random, &mut cases);
            }
        }
        for (global, statement) in HIDING {
            let mut draft = any_draft(stage, random);
            draft.global(global);
            draft.statement(statement);
            cases.push(draft.finish(&format!("{global}{statement}"), "hiding"));
        }
    }
    for first in OWN {
        OWN.iter().for_each(|second| own_cases(*first, *second, random, &mut cases));
    }
    cases
}

fn any_draft(stage: Stage, random: &mut Rng) -> Draft {
    Draft::for_any_target(stage, random).with_version(if random.u8(..6) == 0 { ES } else { DESKTOP })
}

fn keyword(direction: Direction) -> &'static str {
    if direction == Direction::In { "in" } else { "out" }
}

fn declarator(draft: &mut Draft, variable: &BuiltinVariable) -> String {
    let size = |extent: &catalog::Extent| match extent {
        catalog::Extent::Fixed(length) => format!("[{length}]"),
        catalog::Extent::Implicit => "[1]".to_owned(),
        _ => "[]".to_owned(),
    };
    let sizes: String = variable.extents.iter().flatten().map(size).collect();
    format!("{} {}{sizes}", draft.type_name(variable.element), variable.name.name())
}

fn access(draft: &mut Draft, variable: &BuiltinVariable, direction: Direction, path: &str) {
    let ty = draft.type_name(variable.element);
    draft.statement(match direction {
        Direction::In => format!("{ty} value = {path};"),
        Direction::Out => format!("{path} = {ty}(1);"),
    });
}

fn variable_case(mut draft: Draft, word: Word, form: &str) -> Option<Case> {
    let variable = open_variable(&mut draft, word)?;
    let (direction, path) = paths(&draft, variable).into_iter().next()?;
    let declarator = declarator(&mut draft, variable);
    draft.global(form.replace('@', keyword(direction)).replace('$', &declarator).replace('#', word.name()));
    access(&mut draft, variable, direction, &path);
    Some(draft.finish(word.name(), &form.replace('#', "name")))
}

/// Redeclares each block of the stage with some of its members, and uses one of them.
fn block_cases(mut empty: Draft, form: &str, random: &mut Rng, cases: &mut Vec<Case>) {
    if matches!(empty.dialect().stage, Stage::Mesh) && random.u8(..3) == 0 {
        empty.enable_named("GL_NV_mesh_shader");
    }
    empty.open_stage();
    for block in open_blocks(&empty) {
        let mut draft = empty.clone();
        let members = some_members(&mut draft, block, random);
        let Some(used) = random.choice(&members) else { continue };
        let list: Vec<String> = members.iter().map(|member| declarator(&mut draft, member) + ";").collect();
        let size = if block.extent.is_some() { "[]" } else { "" };
        let instance = block.instance.map(|name| format!("{}{size}", name.name())).unwrap_or_default();
        let head = format!("{} {}", keyword(block.direction), block.name.name());
        draft.global(form.replace('@', &head).replace('$', &list.join(" ")).replace('#', &instance));
        let indices = "[0]".repeat(used.extents.iter().flatten().count());
        let path = format!("{}{}{indices}", block_prefix(block, draft.dialect().stage), used.name.name());
        access(&mut draft, used, block.direction, &path);
        cases.push(draft.finish(&head, &form.replace('#', "name")));
    }
}

fn some_members(draft: &mut Draft, block: &BuiltinBlock, random: &mut Rng) -> Vec<&'static BuiltinVariable> {
    let mut members: Vec<&BuiltinVariable> = Vec::new();
    for member in block.members.rows() {
        let odds = if member.gate.is_open(draft.dialect()) { 2 } else { 8 };
        let is_new = members.iter().all(|other| other.name != member.name);
        if is_new && random.u8(..odds) == 0 && draft.open(&[member.gate]) {
            members.push(member);
        }
    }
    members
}

fn own_cases(first: (&str, &str), second: (&str, &str), random: &mut Rng, cases: &mut Vec<Case>) {
    let is_shared = first.0.contains("shared") || second.0.contains("shared");
    let graphics = [Stage::Vertex, Stage::Geometry, Stage::Fragment];
    let stage = if is_shared { Stage::Compute } else { graphics[random.usize(..graphics.len())] };
    let ((one, use_one), (two, use_two)) = (first, second);
    let arrangements = [
        ("both global", format!("{one}\n{two}"), use_two.to_owned()),
        ("used between", format!("{one}\nvoid early() {{ {use_one} }}\n{two}"), format!("early(); {use_two}")),
        ("global and local", one.to_owned(), format!("{two} {use_two}")),
        ("both local", String::new(), format!("{one} {two} {use_two}")),
    ];
    for (name, global, statement) in arrangements {
        let mut draft = any_draft(stage, random);
        draft.global(global);
        draft.statement(statement);
        cases.push(draft.finish(&format!("{one} {two}"), name));
    }
}
