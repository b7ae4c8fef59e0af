//! Moves, openings and games as text.

pub mod moves;
pub mod openings;
pub mod text;
