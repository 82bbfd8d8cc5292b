//! A growing run of instructions.

use catalog::spv::Op;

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

    pub fn add<const N: usize>(&mut self, op: impl Into<Op>, operands: &[u32; N]) {
        self.start(op.into(), operands, 0);
    }

    #[inline]
    pub fn add_with_tail<const N: usize>(&mut self, op: impl Into<Op>, operands: &[u32; N], tail: &[u32]) {
        self.start(op.into(), operands, tail.len());
        for &word in tail {
            self.words.push(word);
        }
    }

    /// Writes an instruction but for its last `more` words.
    fn start<const N: usize>(&mut self, op: Op, operands: &[u32; N], more: usize) {
        let length = 1 + N + more;
        self.has_overflowed |= length > LONGEST_INSTRUCTION;
        source::make_room(&mut self.words, length);
        self.words.push((length as u32) << 16 | op.0);
        self.words.extend_from_slice(operands);
    }

    /// An instruction that ends with a string.
    pub fn add_with_text<const N: usize>(&mut self, op: impl Into<Op>, operands: &[u32; N], text: &[u8]) {
        self.start(op.into(), operands, text.len() / 4 + 1);
        ir::string_words(text).for_each(|word| self.words.push(word));
    }
}
