//! The weights in training, as sums of parts.

use std::collections::HashMap;

use super::factoriser::{Hyperparameters, Part, factorise};
use super::optimiser::{Dense, Trainable};
use super::row::{Row, scale};
use super::start::InitialWeights;
use crate::engine::eval::nnue::file;
use crate::engine::eval::nnue::layout::*;
use crate::random::Random;

pub(super) struct Model {
    /// The weights that training began from. The parts add to them, and decay towards them.
    start: Vec<Row>,
    /// For each row, the places of its parts.
    factors: Vec<Vec<u32>>,
    parts: Vec<Trainable>,
    layers: Vec<Dense>,
    /// The sums, rounded as the engine will have them. Only refreshed rows are current.
    pub rows: Vec<Row>,
}

impl Model {
    /// `rate` is a factor on the learning rates.
    pub fn new(initial: InitialWeights, rate: f32) -> Self {
        let (mut places, mut parts, mut random) = (HashMap::new(), Vec::new(), Random::new(0));
        let mut place = |part: Part, row: usize| {
            *places.entry(part).or_insert_with(|| {
                let Hyperparameters { spread, rate: full_rate, decay } = part.hyperparameters();
                let chosen = match row {
                    _ if initial.is_fresh => Row([1.0; _]),
                    ..HEAD_ROWS => initial.new_channels,
                    _ => Row::default(),
                };
                let values = Row::random(&mut random) * chosen * spread;
                parts.push(Trainable::new(values, full_rate * rate, decay));
                parts.len() as u32 - 1
            })
        };
        let factors = factorise()
            .enumerate()
            .map(|(row, parts)| parts.into_iter().map(|part| place(part, row)).collect())
            .collect();
        let layers = [FIRST_LAYER, SECOND_LAYER, BASE_POLICY, REGION, BLOCK_POLICY, LINE_POLICY];
        let layers = layers.map(|layer| Dense::new(layer, &places)).into();
        Self { rows: initial.rows.clone(), start: initial.rows, factors, parts, layers }
    }

    /// All that training has changed.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let rows = self
            .parts
            .iter_mut()
            .flat_map(|Trainable { values, moments: [a, b], .. }| [values, a, b]);
        let products = self.layers.iter_mut().flat_map(|layer| &mut layer.whitening.products);
        rows.flat_map(|row| &mut row.0).chain(products)
    }

    #[inline(always)]
    pub fn refresh(&mut self, row: usize) {
        // Adding and taking away this much rounds a float, in a way that vectorises.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut sum = self.start[row];
        for &part in &self.factors[row] {
            sum += self.parts[part as usize].values;
        }
        let (unit, most) = scale(row);
        self.rows[row] =
            (sum * unit).clamp(-most, most).map(|steps| steps + ROUNDER - ROUNDER) * unit.recip();
    }

    /// Moves the parts of these rows against the gradients, and clears those.
    #[inline(always)]
    pub fn step(&mut self, rows: &[usize], gradients: &mut [Vec<Row>], learning_rate: f32) {
        let mut touched = Vec::new();
        for &row in rows {
            let mut gradient = Row::default();
            for gradients in gradients.iter_mut() {
                gradient += std::mem::take(&mut gradients[row]);
            }
            for &place in &self.factors[row] {
                let part = &mut self.parts[place as usize];
                part.gradient += gradient;
                if !std::mem::replace(&mut part.is_touched, true) {
                    touched.push(place);
                }
            }
        }
        for layer in &mut self.layers {
            layer.step(&mut self.parts, learning_rate);
        }
        for place in touched {
            let part = &mut self.parts[place as usize];
            if part.is_touched {
                part.step(learning_rate);
            }
        }
    }

    pub fn export(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in 0..self.rows.len() {
            self.refresh(row);
            for weight in (self.rows[row] * scale(row).0).0 {
                let width = if row < HEAD_ROWS { 1 } else { 2 };
                bytes.extend(&(weight as i16).to_le_bytes()[..width]);
            }
        }
        file::FORMAT.seal(&bytes)
    }
}
