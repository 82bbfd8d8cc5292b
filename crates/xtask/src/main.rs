//! Chores of the repository, run as `cargo xtask`.

mod archive;
mod compare;
mod generate;
mod install;
mod package;
mod record;
mod training;
mod workspace;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use pico_args::Arguments;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  install --prefix DIR [--tool-links] [--profile NAME]
                     Build, and install the binary, the headers and the libraries. --tool-links also names
                     the binary glslc, glslang, glslangValidator, dxc and slangc.
  archive [--profile NAME]
                     Build the release's archive for this system, in target/archive, guided by a profile.
  package            Package the published crates into target/package, and build each from its package.
  record [FILTER]    Record glslc's output for the golden shaders whose path has FILTER.
  grammar [--check]  Regenerate grammar/src/generated.rs, or check that it is fresh.
  lexer [--check]    Regenerate the lexer from grammar/tokens.logos, or check that it is fresh.
  docs [--check]     Regenerate docs/extensions.md and docs/errors.md, or check that they are fresh.
  compare FOLDER [--compiler BIN] [-- FLAGS]
                     Compile each shader below FOLDER with glslc and with BIN (by default, a release
                     build of this checkout), and count how often the two agree.

`record` and `compare` need glslc and spirv-val on PATH.";

fn main() -> Result<()> {
    let all: Vec<String> = std::env::args().skip(1).collect();
    let (own, forwarded) = all.split_at(all.iter().position(|argument| argument == "--").unwrap_or(all.len()));
    let mut arguments = Arguments::from_vec(own.iter().map(Into::into).collect());
    if arguments.contains(["-h", "--help"]) {
        println!("{USAGE}");
        return Ok(());
    }
    match arguments.subcommand()?.as_deref() {
        Some("install") => {
            let options = install::Options {
                prefix: arguments.value_from_str("--prefix")?,
                profile: profile(&mut arguments)?,
                links_tools: arguments.contains("--tool-links"),
            };
            finish(arguments)?;
            install::run(options)
        }
        Some("archive") => {
            let profile = profile(&mut arguments)?;
            finish(arguments)?;
            archive::run(&profile)
        }
        Some("package") => finish(arguments).and_then(|()| package::run()),
        Some("record") => {
            let filter: Option<String> = arguments.opt_free_from_str()?;
            finish(arguments)?;
            record::run(&filter.unwrap_or_default())
        }
        Some("grammar") => generate::grammar(mode(arguments)?),
        Some("lexer") => generate::lexer(mode(arguments)?),
        Some("docs") => generate::docs(mode(arguments)?),
        Some("compare") => {
            let compiler: Option<PathBuf> = arguments.opt_value_from_str("--compiler")?;
            let folder: PathBuf = arguments.free_from_str()?;
            finish(arguments)?;
            compare::run(&folder, compiler, &forwarded.iter().skip(1).map(String::as_str).collect::<Vec<_>>())
        }
        _ => bail!(USAGE),
    }
}

fn profile(arguments: &mut Arguments) -> Result<String> {
    Ok(arguments.opt_value_from_str("--profile")?.unwrap_or_else(|| "release".to_owned()))
}

fn mode(mut arguments: Arguments) -> Result<generate::Mode> {
    let mode = if arguments.contains("--check") { generate::Mode::Check } else { generate::Mode::Write };
    finish(arguments)?;
    Ok(mode)
}

fn finish(arguments: Arguments) -> Result<()> {
    let unused = arguments.finish();
    ensure!(unused.is_empty(), "unexpected arguments {unused:?}\n\n{USAGE}");
    Ok(())
}

/// The cargo that started this program, in the root of the checkout.
fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(testkit::repository());
    command
}
