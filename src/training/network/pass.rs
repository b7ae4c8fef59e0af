//! The network in floating point: forwards to the loss, and backwards to its gradients.

use super::super::loss::{Loss, win_rate};
use super::features::Features;
use super::row::Row;
use crate::eval::network::layout::head::{FIRST, OFFSETS, OUTPUTS, SECOND, WISHES};
use crate::eval::network::layout::*;

const MAX_CHANNEL: f32 = 127.0 / FEATURE_UNIT as f32;
const MIN_CHANNEL: f32 = -128.0 / FEATURE_UNIT as f32;
const MAX_HIDDEN: f32 = MAX_ACTIVATION as f32 / HEAD_UNIT as f32;
const MAX_WISH: f32 = 127.0 / WISH_UNIT as f32;
/// The engine reads the sum of the points' bytes as an activation.
const POOLING: f32 = FEATURE_UNIT as f32 / HEAD_UNIT as f32;

/// The weight of the value's loss against the policy's, which is some twenty times as large.
pub(super) const VALUE_WEIGHT: f32 = 6.0;

/// The doubt that a predicted result has earned: its error, as a share of the error that it would
/// have on average if the game were decided on the spot. Small errors count as half their logits.
pub(super) fn doubt(logit: f32, target: f32) -> f32 {
    let predicted = win_rate(logit);
    ((target - predicted).abs() / (2.0 * predicted * (1.0 - predicted) + 0.02)).min(2.0)
}

/// The engine's sum of bytes. A partial sum seldom meets a bound, so the gradients ignore that.
#[inline(always)]
fn plus(mut sum: Row, other: Row) -> Row {
    sum += other;
    sum.clamp(MIN_CHANNEL, MAX_CHANNEL)
}

#[inline(always)]
fn dense(rows: &[Row], inputs: &[f32]) -> Row {
    let mut sum = rows[inputs.len()];
    for (row, &input) in rows.iter().zip(inputs) {
        sum += *row * input;
    }
    sum
}

/// Adds to the gradients of a layer's rows, and to the slopes of its inputs.
#[inline(always)]
fn dense_back(
    rows: &[Row],
    gradients: &mut [Row],
    inputs: &[f32],
    slope: Row,
    input_slopes: &mut [f32],
) {
    gradients[inputs.len()] += slope;
    for (place, &input) in inputs.iter().enumerate() {
        gradients[place] += slope * input;
        input_slopes[place] += rows[place].dot(slope);
    }
}

/// Every activation for one position. It is reused, to save allocating.
#[derive(Default)]
pub(super) struct Pass {
    /// Leaves out the engine's rounding, which the gradients ignore.
    pub is_smooth: bool,
    vectors: Vec<[Row; 2]>,
    inputs: Vec<f32>,
    first: Row,
    second: Row,
    wishes: [Row; 2],
    /// These three hold outputs after `forward`, and their slopes after `score`.
    pub value: f32,
    pub doubt: f32,
    pub moves: Vec<f32>,
}

impl Pass {
    #[inline(always)]
    pub fn forward(&mut self, rows: &[Row], features: &Features) {
        let mut sums = [Row::default(); 2];
        self.vectors.resize(features.points.len(), sums);
        for (views, vectors) in features.points.iter().zip(&mut self.vectors) {
            for view in 0..2 {
                let row = |place: usize| rows[views[view][place] as usize];
                let lines = plus(plus(row(0), row(1)), plus(row(2), row(3)));
                vectors[view] = plus(lines, plus(row(4), row(5))).clamp(0.0, MAX_CHANNEL);
                sums[view] += vectors[view];
            }
        }
        self.inputs.clear();
        for sum in sums {
            self.inputs.extend((sum * POOLING).clamp(0.0, MAX_HIDDEN).0);
        }
        self.inputs.extend(features.threats.map(|count| f32::from(count) / HEAD_UNIT as f32));

        let head = &rows[features.head..];
        let round = |row: Row, unit: i32| if self.is_smooth { row } else { row.round(unit as f32) };
        self.first = round(dense(&head[FIRST..], &self.inputs), HEAD_UNIT).clamp(0.0, MAX_HIDDEN);
        self.second =
            round(dense(&head[SECOND..], &self.first.0), HEAD_UNIT).clamp(0.0, MAX_HIDDEN);
        self.value = head[OUTPUTS].dot(self.second) + head[OUTPUTS + 2].0[0];
        self.doubt = head[OUTPUTS + 1].dot(self.second) + head[OUTPUTS + 2].0[1];
        for (wishes, start) in self.wishes.iter_mut().zip(WISHES) {
            *wishes =
                round(dense(&head[start..], &self.second.0), WISH_UNIT).clamp(-MAX_WISH, MAX_WISH);
        }
        self.moves.clear();
        for (vectors, offsets) in self.vectors.iter().zip(&features.offsets) {
            let nearness: f32 =
                offsets.iter().map(|offset| head[OFFSETS + offset / WIDTH].0[offset % WIDTH]).sum();
            self.moves
                .push(vectors[0].dot(self.wishes[0]) + vectors[1].dot(self.wishes[1]) + nearness);
        }
    }

    #[inline(always)]
    pub fn score(&mut self, features: &Features, loss: &mut Loss) {
        self.doubt -= doubt(self.value, features.value);
        self.value = VALUE_WEIGHT * loss.add_value(self.value, features.value);
        if !self.moves.is_empty() {
            loss.add_choice(&mut self.moves, features.best);
        }
    }

    #[inline(always)]
    pub fn backward(&self, rows: &[Row], features: &Features, gradients: &mut [Row]) {
        let sums = self.back_through_head(
            &rows[features.head..],
            features,
            &mut gradients[features.head..],
        );
        for (place, (views, vectors)) in features.points.iter().zip(&self.vectors).enumerate() {
            let as_move = self.moves.get(place).copied().unwrap_or(0.0);
            for view in 0..2 {
                let mut slope = sums[view];
                slope += self.wishes[view] * as_move;
                let slope = slope.unless_clamped(vectors[view], 0.0, MAX_CHANNEL);
                for row in views[view] {
                    gradients[row as usize] += slope;
                }
            }
        }
    }

    /// Returns the slopes of the sums over the board.
    #[inline(always)]
    fn back_through_head(
        &self,
        head: &[Row],
        features: &Features,
        gradients: &mut [Row],
    ) -> [Row; 2] {
        let mut wishes = [Row::default(); 2];
        for ((&slope, vectors), offsets) in
            self.moves.iter().zip(&self.vectors).zip(&features.offsets)
        {
            wishes[0] += vectors[0] * slope;
            wishes[1] += vectors[1] * slope;
            for offset in offsets {
                gradients[OFFSETS + offset / WIDTH].0[offset % WIDTH] += slope;
            }
        }
        let mut second = Row::default();
        for (output, slope) in [self.value, self.doubt].into_iter().enumerate() {
            gradients[OUTPUTS + output] += self.second * slope;
            gradients[OUTPUTS + 2].0[output] += slope;
            second += head[OUTPUTS + output] * slope;
        }
        for (view, start) in WISHES.into_iter().enumerate() {
            let slope = wishes[view].unless_clamped(self.wishes[view], -MAX_WISH, MAX_WISH);
            dense_back(
                &head[start..],
                &mut gradients[start..],
                &self.second.0,
                slope,
                &mut second.0,
            );
        }
        let (second, mut first) =
            (second.unless_clamped(self.second, 0.0, MAX_HIDDEN), Row::default());
        dense_back(&head[SECOND..], &mut gradients[SECOND..], &self.first.0, second, &mut first.0);
        let (first, mut inputs) =
            (first.unless_clamped(self.first, 0.0, MAX_HIDDEN), [0.0; INPUTS]);
        dense_back(&head[FIRST..], &mut gradients[FIRST..], &self.inputs, first, &mut inputs);

        let view = |values: &[f32], view: usize| Row(values.as_chunks().0[view]);
        [0, 1].map(|side| {
            view(&inputs, side).unless_clamped(view(&self.inputs, side), -1.0, MAX_HIDDEN) * POOLING
        })
    }
}
