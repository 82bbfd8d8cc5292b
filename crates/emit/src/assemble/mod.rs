//! From the text that `spirv-as` reads to SPIR-V.
//!
//! Operands are encoded with rspirv's grammar, and ids are numbered as they first appear. Nothing is validated.

mod newer;
mod numbers;
mod opcodes;
mod operands;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use catalog::{SpirvVersion, codes};
use rspirv::grammar::OperandKind as Kind;
use rustc_hash::FxHashMap;
use source::Code;
use spirv::Op;

use crate::preamble::GENERATOR;
use crate::section::LONGEST_INSTRUCTION;
use numbers::LiteralType;
use opcodes::{InstructionSet, Opcode, Opcodes};
use tokens::{Token, Tokens};

const BOUND_AT: usize = 3;
/// How much of a token a message repeats.
const LONGEST_QUOTE: usize = 60;

/// The first mistake in the text.
#[derive(Debug)]
pub struct AssemblyError {
    pub code: Code,
    /// In bytes.
    pub place: Range<usize>,
    pub message: String,
}

type Result<T = ()> = std::result::Result<T, AssemblyError>;

impl Token<'_> {
    /// A message that starts with this token.
    fn error(self, code: Code, predicate: impl std::fmt::Display) -> AssemblyError {
        let line = self.text.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let quote = String::from_utf8_lossy(&line[..line.len().min(LONGEST_QUOTE)]);
        AssemblyError { code, place: self.place(), message: format!("`{quote}` {predicate}") }
    }
}

pub fn assemble(text: &[u8], version: SpirvVersion) -> Result<Vec<u32>> {
    let mut assembler = Assembler {
        tokens: Tokens::new(text),
        opcodes: Opcodes::new(),
        words: vec![spirv::MAGIC_NUMBER, 1 << 16 | u32::from(version.0) << 8, GENERATOR, 0, 0],
        ids: FxHashMap::default(),
        types: FxHashMap::default(),
        sets: FxHashMap::default(),
    };
    while let Some(first) = assembler.tokens.next() {
        assembler.statement(first)?;
    }
    assembler.words[BOUND_AT] = assembler.ids.len() as u32 + 1;
    Ok(assembler.words)
}

struct Assembler<'a> {
    tokens: Tokens<'a>,
    opcodes: Opcodes,
    words: Vec<u32>,
    ids: FxHashMap<&'a [u8], u32>,
    /// For scalar types, and for their values.
    types: FxHashMap<u32, LiteralType>,
    sets: FxHashMap<u32, InstructionSet>,
}

/// The instruction that is being read.
struct Instruction<'a> {
    name: Token<'a>,
    /// Until it has been written.
    result: Option<Token<'a>>,
    /// Where its first word is.
    start: usize,
    /// After a `!` word, the grammar no longer applies.
    is_raw: bool,
}

impl<'a> Assembler<'a> {
    fn statement(&mut self, first: Token<'a>) -> Result {
        match first.text {
            [b'!', ..] => self.raw_operand(first).and_then(|()| self.raw_operands()),
            [b'%', ..] => match (self.tokens.next(), self.tokens.next()) {
                (Some(equals), Some(name)) if equals.text == b"=" => self.instruction(Some(first), name),
                _ => Err(first.error(codes::SYNTAX, "is one operand too many, or lacks `= Op...`")),
            },
            _ if first.is_opcode() => self.instruction(None, first),
            _ => Err(first.error(codes::SYNTAX, "is one operand too many, and starts no instruction")),
        }
    }

    fn instruction(&mut self, result: Option<Token<'a>>, name: Token<'a>) -> Result {
        let opcode = self.opcode(name, result)?;
        let mut instruction = Instruction { name, result, start: self.words.len(), is_raw: false };
        self.words.push(0);
        self.operands(&mut instruction, opcode.operands)?;
        if instruction.is_raw {
            self.raw_operands()?;
        }
        let length = self.words.len() - instruction.start;
        if length > LONGEST_INSTRUCTION {
            return Err(name.error(codes::LIMIT, format_args!("is past the limit of {LONGEST_INSTRUCTION} words")));
        }
        self.words[instruction.start] = (length as u32) << 16 | opcode.number;
        self.record(opcode, instruction.start);
        Ok(())
    }

    fn opcode(&self, name: Token, result: Option<Token>) -> Result<Opcode> {
        let opcode = name.as_str().strip_prefix("Op").and_then(|name| self.opcodes.find(name));
        let opcode = opcode.ok_or_else(|| name.error(codes::UNDECLARED, "is no instruction"))?;
        match (opcode.operands.iter().any(|operand| operand.kind == Kind::IdResult), result) {
            (true, None) => Err(name.error(codes::SYNTAX, "has a result, so it needs `%name =` before it")),
            (false, Some(_)) => Err(name.error(codes::SYNTAX, "has no result to name")),
            _ => Ok(opcode),
        }
    }

    /// Notes what later literals and extended instructions depend on.
    fn record(&mut self, opcode: Opcode, start: usize) {
        let (op, operands) = (Op::from_u32(opcode.number), &self.words[start + 1..]);
        let has_type = opcode.operands.first().is_some_and(|operand| operand.kind == Kind::IdResultType);
        match *operands {
            [ty, id, ..] if has_type => self.types.extend(self.types.get(&ty).map(|&ty| (id, ty))),
            [id, ref name @ ..] if op == Some(Op::ExtInstImport) => {
                self.sets.insert(id, InstructionSet::new(&crate::disassemble::string(name).0));
            }
            [id, ..] => self.types.extend(op.and_then(|op| LiteralType::declared_by(op, operands)).map(|ty| (id, ty))),
            [] => {}
        }
    }
}
