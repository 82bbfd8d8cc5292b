//! Findings, grouped by their likely cause.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shader::Shader;
use crate::verdict::{Class, Finding, Signature};

const SUBJECTS_SHOWN: usize = 6;
const MESSAGE_WIDTH: usize = 300;

/// What a shader tries, and where.
#[derive(Clone)]
pub struct Label {
    pub subject: String,
    pub setting: String,
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} / {}", self.subject, self.setting)
    }
}

struct Group {
    count: usize,
    example: PathBuf,
    subjects: Vec<String>,
}

pub struct Report {
    folder: PathBuf,
    /// A line for each finding.
    list: File,
    groups: BTreeMap<Signature, Group>,
}

impl Report {
    pub fn create(folder: PathBuf) -> Result<Self> {
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { list: File::create(folder.join("findings.txt"))?, folder, groups: BTreeMap::new() })
    }

    /// Saves the shader as `name`, with the finding and its flags in closing comments.
    pub fn add(&mut self, name: &str, label: &Label, shader: &Shader, flags: &[&str], found: &Finding) -> Result<()> {
        let path = self.folder.join(format!("{name}.{}", shader.file_extension()));
        std::fs::write(&path, annotated(shader, flags, found))?;
        writeln!(self.list, "{} {} {label}: {}", found.class, path.display(), found.message)?;
        let group = self.groups.entry(found.signature());
        let group = group.or_insert_with(|| Group { count: 0, example: path, subjects: Vec::new() });
        group.count += 1;
        if !group.subjects.contains(&label.subject) {
            group.subjects.push(label.subject.clone());
        }
        Ok(())
    }

    pub fn count(&self, is_counted: impl Fn(Class) -> bool) -> usize {
        self.groups.iter().filter(|(signature, _)| is_counted(signature.class)).map(|(_, group)| group.count).sum()
    }

    /// Prints the groups of the chosen classes, the largest of each class first.
    pub fn print(&self, is_shown: impl Fn(Class) -> bool) {
        let mut groups: Vec<_> = self.groups.iter().filter(|(signature, _)| is_shown(signature.class)).collect();
        groups.sort_by_key(|(signature, group)| (signature.class, std::cmp::Reverse(group.count)));
        for (Signature { class, pattern }, group) in groups {
            println!("{class} x{}: {pattern:.MESSAGE_WIDTH$}", group.count);
            println!("    {}  ({})", group.example.display(), some_of(&group.subjects));
        }
    }

    /// As in `3 INVALID, 1 REFUSED`.
    pub fn totals(&self) -> String {
        let mut totals: BTreeMap<Class, usize> = BTreeMap::new();
        for (signature, group) in &self.groups {
            *totals.entry(signature.class).or_default() += group.count;
        }
        let totals: Vec<String> = totals.iter().map(|(class, count)| format!("{count} {class}")).collect();
        if totals.is_empty() { "no findings".to_owned() } else { totals.join(", ") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }
}

pub fn annotated(shader: &Shader, flags: &[&str], finding: &Finding) -> String {
    let flags = [&[shader.target.flag().as_str()], flags].concat().join(" ");
    format!("{}// FLAGS: {flags}\n// {}: {}\n", shader.text, finding.class, finding.message)
}

fn some_of(subjects: &[String]) -> String {
    match subjects.split_at_checked(SUBJECTS_SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => format!("{}, and {} more", shown.join(", "), rest.len()),
        _ => subjects.join(", "),
    }
}
