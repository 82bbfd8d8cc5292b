//! `--batch`, and the tokens that a compiler keeps between shaders.

use std::fs;
use std::path::Path;

use glslc_rs::Compiler;

use crate::COMPILER;
use crate::folder::Folder;

const SIZED: &str = "#version 450\n#include \"size.h\"\nvoid main() {}\n";
const SIZE: &str = "#ifdef WIDE\nlayout(local_size_x = WIDE) in;\n#else\nlayout(local_size_x = 2) in;\n#endif\n";
const BAD: &str = "#version 450\nvoid main() { nothing = 1; }\n";

/// Users have stored files like this one, so it never changes. A new version gets a test of its own.
const VERSION_1: &str = r#"# A comment, and a blank line.

a.comp -o plain.spv
  glslc a.comp	-DWIDE=4 -o "with space.spv"
/usr/bin/glslc.exe a.comp '-DWIDE=(2 + 6)' -o quoted'.'spv
glslangValidator -V --quiet b.comp -o glslang.spv
{"arguments": ["a.comp", "-DWIDE=16", "-o", "json.spv"]}
{"cwd": "sub", "arguments": ["../a.comp", "-DWIDE=32", "-o", "inner.spv"]}
"#;

fn folder(batch: &str) -> Folder {
    let other = "#version 450\nlayout(local_size_x = 64) in; void main() {}";
    let files = [("a.comp", SIZED), ("size.h", SIZE), ("b.comp", other), ("bad.comp", BAD), ("sub/keep", "")];
    Folder::with(&[&files[..], &[("list", batch)]].concat())
}

fn width(bytes: &[u8]) -> u32 {
    let words: Vec<u32> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let text = glslc_rs::disassemble(&words);
    text.split_once("LocalSize ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn version_1_of_the_file_is_read_however_it_is_saved() {
    for text in [VERSION_1.to_owned(), format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n"))] {
        let folder = folder(&text);
        folder.succeed("--batch list");
        let names = ["plain.spv", "with space.spv", "quoted.spv", "glslang.spv", "json.spv", "sub/inner.spv"];
        assert_eq!(names.map(|name| width(&folder.read(name))), [2, 4, 8, 64, 16, 32]);
    }
}

#[test]
fn files_with_byte_order_marks_can_be_joined() {
    let folder = folder("\u{FEFF}a.comp -o 1.spv\r\n\u{FEFF}b.comp -o 2.spv\r\n");
    folder.succeed("--batch list");
    assert_eq!(["1.spv", "2.spv"].map(|name| width(&folder.read(name))), [2, 64]);
}

#[test]
fn a_batch_says_and_writes_what_separate_calls_do() {
    let lines: Vec<String> = (1..40)
        .map(|n| match n % 5 {
            0 => format!("bad.comp -o {n}.spv -MD -MF all.d"),
            1 => format!("-E a.comp -DWIDE={n}"),
            _ => format!("a.comp -O -DWIDE={n} -o {n}.spv -MD -MF all.d"),
        })
        .chain(["bad.comp -o 2.spv -MD -MF all.d".to_owned()])
        .collect();
    let (together, apart) = (folder(&lines.join("\n")), folder(""));
    let batch = together.run_as(Path::new(COMPILER), "--batch list -j4");
    let calls: Vec<_> = lines.iter().map(|line| apart.run_as(Path::new(COMPILER), line)).collect();
    assert_eq!(batch.status.code(), Some(1));
    assert_eq!(batch.stdout, Vec::from_iter(calls.iter().flat_map(|call| call.stdout.clone())));
    assert_eq!(batch.stderr, Vec::from_iter(calls.iter().flat_map(|call| call.stderr.clone())));
    assert_eq!(together.names(), apart.names());
    assert_eq!(together.read("all.d"), b"39.spv: a.comp size.h\n");
    for name in together.names().iter().filter(|name| name.ends_with(".spv")) {
        assert_eq!(together.read(name), apart.read(name));
    }
}

#[test]
fn an_entry_of_a_compilation_database_runs_in_its_directory() {
    let folder = folder(r#"{"directory": "sub", "file": "../a.comp", "arguments": ["glslc", "../a.comp"]}"#);
    folder.succeed("--batch list");
    assert_eq!(width(&folder.read("sub/a.spv")), 2);
}

#[cfg(unix)]
#[test]
fn the_last_call_writes_a_file_that_several_folders_share() {
    let inner = r#"{"cwd": "sub", "arguments": ["../a.comp", "-o", "../out.spv"]}"#;
    let folder = folder(&format!("{inner}\nb.comp -o out.spv"));
    folder.succeed("--batch list");
    assert_eq!(width(&folder.read("out.spv")), 64);
}

#[test]
fn a_shared_rule_in_a_missing_folder_fails_each_call_before_its_output() {
    let lines = ["a.comp -o 1.spv -MD -MF absent/all.d", "a.comp -o 2.spv -MD -MF absent/all.d"];
    let folder = folder(&lines.join("\n"));
    assert_eq!(folder.fail("--batch list"), lines.map(|line| folder.fail(line)).concat());
    assert!(folder.names().iter().all(|name| !name.ends_with(".spv")));
}

#[cfg(unix)]
#[test]
fn a_pipe_gets_the_output_of_each_call() {
    let folder = folder("-M b.comp -MT first -o /dev/stdout\n-M b.comp -MT second -o /dev/stdout");
    assert_eq!(folder.succeed("--batch list"), b"first: b.comp\nsecond: b.comp\n");
}

#[test]
fn a_wrong_line_is_named_and_stops_no_other() {
    let wrong = [
        "a.comp \"-o",
        "{\"cdw\": \"sub\", \"arguments\": [\"a.comp\"]}",
        "a.comp --nonsense",
        "-fshader-stage=comp -",
        "--batch list",
        "[\"a.comp\"]",
        "a.comp -o 1.spv\ra.comp -o 2.spv",
        "# A comment\ra.comp",
    ];
    let folder = folder(&format!("{}\n{{\"cwd\": \"absent\", \"arguments\": []}}\na.comp", wrong.join("\n")));
    let messages = folder.fail("--batch list");
    let causes = [
        "never closed",
        "unknown field `cdw`",
        "unknown flag",
        "standard input",
        "another batch",
        "no array",
        "carriage return",
        "carriage return",
        "cannot enter",
    ];
    assert_eq!(messages.lines().count(), causes.len());
    for ((number, line), cause) in (1..).zip(messages.lines()).zip(causes) {
        assert!(line.starts_with(&format!("glslc-rs: error: list:{number}: ")) && line.contains(cause), "{line}");
    }
    assert_eq!(width(&folder.read("a.spv")), 2);
    assert!(folder.fail("--batch list -O").contains("no other flag"));
}

#[test]
fn a_change_to_a_kept_file_takes_effect_at_once() {
    let (folder, compiler) = (folder(""), Compiler::new());
    let (shader, header) = (folder.0.path().join("a.comp"), folder.0.path().join("size.h"));
    let stamp = fs::metadata(&header).unwrap().modified().unwrap();
    for size in 3..9 {
        // Neither the length nor the time shows the change.
        fs::write(&header, SIZE.replace("= 2", &format!("= {size}"))).unwrap();
        fs::File::options().write(true).open(&header).unwrap().set_modified(stamp).unwrap();
        for _ in 0..size {
            assert_eq!(width(&compiler.compile_file(&shader).unwrap().to_bytes()), size);
            assert_eq!(width(&compiler.clone().define("WIDE", "1").compile_file(&shader).unwrap().to_bytes()), 1);
        }
    }
}
