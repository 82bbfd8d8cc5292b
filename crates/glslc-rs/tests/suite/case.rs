//! Small shaders whose modules the tests look into.

use glslc_rs::{Compiler, DebugInfo, Optimization, Target};
use spirv::{Decoration, Op};
use testkit::{Instruction, Module, literal_string, validate};

/// A shader without its `#version`. Its name gives the stage.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub name: &'a str,
    pub body: &'a str,
}

impl Case<'_> {
    pub fn compile(self) -> Listing {
        self.compile_with(Compiler::new())
    }

    pub fn optimize(self) -> Listing {
        self.compile_with(Compiler::new().optimization(Optimization::Speed))
    }

    pub fn compile_with(self, compiler: Compiler) -> Listing {
        Listing(Module::parse(&self.bytes(compiler)).unwrap())
    }

    pub fn assert_valid(self) {
        let optimizing = Compiler::new().optimization(Optimization::Speed);
        for compiler in [Compiler::new(), optimizing, Compiler::new().debug_info(DebugInfo::NonSemantic)] {
            validate(&self.bytes(compiler), &["--target-env=vulkan1.3"]).expect(self.body);
        }
    }

    fn bytes(self, compiler: Compiler) -> Vec<u8> {
        let text = format!("#version 460\n{}\n", self.body);
        compiler.target(Target::Vulkan1_3).compile_str(self.name, text).unwrap().to_bytes()
    }
}

pub struct Listing(pub Module);

impl Listing {
    pub fn all(&self, op: Op) -> impl Iterator<Item = &Instruction> {
        self.0.instructions.iter().filter(move |instruction| instruction.op() == op)
    }

    pub fn count(&self, op: Op) -> usize {
        self.all(op).count()
    }

    #[track_caller]
    pub fn only(&self, op: Op) -> &Instruction {
        assert_eq!(self.count(op), 1, "the number of {op:?}");
        self.all(op).next().unwrap()
    }

    pub fn definition(&self, id: u32) -> &Instruction {
        self.0.definition(id).unwrap()
    }

    #[track_caller]
    pub fn constant(&self, id: u32) -> u32 {
        assert_eq!(self.definition(id).op(), Op::Constant);
        self.definition(id).operands[0]
    }

    pub fn named(&self, name: &str) -> u32 {
        self.all(Op::Name).find(|naming| literal_string(&naming.operands[1..]) == name).expect(name).operands[0]
    }

    pub fn is_decorated(&self, id: u32, decoration: Decoration) -> bool {
        self.all(Op::Decorate).any(|found| found.operands[..2] == [id, decoration as u32])
    }

    /// How many members of structs have a decoration.
    pub fn count_members(&self, decoration: Decoration) -> usize {
        self.all(Op::MemberDecorate).filter(|found| found.operands[2] == decoration as u32).count()
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[Instruction]> {
        self.0.instructions.split(|instruction| instruction.op() == Op::Label).skip(1)
    }
}
