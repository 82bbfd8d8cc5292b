//! Errors and warnings as data that outlives the source.

use std::fmt;
use std::ops::Range;

use catalog::codes;
use source::{Code, Files, Span};

/// How many bytes of a long line are kept before the start of a span, and from there on.
const CONTEXT: (usize, usize) = (100, 140);

/// Whether a [`Diagnostic`] stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// There will be no module.
    Error,
    /// The shader compiles all the same.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A place in the source, as `#line` directives name it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The name of the file.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The first character, counted from 1.
    pub column: u32,
    /// How many characters of that line are meant.
    pub length: u32,
    /// The line on which the place ends.
    pub end_line: u32,
    /// The character after its last one on that line, counted from 1.
    pub end_column: u32,
    /// The name of the file that was read. It differs from [`file`](Self::file) only after a `#line` with a name.
    pub real_file: String,
    /// The whole place, as offsets into that file's bytes.
    pub bytes: Range<usize>,
    /// The line's text, clipped, and the bytes of it that are meant.
    pub(crate) excerpt: (String, Range<usize>),
}

impl Location {
    pub(crate) fn of(span: Span, files: &Files) -> Option<Self> {
        let source::Location { name, line, column } = files.locate(span.start)?;
        let file = &files[files.containing(span.start)?];
        let whole = file.line_range(file.physical_line(span.start));
        let start = ((span.start - file.base) as usize).min(whole.end);
        let end = (span.end.saturating_sub(file.base) as usize).clamp(start, whole.end);
        let length = String::from_utf8_lossy(&file.text[start..end]).chars().count() as u32;
        let excerpt = excerpt(&file.text[whole.clone()], start - whole.start..end - whole.start);
        let last = ((span.end.saturating_sub(file.base)) as usize).clamp(start, file.text.len());
        let after = files.locate(file.base + last as u32).filter(|_| last > end);
        let (end_line, end_column) = after.map_or((line, column + length), |after| (after.line, after.column));
        let (real_file, bytes) = (file.name.to_string(), file.skipped + start..file.skipped + last);
        Some(Self { file: name.to_string(), line, column, length, end_line, end_column, real_file, bytes, excerpt })
    }
}

/// The part of `line` around `marked`, fit for a terminal, and where `marked` is in it.
fn excerpt(line: &[u8], marked: Range<usize>) -> (String, Range<usize>) {
    let starts_character = |at: &usize| line.get(*at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let first = (marked.start.saturating_sub(CONTEXT.0)..marked.start).find(starts_character).unwrap_or(marked.start);
    let last =
        (marked.start..=line.len().min(marked.start + CONTEXT.1)).rfind(starts_character).unwrap_or(marked.start);
    let text = |range: Range<usize>| printable(&String::from_utf8_lossy(&line[range]));
    let before = if first > 0 { "..." } else { "" }.to_owned() + &text(first..marked.start);
    let (inside, after) = (text(marked.start..marked.end.min(last)), text(marked.end.min(last)..last));
    let ellipsis = if last < line.len() { "..." } else { "" };
    (format!("{before}{inside}{after}{ellipsis}"), before.len()..before.len() + inside.len())
}

/// A shader's text must neither steer the terminal nor break a message's line.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A second place that explains a [`Diagnostic`], such as an earlier declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub location: Location,
    /// What is there.
    pub message: String,
}

/// An error or a warning.
///
/// `Display` gives one line: `file:line:column: error[E0400]: message`. With `{:#}` it has the form that
/// tools expect of glslc: `file:line:column: error: message [E0400]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the compilation.
    pub severity: Severity,
    /// The stable number of this kind of mistake, one of those in [`code`](crate::code). Messages show it as
    /// [`code_text`](Self::code_text) does.
    pub code: u16,
    /// What is wrong.
    pub message: String,
    /// The name of the shader that was being compiled.
    pub shader: String,
    /// Where it is wrong, unless it concerns the whole shader or an option.
    pub location: Option<Location>,
    /// Related places.
    pub labels: Vec<Label>,
    /// The `#include` directives that lead to [`location`](Self::location), innermost first.
    pub included_from: Vec<Location>,
    /// Further facts.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// The code after the severity's letter, such as `E0400` or `W0304`.
    pub fn code_text(&self) -> String {
        format!("{}{:04}", if self.severity == Severity::Error { 'E' } else { 'W' }, self.code)
    }

    /// The name of the code's constant in [`code`](crate::code), such as `UNDECLARED`.
    pub fn code_name(&self) -> &'static str {
        codes::ALL.iter().find(|row| row.0.0 == self.code).map_or("", |row| row.1)
    }

    /// One line in the form that editors expect of glslang: `ERROR: 0:LINE: message`. The 0 stands for the shader itself,
    /// and any other file has its name there.
    pub fn to_glslang(&self) -> String {
        let place = self.location.as_ref().map_or(String::new(), |Location { file, line, .. }| {
            format!("{}:{line}: ", if *file == self.shader { "0" } else { file })
        });
        let labels = self.labels.iter().map(|Label { location, message }| format!(" ({location}: {message})"));
        let help = self.help.iter().map(|help| format!(" (help: {})", help.replace('\n', " ")));
        let (severity, rest) = (self.severity.to_string().to_uppercase(), labels.chain(help).collect::<String>());
        format!("{severity}: {place}{}{rest} [{}]", self.message, self.code_text())
    }

    /// An error that has no place.
    pub(crate) fn of_file(shader: String, code: Code, message: String) -> Self {
        let inner = source::Diagnostic::new(source::Severity::Error, code, Span::NOWHERE, 0, message);
        Self::resolve(inner, shader, &Files::default())
    }

    pub(crate) fn resolve(inner: source::Diagnostic, shader: String, files: &Files) -> Self {
        let severity = if inner.severity == source::Severity::Error { Severity::Error } else { Severity::Warning };
        let includer = |span: &Span| files[files.containing(span.start)?].included_at;
        let directives = std::iter::successors(includer(&inner.span), includer);
        let label =
            |label: source::Label| Some(Label { location: Location::of(label.span, files)?, message: label.message });
        Self {
            severity,
            code: inner.code.0,
            message: printable(&inner.message),
            shader,
            location: Location::of(inner.span, files),
            labels: inner.labels.into_iter().filter_map(label).collect(),
            included_from: directives.filter_map(|span| Location::of(span, files)).collect(),
            notes: inner.notes,
            help: inner.help,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(location) => location.fmt(f)?,
            None => f.write_str(&self.shader)?,
        }
        let (Self { severity, message, .. }, code) = (self, self.code_text());
        // CMake scripts probe for extensions by matching that message, and a semicolon splits their strings.
        let avoids_semicolon = f.alternate() || self.code == codes::UNKNOWN_EXTENSION.0;
        let help = match self.help.as_ref().map(|help| help.replace('\n', " ")) {
            Some(help) if avoids_semicolon => format!(" (help: {help})"),
            Some(help) => format!("; help: {help}"),
            None => String::new(),
        };
        if f.alternate() {
            write!(f, ": {severity}: {message}{help} [{code}]")
        } else {
            write!(f, ": {severity}[{code}]: {message}{help}")
        }
    }
}
