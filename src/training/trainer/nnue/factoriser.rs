//! The factoriser: what each row of the network is made of in training.
//!
//! Most windows and shapes are rare. So a row is a sum of parts that it shares with its relatives,
//! and a small one of its own. The engine gets only the sums.

use crate::engine::eval::nnue::layout::*;
use crate::engine::eval::nnue::window::{WINDOWS, Window};
use crate::game::{LineClass, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// Some neighbouring cells of a window, counted from its nearer end.
    Slice { start: usize, length: usize, cells: usize },
    /// A window in any direction.
    Window(usize),
    /// Two lines of a shape: under one variant, or under all.
    Pair { variant: Option<usize>, is_enemy: bool, classes: [u8; 2] },
    /// A shape under any rule.
    Shape { is_enemy: bool, combination: usize },
    /// A row of every head.
    Head(usize),
    /// A side's gates of every class, for one view.
    Gates { side: usize, view: usize },
    /// This row alone.
    Own(usize),
}

/// How a part starts and learns.
pub(super) struct Hyperparameters {
    /// Of its first random values.
    pub spread: f32,
    pub rate: f32,
    /// For each unit of the rate.
    pub decay: f32,
}

impl Part {
    pub fn hyperparameters(self) -> Hyperparameters {
        let (spread, rate, decay) = match self {
            Self::Slice { length: 5, .. } => (0.05, 0.002, 0.005),
            Self::Pair { variant: None, .. } => (0.05, 0.002, 0.005),
            Self::Gates { .. } | Self::Head(GATES..) => (0.0, 0.002, 0.01),
            Self::Head(row) if REGION.contains(row) => (0.2, 0.005, 0.01),
            Self::Head(row) if row >= BLOCK_POLICY.start => (0.0, 0.003, 0.01),
            Self::Head(row) if row >= OFFSET_ROWS => (0.0, 0.01, 0.0),
            Self::Head(row) if row >= OUTPUT_ROWS => (0.1, 0.002, 0.0),
            Self::Head(row) if BASE_POLICY.contains(row) => (0.05, 0.003, 0.01),
            Self::Head(_) => (0.22, 0.004, 0.01),
            Self::Own(HEAD_ROWS..) => (0.0, 0.0004, 0.3),
            Self::Pair { .. } => (0.0, 0.0005, 0.3),
            _ => (0.0, 0.001, 0.5),
        };
        Hyperparameters { spread, rate, decay }
    }
}

/// The parts of every row. A row with none stays zero.
pub(super) fn factorise() -> impl Iterator<Item = Vec<Part>> {
    let (windows, shapes) = (Window::all(), Vec::from_iter(Shape::combinations()));
    (0..ALL_ROWS).map(move |row| {
        let mut parts = match row {
            ..SHAPE_ROWS => window_parts(windows[row % WINDOWS]),
            SHAPE_ROWS..HEAD_ROWS => shape_parts(row - SHAPE_ROWS, &shapes),
            _ => head_parts((row - HEAD_ROWS) % HEAD_LENGTH),
        };
        if !parts.is_empty() {
            parts.push(Part::Own(row));
        }
        parts
    })
}

fn head_parts(row: usize) -> Vec<Part> {
    let gates = |place| Part::Gates { side: place / 2 / GATED_CLASSES, view: place % 2 };
    [Part::Head(row)].into_iter().chain(row.checked_sub(GATES).map(gates)).collect()
}

/// Points far from all stones must count for nothing, so that training can skip them.
fn window_parts(window: Window) -> Vec<Part> {
    if (0..9).all(|place| !matches!(window.cell(place), 1 | 2)) {
        return Vec::new();
    }
    let slice = |start: usize, length: usize| {
        let pack = |cells: usize, place: usize| cells << 2 | window.cell(place);
        let forwards = (start, (start..start + length).fold(0, pack));
        let backwards = (9 - length - start, (start..start + length).rev().fold(0, pack));
        let (start, cells) = forwards.min(backwards);
        Part::Slice { start, length, cells }
    };
    let slices = [5, 7]
        .into_iter()
        .flat_map(|length| (0..=9 - length).map(move |start| slice(start, length)));
    slices.chain([Part::Window(window.number())]).collect()
}

fn shape_parts(place: usize, shapes: &[[LineClass; 4]]) -> Vec<Part> {
    let (table, combination) = (place / Shape::COMBINATIONS, place % Shape::COMBINATIONS);
    let is_enemy = table % 2 == 1;
    let pairs = super::super::line_pairs(shapes[combination]);
    let mut parts = Vec::new();
    if shapes[combination][0] > LineClass::OpenOne {
        for variant in [None, Some(table / 2)] {
            parts.extend(pairs.map(|classes| Part::Pair { variant, is_enemy, classes }));
        }
        parts.push(Part::Shape { is_enemy, combination });
    }
    parts
}
