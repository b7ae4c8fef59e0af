//! The weights, unpacked from their file into the form that is quickest to use.

use std::sync::{LazyLock, OnceLock};

use anyhow::Result;

use super::design::Design;
use super::head::Head;
use super::layout::{HEAD_ROWS, SHAPE_ROWS, WIDTH, shape_row, window_table};
use super::window::{CODES, WINDOWS, Window};
use crate::engine::simd::{Vector, prefetch};
use crate::game::{Colour, Direction, Rule, Shape};

/// The rows for each window's code: on straight lines, and then on diagonal ones.
type WindowRows = [Vector; 2 * CODES];
/// The rows for black's shapes under one rule, and then for white's.
type ShapeRows = [Vector; 2 * Shape::PADDED];

/// What the points' vectors are made of, under one rule.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    windows: &'a WindowRows,
    shapes: &'a ShapeRows,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn window(self, line: Direction, code: u16) -> &'a Vector {
        &self.windows[window_table(line) * CODES + usize::from(code)]
    }

    /// Any code will do.
    #[inline(always)]
    pub fn prefetch(self, line: Direction, code: u16) {
        prefetch(
            self.windows.as_ptr().wrapping_add(window_table(line) * CODES + usize::from(code)),
        );
    }

    #[inline(always)]
    pub fn shape(self, owner: Colour, shape: Shape) -> &'a Vector {
        &self.shapes[owner as usize * Shape::PADDED + shape.combination()]
    }
}

/// Each row here holds black's view and then white's, so one cache line serves both sides.
pub(crate) struct NetworkWeights {
    pub design: &'static Design,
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
    pub const BUILT_IN_FILE: &[u8] = include_bytes!("../../../../weights/network.bin");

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
        let heads: Vec<_> =
            heads.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        Ok(Self {
            design,
            windows: window_rows(&features[..SHAPE_ROWS]),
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
