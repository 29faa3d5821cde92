//! Runs jobs on all threads, and hands their lines over in the jobs' order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use indicatif::ProgressBar;
use wits::Error;

use super::{Ledger, RunLine, Seeds, Variant};
use crate::failure::Failure;

/// More runs than this are most likely a slip, and their list would not fit in memory.
const MOST_RUNS: u64 = 10_000_000;

/// One run. Its result depends on nothing else, so any subset of a sweep's jobs may be run.
#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub(crate) variant: usize,
    pub(crate) seed: u64,
}

/// Every run, in the order in which they are reported: all seeds of one variant, then the next.
pub(crate) fn plan(variants: &[Variant], seeds: &Seeds) -> Result<Vec<Job>, Error> {
    if seeds.count().saturating_mul(variants.len() as u64) > MOST_RUNS {
        let error = Error::invalid(format!("a sweep has at most {MOST_RUNS} runs"));
        return Err(error.with_help("give a shorter range of seeds"));
    }
    let of_variant = |variant| seeds.iter().map(move |seed| Job { variant, seed });
    Ok((0..variants.len()).flat_map(of_variant).collect())
}

/// Gives `take` each line as soon as those before it have been given, until it returns false.
pub(crate) fn run(
    variants: &[Variant],
    jobs: &[Job],
    ledger: &Ledger,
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
                    let line = pool.install(|| ledger.run(variant, job.seed, is_stopped));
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
