//! Fills the blocks of a module with values that a generated program may read, and compares them after two runs.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use device::{ALIGNMENT, Binding, Inputs};
use fastrand::Rng;

use super::reflect::{Block, Contents, Leaf, LeafKind};
use crate::builder::FLOAT_LIMIT;

pub struct Setup<'a> {
    pub inputs: Inputs,
    /// Of the start of the memory, on the device.
    address: u64,
    /// Each leaf in the memory, with the start of its block.
    placed: Vec<(usize, &'a Leaf)>,
}

impl<'a> Setup<'a> {
    pub fn new(blocks: &'a [Block], address: u64) -> Self {
        let mut setup = Self { inputs: Inputs::default(), address, placed: Vec::new() };
        for block in blocks {
            match block {
                Block::Bound { binding, kind, elements } => {
                    let ranges = elements.iter().map(|contents| setup.place(contents)).collect();
                    setup.inputs.bindings.push(Binding { number: *binding, kind: *kind, ranges });
                }
                Block::Pushed(contents) => {
                    let range = setup.place(contents);
                    setup.inputs.push_constants =
                        setup.inputs.memory[range.start..range.end.next_multiple_of(4)].into();
                }
            }
        }
        setup
    }

    /// Appends a block to the memory, and after it all that it refers to.
    fn place(&mut self, contents: &'a Contents) -> Range<usize> {
        let start = self.inputs.memory.len();
        self.inputs.memory.resize(start + contents.size.next_multiple_of(ALIGNMENT), 0);
        for leaf in &contents.leaves {
            let bits = self.first_value(leaf).to_le_bytes();
            self.inputs.memory[start + leaf.offset..][..leaf.size].copy_from_slice(&bits[..leaf.size]);
            self.placed.push((start, leaf));
        }
        start..start + contents.size
    }

    /// It depends only on the leaf's name, so that it stays while the shrinker removes others.
    fn first_value(&mut self, leaf: &'a Leaf) -> u64 {
        let mut hasher = DefaultHasher::new();
        leaf.path.hash(&mut hasher);
        let mut random = Rng::with_seed(hasher.finish());
        let small = random.i64(-FLOAT_LIMIT..=FLOAT_LIMIT);
        match &leaf.kind {
            // Any word but zero is true.
            LeafKind::Bool => [0, 0, 1, 2][random.usize(..4)],
            LeafKind::Integer if random.bool() => random.u64(..),
            LeafKind::Integer => small.cast_unsigned(),
            LeafKind::Float => float_bits(small as f32, leaf.size),
            LeafKind::Reference(target) => self.address + self.place(target).start as u64,
        }
    }

    pub fn first_difference(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        self.placed.iter().find_map(|&(start, leaf)| {
            let [expected, actual] = [expected, actual].map(|memory| meaning(leaf, &memory[start..]));
            let path = &leaf.path;
            (expected != actual).then(|| format!("`{path}` is `{actual:#x}`, and `{expected:#x}` with the reference"))
        })
    }
}

/// The bits of a leaf, with one spelling for true and one for a float's zero.
fn meaning(leaf: &Leaf, block: &[u8]) -> u64 {
    let bits = block[leaf.offset..][..leaf.size].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    match leaf.kind {
        LeafKind::Bool => u64::from(bits != 0),
        LeafKind::Float if bits == float_bits(-0.0, leaf.size) => 0,
        _ => bits,
    }
}

/// The number must be small and whole.
fn float_bits(number: f32, size: usize) -> u64 {
    /// Turns the exponent of 32 bits into that of 16.
    const REBIAS: u32 = (127 - 15) << 23;
    let bits = number.to_bits();
    match size {
        2 => (bits >> 31 << 15 | number.abs().to_bits().saturating_sub(REBIAS) >> 13).into(),
        4 => bits.into(),
        _ => f64::from(number).to_bits(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_encoded() {
        assert_eq!([0.0, -0.0, 1.0, -2.0, 15.0].map(|it| float_bits(it, 2)), [0, 0x8000, 0x3c00, 0xc000, 0x4b80]);
    }
}
