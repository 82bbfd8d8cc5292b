//! What cargo says of the workspace, and what it builds.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Workspace {
    pub target_folder: PathBuf,
    pub published: Vec<Package>,
}

pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub binaries: Vec<String>,
    pub version: String,
    pub has_readme: bool,
    pub has_docs_metadata: bool,
}

impl Workspace {
    pub fn read() -> Result<Self> {
        let output = stdout(crate::cargo().args(["metadata", "--locked", "--no-deps", "--format-version=1"]))?;
        let metadata: Value = serde_json::from_slice(&output)?;
        let published = items(&metadata["packages"]).filter(|package| package["publish"].is_null());
        Ok(Self {
            target_folder: text(&metadata["target_directory"])?.into(),
            published: published.map(Package::read).collect::<Result<_>>()?,
        })
    }
}

impl Package {
    fn read(package: &Value) -> Result<Self> {
        let binaries = items(&package["targets"]).filter(|target| target["kind"][0] == "bin");
        Ok(Self {
            name: text(&package["name"])?,
            folder: PathBuf::from(text(&package["manifest_path"])?).with_file_name(""),
            binaries: binaries.map(|target| text(&target["name"])).collect::<Result<_>>()?,
            version: text(&package["version"])?,
            has_readme: package["readme"].is_string(),
            has_docs_metadata: package["metadata"]["docs"]["rs"].is_object(),
        })
    }
}

/// The files that a build has made. Cargo says where they are, since its configuration can move them.
pub struct Products(pub Vec<PathBuf>);

impl Products {
    /// `arguments` start with cargo's command.
    pub fn build(arguments: &[&str]) -> Result<Self> {
        let (command, rest) = arguments.split_at(1);
        let output = stdout(
            crate::cargo().args(command).args(["--locked", "--message-format=json-render-diagnostics"]).args(rest),
        )?;
        let mut files = Vec::new();
        for message in serde_json::Deserializer::from_slice(&output).into_iter::<Value>() {
            files.extend(items(&message?["filenames"]).filter_map(|file| file.as_str().map(PathBuf::from)));
        }
        Ok(Self(files))
    }

    pub fn find(&self, name: &str) -> Result<&PathBuf> {
        self.0.iter().find(|path| path.ends_with(name)).with_context(|| format!("no {name} was built"))
    }
}

pub fn stdout(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> Result<String> {
    value.as_str().map(str::to_owned).context("cargo's metadata lacks a field")
}
