//! Counts what a piece of work allocates. Outside [`counted`], it costs an allocation one branch.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Default)]
pub struct Allocations {
    pub count: usize,
    /// The bytes asked for, less those given back. The system's own overhead is not in it.
    pub bytes: isize,
    /// The most that `bytes` has been.
    pub peak: isize,
}

thread_local! {
    static TALLY: Cell<Option<Allocations>> = const { Cell::new(None) };
}

/// What `work` allocates on this thread.
pub fn counted<T>(work: impl FnOnce() -> T) -> (Allocations, T) {
    TALLY.set(Some(Allocations::default()));
    let result = work();
    (TALLY.take().unwrap_or_default(), result)
}

#[inline]
fn note(count: usize, bytes: isize) {
    if let Some(tally) = TALLY.get() {
        let (count, bytes) = (tally.count + count, tally.bytes + bytes);
        TALLY.set(Some(Allocations { count, bytes, peak: tally.peak.max(bytes) }));
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: Every call goes to the system's allocator unchanged, and the tally allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: The caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as isize);
        // SAFETY: The caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(1, size as isize - layout.size() as isize);
        // SAFETY: The caller keeps the same contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -(layout.size() as isize));
        // SAFETY: The caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
