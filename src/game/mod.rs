//! The game: its rules, and a board that knows every threat on it.

mod colour;
mod point;
mod position;
pub mod referee;
mod rule;

pub use colour::{Colour, Stone};
pub use point::{Point, Size};
pub use position::Position;
pub use rule::Rule;
