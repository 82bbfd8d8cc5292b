//! From tokens to the grammar's terminals. This looks ahead to settle what the grammar cannot: which words are
//! keywords here, which `<` opens a list, which `(` starts a cast, and which `*` makes a pointer.

use preprocess::{Kind, Unit};
use source::{Position, Symbol};

use super::words::{LOOKAHEAD, Role, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Terminal {
    Identifier, Literal, Modifier, Layout, Template,
    /// Binary only; binary or prefix; prefix only; `++` and `--`; `+=` and its kin.
    Operator, Sign, Not, Step, Update,
    /// The `(` of a cast.
    Cast,
    Pointer,
    /// Stands for an item with a syntax error.
    Skipped,
    If, Else, Switch, Case, Default, For, While, Do, Jump, Return, Defer,
    Aggregate, Enum, Extension, Alias, Using, Where, Let, Func, Init, Conversion, Property, Subscript,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    /// The `}` of a type, with variables of it to follow.
    BraceBeforeNames,
    /// The angle brackets of a list.
    Open, Close,
    Dot, Scope, Arrow, Comma, Colon, Semicolon, Question, Assign,
    /// No rule has this one.
    Stray,
}

impl crate::driver::Numbered for Terminal {
    const COUNT: usize = Self::Stray as usize;

    fn number(&self) -> usize {
        *self as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Angle { declares: bool },
    Cast,
    TypeBody,
    Other,
}

struct Classifier<'w, 'u> {
    unit: &'u Unit,
    words: &'w Words<'u>,
    out: Vec<(Position, Terminal)>,
    open: Vec<Bracket>,
    /// The type parameters in force, each with the number of brackets around its declaration.
    parameters: Vec<(Symbol, usize)>,
    /// Whether the next `{` starts the body of a type.
    awaits_type_body: bool,
    /// The `)` of the latest cast.
    cast_end: Option<Position>,
}

/// The terminals of the part that begins at `start`, and the token that ends it.
pub fn classify<'u>(unit: &'u Unit, words: &Words<'u>, start: Position) -> (Vec<(Position, Terminal)>, Position) {
    let (open, parameters, out) = (Vec::new(), Vec::new(), Vec::with_capacity(unit.tokens.len().min(4096)));
    let mut classifier = Classifier { unit, words, out, open, parameters, awaits_type_body: false, cast_end: None };
    let mut at = start;
    while unit.kind(at) != Kind::End {
        let (terminal, length) = classifier.token(at);
        classifier.out.extend(terminal.map(|terminal| (at, terminal)));
        at += length;
    }
    (classifier.out, at)
}

impl Classifier<'_, '_> {
    fn kind(&self, at: Position) -> Kind {
        self.words.kind(at)
    }

    fn previous(&self) -> Terminal {
        self.out.last().map_or(Terminal::Semicolon, |last| last.1)
    }

    fn follows_operand(&self) -> bool {
        use Terminal::*;
        matches!(self.previous(), Identifier | Literal | RightParen | RightBracket | Close | Step | Pointer)
            && self.out.last().map(|last| last.0) != self.cast_end
    }

    fn is_joined_with(&self, at: Position, second: Kind) -> bool {
        self.kind(at + 1) == second && !self.unit.tokens[at as usize + 1].has_space_before()
    }

    fn is_scope(&self, at: Position) -> bool {
        self.kind(at) == Kind::Colon && self.is_joined_with(at, Kind::Colon)
    }

    fn is_in_angles(&self) -> bool {
        matches!(self.open.last(), Some(Bracket::Angle { .. }))
    }

    fn is_type(&self, at: Position) -> bool {
        self.words.at(at).is_type || self.parameters.iter().rev().take(64).any(|known| known.0 == self.unit.symbol(at))
    }

    /// The terminal that starts at a token, if any, and how many tokens it takes.
    fn token(&mut self, at: Position) -> (Option<Terminal>, Position) {
        let terminal = match self.kind(at) {
            Kind::Identifier => return self.word(at),
            Kind::String => {
                let count = (at..).take_while(|&next| self.kind(next) == Kind::String).count();
                return (Some(Terminal::Literal), count as Position);
            }
            Kind::Colon if self.is_scope(at) => return (Some(Terminal::Scope), 2),
            Kind::Minus if self.is_joined_with(at, Kind::Greater) => return (Some(Terminal::Arrow), 2),
            Kind::Integer | Kind::Float => Terminal::Literal,
            Kind::LeftParen if !self.follows_operand() && self.is_cast(at) => self.push(Bracket::Cast, Terminal::Cast),
            Kind::LeftParen => self.push(Bracket::Other, Terminal::LeftParen),
            Kind::LeftBracket => self.push(Bracket::Other, Terminal::LeftBracket),
            Kind::LeftBrace if self.starts_sampler_state(at) => {
                let length = (at..).take_while(|&end| !matches!(self.kind(end), Kind::RightBrace | Kind::End)).count()
                    as Position;
                return (None, length + Position::from(self.kind(at + length) == Kind::RightBrace));
            }
            Kind::LeftBrace => {
                let bracket =
                    if std::mem::take(&mut self.awaits_type_body) { Bracket::TypeBody } else { Bracket::Other };
                self.push(bracket, Terminal::LeftBrace)
            }
            Kind::RightParen | Kind::RightBracket | Kind::RightBrace => self.close(at),
            Kind::Less => self.less(at),
            Kind::Greater | Kind::ShiftRight if self.is_in_angles() => self.close_angles(at),
            Kind::Star if self.is_pointer(at) => Terminal::Pointer,
            Kind::Semicolon => {
                self.awaits_type_body = false;
                self.end_declaration();
                Terminal::Semicolon
            }
            kind => punctuation(kind),
        };
        (Some(terminal), 1)
    }

    fn push(&mut self, bracket: Bracket, terminal: Terminal) -> Terminal {
        self.open.push(bracket);
        terminal
    }

    /// The settings in `SamplerState s { Filter = ...; }` are for Direct3D's effects, and have no meaning here.
    fn starts_sampler_state(&self, at: Position) -> bool {
        let has_settings = self.kind(at + 1) == Kind::Identifier && self.kind(at + 2) == Kind::Assign;
        let head = self
            .out
            .iter()
            .rev()
            .take(16)
            .take_while(|own| !matches!(own.1, Terminal::Semicolon | Terminal::LeftBrace | Terminal::RightBrace));
        let is_sampler = |start: Position| {
            matches!(self.unit.spelling(start), b"SamplerState" | b"SamplerComparisonState")
                && (start + 2 == at || self.kind(start + 2) == Kind::Colon)
        };
        has_settings && head.last().is_some_and(|first| is_sampler(first.0))
    }

    fn end_declaration(&mut self) {
        while self.parameters.pop_if(|parameter| parameter.1 >= self.open.len()).is_some() {}
    }

    fn close(&mut self, at: Position) -> Terminal {
        let bracket = self.open.pop();
        self.cast_end = Some(at).filter(|_| bracket == Some(Bracket::Cast));
        match self.kind(at) {
            Kind::RightParen => return Terminal::RightParen,
            Kind::RightBracket => return Terminal::RightBracket,
            _ => self.end_declaration(),
        }
        let is_declarator = self.kind(at + 1) == Kind::Identifier
            && match self.kind(at + 2) {
                Kind::Semicolon | Kind::Comma | Kind::Assign => true,
                Kind::LeftBracket => !self.is_type(at + 1) && self.words.at(at + 1).role == Role::Name,
                Kind::Colon => !self.is_scope(at + 2),
                _ => false,
            };
        if bracket == Some(Bracket::TypeBody) && is_declarator {
            Terminal::BraceBeforeNames
        } else {
            Terminal::RightBrace
        }
    }

    fn less(&mut self, at: Position) -> Terminal {
        let (name, previous) = self.out.last().copied().unwrap_or((at, Terminal::Semicolon));
        let word = self.words.at(name);
        let declares =
            matches!(previous, Terminal::Template | Terminal::Extension | Terminal::Init | Terminal::Subscript)
                || word.role == Role::Operator
                || previous == Terminal::Identifier && self.words.is_generic_declaration(name);
        let is_list = |end: Position| declares || word.is_generic_type || self.kind(end + 1) == Kind::LeftParen;
        // No comparison is followed by `()`, so that is a call even of a name that is not known.
        let is_empty_call =
            |end: Position| self.kind(end + 1) == Kind::LeftParen && self.kind(end + 2) == Kind::RightParen;
        let is_unknown_call = self.is_type(at + 1) && self.words.closing_angle(at, false).is_some_and(is_empty_call);
        // Nor does an item start with two comparisons, so `A<B> c` declares `c` whatever `A` is.
        let before = self.out.len().checked_sub(2).map_or(Terminal::Semicolon, |index| self.out[index].1);
        let starts_item = matches!(before, Terminal::Semicolon | Terminal::RightBrace | Terminal::Modifier)
            && previous == Terminal::Identifier;
        let is_declared = |end: Position| {
            self.kind(end + 1) == Kind::Identifier
                && matches!(self.kind(end + 2), Kind::Semicolon | Kind::Assign | Kind::Colon | Kind::LeftBracket)
        };
        let is_unknown_type = !declares
            && !word.is_generic
            && (starts_item || before == Terminal::LeftBrace)
            && self.words.closing_angle(at, false).is_some_and(is_declared);
        if is_unknown_type {
            return self.push(Bracket::Angle { declares }, Terminal::Open);
        }
        let is_primitive =
            previous == Terminal::Identifier && self.unit.spelling(name.saturating_sub(3)) == b"__builtin";
        if (declares || word.is_generic || is_primitive || is_unknown_call)
            && self.words.closing_angle(at, declares).is_some_and(is_list)
        {
            return self.push(Bracket::Angle { declares }, Terminal::Open);
        }
        Terminal::Operator
    }

    fn close_angles(&mut self, at: Position) -> Terminal {
        self.open.pop();
        if self.kind(at) == Kind::ShiftRight {
            self.open.pop_if(|outer| matches!(outer, Bracket::Angle { .. }));
            self.out.push((at, Terminal::Close));
        }
        Terminal::Close
    }

    fn is_pointer(&self, at: Position) -> bool {
        let follows_type = match self.previous() {
            Terminal::Identifier => self.is_type(at - 1) && !self.words.at(at - 1).is_generic_type,
            previous => matches!(previous, Terminal::Close | Terminal::Pointer),
        };
        let is_factor = matches!(self.kind(at + 1), Kind::Integer | Kind::Float | Kind::Minus);
        self.words.has_pointers() && follows_type && !is_factor
    }

    fn is_cast(&self, open: Position) -> bool {
        let is_header = matches!(
            self.previous(),
            Terminal::If
                | Terminal::While
                | Terminal::For
                | Terminal::Switch
                | Terminal::Layout
                | Terminal::Init
                | Terminal::Subscript
        );
        let Some((name, close)) = self.type_in_parentheses(open).filter(|_| !is_header) else { return false };
        match self.kind(close + 1) {
            Kind::Identifier => !matches!(self.words.at(close + 1).role, Role::Infix | Role::Where),
            Kind::Integer | Kind::Float | Kind::Bang | Kind::Tilde => true,
            Kind::LeftParen | Kind::LeftBrace | Kind::Plus | Kind::Minus | Kind::Star | Kind::Ampersand => {
                self.is_type(name)
            }
            Kind::Increment | Kind::Decrement => self.is_type(name),
            _ => false,
        }
    }

    /// If the tokens after a `(` can be a type: its last name, and the `)`.
    fn type_in_parentheses(&self, open: Position) -> Option<(Position, Position)> {
        let (mut at, mut name) = (open + 1, None);
        while at < open + LOOKAHEAD {
            at = match self.kind(at) {
                Kind::RightParen => return Some((name?, at)),
                Kind::Identifier => *name.insert(at),
                Kind::Dot | Kind::Colon => at,
                Kind::Star if matches!(self.kind(at + 1), Kind::Star | Kind::RightParen) => at,
                Kind::Less if self.words.at(at - 1).is_generic_type => self.words.closing_angle(at, false)?,
                Kind::LeftBracket => (at..at + LOOKAHEAD).find(|&end| self.kind(end) == Kind::RightBracket)?,
                _ => return None,
            } + 1;
        }
        None
    }

    fn word(&mut self, at: Position) -> (Option<Terminal>, Position) {
        let (previous, next) = (self.previous(), self.kind(at + 1));
        let (is_member, precedes_word) =
            (matches!(previous, Terminal::Dot | Terminal::Scope | Terminal::Arrow), next == Kind::Identifier);
        let terminal = match self.words.at(at).role {
            Role::Reserved(Terminal::Template) if is_member => return (None, 1),
            Role::Reserved(Terminal::Aggregate) if self.is_redundant_aggregate(at) => return (None, 1),
            Role::Filler if precedes_word => return (None, 1),
            Role::Operator => return self.operator_name(at),
            Role::Reserved(keyword) => keyword,
            _ if is_member => Terminal::Identifier,
            Role::Leading(Terminal::Using) if precedes_word && self.kind(at + 2) == Kind::Assign => Terminal::Alias,
            Role::Leading(keyword) if self.leads(at, keyword) => keyword,
            Role::Modifier if self.is_modifier(at) => Terminal::Modifier,
            Role::Infix if precedes_word && self.follows_operand() => Terminal::Operator,
            Role::Where if precedes_word && self.follows_operand() => Terminal::Where,
            Role::Import
                if !self.follows_operand() && matches!(next, Kind::Identifier | Kind::String) && !self.is_type(at) =>
            {
                let length = (at..).take_while(|&end| !matches!(self.kind(end), Kind::Semicolon | Kind::End)).count();
                return (None, length as Position);
            }
            _ => Terminal::Identifier,
        };
        self.note(at, terminal);
        (Some(terminal), 1)
    }

    fn note(&mut self, at: Position, terminal: Terminal) {
        self.awaits_type_body |= terminal == Terminal::Enum || matches!(self.unit.spelling(at), b"struct" | b"class");
        let is_parameter = self.open.last() == Some(&Bracket::Angle { declares: true })
            && matches!(self.previous(), Terminal::Open | Terminal::Comma)
            && self.kind(at + 1) != Kind::Identifier;
        if is_parameter {
            self.parameters.push((self.unit.symbol(at), self.open.len() - 1));
        }
    }

    /// As in `enum class`, `using namespace`, `template<class T>` and `struct S variable;`.
    fn is_redundant_aggregate(&self, at: Position) -> bool {
        let is_elaborated = [1, 2].iter().all(|step| self.kind(at + step) == Kind::Identifier)
            && self.words.at(at + 2).role != Role::Where;
        matches!(self.previous(), Terminal::Enum | Terminal::Using) || self.is_in_angles() || is_elaborated
    }

    fn leads(&self, at: Position, keyword: Terminal) -> bool {
        use Terminal::*;
        let (next, is_start) =
            (self.kind(at + 1), !matches!(self.previous(), Identifier | Pointer) && !self.is_type(at));
        is_start
            && match keyword {
                Default => next == Kind::Colon,
                Layout => {
                    next == Kind::LeftParen
                        && self.open.last() != Some(&Bracket::Cast)
                        && !matches!(self.previous(), Assign | Operator | Sign | Return)
                }
                Init | Subscript => matches!(next, Kind::LeftParen | Kind::Less),
                Extension => {
                    next == Kind::Identifier
                        || next == Kind::Less
                            && self.open.iter().all(|&bracket| bracket == Bracket::Other)
                            && self.words.closing_angle(at + 1, true).is_some()
                }
                Defer => matches!(next, Kind::Identifier | Kind::LeftBrace),
                _ => next == Kind::Identifier,
            }
    }

    /// Most of these words can also be names, and `unsigned` can be a type by itself.
    fn is_modifier(&self, at: Position) -> bool {
        match (self.unit.spelling(at), self.kind(at + 1)) {
            (b"unsigned", next) => next == Kind::Identifier && self.words.at(at + 1).is_type,
            (b"typedef", Kind::Colon) => true,
            (b"const" | b"static" | b"in" | b"out" | b"inout" | b"uniform" | b"groupshared", next) => {
                matches!(next, Kind::Identifier | Kind::LeftBracket | Kind::Colon | Kind::LeftBrace)
                    || self.follows_operand() && self.unit.spelling(at) == b"const"
            }
            (b"public" | b"private" | b"internal" | b"override" | b"export", Kind::LeftBracket) => {
                !self.follows_operand()
            }
            (_, next) => next == Kind::Identifier && !self.is_type(at) && self.words.at(at + 1).role != Role::Infix,
        }
    }

    /// `operator` and its symbol are one name.
    fn operator_name(&self, at: Position) -> (Option<Terminal>, Position) {
        match (self.kind(at + 1), self.kind(at + 2)) {
            (Kind::Identifier, _) => (Some(Terminal::Conversion), 1),
            (Kind::LeftParen, Kind::RightParen) | (Kind::LeftBracket, Kind::RightBracket) => {
                (Some(Terminal::Identifier), 3)
            }
            (_, Kind::LeftParen | Kind::Less) => (Some(Terminal::Identifier), 2),
            _ => (Some(Terminal::Identifier), 1),
        }
    }
}

fn punctuation(kind: Kind) -> Terminal {
    match kind {
        Kind::Dot => Terminal::Dot,
        Kind::Comma => Terminal::Comma,
        Kind::Colon => Terminal::Colon,
        Kind::Question => Terminal::Question,
        Kind::Assign => Terminal::Assign,
        Kind::Plus | Kind::Minus | Kind::Star | Kind::Ampersand => Terminal::Sign,
        Kind::Bang | Kind::Tilde => Terminal::Not,
        Kind::Increment | Kind::Decrement => Terminal::Step,
        Kind::Xor => Terminal::Stray,
        _ if kind.precedence().is_some() => Terminal::Operator,
        _ if kind.punctuation().ends_with('=') => Terminal::Update,
        _ => Terminal::Stray,
    }
}
