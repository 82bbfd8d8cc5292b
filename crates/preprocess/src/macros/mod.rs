//! The table of macros.

mod expand;

pub(crate) use self::expand::quote;
use catalog::Language;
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

impl Slot {
    fn predefined(name: Symbol, vocabulary: &Vocabulary, language: Language) -> Self {
        match vocabulary.names.bytes(name) {
            b"__LINE__" => Self::Line,
            b"__FILE__" => Self::File,
            _ if language != Language::Glsl => Self::Undefined,
            b"__VERSION__" => Self::Version,
            _ if vocabulary.word(name).is_some_and(|word| word.may_be_predefined()) => Self::Catalog,
            _ => Self::Undefined,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Macro {
    pub name: Span,
    /// None for an object-like macro.
    pub parameters: Option<List<Token>>,
    /// Whether the last parameter takes all the remaining arguments.
    pub is_variadic: bool,
    pub body: List<Token>,
    /// Whether the body has no parameter, `#` or `##`, so that it can be copied as it is.
    pub is_plain: bool,
    /// Whether its replacement is being read.
    pub is_active: bool,
}

#[derive(Default)]
pub(crate) struct Macros {
    /// By symbol, what `#define` or `#undef` last made of it.
    changed: Vec<Option<Slot>>,
    language: Language,
    pub definitions: Arena<Macro>,
    pub tokens: Pool<Token>,
}

impl Macros {
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    pub fn forget_all(&mut self) {
        self.changed.clear();
    }

    #[inline]
    pub fn slot(&self, name: Symbol, vocabulary: &Vocabulary) -> Slot {
        if !vocabulary.may_be_macro(name) {
            return Slot::Undefined;
        }
        self.changed
            .get(name.index())
            .copied()
            .flatten()
            .unwrap_or_else(|| Slot::predefined(name, vocabulary, self.language))
    }

    pub fn set(&mut self, name: Symbol, slot: Slot, vocabulary: &mut Vocabulary) {
        vocabulary.note_macro(name);
        self.changed.resize(vocabulary.names.count(), None);
        self.changed[name.index()] = Some(slot);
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
