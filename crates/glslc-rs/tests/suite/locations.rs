//! An array that its uses give a size takes a location for each element.

use glslc_rs::{Compiler, code};
use spirv::{Decoration, Op};

use crate::case::{Case, Listing};

fn compile(declarations: &str) -> Listing {
    let body = &format!("{declarations} void main() {{ weights[3] = 1.0; }}");
    Case { name: "a.vert", body }.compile_with(Compiler::new().auto_map_locations(true))
}

#[test]
fn automatic_locations_keep_clear_of_an_implicit_size() {
    for (array, expected) in [
        ("layout(location = 0) out float weights[];", 4),
        ("layout(location = 0) out Block { float weights[]; };", 4),
        ("layout(location = 0) out Block { float weights[]; vec2 last; };", 5),
        ("out Block { layout(location = 0) float weights[]; };", 4),
        ("layout(location = 0) out Block { float weights[]; vec2 next; layout(location = 9) vec2 last; };", 5),
    ] {
        let module = compile(&format!("{array} out vec4 open;"));
        let decoration = [module.named("open"), Decoration::Location as u32, expected];
        assert!(module.all(Op::Decorate).any(|found| found.operands == decoration), "{array}");
    }
}

#[test]
fn members_follow_the_end_of_an_implicit_size() {
    let module =
        compile("layout(location = 2) out Block { float weights[]; mat2 a; vec2 b; layout(location = 0) vec2 c; };");
    let located = module.all(Op::MemberDecorate).filter(|found| found.operands[2] == Decoration::Location as u32);
    assert_eq!(Vec::from_iter(located.map(|found| found.operands[3])), [2, 6, 8, 0]);
}

#[test]
fn an_implicit_size_may_not_reach_another_variable() {
    let compile = |index: u32| {
        let text = format!(
            "#version 450\nlayout(location = 0) out Block {{ float weights[]; }}; layout(location = 3) out vec4 next;
            void main() {{ weights[{index}] = 1.0; }}"
        );
        Compiler::new().compile_str("a.vert", text)
    };
    compile(2).unwrap();
    assert_eq!(compile(3).unwrap_err().diagnostics()[0].code, code::OVERLAP);
}
