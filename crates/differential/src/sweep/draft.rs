//! A small shader under construction. It adds the `#extension` lines, and what its stage cannot do without.

use std::fmt::Write;

use catalog::{BuiltinType, Dialect, Extension, ExtensionSet, Gate, Missing, Profile, Stage, Version, Word};
use fastrand::Rng;

use super::Case;
use crate::report::Label;
use crate::shader::{Shader, Target};

pub const DESKTOP: Version = Version { number: 460, profile: Profile::Core };
pub const ES: Version = Version { number: 320, profile: Profile::Es };

pub fn stages() -> impl Iterator<Item = Stage> + Clone {
    Stage::ALL.into_iter().map(|(stage, ..)| stage)
}

/// The targets that have the stage.
pub fn targets(stage: Stage) -> &'static [Target] {
    let is_recent = stage.traces_rays() || matches!(stage, Stage::Task | Stage::Mesh);
    &Target::ALL[if is_recent { Target::Vulkan1_2 as usize } else { 0 }..]
}

/// Whether the statements of a draft can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Main,
    Uncalled,
}

#[derive(Clone)]
pub struct Draft {
    dialect: Dialect,
    target: Target,
    reach: Reach,
    globals: String,
    statements: String,
}

impl Draft {
    pub fn new(stage: Stage, target: Target) -> Self {
        let extensions = ExtensionSet::default();
        let dialect = Dialect { version: DESKTOP, stage, target: target.in_catalog(), extensions };
        Self { dialect, target, reach: Reach::Main, globals: String::new(), statements: String::new() }
    }

    pub fn for_any_target(stage: Stage, random: &mut Rng) -> Self {
        let targets = targets(stage);
        Self::new(stage, targets[random.usize(..targets.len())])
    }

    pub fn with_version(mut self, version: Version) -> Self {
        self.dialect.version = version;
        self
    }

    pub fn with_reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    pub fn enable(&mut self, extension: Extension) {
        self.dialect.extensions.set(extension, true);
    }

    pub fn enable_named(&mut self, name: &str) {
        self.enable(Word::find(name.as_bytes()).and_then(Word::extension).expect("the catalog has the extension"));
    }

    /// Enables extensions that open one of the gates, and says whether that worked. If the stage or target is
    /// the obstacle it enables those that would work elsewhere, since the reference may not share our limits.
    pub fn open(&mut self, gates: &[Gate]) -> bool {
        let here = self.dialect;
        let others = [here.target, Target::Vulkan1_4.in_catalog(), Target::OpenGl.in_catalog()].into_iter();
        let elsewhere = others.flat_map(|target| stages().map(move |stage| Dialect { stage, target, ..here }));
        if let Some(opened) = [here].into_iter().chain(elsewhere).find_map(|dialect| opened(gates, dialect)) {
            self.dialect.extensions = opened.extensions;
        }
        gates.iter().any(|gate| gate.is_open(&self.dialect))
    }

    /// Enables an extension that provides the stage, unless one is enabled already.
    pub fn open_stage(&mut self) {
        self.open(&self.dialect.stage.models().map(|model| model.gate).collect::<Vec<_>>());
    }

    /// Enables what a keyword needs, and says whether it can be used.
    pub fn open_keyword(&mut self, keyword: &str) -> bool {
        let rows = Word::find(keyword.as_bytes()).map_or(&[][..], Word::keywords);
        self.open(&rows.iter().map(|row| row.gate).collect::<Vec<_>>())
    }

    /// Enables what it takes to compute with the type, and returns its name.
    pub fn type_name(&mut self, ty: BuiltinType) -> String {
        if let Some(numeric) = ty.as_numeric() {
            self.open(&[numeric.scalar.arithmetic_gate()]);
        }
        let name = ty.to_string();
        self.open_keyword(&name);
        name
    }

    pub fn global(&mut self, text: impl AsRef<str>) {
        append_line(&mut self.globals, "", text.as_ref());
    }

    pub fn statement(&mut self, text: impl AsRef<str>) {
        append_line(&mut self.statements, "    ", text.as_ref());
    }

    pub fn finish(mut self, subject: &str, place: &str) -> Case {
        self.open_stage();
        let shader = Shader { stage: self.dialect.stage, target: self.target, text: self.text() };
        let reach = if self.reach == Reach::Uncalled { ", uncalled" } else { "" };
        let (stage, target, version) = (shader.file_extension(), self.target.name(), self.version_name());
        let setting = format!("{place}{reach}, {stage}, {target}, {version}");
        Case { label: Label { subject: subject.to_owned(), setting }, shader }
    }

    fn version_name(&self) -> String {
        format!("{}{}", self.dialect.version.number, if self.dialect.version.is_es() { " es" } else { "" })
    }

    fn text(&self) -> String {
        let mut text = format!("#version {}\n", self.version_name());
        for extension in self.dialect.extensions.iter() {
            append_line(&mut text, "", &format!("#extension {} : enable", extension.name()));
        }
        if self.dialect.version.is_es() {
            append_line(&mut text, "", "precision highp float;");
        }
        append_line(&mut text, "", stage_settings(self.dialect.stage));
        let Self { globals, statements, .. } = self;
        match self.reach {
            Reach::Main => format!("{text}{globals}void main() {{\n{statements}}}\n"),
            Reach::Uncalled => format!("{text}{globals}void uncalled() {{\n{statements}}}\nvoid main() {{}}\n"),
        }
    }
}

fn opened(gates: &[Gate], mut dialect: Dialect) -> Option<Dialect> {
    let is_open = |dialect: &Dialect| gates.iter().any(|gate| gate.is_open(dialect));
    if !is_open(&dialect) {
        for &extension in Missing::explain(gates.iter().copied(), &dialect).extensions.first()? {
            dialect.extensions.set(extension, true);
        }
    }
    is_open(&dialect).then_some(dialect)
}

fn stage_settings(stage: Stage) -> &'static str {
    match stage {
        Stage::TessControl => "layout(vertices = 3) out;",
        Stage::TessEvaluation => "layout(triangles) in;",
        Stage::Geometry => "layout(triangles) in;\nlayout(points, max_vertices = 3) out;",
        Stage::Mesh => "layout(triangles, max_vertices = 3, max_primitives = 3) out;",
        _ => "",
    }
}

fn append_line(text: &mut String, indent: &str, line: &str) {
    if !line.is_empty() {
        writeln!(text, "{indent}{line}").expect("a string takes any text");
    }
}
