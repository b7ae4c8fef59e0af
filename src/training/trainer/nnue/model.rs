//! The weights in training, as sums of factors.

use std::collections::HashMap;

use rayon::prelude::*;

use super::conditioning::{MODEL_ROWS, deep_offset};
use super::factoriser::{Factor, Hyperparameters, factorise};
use super::optimiser::{Dense, Trainable};
use super::row::{Row, scale, vectorised};
use super::start::InitialWeights;
use crate::engine::eval::nnue::file::Stored;
use crate::engine::eval::nnue::layout::*;
use crate::random::Random;

/// A thread takes this many rows or factors at a time.
const SHARE: usize = 4096;

pub(super) struct Model {
    /// The weights that training began from. The factors add to them, and decay towards them.
    start: Vec<Row>,
    /// For each row, the places of its factors.
    places: Vec<Vec<u32>>,
    factors: Vec<Trainable>,
    layers: Vec<Dense>,
    /// A running average of the sums, which is less noisy than the latest.
    average: Vec<Row>,
    /// The sums, rounded as the engine will have them. Only refreshed rows are current.
    pub rows: Vec<Row>,
}

impl Model {
    pub fn new(initial: InitialWeights) -> Self {
        let (mut known, mut factors, mut random) = (HashMap::new(), Vec::new(), Random::new(0));
        let mut place = |table: usize, factor: Factor, row: usize| {
            *known.entry((table, factor)).or_insert_with(|| {
                let Hyperparameters { spread, rate, decay } = factor.hyperparameters();
                let chosen = match row {
                    _ if initial.is_fresh => Row([1.0; _]),
                    ..HEAD_ROWS => initial.new_channels[table],
                    _ => Row::default(),
                };
                let values = Row::random(&mut random) * chosen * spread;
                factors.push(Trainable::new(values, rate, decay));
                factors.len() as u32 - 1
            })
        };
        let places = factorise()
            .enumerate()
            .map(|(row, (table, list))| list.into_iter().map(|it| place(table, it, row)).collect())
            .collect();
        let layers = HEAD.layers().map(|layer| Dense::new(layer, &known)).into();
        let (rows, average) = (initial.rows.clone(), initial.rows.clone());
        Self { start: initial.rows, places, factors, layers, average, rows }
    }

    /// All that tells this model from another.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = (self.factors.iter_mut())
            .flat_map(|Trainable { values, moments: [a, b], .. }| [values, a, b])
            .chain(&mut self.start)
            .chain(&mut self.average);
        let products = self.layers.iter_mut().flat_map(|layer| &mut layer.whitening.products);
        rows.flat_map(|row| &mut row.0).chain(products)
    }

    /// Calls `take` with the number and the present sum of each `wanted` row, and its target.
    fn sum_into(
        &self,
        targets: &mut [Row],
        wanted: impl Fn(usize) -> bool + Sync,
        take: impl Fn(usize, Row, &mut Row) + Sync,
    ) {
        targets.par_chunks_mut(SHARE).enumerate().for_each(|(share, targets)| {
            vectorised(
                #[inline(always)]
                || {
                    for (row, target) in (share * SHARE..).zip(targets) {
                        if wanted(row) {
                            let mut sum = self.start[row];
                            for &place in &self.places[row] {
                                sum += self.factors[place as usize].values;
                            }
                            take(row, sum, target);
                        }
                    }
                },
            );
        });
    }

    pub fn refresh(&mut self, is_used: &[bool]) {
        let mut rows = std::mem::take(&mut self.rows);
        self.sum_into(
            &mut rows,
            |row| is_used[row],
            #[inline(always)]
            |row, sum, target| *target = rounded(row, sum),
        );
        self.rows = rows;
    }

    /// Moves the average by this share of the way to the present weights.
    pub fn update_average(&mut self, share: f32) {
        let mut average = std::mem::take(&mut self.average);
        self.sum_into(
            &mut average,
            |_| true,
            #[inline(always)]
            |_, sum, target| *target = *target * (1.0 - share) + sum * share,
        );
        self.average = average;
    }

    /// Moves the factors of the used rows against the gradients, and clears those.
    pub fn step(&mut self, is_used: &[bool], gradients: &mut [Vec<Row>], learning_rate: f32) {
        let mut is_touched = vec![false; self.factors.len()];
        vectorised(
            #[inline(always)]
            || {
                for row in (0..MODEL_ROWS).filter(|&row| is_used[row]) {
                    let mut gradient = Row::default();
                    for gradients in gradients.iter_mut() {
                        gradient += std::mem::take(&mut gradients[row]);
                    }
                    for &place in &self.places[row] {
                        self.factors[place as usize].gradient += gradient;
                        is_touched[place as usize] = true;
                    }
                }
                for layer in &mut self.layers {
                    layer.step(&mut self.factors, learning_rate);
                    layer.places().for_each(|place| is_touched[place] = false);
                }
            },
        );
        let shares = self.factors.par_chunks_mut(SHARE).zip(is_touched.par_chunks(SHARE));
        shares.for_each(|(factors, is_touched)| {
            vectorised(
                #[inline(always)]
                || {
                    for (factor, &is_touched) in factors.iter_mut().zip(is_touched) {
                        if is_touched {
                            factor.step(learning_rate);
                        }
                    }
                },
            );
        });
    }

    /// The averaged weights, with their deep offsets.
    pub fn average(&self) -> Vec<Row> {
        let sum = |row| match row {
            ..HEAD_ROWS => self.average[row],
            _ => self.average[row] + self.average[deep_offset(row)],
        };
        (0..ALL_ROWS).map(sum).collect()
    }

    /// Rounds each layer of these weights so that its outputs change as little as they can.
    pub fn round_layers(&mut self, weights: &mut [Row]) {
        for (layer, dense) in HEAD.layers().into_iter().zip(&mut self.layers) {
            for head in (HEAD_ROWS..ALL_ROWS).step_by(HEAD.length) {
                for part in 0..layer.parts {
                    let (first, bias) = (head + layer.part(part), head + layer.bias(part));
                    let rows = &mut weights[first..=bias];
                    // Whitening has the bias first.
                    rows.rotate_right(1);
                    let round = |place, row| rounded(if place == 0 { bias } else { first }, row);
                    dense.whitening.round(rows, round);
                    rows.rotate_left(1);
                }
            }
        }
    }
}

/// The file of these weights.
pub(super) fn export(weights: &[Row]) -> Vec<u8> {
    let mut rows = weights.iter().enumerate().map(|(row, &weights)| steps(row, weights).0);
    let features = rows.by_ref().take(HEAD_ROWS).map(|row| row.map(|steps| steps as i8 as u8));
    let features = features.collect();
    Stored { features, heads: rows.map(|row| row.map(|steps| steps as i16)).collect() }.write()
}

#[inline(always)]
fn rounded(row: usize, weights: Row) -> Row {
    steps(row, weights) * scale(row).0.recip()
}

/// The whole numbers that the engine will have for this row.
#[inline(always)]
fn steps(row: usize, weights: Row) -> Row {
    // Adding and taking away this much rounds a float, in a way that vectorises.
    const ROUNDER: f32 = (3 << 22) as f32;
    let (unit, most) = scale(row);
    (weights * unit).clamp(-most, most).map(|steps| steps + ROUNDER - ROUNDER)
}
