//! Files, their text, and places in them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use source::File;
use spirv::{NonsemanticShaderDebuginfo100Op as Info, Op as Spv, SourceLanguage};

use super::{DebugLevel, Debugger};
use crate::declare::Declarations;
use crate::section::{LONGEST_INSTRUCTION, Section};

/// How much text fits in one instruction, beside its other operands.
const LONGEST_PIECE: usize = 4 * (LONGEST_INSTRUCTION - 8);
const DEBUG_INFO_VERSION: u32 = 100;
const DWARF_VERSION: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// An `OpString` for `OpLine`, or else a `DebugSource`.
    pub source: u32,
    pub line: u32,
    /// In bytes, from 1.
    pub column: u32,
}

#[derive(Default)]
pub struct Sources {
    /// By name, and by whether lines count as they do in the file's text, which `#line` can change.
    ids: FxHashMap<(Rc<str>, bool), u32>,
    pub section: Section,
}

/// A file's text as SPIR-V can hold it, with each line ending in a line feed.
fn text_of(file: &File) -> String {
    let text = String::from_utf8_lossy(&file.text).replace('\0', " ");
    let has_lone_return = text.match_indices('\r').any(|(at, _)| !text[at..].starts_with("\r\n"));
    if has_lone_return { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Always gives a first piece, and never cuts a character.
fn pieces(text: &str) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (piece, after) = (0..=LONGEST_PIECE.min(text.len())).rev().find_map(|at| text.split_at_checked(at))?;
        rest = Some(after).filter(|after| !after.is_empty());
        Some(piece.as_bytes())
    })
}

impl Debugger<'_> {
    pub(super) fn declare_sources(&mut self, out: &mut Declarations, language: (SourceLanguage, u32)) {
        let main = self.options.main;
        let included = self.options.files.all().iter().filter(|file| file.included_at.is_some());
        for file in [main].into_iter().chain(included) {
            if self.sources.ids.contains_key(&(file.name.clone(), true)) {
                continue;
            }
            let id = match self.options.level {
                DebugLevel::Lines => self.plain_source(out, file, language),
                DebugLevel::NonSemantic { embeds_source: true } => self.source_with_text(out, file),
                DebugLevel::NonSemantic { embeds_source: false } => self.source_by_name(out, &file.name),
            };
            self.sources.ids.insert((file.name.clone(), true), id);
        }
        if self.is_non_semantic() {
            let [version, dwarf, language] =
                [DEBUG_INFO_VERSION, DWARF_VERSION, language.0 as u32].map(|word| out.uint(word));
            let source = self.sources.ids[&(main.name.clone(), true)];
            self.unit = self.declare(out, Info::DebugCompilationUnit, &[version, dwarf, source, language]);
        }
    }

    fn plain_source(&mut self, out: &mut Declarations, file: &File, (language, version): (SourceLanguage, u32)) -> u32 {
        let name = self.source_by_name(out, &file.name);
        for (index, piece) in pieces(&text_of(file)).enumerate() {
            match index {
                0 => self.sources.section.add_with_text(Spv::Source, &[language as u32, version, name], piece),
                _ => self.sources.section.add_with_text(Spv::SourceContinued, &[], piece),
            }
        }
        name
    }

    fn source_with_text(&mut self, out: &mut Declarations, file: &File) -> u32 {
        let name = self.string(out, file.name.as_bytes());
        let texts: Vec<u32> = pieces(&text_of(file)).map(|piece| self.string(out, piece)).collect();
        let id = self.declare(out, Info::DebugSource, &[name, texts[0]]);
        texts[1..].iter().for_each(|&text| _ = self.declare(out, Info::DebugSourceContinued, &[text]));
        id
    }

    fn source_by_name(&mut self, out: &mut Declarations, name: &str) -> u32 {
        let name = self.string(out, name.as_bytes());
        if self.is_non_semantic() { self.declare_shared(out, Info::DebugSource, &[name]) } else { name }
    }

    pub(super) fn place(&mut self, out: &mut Declarations, at: u32) -> Place {
        let (files, offset) = (self.options.files, (self.options.offset_of)(out.module.debug.token(at)));
        let file = files.containing(offset).map_or(self.options.main, |id| &files[id]);
        let offset = offset.max(file.base);
        let (name, line) = file.line(offset);
        let key = (name.clone(), *name == file.name && line == file.physical_line(offset) + 1);
        let source = self.sources.ids.get(&key).copied().unwrap_or_else(|| self.source_by_name(out, name));
        self.sources.ids.insert(key, source);
        // `#line 0` is legal, but SPIR-V counts from 1.
        Place { source, line: line.max(1), column: file.byte_column(offset) }
    }

    /// The operands for a source, a line and a column.
    pub(super) fn place_operands(&mut self, out: &mut Declarations, at: u32) -> [u32; 3] {
        let Place { source, line, column } = self.place(out, at);
        [source, out.uint(line), out.uint(column)]
    }
}
