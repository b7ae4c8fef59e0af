//! The points' vectors and the blocks' sums, which are a tape's inputs through a sequence.
//!
//! A vector lasts for several positions, and passes its gradient on only once, when it is replaced.
//! By then it has earned what its block's slope has grown by since it was made.

use super::features::{Features, PointRows};
use super::row::{Row, vectorised};
use super::tape::{Tape, Variable};
use crate::engine::eval::nnue::layout::{BLOCKS, FEATURE_UNIT, HEAD, TABLE_LENGTH, block};
use crate::game::Colour::Black;
use crate::game::{CELLS, Colour, Point};

pub(super) const INPUTS: usize = CELLS + BLOCKS;
pub(super) const MAX_CHANNEL: f32 = 127.0 / FEATURE_UNIT as f32;
const MIN_CHANNEL: f32 = -128.0 / FEATURE_UNIT as f32;

#[inline(always)]
pub(super) fn vector(point: Point, mover: Colour) -> Variable {
    Variable::input(point.index(), mover)
}

#[inline(always)]
pub(super) fn block_sum(block: usize, mover: Colour) -> Variable {
    Variable::input(CELLS + block, mover)
}

/// The rows of one view, in the order that starts with black's.
#[inline(always)]
fn rows_of(rows: &PointRows, view: usize) -> [usize; 6] {
    let mut places = [view / 2 * TABLE_LENGTH; 6];
    places.iter_mut().zip(rows[view % 2]).for_each(|(place, row)| *place += row as usize);
    places
}

pub(super) struct PointInputs {
    /// The rows and the block of each point that has a vector.
    sources: Vec<Option<(PointRows, usize)>>,
    present: Vec<Point>,
}

impl PointInputs {
    pub fn new() -> Self {
        Self { sources: vec![None; CELLS], present: Vec::new() }
    }

    /// Moves on to the next position of a sequence.
    pub fn follow(&mut self, tape: &mut Tape, features: &Features, gradients: &mut [Row]) {
        vectorised(
            #[inline(always)]
            || {
                for (place, &(point, rows)) in features.changes.iter().enumerate() {
                    for (_, coming) in features.changes.get(place + 3).iter() {
                        for view in 0..HEAD.views {
                            rows_of(coming, view)
                                .iter()
                                .for_each(|&row| tape.weights[row].prefetch());
                        }
                    }
                    let block = self.retire(tape, point, gradients).unwrap_or_else(|| {
                        self.present.push(point);
                        block(features.size, point)
                    });
                    self.sources[point.index()] = Some((rows, block));
                    for view in 0..HEAD.views {
                        let new = rectified_sum(tape.weights, rows_of(&rows, view));
                        let (sum, &mut earned) = tape.input(block_sum(block, Black), view);
                        *sum += new;
                        let (vector, slope) = tape.input(vector(point, Black), view);
                        (*vector, *slope) = (new, earned * -1.0);
                    }
                }
            },
        )
    }

    /// Ends a sequence, and leaves the board empty.
    pub fn clear(&mut self, tape: &mut Tape, gradients: &mut [Row]) {
        vectorised(
            #[inline(always)]
            || {
                while let Some(point) = self.present.pop() {
                    self.retire(tape, point, gradients);
                }
                for block in 0..BLOCKS {
                    for view in 0..HEAD.views {
                        let (sum, earned) = tape.input(block_sum(block, Black), view);
                        (*sum, *earned) = Default::default();
                    }
                }
            },
        )
    }

    /// Returns the point's block, if it had a vector.
    #[inline(always)]
    fn retire(&mut self, tape: &mut Tape, point: Point, gradients: &mut [Row]) -> Option<usize> {
        let (rows, block) = self.sources[point.index()].take()?;
        for view in 0..HEAD.views {
            let (vector, &mut slope) = tape.input(vector(point, Black), view);
            let old = std::mem::take(vector);
            let (sum, &mut earned) = tape.input(block_sum(block, Black), view);
            *sum += old * -1.0;
            let slope = (slope + earned).unless_clamped(old, 0.0, MAX_CHANNEL);
            for row in rows_of(&rows, view) {
                gradients[row] += slope;
            }
        }
        Some(block)
    }
}

/// The engine's sum of bytes. A partial sum seldom meets a bound, so the gradients ignore that.
#[inline(always)]
fn rectified_sum(weights: &[Row], rows: [usize; 6]) -> Row {
    #[inline(always)]
    fn plus(a: Row, b: Row) -> Row {
        (a + b).clamp(MIN_CHANNEL, MAX_CHANNEL)
    }
    let row = |place: usize| weights[rows[place]];
    let lines = plus(plus(row(0), row(1)), plus(row(2), row(3)));
    (lines + plus(row(4), row(5))).clamp(0.0, MAX_CHANNEL)
}
