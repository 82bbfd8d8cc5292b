//! Source files laid end to end in one space of offsets, so that a span needs no file.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use crate::{Arena, Id};

/// A range of bytes in [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// For what has no place in any file, such as a bad option.
    pub const NOWHERE: Self = Self { start: 0, end: 0 };
}

pub type FileId = Id<File>;

/// A file's bytes. They stay in the vector that they were read into, since touching new memory is a large part of a short run.
pub type Bytes = Rc<Vec<u8>>;

/// One reading of a file. A file that is included twice is read twice, and shares its text.
#[derive(Debug)]
pub struct File {
    pub name: Rc<str>,
    pub text: Bytes,
    /// How many bytes came before the text, in a byte order mark.
    pub skipped: usize,
    /// The offset of the first byte.
    pub base: u32,
    /// The directive that brought this file in.
    pub included_at: Option<Span>,
    line_starts: OnceCell<Vec<u32>>,
    renumberings: Vec<Renumbering>,
}

/// After the line that holds `offset`, lines are counted, and perhaps named, differently.
#[derive(Debug)]
struct Renumbering {
    offset: u32,
    line: u32,
    name: Option<Rc<str>>,
}

/// A place as a person names it. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub name: Rc<str>,
    pub line: u32,
    pub column: u32,
}

impl File {
    /// Lines end with LF, CRLF or a lone CR.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let text = &self.text[..];
            let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line that holds `offset`, counted from 0 and ignoring renumbering.
    pub fn physical_line(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset - self.base) as u32 - 1
    }

    /// The column of `offset` in bytes, from 1.
    pub fn byte_column(&self, offset: u32) -> u32 {
        offset - self.base - self.line_starts()[self.physical_line(offset) as usize] + 1
    }

    /// The bytes of a physical line within `text`, without its ending.
    pub fn line_range(&self, physical_line: u32) -> Range<usize> {
        let start = self.line_starts()[physical_line as usize] as usize;
        start..memchr::memchr2(b'\n', b'\r', &self.text[start..]).map_or(self.text.len(), |length| start + length)
    }

    /// The name and line that `offset` goes by.
    pub fn line(&self, offset: u32) -> (&Rc<str>, u32) {
        let physical = self.physical_line(offset);
        let line_start = self.base + self.line_starts()[physical as usize];
        let before = &self.renumberings[..self.renumberings.partition_point(|r| r.offset < line_start)];
        let Some(last) = before.last() else { return (&self.name, physical + 1) };
        let lines_since = physical - self.physical_line(last.offset) - 1;
        (last.name.as_ref().unwrap_or(&self.name), last.line.wrapping_add(lines_since))
    }

    /// Gives the line after the one that holds `offset` a new number, and perhaps a new name.
    pub fn renumber(&mut self, offset: u32, line: u32, name: Option<Rc<str>>) {
        let name = name.or_else(|| self.renumberings.last()?.name.clone());
        self.renumberings.push(Renumbering { offset, line, name });
    }
}

/// How far back a file with the same text is looked for.
const RECENT_FILES: usize = 32;

#[derive(Debug, Default)]
pub struct Files(Arena<File>);

impl Files {
    pub fn add(&mut self, name: Rc<str>, text: impl Into<Bytes>, included_at: Option<Span>) -> FileId {
        let text = text.into();
        let base = self.total_len() as u32 + 1;
        let (line_starts, renumberings) = Default::default();
        let mut recent = self.all().iter().rev().take(RECENT_FILES);
        let text = recent.find(|file| file.text == text).map_or(text, |file| file.text.clone());
        self.0.add(File { name, text, skipped: 0, base, included_at, line_starts, renumberings })
    }

    /// How many offsets are taken. Callers keep this below `u32::MAX`.
    pub fn total_len(&self) -> usize {
        self.0.values().last().map_or(0, |last| last.base as usize + last.text.len())
    }

    pub fn all(&self) -> &[File] {
        self.0.values()
    }

    /// The file that holds `offset`; none for [`Span::NOWHERE`].
    pub fn containing(&self, offset: u32) -> Option<FileId> {
        self.all().partition_point(|file| file.base <= offset).checked_sub(1).map(Id::new)
    }

    pub fn locate(&self, offset: u32) -> Option<Location> {
        let file = &self[self.containing(offset)?];
        let (name, line) = file.line(offset);
        let start = file.line_starts()[file.physical_line(offset) as usize] as usize;
        let before = &file.text[start..(offset - file.base) as usize];
        let column = String::from_utf8_lossy(before).chars().count() as u32 + 1;
        Some(Location { name: name.clone(), line, column })
    }
}

impl std::ops::Index<FileId> for Files {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.0[id]
    }
}

impl std::ops::IndexMut<FileId> for Files {
    fn index_mut(&mut self, id: FileId) -> &mut File {
        &mut self.0[id]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locations_follow_every_line_ending_and_renumbering() {
        let mut files = Files::default();
        files.add("first".into(), b"x".to_vec(), None);
        let id = files.add("second".into(), "a\r\nb\ré c\nd".as_bytes().to_vec(), None);
        let base = files[id].base;
        let place = |files: &Files, at| files.locate(base + at).map(|l| (l.name.to_string(), l.line, l.column));
        assert_eq!(place(&files, 3), Some(("second".into(), 2, 1)));
        assert_eq!(place(&files, 8), Some(("second".into(), 3, 3)));
        files[id].renumber(base + 3, 40, Some("other".into()));
        assert_eq!(place(&files, 10), Some(("other".into(), 41, 1)));
        assert_eq!(files.locate(Span::NOWHERE.start), None);
    }
}
