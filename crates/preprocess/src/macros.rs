//! The table of macros.

use source::{Arena, Id, List, Pool, Span, Symbol};

use crate::{Token, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Undefined,
    Defined(Id<Macro>),
    /// The catalog gives it a value in some dialects.
    Catalog,
    Line,
    File,
    Version,
}

#[derive(Clone, Copy)]
pub(crate) struct Macro {
    pub name: Span,
    /// None for an object-like macro.
    pub parameters: Option<List<Token>>,
    pub body: List<Token>,
    /// Whether the body has no parameter, `#` or `##`, so that it can be copied as it is.
    pub is_plain: bool,
    /// Whether its replacement is being read.
    pub is_active: bool,
}

#[derive(Default)]
pub(crate) struct Macros {
    slots: Vec<Slot>,
    pub definitions: Arena<Macro>,
    pub tokens: Pool<Token>,
}

impl Macros {
    #[inline]
    pub fn slot(&mut self, name: Symbol, vocabulary: &Vocabulary) -> Slot {
        if name.index() >= self.slots.len() {
            self.learn_new_names(vocabulary);
        }
        self.slots[name.index()]
    }

    pub fn set(&mut self, name: Symbol, slot: Slot, vocabulary: &Vocabulary) {
        self.learn_new_names(vocabulary);
        self.slots[name.index()] = slot;
    }

    fn learn_new_names(&mut self, vocabulary: &Vocabulary) {
        let initial = |symbol| match vocabulary.names.bytes(symbol) {
            b"__LINE__" => Slot::Line,
            b"__FILE__" => Slot::File,
            b"__VERSION__" => Slot::Version,
            _ if vocabulary.word(symbol).is_some_and(|word| word.may_be_predefined()) => Slot::Catalog,
            _ => Slot::Undefined,
        };
        let new = vocabulary.names.symbols_from(self.slots.len());
        self.slots.extend(new.map(initial));
    }

    /// Whether a redefinition is the harmless kind that changes nothing.
    pub fn are_equal(&self, a: &Macro, b: &Macro) -> bool {
        let same = |a: List<Token>, b: List<Token>, spaces_matter: bool| {
            let key = |(index, token): (usize, &Token)| {
                (token.kind, token.text, spaces_matter && index > 0 && token.has_space_before())
            };
            self.tokens[a].iter().enumerate().map(key).eq(self.tokens[b].iter().enumerate().map(key))
        };
        a.parameters.is_some() == b.parameters.is_some()
            && same(a.parameters.unwrap_or_default(), b.parameters.unwrap_or_default(), false)
            && same(a.body, b.body, true)
    }
}
