//! HLSL and Slang keep to the documented limits, on the stack that is promised to be enough.

use glslc_rs::{Compiler, Error, MemoryIncluder, Module, Optimization};

const NAMES: [&str; 2] = ["a.hlsl", "a.slang"];

fn on_small_stack(
    compiler: Compiler,
    name: &'static str,
    declarations: &str,
    statements: &str,
) -> Result<Module, Error> {
    let text = format!(
        "{declarations}\nRWStructuredBuffer<int> words;
        [numthreads(1, 1, 1)] void main() {{ int x = words[0]; {statements} words[0] = x; }}"
    );
    let compile = move || compiler.optimization(Optimization::Speed).compile_str(name, text);
    std::thread::Builder::new().stack_size(2 << 20).spawn(compile).unwrap().join().unwrap()
}

/// The name of the first error's code, if there is one.
fn refusal(name: &'static str, declarations: &str, statements: &str) -> Option<&'static str> {
    on_small_stack(Compiler::new(), name, declarations, statements)
        .err()
        .map(|error| error.diagnostics()[0].code_name())
}

#[test]
fn nesting_compiles_below_the_limit_and_is_refused_above_it() {
    let forms = [
        ("", "{", "x++;", "}", ""),
        ("", "if (x > 0) ", "x++;", "", ""),
        ("x = ", "(", "x", ")", ";"),
        ("x = ", "abs(", "x", ")", ";"),
        ("x = ", "words[", "x", "]", ";"),
        ("x = ", "(int)", "x", "", ";"),
        ("x = ", "~", "x", "", ";"),
    ];
    for (name, (before, open, middle, close, after)) in
        NAMES.into_iter().flat_map(|name| forms.map(|form| (name, form)))
    {
        let nest = |depth| [before, &open.repeat(depth), middle, &close.repeat(depth), after].concat();
        assert_eq!([100, 20_000].map(|depth| refusal(name, "", &nest(depth))), [None, Some("LIMIT")], "{name}: {open}");
    }
}

#[test]
fn chains_are_not_nesting() {
    let chains = [("x = ", "x + ", "1;"), ("x = ", "x == 1 ? 2 : ", "3;"), ("", "if (x == 1) x = 2; else ", "x = 3;")];
    for name in NAMES {
        for (before, link, after) in chains {
            assert_eq!(refusal(name, "", &[before, &link.repeat(1000), after].concat()), None, "{name}: {link}");
        }
    }
}

#[test]
fn a_long_line_of_calls_compiles() {
    let function = |index: usize| format!("int f{}(int x) {{ return f{index}(x) + 1; }}\n", index + 1);
    let functions = format!("int f0(int x) {{ return x; }}\n{}", String::from_iter((0..1000).map(function)));
    assert_eq!(NAMES.map(|name| refusal(name, &functions, "x = f1000(x);")), [None; 2]);
}

#[test]
fn templates_may_recurse_up_to_the_limit() {
    let templates = "template <int N> int sum(int x) { return x + sum<N - 1>(x); }
        template <> int sum<0>(int x) { return 0; }";
    assert_eq!(
        [200, 300].map(|depth| refusal("a.hlsl", templates, &format!("x = sum<{depth}>(x);"))),
        [None, Some("LIMIT")]
    );
}

#[test]
fn arguments_of_generics_may_nest_up_to_the_limit() {
    for (name, declaration) in NAMES.into_iter().zip(["template <typename T> struct Box", "struct Box<T>"]) {
        let declarations = format!("{declaration} {{ T held; }};");
        let nest = |depth| format!("{}int{} box;", "Box<".repeat(depth), ">".repeat(depth));
        let found = [50, 100].map(|depth| refusal(name, &declarations, &nest(depth)));
        assert_eq!(found, [None, Some("LIMIT")], "{name}");
        assert!(refusal(name, &declarations, &nest(20_000)).is_some(), "{name}");
    }
}

#[test]
fn imports_may_nest_as_deep_as_includes() {
    let compile = |depth: usize| {
        let add = |files: MemoryIncluder, at| files.file(format!("m{at}.slang"), format!("import m{};", at + 1));
        let files = (0..depth).fold(MemoryIncluder::new(), add).file(format!("m{depth}.slang"), "");
        on_small_stack(Compiler::new().includer(files), "a.slang", "import m0;", "")
    };
    compile(190).unwrap();
    assert_eq!(compile(210).unwrap_err().diagnostics()[0].code_name(), "LIMIT");
}

/// `line` makes each declaration from the number of the one before, and its own.
fn chain(first: &str, length: usize, line: impl Fn(usize, usize) -> String) -> String {
    (0..length).fold(first.to_owned(), |text, index| text + &line(index, index + 1))
}

#[test]
fn constants_and_aliases_build_on_each_other() {
    let constants =
        chain("static const int c0 = 1;", 1000, |old, new| format!("static const int c{new} = c{old} + 1;"));
    assert_eq!(refusal("a.hlsl", &constants, "_Static_assert(c1000 == 1001, \"\");"), None);
    let first = "template <typename A, typename B> struct Pair {}; typedef int T0;";
    let aliases = chain(first, 40, |old, new| format!("typedef Pair<T{old}, T{old}> T{new};"));
    assert_eq!(refusal("a.hlsl", &aliases, "T40 empty;"), None);
}

#[test]
fn a_type_that_doubles_is_not_taken_apart_without_end() {
    let structs = chain("struct S0 { int a = 1; }", 40, |old, new| format!("struct S{new} {{ S{old} a, b; }}"));
    assert_eq!(refusal("a.slang", &structs, "S40 huge;"), Some("LIMIT"));
}

#[test]
fn a_loop_that_waits_outlasts_the_resolving_of_its_resource() {
    let declarations = "globallycoherent RWStructuredBuffer<uint> flag; groupshared uint turn;
        uint first(RWStructuredBuffer<uint> buffer) { return buffer[0]; }
        void wait(inout uint word) { while (word == 0) {} }";
    let module = on_small_stack(Compiler::new(), "a.hlsl", declarations, "while (first(flag) == 0) {} wait(turn);");
    assert_eq!(module.unwrap().disassemble().matches("OpLoopMerge").count(), 2);
}
