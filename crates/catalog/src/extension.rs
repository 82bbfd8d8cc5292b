//! GLSL extensions, and sets of them.

use crate::spv::Needs;
use crate::table::Row;
use crate::{Gate, Run, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Extension(pub(crate) u16);

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExtensionRow {
    pub name: Text,
    pub known: Gate,
    pub advertised: Gate,
    pub accepted: Gate,
    pub implies: Run<Extension>,
    pub needs: Needs,
}

impl Extension {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ExtensionRow::table().len() as u16).map(Self)
    }

    fn row(self) -> &'static ExtensionRow {
        &ExtensionRow::table()[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name.as_str()
    }

    /// Elsewhere it is as unknown as any other name.
    pub fn known(self) -> Gate {
        self.row().known
    }

    /// Where the extension's macro is defined.
    pub fn advertised(self) -> Gate {
        self.row().advertised
    }

    /// Where `#extension` may name it.
    pub fn accepted(self) -> Gate {
        self.row().accepted
    }

    /// The extensions that take on the same behaviour as this one.
    pub fn implies(self) -> &'static [Extension] {
        self.row().implies.rows()
    }

    /// What a module declares merely because the shader enables the extension.
    pub fn needs(self) -> Needs {
        self.row().needs
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExtensionSet([u64; crate::generated::EXTENSION_COUNT.div_ceil(64)]);

impl ExtensionSet {
    #[inline]
    pub fn contains(&self, extension: Extension) -> bool {
        self.0[usize::from(extension.0 / 64)] >> (extension.0 % 64) & 1 == 1
    }

    pub fn set(&mut self, extension: Extension, present: bool) {
        let (word, bit) = (&mut self.0[usize::from(extension.0 / 64)], 1 << (extension.0 % 64));
        *word = if present { *word | bit } else { *word & !bit };
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn with(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, added)| *word |= added);
        self
    }

    pub fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, removed)| *word &= !removed);
        self
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        self.0.into_iter().enumerate().flat_map(|(index, word)| {
            let remaining = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            let bits = remaining.take_while(|&word| word != 0).map(u64::trailing_zeros);
            bits.map(move |bit| Extension(index as u16 * 64 + bit as u16))
        })
    }
}
