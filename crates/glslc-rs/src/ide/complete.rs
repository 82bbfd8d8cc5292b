//! What can be typed at a cursor.

use std::collections::BTreeSet;
use std::path::Path;

use catalog::{Extension, Word};
use preprocess::Kind;
use source::index::{Cursor, Description, Home, Question, Role};

use super::context::{Before, word_at};
use super::{Analysis, Shader};

/// Stands in for the word at the cursor, which may be empty, or by chance a keyword or a macro.
const PLACEHOLDER: &[u8] = b"name_at_the_cursor ";
/// After this many letters, what lacks an extension is offered too.
const TELLING_PREFIX: usize = 3;

pub struct Completions {
    /// Each name once, the nearest first.
    pub items: Vec<Description>,
    /// Where the text starts that one of them replaces.
    pub start: usize,
    /// Whether further letters can bring further items.
    pub is_incomplete: bool,
}

fn keywords(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<Description> {
    names.into_iter().map(|name| Description::new(name, Role::Keyword, "")).collect()
}

fn macros(analysis: &Analysis) -> impl Iterator<Item = Description> {
    analysis.index.definitions.values().map(|own| &own.description).filter(|own| own.role == Role::Macro).cloned()
}

impl Shader {
    pub fn complete(&self, file: &Path, offset: usize) -> Completions {
        let text = self.text(file);
        let word = word_at(&text, offset);
        let (before, prefix) =
            (Before::new(&text, word.start), String::from_utf8_lossy(&text[word.start..offset.min(word.end)]));
        let is_literal = before.is_in_literal() || prefix.starts_with(|first: char| first.is_ascii_digit());
        let mut found = Completions { items: Vec::new(), start: word.start, is_incomplete: false };
        let line = before.directive();
        found.items = match (line, line.map(|line| line.split_whitespace().collect::<Vec<_>>()).as_deref()) {
            (Some(line), _) if line.starts_with("include") => {
                let typed = format!("{}{prefix}", line["include".len()..].trim_start());
                found.start = offset - typed.rsplit(['/', '"', '<']).next().map_or(0, str::len);
                self.paths(file, &typed)
            }
            _ if is_literal => Vec::new(),
            (_, Some([])) => keywords(preprocess::directive_names()),
            (_, Some(["extension"])) => self.extensions(),
            (_, Some(["extension", .., last])) if last.ends_with(':') => {
                keywords(["require", "enable", "warn", "disable"])
            }
            (_, Some(["version", _])) => keywords(["core", "compatibility", "es"]),
            (_, Some(["pragma", "lint", ..])) => keywords(crate::Lint::all().map(crate::Lint::name)),
            (_, Some(["if" | "ifdef" | "ifndef" | "elif" | "undef", ..])) => macros(&self.analyze()).collect(),
            (_, Some(["define", _, ..]) | None) if self.is_glsl() && before.awaits_layout() => {
                let dialect = self.analyze().unit.dialect;
                Word::all().filter_map(|word| glsl::describe::layout(word, &dialect)).collect()
            }
            (_, Some(["define", _, ..]) | None) => {
                let mut probed = self.clone();
                probed.buffers.open(file, [&text[..word.start], PLACEHOLDER, &text[word.end..]].concat());
                found.is_incomplete = self.is_glsl() && !before.follows_selector() && prefix.len() < TELLING_PREFIX;
                probed.names(file, word.start, &prefix, before.follows_selector())
            }
            _ => Vec::new(),
        };
        let mut seen = BTreeSet::new();
        found.items.retain(|own| {
            !own.name.is_empty() && own.name.as_bytes() != PLACEHOLDER.trim_ascii() && seen.insert(own.name.clone())
        });
        found
    }

    fn names(&self, file: &Path, offset: usize, prefix: &str, is_member: bool) -> Vec<Description> {
        let mut analysis = self.ask(Some(&Cursor {
            file: file.to_string_lossy().into_owned(),
            offset,
            question: Question::Candidates,
        }));
        if analysis.index.focus.iter().any(|start| analysis.index.definitions.contains_key(start)) {
            return Vec::new();
        }
        let mut all = analysis.index.answers.take().unwrap_or_else(|| self.guesses(&analysis, file, is_member));
        if !is_member {
            all.extend(macros(&analysis));
            all.extend(match self.is_glsl() {
                true => glsl::describe::builtins(
                    &analysis.unit.dialect,
                    Some(prefix).filter(|own| own.len() >= TELLING_PREFIX),
                ),
                false => keywords(grammar::slang::keywords()),
            });
        }
        all
    }

    /// For a cursor that no checker comes to: what is declared, and then the file's other words.
    fn guesses(&self, analysis: &Analysis, file: &Path, is_member: bool) -> Vec<Description> {
        let fits = |home: Home<_>| if is_member { matches!(home, Home::Inside(_)) } else { home == Home::Global };
        let declared =
            analysis.index.definitions.values().filter(|own| fits(own.home)).map(|own| own.description.clone());
        let text = self.text(file);
        let words = preprocess::scan(&text).filter(|token| token.0 == Kind::Identifier && !is_member);
        let words = words.map(|token| &text[token.1]).filter(|word| Word::find(word).is_none());
        declared.chain(words.map(|word| Description::new(String::from_utf8_lossy(word), Role::Variable, ""))).collect()
    }

    fn extensions(&self) -> Vec<Description> {
        let dialect = self.analyze().unit.dialect;
        keywords(Extension::all().filter(|own| own.accepted().is_open(&dialect)).map(Extension::name))
    }

    /// `typed` starts with the opening quote or bracket.
    fn paths(&self, file: &Path, typed: &str) -> Vec<Description> {
        let Some(path) = typed.strip_prefix(['"', '<']).filter(|path| !path.contains(['"', '>'])) else {
            return Vec::new();
        };
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let dirs = file
            .parent()
            .filter(|_| typed.starts_with('"'))
            .into_iter()
            .chain(self.include_dirs.iter().map(AsRef::as_ref));
        let entries = dirs.filter_map(|dir| std::fs::read_dir(dir.join(folder)).ok()).flatten().flatten();
        let name = |entry: std::fs::DirEntry| {
            Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
        };
        let names: BTreeSet<String> = entries
            .filter(|entry| entry.path() != file)
            .filter_map(name)
            .filter(|name| !name.starts_with('.'))
            .collect();
        names.into_iter().map(|name| Description::new(name, Role::File, "")).collect()
    }
}
