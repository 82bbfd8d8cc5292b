//! A growing run of instructions.

use catalog::spv::Op;
use rspirv::binary::Assemble;
use rspirv::dr::Operand;

pub const LONGEST_INSTRUCTION: usize = 0xFFFF;

#[derive(Default)]
pub struct Section {
    pub words: Vec<u32>,
    /// Whether an instruction had more words than its header can count.
    pub has_overflowed: bool,
}

impl Section {
    pub fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), has_overflowed: false }
    }

    #[inline]
    pub fn add(&mut self, op: impl Into<Op>, operands: &[u32]) {
        self.add_with_tail(op, operands, &[]);
    }

    #[inline]
    pub fn add_with_tail(&mut self, op: impl Into<Op>, operands: &[u32], tail: &[u32]) {
        let length = 1 + operands.len() + tail.len();
        self.has_overflowed |= length > LONGEST_INSTRUCTION;
        self.words.reserve(length);
        self.words.push((length as u32) << 16 | op.into().0);
        self.words.extend(operands.iter().chain(tail));
    }

    /// An instruction that ends with a string.
    pub fn add_with_text(&mut self, op: impl Into<Op>, operands: &[u32], text: &[u8]) {
        let start = self.words.len();
        self.add(op, operands);
        let chunks = text.chunks_exact(4);
        let last = chunks.remainder().iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        self.words.extend(chunks.map(|bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])));
        self.words.push(last);
        self.recount(start);
    }

    /// An instruction whose operands have rspirv's types.
    pub fn add_typed(&mut self, op: spirv::Op, operands: &[Operand]) {
        let start = self.words.len();
        self.add(op, &[]);
        operands.iter().for_each(|operand| operand.assemble_into(&mut self.words));
        self.recount(start);
    }

    fn recount(&mut self, start: usize) {
        let length = self.words.len() - start;
        self.has_overflowed |= length > LONGEST_INSTRUCTION;
        self.words[start] = (length as u32) << 16 | self.words[start] & 0xFFFF;
    }
}
