//! Sorts tokens into the grammar's terminals. Whether a word is a keyword depends on the version and
//! on the extensions that are enabled where it stands.

use smallvec::SmallVec;
use std::convert::Infallible;

use catalog::{Dialect, Feature, Meaning, Part, Qualifier, Syntax, Word};
use preprocess::{Kind, Unit};
use source::Position;

/// In the order of the grammar's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Terminal {
    Identifier, Literal, Type, Generic, Qualifier, NonUniform, Spirv, SpirvType, Jump,
    /// The binary operators that are nothing else.
    Operator,
    /// `+` and `-`.
    Sign,
    /// `!` and `~`.
    Not,
    /// `++` and `--`.
    Step,
    /// `+=` and its kin.
    Update,
    /// The `(` of a cast.
    Cast,
    /// A word that only an attribute can be.
    Reserved,
    /// Stands for a statement or declaration with a syntax error.
    Skipped,
    If, Else, Switch, Case, Default, For, While, Do, Break, Continue, Return, Struct, Layout, Precision, Subroutine,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Less, Greater, Dot, Comma, Colon, Semicolon, Question, Assign, Ellipsis,
    /// The rest of what was skipped. The parser never sees it.
    Removed,
}

impl crate::driver::Numbered for Terminal {
    const COUNT: usize = Self::Removed as usize;

    fn number(&self) -> usize {
        *self as usize
    }
}

/// The list ends with the part. What comes before that is removed.
pub fn classify(unit: &Unit, part: &Part) -> Vec<Terminal> {
    let tokens = &unit.tokens[..part.end as usize];
    let mut terminals = Vec::with_capacity(tokens.len());
    terminals.resize(part.start as usize, Terminal::Removed);
    terminals.extend(tokens[terminals.len()..].iter().map(|token| of_kind(token.kind)));
    // What each spelling is in the current epoch, once it has been seen.
    let mut words = SmallVec::<[_; 256]>::from_elem(None, unit.vocabulary.names.count());
    let words = &mut words[..];
    let epochs = unit.extensions.epochs();
    let [first, end] = [part.start, part.end + 1].map(|at| epochs.partition_point(|epoch| epoch.start < at));
    let epochs = &epochs[first..end];
    let ends = epochs.iter().skip(1).map(|next| next.start as usize).chain([tokens.len()]);
    for (epoch, end) in epochs.iter().zip(ends) {
        let (dialect, start) = (Dialect { extensions: epoch.enabled, ..part.dialect }, epoch.start as usize);
        words.fill(None);
        for (terminal, token) in terminals[start..end].iter_mut().zip(&tokens[start..end]) {
            let known = &mut words[token.text.index()];
            let word = *known.get_or_insert_with(|| of_word(unit.vocabulary.word(token.text), &dialect));
            *terminal = if *terminal == Terminal::Identifier { word } else { *terminal };
        }
        if Feature::ExplicitCasts.gate().is_open(&dialect) {
            mark_casts(&mut terminals[start..end]);
        }
    }
    terminals
}

#[inline(never)]
fn of_word(word: Option<Word>, dialect: &Dialect) -> Terminal {
    let keyword = word.and_then(|word| word.keywords().iter().find(|keyword| keyword.reserved.is_open(dialect)));
    keyword.map_or(Terminal::Identifier, |keyword| of_keyword(keyword.meaning))
}

/// `(T) x` is a cast where the `(` could not belong to a call or a statement, and a name in
/// parentheses is followed by something that no operator could be.
fn mark_casts(terminals: &mut [Terminal]) {
    use Terminal::*;
    for at in 1..terminals.len() {
        let follows_callee = matches!(
            terminals[at - 1],
            Identifier
                | Type
                | Generic
                | NonUniform
                | Spirv
                | SpirvType
                | Layout
                | If
                | While
                | For
                | Switch
                | RightBracket
        );
        let after_sizes = |rest: &[Terminal]| match rest {
            [LeftBracket, _, RightBracket, ..] => 3,
            _ => 0,
        };
        let is_cast = match &terminals[at..] {
            [LeftParen, Type, rest @ ..] => rest.get(after_sizes(rest)) == Some(&RightParen),
            [LeftParen, Identifier, RightParen, next, ..] => matches!(next, Identifier | Literal | Type | LeftParen),
            _ => false,
        };
        if is_cast && !follows_callee {
            terminals[at] = Cast;
        }
    }
}

/// An inserted terminal starts at the token that ends the part, which has no spelling.
pub fn stream<'a>(
    terminals: &'a [Terminal],
    inserted: &'a [(Position, Terminal)],
    mut at: Position,
) -> impl Iterator<Item = Result<(Position, Terminal, Position), Infallible>> {
    let mut inserted = &inserted[inserted.partition_point(|own| own.0 <= at)..];
    std::iter::from_fn(move || {
        loop {
            if let [(before, terminal), rest @ ..] = inserted
                && *before == at
            {
                inserted = rest;
                return Some(Ok((terminals.len() as Position, *terminal, at)));
            }
            let terminal = *terminals.get(at as usize)?;
            at += 1;
            if terminal != Terminal::Removed {
                return Some(Ok((at - 1, terminal, at)));
            }
        }
    })
}

pub fn of_keyword(meaning: Meaning) -> Terminal {
    match meaning {
        Meaning::Type(_) | Meaning::Footprint(_) => Terminal::Type,
        Meaning::Generic(_) => Terminal::Generic,
        Meaning::Qualifier(Qualifier::NonUniform) => Terminal::NonUniform,
        Meaning::Qualifier(_) => Terminal::Qualifier,
        Meaning::Jump(_) | Meaning::Discard => Terminal::Jump,
        Meaning::Reserved => Terminal::Reserved,
        Meaning::Syntax(syntax) => match syntax {
            Syntax::If => Terminal::If,
            Syntax::Else => Terminal::Else,
            Syntax::Switch => Terminal::Switch,
            Syntax::Case => Terminal::Case,
            Syntax::Default => Terminal::Default,
            Syntax::For => Terminal::For,
            Syntax::While => Terminal::While,
            Syntax::Do => Terminal::Do,
            Syntax::Break => Terminal::Break,
            Syntax::Continue => Terminal::Continue,
            Syntax::Return => Terminal::Return,
            Syntax::Struct => Terminal::Struct,
            Syntax::Layout => Terminal::Layout,
            Syntax::Precision => Terminal::Precision,
            Syntax::True | Syntax::False => Terminal::Literal,
            Syntax::Subroutine => Terminal::Subroutine,
            Syntax::SpirvType => Terminal::SpirvType,
            Syntax::Spirv(_) => Terminal::Spirv,
        },
    }
}

fn of_kind(kind: Kind) -> Terminal {
    use Kind::*;
    match kind {
        Identifier => Terminal::Identifier,
        Integer | Float | String => Terminal::Literal,
        LeftParen => Terminal::LeftParen,
        RightParen => Terminal::RightParen,
        LeftBracket => Terminal::LeftBracket,
        RightBracket => Terminal::RightBracket,
        LeftBrace => Terminal::LeftBrace,
        RightBrace => Terminal::RightBrace,
        Less => Terminal::Less,
        Greater => Terminal::Greater,
        Dot => Terminal::Dot,
        Comma => Terminal::Comma,
        Colon => Terminal::Colon,
        Semicolon => Terminal::Semicolon,
        Question => Terminal::Question,
        Assign => Terminal::Assign,
        Ellipsis => Terminal::Ellipsis,
        Plus | Minus => Terminal::Sign,
        Bang | Tilde => Terminal::Not,
        Increment | Decrement => Terminal::Step,
        Star | Slash | Percent | ShiftLeft | ShiftRight | LessEqual | GreaterEqual | Equal | NotEqual | Ampersand
        | Caret | Bar | And | Xor | Or => Terminal::Operator,
        PlusAssign | MinusAssign | StarAssign | SlashAssign | PercentAssign | ShiftLeftAssign | ShiftRightAssign
        | AmpersandAssign | CaretAssign | BarAssign => Terminal::Update,
        Hash | Paste | Newline | Comment | Invalid | Parameter | EndOfMacro | End => Terminal::Reserved,
    }
}
