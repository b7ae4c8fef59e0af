//! The hash table, which all threads share without locks.

use std::alloc::{Layout, alloc_zeroed};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Score;
use super::depth::Depth;
use crate::eval::Evaluation;
use crate::game::{CELLS, Point};
use crate::simd;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

/// What a search learnt about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub evaluation: Evaluation,
    pub best: Option<Point>,
}

const NO_MOVE: u64 = CELLS as u64 - 1;
const MAX_DEPTH: i32 = (1 << 14) - 1;
const AGES: u64 = 64;

impl Entry {
    #[inline(always)]
    pub fn is_at_least(&self, floor: Score) -> bool {
        self.bound != Bound::AtMost && self.score >= floor
    }

    #[inline(always)]
    pub fn is_at_most(&self, ceiling: Score) -> bool {
        self.bound != Bound::AtLeast && self.score <= ceiling
    }

    /// The evaluation's score, as far as this entry's search has not refuted it.
    #[inline(always)]
    pub fn estimate(&self) -> Score {
        let evaluated = self.evaluation.score;
        let is_refuted = self.is_at_least(evaluated) || self.is_at_most(evaluated);
        if is_refuted && !self.score.is_proof() { self.score } else { evaluated }
    }

    /// Whether this is a proved win or loss, which holds at any depth.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        self.score.is_proof()
            && self.bound != if self.score.is_win() { Bound::AtMost } else { Bound::AtLeast }
    }

    /// From the lowest bit: score 16, doubt 4, evaluation 12, move 10, depth 14, bound 2, age 6.
    #[inline(always)]
    fn pack(self, ply: usize, age: u64) -> u64 {
        u64::from(self.score.pack(ply) as u16)
            | u64::from(self.evaluation.doubt) << 16
            | u64::from((self.evaluation.score.pack(0) << 4) as u16) << 16
            | self.best.map_or(NO_MOVE, |point| point.index() as u64) << 32
            | (self.depth.0.clamp(0, MAX_DEPTH) as u64) << 42
            | (self.bound as u64) << 56
            | age << 58
    }

    #[inline(always)]
    fn unpack(data: u64, ply: usize) -> Self {
        let best = data >> 32 & NO_MOVE;
        Self {
            score: Score::unpack(data as i16, ply),
            evaluation: Evaluation {
                score: Score::unpack((data >> 16) as i16 >> 4, 0),
                doubt: (data >> 16) as u8 & Evaluation::MAX_DOUBT,
            },
            best: (best != NO_MOVE).then_some(Point::from_index(best as usize)),
            depth: Depth((data >> 42) as i32 & MAX_DEPTH),
            bound: [Bound::Exact, Bound::AtMost, Bound::AtLeast, Bound::Exact]
                [(data >> 56 & 3) as usize],
        }
    }
}

/// The key xor the data, then the data. A slot torn between two threads matches no key.
type Slot = [AtomicU64; 2];
/// One cache line.
type Bucket = [Slot; 4];

const SPARE_BYTES: usize = 256 << 20;
/// Glibc keeps a freed block of up to 32 MiB, and would hold an old table beside a new one. So at
/// least this much is reserved, which costs only addresses.
const MIN_RESERVED_BYTES: usize = if cfg!(target_os = "linux") { 33 << 20 } else { 1 };

pub(crate) struct Table {
    memory: Vec<Slot>,
    /// The first slot that starts a cache line.
    first: usize,
    buckets: usize,
    age: u64,
}

impl Table {
    pub const MIN_BYTES: usize = 1 << 16;

    /// An empty table of this size, or the largest that can be had. Its pages cost neither time
    /// nor memory until they are used.
    pub fn new(bytes: usize) -> Self {
        let mut buckets = bytes.max(Self::MIN_BYTES) / size_of::<Bucket>();
        let memory = loop {
            // Threads and buffers must still find room afterwards.
            let spare = zeroed_slots(buckets.min(SPARE_BYTES / size_of::<Bucket>()) * 4);
            match spare.as_ref().and_then(|_| zeroed_slots((buckets + 1) * 4)) {
                Some(memory) => break memory,
                None if buckets > 1 => buckets /= 2,
                None => panic!("there is no memory left for a hash table"),
            }
        };
        let first = memory.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / size_of::<Slot>();
        Self { memory, first, buckets, age: 0 }
    }

    /// Makes the entries so far a little easier to replace.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let start = self.first + 4 * (((key >> 32) * self.buckets as u64) >> 32) as usize;
        &self.memory[start..start + 4]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        simd::prefetch(&self.bucket(key)[0]);
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        self.bucket(key)
            .iter()
            .find_map(|slot| read(slot, key))
            .map(|data| Entry::unpack(data, ply))
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let bucket = self.bucket(key);
        let slot = match bucket.iter().find_map(|slot| Some((slot, read(slot, key)?))) {
            Some((slot, data)) => {
                let old = Entry::unpack(data, ply);
                let is_much_deeper = old.depth > entry.depth + Depth::plies(3);
                let is_principal = entry.bound == Bound::Exact && entry.depth > Depth::ZERO;
                if !entry.is_proof() && (old.is_proof() || (is_much_deeper && !is_principal)) {
                    return;
                }
                entry.best = entry.best.or(old.best);
                slot
            }
            None => bucket.iter().min_by_key(|slot| self.worth(slot)).unwrap_or(&bucket[0]),
        };
        let data = entry.pack(ply, self.age);
        slot[0].store(key ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// Deep and recent entries are worth keeping, and so are the proofs behind an announced win.
    #[inline(always)]
    fn worth(&self, slot: &Slot) -> i32 {
        let data = slot[1].load(Relaxed);
        let entry = Entry::unpack(data, 0);
        let searches_ago = (self.age.wrapping_sub(data >> 58) % AGES) as i32;
        let plies = 12 * i32::from(entry.score.is_proof()) - 3 * searches_ago;
        if data == 0 { i32::MIN } else { (entry.depth + Depth::plies(plies)).0 }
    }
}

#[inline(always)]
fn read(slot: &Slot, key: u64) -> Option<u64> {
    let data = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ data == key).then_some(data)
}

/// Safe Rust can only make atomics by writing to each, which takes a quarter of a millisecond a
/// megabyte, on the clock, and it cannot survive a refusal.
#[allow(unsafe_code, reason = "memory that the system zeroes on first use")]
fn zeroed_slots(count: usize) -> Option<Vec<Slot>> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(score: Score, bound: Bound, plies: i32) -> Entry {
        let evaluation = Evaluation { score: Score::estimate(i32::MIN), doubt: 13 };
        Entry { score, bound, depth: Depth::plies(plies), evaluation, best: Point::new(21, 21) }
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, stored) = (Table::new(0), entry(Score::estimate(-77), Bound::AtMost, 99));
        table.store(42, 3, stored);
        assert_eq!((table.probe(42, 5), table.probe(43, 5)), (Some(stored), None));
    }

    #[test]
    fn no_estimate_overwrites_a_proof() {
        let (table, proof) = (Table::new(0), entry(Score::win_in(9), Bound::AtLeast, 1));
        table.store(42, 2, proof);
        table.store(42, 2, entry(Score::estimate(5), Bound::Exact, 30));
        assert_eq!(table.probe(42, 2), Some(proof));
    }
}
