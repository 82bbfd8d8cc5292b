//! What the benchmarks share: their shaders, and a clock.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use glslc_rs::{Compiler, Stage, Target};

pub struct Shader {
    pub path: PathBuf,
    pub name: String,
    pub text: String,
    pub stage: Stage,
}

pub fn compiler() -> Compiler {
    Compiler::new().target(Target::Vulkan1_3)
}

pub fn release_binary() -> Result<PathBuf> {
    let binary = testkit::repository().join("target/release/glslc-rs");
    ensure!(binary.exists(), "run `cargo build --release` first");
    Ok(binary)
}

/// The shaders below `$SHADERS`, or else the golden tests, that compile for Vulkan 1.3 without further options.
pub fn shaders() -> Result<Vec<Shader>> {
    let folder = std::env::var_os("SHADERS").unwrap_or("testdata/golden".into());
    let (mut shaders, mut left_out) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(testkit::repository().join(&folder)).sort_by_file_name() {
        let path = entry?.into_path();
        let Some(stage) = Stage::from_path(&path).filter(|_| path.is_file()) else { continue };
        let (name, text) = (path.display().to_string(), String::from_utf8_lossy(&std::fs::read(&path)?).into_owned());
        match compiler().compile_str(&name, &text) {
            Ok(_) => shaders.push(Shader { path, name, text, stage }),
            Err(_) => left_out += 1,
        }
    }
    ensure!(!shaders.is_empty(), "no shader below {} compiles", folder.display());
    println!("{} shaders; {left_out} more need other options, or are wrong", shaders.len());
    Ok(shaders)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// The shortest of several runs, which is the one that the rest of the machine disturbed least.
pub fn best_of<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<Duration> {
    (0..runs).try_fold(Duration::MAX, |best, _| {
        let (result, time) = timed(&mut work);
        result.map(|_| best.min(time))
    })
}

/// Prints the mean time for a shader, with a bar that is full at `longest`.
pub fn print_row(label: &str, total: Duration, shaders: usize, longest: Duration) {
    let bar = "█".repeat((40.0 * total.div_duration_f64(longest)).ceil() as usize);
    println!("{label:<12}{:>10.1} µs  {bar}", total.as_secs_f64() * 1e6 / shaders as f64);
}

/// Prints the totals of a peer and of glslc-rs, and their ratio.
pub fn print_comparison(peer: &str, theirs: Duration, ours: Duration, shaders: usize) {
    print_row(peer, theirs, shaders, theirs.max(ours));
    print_row("glslc-rs", ours, shaders, theirs.max(ours));
    println!("{:.1}x on {shaders} shaders", theirs.div_duration_f64(ours));
}
