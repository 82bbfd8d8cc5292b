//! References between the generated tables. They are offsets, as pointers would need relocating.

use std::marker::PhantomData;

use crate::generated::TEXT;

/// A string in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Text(pub(crate) u32, pub(crate) u16);

impl Text {
    pub(crate) fn as_bytes(self) -> &'static [u8] {
        &TEXT.as_bytes()[self.0 as usize..][..usize::from(self.1)]
    }

    pub fn as_str(self) -> &'static str {
        &TEXT[self.0 as usize..][..usize::from(self.1)]
    }
}

impl std::fmt::Display for Text {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A kind of row, with the table that holds all of that kind.
pub trait Row: Sized + 'static {
    fn table() -> &'static [Self];
}

/// Consecutive rows of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run<T>(u16, u16, PhantomData<T>);

impl<T: Row> Run<T> {
    pub const EMPTY: Self = run(0, 0);

    #[inline]
    pub fn rows(&self) -> &'static [T] {
        &T::table()[usize::from(self.0)..][..usize::from(self.1)]
    }

    pub(crate) fn start(&self) -> usize {
        self.0.into()
    }

    pub fn is_empty(&self) -> bool {
        self.1 == 0
    }
}

impl<T: Row> Default for Run<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

pub(crate) const fn run<T>(start: u16, len: u16) -> Run<T> {
    Run(start, len, PhantomData)
}
