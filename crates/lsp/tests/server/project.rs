use serde_json::json;

use crate::editor::{Editor, texts};

/// Users have stored files like this one, so it never changes. A new version gets a test of its own.
const VERSION_1: &str = r#"
version = 1

[[shaders]]
target = "vulkan1.0"
include = ["include"]
defines = { COUNT = 4, TYPE = "vec2" }
allow = ["unused"]

[[shaders]]
files = ["kernels/**/*.glsl"]
stage = "compute"
default-version = "450"
defines = { COUNT = 8 }
auto-bind = true
relaxed = true

[[shaders]]
files = ["*.txt"]
language = "hlsl"
stage = "frag"
entry-point = "Shade"
hlsl-16bit-types = true
"#;

#[test]
fn each_setting_of_version_1_takes_effect() {
    for project in [VERSION_1.to_owned(), format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"))] {
        let mut editor = Editor::new(&[("glslc-rs.toml", &project), ("include/lib.glsl", "TYPE pair;")]);
        let sized = |count| {
            format!("#include <lib.glsl>\n#if COUNT != {count}\n#error\n#endif\nvoid main() {{ int idle; pair.y = 1;")
        };
        for (name, text, codes) in [
            ("a.frag", format!("#version 450\n{} }}", sized(4)), &[][..]),
            (
                "b.frag",
                "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupElect(); }"
                    .to_owned(),
                &["E0303"],
            ),
            (
                "kernels/deep/c.glsl",
                format!("uniform float loose; uniform sampler2D map; shared int n;\n{} }}", sized(8)),
                &[],
            ),
            (
                "d.txt",
                "int sized[sizeof(half) == 2 ? 1 : -1]; float4 Shade() : SV_Target { return 1; }".to_owned(),
                &[],
            ),
            (
                "e.txt",
                "float4 main() : SV_Target { return 1; }".to_owned(),
                &[&format!("E{:04}", glslc_rs::code::ENTRY_POINT)],
            ),
        ] {
            let found = editor.type_in(name, &text).diagnostics();
            assert_eq!(texts(&found, "code"), codes, "{name}: {found}");
        }
    }
}

#[test]
fn a_mistake_in_the_project_file_is_named_until_it_is_saved_without() {
    for (project, named) in [
        ("version = 2\nnew = 1", "version 2"),
        ("", "`version`"),
        ("version = 1\n[[shaders]]\ntraget = 'vulkan'", "line 3"),
        ("version = 1\n[[shaders]]\nfiles = ['other']\ntarget = 'metal'", "no target `metal`"),
    ] {
        let mut editor = Editor::new(&[("glslc-rs.toml", project)]);
        let messages = texts(&editor.type_in("a.frag", "#version 450\nvoid main() {}").diagnostics(), "message");
        assert!(messages[0].contains("glslc-rs.toml is ignored") && messages[0].contains(named), "{messages:?}");
        editor.write("glslc-rs.toml", "version = 1");
        editor.tell(
            "workspace/didChangeWatchedFiles",
            json!({ "changes": [{ "uri": editor.uri("glslc-rs.toml"), "type": 2 }] }),
        );
        assert_eq!(editor.codes(), [""; 0]);
    }
}
