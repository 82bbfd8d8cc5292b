//! Diagnostics with their source lines, drawn by codespan-reporting.

use std::ops::Range;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::Buffer};

use crate::{Diagnostic, Location, Severity};

/// A longer chain of includes is shown by its innermost links.
const INCLUDES_SHOWN: usize = 10;

/// Whether rendered text has colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colors {
    /// Only text.
    #[default]
    Plain,
    /// With the escape sequences of an ANSI terminal.
    Ansi,
}

impl Diagnostic {
    /// Several lines that show the source with its places marked, and then the notes and the help.
    pub fn render(&self, colors: Colors) -> String {
        let primary = self.location.iter().map(|location| (codespan::LabelStyle::Primary, location, ""));
        let secondary = self.labels.iter().map(|l| (codespan::LabelStyle::Secondary, &l.location, &*l.message));
        // `#line 0` is legal, but codespan-reporting panics on that number.
        let places: Vec<_> = primary.chain(secondary).filter(|place| place.1.line > 0).collect();
        let excerpts = Excerpts::new(places.iter().map(|place| place.1).collect());
        let labels = places.iter().filter_map(|&(style, location, message)| {
            let (file, range) = excerpts.find(location)?;
            Some(codespan::Label::new(style, file, range).with_message(message))
        });
        let severity = match self.severity {
            Severity::Error => codespan::Severity::Error,
            Severity::Warning => codespan::Severity::Warning,
        };
        let diagnostic = codespan::Diagnostic::new(severity).with_code(self.code_text()).with_message(&self.message);
        let diagnostic = diagnostic.with_labels_iter(labels).with_notes(self.footnotes());
        let mut buffer = if colors == Colors::Ansi { Buffer::ansi() } else { Buffer::no_color() };
        match term::emit_to_write_style(&mut buffer, &term::Config::default(), &excerpts, &diagnostic) {
            Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into_owned(),
            Err(_) => format!("{self}\n"),
        }
    }

    fn footnotes(&self) -> Vec<String> {
        let shader = match &self.location {
            None => Some(format!("in {}", self.shader)),
            Some(undrawn) => (undrawn.line == 0).then(|| format!("at {undrawn}")),
        };
        let includes = self.included_from.iter().take(INCLUDES_SHOWN).map(|place| format!("included from {place}"));
        let hidden = self.included_from.len().saturating_sub(INCLUDES_SHOWN);
        let hidden = (hidden > 0).then(|| format!("and from {hidden} more files"));
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let help = self.help.iter().map(|help| format!("help: {help}"));
        shader.into_iter().chain(includes).chain(hidden).chain(notes).chain(help).collect()
    }
}

/// Stands in for the source files, with only the lines that one diagnostic shows.
struct Excerpts<'a>(Vec<Excerpt<'a>>);

struct Excerpt<'a> {
    name: &'a str,
    text: String,
    /// Each line's bytes in `text`, and its number in the real file.
    lines: Vec<(Range<usize>, u32)>,
    places: Vec<(&'a Location, Range<usize>)>,
}

impl<'a> Excerpts<'a> {
    fn new(mut locations: Vec<&'a Location>) -> Self {
        locations.sort_by_key(|location| (&location.file, location.line, location.column));
        Self(locations.chunk_by(|a, b| a.file == b.file).map(Excerpt::new).collect())
    }

    fn find(&self, location: &Location) -> Option<(usize, Range<usize>)> {
        let file = self.0.iter().position(|file| file.name == location.file)?;
        Some((file, self.0[file].places.iter().find(|place| place.0 == location)?.1.clone()))
    }
}

impl<'a> Excerpt<'a> {
    fn new(locations: &[&'a Location]) -> Self {
        let mut file = Self { name: &locations[0].file, text: String::new(), lines: Vec::new(), places: Vec::new() };
        let mut start = 0;
        for &location in locations {
            let (text, marked) = &location.excerpt;
            let previous = file.places.last().map(|(previous, _)| (previous.line, &previous.excerpt.0));
            if previous != Some((location.line, text)) {
                if previous.is_some_and(|(line, _)| location.line - line > 1) {
                    // A gap of one line would be shown. Two are drawn as a break.
                    file.add_line("", 0);
                    file.add_line("", 0);
                }
                start = file.text.len();
                file.add_line(text, location.line);
            }
            file.places.push((location, start + marked.start..start + marked.end));
        }
        file
    }

    fn add_line(&mut self, text: &str, number: u32) {
        let start = self.text.len();
        self.text.extend([text, "\n"]);
        self.lines.push((start..self.text.len(), number));
    }

    fn line(&self, index: usize) -> Result<&(Range<usize>, u32), Error> {
        self.lines.get(index).ok_or(Error::LineTooLarge { given: index, max: self.lines.len() - 1 })
    }
}

impl<'a> Files<'a> for Excerpts<'_> {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(self.0[file].name)
    }

    fn source(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.0[file].text)
    }

    fn line_index(&'a self, file: usize, byte: usize) -> Result<usize, Error> {
        Ok(self.0[file].lines.partition_point(|(range, _)| range.end <= byte))
    }

    fn line_range(&'a self, file: usize, line: usize) -> Result<Range<usize>, Error> {
        Ok(self.0[file].line(line)?.0.clone())
    }

    fn line_number(&'a self, file: usize, line: usize) -> Result<usize, Error> {
        Ok(self.0[file].line(line)?.1 as usize)
    }

    fn column_number(&'a self, file: usize, _: usize, byte: usize) -> Result<usize, Error> {
        let place = self.0[file].places.iter().find(|(_, range)| range.start == byte);
        Ok(place.map_or(1, |(location, _)| location.column as usize))
    }
}
