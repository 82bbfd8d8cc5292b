//! Diagnostics on the standard error stream.

use std::io::{IsTerminal, Write};

use glslc_rs::{Colors, Diagnostic, Location};
use serde_json::{Value, json};

/// What is wrong with the command line, or with a file that is not a shader.
pub type Failure = String;

pub fn failure(failure: &Failure) -> String {
    format!("glslc-rs: error: {failure}\n")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Rich,
    Short,
    /// One line with `error: ` after the place, which is what tools look for in glslc's messages.
    Gnu,
    Json,
    /// The lines that editors expect of glslang, on the standard output.
    Glslang,
}

impl Style {
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "rich" => Some(Self::Rich),
            "short" => Some(Self::Short),
            "gnu" => Some(Self::Gnu),
            "json" => Some(Self::Json),
            "glslang" => Some(Self::Glslang),
            _ => None,
        }
    }
}

/// Without a `style`, a terminal gets the rich one and anything else the one that glslc has.
pub fn format(diagnostics: &[Diagnostic], style: Option<Style>) -> String {
    if diagnostics.is_empty() {
        return String::new();
    }
    let is_terminal = std::io::stderr().is_terminal();
    let is_plain = !is_terminal
        || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|value| value == "dumb");
    let format = |diagnostic: &Diagnostic| match style.unwrap_or(if is_terminal { Style::Rich } else { Style::Gnu }) {
        Style::Rich => diagnostic.render(if is_plain { Colors::Plain } else { Colors::Ansi }),
        Style::Short => format!("{diagnostic}\n"),
        Style::Gnu => format!("{diagnostic:#}\n"),
        Style::Glslang => diagnostic.to_glslang() + "\n",
        Style::Json => format!("{}\n", to_json(diagnostic)),
    };
    diagnostics.iter().map(format).collect()
}

fn to_json(diagnostic: &Diagnostic) -> Value {
    let place = |at: &Location| json!({ "file": at.file, "line": at.line, "column": at.column, "length": at.length });
    let labels = diagnostic.labels.iter().map(|l| json!({ "location": place(&l.location), "message": l.message }));
    json!({
        "severity": diagnostic.severity.to_string(),
        "code": diagnostic.code_text(),
        "message": diagnostic.message,
        "shader": diagnostic.shader,
        "location": diagnostic.location.as_ref().map(place),
        "labels": labels.collect::<Value>(),
        "included_from": diagnostic.included_from.iter().map(place).collect::<Value>(),
        "notes": diagnostic.notes,
        "help": diagnostic.help,
    })
}

/// If the stream is closed, the exit status is all that can be said.
pub fn print(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}
