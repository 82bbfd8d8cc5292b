//! All the places that name one thing, in all the shaders that share it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use preprocess::Kind;
use source::index::{Definition, Home, Role};

use super::context::word_at;
use super::unchecked::{Search, Unchecked, spelled_in};
use super::{Analysis, Place, Shader};

pub struct Renaming {
    pub places: BTreeSet<Place>,
    /// The same word in code that is not checked, where it may mean something else.
    pub doubtful: BTreeSet<Place>,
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
    fn files(&self) -> impl Iterator<Item = &Path> {
        self.unit.files.all().iter().filter(|own| !own.name.starts_with('<')).map(|own| Path::new(&*own.name))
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

/// Why the name cannot change, whatever the new one is.
fn obstacle(shader: &Shader, places: &BTreeSet<Place>, targets: &[&Definition], name: &[u8]) -> Option<&'static str> {
    let is_spelled = |place: &Place| shader.text(&place.file).get(place.start..place.end) == Some(name);
    if !places.iter().all(is_spelled) || targets.iter().any(|own| own.description.name.as_bytes() != name) {
        return Some("this name is put together with `##`, or across lines");
    }
    let is_function = |own: &&Definition| own.description.role == Role::Function && own.home == Home::Global;
    (name == b"main" && targets.iter().any(is_function)).then_some("`main` is an entry point by its name")
}

/// Checks each shader with the new name, and says why if one would not mean the same.
///
/// `unread` are files that may share the name under other macros or include folders.
pub fn rename(
    shaders: &[Shader],
    unread: &BTreeSet<PathBuf>,
    file: &Path,
    offset: usize,
    new_name: &str,
) -> Result<Renaming, String> {
    let analyses: Vec<Analysis> = shaders.iter().map(Shader::analyze).collect();
    let nothing = "this is no name that the shader declares, or it is in code that is not checked";
    let places = connected(&analyses, file, offset);
    let (shader, analysis) = shaders.iter().zip(&analyses).next().filter(|_| !places.is_empty()).ok_or(nothing)?;
    let text = shader.text(file);
    let name = &text[word_at(&text, offset)];
    obstacle(shader, &places, &analysis.targets(file, offset), name).map_or(Ok(()), Err)?;
    if Kind::of(new_name.as_bytes()) != Some(Kind::Identifier) {
        return Err(format!("`{new_name}` is not an identifier"));
    }
    let files: BTreeSet<&Path> = analyses.iter().flat_map(Analysis::files).collect();
    let texts = files.into_iter().map(|own| (own.to_owned(), shader.text(own))).collect();
    let search = Search { analyses: &analyses, texts, is_glsl: shader.is_glsl() };
    let Unchecked { likely, mut doubtful } = search.unchecked(&places, name, new_name.as_bytes());
    if analysis.targets(file, offset).iter().any(|own| own.home != Home::Local) {
        doubtful.extend(unread.iter().flat_map(|own| spelled_in(own, &shader.text(own), name)));
    }
    let spoiled = |places: &BTreeSet<Place>| {
        let differs = |(shader, before): &(&Shader, &Analysis)| {
            let after = renamed(shader, places, new_name).analyze();
            after.errors > before.errors || after.structure() != before.structure()
        };
        shaders.iter().zip(&analyses).find(differs).map(|own| own.0.root.display())
    };
    let all = &places | &likely;
    match spoiled(&all) {
        None => Ok(Renaming { places: all, doubtful }),
        Some(_) if !likely.is_empty() && spoiled(&places).is_none() => {
            Ok(Renaming { places, doubtful: &doubtful | &likely })
        }
        Some(root) => Err(format!("with the name `{new_name}`, {root} would not mean the same")),
    }
}
