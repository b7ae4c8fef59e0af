//! Ways to play other than the best move, built from ordinary searches.

pub(crate) mod balance;
mod budget;
mod mirror;
mod style;
pub(crate) mod swap2;

pub(crate) use budget::Budget;
pub use mirror::mirror_images;
pub use style::Style;
