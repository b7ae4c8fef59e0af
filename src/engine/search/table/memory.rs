//! Memory for the table, which the system zeroes on first use.
//!
//! Safe Rust can only make atomics by writing to each, which takes a quarter of a millisecond a
//! megabyte, on the clock, and it cannot survive a refusal.

#![allow(unsafe_code, reason = "see above")]

use std::alloc::{Layout, alloc_zeroed};
use std::sync::atomic::AtomicU64;

/// The key xor the data, then the data. A slot torn between two threads matches no key.
pub(super) type Slot = [AtomicU64; 2];
/// One cache line.
pub(super) type Bucket = [Slot; 4];

/// Glibc keeps a freed block of up to 32 MiB, and would hold an old table beside a new one. So at
/// least this much is reserved, which costs only addresses.
const MIN_RESERVED_BYTES: usize = if cfg!(target_os = "linux") { 33 << 20 } else { 1 };

/// This many empty slots, unless the system refuses them.
pub(super) fn zeroed_slots(count: usize) -> Option<Vec<Slot>> {
    let capacity = count.max(MIN_RESERVED_BYTES / size_of::<Slot>());
    let layout = Layout::array::<Slot>(capacity).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout is not empty.
    let memory = unsafe { alloc_zeroed(layout) };
    if memory.is_null() {
        return None;
    }
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            fn madvise(start: *mut u8, length: usize, advice: i32) -> i32;
        }
        const USE_HUGE_PAGES: i32 = 14;
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = memory.addr().wrapping_neg() % HUGE_PAGE;
        let length = (count * size_of::<Slot>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies inside the allocation, and the advice changes no contents.
            unsafe { madvise(memory.add(skipped), length, USE_HUGE_PAGES) };
        }
    }
    // SAFETY: the global allocator made this for `capacity` slots, and zero is a valid atomic.
    Some(unsafe { Vec::from_raw_parts(memory.cast(), count, capacity) })
}
