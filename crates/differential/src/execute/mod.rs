//! Runs two modules on a device, and compares what they write.
//!
//! A driver can crash or hang, so the runs happen in a child process: this program again, as [`worker`]. The two
//! talk through files, in which the worker always leaves the answer that holds if it goes no further.

mod inputs;
mod reflect;
pub mod worker;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools::process;
use crate::verdict::{Class, Finding};

/// Each module runs once, so any time that Mesa spends on making it fast, or on caching it, is lost.
const DRIVER_SETTINGS: [(&str, &str); 4] = [
    ("GALLIVM_PERF", "nopt"),
    ("LP_NATIVE_VECTOR_WIDTH", "128"),
    ("LP_NUM_THREADS", "0"),
    ("MESA_SHADER_CACHE_DISABLE", "true"),
];

/// Running a pair takes about as long as compiling this many shaders.
const RUN_COST: usize = 20;

/// Valid modules of one generated program.
pub struct Pair<'a> {
    pub reference: &'a [u8],
    pub ours: &'a [u8],
    pub specialization: &'a [(u32, u32)],
}

pub fn compare(pairs: &[Pair]) -> Result<Vec<Option<Finding>>> {
    let folder = tempfile::tempdir()?;
    let jobs: Vec<Job> = (0..pairs.len()).map(|number| Job::new(folder.path(), number)).collect();
    jobs.iter().zip(pairs).try_for_each(|(job, pair)| job.write(pair))?;
    while let Some(next) = jobs.iter().position(|job| !job.is_started()) {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(worker::COMMAND).arg(folder.path()).arg(next.to_string());
        command.envs(DRIVER_SETTINGS.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()));
        let run = process::run(&mut command, RUN_COST * (jobs.len() - next))?;
        let has_failed = run.ending == process::Ending::Refusal || !jobs[next].is_started();
        ensure!(!has_failed, "cannot run shaders: {}", run.output.trim_end());
    }
    jobs.iter().map(Job::answer).collect()
}

/// The files of one pair.
struct Job {
    reference: PathBuf,
    ours: PathBuf,
    specialization: PathBuf,
    answer: PathBuf,
}

impl Job {
    fn new(folder: &Path, number: usize) -> Self {
        let [reference, ours, specialization, answer] =
            ["reference", "ours", "specialization", "answer"].map(|part| folder.join(format!("{number}.{part}")));
        Self { reference, ours, specialization, answer }
    }

    fn write(&self, pair: &Pair) -> Result<()> {
        let words = pair.specialization.iter().flat_map(|&(id, bits)| [id, bits]);
        std::fs::write(&self.specialization, words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
        std::fs::write(&self.reference, pair.reference)?;
        Ok(std::fs::write(&self.ours, pair.ours)?)
    }

    fn is_started(&self) -> bool {
        self.answer.exists()
    }

    fn set_answer(&self, answer: Option<(Class, &str)>) -> Result<()> {
        let text = answer.map_or(AGREEMENT.to_owned(), |(class, message)| format!("{class} {message}"));
        Ok(std::fs::write(&self.answer, text)?)
    }

    fn answer(&self) -> Result<Option<Finding>> {
        let text = std::fs::read_to_string(&self.answer)?;
        let finding =
            |class: Class| Some(Finding { class, message: text.strip_prefix(&format!("{class} "))?.to_owned() });
        let known = [Class::Wrong, Class::Crash, Class::Unjudged].into_iter().find_map(finding);
        if text == AGREEMENT { Ok(None) } else { known.map(Some).context("the worker's answer is garbled") }
    }
}

const AGREEMENT: &str = "same";
