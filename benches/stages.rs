//! The time of each stage of the pipeline.

use std::time::Duration;

use anyhow::{Context, Result};
use glslc_rs_benches::{Shader, print_row, shaders, timed};
use rspirv::binary::Assemble;
use rspirv::dr::{Builder, InsertPoint, Instruction, Operand};
use spirv::Op;

/// The last two are no stages: they show what rspirv's builder would add if it held more of the module.
const STAGES: [&str; 7] = ["preprocess", "parse", "check", "emit", "optimize", "(declarations)", "(functions)"];
const RUNS: usize = 20;

type Times = [Duration; STAGES.len()];

fn main() -> Result<()> {
    let shaders = shaders()?;
    let mut totals = Times::default();
    for shader in &shaders {
        let runs = (0..RUNS).map(|_| run(shader)).collect::<Result<Vec<_>>>().context(shader.name.clone())?;
        for (stage, total) in totals.iter_mut().enumerate() {
            *total += runs.iter().map(|times| times[stage]).min().unwrap_or_default();
        }
    }
    let longest = totals.into_iter().max().unwrap_or_default();
    for (stage, total) in STAGES.into_iter().zip(totals) {
        print_row(stage, total, shaders.len(), longest);
    }
    Ok(())
}

fn run(shader: &Shader) -> Result<Times> {
    let mut diagnostics = source::Diagnostics::new(1);
    let (unit, preprocess) = timed(|| preprocess::preprocess(&input(shader), &mut include, &mut diagnostics));
    let (ast, parse) = timed(|| grammar::parse(&unit, &unit.parts[0], &mut diagnostics));
    let (checked, check) =
        timed(|| glsl::check(&unit, std::slice::from_ref(&ast), &Default::default(), &mut diagnostics));
    let glsl::Checked { mut module, interface } = checked.context("the shader is wrong")?;
    interface.assign(&mut module);
    let language = (spirv::SourceLanguage::GLSL, 450);
    let options = emit::Options {
        max_id_bound: u32::MAX,
        entry_name: "main",
        keep_names: true,
        keeps_uncalled: false,
        is_compact: false,
        language,
        debug: None,
    };
    let (words, emit) = timed(|| emit::emit(&module, &unit.vocabulary.names, options));
    let [declarations, functions] = through_builder(&words.map_err(|error| anyhow::anyhow!("{}", error.problem))?.0);
    let ((), optimize) =
        timed(|| opt::optimize(&mut module, opt::Options { goal: opt::Goal::Speed, kept: opt::Kept::default() }));
    Ok([preprocess, parse, check, emit, optimize, declarations, functions])
}

/// The time to give rspirv's builder the decorations, types, constants and globals of a module, to assemble them and
/// to free them. Then the same for its functions. Ready-made words stand in for typed operands.
fn through_builder(module: &[u32]) -> [Duration; 2] {
    let (mut rest, mut instructions) = (&module[5..], Vec::new());
    while let Some((words, later)) = rest.first().map(|first| rest.split_at(*first as usize >> 16)) {
        instructions.extend(Op::from_u32(words[0] & 0xFFFF).map(|op| (op, &words[1..])));
        rest = later;
    }
    let functions = instructions.iter().position(|(op, _)| *op == Op::Function).unwrap_or_default();
    let is_earlier = |(op, _): &(Op, _)| matches!(op, Op::Source | Op::Name | Op::MemberName);
    let declarations = instructions.iter().rposition(is_earlier).map_or(0, |last| last + 1);
    [&instructions[declarations..functions], &instructions[functions..]].map(|part| {
        let build = || {
            let mut builder = Builder::new();
            for &(op, words) in part {
                let operands = words.iter().copied().map(Operand::LiteralBit32).collect();
                builder.insert_types_global_values(InsertPoint::End, Instruction::new(op, None, None, operands));
            }
            builder.module().assemble()
        };
        timed(build).1
    })
}

fn input(shader: &Shader) -> preprocess::Input<'_> {
    preprocess::Input {
        language: catalog::Language::Glsl,
        name: &shader.name,
        text: shader.text.as_bytes(),
        stage: None,
        default_stage: shader.path.extension().and_then(|ending| catalog::Stage::from_name(ending.to_str()?)),
        target: catalog::Target { api: catalog::Api::Vulkan, spirv: catalog::SpirvVersion(6) },
        forced_version: None,
        default_version: None,
        preamble: "",
        include_needs_extension: false,
        file_is_named: false,
        macros: &[],
        cache: None,
        is_file: false,
        reader: preprocess::Readership::Compiler,
    }
}

fn include(request: &preprocess::IncludeRequest) -> Result<preprocess::Included, String> {
    let path = std::path::Path::new(request.from).with_file_name(request.path);
    let text = std::fs::read(&path).map_err(|error| error.to_string())?;
    let name = path.display().to_string();
    Ok(preprocess::Included { identity: name.clone(), name, text: text.into() })
}
