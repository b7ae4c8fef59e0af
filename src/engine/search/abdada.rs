//! ABDADA, which keeps the threads of a search from doing the same work.
//!
//! They race through each iteration, and all go on from the winner's result, so they ask the same
//! questions with the same windows. A thread leaves a move for last while another is searching it,
//! and by then the answer is usually in the table.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::Score;
use super::depth::Depth;
use super::picker::Pick;
use super::root::RootMove;
use crate::game::{CELLS, Point};

/// Nearer the horizon, a claim costs more than the work that it saves.
pub(super) const MIN_SHARED_DEPTH: Depth = Depth::plies(2);
const CLAIMS: usize = 1024;

/// The result of an iteration that some thread has finished.
#[derive(Clone, Copy)]
pub(super) struct IterationResult {
    pub iteration: u32,
    pub root_move: RootMove,
}

impl IterationResult {
    /// Makes the order of scores that of unsigned numbers.
    const SIGN: u16 = 1 << 15;

    /// The greater number is the later iteration, and within an iteration the one with a win.
    fn pack(self) -> u64 {
        u64::from(self.iteration) << 32
            | u64::from(self.root_move.score.pack(0) as u16 ^ Self::SIGN) << 16
            | self.root_move.point.index() as u64
    }

    fn unpack(packed: u64) -> Self {
        let point = Point::from_index(usize::from(packed as u16));
        let score = Score::unpack(((packed >> 16) as u16 ^ Self::SIGN) as i16, 0);
        Self { iteration: (packed >> 32) as u32, root_move: RootMove { point, score } }
    }
}

/// What several threads tell each other, besides what is in the table.
pub(super) struct Abdada {
    /// The latest result. Whoever reads it also sees the refutations that came before it.
    result: AtomicU64,
    /// For each root move, whether it is proved to lose.
    refuted: [AtomicBool; CELLS],
    /// The keys of positions that are being searched. A claim that is lost costs only time.
    claims: [AtomicU64; CLAIMS],
}

impl Abdada {
    pub fn new() -> Self {
        Self {
            result: AtomicU64::new(0),
            refuted: [const { AtomicBool::new(false) }; _],
            claims: [const { AtomicU64::new(0) }; _],
        }
    }

    pub fn announce(&self, result: IterationResult) {
        self.result.fetch_max(result.pack(), Release);
    }

    /// A result for this iteration or a later one, unless its move has been refuted since.
    pub fn result_from(&self, iteration: u32) -> Option<IterationResult> {
        let result = IterationResult::unpack(self.result.load(Acquire));
        let RootMove { point, score } = result.root_move;
        (result.iteration >= iteration && (score.is_loss() || !self.is_refuted(point)))
            .then_some(result)
    }

    pub fn refute(&self, point: Point) {
        self.refuted[point.index()].store(true, Relaxed);
    }

    pub fn is_refuted(&self, point: Point) -> bool {
        self.refuted[point.index()].load(Relaxed)
    }

    /// Marks a position as being searched, until the claim is dropped.
    #[inline(always)]
    pub fn claim(&self, key: u64) -> Claim<'_> {
        self.slot(key).store(key, Relaxed);
        Claim(self.slot(key))
    }

    #[inline(always)]
    fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.claims[key as usize % CLAIMS]
    }
}

pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

/// The moves of one node that wait, because another thread is searching them.
#[derive(Default)]
pub(super) struct Deferred(VecDeque<Pick>);

impl Deferred {
    /// The next move to search. `next` gives a new one, with the key of its position. A claimed
    /// move waits until only moves that are too late remain.
    #[inline(always)]
    pub fn pick(
        &mut self,
        abdada: &Abdada,
        all_lose: bool,
        mut next: impl FnMut(bool) -> Option<(Pick, u64)>,
        prunes_late_move: impl Fn(Pick) -> bool,
    ) -> Option<Pick> {
        let Self(deferred) = self;
        // A move that waits may not lose, so the spare moves are not due yet.
        while let Some((pick, key)) = next(all_lose && deferred.is_empty()) {
            if prunes_late_move(pick) {
                // It keeps its turn, as a proof of a loss must cover it.
                let Some(earlier) = deferred.pop_front() else { return Some(pick) };
                deferred.push_back(pick);
                return Some(earlier);
            }
            // The first move sets the window for the others, so it never waits.
            if pick.rank == 0 || !abdada.is_claimed(key) {
                return Some(pick);
            }
            deferred.push_back(pick);
        }
        deferred.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::patterns::{PatternWeights, Patterns};
    use crate::engine::search::node::{Node, NodeType, Window};
    use crate::engine::search::picker::Picker;
    use crate::engine::search::shared::Shared;
    use crate::engine::search::worker::Worker;
    use crate::engine::search::{Clock, History, Limits, Parameters, Search, TranspositionTable};
    use crate::engine::simd::{Available, Portable};
    use crate::game::testing::{points, position};
    use crate::game::{Board, PointSet, Rule};

    /// Gives the test one thread, and lets it play the part of the others.
    fn with_worker(test: impl FnOnce(&mut Worker<Patterns, Portable>, &Abdada)) {
        let board = Board::new(&position(Rule::Freestyle, "h8i9j7f9"));
        let limits = Limits { depth: Some(9), ..Limits::default() };
        let search = Search {
            board: &board,
            limits: &limits,
            clock: Clock::new(&limits, 0),
            parameters: Parameters::PATTERNS,
            table: &TranspositionTable::new(0),
            solver_bytes: 0,
            instructions: Available::Portable(Portable),
        };
        let (abdada, mut history) = (Abdada::new(), History::default());
        let shared = Shared::new(&search, Some(&abdada));
        let evaluator = Patterns::new(PatternWeights::built_in(), &board);
        let mut worker = Worker::new(&shared, &mut history, evaluator, Portable);
        test(&mut worker, &abdada);
    }

    /// The moves of a node at which all lose, in the order in which they are handed out.
    fn picks(worker: &mut Worker<Patterns, Portable>, abdada: &Abdada) -> Vec<Pick> {
        let evaluation = worker.stack.evaluate();
        let node = Node::new(Window::FULL, Depth::plies(3), NodeType::All, evaluation);
        let mut picker = Picker::new(None, worker.stack.board.candidates(), worker.spare_moves());
        let mut deferred = Deferred::default();
        std::iter::from_fn(|| {
            worker.pick_unclaimed(abdada, &node, &mut picker, &mut deferred, true)
        })
        .collect()
    }

    #[test]
    fn a_claimed_move_waits_but_none_is_left_out() {
        with_worker(|worker, abdada| {
            let usual = picks(worker, abdada);
            let claim = |pick: &Pick| abdada.claim(worker.stack.board.key_after(pick.point));
            let claims: Vec<_> = usual[..2].iter().map(claim).collect();
            let shared = picks(worker, abdada);
            assert_eq!([shared[0].rank, shared[1].rank], [0, 2]);
            let covered: PointSet = shared.iter().map(|pick| pick.point).collect();
            assert_eq!((shared.len(), covered.iter().count()), (221, 221));
            drop(claims);
            assert!(picks(worker, abdada).is_sorted_by_key(|pick| pick.rank));
        });
    }

    #[test]
    fn another_threads_result_is_followed_unless_its_move_is_refuted() {
        let root_move = RootMove { point: points("a1")[0], score: Score::estimate(-123) };
        for is_refuted in [false, true] {
            with_worker(|worker, abdada| {
                abdada.announce(IterationResult { iteration: 9, root_move });
                if is_refuted {
                    abdada.refute(root_move.point);
                }
                let report = worker.deepen(None).unwrap();
                let is_followed =
                    (report.best_move(), report.score()) == (root_move.point, root_move.score);
                assert_eq!((is_followed, report.depth), (!is_refuted, 9));
            });
        }
    }

    #[test]
    fn a_favourite_that_another_thread_has_refuted_is_not_played() {
        let mut favourite = None;
        with_worker(|worker, _| favourite = worker.deepen(None).map(|report| report.best_move()));
        with_worker(|worker, abdada| {
            abdada.refute(favourite.unwrap());
            assert_ne!(Some(worker.deepen(None).unwrap().best_move()), favourite);
        });
    }

    #[test]
    fn a_win_leads_its_iteration() {
        let abdada = Abdada::new();
        let scores = [Score::loss_in(4), Score::win_in(9), Score::estimate(500)];
        for (point, score) in points("b2a1o15").into_iter().zip(scores) {
            abdada.announce(IterationResult { iteration: 5, root_move: RootMove { point, score } });
        }
        assert_eq!(abdada.result_from(5).unwrap().root_move.score, Score::win_in(9));
        assert!(abdada.result_from(6).is_none());
    }
}
