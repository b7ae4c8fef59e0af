//! The weights, unpacked from their file into the form that is quickest to use.

use std::sync::{LazyLock, OnceLock};

use anyhow::Result;

use super::file::{self, Stored};
use super::head::Head;
use super::layout::{HEAD_LENGTH, SHAPE_ROWS, WIDTH, shape_row};
use super::rows::{Rows, ShapeRows, WindowRows};
use super::window::{CODES, WINDOWS, Window};
use crate::engine::simd::Vector;
use crate::game::{Colour, Rule, Shape};

/// Each row here holds black's view and then white's, so one cache line serves both sides.
pub(crate) struct NetworkWeights {
    windows: Box<WindowRows>,
    pub(super) heads: Vec<Head>,
    stored_shapes: Vec<[u8; WIDTH]>,
    shapes: [OnceLock<Box<ShapeRows>>; Rule::ALL.len()],
}

fn both_views(rows: [[u8; WIDTH]; 2]) -> Vector {
    let mut vector = Vector::ZERO;
    for (channel, &byte) in vector.0.iter_mut().zip(rows.as_flattened()) {
        *channel = byte as i8;
    }
    vector
}

fn window_rows(stored: &[[u8; WIDTH]]) -> Box<WindowRows> {
    let mut numbers = vec![[0; 2]; CODES];
    for window in Window::all() {
        let views = [window, window.swap_colours()].map(|view| view.number() as u16);
        for image in [window, window.mirrored()] {
            numbers[usize::from(image.code())] = views;
        }
    }
    let mut rows = Vec::with_capacity(2 * CODES);
    for table in stored.chunks(WINDOWS) {
        rows.extend(
            numbers.iter().map(|views| both_views(views.map(|view| table[usize::from(view)]))),
        );
    }
    rows.try_into().expect("the lengths are equal")
}

impl NetworkWeights {
    pub fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<NetworkWeights> = LazyLock::new(|| {
            NetworkWeights::read(file::BUILT_IN).expect("the built-in weights are sound")
        });
        &WEIGHTS
    }

    pub fn read(file: &[u8]) -> Result<Self> {
        let Stored { features, heads } = file::read(file)?;
        Ok(Self {
            windows: window_rows(&features[..SHAPE_ROWS]),
            heads: heads.chunks(HEAD_LENGTH).map(Head::new).collect::<Result<_>>()?,
            stored_shapes: features[SHAPE_ROWS..].to_vec(),
            shapes: Default::default(),
        })
    }

    /// Unpacks the rule's part now, instead of in the first search.
    pub fn prepare(&self, rule: Rule) {
        self.shapes(rule);
    }

    pub(super) fn rows(&self, rule: Rule) -> Rows<'_> {
        Rows { windows: &self.windows, shapes: self.shapes(rule) }
    }

    fn shapes(&self, rule: Rule) -> &ShapeRows {
        self.shapes[rule as usize].get_or_init(|| {
            let mut rows = vec![Vector::ZERO; 2 * Shape::PADDED];
            for (owner, rows) in Colour::BOTH.into_iter().zip(rows.chunks_mut(Shape::PADDED)) {
                for (combination, row) in rows.iter_mut().enumerate().take(Shape::COMBINATIONS) {
                    let view = |viewer| {
                        self.stored_shapes[shape_row(rule, viewer, owner, combination) - SHAPE_ROWS]
                    };
                    *row = both_views(Colour::BOTH.map(view));
                }
            }
            rows.try_into().expect("the lengths are equal")
        })
    }
}
