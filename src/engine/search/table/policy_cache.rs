//! A cache of the policy's logits, so that a later visit need not ask the network again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::memory::{Bucket, Slot};
use crate::engine::simd;
use crate::game::Size;

/// A logit is kept as a byte: its distance below the best, in steps of this.
const STEP: i32 = 8;
/// A cache line holds a word of the key xor all other words, and then this many logits.
const PER_LINE: usize = size_of::<Bucket>() - size_of::<u64>();
const SLOTS_PER_LINE: usize = size_of::<Bucket>() / size_of::<Slot>();
pub(super) const MAX_LINES: usize = Size::MAX_SIDE.pow(2).div_ceil(PER_LINE);

/// The lines that one position may use. It shares them with others, and the last writer wins.
pub(in crate::engine::search) struct PolicyCache<'a> {
    pub(super) slots: &'a [Slot],
}

impl PolicyCache<'_> {
    #[inline(always)]
    pub fn prefetch(&self) {
        simd::prefetch(&self.slots[0]);
        simd::prefetch(&self.slots[SLOTS_PER_LINE]);
    }

    #[inline(always)]
    fn lines(&self) -> impl Iterator<Item = &[AtomicU64; 8]> {
        self.slots.as_flattened().as_chunks().0.iter()
    }

    /// Whether all the logits were there. The key must stand for all that they depend on.
    #[inline(always)]
    pub fn probe(&self, key: u64, logits: &mut [i32]) -> bool {
        for (logits, line) in logits.chunks_mut(PER_LINE).zip(self.lines()) {
            let mut words = [0; 8];
            for (word, stored) in words.iter_mut().zip(line) {
                *word = stored.load(Relaxed);
            }
            if words.iter().fold(0, |sum, word| sum ^ word) != key {
                return false;
            }
            let bytes = words.map(u64::to_le_bytes);
            for (logit, &steps) in logits.iter_mut().zip(bytes[1..].as_flattened()) {
                *logit = -STEP * i32::from(steps);
            }
        }
        true
    }

    /// Stores the logits, and rounds them to what a probe will give.
    #[inline(always)]
    pub fn store(&self, key: u64, logits: &mut [i32]) {
        let best = logits.iter().copied().fold(i32::MIN, i32::max);
        for (logits, [check, line @ ..]) in logits.chunks_mut(PER_LINE).zip(self.lines()) {
            let mut bytes = [0; PER_LINE];
            for (logit, byte) in logits.iter_mut().zip(&mut bytes) {
                let steps = ((best - *logit + STEP / 2) >> STEP.ilog2()).min(u8::MAX.into());
                (*logit, *byte) = (-STEP * steps, steps as u8);
            }
            let mut sum = key;
            for (stored, &bytes) in line.iter().zip(bytes.as_chunks().0) {
                stored.store(u64::from_le_bytes(bytes), Relaxed);
                sum ^= u64::from_le_bytes(bytes);
            }
            check.store(sum, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::TranspositionTable;

    #[test]
    fn logits_come_back_as_they_were_rounded_until_a_line_is_overwritten() {
        let table = TranspositionTable::new(0);
        for (key, length) in [(u64::MAX, 1), (u64::MAX - 1, 57), (u64::MAX - 2, 484)] {
            let mut kept = Vec::from_iter((0..length).map(|place| 900 - 13 * place));
            let (place, mut recalled) = (table.policy_cache(key), kept.clone());
            assert!(!place.probe(key, &mut recalled));
            place.store(key, &mut kept);
            assert!(place.probe(key, &mut recalled) && recalled == kept);
            for (place, &logit) in (0..).zip(&kept) {
                assert!((logit + (13 * place).min(2040)).abs() <= 4);
            }
            place.store(7, &mut [0]);
            assert!(!place.probe(key, &mut recalled));
        }
    }
}
