//! Small shaders that try one thing each, in every place where it could stand.

mod allowed;
mod builtins;
mod call;
mod draft;
mod extensions;
mod qualifiers;
mod redeclarations;
mod scopes;

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use pico_args::Arguments;

use self::allowed::AllowList;
use crate::Settings;
use crate::report::{Label, Report};
use crate::shader::Shader;
use crate::tools::Compiler;
use crate::verdict::{Class, Verdict};

/// Large enough to hide glslc's start-up, and small enough for any system's command line.
const BATCH: usize = 1500;

pub struct Case {
    label: Label,
    shader: Shader,
}

#[derive(Clone, Copy)]
struct Kind {
    name: &'static str,
    cases: fn(&mut Rng) -> Vec<Case>,
}

const KINDS: [Kind; 5] = [
    Kind { name: "qualifiers", cases: qualifiers::cases },
    Kind { name: "builtins", cases: builtins::cases },
    Kind { name: "scopes", cases: scopes::cases },
    Kind { name: "redeclarations", cases: redeclarations::cases },
    Kind { name: "extensions", cases: extensions::cases },
];

impl FromStr for Kind {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        KINDS.into_iter().find(|kind| kind.name == name).context("there is no such sweep")
    }
}

pub struct Options {
    kinds: Vec<Kind>,
    every: usize,
    only: String,
    lists_lenient: bool,
    allowed: AllowList,
}

impl Options {
    pub fn parse(arguments: &mut Arguments) -> Result<Self> {
        let allowed: Option<PathBuf> = arguments.opt_value_from_str("--allow")?;
        let allowed = allowed.unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/allowed.txt").into());
        Ok(Self {
            every: arguments.opt_value_from_str("--every")?.map_or(1, std::num::NonZeroUsize::get),
            only: arguments.opt_value_from_str("--only")?.unwrap_or_default(),
            lists_lenient: arguments.contains("--lenient"),
            allowed: AllowList::read(&allowed)?,
            kinds: arguments.opt_free_from_str()?.map_or(KINDS.to_vec(), |kind| vec![kind]),
        })
    }
}

/// Returns the number of failures.
pub fn run(settings: &Settings, options: &Options) -> Result<usize> {
    let (mut tried, mut failures) = (0, 0);
    for &kind in &options.kinds {
        let mut random = Rng::with_seed(settings.seed);
        let mut cases: Vec<(usize, Case)> = (kind.cases)(&mut random).into_iter().enumerate().collect();
        cases.retain(|(_, case)| random.usize(..options.every) == 0 && case.label.to_string().contains(&options.only));
        // Each target of a batch starts the compilers anew.
        cases.sort_by_key(|(_, case)| std::cmp::Reverse(case.shader.target));
        tried += cases.len();
        failures += sweep(kind, &cases, settings, options)?;
    }
    ensure!(tried > 0, "no shader was selected");
    Ok(failures)
}

fn sweep(kind: Kind, cases: &[(usize, Case)], settings: &Settings, options: &Options) -> Result<usize> {
    let start = Instant::now();
    let mut report = Report::create(settings.keep.join(kind.name))?;
    let mut valid = 0;
    for batch in cases.chunks(BATCH) {
        let shaders: Vec<&Shader> = batch.iter().map(|(_, case)| &case.shader).collect();
        let ours = Verdict::of_each(&settings.compiler, &shaders, &[])?;
        let reference = Verdict::of_each(&Compiler::reference(), &shaders, &[])?;
        valid += ours.iter().filter(|verdict| matches!(verdict, Verdict::Valid(_))).count();
        for ((number, case), (ours, reference)) in batch.iter().zip(ours.iter().zip(&reference)) {
            let Some(mut finding) = ours.against(reference) else { continue };
            let is_excusable = matches!(
                (ours, reference),
                (Verdict::Refused(_), Verdict::Valid(_)) | (Verdict::Invalid(_), Verdict::Invalid(_))
            );
            if is_excusable && options.allowed.covers(&case.label, &finding.message) {
                finding.class = Class::Allowed;
            }
            report.add(&number.to_string(), &case.label, &case.shader, &[], &finding)?;
        }
    }
    report.print(|class| class.is_failure() || options.lists_lenient && class == Class::Lenient);
    let (name, count, seconds) = (kind.name, cases.len(), start.elapsed().as_secs());
    let (totals, folder) = (report.totals(), report.folder().display());
    println!("== {name}: {count} shaders in {seconds} s, {valid} valid modules; {totals} ({folder}/findings.txt)\n");
    Ok(report.count(Class::is_failure))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_decides_the_shaders() {
        let texts = |seed| -> Vec<String> {
            scopes::cases(&mut Rng::with_seed(seed)).into_iter().map(|case| case.shader.text).collect()
        };
        assert!(texts(1) == texts(1) && texts(1) != texts(2));
    }
}
