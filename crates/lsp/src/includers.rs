//! Which files of a folder may include or import another. Only names are compared, so a compilation must confirm each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use glslc_rs::ide::Buffers;

use crate::choice::{language_in_name, stage_in_name};

/// Keeps a search that starts in a home folder short.
const MOST_ENTRIES: usize = 200_000;

/// Those that tell no language.
const HEADER_ENDINGS: [&str; 6] = ["h", "inc", "inl", "glslh", "glslinc", "hlslinc"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// The file's text becomes part of the other.
    Include,
    /// It stands by itself.
    Import,
}

struct Scanned {
    /// None for an open buffer.
    modified: Option<SystemTime>,
    links: Vec<(Link, String)>,
}

#[derive(Default)]
pub struct Includers(BTreeMap<PathBuf, Scanned>);

/// The same for a file, for a path to it and for its module.
fn key(name: &str) -> String {
    name.rsplit(['/', '\\']).next().unwrap_or(name).trim_end_matches(".slang").replace('-', "_")
}

pub fn are_namesakes(one: &Path, other: &Path) -> bool {
    key(&one.to_string_lossy()) == key(&other.to_string_lossy())
}

/// `line` has at most one statement.
fn link(line: &str) -> Option<(Link, String)> {
    let line = line.trim_start_matches(['\u{FEFF}', ' ', '\t']);
    let line = line.strip_prefix("/*").and_then(|rest| rest.split_once("*/")).map_or(line, |(_, code)| code);
    let mut words =
        line.split([' ', '\t', '#', '"', '<', '>']).filter(|word| !["", "__exported", "public"].contains(word));
    let (keyword, name) = (words.next()?, words.next()?);
    let module = if line.contains('"') { name } else { name.rsplit('.').next()? };
    match keyword {
        "include" => Some((Link::Include, key(name))),
        "__include" => Some((Link::Include, key(module))),
        "import" | "__import" => Some((Link::Import, key(module))),
        _ => None,
    }
}

pub fn may_be_shader(path: &Path) -> bool {
    let is_header = path.extension().is_some_and(|ending| HEADER_ENDINGS.iter().any(|own| ending == *own));
    is_header
        || language_in_name(path).is_some()
        || path
            .extension()
            .is_some_and(|own| own != "cs" && stage_in_name(&Path::new("_").with_extension(own)).is_some())
}

impl Includers {
    /// Reads what has changed under a folder.
    pub fn scan(&mut self, folder: &Path, buffers: &Buffers) {
        let is_source = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !name.starts_with('.') && name != "target" && name != "node_modules"
        };
        self.0.retain(|path, _| path.is_file());
        let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(is_source).flatten().take(MOST_ENTRIES);
        for path in entries.map(walkdir::DirEntry::into_path).filter(|path| may_be_shader(path) && path.is_file()) {
            let modified = path.metadata().and_then(|own| own.modified()).ok().filter(|_| !buffers.is_open(&path));
            if modified.is_none() || self.0.get(&path).is_none_or(|known| known.modified != modified) {
                let links = String::from_utf8_lossy(&buffers.read(&path).unwrap_or_default())
                    .split(['\r', '\n', ';'])
                    .filter_map(link)
                    .collect();
                self.0.insert(path, Scanned { modified, links });
            }
        }
    }

    /// The files that lead to `file` through `kinds` of link, and that no other includes. Those in its folder come first.
    pub fn roots(&self, file: &Path, kinds: &[Link]) -> Vec<PathBuf> {
        let naming = |path: &Path, kinds: &[Link]| -> Vec<&PathBuf> {
            let name = key(&path.to_string_lossy());
            let names_it = |own: &Scanned| own.links.iter().any(|link| kinds.contains(&link.0) && link.1 == name);
            self.0.iter().filter(|(other, own)| *other != path && names_it(own)).map(|(other, _)| other).collect()
        };
        let (mut found, mut waiting) = (BTreeSet::new(), naming(file, kinds));
        while let Some(path) = waiting.pop() {
            if path != file && found.insert(path) {
                waiting.extend(naming(path, kinds));
            }
        }
        let is_root = |path: &&PathBuf| stage_in_name(path).is_some() || naming(path, &[Link::Include]).is_empty();
        let mut roots: Vec<PathBuf> = found.into_iter().filter(is_root).cloned().collect();
        roots.sort_by_key(|root| (stage_in_name(root).is_none(), root.parent() != file.parent()));
        roots
    }

    /// The files that `read` name, directly or not, although they have none of that name: `#if` has kept those out.
    pub fn left_out(&self, read: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
        let mut named: BTreeSet<String> = read.iter().map(|path| key(&path.to_string_lossy())).collect();
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(read));
        while let Some(path) = waiting.pop() {
            for (_, name) in self.0.get(path).into_iter().flat_map(|own| &own.links) {
                if named.insert(name.clone()) {
                    let paths = self.0.keys().filter(|other| key(&other.to_string_lossy()) == *name);
                    waiting.extend(paths.filter(|&other| found.insert(other.clone())));
                }
            }
        }
        found
    }
}
