//! Checking and linking from the command line, under both names.

use crate::folder::Folder;

fn folder() -> Folder {
    Folder::with(&[
        ("a.vert", "#version 330\nuniform mat4 view; out vec2 w, v; void fill(); void main() { fill(); }"),
        ("lib.vert", "#version 330\nout vec2 v; void fill() { v = vec2(1); } void spare() {}"),
        ("a.frag", "#version 330\nuniform sampler2D map; in vec2 v; out vec4 c; void main() { c = texture(map, v); }"),
        ("unfed.frag", "#version 330\nin vec2 u; out vec4 c; void main() { c = u.xxyy; }"),
        ("old.frag", "void main() {\n  gl_FragColor = vec4(1.0) * 2;\n}"),
    ])
}

fn as_glslang(folder: &Folder, arguments: &str) -> (i32, String) {
    let output = folder.run_named("glslangValidator", arguments);
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].join(&b'|')).unwrap())
}

#[test]
fn editors_get_glslangs_lines_and_statuses() {
    let folder = folder();
    let (status, text) = as_glslang(&folder, "old.frag");
    assert!(status == 2 && text.starts_with("old.frag\nERROR: 0:2: ") && text.ends_with("\n|"), "{status} {text}");
    assert_eq!(as_glslang(&folder, "lib.vert a.frag"), (0, "|".to_owned()));
    assert_eq!(as_glslang(&folder, "-l lib.vert").0, 3);
    assert_eq!(as_glslang(&folder, "absent.vert").0, 1);
    let (status, text) = as_glslang(&folder, "-l a.vert lib.vert unfed.frag");
    assert!(status == 0 && text.starts_with("unfed.frag\nWARNING: 0:2: no output"), "{status} {text}");
    assert_eq!(as_glslang(&folder, "-l --validate-io a.vert lib.vert unfed.frag").0, 3);
}

#[test]
fn a_shader_without_a_version_is_es_100_unless_a_flag_says_desktop() {
    let folder = Folder::with(&[("a.vert", "void main() { gl_Position = ftransform(); }")]);
    assert_eq!([as_glslang(&folder, "a.vert").0, as_glslang(&folder, "-d a.vert").0], [2, 0]);
    assert!(folder.fail("--check a.vert").contains("a.vert:1:29: error: `ftransform`"));
    assert_eq!(folder.succeed("--check --default-std=120 a.vert"), b"");
    assert_eq!(folder.names(), ["a.vert", "glslangValidator"]);
}

#[test]
fn a_program_gives_one_module_for_each_stage() {
    let folder = folder();
    folder.succeed("--link -R a.frag a.vert lib.vert");
    assert_eq!(
        Vec::from_iter(folder.names().into_iter().filter(|name| name.ends_with(".spv"))),
        ["a.frag.spv", "a.vert.spv"]
    );
    let json: serde_json::Value =
        serde_json::from_slice(&folder.succeed("--link -R --reflect a.frag a.vert lib.vert")).unwrap();
    assert_eq!(
        (&json["bindings"][0]["binding"]["name"], &json["bindings"][0]["stages"][0]),
        (&"map".into(), &"fragment".into())
    );
    assert!(folder.fail("--link -R a.frag a.vert lib.vert -o one.spv").contains("would both be written to `one.spv`"));
    assert!(folder.fail("--link -R a.vert lib.vert -o lib.vert").contains("both an input and an output"));
}

#[test]
fn glslangs_numbers_are_kept_unless_a_flag_joins_them() {
    let (folder, flags) = (folder(), "-V -R --amb --aml --quiet a.vert lib.vert a.frag");
    assert!(as_glslang(&folder, flags).1.contains("warning: the input `v` has the location 0"));
    assert_eq!(as_glslang(&folder, &format!("{flags} --map-across-stages")), (0, "|".to_owned()));
}

#[test]
fn the_database_has_opengls_numbers() {
    let (_, text) = as_glslang(&folder(), "-l -q a.vert lib.vert a.frag");
    assert!(text.starts_with("Uniform reflection:\n"), "{text}");
    assert!(text.contains("\nmap: offset -1, type 8b5e, size 1, index -1, binding 0, stages 16\n"), "{text}");
    assert!(text.contains("Pipeline output reflection:\nc: offset 0, type 8b52, size 1,"), "{text}");
}

#[test]
fn the_flags_for_sets_locations_and_uncalled_functions_take_effect() {
    let folder = folder();
    let has =
        |flags: &str, text: &str| as_glslang(&folder, &format!("-H --amb --aml --spirv-val {flags}")).1.contains(text);
    assert!(has("--rsb frag 3 a.frag", "%map DescriptorSet 3") && has("--rsb vert 3 a.frag", "%map DescriptorSet 0"));
    assert!(has("-G --uniform-base 9 a.vert lib.vert", "%view Location 9"));
    assert!(has("-R --ku a.vert lib.vert", "%spare") && !has("-R a.vert lib.vert", "%spare"));
}

#[test]
fn glslang_keeps_the_names_of_an_optimized_module() {
    let has_name = |flags: &str| as_glslang(&folder(), &format!("-H --amb --aml {flags} a.frag")).1.contains("\"map\"");
    assert_eq!(["-Os", "-g0 -Os", "-Os -g0"].map(has_name), [true, false, false]);
}

#[test]
fn a_flag_of_glslang_is_never_unknown() {
    for flag in ["-i", "--no-link", "-ucolor:3", "--fua"] {
        let (status, text) = as_glslang(&folder(), &format!("{flag} a.frag"));
        assert!(status == 1 && text.contains("does not provide"), "{text}");
    }
}

#[test]
fn cascading_errors_have_no_limit() {
    let uses: String = (0..150).map(|n| format!("absent{n} = 1;\n")).collect();
    let folder = Folder::with(&[("a.vert", &format!("#version 330\nvoid main() {{\n{uses}}}"))]);
    let count = |arguments| as_glslang(&folder, arguments).1.matches("`absent").count();
    assert_eq!([count("a.vert"), count("-C a.vert")], [100, 150]);
}
