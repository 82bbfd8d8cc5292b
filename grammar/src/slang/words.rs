//! What each identifier may be: a keyword, a modifier, a type or a generic. This knows no scopes, so "may" is all
//! that it says.

use catalog::Language;
use preprocess::{Kind, Unit};
use source::Position;

use super::modifiers::Modifiers;
use super::numeric::numeric_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Name,
    /// A keyword wherever it stands.
    Reserved(super::terminal::Terminal),
    /// A keyword where a declaration starts, and an identifier elsewhere.
    Leading(super::terminal::Terminal),
    Modifier,
    Operator,
    /// `is` or `as`
    Infix,
    Where,
    /// Says nothing that the grammar needs, as `typename` does.
    Filler,
    /// Starts a line that the loader has dealt with.
    Import,
}

#[derive(Clone, Copy, Default)]
pub struct Word {
    pub role: Role,
    pub is_type: bool,
    pub is_generic: bool,
    /// Whether it is generic as something that need not be called.
    pub is_generic_type: bool,
}

fn role(word: &[u8]) -> Role {
    use super::terminal::Terminal::*;
    match word {
        b"if" => Role::Reserved(If),
        b"else" => Role::Reserved(Else),
        b"switch" | b"__target_switch" => Role::Reserved(Switch),
        b"case" => Role::Reserved(Case),
        b"for" => Role::Reserved(For),
        b"while" => Role::Reserved(While),
        b"do" => Role::Reserved(Do),
        b"break" | b"continue" | b"discard" => Role::Reserved(Jump),
        b"return" => Role::Reserved(Return),
        b"struct" | b"class" | b"cbuffer" | b"tbuffer" | b"namespace" => Role::Reserved(Aggregate),
        b"enum" => Role::Reserved(Enum),
        b"template" | b"__generic" => Role::Reserved(Template),
        b"interface" | b"associatedtype" => Role::Leading(Aggregate),
        b"default" => Role::Leading(Default),
        b"defer" => Role::Leading(Defer),
        b"extension" | b"__extension" => Role::Leading(Extension),
        b"typealias" => Role::Leading(Alias),
        b"using" => Role::Leading(Using),
        b"let" | b"var" => Role::Leading(Let),
        b"func" => Role::Leading(Func),
        b"__init" => Role::Leading(Init),
        b"property" => Role::Leading(Property),
        b"__subscript" => Role::Leading(Subscript),
        b"layout" | b"__intrinsic_op" => Role::Leading(Layout),
        b"operator" => Role::Operator,
        b"is" | b"as" => Role::Infix,
        b"where" => Role::Where,
        b"typename" => Role::Filler,
        b"import" | b"__import" | b"__include" | b"module" | b"implementing" => Role::Import,
        _ if Modifiers::named(word).is_some() => Role::Modifier,
        _ => Role::Name,
    }
}

/// The keywords, modifiers and numeric types that an editor offers.
pub fn keywords() -> impl Iterator<Item = String> {
    const EVERYDAY: &str = "if else switch case default for while do break continue discard return defer struct cbuffer \
        namespace enum template typename interface associatedtype extension typealias typedef using let var func property \
        import module where operator this This true false void const static uniform groupshared globallycoherent in out \
        inout precise nointerpolation noperspective centroid row_major column_major public internal private";
    EVERYDAY.split(' ').map(str::to_owned).chain(super::numeric::common_names())
}

pub struct Words<'u> {
    unit: &'u Unit,
    /// By symbol.
    words: Vec<Word>,
}

impl<'u> Words<'u> {
    /// Learns from the tokens from `start` on.
    pub fn new(unit: &'u Unit, start: Position) -> Self {
        let names = &unit.vocabulary.names;
        let describe = |text: &[u8]| {
            let is_type = numeric_name(text).is_some() || matches!(text, b"void" | b"This" | b"unsigned");
            Word { role: role(text), is_type, ..Word::default() }
        };
        let mut words = Self { unit, words: names.symbols_from(0).map(|name| describe(names.bytes(name))).collect() };
        (start..unit.end()).filter(|&at| unit.kind(at) == Kind::Identifier).for_each(|at| words.learn(at));
        words
    }

    /// Any other token than an identifier is a name that is nothing in particular.
    pub fn at(&self, at: Position) -> Word {
        self.words[self.unit.symbol(at.min(self.unit.end())).index()]
    }

    pub fn kind(&self, at: Position) -> Kind {
        self.unit.kind(at.min(self.unit.end()))
    }

    pub fn has_pointers(&self) -> bool {
        self.unit.language == Language::Slang
    }

    fn word_mut(&mut self, at: Position) -> Option<&mut Word> {
        (self.kind(at) == Kind::Identifier).then(|| &mut self.words[self.unit.symbol(at).index()])
    }

    fn learn(&mut self, at: Position) {
        if self.is_generic_declaration(at) {
            let is_type = self.at(at).is_type;
            self.note_generic(at, is_type);
        }
        if self.at(at).role == Role::Name {
            return;
        }
        match self.unit.spelling(at) {
            b"struct" | b"class" | b"enum" | b"interface" | b"typealias" | b"associatedtype" => self.note_type(at + 1),
            b"using" if self.kind(at + 2) == Kind::Assign => self.note_type(at + 1),
            b"typedef" => self.learn_typedef(at),
            b"template" | b"__generic" if self.kind(at + 1) == Kind::Less => self.learn_template(at + 1),
            _ => {}
        }
    }

    fn note_type(&mut self, at: Position) {
        self.word_mut(at)
            .into_iter()
            .filter(|word| word.role != Role::Reserved(super::terminal::Terminal::Aggregate))
            .for_each(|word| word.is_type = true);
    }

    fn note_generic(&mut self, at: Position, is_type: bool) {
        if let Some(word) = self.word_mut(at) {
            word.is_generic = true;
            word.is_generic_type |= is_type;
        }
    }

    /// Whether a name is followed by `<`, and stands where no operand can.
    pub fn is_generic_declaration(&self, at: Position) -> bool {
        if at == 0 || self.kind(at + 1) != Kind::Less {
            return false;
        }
        let is_keyword_of_declaration = |text: &[u8]| !matches!(text, b"return" | b"case" | b"else" | b"do");
        match self.kind(at - 1) {
            Kind::Identifier => match self.at(at - 1).role {
                Role::Reserved(_) => is_keyword_of_declaration(self.unit.spelling(at - 1)),
                role => matches!(role, Role::Name | Role::Leading(_)),
            },
            Kind::Greater | Kind::ShiftRight | Kind::RightBracket | Kind::Star => {
                self.closing_angle(at + 1, true).is_some_and(|end| self.kind(end + 1) == Kind::LeftParen)
            }
            _ => false,
        }
    }

    fn learn_typedef(&mut self, keyword: Position) {
        let mut depth = 0;
        for at in keyword + 1..self.unit.end() {
            match self.kind(at) {
                Kind::LeftBrace | Kind::Less => depth += 1,
                Kind::RightBrace | Kind::Greater => depth -= 1,
                Kind::ShiftRight => depth -= 2,
                Kind::Comma | Kind::LeftBracket if depth <= 0 => self.note_type(at - 1),
                Kind::Semicolon if depth <= 0 => return self.note_type(at - 1),
                Kind::Identifier
                    if at > keyword + LOOKAHEAD * 64
                        || self.unit.symbol(at) == self.unit.symbol(keyword) && depth <= 0 =>
                {
                    return;
                }
                _ => {}
            }
        }
    }

    /// The name that a template declares is the one before the first parameter list, brace, colon or `=`.
    fn learn_template(&mut self, open: Position) {
        let Some(close) = self.closing_angle(open, true) else { return };
        let (mut brackets, mut angles) = (0, 0);
        for at in close + 1..close + LOOKAHEAD {
            match self.kind(at) {
                Kind::LeftBracket => brackets += 1,
                Kind::RightBracket => brackets -= 1,
                _ if brackets > 0 => {}
                Kind::Less => angles += 1,
                Kind::Greater => angles -= 1,
                Kind::ShiftRight => angles -= 2,
                _ if angles > 0 => {}
                Kind::Colon if self.kind(at + 1) == Kind::Colon || self.kind(at - 1) == Kind::Colon => {}
                Kind::LeftParen => return self.note_generic(at - 1, false),
                Kind::LeftBrace | Kind::Colon | Kind::Assign | Kind::Semicolon | Kind::End => {
                    return self.note_generic(at - 1, true);
                }
                _ => {}
            }
        }
    }

    /// The `>` or `>>` that closes a list, if the tokens can be one.
    pub fn closing_angle(&self, open: Position, is_declaration: bool) -> Option<Position> {
        let (mut angles, mut brackets) = (1, 0);
        for at in open + 1..open + LOOKAHEAD {
            match self.kind(at) {
                Kind::Semicolon | Kind::LeftBrace | Kind::RightBrace | Kind::End => return None,
                Kind::LeftParen | Kind::LeftBracket => brackets += 1,
                Kind::RightParen | Kind::RightBracket if brackets == 0 => return None,
                Kind::RightParen | Kind::RightBracket => brackets -= 1,
                _ if brackets > 0 => {}
                Kind::Less if is_declaration || self.at(at - 1).is_generic => angles += 1,
                Kind::Greater => angles -= 1,
                Kind::ShiftRight => angles -= 2,
                Kind::Assign if !is_declaration => return None,
                _ => {}
            }
            if angles <= 0 {
                return Some(at);
            }
        }
        None
    }
}

/// How many tokens a generic's list or a cast's type can have.
pub const LOOKAHEAD: Position = 1024;
