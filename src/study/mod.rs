//! Studying with the engine: the [`review`] of a game, puzzles, diagrams, and the opening book.

#[cfg(feature = "book")]
#[doc(hidden)]
pub mod book;
#[doc(hidden)]
pub mod diagram;
#[cfg(any(feature = "book", feature = "service"))]
#[doc(hidden)]
pub mod explorer;
#[doc(hidden)]
pub mod puzzle;
pub mod review;
