//! Runs the jobs of one call or of many, on all cores if there are several, and prints what they say in their order.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::job::{self, Status, Transcript};
use crate::messages::{self, Failure};
use crate::output;
use crate::plan::{Job, Plan, STREAM};
use crate::progress::Progress;

/// As much as the main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// What one command line comes to.
pub enum Call {
    /// Without a folder, in the current one.
    Compiles {
        folder: Option<PathBuf>,
        plan: Box<Plan>,
    },
    Prints(String),
    Fails(Failure),
}

/// What one thread does at a time: a job, or else the whole call.
type Task<'a> = (&'a Call, Option<&'a Job>);

impl Call {
    fn tasks(&self) -> Vec<Task<'_>> {
        match self {
            Self::Compiles { plan, .. } if plan.linking.is_none() => {
                plan.jobs.iter().map(|job| (self, Some(job))).collect()
            }
            _ => vec![(self, None)],
        }
    }

    fn folder(&self) -> Option<&Path> {
        if let Self::Compiles { folder, .. } = self { folder.as_deref() } else { None }
    }

    /// Calls in different folders mostly reach one file through `..`. Only then is the file system asked.
    fn full_path(&self, path: &Path) -> PathBuf {
        let Some(full) = self.folder().map(|folder| folder.join(path)) else { return path.to_owned() };
        let climbs = full.components().any(|part| part == Component::ParentDir);
        climbs.then(|| Some(full.parent()?.canonicalize().ok()?.join(full.file_name()?))).flatten().unwrap_or(full)
    }

    fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        let plan = if let Self::Compiles { plan, .. } = self { Some(plan) } else { None };
        plan.into_iter().flat_map(|plan| plan.outputs()).map(|path| self.full_path(path))
    }
}

/// Gives the worst status of any job. One that fails does not stop the others.
pub fn run_all(calls: &[Call], threads: Option<NonZeroUsize>) -> Status {
    let run = || run_here(calls, threads);
    if !cfg!(windows) {
        return run();
    }
    // There the main thread has 1 MiB, which is less than the library needs.
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run) {
        Ok(thread) => thread.join().unwrap_or(Status::Failure),
        Err(_) => run(),
    })
}

fn run_here(calls: &[Call], threads: Option<NonZeroUsize>) -> Status {
    let tasks: Vec<Task> = calls.iter().flat_map(Call::tasks).collect();
    if let [task] = tasks[..]
        && task.0.folder().is_none()
    {
        return print(&perform(task, &BTreeSet::new()));
    }
    let (contested, printer) = (contested_outputs(calls), Mutex::new(Printer::new(tasks.len())));
    let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    // The threads of a process have one current folder.
    let mut by_folder = BTreeMap::<_, Vec<usize>>::new();
    tasks.iter().enumerate().for_each(|(index, task)| by_folder.entry(task.0.folder()).or_default().push(index));
    for (folder, indices) in by_folder {
        let entered = folder.map_or(Ok(()), enter);
        // Whoever finishes a job prints, so that no further thread competes for the cores.
        in_parallel(&indices, threads, |index| {
            let transcript = entered.as_ref().map_or_else(Transcript::failed, |()| perform(tasks[index], &contested));
            printer.lock().unwrap_or_else(PoisonError::into_inner).add(index, transcript);
        });
    }
    printer.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
}

pub fn enter(folder: &Path) -> Result<(), Failure> {
    std::env::set_current_dir(folder).map_err(|error| format!("cannot enter `{}`: {error}", folder.display()))
}

fn in_parallel(items: &[usize], threads: usize, each: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || std::iter::from_fn(|| items.get(next.fetch_add(1, Ordering::Relaxed))).for_each(|&item| each(item));
    thread::scope(|scope| {
        // If a thread cannot start, the others do its share.
        for _ in 1..threads.min(items.len()) {
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
}

/// The files that several jobs write. Each ends up as if the jobs had run in turn. Where the folder is missing, each job
/// must fail by itself, before it writes its other outputs.
fn contested_outputs(calls: &[Call]) -> BTreeSet<PathBuf> {
    let mut seen = BTreeSet::new();
    let mut contested: BTreeSet<_> =
        calls.iter().flat_map(Call::outputs).filter_map(|path| seen.replace(path)).collect();
    contested.retain(|path| Path::new(".").join(path).parent().is_some_and(Path::is_dir));
    contested
}

fn perform((call, job): Task, contested: &BTreeSet<PathBuf>) -> Transcript {
    let must_wait = |path: &Path| Some(call.full_path(path)).filter(|path| contested.contains(path));
    match (call, job) {
        (Call::Fails(failure), _) => Transcript::failed(failure),
        (Call::Prints(stdout), _) => Transcript { stdout: stdout.clone().into(), ..Transcript::default() },
        (Call::Compiles { plan, .. }, Some(job)) => job::run(plan, job, &must_wait),
        (Call::Compiles { plan, .. }, None) => job::link(plan, &must_wait),
    }
}

struct Printer {
    /// What waits for an earlier job to finish.
    early: BTreeMap<usize, Transcript>,
    printed: usize,
    /// The latest contents of each contested file.
    unwritten: BTreeMap<PathBuf, Vec<u8>>,
    status: Status,
    progress: Progress,
}

impl Printer {
    fn new(jobs: usize) -> Self {
        let (early, unwritten) = Default::default();
        Self { early, printed: 0, unwritten, status: Status::Success, progress: Progress::new(jobs) }
    }

    fn add(&mut self, index: usize, transcript: Transcript) {
        self.early.insert(index, transcript);
        while let Some(transcript) = self.early.remove(&self.printed) {
            if !transcript.stdout.is_empty() || !transcript.stderr.is_empty() {
                self.progress.hide();
            }
            self.status = self.status.max(print(&transcript));
            transcript.unwritten.into_iter().for_each(|(path, bytes)| self.write_in_turn(path, bytes));
            self.printed += 1;
        }
        self.progress.show(self.printed + self.early.len());
    }

    /// A plain file needs only its last contents, but a pipe or a device gets them all.
    fn write_in_turn(&mut self, path: PathBuf, bytes: Vec<u8>) {
        if self.unwritten.contains_key(&path) || path.is_file() || !path.exists() {
            self.unwritten.insert(path, bytes);
        } else {
            self.write(&path, &bytes);
        }
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) {
        self.progress.hide();
        if let Err(failure) = output::write(path, bytes) {
            self.status = self.status.max(print(&Transcript::failed(&failure)));
        }
    }

    fn finish(mut self) -> Status {
        self.progress.hide();
        std::mem::take(&mut self.unwritten).iter().for_each(|(path, bytes)| self.write(path, bytes));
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
