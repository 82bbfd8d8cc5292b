//! All the places that name one thing, in all the shaders that share it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use catalog::Word;
use preprocess::Kind;
use source::index::Role;

use super::context::word_at;
use super::{Analysis, Place, Shader};

pub struct Renaming {
    pub places: BTreeSet<Place>,
    /// The same word in code that is not checked, where it may mean something else.
    pub doubtful: Vec<Place>,
}

/// One place in a macro or a generic can name several things, which then cannot be told apart by name.
fn connected(analyses: &[Analysis], file: &Path, offset: usize) -> BTreeSet<Place> {
    let (mut links, mut waiting) = (BTreeMap::<Place, Vec<Place>>::new(), Vec::new());
    for analysis in analyses {
        let starts = analysis.mentions_at(file, offset).into_iter().filter(|own| own.target.is_some());
        waiting.extend(starts.filter_map(|own| analysis.place(own.name)));
        let pairs: BTreeSet<_> = analysis
            .index
            .mentions
            .iter()
            .filter_map(|own| Some([own.name, own.target?].map(|span| (span.start, span.end))))
            .collect();
        for pair in pairs {
            if let [Some(name), Some(target)] = pair.map(|(start, end)| analysis.place(source::Span { start, end })) {
                links.entry(name.clone()).or_default().push(target.clone());
                links.entry(target).or_default().push(name);
            }
        }
    }
    let mut found = BTreeSet::new();
    while let Some(place) = waiting.pop() {
        waiting.extend(links.remove(&place).unwrap_or_default());
        found.insert(place);
    }
    found
}

/// The declarations and uses of the name at an offset.
pub fn references(shaders: &[Shader], file: &Path, offset: usize) -> BTreeSet<Place> {
    connected(&shaders.iter().map(Shader::analyze).collect::<Vec<_>>(), file, offset)
}

impl Analysis {
    fn places_spelled(&self, name: &[u8], spans: impl Iterator<Item = source::Span>) -> Vec<(Place, bool)> {
        let mut all = Vec::new();
        for (span, file) in
            spans.filter_map(|span| Some((span, &self.unit.files[self.unit.files.containing(span.start)?])))
        {
            let text =
                file.text.get((span.start - file.base) as usize..(span.end - file.base) as usize).unwrap_or_default();
            for (_, bytes) in
                preprocess::scan(text).filter(|token| token.0 == Kind::Identifier && text[token.1.clone()] == *name)
            {
                let found = source::Span { start: span.start + bytes.start as u32, end: span.start + bytes.end as u32 };
                all.extend(
                    self.place(found).map(|place| (place, text[..bytes.start].trim_ascii_end().ends_with(b"."))),
                );
            }
        }
        all
    }

    /// Which definition each use of one leads to, in order. A renaming must change none.
    fn structure(&self) -> Vec<Option<usize>> {
        let starts: Vec<u32> = self.index.definitions.keys().copied().collect();
        let mut uses: Vec<_> =
            self.index.mentions.iter().filter_map(|own| Some((own.name.start, own.target?.start))).collect();
        uses.sort_unstable();
        uses.dedup();
        uses.into_iter().map(|(_, target)| starts.binary_search(&target).ok()).collect()
    }
}

/// Code that is not checked is renamed too if the word has no other meaning anywhere.
fn with_unchecked(analyses: &[Analysis], mut places: BTreeSet<Place>, name: &[u8], may_follow_dot: bool) -> Renaming {
    let (mut checked, mut unchecked) = (BTreeSet::new(), BTreeSet::new());
    for own in analyses {
        let mentions = own
            .index
            .mentions
            .iter()
            .map(|mention| mention.name)
            .filter(|span| (span.end - span.start) as usize == name.len());
        checked.extend(own.places_spelled(name, mentions).into_iter().map(|found| found.0));
        let found = own.places_spelled(name, own.index.inactive.iter().chain(&own.index.templates).copied());
        unchecked
            .extend(found.into_iter().filter(|&(_, follows_dot)| may_follow_dot || !follows_dot).map(|found| found.0));
    }
    let mut doubtful: Vec<Place> = unchecked.difference(&checked).cloned().collect();
    if checked.is_subset(&places) && Word::find(name).is_none() {
        places.extend(doubtful.drain(..));
    }
    Renaming { places, doubtful }
}

fn renamed(shader: &Shader, places: &BTreeSet<Place>, name: &str) -> Shader {
    let mut texts = BTreeMap::new();
    for place in places.iter().rev() {
        texts
            .entry(&place.file)
            .or_insert_with(|| shader.text(&place.file).to_vec())
            .splice(place.start..place.end, name.bytes());
    }
    let mut changed = shader.clone();
    texts.into_iter().for_each(|(file, text)| changed.buffers.open(file, text));
    changed
}

/// Checks each shader with the new name, and says why if one would not mean the same.
pub fn rename(shaders: &[Shader], file: &Path, offset: usize, new_name: &str) -> Result<Renaming, String> {
    let analyses: Vec<Analysis> = shaders.iter().map(Shader::analyze).collect();
    let (places, nothing) = (connected(&analyses, file, offset), "this is no name that the shader declares");
    let (shader, analysis) = shaders.iter().zip(&analyses).next().filter(|_| !places.is_empty()).ok_or(nothing)?;
    let text = shader.text(file);
    let (name, targets) = (&text[word_at(&text, offset)], analysis.targets(file, offset));
    let is_spelled = |place: &Place| shader.text(&place.file).get(place.start..place.end) == Some(name);
    if !places.iter().all(is_spelled) || targets.iter().any(|own| own.description.name.as_bytes() != name) {
        return Err("a macro puts this name together with `##`".to_owned());
    }
    if Kind::of(new_name.as_bytes()) != Some(Kind::Identifier) {
        return Err(format!("`{new_name}` is not an identifier"));
    }
    let may_follow_dot =
        targets.iter().any(|own| matches!(own.description.role, Role::Member | Role::Macro | Role::Function));
    let renaming = with_unchecked(&analyses, places, name, may_follow_dot);
    for (shader, before) in shaders.iter().zip(&analyses) {
        let after = renamed(shader, &renaming.places, new_name).analyze();
        if after.errors > before.errors || after.structure() != before.structure() {
            return Err(format!("with the name `{new_name}`, {} would not mean the same", shader.root.display()));
        }
    }
    Ok(renaming)
}
