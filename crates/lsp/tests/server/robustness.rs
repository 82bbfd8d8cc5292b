use serde_json::{Value, json};

use crate::editor::Editor;

const METHODS: [&str; 8] = [
    "completion",
    "signatureHelp",
    "hover",
    "definition",
    "rename",
    "codeAction",
    "documentSymbol",
    "semanticTokens/full",
];

/// Cuts the text off, or cuts a piece out of it and puts something odd there.
fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let letters: Vec<char> = text.chars().filter(|&letter| letter != '§').collect();
    let cut = random.usize(..=letters.len());
    let (resumed, odd) =
        (cut + random.usize(..60), random.choice(["", "", "(", "}", "{", "😀", "\"", "/*", "#", "<", "."]).unwrap());
    let rest = letters.get(resumed..).filter(|_| random.u8(..4) > 0).unwrap_or_default();
    format!("{}§{odd}{}", String::from_iter(&letters[..cut]), String::from_iter(rest))
}

#[test]
fn every_request_is_answered_in_damaged_shaders() {
    let number = |name: &str, default: u64| std::env::var(name).map_or(default, |own| own.parse().unwrap());
    let (mut editor, mut random) = (Editor::new(&[]), fastrand::Rng::with_seed(number("SEED", 1)));
    let walk = walkdir::WalkDir::new(testkit::repository().join("testdata")).sort_by_file_name().into_iter().flatten();
    let is_shader = |path: &std::path::PathBuf| {
        glslc_rs::Stage::from_path(path).is_some() || glslc_rs::Language::from_path(path).is_some()
    };
    let shaders: Vec<_> =
        walk.map(walkdir::DirEntry::into_path).filter(|path| path.is_file() && is_shader(path)).collect();
    for _ in 0..number("ROUNDS", 100) {
        let path = random.choice(&shaders).unwrap();
        let text = damaged(&String::from_utf8_lossy(&std::fs::read(path).unwrap()), &mut random);
        editor.type_in(&format!("a.{}", path.extension().unwrap().display()), &text);
        for method in METHODS {
            assert_ne!(editor.ask(method), "internal compiler error", "{method} in {}:\n{text}", path.display());
        }
    }
}

#[test]
fn malformed_messages_do_not_stop_the_server() {
    let mut editor = Editor::new(&[]);
    let open = json!({ "method": "textDocument/didOpen", "params": { "textDocument":
        { "uri": editor.uri("a.frag"), "languageId": "glsl", "version": 1, "text": "#version 450\n// ?\nint n = m;" } } });
    let open = open.to_string();
    let (before, after) = open.split_once('?').unwrap();
    editor.send(b"{ no JSON");
    editor.send(&[before.as_bytes(), b"\xE9 \\ud83d", after.as_bytes()].concat());
    assert_eq!(editor.diagnostics_of("a.frag")[0]["code"], "E0400");
    assert_eq!(editor.request("textDocument/hover", json!([]))["error"]["code"], -32602);
    assert_eq!(editor.request("no/such", Value::Null)["error"]["code"], -32601);
    editor.request("shutdown", Value::Null);
    assert!(editor.exit());
}

#[test]
#[cfg(unix)]
fn including_a_device_does_not_wait_for_it() {
    let found = Editor::new(&[]).type_in("a.frag", "#version 450\n#include \"/dev/stdin\"").diagnostics();
    assert!(found[0]["message"].as_str().unwrap().contains("no such file"), "{found}");
}

#[test]
fn a_very_long_line_and_very_many_open_braces_are_answered() {
    let text = format!("#version 450\nvoid main() {{ /* é */ int a = 0; {} }}", "a += a * a;".repeat(20_000));
    let tokens = Editor::new(&[]).type_in("a.frag", &text).ask("semanticTokens/full");
    assert_eq!(tokens["data"].as_array().unwrap().len(), 5 * (2 + 3 * 20_000));
    assert!(
        Editor::new(&[]).type_in("a.hlsl", &format!("void f() {}", "{".repeat(5_000))).ask("completion").is_object()
    );
}
