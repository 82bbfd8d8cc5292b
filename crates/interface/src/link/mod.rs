//! Makes a program of checked stages, in any of the languages. In this order, it
//!
//! 1. compares what the stages declare under one name,
//! 2. gathers the loose uniforms in blocks, under the relaxed rules,
//! 3. gives out the open locations and bindings,
//! 4. compares what the stages have at one location or binding, and
//! 5. drops the outputs that nothing reads, if asked to.

mod bindings;
mod compare;
mod counters;
mod gather;
mod locations;
mod prune;
mod samplers;
mod uniforms;
mod units;
mod varyings;

use catalog::{Api, Stage, Version};
use ir::{GlobalId, Module, Text};
use source::{Code, Names, Position, Severity};

use crate::Interface;

/// One stage of a program.
pub struct Member<'a> {
    pub stage: Stage,
    pub module: &'a mut Module,
    pub names: &'a mut Names,
    pub interface: Interface,
    pub options: &'a crate::Options,
    /// None for HLSL and Slang, whose names mean nothing to another stage.
    pub version: Option<Version>,
}

impl Member<'_> {
    fn text(&self) -> Text<'_> {
        Text { module: self.module, names: self.names }
    }

    /// The name by which other stages know a global: that of its block, if it is one.
    fn link_name(&self, id: GlobalId) -> String {
        let (global, types) = (&self.module.globals[id], &self.module.types);
        let block = types.as_struct(types.innermost(global.ty)).filter(|definition| definition.block.is_some());
        self.names.text(block.map_or(global.name, |block| block.name)).into_owned()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub allows_unfed_inputs: bool,
    /// Only warns of the mismatches that glslang does not look for.
    pub is_lenient: bool,
    /// Gives out the locations and bindings of each stage as if it were alone, as glslang does.
    pub numbers_apart: bool,
    pub drops_unread_outputs: bool,
    /// The name of the block for the loose uniforms, and any set and binding.
    pub uniform_block: Option<(String, Option<u32>, Option<u32>)>,
    /// What the names of the blocks for atomic counters start with, and their set.
    pub counter_blocks: Option<(String, u32)>,
}

/// A token of the stage with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub stage: usize,
    pub at: Position,
}

#[derive(Debug)]
pub struct Fault {
    pub severity: Severity,
    pub code: Code,
    pub at: Place,
    pub message: String,
    /// The other side, and what is there.
    pub other: Option<(Place, String)>,
    pub help: Option<&'static str>,
}

impl Fault {
    fn error(code: Code, at: Place, message: String) -> Self {
        Self { severity: Severity::Error, code, at, message, other: None, help: None }
    }

    fn beside(self, other: Place, label: impl Into<String>) -> Self {
        Self { other: Some((other, label.into())), ..self }
    }

    fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    fn only_warning(self, is_warning: bool) -> Self {
        Self { severity: if is_warning { Severity::Warning } else { self.severity }, ..self }
    }
}

fn has_errors(faults: &[Fault]) -> bool {
    faults.iter().any(|fault| fault.severity == Severity::Error)
}

/// The indices of each stage and of the one that reads its outputs.
fn neighbours(stages: &[Member]) -> Vec<[usize; 2]> {
    let has_varyings = |stage: Stage| !stage.traces_rays() && !matches!(stage, Stage::Compute | Stage::Task);
    let chain: Vec<usize> = (0..stages.len()).filter(|&index| has_varyings(stages[index].stage)).collect();
    let is_joined = |pair: &[usize; 2]| match pair.map(|index| stages[index].stage) {
        [_, Stage::Mesh] => false,
        [Stage::TessControl, next] => next == Stage::TessEvaluation,
        _ => true,
    };
    chain.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_joined).collect()
}

/// glslang does not compile these, so no host relies on its numbers for them.
fn is_upgraded(stage: &Member) -> bool {
    stage.module.target.api == Api::RelaxedVulkan
        && stage.version.is_some_and(|version| version != version.supported_by(Api::Vulkan))
}

/// The modules are complete unless a fault is an error. The stages are in the order of the pipeline, each once.
pub fn link(stages: &mut [Member], options: &Options) -> Vec<Fault> {
    let (mut faults, pairs) = (Vec::new(), neighbours(stages));
    stages.iter_mut().for_each(|stage| units::join_builtins(stage.module));
    uniforms::check_names(stages, &mut faults);
    pairs.iter().for_each(|&pair| varyings::check_names(stages, pair, options, &mut faults));
    if !has_errors(&faults) {
        gather::gather(stages, options, &mut faults);
    }
    if has_errors(&faults) {
        return faults;
    }
    let is_apart = options.numbers_apart && !stages.iter().any(is_upgraded);
    let is_source = stages.iter().any(|stage| stage.module.target.api == Api::OpenGlSource);
    let is_together = !is_apart || is_source;
    // Outputs are dropped by their locations, so those must agree.
    if stages.len() > 1 && (is_together || options.drops_unread_outputs) {
        locations::assign_together(stages, &pairs);
    }
    if stages.len() > 1 && is_together {
        bindings::assign_together(stages);
    }
    stages.iter_mut().for_each(|stage| std::mem::take(&mut stage.interface).assign(stage.module));
    pairs.iter().for_each(|&pair| varyings::check_locations(stages, pair, options, &mut faults));
    if !is_source {
        uniforms::check_bindings(stages, options, &mut faults);
    }
    if options.drops_unread_outputs {
        pairs.iter().rev().for_each(|&pair| prune::drop_unread_outputs(stages, pair));
    }
    faults
}
