//! What both interfaces need where Rust meets C.

use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const INTERNAL_ERROR: &str = "internal compiler error";

/// Where a function leaves a value.
pub type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub fn store<T>(place: Out<T>, value: T) {
    if let Some(place) = place {
        place.write(value);
    }
}

/// None after a panic. A compilation shares nothing that one could leave half changed.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// # Safety
/// `start` is null, or points to `count` items that outlive `'a`.
pub unsafe fn slice<'a, T>(start: *const T, count: usize) -> &'a [T] {
    // SAFETY: by the caller's promise.
    if start.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(start, count) } }
}
