//! Studying with the engine: the [`review`] of a game, and the opening book.

#[cfg(feature = "book")]
#[doc(hidden)]
pub mod book;
#[cfg(any(feature = "book", feature = "service"))]
#[doc(hidden)]
pub mod explorer;
pub mod review;
