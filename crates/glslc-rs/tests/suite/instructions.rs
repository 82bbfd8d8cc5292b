//! Code that no golden shader can pin down: glslang gets it wrong, or the facts do not reach it.

use glslc_rs::{Compiler, DebugInfo, Optimization, Target};
use spirv::{Decoration, Op};

use crate::case::Case;
use testkit::{Instruction, Module, validate};

fn shader(body: &str) -> String {
    format!("#version 450\n{body}\n")
}

fn compile(compiler: Compiler, name: &str, body: &str) -> Module {
    Module::parse(&compiler.compile_str(name, shader(body)).unwrap().to_bytes()).unwrap()
}

fn all(module: &Module, op: Op) -> impl Iterator<Item = &Instruction> {
    module.instructions.iter().filter(move |instruction| instruction.op() == op)
}

/// glslang's module for this is invalid, so it cannot be a golden test.
#[test]
fn a_function_is_copied_for_each_image_format() {
    let text = shader(
        "layout(binding = 0, rgba8) uniform image2D color; layout(binding = 1, r32f) uniform image2D depth;
        void clear(writeonly image2D image) { imageStore(image, ivec2(0), vec4(0)); }
        void main() { clear(color); clear(depth); clear(color); }",
    );
    let assembly = Compiler::new().compile_str("a.comp", text).unwrap().disassemble();
    assert_eq!(assembly.matches("OpImageWrite").count(), 2, "{assembly}");
}

/// The order is glslang's. On NVIDIA's driver, llama.cpp's attention kernel hangs with another.
#[test]
fn shared_variables_are_declared_as_the_source_first_uses_them() {
    let text = shader(
        "shared float third[4], second[4], first[4]; layout(binding = 0) buffer Data { float x; };
        float unused() { return third[0]; }
        float helper() { return first[1]; }
        void main() { if (false) x = second[0]; x = third[2]; x += second[1]; x += first[1] + helper(); }",
    );
    for optimization in [Optimization::None, Optimization::Speed] {
        let compiler = Compiler::new().optimization(optimization).debug_info(DebugInfo::Names);
        let assembly = compiler.compile_str("a.comp", text.clone()).unwrap().disassemble();
        let shared = assembly.lines().filter(|line| line.contains("OpVariable") && line.ends_with("Workgroup"));
        let names: Vec<_> = shared.filter_map(|line| line.split_whitespace().next()).collect();
        assert_eq!(names, ["%first", "%second", "%third"], "{assembly}");
    }
}

/// A function with a loop cannot be inlined into the step of another.
#[test]
fn a_function_that_is_still_called_loses_its_dead_code() {
    let body = "layout(binding = 0) buffer Data { int n; };
        int next(int i) { float unused = sin(float(i)); do i++; while (i % 3 != 0); return i; }
        void main() { for (int i = 0; i < n; i = next(i)) n--; }";
    let module = compile(Compiler::new().optimization(Optimization::Speed), "a.comp", body);
    assert_eq!([Op::FunctionCall, Op::ExtInst].map(|op| all(&module, op).count()), [1, 0]);
}

fn is_non_uniform(module: &Module, id: u32) -> bool {
    all(module, Op::Decorate).any(|decoration| decoration.operands == [id, Decoration::NonUniform as u32])
}

#[test]
fn a_constructed_sampler_is_made_in_the_block_that_uses_it() {
    for sampler in ["sampler2D(pages[n], nearest)", "nonuniformEXT(sampler2D(pages[n], nearest))"] {
        for coordinate in ["n > 0 ? uv() : vec2(0)", "vec2(n > 0 && uv().x > 0)", "vec2(n > 0 || uv().x > 0)"] {
            let body = format!(
                "#extension GL_EXT_nonuniform_qualifier : require
                layout(binding = 0) uniform texture2D pages[4]; layout(binding = 1) uniform sampler nearest;
                layout(location = 0) flat in int n; layout(location = 0) out vec4 color;
                vec2 uv() {{ return gl_FragCoord.xy; }}
                void main() {{ color = texture({sampler}, {coordinate}); }}"
            );
            let module = compile(Compiler::new().target(Target::Vulkan1_2), "a.frag", &body);
            assert_eq!(all(&module, Op::BranchConditional).count(), 1, "{body}");
            assert_eq!(all(&module, Op::SampledImage).count(), 1, "{body}");

            let mut blocks = module.instructions.split(|instruction| instruction.op() == Op::Label);
            let block = blocks.find(|block| block.iter().any(|other| other.op() == Op::SampledImage)).unwrap();
            let lookup = block.iter().find(|other| other.op() == Op::ImageSampleImplicitLod).expect(&body);
            assert!(block.iter().any(|other| other.result == Some(lookup.operands[0])), "{body}");
            assert_eq!(is_non_uniform(&module, lookup.operands[0]), sampler.starts_with("nonuniformEXT"), "{body}");
        }
    }
}

#[test]
fn only_an_assignment_that_stands_alone_inverts_the_position() {
    for (statement, y) in [
        ("gl_Position = vec4(1, 2, 3, 4)", -2.0),
        ("((gl_Position = vec4(1, 2, 3, 4)))", -2.0),
        ("copy = gl_Position = vec4(1, 2, 3, 4)", 2.0),
    ] {
        let body = format!("layout(location = 0) out vec4 copy; void main() {{ {statement}; }}");
        let module = compile(Compiler::new().invert_y(true), "a.vert", &body);
        let operands = |id: u32| &module.definition(id).unwrap().operands;
        let position = operands(all(&module, Op::Store).next().unwrap().operands[1]);
        assert_eq!(Vec::from_iter(position.iter().map(|&id| f32::from_bits(operands(id)[0]))), [1.0, y, 3.0, 4.0]);
    }
}

#[test]
fn an_assignment_is_nonuniform_if_either_side_is() {
    for (index, expected) in
        [("marked += 2", true), ("plain = marked", true), ("--marked", true), ("plain += 2", false)]
    {
        let body = format!(
            "#extension GL_EXT_nonuniform_qualifier : require
            layout(binding = 0) uniform sampler2D maps[]; layout(location = 0) flat in int n;
            layout(location = 0) out vec4 color;
            void main() {{ nonuniformEXT int marked = n; int plain = n; color = texture(maps[{index}], vec2(0)); }}"
        );
        let module = compile(Compiler::new().target(Target::Vulkan1_2), "a.frag", &body);
        let lookup = all(&module, Op::ImageSampleImplicitLod).next().unwrap();
        assert_eq!(is_non_uniform(&module, lookup.operands[0]), expected, "{index}");
    }
}

#[test]
fn a_member_keeps_its_component_when_its_location_comes_from_the_block() {
    let body = "layout(location = 2) out Fog {
            layout(component = 3) float depth; layout(location = 4, component = 1) vec2 drift;
        };
        void main() { depth = 0.5; }";
    let module = compile(Compiler::new(), "a.vert", body);
    let values = |decoration: Decoration| {
        let found = all(&module, Op::MemberDecorate).filter(|other| other.operands[2] == decoration as u32);
        Vec::from_iter(found.map(|other| (other.operands[1], other.operands[3])))
    };
    assert_eq!([Decoration::Location, Decoration::Component].map(values), [[(0, 2), (1, 4)], [(0, 3), (1, 1)]]);
}

const STRUCTURED_HEAPS: &str = "#extension GL_EXT_descriptor_heap : require
    #extension GL_EXT_structured_descriptor_heap : require
    layout(buffer_type) buffer Lights { vec4 ambient; };
    layout(heap_offset = 64) resourceheap Scene { float exposure; texture2D sky; int spare; Lights lights; } scene;
    samplerheap Filters { sampler nearest; sampler linear; } filters;
    layout(location = 0) out vec4 color;
    void main() {
        color = texture(sampler2D(scene.sky, filters.linear), vec2(0));
        color *= scene.exposure;
        color += scene.lights.ambient;
    }";

/// An offset on a device whose descriptors take 32 bytes for an image, 16 for a buffer and 8 for a sampler.
fn heap_offset(module: &Module, id: u32) -> u32 {
    let instruction = module.definition(id).unwrap();
    match (instruction.op(), &instruction.operands[..]) {
        (Op::Constant, &[value]) => value,
        (Op::ConstantSizeOfEXT, &[ty]) => heap_offset(module, ty),
        (Op::TypeImage, _) => 32,
        (Op::TypeBufferEXT, _) => 16,
        (Op::TypeSampler, _) => 8,
        (Op::SpecConstantOp, &[opcode, left, right]) => {
            let (left, right) = (heap_offset(module, left), heap_offset(module, right));
            match Op::from_u32(opcode).unwrap() {
                Op::IAdd => left + right,
                Op::ISub => left - right,
                Op::UMod => left % right,
                op => panic!("unexpected {op:?}"),
            }
        }
        _ => panic!("unexpected {instruction:?}"),
    }
}

#[test]
fn each_descriptor_in_a_structured_heap_is_aligned_to_its_size() {
    let module = compile(Compiler::new().target(Target::Vulkan1_3), "a.frag", STRUCTURED_HEAPS);
    let is_heap = |id| module.definition(id).unwrap().op() == Op::UntypedVariableKHR;
    let accesses = all(&module, Op::UntypedAccessChainKHR).filter(|chain| is_heap(chain.operands[1]));
    let offsets = accesses.map(|chain| heap_offset(&module, chain.operands[2]));
    let [sky, linear, exposure, lights] = [64 + 32, 8, 64, 64 + 80];
    assert_eq!(Vec::from_iter(offsets), [sky, linear, exposure, lights]);
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn structured_heaps_are_valid() {
    let module = Compiler::new().target(Target::Vulkan1_3).compile_str("a.frag", shader(STRUCTURED_HEAPS)).unwrap();
    validate(&module.to_bytes(), &["--target-env=vulkan1.3"]).unwrap();
}

#[test]
fn a_stored_type_gets_its_arithmetic_capability_once_it_is_more_than_moved() {
    let body = |statements: &str| {
        format!(
            "#extension GL_EXT_shader_explicit_arithmetic_types : require
            layout(binding = 0) buffer B {{ int16_t a, b; }}; void main() {{ {statements} }}"
        )
    };
    let has_int16 = |compiler: Compiler, statements| {
        let module = compile(compiler.optimization(Optimization::Speed), "a.comp", &body(statements));
        all(&module, Op::Capability).any(|declared| declared.operands == [spirv::Capability::Int16 as u32])
    };
    assert!(!has_int16(Compiler::new(), "int16_t copy = a; b = copy;"));
    assert!(has_int16(Compiler::new().debug_info(DebugInfo::NonSemantic), "int16_t copy = a; b = copy;"));
    assert!(has_int16(Compiler::new(), "switch (a) { case 1: b = a; }"));
}

#[test]
fn an_input_that_demotion_changes_is_read_again() {
    let loads = |input: &str| {
        let body = format!(
            "#extension GL_EXT_demote_to_helper_invocation : require
            layout(location = 0) out vec2 color; void main() {{ bool was = {input}; demote; color = vec2(was, {input}); }}"
        );
        all(&compile(Compiler::new().optimization(Optimization::Speed), "a.frag", &body), Op::Load).count()
    };
    assert_eq!((loads("gl_FrontFacing"), loads("gl_HelperInvocation")), (1, 2));
}

const SPECIALIZED_COPY: &str = "layout(constant_id = 0) const uint TAPS = 5;
    struct Filter { float gain; float taps[TAPS]; };
    layout(binding = 0) buffer Data { float result; Filter stored; };
    float weigh(Filter copy) { return copy.taps[1] * copy.gain; }
    void main() { result = weigh(stored); }";

#[test]
fn an_array_of_specialized_length_is_copied_by_a_loop_where_no_instruction_can() {
    let loop_bounds = |target, body: &str| {
        let module = compile(Compiler::new().target(target), "a.comp", body);
        Vec::from_iter(all(&module, Op::ULessThan).map(|test| module.definition(test.operands[1]).unwrap().op()))
    };
    let with_bool = SPECIALIZED_COPY.replace("float gain;", "float gain; bool flags[TAPS];");
    assert_eq!(loop_bounds(Target::Vulkan1_1, SPECIALIZED_COPY), [Op::SpecConstant]);
    assert_eq!(loop_bounds(Target::Vulkan1_2, SPECIALIZED_COPY), []);
    assert_eq!(loop_bounds(Target::Vulkan1_2, &with_bool), [Op::SpecConstant; 2]);
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn the_copying_loop_is_valid() {
    validate(&Compiler::new().compile_str("a.comp", shader(SPECIALIZED_COPY)).unwrap().to_bytes(), &[]).unwrap();
}

const SCALAR_BFLOAT_DOT: Case = Case {
    name: "a.comp",
    body: "#extension GL_EXT_bfloat16 : require
        layout(binding = 0) buffer Data { bfloat16_t x, y, product; };
        void main() { product = dot(x, y); }",
};

#[test]
fn two_scalars_of_bfloat_are_multiplied_as_floats() {
    let module = SCALAR_BFLOAT_DOT.compile();
    let rounded = module.definition(module.only(Op::Store).operands[1]);
    assert_eq!((rounded.op(), Some(rounded.operands[0])), (Op::FConvert, module.only(Op::FMul).result));
    assert_eq!(module.count(Op::FConvert), 3);
}

#[test]
#[ignore = "needs spirv-val on PATH"]
fn a_dot_product_of_two_scalars_of_bfloat_is_valid() {
    SCALAR_BFLOAT_DOT.assert_valid();
}
