//! From a spelling to everything that the tables say about it.

use crate::generated::{IMPLICIT, REPLACED, WORD_SLOTS};
use crate::hash::{SLOTS, slot_and_tag};
use crate::table::Row;
use crate::{AttributeRow, BuiltinConstant, BuiltinVariable, Extension, Gate, Keyword, LayoutRow, Overload, Run, Text};

/// A spelling that the tables know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub(crate) u16);

#[derive(Clone, Copy, Debug)]
pub(crate) struct WordRow {
    pub name: Text,
    pub keywords: Run<Keyword>,
    pub overloads: Run<Overload>,
    pub variables: Run<BuiltinVariable>,
    pub constants: Run<BuiltinConstant>,
    pub layouts: Run<LayoutRow>,
    pub attributes: Run<AttributeRow>,
    pub macros: Run<PredefinedMacro>,
    pub extension: Option<Extension>,
}

impl WordRow {
    pub const MEANINGLESS: Self = Self {
        name: Text(0, 0),
        keywords: Run::EMPTY,
        overloads: Run::EMPTY,
        variables: Run::EMPTY,
        constants: Run::EMPTY,
        layouts: Run::EMPTY,
        attributes: Run::EMPTY,
        macros: Run::EMPTY,
        extension: None,
    };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PredefinedMacro {
    pub value: u32,
    pub gate: Gate,
}

impl Word {
    pub fn find(text: &[u8]) -> Option<Self> {
        Self::find_hashed(text, source::Spelling::new(text).hash)
    }

    /// `hash` is that of the text's [`source::Spelling`].
    #[inline]
    pub fn find_hashed(text: &[u8], hash: u32) -> Option<Self> {
        let (mut slot, tag) = slot_and_tag(hash);
        loop {
            let (number, known_tag) = WORD_SLOTS[slot];
            let word = Self(number.checked_sub(1)?);
            if known_tag == tag && word.row().name.as_bytes() == text {
                return Some(word);
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    /// What is now written for a name that the language once had.
    pub fn replacing(old: &str) -> Option<Self> {
        REPLACED.iter().find(|row| row.0.as_str() == old).map(|row| row.1)
    }

    /// The builtin variables that a call of this function takes without naming them.
    pub fn implicit_arguments(self) -> impl Iterator<Item = Self> {
        IMPLICIT.iter().filter(move |row| row.0 == self).map(|row| row.1)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..WordRow::table().len() as u16).map(Self)
    }

    #[inline]
    fn row(self) -> &'static WordRow {
        &WordRow::table()[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name.as_str()
    }

    /// Where a word has several rows of a kind, the first whose gate is open applies.
    pub fn keywords(self) -> &'static [Keyword] {
        self.row().keywords.rows()
    }

    #[inline]
    pub fn overloads(self) -> &'static [Overload] {
        self.row().overloads.rows()
    }

    pub fn variables(self) -> &'static [BuiltinVariable] {
        self.row().variables.rows()
    }

    pub fn constants(self) -> &'static [BuiltinConstant] {
        self.row().constants.rows()
    }

    pub fn layouts(self) -> &'static [LayoutRow] {
        self.row().layouts.rows()
    }

    pub fn attributes(self) -> &'static [AttributeRow] {
        self.row().attributes.rows()
    }

    pub fn extension(self) -> Option<Extension> {
        self.row().extension
    }

    /// The value of the macro that this word is before any `#define`.
    pub fn predefined(self, dialect: &crate::Dialect) -> Option<u32> {
        let advertised = self.extension().filter(|extension| extension.advertised().is_open(dialect));
        let listed = || self.row().macros.rows().iter().find(|row| row.gate.is_open(dialect));
        advertised.map(|_| 1).or_else(|| Some(listed()?.value))
    }

    /// Whether the word is a macro in any dialect.
    pub fn may_be_predefined(self) -> bool {
        self.row().extension.is_some() || !self.row().macros.is_empty()
    }
}
