//! Reads glslc's flags.

use std::path::{Path, PathBuf};

use glslc_rs::{Compiler, SpirvVersion, Stage, Target, Warnings};

use crate::arguments::{Arguments, Usage, choice};
use crate::messages::Style;
use crate::plan::{Job, Plan, Product};

#[derive(Default)]
struct Flags {
    plan: Plan,
    inputs: Vec<(PathBuf, Option<Stage>)>,
    /// Applies to the inputs that follow it.
    stage: Option<Stage>,
    output: Option<PathBuf>,
    separately: bool,
    silent: bool,
}

pub fn parse(mut arguments: Arguments) -> Result<Plan, Usage> {
    let mut flags = Flags::default();
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some(flag) if flag.starts_with('-') && flag != "-" => flags.read(flag, &mut arguments)?,
            _ => flags.inputs.push((argument.into(), flags.stage)),
        }
    }
    flags.into_plan()
}

impl Flags {
    fn set(&mut self, option: impl FnOnce(Compiler) -> Compiler) {
        self.plan.compiler = option(std::mem::take(&mut self.plan.compiler));
    }

    fn read(&mut self, flag: &str, arguments: &mut Arguments) -> Result<(), Usage> {
        match flag {
            "-c" => self.separately = true,
            "-E" => self.plan.product = Product::Preprocessed,
            "-w" => self.silent = true,
            "-Wall" => self.set(|c| c.warnings(Warnings::All)),
            "-O" => self.set(|c| c.optimization(glslc_rs::Optimization::Speed)),
            "-Os" => self.set(|c| c.optimization(glslc_rs::Optimization::Size)),
            "-O0" => self.set(|c| c.optimization(glslc_rs::Optimization::None)),
            "-fpreserve-bindings" => self.set(|c| c.preserve_bindings(true)),
            "-g" => self.set(|c| c.debug_info(glslc_rs::DebugInfo::Lines)),
            "-gV" => self.set(|c| c.debug_info(glslc_rs::DebugInfo::NonSemantic)),
            "-gVS" => self.set(|c| c.debug_info(glslc_rs::DebugInfo::NonSemanticWithSource)),
            "-Werror" => self.set(|c| c.warnings_as_errors(true)),
            "-fauto-bind-uniforms" => self.set(|c| c.auto_bind_uniforms(true)),
            "-fauto-map-locations" => self.set(|c| c.auto_map_locations(true)),
            _ if flag.starts_with("-o") => self.output = Some(arguments.value(flag, "-o")?.into()),
            _ if flag.starts_with("-I") => {
                let dir = arguments.value(flag, "-I")?;
                self.set(|c| c.include_dir(dir));
            }
            _ if flag.starts_with("-D") => {
                let definition = arguments.text(flag, "-D")?;
                let (name, value) = definition.split_once('=').unwrap_or((&definition, ""));
                self.set(|c| c.define(name, value));
            }
            _ => return self.read_assignment(flag),
        }
        Ok(())
    }

    fn read_assignment(&mut self, flag: &str) -> Result<(), Usage> {
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        match name {
            "-fshader-stage" => self.stage = Some(choice(Stage::from_name(value), name, value, "a stage")?),
            "--target-env" => {
                let target = choice(Target::from_name(value), name, value, "vulkan1.0 to vulkan1.4, or opengl")?;
                self.set(|c| c.target(target));
            }
            "--target-spv" => {
                let version = value.strip_prefix("spv").and_then(SpirvVersion::from_name);
                let version = choice(version, name, value, "spv1.0 to spv1.6")?;
                self.set(|c| c.spirv_version(version));
            }
            "-fmax-errors" => {
                let count = choice(value.parse().ok(), name, value, "a number")?;
                self.set(|c| c.max_errors(count));
            }
            "--diagnostics-format" => {
                self.plan.style = Some(choice(Style::from_name(value), name, value, "rich, short or json")?);
            }
            _ => return Err(format!("unknown flag `{flag}`")),
        }
        Ok(())
    }

    fn into_plan(mut self) -> Result<Plan, Usage> {
        let is_preprocessing = self.plan.product == Product::Preprocessed;
        match self.inputs.len() {
            0 => return Err("no input files".into()),
            1 => {}
            _ if self.output.is_some() => return Err("`-o` cannot name the output of several inputs".into()),
            _ if !self.separately && !is_preprocessing => return Err("several inputs need `-c`".into()),
            _ => {}
        }
        if self.silent {
            self.set(|c| c.warnings(Warnings::Off));
        }
        for (input, stage) in self.inputs {
            let output = self.output.clone().unwrap_or_else(|| match self.separately {
                _ if is_preprocessing => "-".into(),
                true => output_name(&input),
                false => "a.spv".into(),
            });
            self.plan.jobs.push(Job { input, stage, output });
        }
        Ok(self.plan)
    }
}

/// An extension that names a stage is kept, and any other is replaced.
fn output_name(input: &Path) -> PathBuf {
    let kept = if Stage::from_path(input).is_some() { input.file_name() } else { input.file_stem() };
    let mut name = kept.unwrap_or_default().to_owned();
    name.push(".spv");
    name.into()
}
