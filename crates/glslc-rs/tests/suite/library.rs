//! The library's options, includes and diagnostics.

use std::io;

use glslc_rs::*;

fn shader(body: &str) -> String {
    format!("#version 450\n{body}\n")
}

#[test]
fn errors_show_their_chain_of_includes_and_related_places() {
    let files = MemoryIncluder::new().file("lib/a.h", "#include \"../b.h\"").file("b.h", "\nint x;\n\n\nint x;");
    let error = Compiler::new().includer(files).compile_str("m.comp", shader("#include <lib/a.h>\nvoid main() {}"));
    let error = error.unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    assert!(error.to_string().starts_with("b.h:5:5: error[E0401]: "), "{error}");
    assert_eq!(Vec::from_iter(diagnostic.included_from.iter().map(Location::to_string)), ["lib/a.h:1:2", "m.comp:2:2"]);
    let text = error.render(Colors::Plain);
    assert!(text.contains("2 │ int x;") && text.contains("5 │ int x;") && text.contains("included from m.comp:2"));
    assert!(error.render(Colors::Ansi).contains('\x1b') && !text.contains('\x1b'));
}

#[test]
fn long_lines_are_clipped_at_characters() {
    for shift in 0..3 {
        let comment = format!("/*{}{}*/", "影".repeat(5000), " ".repeat(shift));
        let error = Compiler::new().compile_str("a.comp", shader(&format!("{comment}void main() {{ x; }}{comment}")));
        let text = error.unwrap_err().render(Colors::Plain);
        assert!(text.len() < 1000 && !text.contains('\u{FFFD}'), "{text}");
        assert!(text.contains(&format!("a.comp:2:{}", 5019 + shift)), "{text}");
    }
}

#[test]
fn the_number_of_errors_is_limited() {
    let text = shader(&format!("void main() {{ {} }}", String::from_iter((0..150).map(|n| format!("x{n};")))));
    let errors = |compiler: Compiler| {
        let error = compiler.compile_str("a.comp", &text).unwrap_err();
        error.diagnostics().iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count()
    };
    let compilers = [Compiler::new(), Compiler::new().max_errors(3), Compiler::new().max_errors(0)];
    assert_eq!(compilers.map(errors), [100, 3, 150]);
}

#[test]
fn warnings_can_be_dropped_or_made_errors() {
    let text = shader("#extension GL_EXT_unheard_of : enable\nvoid main() {}");
    let count = |compiler: Compiler| compiler.compile_str("a.comp", &text).ok().map(|module| module.warnings().len());
    let strict = Compiler::new().warnings_as_errors(true);
    assert_eq!([Compiler::new(), strict.clone(), strict.warnings(Warnings::Off)].map(count), [Some(1), None, Some(0)]);
}

#[test]
fn an_includers_error_appears_at_the_directive() {
    let includer = |request: &IncludeRequest| Err(io::Error::other(format!("{} is locked", request.path)));
    let error = Compiler::new().includer(includer).preprocess_str("a", shader("#include <x>")).unwrap_err();
    assert_eq!(error.to_string(), "a:2:2: error[E0106]: cannot include `x`: x is locked");
}

#[test]
fn typographic_quotes_around_a_file_are_named() {
    let error = Compiler::new().compile_str("a.comp", shader("#include “x.h”\nvoid main() { f(); }")).unwrap_err();
    assert!(error.diagnostics().len() == 1 && error.to_string().contains("U+201C"), "{error}");
}

#[test]
fn pragma_once_knows_a_file_by_any_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    std::fs::write(folder.path().join("a.h"), "#pragma once\nvoid main() {}").unwrap();
    let text = shader("#include <a.h>\n#include <sub/../a.h>");
    Compiler::new().include_dir(folder.path()).compile_str("a.comp", text).unwrap();
}

#[test]
fn a_header_with_a_byte_order_mark_can_be_included_twice() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.h"), "\u{FEFF}NAME").unwrap();
    let text = "#define NAME one\n#include <a.h>\n#undef NAME\n#define NAME two\n#include <a.h>";
    let expanded = Compiler::new().include_dir(folder.path()).preprocess_str("a.comp", shader(text)).unwrap();
    let code = expanded.text().lines().filter(|line| !line.starts_with('#'));
    let words: Vec<_> = code.flat_map(str::split_whitespace).collect();
    assert_eq!(words, ["one", "two"]);
}

#[test]
fn a_forced_version_warns_only_if_it_overrides() {
    let compiler = Compiler::new().glsl_version(GlslVersion::from_name("450").unwrap()).preamble("void main() {}");
    let warnings = |text: &str| compiler.compile_str("a.comp", text).unwrap().warnings().len();
    assert_eq!(["", "#version 450 core", "#version 460"].map(warnings), [0, 0, 1]);
}

#[test]
fn limits_are_found_by_name_and_enforced() {
    assert!(Limit::all().all(|limit| Limit::from_name(&limit.name()) == Some(limit)));
    let depth = Limit::from_name("MaxComputeWorkGroupSizeZ").unwrap();
    let text = shader("layout(local_size_z = 65) in; void main() {}");
    assert_eq!(depth.default_value(), 64);
    assert!(Compiler::new().compile_str("a.comp", &text).is_err());
    assert!(Compiler::new().limit(depth, 65).compile_str("a.comp", &text).is_ok());
}

#[test]
fn a_code_is_the_same_number_as_a_warning_and_as_an_error() {
    let text = shader("#extension GL_EXT_unheard_of : enable\nvoid main() {}");
    let module = Compiler::new().compile_str("a.comp", &text).unwrap();
    let error = Compiler::new().warnings_as_errors(true).compile_str("a.comp", &text).unwrap_err();
    let found = [&module.warnings()[0], &error.diagnostics()[0]].map(|d| (d.severity, d.code, d.code_text()));
    assert_eq!(found, [(Severity::Warning, 108, "W0108".into()), (Severity::Error, 108, "E0108".into())]);
}

#[test]
fn an_includer_can_be_asked_directly() {
    let files = MemoryIncluder::new().file("lib/a.h", "near").file("a.h", "far");
    let find = |style| {
        let include = files.include(&IncludeRequest::new("a.h", style, "lib/main.comp")).unwrap();
        (include.name().replace('\\', "/"), include.text().to_vec())
    };
    assert_eq!(find(IncludeStyle::Quoted), ("lib/a.h".into(), b"near".into()));
    assert_eq!(find(IncludeStyle::Angled), ("a.h".into(), b"far".into()));
    assert_eq!(IncludeRequest::new("a.h", IncludeStyle::Quoted, "main.comp").depth, 1);
}

#[test]
fn a_module_gives_up_its_words() {
    let module = Compiler::new().compile_str("a.comp", shader("void main() {}")).unwrap();
    let bytes = module.to_bytes();
    let words = module.into_words();
    assert_eq!(words[0], spirv::MAGIC_NUMBER);
    assert_eq!(Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())), bytes);
}

#[test]
fn preprocessed_text_with_the_file_macro_compiles_to_the_same_module() {
    let text = "#version 450\nfloat sizes[__FILE__ + 1]; void main() {}";
    let words = |text| Compiler::new().compile_str("a.comp", text).unwrap().into_words();
    let [plain, named] = [false, true]
        .map(|is_named| Compiler::new().file_macro_as_name(is_named).preprocess_str("a.comp", text).unwrap());
    assert_eq!(words(plain.text()), words(text));
    assert!(named.text().contains("[\"a.comp\" + 1]"));
}

#[test]
fn a_location_gives_the_bytes_of_the_file_as_it_was_saved() {
    let text = "\u{FEFF}#version 450\r\n#line 70 \"other\"\r\n/* \u{e9} */ bool flag = vec2(1,\r\n  2); void main() {}";
    let error = Compiler::new().compile_str("a.comp", text).unwrap_err();
    let [Diagnostic { location: Some(at), .. }] = error.diagnostics() else { panic!("{error:?}") };
    assert_eq!((&text[at.bytes.clone()], &*at.real_file, &*at.file), ("vec2(1,\r\n  2)", "a.comp", "other"));
    assert_eq!([at.line, at.column, at.end_line, at.end_column], [70, 21, 71, 5]);
}

#[test]
fn a_code_has_a_name() {
    let error = Compiler::new().compile_str("a.comp", shader("void main() { absent; }")).unwrap_err();
    assert_eq!((error.diagnostics()[0].code, error.diagnostics()[0].code_name()), (code::UNDECLARED, "UNDECLARED"));
}

#[test]
fn an_error_keeps_the_io_error_behind_it() {
    let missing = Compiler::new().compile_file("absent.comp").unwrap_err();
    let source = std::error::Error::source(&missing).and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::NotFound));
    let compiler = Compiler::new().includer(|_: &IncludeRequest| Err(io::ErrorKind::TimedOut.into()));
    let kind = |body| compiler.compile_str("a.comp", shader(body)).unwrap_err().io_error().map(io::Error::kind);
    assert_eq!([kind("#include <slow>"), kind("absent")], [Some(io::ErrorKind::TimedOut), None]);
}

#[test]
fn only_an_overlay_keeps_the_include_folders() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("on-disk"), "void main() { both(); }").unwrap();
    std::fs::write(folder.path().join("in-both"), "#error").unwrap();
    let (compiler, memory) =
        (Compiler::new().include_dir(folder.path()), MemoryIncluder::new().file("in-both", "void both() {}"));
    let text = shader("#include <in-both>\n#include <on-disk>");
    compiler.clone().overlay_includer(memory.clone()).compile_str("a.comp", &text).unwrap();
    let error = compiler.includer(memory).compile_str("a.comp", &text).unwrap_err();
    assert!(error.to_string().contains("`overlay_includer` keeps them"), "{error}");
}

#[test]
fn an_error_on_line_zero_is_rendered_with_its_place() {
    let error = Compiler::new().compile_str("a.comp", "#version 450\n#line 0\nvoid main() { absent; }").unwrap_err();
    assert!(error.render(glslc_rs::Colors::Plain).contains("at a.comp:0:15"), "{error:?}");
}
