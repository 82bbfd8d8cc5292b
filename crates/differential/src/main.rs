//! Compares a compiler binary with glslc. Nothing here links to the compiler, so any build of it can be judged.

mod builder;
mod execute;
mod generate;
mod program;
mod report;
mod shader;
mod sweep;
mod tools;
mod verdict;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use pico_args::Arguments;

use crate::tools::Compiler;

const USAGE: &str = "\
usage: cargo differential COMMAND --compiler BIN [--seed S] [--keep FOLDER]

  sweep [KIND] [--every N] [--only TEXT] [--lenient] [--allow FILE]
      Compile many small shaders with BIN and glslc, and compare verdict and validity.
      KIND is qualifiers, builtins, scopes, redeclarations or extensions; by default all of them.
      --every N     Try one shader in N. The seed picks which, and their targets and overloads.
      --only TEXT   Try only the shaders whose `subject / setting` has TEXT.
      --lenient     Also list what only glslc refuses.
      --allow FILE  The refusals that are no failure, instead of crates/differential/allowed.txt.

  generate [--count N] [--shrink K] [--shrink-unjudged]
      Generate the compute shaders of the seeds S to S + N - 1 (by default 200), and compare verdict,
      validity and what they write on a Vulkan device. Shrink K failures of each kind (by default 1).
      --shrink-unjudged  Also shrink the shaders on which glslc or the driver fails.

Shaders with a finding go to FOLDER, by default target/differential. The exit status is 1 after a failure.
glslc and spirv-val must be on PATH.";

/// What every command is told.
struct Settings {
    compiler: Compiler,
    seed: u64,
    keep: PathBuf,
}

impl Settings {
    fn parse(arguments: &mut Arguments) -> Result<Self> {
        Ok(Self {
            compiler: Compiler::at(&arguments.value_from_str::<_, PathBuf>("--compiler")?)?,
            seed: arguments.opt_value_from_str("--seed")?.unwrap_or(0),
            keep: arguments.opt_value_from_str("--keep")?.unwrap_or_else(|| "target/differential".into()),
        })
    }
}

fn main() -> Result<ExitCode> {
    let mut arguments = Arguments::from_env();
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(ExitCode::SUCCESS);
    }
    let failures = match arguments.subcommand()?.as_deref() {
        Some("sweep") => {
            let settings = Settings::parse(&mut arguments)?;
            let options = sweep::Options::parse(&mut arguments)?;
            finish(arguments)?;
            sweep::run(&settings, &options)?
        }
        Some("generate") => {
            let settings = Settings::parse(&mut arguments)?;
            let options = generate::Options::parse(&mut arguments)?;
            finish(arguments)?;
            generate::run(&settings, &options)?
        }
        Some(execute::worker::COMMAND) => {
            execute::worker::run(&arguments.free_from_str::<PathBuf>()?, arguments.free_from_str()?)?;
            0
        }
        _ => bail!(USAGE),
    };
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn finish(arguments: Arguments) -> Result<()> {
    let unused = arguments.finish();
    ensure!(unused.is_empty(), "unexpected arguments {unused:?}\n\n{USAGE}");
    Ok(())
}
