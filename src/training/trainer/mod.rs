//! Learning weights from a dataset, by Adam.
//!
//! Start with `patterns.rs`, which fits the pattern evaluation in one file. `nnue/` trains the
//! network.

mod adam;
mod loss;
pub mod nnue;
pub mod patterns;

pub use loss::Loss;

use crate::game::LineClass;

/// The six pairs among a shape's lines. Each pair is common, even where the shape is rare.
fn line_pairs(classes: [LineClass; 4]) -> [[u8; 2]; 6] {
    [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
        .map(|pair| pair.map(|line| classes[line] as u8))
}
