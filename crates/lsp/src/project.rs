//! The project file, which says how shaders are compiled. Every later release must read each version of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glslc_rs::{Compiler, GlslVersion, Language, Lint, Stage, Target};
use serde::Deserialize;

pub const FILE_NAME: &str = "glslc-rs.toml";
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    shaders: Vec<Section>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Section {
    files: Option<Vec<String>>,
    target: Option<String>,
    defines: BTreeMap<String, Replacement>,
    include: Vec<PathBuf>,
    language: Option<String>,
    stage: Option<String>,
    entry_point: Option<String>,
    default_version: Option<String>,
    relaxed: Option<bool>,
    auto_bind: Option<bool>,
    hlsl_16bit_types: Option<bool>,
    allow: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or an integer")]
enum Replacement {
    Text(String),
    Number(i64),
}

/// What the project says of one file. What it leaves open is guessed.
#[derive(Clone, Default)]
pub struct Settings {
    /// With all options but those below.
    pub compiler: Compiler,
    pub include_dirs: Vec<PathBuf>,
    pub target: Option<Target>,
    pub language: Option<Language>,
    pub stage: Option<Stage>,
    pub default_version: Option<GlslVersion>,
}

/// The nearest project file in the folders above a file.
pub fn find(shader: &Path) -> Option<PathBuf> {
    shader
        .ancestors()
        .skip(1)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(FILE_NAME))
        .find(|file| file.is_file())
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error(transparent)]
    Malformed(#[from] toml::de::Error),
    #[error("it has version {0}, and this server reads version {VERSION}")]
    Version(u32),
    #[error("there is no {what} `{name}`")]
    Unknown { what: &'static str, name: String },
    #[error("`{0}`: {1}")]
    Pattern(String, glob::PatternError),
}

pub fn settings(shader: &Path) -> Result<Settings, String> {
    let Some(file) = find(shader) else { return Ok(Settings::default()) };
    read(&file, shader).map_err(|problem| format!("{} is ignored: {problem}", file.display()))
}

fn read(file: &Path, shader: &Path) -> Result<Settings, Problem> {
    let (text, folder) = (std::fs::read_to_string(file)?, file.parent().unwrap_or(file));
    let Header { version } = toml::from_str(&text)?;
    if version != VERSION {
        return Err(Problem::Version(version));
    }
    let file: File = toml::from_str(&text)?;
    let mut settings = Settings::default();
    for section in &file.shaders {
        // A mistake is reported whichever file is open.
        let changed = section.apply(settings.clone(), folder)?;
        if section.matches(shader.strip_prefix(folder).unwrap_or(shader))? {
            settings = changed;
        }
    }
    Ok(settings)
}

fn named<T>(name: Option<&String>, what: &'static str, find: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Problem> {
    name.map(|name| find(name).ok_or_else(|| Problem::Unknown { what, name: name.clone() })).transpose()
}

impl Section {
    fn matches(&self, relative: &Path) -> Result<bool, Problem> {
        let options = glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        self.files.iter().flatten().try_fold(self.files.is_none(), |found, text| {
            let pattern = glob::Pattern::new(text.trim_start_matches("./"))
                .map_err(|error| Problem::Pattern(text.clone(), error))?;
            Ok(found || pattern.matches_path_with(relative, options))
        })
    }

    fn apply(&self, earlier: Settings, folder: &Path) -> Result<Settings, Problem> {
        let mut compiler = self.defines.iter().fold(earlier.compiler, |compiler, (name, value)| match value {
            Replacement::Text(text) => compiler.define(name, text),
            Replacement::Number(number) => compiler.define(name, number.to_string()),
        });
        compiler = self.entry_point.iter().fold(compiler, Compiler::source_entry_point);
        compiler = self.relaxed.into_iter().fold(compiler, Compiler::relaxed_rules);
        compiler =
            self.auto_bind.into_iter().fold(compiler, |own, on| own.auto_bind_uniforms(on).auto_map_locations(on));
        compiler = self.hlsl_16bit_types.into_iter().fold(compiler, Compiler::hlsl_16bit_types);
        for name in &self.allow {
            compiler = named(Some(name), "lint", Lint::from_name)?
                .into_iter()
                .fold(compiler, |own, lint| own.lint(lint, false));
        }
        Ok(Settings {
            compiler,
            include_dirs: earlier
                .include_dirs
                .into_iter()
                .chain(self.include.iter().map(|dir| folder.join(dir)))
                .collect(),
            target: named(self.target.as_ref(), "target", Target::from_name)?.or(earlier.target),
            language: named(self.language.as_ref(), "language", Language::from_name)?.or(earlier.language),
            stage: named(self.stage.as_ref(), "stage", Stage::from_name)?.or(earlier.stage),
            default_version: named(self.default_version.as_ref(), "version", GlslVersion::from_name)?
                .or(earlier.default_version),
        })
    }
}
