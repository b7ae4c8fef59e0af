//! The network: a vector for each point, summed over the board and read by two small heads.
//!
//! A point's vector is the clipped sum of six table rows: one for the nine-cell window on each of
//! its lines, and one for each colour's shape there. A stone changes few of them, so the sum over
//! the board is kept up to date cheaply. `docs/network.md` has the whole design.

mod accumulator;
mod head;
pub(crate) mod layout;
#[cfg(test)]
mod tests;
mod weights;
pub(crate) mod window;

use accumulator::Accumulator;
use head::Head;
pub(crate) use weights::NetworkWeights;

use super::context::move_offsets;
use super::{Evaluation, Evaluator};
use crate::game::{Board, Colour, Point, Position, Stone};
use crate::simd::InstructionSet;

/// Whether the network knows this kind of game. It has seen no dead stone and no small board.
pub(crate) fn covers(position: &Position) -> bool {
    let size = position.size();
    size.width().min(size.height()) >= 13
        && position.moves().iter().all(|&point| position.stone(point) != Some(Stone::Dead))
}

pub(crate) struct Network<'a> {
    accumulator: Accumulator<'a>,
    /// By the side to move.
    heads: [&'a Head; 2],
    /// The last position that was asked about, and its last hidden layer.
    summary: (u64, head::Layer),
}

impl<'a> Network<'a> {
    pub fn new(weights: &'a NetworkWeights, board: &Board) -> Self {
        Self {
            accumulator: Accumulator::new(weights, board),
            heads: Colour::BOTH
                .map(|mover| &weights.heads[layout::head(board.rule(), board.size(), mover)]),
            summary: (!board.key(), [0; _]),
        }
    }

    /// Brings the accumulator and the summary up to the board.
    #[inline(always)]
    fn catch_up(&mut self, set: impl InstructionSet, board: &Board) {
        if self.summary.0 != board.key() {
            self.summary = set.run(
                #[inline(always)]
                || {
                    (
                        board.key(),
                        self.heads[board.mover()].summarise(
                            set,
                            self.accumulator.catch_up(board),
                            board,
                        ),
                    )
                },
            );
        }
    }
}

impl Evaluator for Network<'_> {
    #[inline(always)]
    fn evaluate(&mut self, set: impl InstructionSet, board: &Board) -> Evaluation {
        self.catch_up(set, board);
        self.heads[board.mover()].evaluation(&self.summary.1)
    }

    #[inline(always)]
    fn rate_moves(
        &mut self,
        set: impl InstructionSet,
        board: &Board,
        points: &[Point],
        ratings: &mut [i32],
    ) {
        self.catch_up(set, board);
        let (head, offsets) = (self.heads[board.mover()], move_offsets(board));
        let wishes = head.wishes(set, &self.summary.1, board.mover());
        for (&point, rating) in points.iter().zip(ratings) {
            *rating = head.rating(set.dot(self.accumulator.vector(point), &wishes), offsets(point));
        }
    }
}
