//! Test shaders, and the directives in their comments.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

const STAGES: [&str; 14] = [
    "vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh", "rgen", "rint", "rahit", "rchit", "rmiss", "rcall",
];
const OTHER_LANGUAGES: [&str; 2] = ["hlsl", "slang"];

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crates/")
}

pub struct Shader {
    pub path: PathBuf,
    /// The path below the folder that was searched.
    pub name: String,
    pub source: String,
}

impl Shader {
    /// The files below `folder` that name a stage and have `filter` in their name. Finding none is an error.
    pub fn find(folder: &Path, filter: &str) -> Result<Vec<Self>> {
        let mut shaders = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            if names_stage(&path) && path.is_file() && name.contains(filter) {
                let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
                shaders.push(Self { path, name, source: String::from_utf8_lossy(&bytes).into_owned() });
            }
        }
        ensure!(!shaders.is_empty(), "no shader in {} matches {filter:?}", folder.display());
        Ok(shaders)
    }

    pub fn is_glsl(&self) -> bool {
        !ends_in(&self.path, &OTHER_LANGUAGES)
    }

    /// The stage that a name such as `a.frag.hlsl` gives, which glslc does not read from it.
    pub fn inner_stage(&self) -> Option<&str> {
        self.name.rsplit('.').nth(1).filter(|_| !self.is_glsl())
    }

    /// The words of all `// KEY: ...` comments, in order.
    pub fn directive(&self, key: &str) -> Vec<&str> {
        let marker = format!("// {key}:");
        let comments = self.source.lines().filter_map(|line| line.split_once(&marker));
        comments.flat_map(|(_, words)| words.split_whitespace()).collect()
    }

    pub fn flags(&self) -> Vec<&str> {
        self.directive("FLAGS")
    }

    /// Where the reference compiler's module is kept.
    pub fn recording(&self) -> PathBuf {
        self.sibling("spv")
    }

    /// The shader's path with one more ending.
    pub fn sibling(&self, ending: &str) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push(format!(".{ending}"));
        path.into()
    }
}

/// As `a.comp` and `a.comp.slang` do. The other files are there to be included or imported.
fn names_stage(path: &Path) -> bool {
    ends_in(path, &STAGES) || ends_in(path, &OTHER_LANGUAGES) && ends_in(&path.with_extension(""), &STAGES)
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own == *ending))
}

/// Runs `check` on each shader in `testdata/<suite>`, or on those whose name has the text of `SHADER`.
///
/// # Panics
/// After all have run, if any failed.
pub fn check_each(suite: &str, check: impl Fn(&Shader) -> Result<()>) {
    let filter = std::env::var("SHADER").unwrap_or_default();
    let shaders = Shader::find(&repository().join("testdata").join(suite), &filter).unwrap();
    let report = |shader| check(shader).err().map(|error| format!("--- {suite}/{}\n{error:#}\n", shader.name));
    let failures: Vec<String> = shaders.iter().filter_map(report).collect();
    assert!(failures.is_empty(), "\n{}\n{} of {} shaders failed", failures.join("\n"), failures.len(), shaders.len());
}
