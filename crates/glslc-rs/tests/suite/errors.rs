//! Each shader in `testdata/errors` must get exactly the diagnostics that its comments announce.
//!
//! `//~ ERROR words` or `//~ WARNING words` stands for one diagnostic on its line, whose code and
//! message hold each of the words. Each `^` after the `~` moves it up a line.
//!
//! The whole output must also equal the `.stderr` file beside the shader. `BLESS=1` rewrites those
//! files but never the comments, so blessing cannot hide a lost error.

use anyhow::{Context, Result, bail, ensure};
use testkit::{Shader, check_each, compile};

use crate::COMPILER;

#[test]
fn diagnostics_match_annotations_and_snapshots() {
    check_each("errors", |shader| {
        let annotations = annotations(&shader.source)?;
        ensure!(!annotations.is_empty(), "the shader has no annotation");
        let outcome = compile(COMPILER, shader, &["--diagnostics-format=short"])?;
        let mismatches = mismatches(&annotations, &outcome.stderr);
        ensure!(mismatches.is_empty(), "{}", mismatches.join("\n"));

        let must_fail = annotations.iter().any(|annotation| annotation.severity == "error");
        ensure!(outcome.status.code() == Some(must_fail.into()), "the compiler ended with {}", outcome.status);
        ensure!(outcome.module.is_none() == must_fail, "there must be an output file exactly if there is no error");
        check_snapshot(shader, &outcome.stderr)
    });
}

/// An annotation, or a line of the compiler's output.
#[derive(Debug)]
pub struct Report<'a> {
    line: usize,
    pub severity: &'a str,
    text: &'a str,
}

impl<'a> Report<'a> {
    /// Reads `file:line:column: severity[code]: message`.
    fn from_output(output: &'a str) -> Option<Self> {
        let (place, rest) = output.split_once(": ")?;
        let (severity, text) = rest.split_once('[')?;
        let [_file, line, column] = place.split(':').collect::<Vec<_>>()[..] else { return None };
        column.parse::<usize>().ok()?;
        Some(Self { line: line.parse().ok()?, severity, text })
    }

    fn announces(&self, diagnostic: &Report) -> bool {
        (self.line, self.severity) == (diagnostic.line, diagnostic.severity)
            && self.text.split_whitespace().all(|word| diagnostic.text.contains(word))
    }
}

pub fn annotations(source: &str) -> Result<Vec<Report<'_>>> {
    let mut annotations = Vec::new();
    for (number, line) in (1usize..).zip(source.lines()) {
        let Some((_, comment)) = line.split_once("//~") else { continue };
        let rest = comment.trim_start_matches('^');
        let (severity, text) = match rest.trim().split_once(' ') {
            Some(("ERROR", text)) => ("error", text),
            Some(("WARNING", text)) => ("warning", text),
            _ => bail!("line {number}: expected ERROR or WARNING, and some text"),
        };
        annotations.push(Report { line: number.saturating_sub(comment.len() - rest.len()), severity, text });
    }
    Ok(annotations)
}

pub fn mismatches(annotations: &[Report], stderr: &str) -> Vec<String> {
    let mut unmet: Vec<&Report> = annotations.iter().collect();
    let mut mismatches = Vec::new();
    for output in stderr.lines() {
        let diagnostic = Report::from_output(output);
        match diagnostic.and_then(|diagnostic| unmet.iter().position(|annotation| annotation.announces(&diagnostic))) {
            Some(index) => _ = unmet.remove(index),
            None => mismatches.push(format!("unexpected: {output}")),
        }
    }
    let describe = |Report { line, severity, text }: &Report| format!("missing on line {line}: {severity} {text}");
    mismatches.extend(unmet.into_iter().map(describe));
    mismatches
}

fn check_snapshot(shader: &Shader, stderr: &str) -> Result<()> {
    let path = shader.sibling("stderr");
    if std::env::var_os("BLESS").is_some_and(|value| value == "1") {
        return Ok(std::fs::write(path, stderr)?);
    }
    let snapshot = std::fs::read_to_string(path).context("no snapshot: run with BLESS=1")?;
    ensure!(snapshot == stderr, "the output changed (BLESS=1 accepts it) from\n{snapshot}to\n{stderr}");
    Ok(())
}

#[test]
fn each_annotation_needs_one_diagnostic_of_its_own() {
    let annotations = annotations("a = b;\n//~^ ERROR E0400 `b`\n").unwrap();
    let right = "x.comp:1:5: error[E0400]: `b` is not declared\n";
    assert_eq!(mismatches(&annotations, right), [""; 0]);
    assert_eq!(mismatches(&annotations, ""), ["missing on line 1: error E0400 `b`"]);
    assert_eq!(mismatches(&annotations, &right.repeat(2)).len(), 1);
    for (from, to) in [(":1:", ":2:"), ("error", "warning"), ("E0400", "E0401"), ("`b`", "`a`")] {
        assert_eq!(mismatches(&annotations, &right.replace(from, to)).len(), 2, "{to}");
    }
}
