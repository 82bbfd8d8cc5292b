//! What a compilation may cost, and how input past a limit is refused.

use glslc_rs::{Compiler, Error, Module, Optimization, Target};

/// Compiles a `main` on a thread with the stack that the documentation promises to be enough.
fn on_small_stack(statements: String) -> Result<Module, Error> {
    on_stack_of(2 << 20, statements)
}

fn on_stack_of(bytes: usize, statements: String) -> Result<Module, Error> {
    let text = format!("#version 450\nlayout(binding = 0) buffer B {{ int x; }};\nvoid main() {{ {statements} }}");
    let compile = move || Compiler::new().optimization(Optimization::Speed).compile_str("a.comp", text);
    std::thread::Builder::new().stack_size(bytes).spawn(compile).unwrap().join().unwrap()
}

#[test]
fn nesting_compiles_below_the_limit_and_is_refused_above_it() {
    let forms = [
        ("", "{", "x++;", "}", ""),
        ("", "if (x > 0) ", "x++;", "", ""),
        ("", "while (x > 0) ", "x--;", "", ""),
        ("x = ", "x + (", "x", ")", ";"),
        ("x = ", "abs(", "x", ")", ";"),
        ("x = ", "int(", "x", ")", ";"),
        ("x = ", "~", "x", "", ";"),
    ];
    for (before, open, middle, close, after) in forms {
        let nested = |depth| [before, &open.repeat(depth), middle, &close.repeat(depth), after].concat();
        on_small_stack(nested(240)).unwrap();
        let error = on_small_stack(nested(20_000)).unwrap_err().to_string();
        assert!(error.contains("limit of 256"), "{open}: {error}");
    }
}

#[test]
fn chains_are_not_nesting() {
    on_small_stack(format!("x = x{};", " + x".repeat(10_000))).unwrap();
    on_small_stack((0..1000).map(|arm| format!("if (x == {arm}) x++; else ")).collect::<String>() + ";").unwrap();
}

/// 128 KiB is what musl gives a thread.
#[test]
fn a_chain_of_choices_needs_no_stack_for_each_link() {
    for links in [2, 1000] {
        let chain: String = (0..links).map(|key| format!("x == {key} ? {} : ", 3 * key)).collect();
        on_stack_of(128 << 10, format!("x = {chain} -1;")).unwrap();
    }
}

#[test]
fn a_message_does_not_quote_all_of_a_giant_token() {
    let error = on_small_stack(format!("x = {};", "9".repeat(100_000))).unwrap_err().to_string();
    assert!(error.contains("9...9") && error.len() < 1000, "{error}");
}

#[test]
fn a_typical_shader_needs_few_allocations() {
    let compiler = Compiler::new().target(Target::Vulkan1_3);
    let text = include_str!("../../examples/shaders/reduce.comp");
    let count = allocation_counter::measure(|| _ = compiler.compile_str("a.comp", text).unwrap()).count_total;
    assert!(count <= 135, "{count} allocations");
}
