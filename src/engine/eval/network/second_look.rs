//! The policy's second look at its best moves: what lies around each, and along its lines.
//!
//! A three is worth most if its line runs through other good points, which no one point can see.

use super::dense::{self, BYTE_SUM_UNIT, ByteDense, Row, Wishes};
use super::design::local::{BLOCK_WISHES, END, GATED_CLASSES, GATES, LINE_WISHES};
use super::head::{View, rating};
use super::layout::*;
use crate::engine::simd::{InstructionSet, Vector};
use crate::game::{Colour, Direction, LineClass, Point};

pub(super) struct SecondLook {
    block_wishes: [ByteDense<1>; 2],
    line_wishes: Wishes,
    /// For each mover, in the order of a point's vector.
    gates: [[[i16; 2 * WIDTH]; 2 * GATED_CLASSES]; 2],
}

impl SecondLook {
    pub fn new(rows: &[Row]) -> Self {
        let (pairs, _) = rows[GATES..END].as_chunks::<2>();
        let gate = |number: usize, mover: Colour| {
            std::array::from_fn(|place| {
                pairs[number][(place / WIDTH) ^ mover as usize][place % WIDTH]
            })
        };
        Self {
            block_wishes: [0, 1].map(|side| ByteDense::new(rows, BLOCK_WISHES, side)),
            line_wishes: Wishes::new(rows, LINE_WISHES),
            gates: Colour::BOTH.map(|mover| std::array::from_fn(|number| gate(number, mover))),
        }
    }

    /// Corrects the ratings that come near the best.
    #[inline(always)]
    pub fn refine(
        &self,
        set: impl InstructionSet,
        view: &View,
        points: &[Point],
        ratings: &mut [i32],
    ) {
        let mover = view.board.mover();
        let board = view.board;
        let mut line_wishes = [[Vector::ZERO; LineClass::ALL.len()]; 2];
        self.gate(set, view, &mut line_wishes);
        let (mut block_wishes, mut is_known) = ([Vector::ZERO; BLOCKS], [false; BLOCKS]);
        let floor =
            ratings.iter().copied().fold(i32::MIN, i32::max).saturating_sub(SHORTLIST_MARGIN);
        for (&point, first_rating) in points.iter().zip(ratings) {
            if *first_rating < floor {
                continue;
            }
            let block = view.points.block(point);
            if !std::mem::replace(&mut is_known[block], true) {
                let inputs = [view.summary.findings.around(set, block)];
                let [black, white] = [&self.block_wishes[mover], &self.block_wishes[!mover]];
                let sums = [black.apply(set, &inputs), white.apply(set, &inputs)];
                block_wishes[block] = dense::wishes(set, sums, BYTE_SUM_UNIT);
            }
            let lines = [
                line(view, point, Direction::Row),
                line(view, point, Direction::Column),
                line(view, point, Direction::Falling),
                line(view, point, Direction::Rising),
            ];
            let mut pairs = [[&view.points.vectors[point], &block_wishes[block]]; 9];
            for colour in Colour::BOTH {
                for direction in Direction::ALL {
                    let class = board.class(point, colour, direction);
                    pairs[1 + 4 * colour as usize + direction as usize] =
                        [&lines[direction as usize], &line_wishes[colour][class as usize]];
                }
            }
            *first_rating += rating(set.dot(pairs));
        }
    }

    /// Finds the wishes of a line, by the class that each colour would make on it.
    #[inline(always)]
    fn gate(
        &self,
        set: impl InstructionSet,
        view: &View,
        gated: &mut [[Vector; LineClass::ALL.len()]; 2],
    ) {
        let mover = view.board.mover();
        let wishes = self.line_wishes.apply(set, &view.summary.layer, mover);
        let (sides, _) = self.gates[mover].as_chunks::<GATED_CLASSES>();
        for (gates, colour) in sides.iter().zip([mover, !mover]) {
            for (gated, gate) in gated[colour][LineClass::Two as usize..].iter_mut().zip(gates) {
                let mut products = [0; 2 * WIDTH];
                for (channel, product) in products.iter_mut().enumerate() {
                    // Both factors are bytes, so 16 bits will do.
                    let rounded =
                        i16::from(wishes.0[channel]) * gate[channel] + BYTE_UNIT as i16 / 2;
                    *product = (rounded >> BYTE_UNIT.ilog2()).max(-127);
                }
                for (view, &products) in
                    gated.0.as_chunks_mut().0.iter_mut().zip(products.as_chunks().0)
                {
                    *view = set.bytes(products);
                }
            }
        }
    }
}

/// The sum of a point's neighbours on one line. Those off the board are zero.
#[inline(always)]
fn line(view: &View, point: Point, direction: Direction) -> Vector {
    let vector = |steps| view.points.vectors.along(point, direction, steps);
    let mut sum = vector(1).plus(vector(-1));
    for steps in 2..LINE_REACH + 1 {
        sum = sum.plus(vector(steps)).plus(vector(-steps));
    }
    sum
}
