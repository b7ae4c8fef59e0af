//! The game: its rules, and a board that knows every threat on it.
//!
//! For each empty point and colour, the [`Board`] keeps what a stone there would make: a
//! [`LineClass`] in each direction, which together form a [`Shape`] with a [`Threat`] rank.
//! Fouls, static wins and defence sets all read those, and never look at the stones.
//!
//! Start with `referee.rs`, which has the rules in their plainest form, and then `board.rs`.

mod board;
mod colour;
mod defence;
mod direction;
mod flips;
mod fouls;
mod grid;
mod league;
mod line_class;
mod line_table;
mod neighbours;
mod notation;
pub mod opening_rules;
mod play;
mod point;
mod point_map;
mod point_set;
mod position;
pub mod referee;
mod rule;
mod shape;
mod static_win;
mod symmetry;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use colour::{Colour, Stone};
pub use league::League;
pub use notation::{Notation, Rows};
pub use play::{Ending, Game, Move};
pub use point::{Point, Size};
pub use position::Position;
pub use rule::Rule;

pub(crate) use board::Board;
pub(crate) use defence::Danger;
pub(crate) use direction::Direction;
pub(crate) use grid::{Change, prepare_tables};
pub(crate) use line_class::LineClass;
pub(crate) use neighbours::Neighbours;
pub(crate) use point::{CELLS, GRID};
pub(crate) use point_map::PointMap;
pub(crate) use point_set::PointSet;
pub(crate) use shape::{Shape, Threat};
pub(crate) use static_win::Win;
pub(crate) use symmetry::Symmetry;
