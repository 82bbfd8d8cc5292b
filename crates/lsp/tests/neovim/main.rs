//! Edits a shader of each language in a real editor, with the set-up that the manual gives.

use std::process::Command;

#[test]
#[ignore = "needs Neovim 0.11 or later on PATH"]
fn neovim_edits_each_language_with_the_documented_lines() {
    let manual = std::fs::read_to_string(testkit::repository().join("docs/editors.md")).unwrap();
    let setup = manual.split("```lua").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("init.lua"), setup).unwrap();
    let server = std::path::Path::new(env!("CARGO_BIN_EXE_glslc-rs-lsp")).parent().unwrap().to_owned();
    let others = std::env::var_os("PATH").unwrap();
    let output = Command::new("nvim")
        .args([
            "--headless",
            "-n",
            "-i",
            "NONE",
            "-u",
            "init.lua",
            "-l",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/neovim/edit.lua"),
        ])
        .env("PATH", std::env::join_paths([server].into_iter().chain(std::env::split_paths(&others))).unwrap())
        .env("XDG_STATE_HOME", folder.path())
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    for name in ["a.frag", "a.hlsl", "a.slang"] {
        let saved = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(saved.ends_with("float f(float gain) { /* é😀 */ return gain * 2.0; }\n"), "{name}: {saved}");
    }
}
