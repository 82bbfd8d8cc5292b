use crate::editor::{Editor, edited};

/// `@` stands for the name where it must change, and `§` is at one of those.
fn check_rename(name: &str, old: &str, pattern: &str) -> Editor {
    let (mut editor, text) = (Editor::new(&[]), pattern.replace('@', old));
    let edit = editor.type_in(name, &text).ask("rename");
    assert_eq!(
        edited(&text, &edit["changes"][editor.uri(name)]),
        pattern.replace('@', "fresh").replace('§', ""),
        "{edit}"
    );
    editor
}

#[test]
fn rename_follows_scopes_overloads_and_macros() {
    for (old, code) in [
        (
            "n",
            "int @; struct S { int n; }; int f(int n) { return n; } void main() { /* é😀 n */ S s; §@ = s.n; { int n = @; n++; } }",
        ),
        ("f", "int @(int); float f(float x) { return x; } int @(int n) { return n; } void main() { §@(1); f(1.0); }"),
        ("max", "int @(bool b) { return max(1, 2); } void main() { §@(true); }"),
        (
            "k",
            "#define NEXT (@ + 1)\nint f(int §@) { return NEXT; } int g(int @) { return NEXT; } int h(int k) { return k; }",
        ),
        ("ADD", "#define @(a) a + 1\n#if defined(@) && @(1)\nint x = §@(2);\n#endif\n#undef @\nint ADD;"),
        ("a", "#define ADD(§@) @ + 1\nint a = ADD(2);"),
        (
            "Node",
            "#extension GL_EXT_buffer_reference : require\nlayout(buffer_reference) buffer @; layout(buffer_reference) buffer @ { §@ next; };",
        ),
        ("level", "int §@;\n#if 0\nint other = @ + s.level;\n#endif\n#define UNUSED @\n"),
    ] {
        check_rename("a.comp", old, &format!("#version 450\n{code}"));
    }
    for (old, code) in [
        (
            "area",
            "interface I { int @(); } struct A : I { int @() { return 1; } } struct B { int area() { return 2; } } int f(A a) { return a.§@(); }",
        ),
        ("T", "@ same<§@>(@ x) { @ y = x; return y; } int f() { return same(1); } struct T {}"),
        ("gain", "static const int §@ = 2; int scaled<let N : int>() { return N * @; }"),
        ("length", "float f(float3 v) { float §@ = length(v); return @ + length(v); }"),
    ] {
        check_rename("a.slang", old, code);
    }
}

/// The places that the warning lists, without their folder.
fn left(editor: &Editor) -> Vec<&str> {
    let warning = editor.notices.iter().find(|own| own["method"] == "window/showMessage");
    let places = warning.into_iter().flat_map(|own| own["params"]["message"].as_str().unwrap().split(", "));
    places.map(|place| place.rsplit(['/', '\\']).next().unwrap()).collect()
}

#[test]
fn rename_reaches_what_no_checker_comes_to() {
    for (name, old, code) in [
        ("a.comp", "N", "#ifndef @\n#define §@ 4\n#endif\n#if 1\n#elif @\n#endif\n#pragma N\nint a[@];"),
        ("a.comp", "n", "#define DROP(x)\nint §@; void main() { DROP(@); }"),
        ("a.comp", "m", "struct S { int §@; }; void main() { S s; int k = s.@ + ; }"),
        ("a.comp", "n", "void f(int §@) {\n#if 0\n@++;\n#endif\n} void g(int n) {\n#if 0\nn++;\n#endif\n}"),
        ("a.comp", "n", "#if 0\nvoid f(uint @)\n#else\nvoid f(int §@)\n#endif\n{ @++; } void g(int n) {}"),
        ("a.hlsl", "N", "static const int §@ = 8; void f(int k = @) { [unroll(@)] for (;;) {} }"),
        ("a.hlsl", "S", "struct §@ { int f(); }; int @::f() { return 1; } int g(@ s) { return s.f(); }"),
        ("a.hlsl", "A", "namespace §@ { int f() { return 1; } } namespace @ { int g() { return @::f(); } }"),
        ("a.hlsl", "t0", "Texture2D §@ : register(t0);\n#if 0\nTexture2D other : register(t0);\n#endif"),
    ] {
        let head = if name == "a.comp" { "#version 450\n" } else { "" };
        assert_eq!(left(&check_rename(name, old, &format!("{head}{code}"))), [""; 0], "{code}");
    }
}

#[test]
fn rename_tells_of_what_it_leaves_in_skipped_lines() {
    for (name, old, head, skipped) in [
        ("a.comp", "n", "#version 450\nint §@; void f(int n) {", "n++;"),
        ("a.comp", "n", "#version 450\nint §@; void f() {", "int fresh = 1; fresh += n;"),
        ("a.comp", "x", "#version 450\nstruct S { int §@; }; void f(vec2 v) {", "v.x++;"),
        ("a.hlsl", "Tint", "struct S {\nfloat §@;", "float other : Tint;"),
        ("a.hlsl", "Load", "struct S { int §@; };\nvoid f(Buffer<int> b) {", "b.Load(0);"),
    ] {
        let editor = check_rename(name, old, &format!("{head}\n#if 0\n{skipped}\n#endif\n}};"));
        assert_eq!(left(&editor), [format!("{name}:4")], "{skipped}");
    }
}

#[test]
fn rename_reaches_the_other_includers_of_a_header_that_uses_the_name() {
    let files = [
        ("a.comp", "#version 450\nint §@;\n#include \"use.comp\"\n#ifdef X\n#include \"extra.glsl\"\n#endif"),
        ("use.comp", "void f() { @ = 1; }"),
        ("b.comp", "#version 450\nuint @;\n/* own */ #include \"use.comp\"\n#include \"more.glsl\""),
        ("more.glsl", "void g() { @ = 2; }"),
        ("c.glsl", "\u{FEFF}#include \"declare.glsl\"\n#include <more.glsl>"),
        ("declare.glsl", "int @;"),
        ("d.comp", "#version 450\nint k;\n#ifdef X\n#include \"use.comp\"\n#endif"),
        ("extra.glsl", "void h() { k = 3; }"),
        ("apart.comp", "#version 450\nint k;"),
    ];
    let mut editor = Editor::new(&[]);
    files.iter().for_each(|(name, text)| editor.write(name, &text.replace('@', "k").replace('§', "")));
    let edit = editor.type_in("a.comp", &files[0].1.replace('@', "k")).ask("rename");
    for (name, text) in files {
        let changed = edited(&text.replace('@', "k"), &edit["changes"][editor.uri(name)]);
        assert_eq!(changed, text.replace('@', "fresh").replace('§', ""), "{edit}");
    }
    assert_eq!(left(&editor), ["d.comp:2", "extra.glsl:1"]);
}

#[test]
fn rename_refuses_what_would_change_the_meaning() {
    for (code, reason) in [
        ("int §n; void main() { int fresh = 1; fresh += n; }", "would not mean the same"),
        ("int §n, fresh;", "would not mean the same"),
        ("#define NTH(i) n##i\nint §n1; int m = NTH(1);", "`##`"),
        ("void §main() {}", "entry point"),
        ("float x = §sin(1.0);", "no name that the shader declares"),
    ] {
        let answer = Editor::new(&[]).type_in("a.comp", &format!("#version 450\n{code}")).ask("rename");
        assert!(answer.as_str().is_some_and(|own| own.contains(reason)), "{code}: {answer}");
    }
}
