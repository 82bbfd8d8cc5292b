use serde_json::json;

use crate::editor::{Editor, covered, edited, items, texts};

#[test]
fn a_diagnostic_covers_its_name_after_accents_emoji_and_crlf() {
    let text = "#version 450\r\n// é\r\nvoid main() { /* é😀 */ gl_FragDepth = depht; }\r\n";
    let found = Editor::new(&[]).type_in("a.frag", text).diagnostics();
    assert_eq!((texts(&found, "code"), covered(text, &found[0]["range"])), (vec!["E0400".to_owned()], "depht"));
}

#[test]
fn ordinary_shaders_need_no_project_file() {
    for (name, text) in [
        (
            "a.frag",
            "#version 450\nlayout(set = 1, binding = 0) uniform U { float d; };\nvoid main() { gl_FragDepth = d; }",
        ),
        (
            "b.fs",
            "#version 330\nuniform vec4 tint; out vec4 color;\nvec4 elsewhere();\nvoid main() { color = tint + elsewhere(); }",
        ),
        ("c.vert.glsl", "attribute vec4 place;\nvoid main() { gl_Position = place; }"),
        ("d.glsl", "uint lane() { return gl_LocalInvocationIndex; }"),
        ("e.hlsl", "float4 Shade(float4 at : SV_Position) : SV_Target { return at; }"),
        ("f.frag", "float4 main(float4 at : SV_Position) : SV_Target { return at; }"),
        ("g.slang", "module g;\npublic float twice(float x) { return 2 * x; }"),
    ] {
        assert_eq!(texts(&Editor::new(&[]).type_in(name, text).diagnostics(), "message"), [""; 0], "{name}");
    }
}

#[test]
fn an_old_shader_with_mistakes_is_still_taken_for_one() {
    for head in ["", "#version 120\n"] {
        let text = format!("{head}void main() {{ gl_Position = vec4(one, two, three, 1); }}");
        assert_eq!(Editor::new(&[]).type_in("a.vert", &text).codes(), ["E0400"; 3]);
    }
}

#[test]
fn each_entry_point_is_compiled_and_linted() {
    let kernel = |name: &str| {
        format!(
            "[shader(\"compute\")] [numthreads(8, 1, 1)] void {name}(uint id : SV_GroupIndex) {{ if (id > 1) GroupMemoryBarrierWithGroupSync(); }}\n"
        )
    };
    assert_eq!(Editor::new(&[]).type_in("a.slang", &(kernel("first") + &kernel("second"))).codes(), ["W0905"; 2]);
}

#[test]
fn a_header_is_checked_in_its_includer_and_buffers_win_over_the_disk() {
    let shader =
        "#version 450\nconst float scale = 2;\n#include \"lib/depth.glsl\"\nvoid main() { gl_FragDepth = depth(); }";
    let mut editor = Editor::new(&[("a.frag", shader), ("lib/depth.glsl", "float depth() { return scale; }")]);
    assert_eq!(editor.type_in("lib/depth.glsl", "float depth() { return scale * gl_FragCoord.z; }").codes(), [""; 0]);
    assert_eq!(editor.type_in("a.frag", shader).codes(), [""; 0]);
    assert_eq!(editor.type_in("lib/depth.glsl", "float depth() { return scale * gl_VertexIndex; }").codes().len(), 1);
    editor.type_in("lib/depth.glsl", "float depth() { return scale * missing; }");
    let mut latest = std::iter::repeat_with(|| editor.diagnostics_of("a.frag"));
    let found = latest.find(|all| all.to_string().contains("missing")).unwrap();
    assert_eq!(covered(shader, &found[0]["range"]), "include \"lib/depth.glsl\"");
}

#[test]
fn a_quick_fix_mends_the_shader() {
    let main = |body: &str| format!("\nvoid main() {{\n    {body}\n}}\n");
    for (head, body, title) in [
        ("#version 450 // é", "§subgroupBarrier();", "Add `#extension GL_KHR_shader_subgroup_basic : require`"),
        ("#version 450", "gl_FragDepth = §clmap(1.0, 0.0, 1.0);", "Change to `clamp`"),
        ("#version 330", "gl_FragDepth = §fma(1.0, 0.0, 1.0);", "Change to `#version 400`"),
        ("#version 310 es", "§float x = 1.0; gl_FragDepth = x;", "Add `precision mediump float;`"),
        ("#version 450", "gl_FragDepth = 1.0\n§return;", "Add `;`"),
        ("#version 450", "float §idle;", "Allow `unused` here"),
    ] {
        let (mut editor, text) = (Editor::new(&[]), format!("{head}{}", main(body)));
        let actions = editor.type_in("a.frag", &text).ask("codeAction");
        let action =
            items(&actions).iter().find(|own| own["title"] == title).unwrap_or_else(|| panic!("{title}: {actions}"));
        let mended = edited(&text, &action["edit"]["changes"][editor.uri("a.frag")]);
        assert_eq!(editor.type_in("a.frag", &mended).codes(), [""; 0], "{mended}");
    }
}

#[test]
fn includes_are_sought_in_the_folders_above_unless_the_project_names_some() {
    let (header, text) = (("src/shared.glsl", "int n;"), "#version 450\n#include \"shared.glsl\"\nint m = n;");
    assert_eq!(Editor::new(&[header]).type_in("src/blur/a.comp", text).codes(), [""; 0]);
    let project = ("glslc-rs.toml", "version = 1\n[[shaders]]\ninclude = ['other']");
    assert_eq!(Editor::new(&[header, project]).type_in("src/blur/a.comp", text).codes().len(), 1);
}

#[test]
fn a_header_finds_an_includer_that_comes_later_whatever_its_own_name() {
    for name in ["piece.glsl", "piece.comp"] {
        let mut editor = Editor::new(&[(name, "")]);
        assert!(editor.type_in(name, "int twice() { return 2 * n; }").codes().contains(&"E0400".to_owned()));
        editor.write("a.comp", &format!("#version 450\nint n;\n#include \"{name}\""));
        editor.tell(
            "workspace/didChangeWatchedFiles",
            json!({ "changes": [{ "uri": editor.uri("a.comp"), "type": 1 }] }),
        );
        assert_eq!(editor.codes(), [""; 0], "{name}");
    }
}

#[test]
fn an_editor_that_can_watch_files_is_asked_to() {
    let mut editor = Editor::new(&[]);
    let can_watch = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    editor.request("initialize", json!({ "capabilities": can_watch }));
    editor.tell("initialized", json!({}));
    editor.request("shutdown", json!(null));
    assert_eq!(editor.notices[0]["params"]["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
}

#[test]
fn quick_fixes_are_no_answer_to_a_request_for_other_actions() {
    let (mut editor, at) = (Editor::new(&[]), json!({ "line": 1, "character": 0 }));
    editor.type_in("a.frag", "#version 450\nvoid main() { float idle; }");
    for (kind, count) in [("quickfix", 1), ("source.organizeImports", 0)] {
        let params = json!({
            "textDocument": { "uri": editor.uri("a.frag") }, "range": { "start": at, "end": at },
            "context": { "diagnostics": [], "only": [kind] },
        });
        assert_eq!(items(&editor.request("textDocument/codeAction", params)["result"]).len(), count);
    }
}
