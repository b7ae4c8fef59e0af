//! The weights, unpacked from their file into the form that is quickest to use.

use std::sync::{LazyLock, OnceLock};

use anyhow::Result;

use super::channels::Channels;
use super::file::{self, Stored};
use super::head::Head;
use super::layout::{HEAD, SHAPE_ROWS, TABLE_LENGTH, WIDTH, shape_row};
use super::rows::{Rows, ShapeRows, WindowRows};
use super::window::{CODES, WINDOWS, Window};
use crate::game::{Colour, Rule, Shape};

pub(crate) struct NetworkWeights {
    windows: Box<WindowRows>,
    pub(super) heads: Vec<Head>,
    /// For each part of a point.
    stored_shapes: Vec<Vec<[u8; WIDTH]>>,
    shapes: [OnceLock<Box<ShapeRows>>; Rule::ALL.len()],
}

/// Takes black's row and white's from the table of each part.
fn both_views(tables: &[impl AsRef<[[u8; WIDTH]]>], rows: [usize; 2]) -> Channels {
    let mut channels = Channels::ZERO;
    for view in 0..HEAD.views {
        *channels.view_mut(view) = tables[view / 2].as_ref()[rows[view % 2]].map(|byte| byte as i8);
    }
    channels
}

fn window_rows(tables: &[&[[u8; WIDTH]]]) -> Box<WindowRows> {
    let mut numbers = vec![[0; 2]; CODES];
    for window in Window::all() {
        let views = [window, window.swap_colours()].map(|view| view.number() as u16);
        for image in [window, window.mirrored()] {
            numbers[usize::from(image.code())] = views;
        }
    }
    let mut rows = Vec::with_capacity(2 * CODES);
    for start in [0, WINDOWS] {
        let places = |views: &[u16; 2]| views.map(|view| start + usize::from(view));
        rows.extend(numbers.iter().map(|views| both_views(tables, places(views))));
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
        let tables = Vec::from_iter(features.chunks(TABLE_LENGTH));
        Ok(Self {
            windows: window_rows(&tables),
            heads: heads.chunks(HEAD.length).map(Head::new).collect::<Result<_>>()?,
            stored_shapes: tables.iter().map(|table| table[SHAPE_ROWS..].to_vec()).collect(),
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
            let mut rows = vec![Channels::ZERO; 2 * Shape::PADDED];
            for (owner, rows) in Colour::BOTH.into_iter().zip(rows.chunks_mut(Shape::PADDED)) {
                for (combination, row) in rows.iter_mut().enumerate().take(Shape::COMBINATIONS) {
                    let view = |viewer| shape_row(rule, viewer, owner, combination) - SHAPE_ROWS;
                    *row = both_views(&self.stored_shapes, Colour::BOTH.map(view));
                }
            }
            rows.try_into().expect("the lengths are equal")
        })
    }
}
