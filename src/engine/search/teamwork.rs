//! Keeping the threads of a search from doing the same work.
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
use super::root::Choice;
use crate::game::{CELLS, Point};

/// Nearer the horizon, a claim costs more than the work that it saves.
pub(super) const MIN_SHARED_DEPTH: Depth = Depth::plies(2);
const CLAIMS: usize = 1024;

/// The result of an iteration that some thread has finished.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub iteration: u32,
    pub choice: Choice,
}

impl Lead {
    /// Makes the order of scores that of unsigned numbers.
    const SIGN: u16 = 1 << 15;

    /// The greater number is the further lead, and within an iteration the one with a win.
    fn pack(self) -> u64 {
        u64::from(self.iteration) << 32
            | u64::from(self.choice.score.pack(0) as u16 ^ Self::SIGN) << 16
            | self.choice.point.index() as u64
    }

    fn unpack(packed: u64) -> Self {
        let point = Point::from_index(usize::from(packed as u16));
        let score = Score::unpack(((packed >> 16) as u16 ^ Self::SIGN) as i16, 0);
        Self { iteration: (packed >> 32) as u32, choice: Choice { point, score } }
    }
}

/// What several threads tell each other, besides what is in the table.
pub(super) struct Team {
    /// The furthest lead. Whoever reads it also sees the refutations that came before it.
    lead: AtomicU64,
    /// For each root move, whether it is proved to lose.
    refuted: [AtomicBool; CELLS],
    /// The keys of positions that are being searched. A claim that is lost costs only time.
    claims: [AtomicU64; CLAIMS],
}

impl Team {
    pub fn new() -> Self {
        Self {
            lead: AtomicU64::new(0),
            refuted: [const { AtomicBool::new(false) }; _],
            claims: [const { AtomicU64::new(0) }; _],
        }
    }

    pub fn announce(&self, lead: Lead) {
        self.lead.fetch_max(lead.pack(), Release);
    }

    /// A result for this iteration or a later one, unless its move has been refuted since.
    pub fn lead_from(&self, iteration: u32) -> Option<Lead> {
        let lead = Lead::unpack(self.lead.load(Acquire));
        let Choice { point, score } = lead.choice;
        (lead.iteration >= iteration && (score.is_loss() || !self.is_refuted(point)))
            .then_some(lead)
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
pub(super) struct Waiting(VecDeque<Pick>);

impl Waiting {
    /// The next move to search. `next` gives a new one, with the key of its position. A claimed
    /// move waits until only moves that are too late remain.
    #[inline(always)]
    pub fn pick(
        &mut self,
        team: &Team,
        all_lose: bool,
        mut next: impl FnMut(bool) -> Option<(Pick, u64)>,
        is_too_late: impl Fn(Pick) -> bool,
    ) -> Option<Pick> {
        let Self(waiting) = self;
        // A move that waits may not lose, so the spare moves are not due yet.
        while let Some((pick, key)) = next(all_lose && waiting.is_empty()) {
            if is_too_late(pick) {
                // It keeps its turn, as a proof of a loss must cover it.
                let Some(earlier) = waiting.pop_front() else { return Some(pick) };
                waiting.push_back(pick);
                return Some(earlier);
            }
            // The first move sets the window for the others, so it never waits.
            if pick.rank == 0 || !team.is_claimed(key) {
                return Some(pick);
            }
            waiting.push_back(pick);
        }
        waiting.pop_front()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::patterns::{PatternWeights, Patterns};
    use crate::engine::search::node::{Kind, Node, Window};
    use crate::engine::search::picker::Picker;
    use crate::engine::search::worker::Worker;
    use crate::engine::search::{Clock, History, Limits, Parameters, Search, Table};
    use crate::engine::simd::{Available, Portable};
    use crate::game::testing::{points, position};
    use crate::game::{Board, PointSet, Rule};

    /// Gives the test one thread of a team, whose other members it plays itself.
    fn with_worker(test: impl FnOnce(&mut Worker<Patterns, Portable>, &Team)) {
        let board = Board::new(&position(Rule::Freestyle, "h8i9j7f9"));
        let limits = Limits { depth: Some(9), ..Limits::default() };
        let search = Search {
            board: &board,
            limits: &limits,
            clock: Clock::new(&limits, 0),
            parameters: Parameters::PATTERNS,
            table: &Table::new(0),
            instructions: Available::Portable(Portable),
        };
        let (team, mut history) = (Team::new(), History::default());
        let shared = search.share(Some(&team));
        let evaluator = Patterns::new(PatternWeights::built_in(), &board);
        let mut worker = Worker::new(&shared, &mut history, evaluator, Portable);
        test(&mut worker, &team);
    }

    /// The moves of a node at which all lose, in the order in which they are handed out.
    fn picks(worker: &mut Worker<Patterns, Portable>, team: &Team) -> Vec<Pick> {
        let evaluation = worker.walker.evaluate();
        let node = Node::new(Window::FULL, Depth::plies(3), Kind::All, evaluation);
        let mut picker = Picker::new(None, worker.walker.board.candidates(), worker.spare_moves());
        let mut waiting = Waiting::default();
        std::iter::from_fn(|| worker.pick_unclaimed(team, &node, &mut picker, &mut waiting, true))
            .collect()
    }

    #[test]
    fn a_claimed_move_waits_but_none_is_left_out() {
        with_worker(|worker, team| {
            let usual = picks(worker, team);
            let claim = |pick: &Pick| team.claim(worker.walker.board.key_after(pick.point));
            let claims: Vec<_> = usual[..2].iter().map(claim).collect();
            let shared = picks(worker, team);
            assert_eq!([shared[0].rank, shared[1].rank], [0, 2]);
            let covered: PointSet = shared.iter().map(|pick| pick.point).collect();
            assert_eq!((shared.len(), covered.iter().count()), (221, 221));
            drop(claims);
            assert!(picks(worker, team).is_sorted_by_key(|pick| pick.rank));
        });
    }

    #[test]
    fn a_lead_is_followed_unless_its_move_is_refuted() {
        let choice = Choice { point: points("a1")[0], score: Score::estimate(-123) };
        for is_refuted in [false, true] {
            with_worker(|worker, team| {
                team.announce(Lead { iteration: 9, choice });
                if is_refuted {
                    team.refute(choice.point);
                }
                let report = worker.deepen(None).unwrap();
                let is_followed =
                    (report.best_move(), report.score()) == (choice.point, choice.score);
                assert_eq!((is_followed, report.depth), (!is_refuted, 9));
            });
        }
    }

    #[test]
    fn a_favourite_that_another_thread_has_refuted_is_not_played() {
        let mut favourite = None;
        with_worker(|worker, _| favourite = worker.deepen(None).map(|report| report.best_move()));
        with_worker(|worker, team| {
            team.refute(favourite.unwrap());
            assert_ne!(Some(worker.deepen(None).unwrap().best_move()), favourite);
        });
    }

    #[test]
    fn a_win_leads_its_iteration() {
        let team = Team::new();
        let scores = [Score::loss_in(4), Score::win_in(9), Score::estimate(500)];
        for (point, score) in points("b2a1o15").into_iter().zip(scores) {
            team.announce(Lead { iteration: 5, choice: Choice { point, score } });
        }
        assert_eq!(team.lead_from(5).unwrap().choice.score, Score::win_in(9));
        assert!(team.lead_from(6).is_none());
    }
}
