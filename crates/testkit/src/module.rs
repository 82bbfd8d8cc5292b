//! A SPIR-V reader that tolerates opcodes and enumerants newer than its grammar.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use rspirv::grammar::{INSTRUCTION_TABLE, LogicalOperand, OperandKind};
use spirv::{Decoration, Op};

const HEADER_WORDS: usize = 5;

#[derive(Clone, Debug)]
pub struct Instruction {
    pub opcode: u32,
    pub result_type: Option<u32>,
    pub result: Option<u32>,
    /// The words after the result.
    pub operands: Vec<u32>,
}

impl Instruction {
    /// `Nop` stands for any opcode that the grammar lacks.
    pub fn op(&self) -> Op {
        Op::from_u32(self.opcode).unwrap_or(Op::Nop)
    }

    pub(crate) fn name(&self) -> String {
        Op::from_u32(self.opcode).map_or_else(|| format!("Op#{}", self.opcode), |op| format!("{op:?}"))
    }

    /// Whether the instruction only computes, moves data or branches. Unknown opcodes are not plain.
    pub(crate) fn is_plain(&self) -> bool {
        const RANGES: [(Op, Op); 9] = [
            (Op::Undef, Op::Line),
            (Op::Function, Op::PtrAccessChain),
            (Op::VectorExtractDynamic, Op::SampledImage),
            (Op::Image, Op::Image),
            (Op::ConvertFToU, Op::BitCount),
            (Op::Phi, Op::Switch),
            (Op::Return, Op::Unreachable),
            (Op::NoLine, Op::NoLine),
            (Op::CopyLogical, Op::CopyLogical),
        ];
        is_among(self.opcode, &RANGES)
    }

    pub(crate) fn is_constant(&self) -> bool {
        const RANGES: [(Op, Op); 3] = [
            (Op::ConstantTrue, Op::SpecConstantOp),
            (Op::ConstantSizeOfEXT, Op::ConstantSizeOfEXT),
            (Op::ConstantCompositeReplicateEXT, Op::CompositeConstructReplicateEXT),
        ];
        is_among(self.opcode, &RANGES)
    }

    /// What the grammar says of `operands`; nothing for an unknown opcode.
    pub(crate) fn grammar(&self) -> &'static [LogicalOperand] {
        let all = INSTRUCTION_TABLE.lookup_opcode(self.opcode).map_or(&[][..], |row| row.operands);
        all.get(self.result_type.iter().chain(&self.result).count()..).unwrap_or_default()
    }
}

/// An id, or one member of a struct type.
pub(crate) type Target = (u32, Option<u32>);

type Ops = &'static [Op];

#[derive(Clone)]
pub struct Module {
    pub(crate) version: (u8, u8),
    /// Operands may be edited; the order and the results may not.
    pub instructions: Vec<Instruction>,
    definitions: HashMap<u32, usize>,
}

impl Module {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (words, stray_bytes) = bytes.as_chunks();
        let words: Vec<u32> = words.iter().copied().map(u32::from_le_bytes).collect();
        let has_header = words.len() >= HEADER_WORDS && words[0] == spirv::MAGIC_NUMBER;
        ensure!(has_header && stray_bytes.is_empty(), "not a SPIR-V module");
        let [_, minor, major, _] = words[1].to_le_bytes();
        let mut module = Self { version: (major, minor), instructions: Vec::new(), definitions: HashMap::new() };
        let mut rest = &words[HEADER_WORDS..];
        while let Some(&first) = rest.first() {
            let length = (first >> 16) as usize;
            module.push(first & 0xffff, rest.get(1..length).context("an instruction has a wrong length")?);
            rest = &rest[length..];
        }
        Ok(module)
    }

    fn push(&mut self, opcode: u32, words: &[u32]) {
        let (has_type, has_result) = match INSTRUCTION_TABLE.lookup_opcode(opcode) {
            Some(row) => {
                let has = |kind| row.operands.iter().any(|operand| operand.kind == kind);
                (has(OperandKind::IdResultType), has(OperandKind::IdResult))
            }
            None => self.guess_results(words),
        };
        let mut words = words.iter().copied();
        let result_type = if has_type { words.next() } else { None };
        let result = if has_result { words.next() } else { None };
        self.definitions.extend(result.map(|id| (id, self.instructions.len())));
        self.instructions.push(Instruction { opcode, result_type, result, operands: words.collect() });
    }

    /// Whether an unknown instruction has a type and a result: the result is the id that is not yet defined.
    fn guess_results(&self, words: &[u32]) -> (bool, bool) {
        let is_new = |index| words.get(index).is_some_and(|id| !self.definitions.contains_key(id));
        (!is_new(0) && is_new(1), is_new(0) || is_new(1))
    }

    pub fn definition(&self, id: u32) -> Option<&Instruction> {
        self.code_from(id).first()
    }

    /// The definition of `id`, and all that follows it.
    pub(crate) fn code_from(&self, id: u32) -> &[Instruction] {
        self.definitions.get(&id).map_or(&[], |&index| &self.instructions[index..])
    }

    /// The declarations, and the functions.
    pub(crate) fn sections(&self) -> (&[Instruction], &[Instruction]) {
        let first_function = self.instructions.iter().position(|instruction| instruction.op() == Op::Function);
        self.instructions.split_at(first_function.unwrap_or(self.instructions.len()))
    }

    pub(crate) fn name(&self, target: Target) -> String {
        self.annotations(target, &[Op::Name], &[Op::MemberName]).next().map(literal_string).unwrap_or_default()
    }

    /// Each decoration's number, followed by its operands.
    pub(crate) fn decorations(&self, target: Target) -> impl Iterator<Item = &[u32]> {
        let on_ids = &[Op::Decorate, Op::DecorateId, Op::DecorateString];
        self.annotations(target, on_ids, &[Op::MemberDecorate, Op::MemberDecorateString])
    }

    pub(crate) fn has(&self, id: u32, decoration: Decoration) -> bool {
        self.decorations((id, None)).any(|words| words[0] == decoration as u32)
    }

    fn annotations(&self, target: Target, on_ids: Ops, on_members: Ops) -> impl Iterator<Item = &[u32]> {
        let (ops, prefix) = match target {
            (id, None) => (on_ids, vec![id]),
            (id, Some(member)) => (on_members, vec![id, member]),
        };
        let candidates = self.instructions.iter().take_while(|instruction| instruction.opcode != Op::Function as u32);
        candidates
            .filter(move |instruction| ops.contains(&instruction.op()))
            .filter_map(move |instruction| instruction.operands.strip_prefix(&prefix[..]))
    }
}

/// Whether the opcode is in one of the inclusive ranges.
pub(crate) fn is_among(opcode: u32, ranges: &[(Op, Op)]) -> bool {
    ranges.iter().any(|&(first, last)| (first as u32..=last as u32).contains(&opcode))
}

pub(crate) fn literal_bits(words: &[u32]) -> u64 {
    words.iter().rev().fold(0, |bits, &word| bits << 32 | u64::from(word))
}

pub fn literal_string(words: &[u32]) -> String {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}
