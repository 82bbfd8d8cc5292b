//! The command line. Most runs compile one small shader, so nothing is set up that such a run does not need.

mod arguments;
mod assembly;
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
mod progress;
mod registers;
mod run;
mod slangc;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::Arguments;
use job::Status;
use plan::Request;

fn main() -> ExitCode {
    let mut arguments = Arguments::new(std::env::args_os());
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    // Under another tool's name, this reads that tool's flags. Windows and macOS find that name in any case.
    let request = match program.file_stem().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("glslang" | "glslangvalidator") => glslang::parse(arguments),
        Some("dxc") => dxc::parse(arguments),
        Some("slangc") => slangc::parse(arguments),
        _ => glslc::parse(arguments),
    };
    let outcome = request.and_then(|request| match request {
        Request::Compile(plan) => Ok(run::run(&plan)),
        Request::Print(text) => output::write(Path::new(plan::STREAM), text.as_bytes()).map(|()| Status::Success),
    });
    let status = outcome.inspect_err(|failure| messages::print(&messages::failure(failure)));
    ExitCode::from(status.unwrap_or(Status::Failure) as u8)
}
