//! The layout of the word table, shared with the build script.

/// Slots in the open-addressed table. Each has a word's number plus one, or else 0, and the word's tag.
pub const SLOTS: usize = 1 << 12;

/// The first slot to look in, and bits of the hash that tell nearly all other words apart.
pub fn slot_and_tag(hash: u32) -> (usize, u16) {
    (hash as usize % SLOTS, (hash >> 16) as u16)
}
