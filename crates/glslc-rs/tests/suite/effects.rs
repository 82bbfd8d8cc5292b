//! Code must not be dropped, or run where the shader skips it, if a device could tell the difference.

use glslc_rs::{Compiler, Optimization};
use spirv::Op;

use crate::case::{Case, Listing};

fn with_and_without_optimization(case: Case) -> [Listing; 2] {
    [Optimization::None, Optimization::Speed].map(|level| case.compile_with(Compiler::new().optimization(level)))
}

fn runs_unconditionally(module: &Listing, op: Op) -> bool {
    assert_ne!(module.count(op), 0, "there is no {op:?}");
    module.blocks().next().unwrap().iter().any(|instruction| instruction.op() == op)
}

#[test]
fn an_element_that_a_specialization_may_remove_stays_guarded() {
    let body = "layout(constant_id = 0) const int COUNT = 8;
        layout(location = 0) in float weights[COUNT]; layout(location = 0) out float last;
        void main() { last = COUNT > 6 ? weights[6] : 1.0; }";
    for module in with_and_without_optimization(Case { name: "a.frag", body }) {
        assert!(!runs_unconditionally(&module, Op::Load));
    }
}

#[test]
fn an_operation_that_is_undefined_for_some_values_stays_guarded() {
    let guarded = [
        ("x < 1e6 && int(x) > 2", Op::ConvertFToS),
        ("x < 0.0 || uint(x) > 2u", Op::ConvertFToU),
        ("n != 0 ? 64 / n > 2 : false", Op::SDiv),
        ("n < 32 && 1 << n > 2", Op::ShiftLeftLogical),
    ];
    for (expression, op) in guarded {
        let body = &format!(
            "layout(location = 0) in float x; layout(location = 1) flat in int n; layout(location = 0) out float color;
            void main() {{ color = float({expression}); }}"
        );
        for module in with_and_without_optimization(Case { name: "a.frag", body }) {
            assert!(!runs_unconditionally(&module, op), "{expression}");
        }
    }
}

#[test]
fn multiplying_by_one_is_kept_only_where_it_flushes_denormals() {
    let products = |mode: &str| {
        let body = &format!(
            "#extension GL_EXT_spirv_intrinsics : require
            {mode} layout(binding = 0) buffer Data {{ float a, b; }}; void main() {{ b = a * 1.0; }}"
        );
        Case { name: "a.comp", body }.optimize().count(Op::FMul)
    };
    let flush_to_zero = "spirv_execution_mode(capabilities = [4465], 4460, 32);";
    assert_eq!(["", flush_to_zero].map(products), [0, 1]);
}

#[test]
fn each_block_loads_the_images_and_samplers_that_it_uses() {
    let body = "layout(binding = 0) uniform texture2D page; layout(binding = 1) uniform sampler nearest;
        layout(binding = 2) uniform sampler2D detail; layout(location = 0) out vec4 color;
        vec4 look(vec2 at) { return textureLod(sampler2D(page, nearest), at, 0.0) * textureLod(detail, at, 0.0); }
        void main() { color = look(gl_FragCoord.xy); if (color.a > 0.5) color += look(color.xy); }";
    let module = Case { name: "a.frag", body }.optimize();
    assert_eq!(module.count(Op::ImageSampleExplicitLod), 4);
    for block in module.blocks() {
        for user in block {
            let handles = match user.op() {
                Op::SampledImage => &user.operands[..2],
                Op::ImageSampleExplicitLod => &user.operands[..1],
                _ => &[],
            };
            assert!(handles.iter().all(|&id| block.iter().any(|other| other.result == Some(id))), "{user:?}");
        }
    }
}

#[test]
fn a_constant_choice_keeps_a_call_whose_result_is_only_measured() {
    let body = "layout(binding = 0) buffer Data { int calls, size; };
        vec3 counted() { calls++; return vec3(0); }
        void main() { size = true ? counted().length() : 0; }";
    assert_eq!(Case { name: "a.comp", body }.compile().count(Op::FunctionCall), 1);
}
