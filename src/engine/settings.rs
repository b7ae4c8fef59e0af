//! Sharing out the memory and the cores.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

use crate::engine::search::{Clock, Limits, TranspositionTable};

const MEGABYTE: u64 = 1_000_000;
/// What Gomocup allows.
const DEFAULT_LIMIT: u64 = 350 * MEGABYTE;
/// The program, its weights and the tables of every rule, with room to spare.
const PROGRAM: u64 = 24 * MEGABYTE;
/// A thread's stack, board and move lists.
const THREAD: u64 = 2 * MEGABYTE;

/// The table is sized for about two of the longest moves, beside the solver's share. More would cost
/// time: the system takes up to a millisecond to supply each megabyte.
const TABLE_PER_NODE: u64 = 44;
const NODES_PER_MILLISECOND: u64 = 1000;
/// A depth limit is taken for this many nodes, doubled for each ply.
const NODES_AT_NO_DEPTH: u64 = 500;

/// A thread that has to wait for a core holds up the move.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// The resources that an engine may use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The most bytes that the whole process may use. Without it or `hash_size`, 350 MB.
    pub max_memory: Option<u64>,
    /// The bytes wanted for the transposition table and the solver's, as far as `max_memory`
    /// allows. By default they grow to suit the search's limits.
    pub hash_size: Option<u64>,
    /// The number of search threads: at least one, and no more than there are cores or than fit
    /// in half the memory.
    pub threads: usize,
}

impl Settings {
    /// More threads than this are never used.
    pub const MAX_THREADS: usize = 256;
    pub(crate) const MAX_HASH_SIZE: u64 = 1 << 36;

    fn free_bytes(&self) -> u64 {
        let default = if self.hash_size.is_some() { u64::MAX } else { DEFAULT_LIMIT };
        self.max_memory.unwrap_or(default).saturating_sub(PROGRAM)
    }

    pub(super) fn usable_threads(&self) -> usize {
        if self.threads <= 1 {
            return 1;
        }
        let fit = usize::try_from(self.free_bytes() / 2 / THREAD).unwrap_or(Self::MAX_THREADS);
        self.threads.min(*CORES).min(fit).clamp(1, Self::MAX_THREADS)
    }

    /// The size of table for this search, given the `present` one's. A table that a search
    /// cannot fill only costs cache misses, but what one has learnt is not thrown away to shrink
    /// it.
    pub(super) fn table_bytes(&self, limits: &Limits, clock: &Clock, present: usize) -> usize {
        let threads = self.usable_threads() as u64;
        let by_time = clock
            .deadline()
            .map(|time| time.as_millis().min(1 << 32) as u64 * NODES_PER_MILLISECOND);
        let by_depth = limits.depth.map(|depth| NODES_AT_NO_DEPTH << depth.min(14));
        let nodes = limits.nodes.into_iter().chain(by_time).min().or(by_depth);
        let useful = nodes.map_or(DEFAULT_LIMIT, |nodes| {
            nodes.saturating_mul(TABLE_PER_NODE * threads).min(Self::MAX_HASH_SIZE)
        });
        // Growing empties the table, so it waits until the table is far too small.
        let suitable = if useful > 2 * present as u64 { useful } else { present as u64 };

        let most = self.free_bytes().saturating_sub(threads * THREAD).min(Self::MAX_HASH_SIZE);
        let bytes = self.hash_size.unwrap_or(suitable).min(most);
        usize::try_from(bytes).unwrap_or(usize::MAX / 4).max(TranspositionTable::MIN_BYTES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_bytes(settings: &Settings, nodes: Option<u64>, present: usize) -> u64 {
        let limits = Limits { nodes, ..Limits::default() };
        settings.table_bytes(&limits, &Clock::new(&limits, 1), present) as u64
    }

    #[test]
    fn threads_and_table_fit_the_limit_together() {
        for megabytes in [32, 100, 350] {
            let max_memory = Some(megabytes * MEGABYTE);
            let settings = Settings { max_memory, hash_size: Some(u64::MAX), threads: 999 };
            let threads = settings.usable_threads() as u64 * THREAD;
            assert_eq!(PROGRAM + threads + table_bytes(&settings, None, 0), megabytes * MEGABYTE);
        }
    }

    #[test]
    fn there_are_no_more_threads_than_cores() {
        let cores = thread::available_parallelism().unwrap().get();
        let settings = Settings { max_memory: Some(u64::MAX), threads: cores + 1, hash_size: None };
        assert_eq!(settings.usable_threads(), cores.min(Settings::MAX_THREADS));
    }

    #[test]
    fn a_vast_allowance_is_not_taken_for_want_of_a_time_limit() {
        let settings = Settings { max_memory: Some(u64::MAX), ..Settings::default() };
        assert_eq!(table_bytes(&settings, None, 0), DEFAULT_LIMIT);
        let shallow = Limits { depth: Some(4), ..Limits::default() };
        assert_eq!(settings.table_bytes(&shallow, &Clock::new(&shallow, 1), 0), 352_000);
    }

    #[test]
    fn the_table_grows_with_the_search_and_shrinks_only_for_the_limit() {
        let mut settings = Settings::default();
        assert_eq!(table_bytes(&settings, Some(10_000), 0), 440_000);
        assert_eq!(table_bytes(&settings, Some(10_000), 90_000_000), 90_000_000);
        assert_eq!(table_bytes(&settings, None, 640_000), 324 * MEGABYTE);
        settings.max_memory = Some(32 * MEGABYTE);
        assert_eq!(table_bytes(&settings, Some(10_000), 90_000_000), 6 * MEGABYTE);
    }
}
