//! How a step changes the factors: each on its own, or a layer's together.

use std::collections::HashMap;

use super::super::adam::Moments;
use super::factoriser::Factor;
use super::row::Row;
use super::whitening::Whitening;
use crate::engine::eval::nnue::layout::{HEAD, HEAD_ROWS, HEADS, Layer, WIDTH};

/// A factor's values, and the optimiser's memory of them.
pub(super) struct Trainable {
    pub values: Row,
    pub gradient: Row,
    pub moments: [Row; 2],
    rate: f32,
    decay: f32,
}

impl Trainable {
    pub fn new(values: Row, rate: f32, decay: f32) -> Self {
        let (gradient, moments) = Default::default();
        Self { values, gradient, moments, rate, decay }
    }

    /// Moves against the gradient, and clears that.
    #[inline(always)]
    pub fn step(&mut self, learning_rate: f32) {
        let gradient = std::mem::take(&mut self.gradient);
        let step = self.step_for(gradient);
        self.take(step, learning_rate);
    }

    /// Adam's step for this gradient.
    #[inline(always)]
    fn step_for(&mut self, gradient: Row) -> Row {
        let (mut step, [means, squares]) = (Row::default(), &mut self.moments);
        for channel in 0..WIDTH {
            let mut moments = Moments { mean: means.0[channel], square: squares.0[channel] };
            step.0[channel] = moments.step(gradient.0[channel]);
            (means.0[channel], squares.0[channel]) = (moments.mean, moments.square);
        }
        step
    }

    #[inline(always)]
    fn take(&mut self, step: Row, learning_rate: f32) {
        self.values += (step + self.values * self.decay) * (-learning_rate * self.rate);
    }
}

/// The factors of one fully connected layer, which step together.
pub(super) struct Dense {
    pub whitening: Whitening,
    /// Lists of places, each with its bias first: those that all heads share, and each head's own.
    shared: Vec<Vec<u32>>,
    own: Vec<Vec<u32>>,
}

impl Dense {
    pub fn new(layer: Layer, places: &HashMap<(usize, Factor), u32>) -> Self {
        let lists = |name: &dyn Fn(usize) -> Factor| {
            let rows =
                |part| [layer.bias(part)].into_iter().chain(layer.part(part)..layer.bias(part));
            Vec::from_iter(
                (0..layer.parts)
                    .map(|part| rows(part).map(|row| places[&(0, name(row))]).collect()),
            )
        };
        let own = |head| lists(&|row| Factor::Own(HEAD_ROWS + head * HEAD.length + row));
        Self {
            whitening: Whitening::new(layer.inputs),
            shared: lists(&Factor::Head),
            own: (0..HEADS).flat_map(own).collect(),
        }
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.shared.iter().chain(&self.own).flatten().map(|&place| place as usize)
    }

    #[inline(always)]
    pub fn step(&mut self, factors: &mut [Trainable], learning_rate: f32) {
        let lists = || self.shared.iter().chain(&self.own);
        let mut take = |&place: &u32| std::mem::take(&mut factors[place as usize].gradient);
        let mut rows: Vec<Vec<_>> =
            lists().map(|list| list.iter().map(&mut take).collect()).collect();
        self.whitening.observe(&rows[..self.shared.len()]);
        for (list, rows) in lists().zip(&mut rows) {
            self.whitening.whiten(rows);
            for (&place, row) in list.iter().zip(&mut *rows) {
                *row = factors[place as usize].step_for(*row);
            }
            self.whitening.restore(rows);
            for (&place, &row) in list.iter().zip(&*rows) {
                factors[place as usize].take(row, learning_rate);
            }
        }
    }
}
