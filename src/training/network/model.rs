//! The weights in training, as sums of parts.

use std::collections::HashMap;

use super::optimiser::{Dense, Trainable};
use super::recipes::{Habits, Part, recipes};
use super::row::Row;
use super::start::{Origin, Source};
use crate::engine::eval::network::design::Design;
use crate::engine::eval::network::layout::*;
use crate::random::Random;

pub(super) struct Model {
    pub design: &'static Design,
    /// The weights that training began from. The parts add to them, and decay towards them.
    start: Vec<Row>,
    recipes: Vec<Vec<u32>>,
    parts: Vec<Trainable>,
    layers: Vec<Dense>,
    /// The sums, rounded as the engine will have them. Only refreshed rows are current.
    pub rows: Vec<Row>,
}

/// A row's steps to the unit, and the most steps that it can hold.
#[inline(always)]
pub(super) fn scale(design: &Design, row: usize) -> (f32, f32) {
    match row.checked_sub(HEAD_ROWS) {
        None => (FEATURE_UNIT as f32, 127.0),
        Some(row) if Design::is_bytes(row % design.head_length) => (BYTE_UNIT as f32, 127.0),
        Some(_) => (HEAD_UNIT as f32, MAX_HEAD_WEIGHT as f32),
    }
}

impl Model {
    /// `rate` is a factor on the learning rates, except for the rows that an upgrade adds.
    pub fn new(origin: Origin, rate: f32) -> Self {
        let (mut places, mut parts, mut random) = (HashMap::new(), Vec::new(), Random::new(0));
        let mut place = |part: Part, row: usize, source: Source| {
            *places.entry(part).or_insert_with(|| {
                let Habits { spread, rate: full_rate, decay } = part.habits(origin.design);
                let chosen = match row {
                    _ if source.is_random => Row([1.0; _]),
                    ..HEAD_ROWS => origin.new_channels,
                    _ => Row::default(),
                };
                let rate = if source.is_added { full_rate } else { full_rate * rate };
                parts.push(Trainable::new(Row::random(&mut random) * chosen * spread, rate, decay));
                parts.len() as u32 - 1
            })
        };
        let recipes = recipes(origin.design)
            .zip(&origin.sources)
            .enumerate()
            .map(|(row, (recipe, &source))| {
                recipe.into_iter().map(|part| place(part, row, source)).collect()
            })
            .collect();
        let dense = |layer| Dense::new(origin.design, layer, &places);
        Self {
            design: origin.design,
            layers: origin.design.layers().into_iter().map(dense).collect(),
            rows: origin.rows.clone(),
            start: origin.rows,
            recipes,
            parts,
        }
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
        for &part in &self.recipes[row] {
            sum += self.parts[part as usize].values;
        }
        let (unit, most) = scale(self.design, row);
        self.rows[row] =
            (sum * unit).clamp(-most, most).map(|steps| steps + ROUNDER - ROUNDER) * unit.recip();
    }

    /// Moves the parts of these rows against the gradients, and clears those.
    #[inline(always)]
    pub fn step(&mut self, rows: &[usize], gradients: &mut [Vec<Row>], pace: f32) {
        let mut touched = Vec::new();
        for &row in rows {
            let mut gradient = Row::default();
            for gradients in gradients.iter_mut() {
                gradient += std::mem::take(&mut gradients[row]);
            }
            for &place in &self.recipes[row] {
                let part = &mut self.parts[place as usize];
                part.gradient += gradient;
                if !std::mem::replace(&mut part.is_touched, true) {
                    touched.push(place);
                }
            }
        }
        for layer in &mut self.layers {
            layer.step(&mut self.parts, pace);
        }
        for place in touched {
            let part = &mut self.parts[place as usize];
            if part.is_touched {
                part.step(pace);
            }
        }
    }

    pub fn export(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in 0..self.rows.len() {
            self.refresh(row);
            for weight in (self.rows[row] * scale(self.design, row).0).0 {
                let width = if row < HEAD_ROWS { 1 } else { 2 };
                bytes.extend(&(weight as i16).to_le_bytes()[..width]);
            }
        }
        self.design.format().seal(&bytes)
    }
}
