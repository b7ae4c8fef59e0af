//! The factoriser: what each row of the network is made of in training.
//!
//! Most windows and shapes are rare. So a row is a sum of factors that it shares with its relatives,
//! and a small one of its own. The engine gets only the sums.

use super::conditioning::{MODEL_ROWS, has_deep_offset};
use crate::engine::eval::nnue::layout::*;
use crate::engine::eval::nnue::window::{WINDOWS, Window};
use crate::game::{LineClass, Shape};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Factor {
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
    /// The deep offset of such a row.
    DeepOffset(usize),
    /// A side's gates of every class, for one view.
    Gates { side: usize, view: usize },
    /// This row alone.
    Own(usize),
}

/// How a factor starts and learns.
pub(super) struct Hyperparameters {
    /// Of its first random values.
    pub spread: f32,
    pub rate: f32,
    /// For each unit of the rate.
    pub decay: f32,
}

impl Factor {
    pub fn hyperparameters(self) -> Hyperparameters {
        let (spread, rate, decay) = match self {
            Self::Slice { length: 5, .. } => (0.05, 0.008, 0.005),
            Self::Pair { variant: None, .. } => (0.05, 0.008, 0.005),
            Self::Gates { .. } => (0.0, 0.002, 0.01),
            Self::DeepOffset(_) => (0.0, 0.003, 0.01),
            Self::Head(row) if row >= HEAD.threat_policy.start => (0.0, 0.003, 0.01),
            Self::Head(row) if row >= HEAD.threat[0].start => (0.15, 0.006, 0.01),
            Self::Head(row) if row >= HEAD.threat_gates => (0.0, 0.006, 0.01),
            Self::Head(row) if row >= HEAD.gates => (0.0, 0.002, 0.01),
            Self::Head(row) if HEAD.region.contains(row) => (0.2, 0.005, 0.01),
            Self::Head(row) if row >= HEAD.block_policy.start => (0.0, 0.003, 0.01),
            Self::Head(row) if row >= HEAD.offsets => (0.0, 0.01, 0.0),
            Self::Head(row) if row >= HEAD.outputs => (0.1, 0.002, 0.0),
            Self::Head(row) if HEAD.base_policy.contains(row) => (0.05, 0.003, 0.01),
            Self::Head(_) => (0.22, 0.004, 0.01),
            Self::Own(HEAD_ROWS..) => (0.0, 0.0004, 0.3),
            Self::Pair { .. } => (0.0, 0.0015, 0.3),
            _ => (0.0, 0.003, 0.5),
        };
        Hyperparameters { spread, rate, decay }
    }
}

/// The factors of every row. A row with none stays zero. Rows share them within one table only,
/// so each comes with the number of its table.
pub(super) fn factorise() -> impl Iterator<Item = (usize, Vec<Factor>)> {
    let (windows, shapes) = (Window::all(), Vec::from_iter(Shape::combinations()));
    (0..MODEL_ROWS).map(move |row| {
        let (table, mut factors) = match (row / TABLE_LENGTH, row % TABLE_LENGTH) {
            _ if row >= ALL_ROWS => (0, offset_factors((row - ALL_ROWS) % HEAD.length)),
            _ if row >= HEAD_ROWS => (0, head_factors((row - HEAD_ROWS) % HEAD.length)),
            (table, place @ ..SHAPE_ROWS) => (table, window_factors(windows[place % WINDOWS])),
            (table, place) => (table, shape_factors(place - SHAPE_ROWS, &shapes)),
        };
        if !factors.is_empty() {
            factors.push(Factor::Own(row));
        }
        (table, factors)
    })
}

fn head_factors(row: usize) -> Vec<Factor> {
    let gates = |place| Factor::Gates {
        side: place / HEAD.views / GATED_CLASSES,
        view: place % HEAD.views,
    };
    let shared = (HEAD.gates..HEAD.threat_gates).contains(&row).then(|| gates(row - HEAD.gates));
    [Factor::Head(row)].into_iter().chain(shared).collect()
}

fn offset_factors(row: usize) -> Vec<Factor> {
    Vec::from_iter(has_deep_offset(row).then_some(Factor::DeepOffset(row)))
}

/// Points far from all stones must count for nothing, so that training can skip them.
fn window_factors(window: Window) -> Vec<Factor> {
    if (0..9).all(|place| !matches!(window.cell(place), 1 | 2)) {
        return Vec::new();
    }
    let slice = |start: usize, length: usize| {
        let pack = |cells: usize, place: usize| cells << 2 | window.cell(place);
        let forwards = (start, (start..start + length).fold(0, pack));
        let backwards = (9 - length - start, (start..start + length).rev().fold(0, pack));
        let (start, cells) = forwards.min(backwards);
        Factor::Slice { start, length, cells }
    };
    let slices = [5, 7]
        .into_iter()
        .flat_map(|length| (0..=9 - length).map(move |start| slice(start, length)));
    slices.chain([Factor::Window(window.number())]).collect()
}

fn shape_factors(place: usize, shapes: &[[LineClass; 4]]) -> Vec<Factor> {
    let (table, combination) = (place / Shape::COMBINATIONS, place % Shape::COMBINATIONS);
    let is_enemy = table % 2 == 1;
    let pairs = super::super::line_pairs(shapes[combination]);
    let mut factors = Vec::new();
    if shapes[combination][0] > LineClass::OpenOne {
        for variant in [None, Some(table / 2)] {
            factors.extend(pairs.map(|classes| Factor::Pair { variant, is_enemy, classes }));
        }
        factors.push(Factor::Shape { is_enemy, combination });
    }
    factors
}
