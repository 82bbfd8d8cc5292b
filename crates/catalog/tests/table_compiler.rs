//! The build script must stop at a mistake in a table. Here it runs on a copy of the tables with one more file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// Only cargo knows where it has put the program.
fn build_script() -> PathBuf {
    let output = Command::new(env!("CARGO")).args(["build", "--offline", "--message-format=json"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let is_script = |text: &&str| text.contains(env!("CARGO_PKG_NAME")) && text.contains("build-script-main");
    String::from_utf8(output.stdout).unwrap().split('"').find(is_script).unwrap().into()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn compile_tables_with(row: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tables"), &folder.path().join("tables"));
    fs::write(folder.path().join("tables/extra.def"), format!("\n{row}\n")).unwrap();
    Command::new(build_script()).current_dir(&folder).env("OUT_DIR", folder.path()).output().unwrap()
}

#[test]
fn a_misspelt_role_is_refused_with_its_line() {
    let row =
        "fn sampleSharply(image: sampler2D, coord: vec2, bias: float) -> vec4 = hook Texture ImageSampleImplicitLod";
    let right = compile_tables_with(row);
    assert!(right.status.success(), "{}", String::from_utf8_lossy(&right.stderr));

    let wrong = compile_tables_with(&row.replace("bias", "bais"));
    let message = String::from_utf8(wrong.stderr).unwrap();
    assert!(!wrong.status.success() && message.contains("extra.def:2: `bais` is no role"), "{message}");
}
