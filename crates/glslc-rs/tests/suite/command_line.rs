//! What the binary does with files, streams and flags.

#[cfg(unix)]
use std::{fs, process::Command};

use serde_json::Value;
use spirv::Op;
use testkit::literal_string;

#[cfg(unix)]
use crate::COMPILER;
use crate::folder::Folder;

const GOOD: &str = "#version 450\nvoid main() {}\n";
const BAD: &str = "#version 450\nvoid main() { nothing = 1; }\n";
const MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();

#[test]
fn an_output_is_replaced_only_by_a_whole_module() {
    let folder = Folder::with(&[("bad.comp", BAD), ("good.comp", GOOD), ("out", "old")]);
    folder.fail("bad.comp -MD -o out");
    assert_eq!(folder.read("out"), b"old");
    folder.succeed("good.comp -o out");
    assert_eq!(folder.read("out"), folder.succeed("good.comp -o -"));
    assert!(folder.fail("good.comp -o absent/out").contains("cannot write `absent/out`"));
    assert_eq!(folder.names(), ["bad.comp", "good.comp", "out"]);
}

#[test]
fn the_input_is_not_overwritten() {
    let folder = Folder::with(&[("a.comp", GOOD)]);
    for arguments in ["a.comp -o a.comp", "-E a.comp -o a.comp", "a.comp -MD -MF a.comp"] {
        assert!(folder.fail(arguments).contains("`a.comp` is both an input and an output"), "{arguments}");
        assert_eq!(folder.read("a.comp"), GOOD.as_bytes());
    }
    assert!(folder.fail("a.comp -o ./a.comp").contains("is both an input and an output"));
}

#[test]
fn a_limit_sizes_the_input_patch() {
    let shader = "#version 450\nlayout(vertices = 1) out;\nvoid main() { vec4 last = gl_in[39].gl_Position; }";
    let folder = Folder::with(&[("a.tesc", shader)]);
    folder.succeed("-flimit=MaxPatchVertices\t40 a.tesc");
    assert!(folder.fail("-flimit=MaxPatchVertices\t39 a.tesc").contains("E0508"));
}

#[test]
#[cfg(unix)]
fn links_and_pipes_are_written_through() {
    let folder = Folder::with(&[("a.comp", GOOD), ("real", "old")]);
    std::os::unix::fs::symlink("real", folder.0.path().join("link")).unwrap();
    folder.succeed("a.comp -o link");
    assert!(folder.read("real").starts_with(&MAGIC));
    assert!(folder.succeed("a.comp -o /dev/stdout").starts_with(&MAGIC));
}

#[test]
#[cfg(unix)]
fn a_link_to_the_standard_output_leaves_the_file_behind_it_in_place() {
    let folder = Folder::with(&[("a.comp", GOOD)]);
    std::os::unix::fs::symlink("/dev/stdout", folder.0.path().join("link")).unwrap();
    let log = fs::File::create(folder.0.path().join("log")).unwrap();
    let mut command = Command::new(COMPILER);
    command.args(["a.comp", "-o", "link"]).current_dir(folder.0.path()).stdout(log.try_clone().unwrap());
    assert!(command.status().unwrap().success());
    assert_ne!(log.metadata().unwrap().len(), 0);
}

#[test]
fn parallel_jobs_report_in_the_order_of_the_inputs() {
    let slow = BAD.to_owned() + &(0..3000).map(|n| format!("float f{n}() {{ return {n}.0; }}\n")).collect::<String>();
    let folder = Folder::with(&[("a.comp", &slow), ("b.comp", GOOD), ("c.comp", BAD), ("d.comp", BAD)]);
    let messages = folder.fail("-j4 -c a.comp b.comp c.comp d.comp");
    assert_eq!(Vec::from_iter(messages.lines().map(|line| &line[..6])), ["a.comp", "c.comp", "d.comp"]);
    assert!(folder.read("b.comp.spv").starts_with(&MAGIC));
}

#[test]
fn rules_list_each_included_file_once() {
    let shader = "#version 450\n#include \"near.h\"\n#include <far.h>\nvoid main() {}";
    let folder = Folder::with(&[("src/a.comp", shader), ("src/near.h", "#include <far.h>"), ("lib/far.h", "")]);
    folder.succeed("-I lib -MD -c src/a.comp");
    assert_eq!(folder.read("a.comp.spv.d"), b"a.comp.spv: src/a.comp src/near.h lib/far.h\n");
    assert_eq!(folder.succeed("-Ilib -M -MT x src/a.comp"), b"x: src/a.comp src/near.h lib/far.h\n");
}

#[test]
fn each_style_of_message_has_the_place_and_the_code() {
    let folder = Folder::with(&[("a.comp", BAD)]);
    let styled = |style: &str| folder.fail(&format!("a.comp --diagnostics-format={style}"));
    assert!(styled("short").starts_with("a.comp:2:15: error[E0400]: "));
    assert!(styled("gnu").starts_with("a.comp:2:15: error: ") && styled("gnu").ends_with(" [E0400]\n"));
    assert!(styled("rich").contains("2 │ void main() { nothing = 1; }\n  │               ^^^^^^^\n"));
    let json: Value = serde_json::from_str(&styled("json")).unwrap();
    assert_eq!(json["location"], serde_json::json!({ "file": "a.comp", "line": 2, "column": 15, "length": 7 }));
}

#[test]
fn a_probe_for_an_extension_gets_no_semicolon() {
    let folder = Folder::with(&[("a.comp", "#version 450\n#extension GL_EXT_bfloat17 : require\nvoid main() {}")]);
    let message = folder.fail("a.comp");
    assert!(message.contains("extension not supported: GL_EXT_bfloat17") && message.contains("GL_EXT_bfloat16"));
    assert!(!message.contains(';'), "{message}");
}

#[test]
fn wrong_command_lines_say_what_to_do() {
    let folder = Folder::with(&[]);
    assert!(folder.fail("--traget-env=vulkan1.2 a.comp").contains("did you mean `--target-env`?"));
    assert!(folder.fail("--target-env vulkan1.2 a.comp").contains("after `=`"));
    assert!(folder.fail("-x wgsl a.wgsl").contains("glsl, hlsl or slang"));
    assert!(folder.fail("a.comp -o").contains("needs a value"));
}

#[test]
fn reflection_is_json() {
    let folder =
        Folder::with(&[("a.frag", "#version 450\nlayout(binding = 3) uniform sampler2D t[2]; void main() {}")]);
    let json: Value = serde_json::from_slice(&folder.succeed("--reflect a.frag")).unwrap();
    assert_eq!((&json["stage"], &json["bindings"][0]["count"]), (&"fragment".into(), &2.into()));
    assert_eq!(json["bindings"][0]["kind"], "combined_image_sampler");
}

#[test]
fn under_glslangs_name_it_reads_glslangs_flags() {
    let shader = "#version 450\n#include \"lib/mid.h\"\nvoid main() {}";
    let folder = Folder::with(&[("a.comp.glsl", shader), ("lib/mid.h", "#include \"top.h\""), ("top.h", "")]);
    assert!(!folder.run_named("glslangValidator", "-V a.comp.glsl").status.success());
    let output = folder
        .run_named("glslangValidator", "-V -P#extension\tGL_GOOGLE_include_directive:enable --vn code a.comp.glsl");
    assert_eq!(output.stdout, b"a.comp.glsl\n");
    assert!(folder.read("comp.spv").starts_with(b"#pragma once\nconst uint32_t code[] = {\n0x07230203,"));
}

#[test]
fn inputs_that_would_share_an_output_are_refused() {
    let folder = Folder::with(&[("left/a.comp", GOOD), ("right/a.comp", GOOD)]);
    let message = folder.fail("-c left/a.comp right/a.comp");
    assert!(message.contains("`left/a.comp` and `right/a.comp` would both be written to `a.comp.spv`"), "{message}");
    assert_eq!(folder.names(), ["left", "right"]);
}

#[test]
#[cfg(unix)]
fn an_output_may_be_neither_a_link_to_the_input_nor_an_included_file() {
    let shader = "#version 450\n#include \"main.h\"\n";
    let folder = Folder::with(&[("a.comp", shader), ("main.h", "void main() {}")]);
    std::os::unix::fs::symlink("a.comp", folder.0.path().join("soft")).unwrap();
    fs::hard_link(folder.0.path().join("a.comp"), folder.0.path().join("hard")).unwrap();
    for output in ["soft", "hard", "main.h"] {
        let message = folder.fail(&format!("a.comp -o {output}"));
        assert!(message.contains(&format!("`{output}` is both an input and an output")), "{message}");
    }
    assert_eq!([folder.read("a.comp"), folder.read("main.h")], [shader.as_bytes(), b"void main() {}"]);
    fs::copy(folder.0.path().join("main.h"), folder.0.path().join("copy")).unwrap();
    folder.succeed("a.comp -o copy");
}

/// Other systems refuse such names.
#[test]
#[cfg(target_os = "linux")]
fn a_path_need_not_be_unicode() {
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    let shader = "#version 450\n#include \"outer.h\"\n";
    let folder = Folder::with(&[
        ("src/a.comp", shader),
        ("src/outer.h", "#include \"inner.h\""),
        ("src/inner.h", "void main() {}"),
    ]);
    let latin1 = Path::new(std::ffi::OsStr::from_bytes(b"caf\xE9"));
    fs::rename(folder.0.path().join("src"), folder.0.path().join(latin1)).unwrap();
    let mut command = Command::new(COMPILER);
    let output = command.arg(latin1.join("a.comp")).args(["-MD", "-o", "out"]).current_dir(&folder.0).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(folder.read("out.d"), b"out: caf\xE9/a.comp caf\xE9/outer.h caf\xE9/inner.h\n");
}

#[test]
fn glslangs_entry_point_is_renamed_only_together_with_its_source() {
    let folder = Folder::with(&[("a.comp", GOOD)]);
    let name_with = |flags: &str| {
        let module = folder.module_as_glslang(&format!("{flags} a.comp"));
        let entry = module.instructions.iter().find(|instruction| instruction.op() == Op::EntryPoint).unwrap();
        literal_string(&entry.operands[2..])
    };
    let flags = ["-e start", "-e start --source-entrypoint main", "--sep main -e start"];
    assert_eq!(flags.map(name_with), ["main", "start", "start"]);
}

#[test]
fn discard_terminates_in_spirv_1_6_only_on_request() {
    let folder = Folder::with(&[("a.frag", "#version 450\nvoid main() { discard; }")]);
    let ends = |flags: &str| {
        let ops = folder.module_as_glslang(&format!("{flags} a.frag")).instructions.into_iter().map(|i| i.op());
        Vec::from_iter(ops.filter(|op| matches!(op, Op::Kill | Op::DemoteToHelperInvocation | Op::TerminateInvocation)))
    };
    assert_eq!(ends("--target-env vulkan1.3"), [Op::DemoteToHelperInvocation]);
    assert_eq!(ends("--target-env vulkan1.3 --discard-is-terminate"), [Op::TerminateInvocation]);
    assert_eq!(ends("--target-env vulkan1.2 --discard-is-terminate"), [Op::Kill]);
}

#[test]
#[cfg(unix)]
fn only_glslangs_rules_escape_what_make_would_read() {
    let name = "a:b[1]#$.comp";
    let folder = Folder::with(&[(name, GOOD)]);
    folder.module_as_glslang(&format!("--depfile rule {name}"));
    assert_eq!(folder.read("rule"), b"out: a\\:b\\[1\\]\\#$$.comp\n");
    assert_eq!(folder.succeed(&format!("-M -MT out {name}")), format!("out: {name}\n").as_bytes());
}

#[test]
#[cfg(unix)]
fn a_writable_output_in_a_read_only_folder_is_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;

    let folder = Folder::with(&[("a.comp", GOOD), ("a.spv", "old")]);
    let set_mode =
        |name, mode| fs::set_permissions(folder.0.path().join(name), fs::Permissions::from_mode(mode)).unwrap();
    // The superuser may write anywhere, so another user runs a copy that it can reach.
    let mut command = Command::new(COMPILER);
    if folder.0.path().metadata().unwrap().uid() == 0 {
        assert!(Command::new("cp").arg(COMPILER).arg(folder.0.path().join("copy")).status().unwrap().success());
        command = Command::new(folder.0.path().join("copy"));
        command.uid(NOBODY);
    }
    [("a.spv", 0o666), (".", 0o555)].into_iter().for_each(|(name, mode)| set_mode(name, mode));
    let status = command.args(["a.comp", "-o", "a.spv"]).current_dir(&folder.0).status().unwrap();
    set_mode(".", 0o755);
    assert!(status.success() && folder.read("a.spv").starts_with(&MAGIC));
}

#[test]
fn printed_text_has_the_name_of_the_file_for_its_macro() {
    let printed = Folder::with(&[("a.comp", "#version 450\n__FILE__")]).succeed("-E a.comp");
    assert_eq!(printed, b"#version 450\n\"a.comp\"\n");
}

#[test]
fn a_folder_with_the_name_of_an_include_is_passed_over() {
    let shader = "#version 450\n#include \"common\"\n";
    let folder = Folder::with(&[("a.comp", shader), ("common/other", ""), ("lib/common", "void main() {}")]);
    assert_eq!(folder.succeed("-Ilib -M -MT x a.comp"), b"x: a.comp lib/common\n");
}

#[test]
fn line_endings_change_neither_modules_nor_messages() {
    let shader = "#version 450\n#include \"size.h\"\n#define TWICE(x) \\\n  (2 * x) // \\\n and on\n\
        layout(local_size_x = TWICE(SIZE)) in;\nvoid main() {\n#ifdef BAD\n  nothing = __LINE__;\n#endif\n}\n";
    let results = ["\n", "\r\n"].map(|ending| {
        let [shader, size, limits] =
            [shader, "#pragma once\n#define SIZE 4\n", "MaxComputeWorkGroupSizeX 7\nMaxLights 1\n"]
                .map(|text| text.replace('\n', ending));
        let folder = Folder::with(&[("a.comp", &shader), ("size.h", &size), ("limits", &limits)]);
        let messages = folder.fail("-DBAD --diagnostics-format=rich -flimit-file limits a.comp");
        assert!(messages.contains("a.comp:6:") && messages.contains("a.comp:9:3"), "{messages}");
        (folder.succeed("a.comp -o -"), folder.succeed("-E a.comp"), messages)
    });
    assert_eq!(results[0], results[1]);
}

/// The main thread of a program for Windows has less stack than the library asks for.
#[test]
fn the_deepest_nesting_fits_in_the_stack() {
    let nested = |depth| format!("{}x[1]{}", "abs(".repeat(depth), ")".repeat(depth));
    let shader = |depth| {
        format!("RWStructuredBuffer<float> x; [numthreads(1, 1, 1)] void main() {{ x[0] = {}; }}", nested(depth))
    };
    let folder = Folder::with(&[("deep.comp.hlsl", &shader(240)), ("deeper.comp.hlsl", &shader(5000))]);
    assert!(folder.succeed("deep.comp.hlsl -o -").starts_with(&MAGIC));
    assert!(folder.fail("deeper.comp.hlsl").contains("nest"));
}
