//! What a debugger learns from a module: files, lines, scopes and variables.

use glslc_rs::{Compiler, DebugInfo, MemoryIncluder, Optimization};
use spirv::{NonsemanticShaderDebuginfo100Op as Info, Op};
use testkit::{Instruction, Module, literal_string};

const HEADER: &str = "float twice(float x) {\n  return x * 2.0;\n}\n";
const SHADER: &str = "\
#version 450
#extension GL_GOOGLE_include_directive : require
#include \"twice.h\"
layout(location = 0) in vec2 uv;
layout(location = 0) out float colors[2];
void main() {
  float sum = twice(uv.x);
  for (int i = 0; i < 2; i++) {
    float sum = sum - uv.y;
    colors[i] = sum;
  }
#line 70 \"template.glsl\"
  colors[0] /= sum;
}
";

struct Compiled(Module);

impl Compiled {
    fn new(text: &str, debug_info: DebugInfo, optimization: Optimization) -> Self {
        let includer = MemoryIncluder::new().file("twice.h", HEADER);
        let compiler = Compiler::new().includer(includer).debug_info(debug_info).optimization(optimization);
        let module = compiler.compile_str("a.frag", text).unwrap();
        Self(Module::parse(&module.words().iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()).unwrap())
    }

    fn all(&self, op: Op) -> impl Iterator<Item = &Instruction> {
        self.0.instructions.iter().filter(move |instruction| instruction.op() == op)
    }

    fn operands(&self, id: u32) -> &[u32] {
        &self.0.definition(id).unwrap().operands
    }

    /// The text of an `OpString`, the number of an `OpConstant`, or a description of debug information.
    fn show(&self, id: u32) -> String {
        let instruction = self.0.definition(id).unwrap();
        match (instruction.op(), info(instruction)) {
            (Op::String, _) => literal_string(&instruction.operands),
            (_, Some((Info::DebugLexicalBlock, block))) => format!("{}/{}", self.show(block[3]), self.show(block[1])),
            (_, Some((Info::DebugTypeVector | Info::DebugTypeArray, ty))) => {
                format!("{}[{}]", self.show(ty[0]), self.show(ty[1]))
            }
            (_, Some((Info::DebugInlinedAt, call))) => format!("from {}:{}", self.show(call[1]), self.show(call[0])),
            (_, Some((Info::DebugCompilationUnit, _))) => "unit".to_owned(),
            (_, Some((_, named))) => self.show(named[0]),
            _ => instruction.operands[0].to_string(),
        }
    }

    fn show_some(&self, operands: &[u32], picks: &[usize]) -> String {
        picks.iter().filter_map(|&index| Some(self.show(*operands.get(index)?))).collect::<Vec<_>>().join(" ")
    }

    /// Some operands of each instruction of a kind, sorted.
    fn listed(&self, wanted: Info, picks: &[usize]) -> Vec<String> {
        let found = self.all(Op::ExtInst).filter_map(info).filter(|found| found.0 == wanted);
        let mut rows: Vec<String> = found.map(|(_, operands)| self.show_some(operands, picks)).collect();
        rows.sort();
        rows
    }

    /// The line, and any scope, that is in effect at the first instruction with an opcode.
    fn place_of(&self, op: Op) -> String {
        let (mut line, mut scope) = (String::new(), String::new());
        for instruction in self.0.instructions.iter().take_while(|instruction| instruction.op() != op) {
            match (instruction.op(), info(instruction)) {
                (Op::Label, _) => (line, scope) = Default::default(),
                (Op::Line, _) => line = format!("{} {}", self.show(instruction.operands[0]), instruction.operands[1]),
                (_, Some((Info::DebugLine, operands))) => line = self.show_some(operands, &[0, 1, 3]),
                (_, Some((Info::DebugScope, operands))) => scope = format!(" in {}", self.show_some(operands, &[0, 1])),
                _ => {}
            }
        }
        line + &scope
    }
}

/// These shaders use no other extended instruction set.
fn info(instruction: &Instruction) -> Option<(Info, &[u32])> {
    let operands = (instruction.op() == Op::ExtInst).then_some(&instruction.operands)?;
    Some((Info::from_u32(operands[1])?, &operands[2..]))
}

#[test]
fn lines_follow_includes_and_line_directives() {
    for optimization in [Optimization::None, Optimization::Speed] {
        let module = Compiled::new(SHADER, DebugInfo::Lines, optimization);
        assert_eq!(
            [Op::FMul, Op::FSub, Op::FDiv].map(|op| module.place_of(op)),
            ["twice.h 2", "a.frag 9", "template.glsl 70"]
        );
        let texts = module
            .all(Op::Source)
            .map(|source| (module.show(source.operands[2]), literal_string(&source.operands[3..])));
        assert_eq!(texts.collect::<Vec<_>>(), [("a.frag".into(), SHADER.into()), ("twice.h".into(), HEADER.into())]);
    }
}

#[test]
fn optimization_strips_names_unless_there_is_debug_information() {
    let has_names =
        |debug_info, optimization| Compiled::new(SHADER, debug_info, optimization).all(Op::Name).count() > 0;
    assert!(has_names(DebugInfo::Standard, Optimization::None) && has_names(DebugInfo::Lines, Optimization::Speed));
    assert!(!has_names(DebugInfo::Standard, Optimization::Speed) && !has_names(DebugInfo::None, Optimization::None));
}

#[test]
fn instructions_have_columns_and_scopes() {
    let module = Compiled::new(SHADER, DebugInfo::NonSemantic, Optimization::None);
    let places = [Op::FMul, Op::SLessThan, Op::FSub, Op::FDiv].map(|op| module.place_of(op));
    let expected =
        ["twice.h 2 12 in twice", "a.frag 8 21 in main/8", "a.frag 9 21 in main/8/9", "template.glsl 70 13 in main"];
    assert_eq!(places, expected);
    assert_eq!(module.listed(Info::DebugFunction, &[0, 2, 3]), ["main a.frag 6", "twice twice.h 1"]);
}

#[test]
fn variables_have_names_types_lines_and_scopes_with_and_without_optimization() {
    for (optimization, binding) in [(Optimization::None, Info::DebugDeclare), (Optimization::Speed, Info::DebugValue)] {
        let module = Compiled::new(SHADER, DebugInfo::NonSemantic, optimization);
        let locals = ["i int 8 main/8", "sum float 7 main", "sum float 9 main/8/9", "x float 1 twice 1"];
        assert_eq!(module.listed(Info::DebugLocalVariable, &[0, 1, 3, 5, 7]), locals);
        assert_eq!(
            module.listed(Info::DebugGlobalVariable, &[0, 1, 3, 5]),
            ["colors float[2] 5 unit", "uv float[2] 4 unit"]
        );
        let mut bound = module.listed(binding, &[0]);
        bound.dedup();
        assert_eq!(bound, ["i", "sum", "x"]);
    }
}

#[test]
fn inlined_code_knows_its_call() {
    let module = Compiled::new(SHADER, DebugInfo::NonSemantic, Optimization::Speed);
    assert_eq!(module.place_of(Op::FMul), "twice.h 2 12 in twice from main:7");
}

#[test]
fn source_is_embedded_only_on_request_and_whole_at_any_length() {
    let long = format!("#version 450\n// {}\nvoid main() {{}}\n", "影".repeat(200_000));
    let embedded = |debug_info| {
        let module = Compiled::new(&long, debug_info, Optimization::None);
        let piece = |instruction: &Instruction| match (instruction.op(), info(instruction)) {
            (Op::Source, _) => instruction.operands.get(3..).map(literal_string),
            (Op::SourceContinued, _) => Some(literal_string(&instruction.operands)),
            (_, Some((Info::DebugSource, &[_, text]) | (Info::DebugSourceContinued, &[text]))) => {
                Some(literal_string(module.operands(text)))
            }
            _ => None,
        };
        module.0.instructions.iter().filter_map(piece).collect::<String>()
    };
    assert!(embedded(DebugInfo::Lines) == long && embedded(DebugInfo::NonSemanticWithSource) == long);
    assert_eq!(embedded(DebugInfo::NonSemantic), "");
}

#[test]
fn a_descriptor_heap_is_not_described_as_a_variable() {
    let text = "#version 460\n#extension GL_EXT_descriptor_heap : require\n\
                layout(descriptor_heap) uniform Data { float x; } data[];\n\
                layout(location = 0) out float color;\nvoid main() { color = data[1].x; }\n";
    let module = Compiled::new(text, DebugInfo::NonSemantic, Optimization::None);
    assert_eq!(module.listed(Info::DebugGlobalVariable, &[0]), ["color"]);
}

#[test]
fn a_local_that_takes_no_memory_is_not_declared() {
    let text = "#version 450\nlayout(constant_id = 0) const int COUNT = 2;\nlayout(location = 0) out float color;\n\
                void main() { float idle[COUNT]; float busy[COUNT]; busy[1] = 2.0; color = busy[1]; }\n";
    let module = Compiled::new(text, DebugInfo::NonSemanticWithSource, Optimization::None);
    assert_eq!(module.listed(Info::DebugDeclare, &[0]), ["busy"]);
}

#[test]
fn constants_are_described_like_variables() {
    let text = "#version 450\nconst float GAIN = 4.0;\nlayout(location = 0) out float color;\nvoid main() {\n\
                const int STEPS = 3;\nconst float depth = gl_FragCoord.z * GAIN;\ncolor = depth / STEPS;\n}\n";
    let module = Compiled::new(text, DebugInfo::NonSemantic, Optimization::None);
    assert_eq!(module.listed(Info::DebugLocalVariable, &[0, 1, 3, 5]), ["STEPS int 5 main", "depth float 6 main"]);
    assert_eq!(module.listed(Info::DebugValue, &[0]), ["STEPS", "depth"]);
    assert!(module.listed(Info::DebugGlobalVariable, &[0, 3, 7]).contains(&format!("GAIN 2 {}", 4_f32.to_bits())));
}

#[test]
fn each_copy_of_a_function_has_its_own_locals() {
    let text = "#version 450\nlayout(binding = 0, rgba8) uniform image2D a;\n\
                layout(binding = 1, r32f) uniform image2D b;\n\
                void fill(writeonly image2D image) { vec4 ink = gl_FragCoord; imageStore(image, ivec2(0), ink); }\n\
                void main() { fill(a); fill(b); }\n";
    let module = Compiled::new(text, DebugInfo::NonSemantic, Optimization::None);
    let (mut function, mut declared) = (0, 0);
    for (kind, operands) in module.all(Op::ExtInst).filter_map(info) {
        if kind == Info::DebugFunctionDefinition {
            function = operands[0];
        } else if kind == Info::DebugDeclare && module.show(operands[0]) == "ink" {
            let (_, variable) = info(module.0.definition(operands[0]).unwrap()).unwrap();
            assert_eq!(variable[5], function);
            declared += 1;
        }
    }
    assert_eq!(declared, 2);
}

#[test]
fn a_struct_is_described_where_it_is_defined() {
    let text = "#version 450\n#line 20 \"ray.h\"\nstruct Ray {\n  vec3 origin;\n    float reach;\n};\n\
                #line 7 \"a.frag\"\nvoid main() { Ray ray; ray.reach = 1.0; }\n";
    let module = Compiled::new(text, DebugInfo::NonSemantic, Optimization::None);
    assert_eq!(module.listed(Info::DebugTypeComposite, &[0, 2, 3, 4]), ["Ray ray.h 20 8"]);
    assert_eq!(module.listed(Info::DebugTypeMember, &[0, 2, 3, 4]), ["origin ray.h 21 8", "reach ray.h 22 11"]);
}

#[test]
fn no_debug_line_is_line_zero() {
    let text = "#version 450\nlayout(location = 0) out float color;\n#line 0\nvoid main() { color = 1.0;\ncolor++; }\n";
    let lines = Compiled::new(text, DebugInfo::NonSemantic, Optimization::None).listed(Info::DebugLine, &[1]);
    assert!(!lines.is_empty() && lines.iter().all(|line| line == "1"), "{lines:?}");
}
