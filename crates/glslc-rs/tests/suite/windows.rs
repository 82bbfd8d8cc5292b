//! The binary on Windows, with its paths, its devices and its rules for open files.

use std::fs::{self, File};
use std::io::Read;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Component, Path};
use std::process::Command;

use glslc_rs::{Compiler, MemoryIncluder};

use crate::COMPILER;
use crate::folder::Folder;

const GOOD: &str = "#version 450\nvoid main() {}\n";
const SHARE_READ: u32 = 1;
const SHARE_WRITE: u32 = 2;
const SHARE_DELETE: u32 = 4;

fn with_includes() -> Folder {
    Folder::with(&[
        ("src/a.comp", "#version 450\n#include \"near\\types.h\"\n#include <far\\main.h>\n"),
        ("src/near/types.h", "#pragma once\nstruct Ray { vec3 to; };"),
        ("lib/far/main.h", "#include \"../../SRC/near/Types.h\"\nvoid main() { Ray ray; BODY; }"),
    ])
}

/// Takes its arguments one by one, since the folder's path may have spaces.
fn run(folder: &Folder, arguments: &[&str]) -> (Vec<u8>, String) {
    let output = Command::new(COMPILER).args(arguments).current_dir(&folder.0).output().unwrap();
    (output.stdout, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn backslashes_separate_folders_in_flags_and_includes() {
    let folder = with_includes();
    folder.succeed(r"-DBODY -I .\lib\ -c src\a.comp -MD -MF lib\rule");
    assert_eq!(folder.read("a.comp.spv"), folder.succeed("-DBODY -Ilib src/a.comp -o -"));
    let rule = String::from_utf8(folder.read("lib/rule")).unwrap();
    assert!(rule.starts_with(r"a.comp.spv: src\a.comp src/near\types.h .\lib\far\main.h"), "{rule}");
}

#[test]
fn paths_may_start_with_a_drive() {
    let folder = with_includes();
    let expected = folder.succeed("-DBODY -Ilib src/a.comp -o -");
    let (plain, verbatim) = (folder.0.path(), folder.0.path().canonicalize().unwrap());
    let Some(Component::Prefix(drive)) = plain.components().next() else { panic!("{plain:?} has no drive") };
    let (plain, drive) = (plain.display(), drive.as_os_str().display());
    for root in [format!(r"{plain}\"), format!("{plain}/"), format!(r"{}\", verbatim.display()), drive.to_string()] {
        let [lib, input, output] = ["lib", r"src\a.comp", "out"].map(|name| format!("{root}{name}"));
        assert_eq!(run(&folder, &["-DBODY", "-I", &lib, &input, "-o", &output]).1, "", "{root}");
        assert_eq!(folder.read("out"), expected);
        fs::remove_file(folder.0.path().join("out")).unwrap();
    }
}

#[test]
fn messages_and_includes_keep_the_drive() {
    let folder = Folder::with(&[("bad.h", "\nint x = nothing;")]);
    let header = folder.0.path().join("bad.h").display().to_string();
    fs::write(folder.0.path().join("a.comp"), format!("{GOOD}#include \"{header}\"\n")).unwrap();
    let messages = folder.fail("a.comp");
    assert!(messages.contains(&format!("{header}:2:9: error: ")), "{messages}");
}

#[test]
fn another_spelling_of_the_input_is_no_output() {
    let folder = Folder::with(&[("src/a.comp", GOOD)]);
    assert!(folder.fail(r"src/a.comp -o SRC\A.COMP").contains("is both an input and an output"));
    assert_eq!(folder.read("src/a.comp"), GOOD.as_bytes());
}

#[test]
fn a_tools_name_may_be_typed_in_any_case() {
    let output = Folder::with(&[]).run_named("glslangvalidator", "--version");
    assert!(output.stdout.starts_with(b"Glslang Version: "), "{output:?}");
}

#[test]
fn files_in_memory_are_named_as_on_other_systems() {
    let files = MemoryIncluder::new().file("lib/main.h", "void main() { nothing; }");
    let shader = "#version 450\n#include <lib\\main.h>\n";
    let error = Compiler::new().includer(files).compile_str("a.comp", shader).unwrap_err();
    assert!(error.to_string().starts_with("lib/main.h:1:15: "), "{error}");
}

#[test]
fn the_null_device_takes_an_output() {
    let folder = Folder::with(&[("a.comp", GOOD)]);
    folder.succeed("a.comp -o NUL");
    assert_eq!(folder.names(), ["a.comp"]);
}

fn open(path: &Path, sharing: u32) -> File {
    File::options().read(true).share_mode(sharing).open(path).unwrap()
}

#[test]
fn an_open_output_is_written_if_its_reader_allows_that() {
    for sharing in [SHARE_READ | SHARE_WRITE, SHARE_READ | SHARE_WRITE | SHARE_DELETE] {
        let folder = Folder::with(&[("a.comp", GOOD), ("out", &"old".repeat(1000))]);
        let reader = open(&folder.0.path().join("out"), sharing);
        folder.succeed("a.comp -o out");
        drop(reader);
        assert_eq!(folder.read("out"), folder.succeed("a.comp -o -"));
        assert_eq!(folder.names(), ["a.comp", "out"]);
    }
}

#[test]
fn a_locked_output_is_an_error_and_stays_whole() {
    for sharing in [0, SHARE_READ] {
        let folder = Folder::with(&[("a.comp", GOOD), ("out", "old")]);
        let (mut reader, mut text) = (open(&folder.0.path().join("out"), sharing), String::new());
        assert!(folder.fail("a.comp -o out").contains("cannot write `out`"));
        reader.read_to_string(&mut text).unwrap();
        assert_eq!(text, "old");
        assert_eq!(folder.names(), ["a.comp", "out"]);
    }
}
