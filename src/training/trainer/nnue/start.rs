//! The weights that a run starts from.

use anyhow::Result;

use super::conditioning::MODEL_ROWS;
use super::row::{Row, scale};
use crate::engine::eval::nnue::file::{self, Stored};
use crate::engine::eval::nnue::layout::SIZES;

#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// Random weights.
    Fresh,
    /// A weights file.
    From(&'a [u8]),
}

impl Start<'static> {
    pub fn built_in() -> Self {
        Self::From(file::BUILT_IN)
    }
}

pub(super) struct InitialWeights {
    pub rows: Vec<Row>,
    /// Whether random values are to be added to all the rows.
    pub is_fresh: bool,
    /// 1 for each channel of the points that starts at random, though its rows are inherited.
    pub new_channels: [Row; SIZES.point],
}

impl InitialWeights {
    pub fn new(start: Start) -> Result<Self> {
        let Stored { features, heads } = match start {
            Start::Fresh => Stored::blank(),
            Start::From(bytes) => file::read(bytes)?,
        };
        let features = features.iter().map(|row| row.map(|byte| f32::from(byte as i8)));
        let steps = features.chain(heads.iter().map(|row| row.map(f32::from)));
        let steps = steps.chain(std::iter::repeat([0.0; _])).take(MODEL_ROWS);
        Ok(Self {
            rows: steps.enumerate().map(|(row, steps)| Row(steps) * scale(row).0.recip()).collect(),
            is_fresh: matches!(start, Start::Fresh),
            new_channels: Default::default(),
        })
    }
}
