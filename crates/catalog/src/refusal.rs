//! Puts a closed gate into words.

use source::Code;

use crate::{Api, Dialect, Extension, Missing, codes};

pub struct Refusal {
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
}

/// The oldest `--target-env` for each minor version of SPIR-V.
const TARGETS: [&str; 7] = ["1.0", "1.1", "1.1", "1.1", "1.2", "1.2", "1.3"];

impl Missing {
    /// `subject` names what the shader tried to use.
    pub fn describe(&self, subject: &str, dialect: &Dialect) -> Refusal {
        let refusal = |code, rest: String, help| Refusal { code, message: format!("{subject} {rest}"), help };
        let suffix = if dialect.version.is_es() { " es" } else { "" };
        let version = self.version.map(|version| format!("`#version {version}{suffix}`"));
        let spirv = self.spirv.map(|spirv| format!("SPIR-V 1.{}", spirv.0));
        if let Some(api) = self.api {
            let help = match api {
                Api::Vulkan => "it needs `--target-env=vulkan`",
                Api::OpenGl => "it needs `--target-env=opengl`",
                Api::RelaxedVulkan => "for Vulkan, it needs the relaxed rules (`-R`)",
                Api::OpenGlSource => "it cannot be compiled to SPIR-V",
            };
            let (name, help) = (if api == Api::Vulkan { api } else { Api::OpenGl }.name(), help.to_owned());
            refusal(codes::NEEDS_TARGET, format!("exists only in GLSL for {name}"), Some(help))
        } else if !self.stages.is_empty() {
            let stages = join(self.stages.iter().map(|stage| stage.name().to_owned()), "and");
            let rest = format!("is not available in {}", dialect.stage.with_article());
            refusal(codes::WRONG_STAGE, rest, Some(format!("it is available in {stages} shaders")))
        } else if let Some(first) = self.extensions.first() {
            let together = |set: &Vec<Extension>| join(set.iter().map(|extension| extension.name().to_owned()), "and");
            let mut rest = format!("needs {}", join(self.extensions.iter().map(together), "or"));
            rest.extend(version.map(|version| format!(", {} {version}", if self.needs_both { "and" } else { "or" })));
            rest.extend(spirv.map(|spirv| format!(", and {spirv}")));
            let lines = first.iter().map(|extension| format!("`#extension {} : require`", extension.name()));
            refusal(codes::NEEDS_EXTENSION, rest, Some(format!("add {}", join(lines, "and"))))
        } else if let Some(version) = version {
            refusal(codes::NEEDS_VERSION, format!("needs {version} or later"), None)
        } else if let (Some(name), Some(spirv)) = (spirv, self.spirv) {
            let help = format!("compile with `--target-env=vulkan{}`", TARGETS[usize::from(spirv.0).min(6)]);
            refusal(codes::NEEDS_TARGET, format!("needs {name} or later"), Some(help))
        } else {
            let rest = format!("is not available in `#version {}`", dialect.version);
            refusal(codes::NEEDS_VERSION, rest, None)
        }
    }
}

/// `a, b or c`.
fn join(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        few => few.concat(),
    }
}
