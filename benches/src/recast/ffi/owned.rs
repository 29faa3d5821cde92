//! A pointer that frees its C++ object.

use std::ptr::NonNull;

use recastnavigation_sys::{CreateContext, DeleteContext, rcContext};

pub struct Owned<T> {
    object: NonNull<T>,
    free: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// # Safety
    /// `object` is null or newly allocated, and `free` is the function that releases it.
    pub unsafe fn new(object: *mut T, free: unsafe extern "C" fn(*mut T)) -> Self {
        Self { object: NonNull::new(object).expect("out of memory"), free }
    }

    pub fn get(&self) -> *mut T {
        self.object.as_ptr()
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: `new` was promised that `free` releases the object, and nothing else owns it.
        unsafe { (self.free)(self.get()) }
    }
}

/// A build context with logging and timers off.
pub fn quiet_context() -> Owned<rcContext> {
    // SAFETY: the two functions are a pair.
    unsafe { Owned::new(CreateContext(false), DeleteContext) }
}
