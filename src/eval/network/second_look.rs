//! The policy's second look at its best moves: what lies around each, and along its lines.
//!
//! A three is worth most if its line runs through other good points, which no one point can see.

use super::dense::{self, ByteDense, Row, Wishes};
use super::design::local::{BLOCK_WISHES, END, GATED_CLASSES, GATES, LINE_WISHES, gate};
use super::head::{View, rating};
use super::layout::*;
use super::regions;
use crate::game::{Colour, Direction, Point};
use crate::simd::{InstructionSet, Vector};

pub(super) struct SecondLook {
    block_wishes: [ByteDense; 2],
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
        let line_wishes =
            self.gated(&self.line_wishes.apply(set, &view.summary.layer, mover), mover);
        let mut block_wishes = [None; BLOCKS];
        let floor =
            ratings.iter().copied().fold(i32::MIN, i32::max).saturating_sub(SHORTLIST_MARGIN);
        for (&point, first_rating) in points.iter().zip(ratings) {
            if *first_rating < floor {
                continue;
            }
            let block = view.points.block(point);
            // `get_or_insert_with` is not inlined, and so would not get the instruction set.
            let wishes = match &mut block_wishes[block] {
                Some(wishes) => wishes,
                unknown => unknown.insert(self.wishes_in(set, view, block)),
            };
            let mut wished = set.dot(view.points.vector(point), wishes);
            for direction in Direction::ALL {
                let gate_of = |side, colour| gate(side, view.board.class(point, colour, direction));
                let gates = [gate_of(0, mover), gate_of(1, !mover)];
                if gates != [None; 2] {
                    let line = line(view, point, direction);
                    for gate in gates.into_iter().flatten() {
                        wished += set.dot(&line, &line_wishes[gate]);
                    }
                }
            }
            *first_rating += rating(wished);
        }
    }

    #[inline(always)]
    fn gated(&self, wishes: &Vector, mover: Colour) -> [Vector; 2 * GATED_CLASSES] {
        let mut gated = [Vector::ZERO; _];
        for (gated, gate) in gated.iter_mut().zip(&self.gates[mover]) {
            for (channel, wish) in gated.0.iter_mut().enumerate() {
                // Both factors are bytes, so 16 bits will do.
                let product = i16::from(wishes.0[channel]) * gate[channel] + BYTE_UNIT as i16 / 2;
                *wish = (product >> BYTE_UNIT.ilog2()).clamp(-127, 127) as i8;
            }
        }
        gated
    }

    #[inline(always)]
    fn wishes_in(&self, set: impl InstructionSet, view: &View, block: usize) -> Vector {
        let inputs = regions::around(&view.summary.findings, block);
        let [own, other] = &self.block_wishes;
        let sums = [own.apply(set, &inputs), other.apply(set, &inputs)];
        dense::wishes(&sums, ByteDense::UNIT, view.board.mover())
    }
}

/// The sum of a point's neighbours on one line. Those off the board are zero.
#[inline(always)]
fn line(view: &View, point: Point, direction: Direction) -> Vector {
    let mut sum = Vector::ZERO;
    for steps in 1..=LINE_REACH {
        let vector = |steps| view.points.vector(direction.walk(point, steps));
        sum = sum.plus(&vector(steps).plus(vector(-steps)));
    }
    sum
}
