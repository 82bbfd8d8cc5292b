//! Generated compute shaders, judged against the reference, and shrunk when they fail.

mod edit;
mod judge;
mod shrink;

use std::collections::HashMap;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;

use self::judge::{Trial, Variant, judge};
use crate::Settings;
use crate::builder::build;
use crate::program::Program;
use crate::report::{Label, Report, annotated};
use crate::tools::Compiler;
use crate::verdict::{Class, Finding};

/// Each batch starts the reference once for each target.
const BATCH: usize = 500;

pub struct Options {
    count: u64,
    /// How many failures of each group are shrunk.
    shrunk: usize,
    shrinks_unjudged: bool,
}

impl Options {
    pub fn parse(arguments: &mut Arguments) -> Result<Self> {
        Ok(Self {
            count: arguments.opt_value_from_str("--count")?.map_or(200, std::num::NonZeroU64::get),
            shrunk: arguments.opt_value_from_str("--shrink")?.unwrap_or(1),
            shrinks_unjudged: arguments.contains("--shrink-unjudged"),
        })
    }
}

/// A program with a finding, and the variant that shows it.
struct Failure {
    seed: u64,
    trial: Trial,
    finding: Finding,
}

/// Returns the number of failures.
pub fn run(settings: &Settings, options: &Options) -> Result<usize> {
    let start = Instant::now();
    let mut report = Report::create(settings.keep.join("generated"))?;
    let mut to_shrink = Vec::new();
    let mut met = HashMap::new();
    let seeds: Vec<u64> = (0..options.count).map(|offset| settings.seed.wrapping_add(offset)).collect();
    for (number, batch) in seeds.chunks(BATCH).enumerate() {
        for failure in failures(&settings.compiler, batch)? {
            record(&mut report, &failure)?;
            let earlier: &mut usize = met.entry(failure.finding.signature()).or_default();
            *earlier += 1;
            if *earlier <= options.shrunk && (failure.finding.class.is_failure() || options.shrinks_unjudged) {
                to_shrink.push(failure);
            }
        }
        eprintln!("{} of {} shaders: {}", number * BATCH + batch.len(), options.count, report.totals());
    }
    report.print(|_| true);
    let (seconds, totals, folder) = (start.elapsed().as_secs(), report.totals(), report.folder().display());
    println!("== generated: {} shaders in {seconds} s; {totals} ({folder}/findings.txt)", options.count);

    for failure in to_shrink {
        let path = report.folder().join(format!("{}-shrunk.comp", failure.seed));
        let text = shrunk_text(&settings.compiler, failure)?;
        println!("\n// {}\n{text}", path.display());
        std::fs::write(path, text)?;
    }
    let unjudged = report.count(|class| class == Class::Unjudged);
    ensure!(unjudged <= seeds.len() / 4, "too many shaders could not be judged for the run to show anything");
    Ok(report.count(Class::is_failure))
}

fn trial(seed: u64) -> Trial {
    Trial { program: build(seed), variant: Variant::ALL[(seed % Variant::ALL.len() as u64) as usize] }
}

fn failures(compiler: &Compiler, seeds: &[u64]) -> Result<Vec<Failure>> {
    let trials: Vec<Trial> = seeds.iter().copied().map(trial).collect();
    let findings = judge(compiler, &trials, &Variant::ALL)?;
    let failure = |((&seed, trial), found): ((&u64, Trial), Option<(Variant, Finding)>)| {
        found.map(|(variant, finding)| Failure { seed, trial: Trial { variant, ..trial }, finding })
    };
    Ok(seeds.iter().zip(trials).zip(findings).filter_map(failure).collect())
}

fn record(report: &mut Report, Failure { seed, trial, finding }: &Failure) -> Result<()> {
    let (shader, flags) = (trial.program.shader(), trial.variant.flags());
    let label = Label { subject: seed.to_string(), setting: [&[shader.target.name()], flags].concat().join(" ") };
    report.add(&seed.to_string(), &label, &shader, flags, finding)
}

fn shrunk_text(compiler: &Compiler, Failure { trial, finding, .. }: Failure) -> Result<String> {
    let variant = trial.variant;
    let findings = |programs: Vec<Program>| {
        let trials: Vec<Trial> = programs.into_iter().map(|program| Trial { program, variant }).collect();
        judge(compiler, &trials, &[variant])
    };
    let is_alike = |found: &Option<(Variant, Finding)>| {
        found.as_ref().is_some_and(|(_, found)| found.signature() == finding.signature())
    };
    let small = shrink::shrink(trial.program, |programs| Ok(findings(programs)?.iter().map(is_alike).collect()))?;
    let (_, finding) = findings(vec![small.clone()])?.remove(0).context("a failure does not repeat")?;
    Ok(annotated(&small.shader(), variant.flags(), &finding))
}
