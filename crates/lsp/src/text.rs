//! Between the protocol's URIs and UTF-16 positions, and the compiler's paths and bytes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A buffer that is no file gets a relative path, which no file has here.
pub fn path_of(uri: &Uri) -> PathBuf {
    let whole = percent_decode_str(uri.as_str()).decode_utf8_lossy();
    let path = whole.strip_prefix("file://").map(|path| match path.as_bytes() {
        [b'/', drive, b':', ..] if cfg!(windows) => format!("{}{}", drive.to_ascii_uppercase() as char, &path[2..]),
        [b'/', ..] => path.to_owned(),
        _ => format!("//{path}"),
    });
    glslc_rs::ide::without_dots(Path::new(path.as_deref().unwrap_or(&whole)))
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let rest = path.strip_prefix("//").map_or_else(|| format!("/{}", path.trim_start_matches('/')), str::to_owned);
    format!("file://{}", utf8_percent_encode(&rest, ESCAPED)).parse().ok()
}

/// A text with its lines, which end with LF, CRLF or CR.
pub struct Text {
    bytes: Arc<[u8]>,
    starts: Vec<usize>,
    /// The end of each letter that has more bytes than units, with the sum of those differences so far.
    surpluses: Vec<(usize, usize)>,
}

/// Bytes that are not UTF-8 count as the replacement character.
fn surpluses(bytes: &[u8]) -> Vec<(usize, usize)> {
    let sizes = bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = Some((chunk.invalid().len(), 1)).filter(|size| size.0 > 0);
        chunk.valid().chars().map(|letter| (letter.len_utf8(), letter.len_utf16())).chain(invalid)
    });
    let (mut end, mut sum) = (0, 0);
    let wide = sizes.filter_map(|(length, units)| {
        (end, sum) = (end + length, sum + length - units);
        (length > units).then_some((end, sum))
    });
    wide.collect()
}

impl Text {
    /// An editor does not show the byte order mark of a file that it has yet to open.
    pub fn new(bytes: Arc<[u8]>, is_open: bool) -> Self {
        let first = if !is_open && bytes.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
        let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let starts = [first].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        Self { surpluses: if bytes.is_ascii() { Vec::new() } else { surpluses(&bytes) }, bytes, starts }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Without its ending.
    fn line(&self, number: usize) -> Range<usize> {
        let start = self.starts.get(number).copied().unwrap_or(self.bytes.len());
        start..start + self.bytes[start..].iter().take_while(|byte| !matches!(byte, b'\r' | b'\n')).count()
    }

    /// A position past the end of its line is at that end.
    pub fn offset(&self, position: Position) -> usize {
        let (line, mut left) = (self.line(position.line as usize), position.character as usize);
        let text = String::from_utf8_lossy(&self.bytes[line.clone()]);
        let before = text
            .chars()
            .take_while(|letter| left.checked_sub(letter.len_utf16()).inspect(|&rest| left = rest).is_some());
        (line.start + before.map(char::len_utf8).sum::<usize>()).min(line.end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let units =
            self.units_before(offset.min(self.bytes.len())).saturating_sub(self.units_before(self.starts[line]));
        Position::new(line as u32, units as u32)
    }

    /// Counting from the line's start would make a minified shader cost the square of its length.
    fn units_before(&self, offset: usize) -> usize {
        offset - self.surpluses[..self.surpluses.partition_point(|own| own.0 <= offset)].last().map_or(0, |own| own.1)
    }

    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// The lines that start in a range and are not empty.
    pub fn lines(&self, bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let numbers = self.position(bytes.start).line as usize..self.position(bytes.end).line as usize;
        numbers.map(|number| self.line(number)).filter(|line| !line.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_on_lines_of_every_ending() {
        let source = "é😀a\r\nb\rc\n";
        let text = Text::new(source.as_bytes().into(), true);
        for (letter, line, character) in [('😀', 0, 1), ('a', 0, 3), ('b', 1, 0), ('c', 2, 0)] {
            let (offset, position) = (source.find(letter).unwrap(), Position::new(line, character));
            assert_eq!((text.position(offset), text.offset(position)), (position, offset));
        }
        assert_eq!([(0, 2), (0, 99), (9, 0)].map(|(line, unit)| text.offset(Position::new(line, unit))), [2, 7, 13]);
    }

    #[test]
    fn a_path_comes_back_from_its_uri() {
        let path = std::env::temp_dir().join("a b#é%.frag");
        assert_eq!(path_of(&uri_of(&path).unwrap()), path);
    }
}
