//! Improving the engine from its own games. This serves the `wuzi` program, and is no public API.

#![allow(missing_docs, reason = "not part of the public API")]

mod adam;
pub mod fit;
pub mod lessons;
mod line;
mod loss;
pub mod network;
mod plan;
mod playout;
pub mod selfplay;
pub mod tune;

pub use loss::Loss;
pub use plan::Plan;

use crate::game::LineClass;

/// The six pairs among a shape's lines. Each pair is common, even where the shape is rare.
fn line_pairs(classes: [LineClass; 4]) -> [[u8; 2]; 6] {
    [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
        .map(|pair| pair.map(|line| classes[line] as u8))
}
