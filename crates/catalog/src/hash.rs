//! The hash of the word table, shared with the build script.

/// Slots in the open-addressed table. It stays about a quarter full, so most searches probe once.
pub const SLOTS: usize = 1 << 13;

pub fn first_slot(word: &[u8]) -> usize {
    let mix = |hash: u32, &byte: &u8| (hash.rotate_left(5) ^ u32::from(byte)).wrapping_mul(0x9E37_79B1);
    (word.iter().fold(0, mix) >> 16) as usize % SLOTS
}
