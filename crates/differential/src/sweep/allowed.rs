//! The findings that are deliberate. `allowed.txt` describes its format.

use std::path::Path;

use anyhow::{Context, Result};

use crate::report::Label;

pub struct AllowList {
    patterns: Vec<String>,
}

impl AllowList {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?)
    }

    fn parse(text: &str) -> Result<Self> {
        let pattern = |line: &str| {
            let (pattern, _reason) = line.split_once(" # ").with_context(|| format!("no reason is given: {line}"))?;
            Ok(pattern.trim_end().to_owned())
        };
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        Ok(Self { patterns: lines.map(pattern).collect::<Result<_>>()? })
    }

    pub fn covers(&self, label: &Label, message: &str) -> bool {
        let text = format!("{label}: {message}");
        self.patterns.iter().any(|pattern| matches(pattern, &text))
    }
}

fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    (0..=text.len()).filter_map(|skipped| text.get(skipped..)).any(|rest| matches(pattern, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_covers_only_what_it_matches() {
        let list = AllowList::parse("# comment\nflat / local*: *not apply* # nonsense").unwrap();
        let label = |subject: &str| Label { subject: subject.to_owned(), setting: "local, frag".to_owned() };
        assert!(list.covers(&label("flat"), "it does not apply here"));
        assert!(!list.covers(&label("smooth"), "it does not apply here"));
        assert!(!list.covers(&label("flat"), "it is repeated"));
    }

    #[test]
    fn a_pattern_needs_a_reason() {
        assert!(AllowList::parse("flat / *").is_err());
    }
}
