//! Carries out a plan.

use std::io::Read;
use std::path::Path;

use glslc_rs::{Diagnostic, Error};

use crate::plan::{Job, Plan, Product};
use crate::{messages, output};

/// Whether every job succeeded. One that fails does not stop the others.
pub fn run(plan: &Plan) -> bool {
    let report = |message: String| messages::print(&format!("glslc-rs: error: {message}\n"));
    plan.jobs.iter().filter(|job| run_job(plan, job).map_err(report) != Ok(true)).count() == 0
}

fn run_job(plan: &Plan, job: &Job) -> Result<bool, String> {
    let mut text = None;
    if job.input == Path::new("-") {
        let read = std::io::stdin().read_to_end(text.insert(Vec::new()));
        read.map_err(|error| format!("cannot read the standard input: {error}"))?;
    }
    match translate(plan, job, text) {
        Ok((bytes, warnings)) => {
            messages::print(&messages::format(&warnings, plan.style));
            let written = output::write(&job.output, &bytes);
            written.map(|()| true).map_err(|error| format!("cannot write `{}`: {error}", job.output.display()))
        }
        Err(error) => {
            messages::print(&messages::format(error.diagnostics(), plan.style));
            Ok(false)
        }
    }
}

fn translate(plan: &Plan, job: &Job, text: Option<Vec<u8>>) -> Result<(Vec<u8>, Vec<Diagnostic>), Error> {
    let staged = job.stage.map(|stage| plan.compiler.clone().stage(stage));
    let compiler = staged.as_ref().unwrap_or(&plan.compiler);
    if plan.product == Product::Preprocessed {
        let expanded = match text {
            Some(text) => compiler.preprocess_str("<stdin>", text),
            None => compiler.preprocess_file(&job.input),
        }?;
        return Ok((expanded.text().into(), expanded.warnings().to_vec()));
    }
    let module = match text {
        Some(text) => compiler.compile_str("<stdin>", text),
        None => compiler.compile_file(&job.input),
    }?;
    Ok((module.to_bytes(), module.warnings().to_vec()))
}
