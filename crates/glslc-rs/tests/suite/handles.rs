//! References, ray queries, payloads and heap descriptors, where glslang's module is invalid or has another form.

use spirv::{Capability, Decoration, Op, StorageClass};

use crate::case::Case;

const REFERENCE_PARAMETERS: Case = Case {
    name: "a.comp",
    body: "#extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Link { float weight; };
        layout(binding = 0) buffer Data { Link links[3]; float total; };
        float weigh(Link several[3], const Link fixed_ones[3], Link single) {
            return several[1].weight + fixed_ones[2].weight + single.weight;
        }
        void main() { total = weigh(links, links, links[0]); }",
};

#[test]
fn an_array_of_references_is_no_aliased_pointer() {
    let module = REFERENCE_PARAMETERS.compile();
    let is_aliased = |name| module.is_decorated(module.named(name), Decoration::Aliased);
    assert_eq!(["several", "fixed_ones", "single"].map(is_aliased), [false, false, true]);
}

const QUERY_FROM_AN_ARRAY: Case = Case {
    name: "a.comp",
    body: "#extension GL_EXT_ray_query : require
        void finish(rayQueryEXT query) { rayQueryTerminateEXT(query); }
        void main() { rayQueryEXT queries[4]; finish(queries[3]); }",
};

#[test]
fn a_function_finds_its_ray_query_in_the_array_itself() {
    let module = QUERY_FROM_AN_ARRAY.compile();
    assert_eq!(module.only(Op::FunctionCall).operands[1..], [module.named("queries")]);
    let element = module.definition(module.only(Op::RayQueryTerminateKHR).operands[0]);
    assert_eq!(module.definition(element.operands[0]).op(), Op::FunctionParameter);
    assert_eq!(module.constant(element.operands[1]), 3);
}

const HEAP_ARGUMENT: Case = Case {
    name: "a.frag",
    body: "#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap) uniform texture2D textures[]; layout(descriptor_heap) uniform sampler samplers[];
        layout(location = 0) out vec4 color;
        vec4 center(texture2D page, sampler how) { return texture(sampler2D(page, how), vec2(0.5)); }
        void main() { color = center(textures[7], samplers[2]); }",
};

#[test]
fn a_descriptor_from_a_heap_is_passed_as_its_index() {
    let module = HEAP_ARGUMENT.compile();
    let arguments = &module.only(Op::FunctionCall).operands[1..];
    assert_eq!(Vec::from_iter(arguments.iter().map(|&id| module.constant(id))), [7, 2]);
}

const HEAP_ATOMIC: Case = Case {
    name: "a.comp",
    body: "#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap) buffer Stats { int least; int sum; int most; } stats[];
        void main() { atomicMax(stats[5].most, 9); }",
};

#[test]
fn an_atomic_reaches_its_member_of_a_buffer_in_a_heap() {
    let module = HEAP_ATOMIC.compile();
    let pointer = module.definition(module.only(Op::AtomicSMax).operands[0]);
    assert_eq!(module.constant(*pointer.operands.last().unwrap()), 2);
}

const TWO_INCOMING_PAYLOADS: Case = Case {
    name: "a.rmiss",
    body: "#extension GL_EXT_ray_tracing : require
        layout(location = 0) rayPayloadInEXT vec3 radiance; layout(location = 1) rayPayloadInEXT bool is_lit;
        void main() { is_lit = true; }",
};

#[test]
fn only_the_incoming_payload_that_is_used_is_declared() {
    let module = TWO_INCOMING_PAYLOADS.compile();
    let payload = module.only(Op::Variable);
    assert_eq!(payload.operands, [StorageClass::IncomingRayPayloadKHR as u32]);
    assert_eq!(payload.result, Some(module.named("is_lit")));
}

const IDLE_HIT_OBJECT_ATTRIBUTE: Case = Case {
    name: "a.rgen",
    body: "#extension GL_EXT_ray_tracing : require
        #extension GL_NV_shader_invocation_reorder : require
        layout(location = 1) hitObjectAttributeNV vec2 uv; void main() {}",
};

#[test]
fn an_unused_attribute_of_a_hit_object_has_its_capability() {
    let module = IDLE_HIT_OBJECT_ATTRIBUTE.compile();
    assert!(module.all(Op::Capability).any(|found| found.operands == [Capability::ShaderInvocationReorderNV as u32]));
}

const ROW_OF_SAMPLERS: Case = Case {
    name: "a.frag",
    body: "#extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform sampler2D pages[2][3];
        layout(location = 0) flat in int row; layout(location = 0) out vec4 color;
        vec4 last(sampler2D three[3]) { return texture(three[2], vec2(0.5)); }
        void main() { color = last(pages[nonuniformEXT(row)]); }",
};

#[test]
fn a_row_of_samplers_stays_non_uniform_in_the_function_that_takes_it() {
    let module = ROW_OF_SAMPLERS.compile();
    assert!(module.is_decorated(module.only(Op::ImageSampleImplicitLod).operands[0], Decoration::NonUniform));
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn these_modules_are_valid() {
    let cases = [
        REFERENCE_PARAMETERS,
        QUERY_FROM_AN_ARRAY,
        HEAP_ARGUMENT,
        HEAP_ATOMIC,
        TWO_INCOMING_PAYLOADS,
        IDLE_HIT_OBJECT_ATTRIBUTE,
        ROW_OF_SAMPLERS,
    ];
    cases.into_iter().for_each(Case::assert_valid);
}
