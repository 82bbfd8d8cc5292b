//! A compiler that takes glslc's flags.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::process::{self, Ending, Finished};
use super::{by_group, named_item, stem};
use crate::shader::Shader;

/// The code of glslc-rs's message about a fault of its own.
const INTERNAL_ERROR: &str = "[E0004]";

pub struct Compiler {
    program: PathBuf,
}

#[derive(Clone)]
pub enum Compiled {
    Module(Vec<u8>),
    /// With the first error.
    Refused(String),
    Crashed(String),
}

impl Compiler {
    pub fn reference() -> Self {
        Self { program: "glslc".into() }
    }

    pub fn at(path: &Path) -> Result<Self> {
        let program = path.canonicalize().with_context(|| format!("there is no compiler at {}", path.display()))?;
        Ok(Self { program })
    }

    /// Compiles each shader for its own target.
    pub fn compile(&self, shaders: &[&Shader], flags: &[&str]) -> Result<Vec<Compiled>> {
        by_group(
            shaders,
            |shader| shader.target,
            |target, shaders| {
                let target = target.flag();
                let shaders: Vec<&Shader> = shaders.iter().map(|shader| **shader).collect();
                self.compile_batch(&shaders, &[&["-c", &target], flags].concat())
            },
        )
    }

    /// Survives a crash, by compiling again what it left without an answer.
    fn compile_batch(&self, shaders: &[&Shader], flags: &[&str]) -> Result<Vec<Compiled>> {
        let folder = tempfile::tempdir()?;
        let names: Vec<String> =
            shaders.iter().enumerate().map(|(index, it)| format!("{}.{}", stem(index), it.file_extension())).collect();
        for (name, shader) in names.iter().zip(shaders) {
            std::fs::write(folder.path().join(name), &shader.text)?;
        }
        let mut answers: Vec<Option<Compiled>> = vec![None; shaders.len()];
        let mut pending = vec![Vec::from_iter(0..shaders.len())];
        while let Some(batch) = pending.pop() {
            let inputs = batch.iter().map(|&index| &names[index]);
            let run =
                process::run(Command::new(&self.program).current_dir(&folder).args(flags).args(inputs), batch.len())?;
            let mut errors = first_errors(&run.output);
            for &index in &batch {
                let module = read_module(&folder.path().join(&names[index])).map(Compiled::Module);
                answers[index] = errors.remove(&index).or(module);
            }
            if let [only] = batch[..] {
                answers[only] = Some(answer_alone(answers[only].take(), &run));
            } else {
                pending.extend(split_unanswered(&batch, &answers));
            }
        }
        Ok(answers.into_iter().flatten().collect())
    }
}

/// glslc works in order, so its first input without an answer is the one that crashed it. Halving the rest
/// serves a compiler that works on several at once.
fn split_unanswered(batch: &[usize], answers: &[Option<Compiled>]) -> Vec<Vec<usize>> {
    let unanswered: Vec<usize> = batch.iter().copied().filter(|&index| answers[index].is_none()).collect();
    let Some((&first, rest)) = unanswered.split_first() else { return Vec::new() };
    rest.chunks(batch.len().div_ceil(2)).map(<[usize]>::to_vec).chain([vec![first]]).collect()
}

fn answer_alone(answer: Option<Compiled>, run: &Finished) -> Compiled {
    let start = run.output.lines().filter(|line| !line.is_empty()).take(2).collect::<Vec<_>>().join(" ");
    match (&run.ending, answer) {
        (Ending::Abnormal(how), _) => Compiled::Crashed(format!("{how}: {start}")),
        (_, Some(answer)) => answer,
        (Ending::Refusal, None) => Compiled::Refused(start),
        (Ending::Success, None) => Compiled::Crashed("success without a module".to_owned()),
    }
}

fn first_errors(output: &str) -> HashMap<usize, Compiled> {
    let mut errors = HashMap::new();
    for (index, rest) in output.lines().filter_map(named_item) {
        let Some((_, message)) = rest.split_once("error: ") else { continue };
        if message.contains(INTERNAL_ERROR) {
            errors.insert(index, Compiled::Crashed(message.to_owned()));
        } else {
            errors.entry(index).or_insert_with(|| Compiled::Refused(message.to_owned()));
        }
    }
    errors
}

/// The output keeps the extension of only some stages.
fn read_module(source: &Path) -> Option<Vec<u8>> {
    let appended = format!("{}.spv", source.display());
    std::fs::read(appended).or_else(|_| std::fs::read(source.with_extension("spv"))).ok()
}
