//! The places where a word is written and no checker has said what it means: in skipped lines, in macros and generics that
//! nothing uses, in dropped arguments and in statements with a syntax error.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use catalog::Word;
use preprocess::Kind;
use source::index::{Definition, Home, Role};

use super::{Analysis, Place};

/// What the tokens round a word say of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    Plain,
    AfterDot,
    /// It may be a semantic, or a part of a pasted name.
    Unclear,
    /// In a directive's text, a register or an attribute's name.
    Foreign,
}

type Token = (Kind, std::ops::Range<usize>);

/// `before` ends just before the word.
fn setting(text: &[u8], before: &[Token], next: Option<Kind>, is_glsl: bool) -> Setting {
    use Kind::*;
    let line = before.rsplit(|token| token.0 == Newline).next().unwrap_or_default();
    let holds_code = |name: &[u8]| matches!(name, b"define" | b"undef" | b"if" | b"ifdef" | b"ifndef" | b"elif");
    if matches!(line, [(Hash, _), rest @ ..] if !rest.first().is_some_and(|name| holds_code(&text[name.1.clone()]))) {
        return Setting::Foreign;
    }
    let statement = before.iter().rev().take_while(|token| !matches!(token.0, Semicolon | LeftBrace | RightBrace));
    let code: Vec<&Token> = statement.filter(|token| token.0 != Newline).take(256).collect();
    match code[..] {
        _ if next == Some(Paste) => Setting::Unclear,
        [(Paste, _), ..] => Setting::Unclear,
        [(Dot, _), ..] => Setting::AfterDot,
        [(LeftBracket, _)] | [(LeftBracket, _), (LeftBracket, _), ..] => Setting::Foreign,
        _ if is_glsl => Setting::Plain,
        [(LeftParen, _), (_, name), ..] | [(Comma, _), _, (LeftParen, _), (_, name), ..]
            if matches!(&text[name.clone()], b"register" | b"packoffset") =>
        {
            Setting::Foreign
        }
        [(Colon, _), (Colon, _), ..] => Setting::Plain,
        [(Colon, _), ..] if code.iter().all(|token| token.0 != Question) => Setting::Unclear,
        _ => Setting::Plain,
    }
}

fn occurrences(file: &Path, text: &[u8], word: &[u8], is_glsl: bool) -> Vec<(Place, Setting)> {
    if memchr::memmem::find(text, word).is_none() {
        return Vec::new();
    }
    let tokens: Vec<Token> =
        preprocess::scan(text).filter(|own| !matches!(own.0, Kind::Comment | Kind::Invalid)).collect();
    let found = (0..tokens.len()).filter(|&at| tokens[at].0 == Kind::Identifier && text[tokens[at].1.clone()] == *word);
    let next = |at: usize| tokens.get(at + 1).map(|token| token.0);
    found.map(|at| (Place::new(file, tokens[at].1.clone()), setting(text, &tokens[..at], next(at), is_glsl))).collect()
}

/// Whether the word stands in a text as a name.
pub fn spelled_in(file: &Path, text: &[u8], word: &[u8]) -> impl Iterator<Item = Place> + use<> {
    occurrences(file, text, word, true).into_iter().filter(|own| own.1 != Setting::Foreign).map(|own| own.0)
}

/// The places that may mean the renamed thing.
#[derive(Default)]
pub struct Unchecked {
    /// The word has no other meaning there.
    pub likely: BTreeSet<Place>,
    pub doubtful: BTreeSet<Place>,
}

/// The shaders that share a name, with the text of each file that they read.
pub struct Search<'a> {
    pub analyses: &'a [Analysis],
    pub texts: BTreeMap<PathBuf, std::sync::Arc<[u8]>>,
    pub is_glsl: bool,
}

impl Search<'_> {
    fn occurrences(&self, word: &[u8]) -> Vec<(Place, Setting)> {
        self.texts.iter().flat_map(|(file, text)| occurrences(file, text, word, self.is_glsl)).collect()
    }

    fn definitions(&self) -> impl Iterator<Item = (&Analysis, &Definition)> {
        self.analyses.iter().flat_map(|own| own.index.definitions.values().map(move |definition| (own, definition)))
    }

    /// The declaration that holds a local one, with any other heads that `#if` gives it.
    fn holder(&self, local: &Place) -> Option<Place> {
        let outer = self.definitions().filter(|own| own.1.home != Home::Local);
        let wholes = outer.filter_map(|(analysis, own)| analysis.place(own.whole));
        let whole = wholes.filter(|whole| whole.contains(local)).min_by_key(|whole| whole.end - whole.start)?;
        let before = preprocess::scan(self.texts.get(&whole.file)?.get(..whole.start)?);
        let start = before.filter(|own| matches!(own.0, Kind::Semicolon | Kind::RightBrace)).last();
        Some(Place { start: start.map_or(0, |own| own.1.end), ..whole })
    }

    fn is_builtin(&self, word: &[u8], setting: Setting) -> bool {
        let is_swizzle = ["xyzw", "rgba", "stpq"].iter().any(|set| word.iter().all(|own| set.as_bytes().contains(own)));
        setting == Setting::AfterDot && is_swizzle && word.len() <= 4
            || if self.is_glsl { Word::find(word).is_some() } else { slang::is_intrinsic(word) }
    }

    /// `places` are those where the checkers have found `name` to mean the thing.
    pub fn unchecked(&self, places: &BTreeSet<Place>, name: &[u8], new_name: &[u8]) -> Unchecked {
        let namesakes = self.definitions().filter(|own| own.1.description.name.as_bytes() == name);
        let (targets, others): (Vec<_>, Vec<_>) = namesakes
            .filter_map(|(analysis, own)| Some((analysis.place(own.name)?, own)))
            .partition(|own| places.contains(&own.0));
        let locals: Option<BTreeSet<&Place>> =
            targets.iter().map(|(place, own)| (own.home == Home::Local).then_some(place)).collect();
        let holders: Option<Vec<Place>> = locals.and_then(|all| all.into_iter().map(|own| self.holder(own)).collect());
        let is_in_scope = |place: &Place| holders.as_ref().is_none_or(|all| all.iter().any(|own| own.contains(place)));
        let macros = self.definitions().filter(|own| own.1.description.role == Role::Macro);
        let macros: BTreeSet<Place> = macros.filter_map(|(analysis, own)| analysis.place(own.whole)).collect();
        let may_follow_dot =
            targets.iter().any(|own| own.1.description.role == Role::Macro || matches!(own.1.home, Home::Inside(_)));
        let may_mean_it = |own: &(Place, Setting)| may_follow_dot || own.1 != Setting::AfterDot;

        let mentioned = self.mentioned(name.len());
        let found = self.occurrences(name).into_iter().filter(|own| own.1 != Setting::Foreign).filter(may_mean_it);
        let (checked, unchecked): (Vec<_>, Vec<_>) = found.partition(|own| mentioned.contains(&own.0));
        let is_sole_meaning = checked.iter().all(|own| places.contains(&own.0) || !is_in_scope(&own.0))
            && others.iter().all(|own| own.1.home != Home::Global)
            && !self.occurrences(new_name).iter().any(|own| is_in_scope(&own.0));
        let mut all = Unchecked::default();
        for (place, setting) in unchecked {
            if is_in_scope(&place) && is_sole_meaning && setting != Setting::Unclear && !self.is_builtin(name, setting)
            {
                all.likely.insert(place);
            } else if is_in_scope(&place) || macros.iter().any(|own| own.contains(&place)) {
                all.doubtful.insert(place);
            }
        }
        all
    }

    /// The names of that length which a checker has come to.
    fn mentioned(&self, length: usize) -> BTreeSet<Place> {
        let in_one = |own: &Analysis| {
            let names = own.index.mentions.iter().map(|mention| mention.name);
            Vec::from_iter(
                names.filter(|span| (span.end - span.start) as usize == length).filter_map(|span| own.place(span)),
            )
        };
        self.analyses.iter().flat_map(in_one).collect()
    }
}
