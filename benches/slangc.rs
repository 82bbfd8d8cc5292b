//! Slang beside `$SLANGC`: one process for each entry point, and then both libraries warm. Neither side optimizes.
//!
//! The shaders are those below `$SHADERS`, or else the device tests. The warm side needs `python3`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use glslc_rs::{Compiler, Stage, Target};
use glslc_rs_benches::{best_of, print_comparison, release_binary};

const RUNS: usize = 4;
/// With slangc's names for them.
const STAGES: [(Stage, &str); 3] =
    [(Stage::Compute, "compute"), (Stage::Vertex, "vertex"), (Stage::Fragment, "fragment")];

struct EntryPoint {
    path: PathBuf,
    name: String,
    stage: Stage,
    stage_name: &'static str,
}

fn main() -> Result<()> {
    let slangc = PathBuf::from(std::env::var_os("SLANGC").context("SLANGC must be the path of slangc")?);
    let (binary, folder) = (release_binary()?, tempfile::tempdir()?);
    let output = folder.path().join("out.spv");
    let (mut processes, mut warm, mut count) = ([Duration::ZERO; 2], [Duration::ZERO; 2], 0);
    for entry in entry_points()? {
        let theirs = || run(Command::new(&slangc).args(entry.slangc_arguments()).arg("-o").arg(&output));
        let ours = || run(Command::new(&binary).args(entry.glslc_arguments()).arg("-o").arg(&output));
        if theirs().is_ok() {
            let compiler = compiler(entry.stage).source_entry_point(&entry.name);
            processes[0] += best_of(2, theirs)?;
            processes[1] += best_of(2, ours)?;
            warm[0] += time_in_library(&slangc, &entry)?;
            warm[1] += best_of(RUNS, || Ok(compiler.compile_file(&entry.path)?))?;
            count += 1;
        }
    }
    ensure!(count > 0, "slangc compiles none of the shaders");
    for (title, peer, [theirs, ours]) in [("A process each", "slangc", processes), ("Warm", "libslang", warm)] {
        println!("\n{title}");
        print_comparison(peer, theirs, ours, count);
    }
    Ok(())
}

fn compiler(stage: Stage) -> Compiler {
    Compiler::new().target(Target::Vulkan1_2).stage(stage)
}

/// For each file, the entry point of each stage that compiles without further options.
fn entry_points() -> Result<Vec<EntryPoint>> {
    let folder = std::env::var_os("SHADERS").unwrap_or("testdata/run/slang".into());
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(testkit::repository().join(folder)).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "slang") {
            found.extend(STAGES.into_iter().filter_map(|stage| EntryPoint::find(&path, stage)));
        }
    }
    // A `main` without `[shader(...)]` may compile for several stages.
    found.dedup_by(|later, first| (&later.path, &later.name) == (&first.path, &first.name));
    println!("{} entry points", found.len());
    Ok(found)
}

impl EntryPoint {
    fn find(path: &Path, (stage, stage_name): (Stage, &'static str)) -> Option<Self> {
        let module = compiler(stage).keep_entry_point_name(true).reflect(true).compile_file(path).ok()?;
        Some(Self { path: path.to_owned(), name: module.reflection()?.entry_point.clone(), stage, stage_name })
    }

    fn slangc_arguments(&self) -> Vec<OsString> {
        let flags = ["-O0", "-target", "spirv", "-entry", &self.name, "-stage", self.stage_name];
        [self.path.clone().into()].into_iter().chain(flags.map(OsString::from)).collect()
    }

    fn glslc_arguments(&self) -> [OsString; 4] {
        let (stage, name) = (format!("-fshader-stage={}", self.stage_name), format!("-fentry-point={}", self.name));
        ["--target-env=vulkan1.2".into(), stage.into(), name.into(), self.path.clone().into()]
    }
}

/// A script makes the calls, since Rust could only with `unsafe`, or with headers that slangc does not come with.
fn time_in_library(slangc: &Path, entry: &EntryPoint) -> Result<Duration> {
    let script = testkit::repository().join("benches/libslang.py");
    let seconds =
        run(Command::new("python3").arg(script).arg(slangc).arg(RUNS.to_string()).args(entry.slangc_arguments()))?;
    Ok(Duration::from_secs_f64(seconds.trim().parse()?))
}

/// The standard output of a command that succeeds.
fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{command:?} fails:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
