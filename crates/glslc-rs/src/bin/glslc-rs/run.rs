//! Runs a plan's jobs, on all cores if there are several, and prints what they say in their order.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use crate::job::{self, Transcript};
use crate::plan::{Plan, STREAM};
use crate::progress::Progress;
use crate::{messages, output};

/// As much as the main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Whether every job succeeded. One that fails does not stop the others.
pub fn run(plan: &Plan) -> bool {
    if let [job] = &plan.jobs[..] {
        return print(&job::run(plan, job));
    }
    let (next, (sender, finished)) = (AtomicUsize::new(0), mpsc::channel());
    let work = |sender: &mpsc::Sender<_>| {
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for (index, job) in claims.map_while(|index| Some((index, plan.jobs.get(index)?))) {
            _ = sender.send((index, job::run(plan, job)));
        }
    };
    thread::scope(|scope| {
        let start = |_: &usize| {
            let sender = sender.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(&sender)).is_ok()
        };
        if (0..thread_count(plan)).filter(start).count() == 0 {
            work(&sender);
        }
        drop(sender);
        print_in_order(finished, plan.jobs.len())
    })
}

fn thread_count(plan: &Plan) -> usize {
    let mut paths = HashSet::new();
    // Where two jobs may write one file, the later one must win every time.
    let mut outputs = plan.jobs.iter().filter_map(|job| job.output.as_ref());
    let are_independent = outputs.all(|path| path == Path::new(STREAM) || paths.insert(path));
    let wanted = plan.threads.or_else(|| thread::available_parallelism().ok());
    wanted.filter(|_| are_independent).map_or(1, NonZeroUsize::get).min(plan.jobs.len())
}

fn print_in_order(finished: mpsc::Receiver<(usize, Transcript)>, total: usize) -> bool {
    let (mut early, mut printed, mut succeeded) = (BTreeMap::new(), 0, true);
    let mut progress = Progress::new(total);
    for (done, (index, transcript)) in (1..).zip(finished) {
        early.insert(index, transcript);
        while let Some(transcript) = early.remove(&printed) {
            if !transcript.stdout.is_empty() || !transcript.stderr.is_empty() {
                progress.hide();
            }
            succeeded &= print(&transcript);
            printed += 1;
        }
        progress.show(done);
    }
    progress.hide();
    succeeded
}

fn print(transcript: &Transcript) -> bool {
    let written =
        if transcript.stdout.is_empty() { Ok(()) } else { output::write(Path::new(STREAM), &transcript.stdout) };
    messages::print(&transcript.stderr);
    written.inspect_err(|failure| messages::print(&messages::failure(failure))).is_ok() && transcript.succeeded
}
