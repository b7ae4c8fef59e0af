//! The weights, unpacked from their file into the form that is quickest to use.

use std::sync::{LazyLock, OnceLock};

use anyhow::Result;

use super::design::Design;
use super::head::Head;
use super::layout::{HEAD_ROWS, SHAPE_ROWS, WIDTH, shape_row};
use super::window::{WINDOWS, Window};
use crate::game::{Colour, Rule, Shape};
use crate::simd::Vector;

/// The rows for each colour's shapes under one rule.
pub(super) type ShapeRows = [Box<[Vector; Shape::PADDED]>; 2];

/// Each row here holds black's view and then white's, so one cache line serves both sides.
pub(crate) struct NetworkWeights {
    pub design: &'static Design,
    /// For straight lines, then for diagonal ones.
    pub(super) windows: Vec<Vector>,
    pub(super) heads: Vec<Head>,
    stored_shapes: Vec<[u8; WIDTH]>,
    shapes: [OnceLock<ShapeRows>; Rule::ALL.len()],
}

fn both_views(rows: [[u8; WIDTH]; 2]) -> Vector {
    let mut vector = Vector::ZERO;
    for (channel, &byte) in vector.0.iter_mut().zip(rows.as_flattened()) {
        *channel = byte as i8;
    }
    vector
}

impl NetworkWeights {
    pub const BUILT_IN_FILE: &[u8] = include_bytes!("../../../weights/network.bin");

    pub fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<NetworkWeights> = LazyLock::new(|| {
            NetworkWeights::read(NetworkWeights::BUILT_IN_FILE)
                .expect("the built-in weights are sound")
        });
        &WEIGHTS
    }

    pub fn read(file: &[u8]) -> Result<Self> {
        let (design, weights) = Design::open(file)?;
        let (features, heads) = weights.split_at(HEAD_ROWS * WIDTH);
        let (features, _) = features.as_chunks::<WIDTH>();
        let swapped: Vec<_> =
            Window::all().into_iter().map(|window| window.swap_colours().number()).collect();
        let mut windows = Vec::with_capacity(SHAPE_ROWS);
        for table in features[..SHAPE_ROWS].chunks(WINDOWS) {
            windows.extend(
                table.iter().zip(&swapped).map(|(&row, &other)| both_views([row, table[other]])),
            );
        }
        let heads: Vec<_> =
            heads.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        Ok(Self {
            design,
            windows,
            heads: heads
                .as_chunks()
                .0
                .chunks(design.head_length)
                .map(|rows| Head::new(design, rows))
                .collect::<Result<_>>()?,
            stored_shapes: features[SHAPE_ROWS..].to_vec(),
            shapes: Default::default(),
        })
    }

    /// Unpacks the rule's part now, instead of in the first search.
    pub fn prepare(&self, rule: Rule) {
        self.shapes(rule);
    }

    pub(super) fn shapes(&self, rule: Rule) -> &ShapeRows {
        let rows_of = |owner| {
            let mut rows = vec![Vector::ZERO; Shape::PADDED];
            for (combination, row) in rows.iter_mut().enumerate().take(Shape::COMBINATIONS) {
                let view = |viewer| {
                    self.stored_shapes[shape_row(rule, viewer, owner, combination) - SHAPE_ROWS]
                };
                *row = both_views(Colour::BOTH.map(view));
            }
            rows.try_into().expect("the lengths are equal")
        };
        self.shapes[rule as usize].get_or_init(|| Colour::BOTH.map(rows_of))
    }
}
