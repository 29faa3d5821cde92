//! Runs jobs on all threads, and hands their lines over in the jobs' order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use indicatif::ProgressBar;
use wits::Error;

use super::grid::Variant;
use crate::failure::Failure;
use crate::runs::{RunLine, Session, Watcher, drive};

/// One run. Its result depends on nothing else, so any subset of a sweep's jobs may be run.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) variant: usize,
    pub(super) seed: u64,
}

/// Ends a run early once nobody wants its result.
struct Stop<'a>(&'a AtomicBool);

impl Watcher for Stop<'_> {
    fn pause(&mut self, _: &mut Session) -> Result<bool, Failure> {
        Ok(!self.0.load(Ordering::Relaxed))
    }
}

/// Gives `take` each line as soon as those before it have been given, until it returns false.
pub(super) fn run(
    variants: &[Variant],
    jobs: &[Job],
    ticks: Option<u64>,
    bar: &ProgressBar,
    mut take: impl FnMut(Job, RunLine) -> Result<bool, Failure>,
) -> Result<(), Failure> {
    let threads = rayon::current_num_threads();
    let workers = threads.min(jobs.len()).max(1);
    // In a shared pool, a run that waits for its own tasks would take up another whole run, and
    // count that time as one tick's.
    let pools = (0..workers).map(|_| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads / workers).build();
        pool.map_err(|cause| Error::invalid(format!("cannot start {threads} threads: {cause}")))
    });
    let pools = pools.collect::<Result<Vec<_>, _>>()?;
    let (next, is_stopped) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for (pool, sender) in pools.iter().zip(std::iter::repeat_n(sender, workers)) {
            scope.spawn(move || {
                while !is_stopped.load(Ordering::Relaxed) {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { break };
                    let variant = &variants[job.variant];
                    let line = pool.install(|| play(variant, job.seed, ticks, is_stopped));
                    bar.inc(1);
                    // The receiver is gone only once the sweep has been stopped.
                    let _ = sender.send((index, line));
                }
            });
        }
        let mut early = BTreeMap::new();
        let mut deliver = || {
            for (index, &job) in jobs.iter().enumerate() {
                while !early.contains_key(&index) {
                    // Every worker is gone only if one panicked, which the scope passes on.
                    let Ok((index, line)) = finished.recv() else { return Ok(()) };
                    early.insert(index, line);
                }
                if !early.remove(&index).map_or(Ok(false), |line| take(job, line?))? {
                    break;
                }
            }
            Ok(())
        };
        let delivered = deliver();
        is_stopped.store(true, Ordering::Relaxed);
        delivered
    })
}

fn play(
    Variant { subject, name, .. }: &Variant,
    seed: u64,
    ticks: Option<u64>,
    is_stopped: &AtomicBool,
) -> Result<RunLine, Failure> {
    let played = subject.start(seed).map_err(Failure::from).and_then(|mut session| {
        let timing = drive(&mut session, ticks, &mut Stop(is_stopped))?;
        Ok(RunLine::new(subject.name(), seed, &session, timing))
    });
    played.map_err(|failure| match failure {
        Failure::Input(error, _) => {
            let note = format!("in the run with seed {seed} {name}");
            Failure::Input(error, Some(note.trim_end().to_owned()))
        }
        other => other,
    })
}
