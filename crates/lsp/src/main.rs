//! A language server for GLSL, HLSL and Slang, over the standard input and output. `docs/editors.md` is its manual.
//!
//! One thread answers in the order of the questions, and checks the changed texts whenever no message is waiting.
//! All that it knows of the languages comes from `glslc_rs::ide`.

mod choice;
mod diagnostics;
mod includers;
mod project;
mod queries;
mod server;
mod text;
mod transport;
mod views;
mod workspace;

use std::process::ExitCode;

/// The compiler needs 2 MiB, and a main thread on Windows has less.
const STACK: usize = 16 << 20;

const USAGE: &str = "A language server for GLSL, HLSL and Slang. An editor starts it, and talks to it over the standard \
    input and output.\n\nUsage: glslc-rs-lsp [--stdio | --version | --help]";

fn main() -> ExitCode {
    match std::env::args_os().nth(1).as_ref().map(|argument| argument.to_string_lossy()).as_deref() {
        None | Some("--stdio") => return serve(),
        Some("--version") => println!("glslc-rs-lsp {}", env!("CARGO_PKG_VERSION")),
        Some("--help" | "-h") => println!("{USAGE}"),
        Some(other) => {
            eprintln!("glslc-rs-lsp: error: unknown argument `{other}`\n\n{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn serve() -> ExitCode {
    let thread = std::thread::Builder::new().stack_size(STACK).spawn(|| server::run(&transport::receive()));
    match thread.and_then(|thread| thread.join().unwrap_or(Ok(ExitCode::FAILURE))) {
        Ok(status) => status,
        Err(error) => {
            eprintln!("glslc-rs-lsp: error: {error}");
            ExitCode::FAILURE
        }
    }
}
