//! Runs a plan's jobs, on all cores if there are several, and prints what they say in their order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::job::{self, Status, Transcript};
use crate::plan::{Plan, STREAM};
use crate::progress::Progress;
use crate::{messages, output};

/// As much as the main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Gives the worst status of any job. One that fails does not stop the others.
pub fn run(plan: &Plan) -> Status {
    if !cfg!(windows) {
        return run_here(plan);
    }
    // There the main thread has 1 MiB, which is less than the library needs.
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || run_here(plan)) {
        Ok(thread) => thread.join().unwrap_or(Status::Failure),
        Err(_) => run_here(plan),
    })
}

fn run_here(plan: &Plan) -> Status {
    if let Some(linking) = &plan.linking {
        return print(&job::link(plan, linking));
    }
    if let [job] = &plan.jobs[..] {
        return print(&job::run(plan, job));
    }
    let (next, printer) = (AtomicUsize::new(0), Mutex::new(Printer::new(plan.jobs.len())));
    // Whoever finishes a job prints, so that no further thread competes for the cores.
    let work = || {
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (index, job) in claims.map_while(|index| Some((index, plan.jobs.get(index)?))) {
            let transcript = job::run(plan, job);
            printer.lock().unwrap_or_else(PoisonError::into_inner).add(index, transcript);
        }
    };
    thread::scope(|scope| {
        // If a thread cannot start, the others do its share.
        for _ in 1..thread_count(plan) {
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
    printer.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
}

fn thread_count(plan: &Plan) -> usize {
    let wanted = plan.threads.or_else(|| thread::available_parallelism().ok());
    wanted.map_or(1, NonZeroUsize::get).min(plan.jobs.len())
}

struct Printer {
    /// What waits for an earlier job to finish.
    early: BTreeMap<usize, Transcript>,
    printed: usize,
    status: Status,
    progress: Progress,
}

impl Printer {
    fn new(jobs: usize) -> Self {
        Self { early: BTreeMap::new(), printed: 0, status: Status::Success, progress: Progress::new(jobs) }
    }

    fn add(&mut self, index: usize, transcript: Transcript) {
        self.early.insert(index, transcript);
        while let Some(transcript) = self.early.remove(&self.printed) {
            if !transcript.stdout.is_empty() || !transcript.stderr.is_empty() {
                self.progress.hide();
            }
            self.status = self.status.max(print(&transcript));
            self.printed += 1;
        }
        self.progress.show(self.printed + self.early.len());
    }

    fn finish(mut self) -> Status {
        self.progress.hide();
        self.status
    }
}

fn print(transcript: &Transcript) -> Status {
    let written =
        if transcript.stdout.is_empty() { Ok(()) } else { output::write(Path::new(STREAM), &transcript.stdout) };
    messages::print(&transcript.stderr);
    written
        .inspect_err(|failure| messages::print(&messages::failure(failure)))
        .map_or(Status::Failure, |()| transcript.status)
}
