//! Runs a compiler beside glslc and spirv-val over a folder of shaders.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use testkit::{Facts, Module, Shader, compile, repository, validate};

#[derive(Default)]
struct Tally {
    reference_accepts: usize,
    accepted: usize,
    valid: usize,
    same_interface: usize,
    /// Modules of glslc's that fail validation; ours need not pass it either.
    reference_invalid: usize,
    reference_refuses: usize,
    refused: usize,
}

pub fn run(folder: &Path, compiler: Option<PathBuf>, flags: &[&str]) -> Result<()> {
    let mut shaders = Shader::find(&std::path::absolute(folder)?, "")?;
    shaders.retain(Shader::is_glsl);
    let compiler = match compiler {
        // The compiler runs in each shader's folder. A bare name is looked up on PATH.
        Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
        Some(name) => name,
        None => build_compiler()?,
    };
    Command::new("spirv-val").arg("--version").output().context("cannot run spirv-val")?;
    let (mut tally, mut disagreements) = (Tally::default(), 0);
    for shader in &shaders {
        let (reference, ours) = (compile("glslc", shader, flags)?, compile(&compiler, shader, flags)?);
        let verdict = match reference.into_module() {
            Ok(reference) => tally.judge_accepted(&reference, ours, &[&shader.flags(), flags].concat()),
            Err(_) => tally.judge_refused(&ours),
        };
        if let Err(error) = verdict {
            println!("--- {}\n{error:#}\n", shader.name);
            disagreements += 1;
        }
    }
    tally.print();
    ensure!(disagreements == 0, "the compilers disagree on {disagreements} of {} shaders", shaders.len());
    Ok(())
}

fn build_compiler() -> Result<PathBuf> {
    let target = repository().join("target");
    let mut cargo = crate::cargo();
    cargo.args(["build", "--release", "--package", "glslc-rs", "--target-dir"]).arg(&target);
    ensure!(cargo.status()?.success(), "cannot build the compiler");
    Ok(target.join("release/glslc-rs"))
}

impl Tally {
    fn judge_accepted(&mut self, reference: &[u8], ours: testkit::Outcome, flags: &[&str]) -> Result<()> {
        self.reference_accepts += 1;
        let ours = ours.into_module()?;
        self.accepted += 1;
        match validate(&ours, flags) {
            Ok(()) => self.valid += 1,
            Err(_) if validate(reference, flags).is_err() => self.reference_invalid += 1,
            Err(error) => return Err(error),
        }
        let interface = |bytes| Module::parse(bytes).map(|module| Facts::of_interface(&module));
        let differences = interface(&ours)?.differences_from(&interface(reference)?);
        ensure!(differences.is_empty(), "the interface differs (- glslc, + ours):\n{}", differences.join("\n"));
        self.same_interface += 1;
        Ok(())
    }

    fn judge_refused(&mut self, ours: &testkit::Outcome) -> Result<()> {
        self.reference_refuses += 1;
        ensure!(ours.status.code() == Some(1), "glslc refuses it, and ours ends with {}", ours.status);
        self.refused += 1;
        Ok(())
    }

    fn print(&self) {
        println!("glslc compiles {} shaders", self.reference_accepts);
        print_share("compiled", self.accepted, self.reference_accepts);
        print_share("valid", self.valid, self.reference_accepts);
        print_share("invalid, like glslc's", self.reference_invalid, self.reference_accepts);
        print_share("same interface", self.same_interface, self.reference_accepts);
        println!("glslc refuses {} shaders", self.reference_refuses);
        print_share("refused", self.refused, self.reference_refuses);
    }
}

fn print_share(label: &str, count: usize, total: usize) {
    if total > 0 {
        println!("  {label:<22}{count:>6}  {:5.1}%", 100.0 * count as f64 / total as f64);
    }
}
