//! Moves, openings and games as text.

pub mod game;
pub mod moves;
pub mod openings;
pub mod positions;
pub mod psq;
pub mod sgf;
pub mod text;
