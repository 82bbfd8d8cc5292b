//! The ways in which a file may be meant to be compiled, where no project file says.

use std::path::Path;

use glslc_rs::ide::{Buffers, Shader};
use glslc_rs::{GlslVersion, Language, Stage, Target, Warnings};

use crate::project::Settings;

/// The endings and suffixes that OpenGL and Direct3D projects use.
const SHORT_NAMES: [(&[&str], Stage); 6] = [
    (&["vs", "vsh", "vshader"], Stage::Vertex),
    (&["fs", "fsh", "fshader", "ps"], Stage::Fragment),
    (&["gs", "gsh"], Stage::Geometry),
    (&["cs", "csh"], Stage::Compute),
    (&["tcs", "hs"], Stage::TessControl),
    (&["tes", "ds"], Stage::TessEvaluation),
];

fn short_stage(word: &str) -> Option<Stage> {
    SHORT_NAMES.iter().find(|row| row.0.iter().any(|name| name.eq_ignore_ascii_case(word))).map(|row| row.1)
}

/// As in `a.frag`, `a.frag.glsl`, `a.fs` and `a_ps.hlsl`.
pub fn stage_in_name(path: &Path) -> Option<Stage> {
    let suffixes = path.file_name()?.to_str()?.split(['.', '_', '-']).skip(1).collect::<Vec<_>>();
    let short = || suffixes.into_iter().rev().take(2).find_map(short_stage);
    Stage::from_path(path).or_else(|| Stage::from_path(path.file_stem()?)).or_else(short)
}

pub fn language_in_name(path: &Path) -> Option<Language> {
    match path.extension()?.to_str()? {
        "hlsli" | "fx" | "fxh" => Some(Language::Hlsl),
        "slangh" => Some(Language::Slang),
        _ => Language::from_path(path).or(Stage::from_path(path).map(|_| Language::Glsl)),
    }
}

/// Whether no includer is looked for. Pieces are also named for a stage, as `types.comp` is, but they have no `main`.
pub fn stands_alone(path: &Path, buffers: &Buffers) -> bool {
    let is_whole = |text: &str| text.contains("#version") && text.contains("main") || text.contains(" main(");
    stage_in_name(path).is_some() && is_whole(&String::from_utf8_lossy(&buffers.read(path).unwrap_or_default()))
}

/// Whether a file can share no name: it includes nothing, and its `#version` keeps others from including it.
pub fn is_sealed(path: &Path, buffers: &Buffers) -> bool {
    let is_closed = |text: &str| text.lines().any(|line| line.starts_with("#version")) && !text.contains("include");
    stands_alone(path, buffers) && is_closed(&String::from_utf8_lossy(&buffers.read(path).unwrap_or_default()))
}

/// HLSL also comes in files that are named for their stage, which editors take for GLSL.
fn likely_language(path: &Path, hint: Option<Language>, buffers: &Buffers) -> Language {
    let text = buffers.read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let has_semantic = text.split(':').skip(1).any(|rest| rest.trim_start().starts_with("SV_"));
    let is_hlsl = !text.contains("#version") && (has_semantic || text.contains("[shader(\""));
    let named = [language_in_name(path), hint].into_iter().flatten().find(|&own| own != Language::Glsl);
    named.unwrap_or(if is_hlsl { Language::Hlsl } else { Language::Glsl })
}

/// The likeliest comes first. `hint` is the language that the editor takes the file for.
pub fn candidates(root: &Path, settings: &Settings, hint: Option<Language>, buffers: &Buffers) -> Vec<Shader> {
    let language = settings.language.unwrap_or_else(|| likely_language(root, hint, buffers));
    let (is_glsl, named) = (language == Language::Glsl, stage_in_name(root));
    let mut compiler = settings.compiler.clone().language(language).warnings(Warnings::All);
    compiler = settings.stage.into_iter().fold(compiler, |own, stage| own.stage(stage));
    let targets = match settings.target {
        None if is_glsl => vec![Target::Vulkan1_3, Target::OpenGlSource],
        target => vec![target.unwrap_or(Target::Vulkan1_3)],
    };
    let stages = match named.or(settings.stage) {
        None if is_glsl => [Stage::Fragment, Stage::Vertex, Stage::Compute].map(Some).to_vec(),
        // An HLSL file of any name can have entry points for several stages.
        _ if language == Language::Slang => vec![None],
        stage => vec![stage],
    };
    let shader = |(target, stage): (Target, Option<Stage>)| {
        // What has neither a stage nor a version is a piece for others to include.
        let is_piece = named.is_none() && target != Target::OpenGlSource;
        let version = settings.default_version.or(GlslVersion::from_name("460").filter(|_| is_piece));
        let compiler =
            version.into_iter().fold(compiler.clone().target(target), |own, version| own.default_glsl_version(version));
        let compiler = stage.into_iter().fold(compiler, |own, stage| own.default_stage(stage));
        Shader {
            compiler,
            include_dirs: settings.include_dirs.clone(),
            root: root.to_owned(),
            buffers: buffers.clone(),
        }
    };
    targets.iter().flat_map(|&target| stages.iter().map(move |&stage| (target, stage))).map(shader).collect()
}
