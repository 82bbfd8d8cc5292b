//! A shader's index, in terms of files and bytes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use preprocess::Unit;
use source::Span;
use source::index::{Definition, Description, Home, Index, Mention, Role};

use super::Place;
use super::context::word_at;

pub struct Analysis {
    pub(super) unit: Unit,
    pub(super) index: Index,
    pub(super) errors: usize,
}

/// A name, with what an editor colours it by.
pub struct Highlight {
    pub bytes: Range<usize>,
    pub role: Role,
    pub is_declaration: bool,
    pub is_builtin: bool,
}

/// An entry of a file's outline.
pub struct Symbol {
    pub description: Description,
    pub name: Range<usize>,
    pub whole: Range<usize>,
    pub members: Vec<Symbol>,
}

impl Analysis {
    pub(super) fn new(mut unit: Unit, errors: usize) -> Self {
        let index = unit.index.take().unwrap_or_default().into_inner();
        Self { unit, index, errors }
    }

    /// None in text that the compiler has made up, whose name is in angle brackets.
    pub(super) fn place(&self, span: Span) -> Option<Place> {
        let file = Some(&self.unit.files[self.unit.files.containing(span.start)?])
            .filter(|file| !file.name.starts_with('<'))?;
        let offset = |at: u32| (at.saturating_sub(file.base) as usize).min(file.text.len()) + file.skipped;
        Some(Place::new(Path::new(&*file.name), offset(span.start)..offset(span.end)))
    }

    /// The readings of a file.
    fn readings(&self, path: &Path) -> impl Iterator<Item = &source::File> {
        self.unit.files.all().iter().filter(move |file| Path::new(&*file.name) == path)
    }

    /// Gives the bytes of a span, if it is in that file.
    fn locator(&self, path: &Path) -> impl Fn(Span) -> Option<Range<usize>> {
        let readings: Vec<_> = self.readings(path).collect();
        move |span| {
            let file = readings[..readings.partition_point(|file| file.base <= span.start)].last()?;
            let [start, end] = [span.start, span.end.max(span.start)].map(|at| (at - file.base) as usize);
            (end <= file.text.len()).then(|| start + file.skipped..end + file.skipped)
        }
    }

    pub(super) fn mentions_at(&self, file: &Path, offset: usize) -> Vec<Mention> {
        let locate = self.locator(file);
        let is_there =
            |own: &Mention| locate(own.name).is_some_and(|bytes| (bytes.start..=bytes.end).contains(&offset));
        self.index.mentions.iter().copied().filter(is_there).collect()
    }

    /// What the name at an offset stands for. In code that is not checked, that is the nearest of its spelling.
    pub(super) fn targets(&self, file: &Path, offset: usize) -> Vec<&Definition> {
        let (mentions, definitions) = (self.mentions_at(file, offset), &self.index.definitions);
        let mut targets: Vec<u32> = mentions.iter().filter_map(|own| Some(own.target?.start)).collect();
        targets.sort_unstable();
        targets.dedup();
        let namesake = || {
            let reading = self.readings(file).next()?;
            let word = word_at(&reading.text, offset.checked_sub(reading.skipped)?);
            let all = definitions.values().filter(|own| *own.description.name.as_bytes() == reading.text[word.clone()]);
            all.min_by_key(|own| (reading.base + word.start as u32).wrapping_sub(own.name.start))
        };
        targets
            .iter()
            .filter_map(|start| definitions.get(start))
            .chain(mentions.is_empty().then(namesake).flatten())
            .collect()
    }

    /// Where the name at an offset is defined, or the file that the line includes. A prototype leads on to its bodies.
    pub fn definitions(&self, file: &Path, offset: usize) -> Vec<Place> {
        let mut spans = Vec::new();
        for Definition { name, description, .. } in self.targets(file, offset) {
            let repeats = |own: &&Mention| {
                own.target == Some(*name) && own.name != *name && self.index.definitions.contains_key(&own.name.start)
            };
            let bodies: Vec<Span> = self.index.mentions.iter().filter(repeats).map(|own| own.name).collect();
            spans.extend(if bodies.is_empty() || description.role != Role::Function { vec![*name] } else { bodies });
        }
        let locate = self.locator(file);
        let is_included_here =
            |own: &&source::File| own.included_at.and_then(&locate).is_some_and(|bytes| bytes.contains(&offset));
        if let Some(included) = self.unit.files.all().iter().find(is_included_here) {
            spans = vec![Span { start: included.base, end: included.base }];
        }
        let places: std::collections::BTreeSet<Place> = spans.into_iter().filter_map(|span| self.place(span)).collect();
        places.into_iter().collect()
    }

    /// In order, and each name once.
    pub fn highlights(&self, file: &Path) -> Vec<Highlight> {
        let (locate, mut all) = (self.locator(file), BTreeMap::new());
        for (bytes, own) in self.index.mentions.iter().filter_map(|own| Some((locate(own.name)?, own))) {
            let (is_declaration, is_builtin) =
                (self.index.definitions.contains_key(&own.name.start), own.target.is_none());
            all.insert(bytes.start, Highlight { bytes, role: own.role, is_declaration, is_builtin });
        }
        all.into_values().collect()
    }

    /// The lines that are skipped in the file's first reading. An include guard skips all of a later one.
    pub fn inactive(&self, file: &Path) -> Vec<Range<usize>> {
        let end = self.readings(file).nth(1).map_or(u32::MAX, |second| second.base);
        self.index.inactive.iter().copied().filter(|span| span.start < end).filter_map(self.locator(file)).collect()
    }

    pub fn symbols(&self, file: &Path) -> Vec<Symbol> {
        let locate = self.locator(file);
        let (mut top, mut members, mut seen) =
            (Vec::new(), BTreeMap::<u32, Vec<Symbol>>::new(), std::collections::BTreeSet::new());
        // From the end, so that members come before what holds them.
        for own in self.index.definitions.values().rev().filter(|own| own.home != Home::Local) {
            let Some(name) = locate(own.name).filter(|name| seen.insert(name.start)) else { continue };
            let whole = locate(own.whole)
                .filter(|whole| whole.start <= name.start && name.end <= whole.end)
                .unwrap_or(name.clone());
            let members_in_order = members.remove(&own.name.start).into_iter().flatten().rev().collect();
            let symbol = Symbol { description: own.description.clone(), name, whole, members: members_in_order };
            match own.home {
                Home::Inside(owner) => members.entry(owner.start).or_default().push(symbol),
                _ => top.push(symbol),
            }
        }
        top.sort_by_key(|own| own.name.start);
        top
    }
}
