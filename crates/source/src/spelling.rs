//! Text in the form in which tables look it up.

/// Nearly every name fits in this many bytes, and is then hashed and compared as two words.
pub(crate) const HEAD: usize = 16;

#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub text: &'a [u8],
    /// The same on every platform, so that a table can be built ahead of time.
    pub hash: u32,
    /// The first bytes, padded with zeros.
    pub(crate) head: [u8; HEAD],
}

impl<'a> Spelling<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self::at_start(text, text.len())
    }

    /// The first `length` bytes of `rest`. The bytes after them only let it be read in one piece.
    #[inline(always)]
    pub fn at_start(rest: &'a [u8], length: usize) -> Self {
        /// A window into this is the mask for a length.
        const MASKS: [[u8; HEAD]; 2] = [[0xFF; HEAD], [0; HEAD]];
        let (text, head) = (&rest[..length], number(rest) & number(&MASKS.as_flattened()[HEAD - length.min(HEAD)..]));
        let hash = if length > HEAD { hash_long(text) } else { mix(head) };
        Self { text, hash: hash as u32, head: head.to_le_bytes() }
    }
}

/// The first bytes as a number.
#[inline(always)]
fn number(bytes: &[u8]) -> u128 {
    #[cold]
    fn short(bytes: &[u8]) -> u128 {
        bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte))
    }
    bytes.first_chunk().map_or_else(|| short(bytes), |&chunk| u128::from_le_bytes(chunk))
}

/// Folding a wide product lets every byte reach every bit. The constant is digits of pi.
#[inline(always)]
fn mix(number: u128) -> u64 {
    let number = number ^ 0x243F_6A88_85A3_08D3_1319_8A2E_0370_7344;
    let product = (number >> 64) * u128::from(number as u64);
    ((product >> 64) as u64 ^ product as u64).rotate_right(24)
}

#[inline(never)]
fn hash_long(text: &[u8]) -> u64 {
    let pieces = text.chunks_exact(HEAD).chain([&text[text.len() - HEAD..]]);
    pieces.fold(text.len() as u64, |hash, piece| mix(number(piece) ^ u128::from(hash)))
}
