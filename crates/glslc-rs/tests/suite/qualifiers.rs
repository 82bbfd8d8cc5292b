//! Qualifiers must reach the module, also where glslang loses them.

use spirv::{Decoration, MemoryAccess, MemorySemantics, Op};

use crate::case::Case;

#[test]
fn an_inout_parameter_keeps_its_own_precision() {
    let body = "layout(location = 0) out mediump float color;
        void square(inout highp float value) { value *= value; }
        void main() { mediump float rough = gl_FragCoord.x; square(rough); color = rough; }";
    let module = Case { name: "a.frag", body }.compile();
    let argument = module.only(Op::FunctionCall).operands[1];
    assert!(module.is_decorated(module.named("rough"), Decoration::RelaxedPrecision));
    assert!(!module.is_decorated(argument, Decoration::RelaxedPrecision));
}

#[test]
fn what_computes_a_precise_member_is_precise_through_a_constructor() {
    let body = "struct Sample { float weight; precise float depth; };
        layout(location = 0) in vec2 at; layout(location = 0) out vec2 result;
        void main() {
            float weight = at.x - at.y, depth = at.x * at.y;
            Sample made = Sample(weight, depth);
            result = vec2(made.weight, made.depth);
        }";
    let module = Case { name: "a.frag", body }.compile();
    assert!(module.is_decorated(module.only(Op::FMul).result.unwrap(), Decoration::NoContraction));
}

const VOLATILE_IMAGE: Case = Case {
    name: "a.comp",
    body: "#pragma use_vulkan_memory_model
        #extension GL_KHR_memory_scope_semantics : require
        layout(binding = 0, r32ui) volatile uniform uimage2D counts;
        void main() {
            imageAtomicAdd(counts, ivec2(0), 1u, gl_ScopeDevice, gl_StorageSemanticsImage, gl_SemanticsAcquire);
        }",
};

#[test]
fn explicit_semantics_add_to_the_volatility_of_an_image() {
    let module = VOLATILE_IMAGE.compile();
    let expected = MemorySemantics::ACQUIRE | MemorySemantics::IMAGE_MEMORY | MemorySemantics::VOLATILE;
    assert_eq!(module.constant(module.only(Op::AtomicIAdd).operands[2]), expected.bits());
}

#[test]
fn scoped_coherence_is_plain_coherence_without_the_vulkan_memory_model() {
    for scope in ["device", "queuefamily", "workgroup", "subgroup"] {
        let body = &format!(
            "#extension GL_KHR_memory_scope_semantics : require
            layout(binding = 0) buffer Data {{ {scope}coherent int flag; int plain; }};
            layout(binding = 1, r32i) {scope}coherent uniform iimage2D marks;
            void main() {{ flag = imageLoad(marks, ivec2(plain)).x; }}"
        );
        let module = Case { name: "a.comp", body }.compile();
        assert_eq!(module.only(Op::MemoryModel).operands[1], spirv::MemoryModel::GLSL450 as u32);
        assert_eq!(module.count_members(Decoration::Coherent), 1, "{scope}");
        assert!(module.is_decorated(module.named("marks"), Decoration::Coherent), "{scope}");
    }
}

const COHERENT_REFERENCE_BLOCK: Case = Case {
    name: "a.comp",
    body: "#pragma use_vulkan_memory_model
        #extension GL_EXT_buffer_reference : require
        #extension GL_KHR_memory_scope_semantics : require
        layout(buffer_reference) subgroupcoherent buffer Slot { int value; };
        layout(push_constant) uniform Push { Slot slot; };
        void main() { slot.value = 1; }",
};

#[test]
fn the_coherence_of_a_reference_block_reaches_its_accesses() {
    let module = COHERENT_REFERENCE_BLOCK.compile();
    let [_, _, access, _, scope] = module.only(Op::Store).operands[..] else { panic!("the store has no scope") };
    let expected = MemoryAccess::ALIGNED | MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::NON_PRIVATE_POINTER;
    assert_eq!((access, module.constant(scope)), (expected.bits(), spirv::Scope::Subgroup as u32));
}

fn with_heap_image<T>(qualifier: &str, statement: &str, test: impl Fn(Case) -> T) -> T {
    let body = &format!(
        "#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap, rgba8) {qualifier} uniform image2D images[];
        layout(location = 0) out vec4 color; void main() {{ {statement}; }}"
    );
    test(Case { name: "a.frag", body })
}

const HEAP_LOAD: &str = "color = imageLoad(images[2], ivec2(0))";
const HEAP_STORE: &str = "imageStore(images[2], ivec2(0), vec4(1))";

#[test]
fn an_image_in_a_heap_says_how_it_is_accessed() {
    let counts =
        |case: Case| [Decoration::NonWritable, Decoration::NonReadable].map(|d| case.compile().count_members(d));
    assert_eq!(with_heap_image("readonly", HEAP_LOAD, counts), [1, 0]);
    assert_eq!(with_heap_image("writeonly", HEAP_STORE, counts), [0, 1]);
    assert_eq!(with_heap_image("", HEAP_STORE, counts), [0, 0]);
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn these_modules_are_valid() {
    VOLATILE_IMAGE.assert_valid();
    COHERENT_REFERENCE_BLOCK.assert_valid();
    with_heap_image("readonly", HEAP_LOAD, |case| case.assert_valid());
    with_heap_image("writeonly", HEAP_STORE, |case| case.assert_valid());
}
