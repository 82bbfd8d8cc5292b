//! The command line. Most runs compile one small shader, so nothing is set up that such a run does not need.

mod arguments;
mod glslc;
mod messages;
mod output;
mod plan;
mod run;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = arguments::Arguments::new(std::env::args_os().skip(1));
    match glslc::parse(arguments) {
        Ok(plan) if run::run(&plan) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(message) => {
            messages::print(&format!("glslc-rs: error: {message}\n"));
            ExitCode::FAILURE
        }
    }
}
