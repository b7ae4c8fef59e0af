//! The weights in training, and how a step changes them.

use std::collections::HashMap;

use anyhow::Result;

use super::super::adam::Moments;
use super::recipes::{Part, recipes};
use super::row::Row;
use crate::eval::network::NetworkWeights;
use crate::eval::network::layout::*;
use crate::random::Random;

/// A part's values, and the optimiser's memory of them.
struct Trainable {
    values: Row,
    gradient: Row,
    moments: [Row; 2],
    rate: f32,
    decay: f32,
    is_touched: bool,
}

pub(super) struct Model {
    /// The weights that training began from. The parts add to them, and decay towards them.
    start: Vec<Row>,
    recipes: Vec<Vec<u32>>,
    parts: Vec<Trainable>,
    /// The sums, rounded as the engine will have them. Only refreshed rows are current.
    pub rows: Vec<Row>,
}

/// A row's steps to the unit, and the most steps that it can hold.
fn scale(row: usize) -> (f32, f32) {
    if row < HEAD_ROWS {
        (FEATURE_UNIT as f32, 127.0)
    } else {
        (HEAD_UNIT as f32, MAX_HEAD_WEIGHT as f32)
    }
}

impl Model {
    /// Starts from a weights file, or else from random weights.
    pub fn new(file: Option<&[u8]>, random: &mut Random) -> Result<Self> {
        let (mut places, mut parts) = (HashMap::new(), Vec::new());
        let mut place = |part: Part| {
            *places.entry(part).or_insert_with(|| {
                let (spread, rate, decay) = part.habits();
                let spread = if file.is_some() { 0.0 } else { spread };
                let values = Row(std::array::from_fn(|_| {
                    spread * random.between(-1000, 1000) as f32 / 1000.0
                }));
                let gradient = Row::default();
                parts.push(Trainable {
                    values,
                    gradient,
                    moments: [gradient; 2],
                    rate,
                    decay,
                    is_touched: false,
                });
                parts.len() as u32 - 1
            })
        };
        let recipes =
            recipes().map(|recipe| recipe.into_iter().map(&mut place).collect()).collect();
        let start = file.map_or(Ok(vec![Row::default(); ROWS]), read_rows)?;
        Ok(Self { rows: start.clone(), start, recipes, parts })
    }

    #[inline(always)]
    pub fn refresh(&mut self, row: usize) {
        // Adding and taking away this much rounds a float, in a way that vectorises.
        const ROUNDER: f32 = (3 << 22) as f32;
        let mut sum = self.start[row];
        for &part in &self.recipes[row] {
            sum += self.parts[part as usize].values;
        }
        let (unit, most) = scale(row);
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
        for place in touched {
            let part = &mut self.parts[place as usize];
            let (gradient, [means, squares]) =
                (std::mem::take(&mut part.gradient), &mut part.moments);
            for channel in 0..WIDTH {
                let mut moments = Moments { mean: means.0[channel], square: squares.0[channel] };
                let value = &mut part.values.0[channel];
                *value -=
                    pace * part.rate * (moments.step(gradient.0[channel]) + part.decay * *value);
                (means.0[channel], squares.0[channel]) = (moments.mean, moments.square);
            }
            part.is_touched = false;
        }
    }

    pub fn export(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in 0..ROWS {
            self.refresh(row);
            for weight in (self.rows[row] * scale(row).0).0 {
                let width = if row < HEAD_ROWS { 1 } else { 2 };
                bytes.extend(&(weight as i16).to_le_bytes()[..width]);
            }
        }
        NetworkWeights::FORMAT.seal(&bytes)
    }
}

fn read_rows(file: &[u8]) -> Result<Vec<Row>> {
    let (features, heads) = NetworkWeights::FORMAT.open(file)?.split_at(HEAD_ROWS * WIDTH);
    let features = features.iter().map(|&byte| f32::from(byte as i8));
    let weights: Vec<_> = features
        .chain(heads.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes))))
        .collect();
    let rows = weights.as_chunks().0.iter().enumerate();
    Ok(rows.map(|(row, &steps)| Row(steps) * scale(row).0.recip()).collect())
}
