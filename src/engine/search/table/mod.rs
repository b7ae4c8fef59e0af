//! The transposition table, which all threads share without locks.
//!
//! Start with `probe` and `store`. `entry.rs` packs what is stored into a word.

mod entry;
mod memory;
mod policy_cache;

use std::sync::atomic::Ordering::Relaxed;

use entry::AGES;
pub(super) use entry::{Bound, Entry};
use memory::{Bucket, Slot, zeroed_slots};
use policy_cache::{MAX_LINES, PolicyCache};

use super::depth::Depth;
use crate::engine::simd;

const SPARE_BYTES: usize = 256 << 20;
/// One cache line in this many caches the policy. Those come after the buckets.
const POLICY_SHARE: usize = 4;

pub(crate) struct TranspositionTable {
    memory: Vec<Slot>,
    /// The first slot that starts a cache line.
    first: usize,
    buckets: usize,
    /// The lines that a position's policy may start at.
    policy_lines: usize,
    age: u64,
}

impl TranspositionTable {
    pub const MIN_BYTES: usize = 1 << 16;

    /// An empty table of this size, or the largest that can be had. Its pages cost neither time
    /// nor memory until they are used.
    pub fn new(bytes: usize) -> Self {
        let mut lines = bytes.max(Self::MIN_BYTES) / size_of::<Bucket>();
        let memory = loop {
            // Threads and buffers must still find room afterwards.
            let spare = zeroed_slots(lines.min(SPARE_BYTES / size_of::<Bucket>()) * 4);
            match spare.as_ref().and_then(|_| zeroed_slots((lines + MAX_LINES + 1) * 4)) {
                Some(memory) => break memory,
                None if lines > 1 => lines /= 2,
                None => panic!("there is no memory left for the transposition table"),
            }
        };
        let first = memory.as_ptr().addr().wrapping_neg() % size_of::<Bucket>() / size_of::<Slot>();
        let policy_lines = lines / POLICY_SHARE;
        Self { memory, first, buckets: lines - policy_lines, policy_lines, age: 0 }
    }

    /// Makes the entries so far a little easier to replace.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot] {
        let start = self.first + 4 * spread(key, self.buckets);
        &self.memory[start..start + 4]
    }

    #[inline(always)]
    pub(super) fn policy_cache(&self, key: u64) -> PolicyCache<'_> {
        let start = self.first + 4 * (self.buckets + spread(key, self.policy_lines));
        PolicyCache { slots: &self.memory[start..start + 4 * MAX_LINES] }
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
                let is_pv = entry.bound == Bound::Exact && entry.depth > Depth::ZERO;
                if !entry.is_proof() && (old.is_proof() || (is_much_deeper && !is_pv)) {
                    return;
                }
                // A win's move is taken for proved.
                if !entry.score.is_win() {
                    entry.best = entry.best.or(old.best);
                }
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
        let searches_ago = (self.age.wrapping_sub(Entry::age_of(data)) % AGES) as i32;
        let plies = 12 * i32::from(entry.score.is_proof()) - 3 * searches_ago;
        if data == 0 { i32::MIN } else { (entry.depth + Depth::plies(plies)).0 }
    }
}

/// One of this many places, by the key's high bits.
#[inline(always)]
fn spread(key: u64, places: usize) -> usize {
    (((key >> 32) * places as u64) >> 32) as usize
}

#[inline(always)]
fn read(slot: &Slot, key: u64) -> Option<u64> {
    let data = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ data == key).then_some(data)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::{Evaluation, Score};
    use crate::game::Point;

    fn entry(score: Score, bound: Bound, plies: i32) -> Entry {
        let evaluation = Evaluation { score: Score::estimate(i32::MIN), uncertainty: 13 };
        Entry { score, bound, depth: Depth::plies(plies), evaluation, best: Point::new(21, 21) }
    }

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let (table, stored) =
            (TranspositionTable::new(0), entry(Score::estimate(-77), Bound::Upper, 99));
        table.store(42, 3, stored);
        assert_eq!((table.probe(42, 5), table.probe(43, 5)), (Some(stored), None));
    }

    #[test]
    fn a_win_does_not_inherit_the_move_of_an_estimate() {
        let win = Entry { best: None, ..entry(Score::win_in(9), Bound::Lower, 1) };
        let table = TranspositionTable::new(0);
        table.store(42, 2, entry(Score::estimate(5), Bound::Exact, 1));
        table.store(42, 2, win);
        assert_eq!(table.probe(42, 2), Some(win));
    }

    #[test]
    fn no_estimate_overwrites_a_proof() {
        let (table, proof) = (TranspositionTable::new(0), entry(Score::win_in(9), Bound::Lower, 1));
        table.store(42, 2, proof);
        table.store(42, 2, entry(Score::estimate(5), Bound::Exact, 30));
        assert_eq!(table.probe(42, 2), Some(proof));
    }
}
