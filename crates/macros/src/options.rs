//! The options of the macros.

use std::path::Path;

use glslc_rs::{Compiler, DebugInfo, Optimization, SpirvVersion, Stage, Target};
use syn::parse::ParseStream;
use syn::{Ident, LitStr, Token};

pub type Options = Vec<(Ident, LitStr)>;

/// Reads `, name = "value"` up to the end.
pub fn parse(input: ParseStream) -> syn::Result<Options> {
    let mut options = Options::new();
    while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let name = input.parse()?;
        input.parse::<Token![=]>()?;
        options.push((name, input.parse()?));
    }
    Ok(options)
}

pub fn compiler<'a>(mut options: impl Iterator<Item = &'a (Ident, LitStr)>, root: &Path) -> syn::Result<Compiler> {
    options.try_fold(Compiler::new(), |compiler, (name, value)| with_option(compiler, name, value, root))
}

fn with_option(compiler: Compiler, name: &Ident, literal: &LitStr, root: &Path) -> syn::Result<Compiler> {
    let value = literal.value();
    let (compiler, expected) = match &*name.to_string() {
        "include_dir" => return Ok(compiler.include_dir(root.join(value))),
        "define" => {
            let (name, value) = value.split_once('=').unwrap_or((&value, ""));
            return Ok(compiler.define(name, value));
        }
        "entry_point" => return Ok(compiler.entry_point(value)),
        "language" => {
            (glslc_rs::Language::from_name(&value).map(|language| compiler.language(language)), "glsl, hlsl or slang")
        }
        "stage" => (Stage::from_name(&value).map(|stage| compiler.stage(stage)), "a stage, such as vert or frag"),
        "target" => {
            (Target::from_name(&value).map(|target| compiler.target(target)), "vulkan1.0 to 1.4, webgpu or opengl")
        }
        "spirv_version" => {
            (SpirvVersion::from_name(&value).map(|version| compiler.spirv_version(version)), "1.0 to 1.6")
        }
        "optimization" => (optimization(&value).map(|goal| compiler.optimization(goal)), "none, speed or size"),
        "debug_info" => {
            (debug_info(&value).map(|info| compiler.debug_info(info)), "none, standard, lines, non_semantic or full")
        }
        _ => {
            let options =
                "stage, language, entry_point, target, spirv_version, define, include_dir, optimization or debug_info";
            return Err(syn::Error::new(name.span(), format!("there is no option `{name}`: expected {options}")));
        }
    };
    compiler.ok_or_else(|| syn::Error::new(literal.span(), format!("expected {expected}")))
}

fn optimization(name: &str) -> Option<Optimization> {
    match name {
        "none" => Some(Optimization::None),
        "speed" => Some(Optimization::Speed),
        "size" => Some(Optimization::Size),
        _ => None,
    }
}

fn debug_info(name: &str) -> Option<DebugInfo> {
    match name {
        "none" => Some(DebugInfo::None),
        "standard" => Some(DebugInfo::Standard),
        "lines" => Some(DebugInfo::Lines),
        "non_semantic" => Some(DebugInfo::NonSemantic),
        "full" => Some(DebugInfo::NonSemanticWithSource),
        _ => None,
    }
}
