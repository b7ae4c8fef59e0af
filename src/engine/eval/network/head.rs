//! From the sums over the board to a value, and to the ratings of moves.

use anyhow::{Result, ensure};

use super::dense::{Dense, Row, Wishes, rescale};
use super::design::{Design, Version};
use super::layout::*;
use super::points::{Blocks, Points};
use super::regions::{Findings, Regions};
use super::second_look::SecondLook;
use crate::engine::eval::context::{OFFSET_FEATURES, move_offsets};
use crate::engine::eval::{Evaluation, RATING_PER_LOGIT, Score};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Point};

/// What a head has worked out about a position.
#[derive(Default)]
pub(super) struct Summary {
    /// The last hidden layer.
    pub layer: Row,
    pub findings: Findings,
}

/// All that the policy looks at.
pub(super) struct View<'a> {
    pub board: &'a Board,
    pub points: &'a Points,
    pub summary: &'a Summary,
}

pub(super) struct Head {
    first: Vec<Dense>,
    second: Dense,
    wishes: Wishes,
    /// The weights and bias of the value, and of the doubt.
    outputs: [(Row, i32); 2],
    offsets: [i16; OFFSET_FEATURES],
    /// From version 2.
    local: Option<(Regions, SecondLook)>,
}

impl Head {
    pub fn new(design: &Design, rows: &[Row]) -> Result<Self> {
        let is_safe = |(place, row): (usize, &Row)| {
            let most = if Design::is_bytes(place) { 127 } else { MAX_HEAD_WEIGHT };
            row.iter().all(|&weight| i32::from(weight).abs() <= most)
        };
        ensure!(rows.iter().enumerate().all(is_safe), "the network file has a weight out of range");
        let &Design { first, outputs, offsets, .. } = design;
        Ok(Self {
            first: (0..first.parts).map(|part| Dense::new(rows, first, part)).collect(),
            second: Dense::new(rows, design.second, 0),
            wishes: Wishes::new(rows, design.wishes),
            outputs: [0, 1].map(|output| {
                (rows[outputs + output], i32::from(rows[outputs + 2][output]) * HEAD_UNIT)
            }),
            offsets: rows[offsets..].as_flattened()[..OFFSET_FEATURES].try_into()?,
            local: (design.version == Version::Two)
                .then(|| (Regions::new(rows), SecondLook::new(rows))),
        })
    }

    #[inline(always)]
    pub fn summarise(
        &self,
        set: impl InstructionSet,
        blocks: &Blocks,
        board: &Board,
        summary: &mut Summary,
    ) {
        let sums = blocks.total();
        let mut inputs = [0; Design::TWO.first.inputs];
        let (views, _) = sums.as_chunks::<WIDTH>();
        for (side, viewer) in [board.mover(), !board.mover()].into_iter().enumerate() {
            for (input, sum) in inputs[side * WIDTH..].iter_mut().zip(views[viewer as usize]) {
                *input = sum.min(MAX_ACTIVATION as u16) as i16;
            }
        }
        let (threats, pool) = inputs[2 * WIDTH..].split_at_mut(THREAT_INPUTS);
        threats.copy_from_slice(&threat_inputs(board));
        if let Some((regions, _)) = &self.local {
            pool.copy_from_slice(&regions.survey(
                set,
                blocks,
                board.mover(),
                &mut summary.findings,
            ));
        }

        let mut first = [[0; WIDTH]; Design::TWO.first.parts];
        for (outputs, part) in first.iter_mut().zip(&self.first) {
            *outputs = part.activate(set, &inputs);
        }
        summary.layer = self.second.activate(set, first.as_flattened());
    }

    #[inline(always)]
    pub fn evaluation(&self, summary: &Summary) -> Evaluation {
        let doubt = output(&self.outputs[1], &summary.layer, DOUBT_UNIT);
        Evaluation {
            score: Score::estimate(output(&self.outputs[0], &summary.layer, Score::PER_LOGIT)),
            doubt: doubt.clamp(0, Evaluation::MAX_DOUBT.into()) as u8,
        }
    }

    /// By how well each move's point meets the wishes, and where it lies from the last moves.
    #[inline(always)]
    pub fn rate_moves(
        &self,
        set: impl InstructionSet,
        view: &View,
        points: &[Point],
        ratings: &mut [i32],
    ) {
        let wishes = self.wishes.apply(set, &view.summary.layer, view.board.mover());
        let offsets = move_offsets(view.board);
        for (&point, first_rating) in points.iter().zip(&mut *ratings) {
            let [last, own_last] = offsets(point);
            let nearness = i32::from(self.offsets[last]) + i32::from(self.offsets[own_last]);
            let wished = set.dot([[&view.points.vectors[point], &wishes]]);
            *first_rating = rating(wished + nearness * (WISHED_UNIT / HEAD_UNIT));
        }
        if let Some((_, second_look)) = &self.local {
            second_look.refine(set, view, points, ratings);
        }
    }
}

/// That of a vector times some wishes.
const WISHED_UNIT: i32 = FEATURE_UNIT * WISH_UNIT;

#[inline(always)]
pub(super) fn rating(wished: i32) -> i32 {
    rescale(wished, WISHED_UNIT / RATING_PER_LOGIT)
}

/// A weighted sum of a layer, at this many to the `unit`.
#[inline(always)]
fn output((weights, bias): &(Row, i32), layer: &Row, unit: i32) -> i32 {
    let products = layer.iter().zip(weights).map(|(&a, &b)| i32::from(a) * i32::from(b));
    rescale(rescale(products.sum::<i32>() + bias, HEAD_UNIT) * unit, HEAD_UNIT)
}
