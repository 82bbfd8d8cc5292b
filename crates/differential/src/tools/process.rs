//! Running a program that may crash or hang.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

/// How long a tool may take to start, and then for each input. Both leave room for a busy machine.
const TIME_TO_START: Duration = Duration::from_secs(8);
const TIME_FOR_EACH: Duration = Duration::from_millis(30);

#[derive(PartialEq, Eq)]
pub enum Ending {
    Success,
    /// Exit status 1, with which each of the tools reports a bad input.
    Refusal,
    Abnormal(String),
}

pub struct Finished {
    pub ending: Ending,
    /// Both streams.
    pub output: String,
}

pub fn run(command: &mut Command, inputs: usize) -> Result<Finished> {
    // A pipe could fill up while we wait.
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let ending = match child.wait_timeout(TIME_TO_START + TIME_FOR_EACH * inputs as u32)? {
        Some(status) if status.success() => Ending::Success,
        Some(status) if status.code() == Some(1) => Ending::Refusal,
        Some(status) => Ending::Abnormal(status.to_string()),
        None => {
            child.kill()?;
            child.wait()?;
            Ending::Abnormal("timed out".to_owned())
        }
    };
    let mut bytes = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut bytes)?;
    Ok(Finished { ending, output: String::from_utf8_lossy(&bytes).into_owned() })
}
