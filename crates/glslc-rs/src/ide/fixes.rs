//! The edits that a diagnostic's advice asks for. They are read from its words, which the tests hold to these forms.

use std::ops::Range;

use preprocess::Kind;

use super::context::word_at;
use crate::{Diagnostic, Lint, Severity, code};

pub struct Fix {
    pub title: String,
    pub bytes: Range<usize>,
    pub replacement: String,
}

/// What stands between backquotes.
fn quoted(advice: &str) -> impl Iterator<Item = &str> {
    advice.split('`').skip(1).step_by(2)
}

/// The directives at the top of a text, each with its name and its bytes.
fn leading_directives(text: &[u8]) -> Vec<(&[u8], Range<usize>)> {
    let tokens: Vec<_> =
        preprocess::scan(text).filter(|token| !matches!(token.0, Kind::Comment | Kind::Invalid)).collect();
    let lines = tokens.split(|token| token.0 == Kind::Newline).filter(|line| !line.is_empty());
    let directive = |line: &[(Kind, Range<usize>)]| match line {
        [(Kind::Hash, hash), (_, name), ..] => Some((&text[name.clone()], hash.start..line[line.len() - 1].1.end)),
        _ => None,
    };
    lines.map_while(directive).collect()
}

fn newline(text: &[u8]) -> &'static str {
    if memchr::memmem::find(text, b"\r\n").is_some() { "\r\n" } else { "\n" }
}

/// Adds a line after the first run of `#version` and `#extension`, which no condition is round.
fn add_at_top(text: &[u8], lines: &[&str]) -> Fix {
    let header =
        leading_directives(text).into_iter().take_while(|own| matches!(own.0, b"version" | b"extension")).last();
    let (title, newline) = (format!("Add `{}`", lines.join("` and `")), newline(text));
    let end = header
        .map(|own| memchr::memchr2(b'\r', b'\n', &text[own.1.end..]).map_or(text.len(), |length| own.1.end + length));
    match end {
        Some(end) => Fix { title, bytes: end..end, replacement: format!("{newline}{}", lines.join(newline)) },
        None => Fix { title, bytes: 0..0, replacement: lines.join(newline) + newline },
    }
}

fn allow(text: &[u8], at: usize, lint: Lint) -> Fix {
    let start = memchr::memrchr2(b'\r', b'\n', &text[..at]).map_or(0, |end| end + 1);
    let indent = &text[start..text.len() - text[start..].trim_ascii_start().len()];
    let replacement =
        format!("{}#pragma lint allow({}){}", String::from_utf8_lossy(indent), lint.name(), newline(text));
    Fix { title: format!("Allow `{}` here", lint.name()), bytes: start..start, replacement }
}

/// `text` is that of the file that the diagnostic is in. The likeliest fix comes first.
pub fn fixes(diagnostic: &Diagnostic, text: &[u8]) -> Vec<Fix> {
    let Some(bytes) =
        diagnostic.location.as_ref().map(|place| place.bytes.clone()).filter(|bytes| bytes.end <= text.len())
    else {
        return Vec::new();
    };
    let (help, mut all) = (diagnostic.help.as_deref().unwrap_or_default(), Vec::new());
    let is_written_here = word_at(text, bytes.start) == bytes && diagnostic.labels.is_empty();
    if let Some(name) = quoted(help).next().filter(|_| help.contains("did you mean") && is_written_here) {
        all.push(Fix { title: format!("Change to `{name}`"), bytes: bytes.clone(), replacement: name.to_owned() });
    }
    let lines: Vec<&str> =
        quoted(help).filter(|line| line.starts_with("#extension ") || line.starts_with("precision ")).collect();
    all.extend((help.starts_with("add ") && !lines.is_empty()).then(|| add_at_top(text, &lines)));
    let is_gated = [code::NEEDS_EXTENSION, code::NEEDS_VERSION].contains(&diagnostic.code)
        && diagnostic.message.contains(" needs ");
    let version = quoted(&diagnostic.message).find(|own| is_gated && own.starts_with("#version "));
    if let Some((version, (_, line))) =
        version.zip(leading_directives(text).into_iter().find(|own| own.0 == b"version"))
    {
        let profile = if text[line.clone()].ends_with(b"compatibility") { " compatibility" } else { "" };
        all.push(Fix {
            title: format!("Change to `{version}`"),
            bytes: line,
            replacement: format!("{version}{profile}"),
        });
    }
    if let Some(label) = diagnostic.labels.iter().find(|label| label.message.starts_with("a `;` may be missing")) {
        let end = label.location.bytes.end;
        all.push(Fix { title: "Add `;`".to_owned(), bytes: end..end, replacement: ";".to_owned() });
    }
    let lint = Lint::all().find(|lint| lint.code() == diagnostic.code && diagnostic.severity == Severity::Warning);
    all.extend(lint.map(|lint| allow(text, bytes.start, lint)));
    all
}
