//! Thinking that goes on while the game draws.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

/// A worker looks whether it has been cancelled after so many units of work: about 0.1 ms.
const SLICE: u32 = 2_500;

type Work<T> = Box<dyn FnMut(u32) -> Option<T> + Send>;

/// Work that is done in slices: on a worker thread where there is one, and otherwise a slice at each
/// [`poll`](Self::poll). Dropping it cancels it.
///
/// The answer is the same either way, but not the moment at which it is ready. So let the game's
/// state say in which tick the answer is used, and hold the simulation, but not the drawing, until
/// then.
///
/// ```
/// use wits_decide::Thought;
///
/// let (mut sum, mut numbers) = (0_u64, 1..=100_000);
/// let mut thought = Thought::start(move |budget| {
///     sum += numbers.by_ref().take(budget as usize).sum::<u64>();
///     numbers.is_empty().then_some(sum)
/// });
/// let sum = loop {
///     match thought.poll(10_000) {
///         Some(sum) => break sum,
///         None => { /* draw a frame */ }
///     }
/// };
/// assert_eq!(sum, 5_000_050_000);
/// ```
pub struct Thought<T> {
    state: State<T>,
    is_cancelled: Arc<AtomicBool>,
}

enum State<T> {
    /// The lock is never contended: it only lets a thought be shared between threads.
    Sliced(Mutex<Work<T>>),
    Worker(JoinHandle<Option<T>>),
    Over,
}

impl<T: Send + 'static> Thought<T> {
    /// Starts work that, given a budget, does about that much and gives its answer once it has one.
    /// It must own what it reads, such as a snapshot of the game.
    pub fn start(work: impl FnMut(u32) -> Option<T> + Send + 'static) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        // The work is handed over only once there is a thread, so that it is not lost if there is none.
        let (hand_over, take) = mpsc::channel::<Work<T>>();
        let flag = is_cancelled.clone();
        let run = move || {
            let mut work = take.recv().ok()?;
            std::iter::repeat(())
                .take_while(|()| !flag.load(Ordering::Relaxed))
                .find_map(|()| work(SLICE))
        };
        let builder = thread::Builder::new().name("wits thought".to_owned());
        match cfg!(feature = "parallel").then(|| builder.spawn(run)) {
            Some(Ok(worker)) => {
                let _ = hand_over.send(Box::new(work));
                Self { state: State::Worker(worker), is_cancelled }
            }
            _ => Self::in_slices(work),
        }
    }

    /// As [`start`](Self::start), but never on another thread.
    pub fn in_slices(work: impl FnMut(u32) -> Option<T> + Send + 'static) -> Self {
        Self { state: State::Sliced(Mutex::new(Box::new(work))), is_cancelled: Arc::default() }
    }

    /// The answer, if it is ready and has not been taken. With no worker, this first does `budget`
    /// units of the work. If the work panicked, so does this.
    pub fn poll(&mut self, budget: u32) -> Option<T> {
        match &mut self.state {
            State::Sliced(work) => {
                let answer = work.get_mut().unwrap_or_else(PoisonError::into_inner)(budget.max(1))?;
                self.state = State::Over;
                Some(answer)
            }
            State::Worker(worker) if worker.is_finished() => self.wait(),
            _ => None,
        }
    }

    /// Waits for the answer. `None` if it has been taken, or the thought was cancelled.
    pub fn wait(&mut self) -> Option<T> {
        match std::mem::replace(&mut self.state, State::Over) {
            State::Sliced(work) => {
                let mut work = work.into_inner().unwrap_or_else(PoisonError::into_inner);
                std::iter::repeat(()).find_map(|()| work(SLICE))
            }
            State::Worker(worker) => {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            }
            State::Over => None,
        }
    }
}

impl<T> Thought<T> {
    /// Gives the work up. A worker stops at the end of its slice.
    pub fn cancel(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.state = State::Over;
    }
}

impl<T> Drop for Thought<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T> fmt::Debug for Thought<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.state {
            State::Sliced(_) => "in slices",
            State::Worker(_) => "on a worker",
            State::Over => "over",
        };
        f.debug_tuple("Thought").field(&state).finish()
    }
}
