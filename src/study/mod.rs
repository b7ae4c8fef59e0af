//! Studying games with the engine. So far that is the [`review`] of a game.

pub mod review;
