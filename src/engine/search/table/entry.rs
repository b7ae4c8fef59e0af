//! What the table knows of one position, and how that fits in a word.

use crate::engine::eval::{Evaluation, Score};
use crate::engine::search::depth::Depth;
use crate::game::{CELLS, Point};

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::search) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What a search learnt about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine::search) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub evaluation: Evaluation,
    pub best: Option<Point>,
}

const NO_MOVE: u64 = CELLS as u64 - 1;
const MAX_DEPTH: i32 = (1 << 14) - 1;
pub(super) const AGES: u64 = 64;

impl Entry {
    #[inline(always)]
    pub fn is_at_least(&self, floor: Score) -> bool {
        self.bound != Bound::Upper && self.score >= floor
    }

    #[inline(always)]
    pub fn is_at_most(&self, ceiling: Score) -> bool {
        self.bound != Bound::Lower && self.score <= ceiling
    }

    /// An evaluation of the position, as far as this entry's search has not refuted it.
    #[inline(always)]
    pub fn estimate(&self, evaluated: Score) -> Score {
        let is_refuted = self.is_at_least(evaluated) || self.is_at_most(evaluated);
        if is_refuted && !self.score.is_proof() { self.score } else { evaluated }
    }

    /// Whether this is a proved win or loss, which holds at any depth.
    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        self.score.is_proof()
            && self.bound != if self.score.is_win() { Bound::Upper } else { Bound::Lower }
    }

    /// The first move of a proved win.
    pub fn winning_move(&self) -> Option<Point> {
        self.best.filter(|_| self.is_proof() && self.score.is_win())
    }

    /// From the lowest bit: score 16, uncertainty 4, evaluation 12, move 10, depth 14, bound 2, age
    /// 6.
    #[inline(always)]
    pub(super) fn pack(self, ply: usize, age: u64) -> u64 {
        u64::from(self.score.pack(ply) as u16)
            | u64::from(self.evaluation.uncertainty) << 16
            | u64::from((self.evaluation.score.pack(0) << 4) as u16) << 16
            | self.best.map_or(NO_MOVE, |point| point.index() as u64) << 32
            | (self.depth.0.clamp(0, MAX_DEPTH) as u64) << 42
            | (self.bound as u64) << 56
            | age << 58
    }

    #[inline(always)]
    pub(super) fn age_of(data: u64) -> u64 {
        data >> 58
    }

    #[inline(always)]
    pub(super) fn unpack(data: u64, ply: usize) -> Self {
        let best = data >> 32 & NO_MOVE;
        Self {
            score: Score::unpack(data as i16, ply),
            evaluation: Evaluation {
                score: Score::unpack((data >> 16) as i16 >> 4, 0),
                uncertainty: (data >> 16) as u8 & Evaluation::MAX_UNCERTAINTY,
            },
            best: (best != NO_MOVE).then_some(Point::from_index(best as usize)),
            depth: Depth((data >> 42) as i32 & MAX_DEPTH),
            bound: [Bound::Exact, Bound::Upper, Bound::Lower, Bound::Exact]
                [(data >> 56 & 3) as usize],
        }
    }
}
