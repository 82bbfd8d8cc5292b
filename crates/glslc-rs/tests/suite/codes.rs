//! Each code of a diagnostic must have a test that causes it.

use std::collections::BTreeSet;

use catalog::codes;
use glslc_rs::Compiler;
use testkit::{Shader, repository};

/// The codes that no shader in `testdata/errors` can cause, since they are about the file as a whole.
fn codes_of_unusable_files() -> [u16; 3] {
    let (compiler, folder) = (Compiler::new(), tempfile::tempdir().unwrap());
    let text = "#version 450\nvoid main() {}";
    let utf16 = Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let results = [
        compiler.compile_str("a.comp", utf16),
        compiler.compile_str("a.glsl", text),
        compiler.compile_file(folder.path().join("absent.comp")),
    ];
    results.map(|result| result.unwrap_err().diagnostics()[0].code)
}

/// The code in a line such as `a.comp:1:2: error[E0400]: ...`.
fn code_in(line: &str) -> u16 {
    line.split(['[', ']']).nth(1).unwrap()[1..].parse().unwrap()
}

#[test]
fn a_wrong_encoding_an_unknown_stage_and_an_unreadable_file_have_their_own_codes() {
    assert_eq!(codes_of_unusable_files(), [3, 5, 6]);
}

#[test]
fn each_code_is_caused_by_some_test() {
    let mut caused = BTreeSet::from(codes_of_unusable_files());
    caused.extend(crate::linking::codes().chain(crate::lints::codes()));
    for shader in Shader::find(&repository().join("testdata/errors"), "").unwrap() {
        caused.extend(std::fs::read_to_string(shader.sibling("stderr")).unwrap().lines().map(code_in));
    }
    let untested = codes::ALL.iter().map(|row| row.0.0).filter(|code| !caused.contains(code));
    assert_eq!(Vec::from_iter(untested), [codes::INTERNAL.0]);
}
