//! First guesses at the proof numbers, from the evaluation and the policy.
//!
//! They steer the search, and have no bearing on what it proves.

use super::graph::{Edge, Numbers};
use crate::engine::eval::{Evaluator, Score};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point, PointSet};

/// An evaluator with its instruction set, so that the solver is compiled once for all of them.
pub(crate) trait Guide {
    /// Gives the moves' logits, and the position's worth to the mover.
    fn judge(&mut self, board: &Board, points: &[Point], logits: &mut [i32]) -> Score;
}

impl<E: Evaluator, S: InstructionSet> Guide for (E, S) {
    fn judge(&mut self, board: &Board, points: &[Point], logits: &mut [i32]) -> Score {
        let (evaluator, set) = (&mut self.0, self.1);
        set.run(
            #[inline(always)]
            || {
                evaluator.policy(set, board, points, logits);
                evaluator.evaluate(set, board).score
            },
        )
    }
}

/// Guesses are made as logarithms, in which this much doubles the work.
const DOUBLING: i32 = 128;
/// The work of a plain position.
const PLAIN: i32 = 8 * DOUBLING;

/// No move's logit counts as further below the best than this. Those far from any stone all do.
const MAX_GAP: i32 = 850;
/// A node starts with this many edges, and trebles them each time that it needs more.
const FIRST_EDGES: usize = 7;

fn work(logarithm: i32) -> u64 {
    let logarithm = logarithm.clamp(0, 50 * DOUBLING);
    (((DOUBLING + logarithm % DOUBLING) as u64) << (logarithm / DOUBLING)) / DOUBLING as u64
}

/// Room to rank moves in.
#[derive(Default)]
pub(super) struct Lister {
    points: Vec<Point>,
    logits: Vec<i32>,
    ranked: Vec<(i32, Point)>,
}

impl Lister {
    /// Gives edges to the best of the moves that have none, and one edge to all the rest.
    pub fn widen(
        &mut self,
        guide: &mut dyn Guide,
        board: &Board,
        moves: PointSet,
        is_attack: bool,
        edges: &mut Vec<Edge>,
    ) {
        edges.retain(|edge| edge.point.is_some());
        let listed: PointSet = edges.iter().filter_map(|edge| edge.point).collect();
        let near = moves & board.candidates();
        let far = moves - near - listed;
        self.points.clear();
        self.points.extend(near.iter());
        if let ([only], true) = (&self.points[..], edges.is_empty() && far.is_empty()) {
            return edges.push(Edge { point: Some(*only), numbers: Numbers::SLIGHT });
        }
        if moves.is_empty() {
            return;
        }

        self.logits.resize(self.points.len(), 0);
        let score = guide.judge(board, &self.points, &mut self.logits);
        let best = self.logits.iter().copied().max().unwrap_or(0);
        let gap = |(&point, logit): (&Point, &i32)| ((best - logit).min(MAX_GAP), point);
        self.ranked.clear();
        self.ranked.extend(self.points.iter().zip(&self.logits).map(gap));
        self.ranked.retain(|&(_, point)| !listed.contains(point));

        let guess = Guess::new(is_attack, score, board.ply());
        let mut rest = Numbers::REFUTED;
        if self.ranked.is_empty() {
            self.ranked.extend(far.iter().map(|point| (MAX_GAP, point)));
        } else if !far.is_empty() {
            rest = guess.numbers(MAX_GAP);
            rest.failure *= far.len() as u64;
        }
        let count = (FIRST_EDGES + 2 * edges.len()).min(self.ranked.len());
        if count < self.ranked.len() {
            self.ranked.select_nth_unstable(count);
        }
        let (first, others) = self.ranked.split_at_mut(count);
        first.sort_unstable();
        rest = others.iter().fold(rest, |rest, &(gap, _)| rest.or(guess.numbers(gap)));

        edges.reserve_exact(count + 1);
        let edge = |&(gap, point): &_| Edge { point: Some(point), numbers: guess.numbers(gap) };
        edges.extend(first.iter().map(edge));
        if rest != Numbers::REFUTED {
            edges.push(Edge { point: None, numbers: rest });
        }
    }
}

/// The logarithms of a position's proof and disproof numbers. The constants here were tuned by
/// SPSA, for the time to solve composed puzzles and wins from games.
struct Guess {
    is_attack: bool,
    proof: i32,
    disproof: i32,
}

impl Guess {
    fn new(is_attack: bool, score: Score, ply: usize) -> Self {
        let lead = if is_attack { score.points() } else { -score.points() };
        // Without this, a long attack that looks good hides a short one that looks bad.
        let for_length = 30 * ply.min(32) as i32;
        Self {
            is_attack,
            proof: PLAIN + ((1600 - lead) * 4 / 5).clamp(0, 2000) + for_length,
            disproof: PLAIN + lead.clamp(0, 1000),
        }
    }

    /// For a move whose logit is this far below the best.
    fn numbers(&self, gap: i32) -> Numbers {
        let (success, failure) = if self.is_attack {
            (self.proof + gap * 27 / 20, self.disproof - gap)
        } else {
            (self.disproof + gap * 2, self.proof - gap * 9 / 20)
        };
        Numbers { success: work(success), failure: work(failure) }
    }
}
