//! HLSL and Slang through the library's API.

use std::path::Path;

use glslc_rs::reflect::{DescriptorKind, Reflection, Scalar};
use glslc_rs::{Bindable, Compiler, DebugInfo, Language, MemoryIncluder, Optimization, RegisterClass, Stage};
use spirv::Op;
use testkit::{Module, literal_string};

use crate::case::Listing;
use crate::claims::assert_facts;

const NAMES: [&str; 2] = ["a.hlsl", "a.slang"];
const TWO_STAGES: &str = "[shader(\"vertex\")] float4 place() : SV_Position { return 1; }
    [shader(\"pixel\")] float4 shade() : SV_Target { return 2; }";

fn reflect(compiler: Compiler, name: &str, text: &str) -> Reflection {
    compiler.reflect(true).compile_str(name, text).unwrap().reflection().unwrap().clone()
}

#[test]
fn the_language_comes_from_the_option_and_then_from_the_name() {
    let text = "#ifdef __SLANG__\n#define X 2\n#else\n#define X 1\n#endif\n[numthreads(X, 1, 1)] void main() {}";
    let width = |compiler, name| reflect(compiler, name, text).workgroup_size.unwrap()[0].size;
    assert_eq!(NAMES.map(|name| width(Compiler::new(), name)), [1, 2]);
    assert_eq!(width(Compiler::new().language(Language::Slang), "a.hlsl"), 2);
    assert_eq!(width(Compiler::new().language(Language::Hlsl), "a.comp"), 1);
    assert!(Compiler::new().language(Language::Glsl).stage(Stage::Compute).compile_str("a.hlsl", text).is_err());
}

#[test]
fn a_name_or_a_stage_chooses_among_entry_points() {
    let chosen = |compiler, name| {
        let found = reflect(compiler, name, TWO_STAGES);
        format!("{:?} {}", found.stage, found.entry_point)
    };
    let shade = Compiler::new().source_entry_point("shade");
    assert_eq!(NAMES.map(|name| chosen(shade.clone(), name)), ["Fragment shade", "Fragment main"]);
    assert_eq!(chosen(shade.clone().keep_entry_point_name(true), "a.slang"), "Fragment shade");
    assert_eq!(chosen(shade.clone().entry_point("start"), "a.hlsl"), "Fragment start");
    assert_eq!(chosen(Compiler::new().stage(Stage::Vertex), "a.hlsl"), "Vertex place");

    let code =
        |compiler: Compiler| compiler.compile_str("a.hlsl", TWO_STAGES).unwrap_err().diagnostics()[0].code_name();
    assert_eq!([code(Compiler::new()), code(shade.stage(Stage::Vertex))], ["ENTRY_POINT", "WRONG_STAGE"]);
}

const RESOURCES: &str = "struct Light { float3 position; float power; };
    cbuffer Frame : register(b0) { float time; row_major float2x3 turn; };
    StructuredBuffer<Light> lights : register(t1);
    RWTexture2D<float> images[3] : register(u2, space1);
    SamplerState unused : register(s3);
    [[vk::constant_id(4)]] const int STEPS = -3;
    [shader(\"pixel\")] float4 main(float2 uv : UV, uint id : ID) : SV_Target2 {
        images[id][uint2(uv)] = lights[id].power;
        return time * STEPS;
    }";

#[test]
fn reflection_gives_descriptors_and_layouts() {
    for name in NAMES {
        let found = reflect(Compiler::new().optimization(Optimization::Speed), name, RESOURCES);
        let summary =
            found.bindings.iter().map(|b| (&*b.name, b.set, b.binding, b.kind, b.count, b.is_writable, b.is_used));
        let expected = [
            ("Frame", 0, 0, DescriptorKind::UniformBuffer, Some(1), false, true),
            ("lights", 0, 1, DescriptorKind::StorageBuffer, Some(1), false, true),
            ("unused", 0, 3, DescriptorKind::Sampler, Some(1), false, false),
            ("images", 1, 2, DescriptorKind::StorageImage, Some(3), true, true),
        ];
        assert_eq!(Vec::from_iter(summary), expected, "{name}");

        let members = |index: usize| &found.bindings[index].block.as_ref().unwrap().members;
        let (turn, lights) = (&members(0)[1], &members(1)[0]);
        assert_eq!((&*turn.name, turn.offset, turn.matrix.unwrap().stride), ("turn", 16, 16));
        assert_eq!((lights.array[0].stride, lights.structure.as_ref().unwrap().members[1].offset), (16, 12));
    }
}

#[test]
fn reflection_gives_locations_and_specialization_constants() {
    for name in NAMES {
        let found = reflect(Compiler::new(), name, RESOURCES);
        let inputs = found.inputs.iter().map(|input| (&*input.name, input.location));
        assert_eq!((Vec::from_iter(inputs), found.outputs[0].location), (vec![("uv", 0), ("id", 1)], 2));
        let [steps] = &found.specialization_constants[..] else { panic!("{name}: other constants") };
        assert_eq!((&*steps.name, steps.id, steps.default), ("STEPS", 4, Scalar::Int(-3)));
    }
}

#[test]
fn registers_can_be_shifted_and_placed() {
    let compiler = Compiler::new()
        .register_shift(Some(Stage::Fragment), RegisterClass::Texture, None, 10)
        .register_shift(Some(Stage::Vertex), RegisterClass::Sampler, None, 20)
        .bind(Bindable::Register(RegisterClass::Unordered, 2, 1), 5, 6);
    let found = reflect(compiler, "a.hlsl", RESOURCES);
    let places = found.bindings.iter().map(|found| (&*found.name, found.set, found.binding));
    assert_eq!(Vec::from_iter(places), [("Frame", 0, 0), ("unused", 0, 3), ("lights", 0, 11), ("images", 5, 6)]);
}

#[test]
fn before_2021_a_logical_operator_evaluates_both_sides() {
    let text = "RWStructuredBuffer<int> words;
        bool mark() { words[0] = 7; return true; }
        [numthreads(1, 1, 1)] void main() { words[1] = false && mark(); }";
    let stores = |year| {
        let module = Compiler::new().hlsl_version(year).optimization(Optimization::Speed).compile_str("a.hlsl", text);
        Listing(Module::parse(&module.unwrap().to_bytes()).unwrap()).count(Op::Store)
    };
    assert_eq!([2018, 2021].map(stores), [2, 1]);
}

#[test]
fn y_is_inverted_on_request() {
    let text = "[shader(\"vertex\")] float4 main(float4 at : AT) : SV_Position { return at; }";
    for name in NAMES {
        let negations = |enable| {
            let module = Compiler::new().invert_y(enable).compile_str(name, text).unwrap();
            Listing(Module::parse(&module.to_bytes()).unwrap()).count(Op::FNegate)
        };
        assert_eq!([false, true].map(negations), [0, 1], "{name}");
    }
}

#[test]
fn slang_names_the_builtins_of_glsl_only_on_request() {
    let text = "RWStructuredBuffer<vec2> results;
        [numthreads(1, 1, 1)] void main() { results[gl_LocalInvocationIndex] = fract(results[0]); }";
    let module = Compiler::new().allow_glsl(true).compile_str("a.slang", text).unwrap();
    assert_facts(&module.to_bytes(), &["BuiltIn LocalInvocationIndex", "GLSL.std.450 Fract"]);
    assert_eq!(Compiler::new().compile_str("a.slang", text).unwrap_err().diagnostics()[0].code_name(), "UNDECLARED");
}

const IMPORTER: &str = "import lib.outer;\nRWStructuredBuffer<int> words;\n[numthreads(1, 1, 1)]\nvoid main() {
    int doubled = outer(words[0]);\n    words[1] = doubled;\n}";

fn with_modules(inner: &str) -> Compiler {
    let outer = "import inner;\nint outer(int given) { return inner(given); }";
    Compiler::new().includer(MemoryIncluder::new().file("lib/outer.slang", outer).file("lib/inner.slang", inner))
}

#[test]
fn imports_are_among_the_files_also_after_an_error() {
    let expected = ["lib/outer.slang", "lib/inner.slang"].map(Path::new);
    let module = with_modules("int inner(int x) { return x; }").compile_str("a.slang", IMPORTER).unwrap();
    assert_eq!(module.files(), expected);

    let error = with_modules("int inner(int x) {\n  return y; }").compile_str("a.slang", IMPORTER).unwrap_err();
    assert_eq!(error.files(), expected);
    assert!(error.to_string().contains("lib/inner.slang:2:10"), "{error}");
}

fn with_debug_info(level: DebugInfo) -> Listing {
    let module =
        with_modules("\n\nint inner(int x) { return x * x; }").debug_info(level).compile_str("a.slang", IMPORTER);
    Listing(Module::parse(&module.unwrap().to_bytes()).unwrap())
}

#[test]
fn lines_point_into_imports_and_never_into_the_library() {
    let module = with_debug_info(DebugInfo::Lines);
    let line_of = |op| {
        let before = module.0.instructions.iter().take_while(|instruction| instruction.op() != op);
        let line = before.filter(|instruction| instruction.op() == Op::Line).last().unwrap();
        (literal_string(&module.definition(line.operands[0]).operands), line.operands[1])
    };
    assert_eq!(line_of(Op::IMul), ("lib/inner.slang".to_owned(), 3));
    assert_eq!(line_of(Op::AccessChain), ("a.slang".to_owned(), 5));
    assert!(module.all(Op::String).all(|text| !literal_string(&text.operands).contains("library")));
}

#[test]
fn a_debugger_learns_the_names_of_functions_and_variables() {
    let module = with_debug_info(DebugInfo::NonSemantic);
    let strings = Vec::from_iter(module.all(Op::String).map(|text| literal_string(&text.operands)));
    for name in ["main", "outer", "inner", "given", "doubled", "words"] {
        assert!(strings.iter().any(|own| own == name), "`{name}` is not in {strings:?}");
    }
}
