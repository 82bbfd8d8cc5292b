//! `spirv-val`.

use std::process::Command;

use anyhow::Result;

use super::process::{self, Ending, Finished};
use super::{by_group, named_item, stem};
use crate::shader::Shader;

/// Features of a device that a module does not declare, by the text with which a shader asks for them.
const RELAXATIONS: [(&str, &[&str]); 4] = [
    ("std430) uniform;", &["--uniform-buffer-standard-layout"]),
    ("GL_ARB_sparse_texture_clamp", &["--allow-offset-texture-operand"]),
    ("GL_EXT_scalar_block_layout", &["--scalar-block-layout", "--workgroup-scalar-block-layout"]),
    ("GL_EXT_texture_offset_non_const", &["--allow-offset-texture-operand"]),
];

/// For each shader's module, the validator's complaint, if it has one.
pub fn validate(modules: &[(&Shader, &[u8])]) -> Result<Vec<Option<String>>> {
    by_group(
        modules,
        |(shader, _)| flags(shader),
        |flags, modules| validate_batch(&modules.iter().map(|(_, module)| *module).collect::<Vec<_>>(), &flags),
    )
}

fn flags(shader: &Shader) -> Vec<&'static str> {
    let relaxations = RELAXATIONS.iter().filter(|(text, _)| shader.text.contains(text)).flat_map(|(_, flags)| *flags);
    ["--target-env", shader.target.name()].into_iter().chain(relaxations.copied()).collect()
}

/// A module counts as valid only after a run that succeeds, since the validator's threads may garble a complaint.
fn validate_batch(modules: &[&[u8]], flags: &[&str]) -> Result<Vec<Option<String>>> {
    if modules.is_empty() {
        return Ok(Vec::new());
    }
    let run = run_validator(modules, flags)?;
    let complaints = complaints(&run.output, modules.len());
    match (run.ending, modules) {
        (Ending::Success, _) => Ok(vec![None; modules.len()]),
        (Ending::Refusal, _) if complaints.iter().any(Option::is_some) => {
            let rest = modules.iter().zip(&complaints).filter(|(_, complaint)| complaint.is_none());
            let mut rest = validate_batch(&rest.map(|(module, _)| *module).collect::<Vec<_>>(), flags)?.into_iter();
            Ok(complaints.into_iter().map(|complaint| complaint.or_else(|| rest.next().flatten())).collect())
        }
        (Ending::Refusal, [_]) => Ok(vec![Some(run.output.lines().next().unwrap_or_default().to_owned())]),
        (Ending::Abnormal(how), [_]) => Ok(vec![Some(format!("spirv-val crashed: {how}"))]),
        _ => {
            let (front, back) = modules.split_at(modules.len() / 2);
            Ok([validate_batch(front, flags)?, validate_batch(back, flags)?].concat())
        }
    }
}

fn run_validator(modules: &[&[u8]], flags: &[&str]) -> Result<Finished> {
    let folder = tempfile::tempdir()?;
    for (index, module) in modules.iter().enumerate() {
        std::fs::write(folder.path().join(stem(index) + ".spv"), module)?;
    }
    process::run(Command::new("spirv-val").current_dir(&folder).args(flags).arg("."), modules.len())
}

fn complaints(output: &str, count: usize) -> Vec<Option<String>> {
    let mut complaints = vec![None; count];
    for (line, next) in output.lines().zip(output.lines().skip(1).chain([""])) {
        let Some((index, rest)) = named_item(line).filter(|_| line.starts_with("error")) else { continue };
        let message = rest.split_once(' ').map_or(rest, |(_position, message)| message);
        // Such a line only announces the reason.
        let reason = if message.ends_with(':') { next } else { "" };
        complaints[index].get_or_insert_with(|| format!("{message}{reason}"));
    }
    complaints
}
