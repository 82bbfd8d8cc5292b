//! The command line. Most runs compile one small shader, so nothing is set up that such a run does not need.

mod arguments;
mod assembly;
mod batch;
mod database;
mod dxc;
mod formats;
mod glslang;
mod glslc;
mod includer;
mod job;
mod limits;
mod messages;
mod output;
mod plan;
mod profile;
mod progress;
mod registers;
mod run;
mod slangc;
mod tool;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::Arguments;
use job::Status;
use plan::Request;
use run::Call;
use tool::Tool;

fn main() -> ExitCode {
    let mut arguments = Arguments::new(std::env::args_os());
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    // Under another tool's name, this reads that tool's flags.
    let request = Tool::named(&program).unwrap_or_default().parse(arguments, glslc_rs::Compiler::new());
    let outcome = request.and_then(|request| match request {
        Request::Compile(plan) => {
            let threads = plan.threads;
            Ok(run::run_all(&[Call::Compiles { folder: None, plan }], threads))
        }
        Request::Batch(file, threads) => batch::run(&file, threads),
        Request::Print(text) => output::write(Path::new(plan::STREAM), text.as_bytes()).map(|()| Status::Success),
    });
    let status = outcome.inspect_err(|failure| messages::print(&messages::failure(failure)));
    ExitCode::from(status.unwrap_or(Status::Failure) as u8)
}
