//! Wuzi, a Gomoku and Renju engine.
//!
//! Set up a [`Position`], and ask an [`Engine`] to think about it within some [`Limits`]:
//!
//! ```
//! use wuzi::{Engine, Limits, Position, Rule, Size};
//!
//! let mut position = Position::new(Rule::Freestyle, Size::HOME);
//! for name in ["h8", "g8", "i8", "a1", "j8", "a3", "k8", "a5"] {
//!     position.play(name.parse()?)?;
//! }
//! let mut limits = Limits::default();
//! limits.nodes = Some(10_000);
//!
//! let report = Engine::new().think(&position, &limits, |_| {}).expect("the board has room");
//! assert!(position.is_empty(report.best_move()));
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! [`serve`] speaks the Gomocup protocol over any streams, a [`Game`] judges moves, and
//! [`Style`] plays at a chosen level, also under an [`opening`] rule. `examples/game.rs` plays a
//! whole game, and `docs/design.md` is a map of the source.

// The core has hooks for the trainers, which nothing else calls.
#![cfg_attr(not(feature = "training"), allow(dead_code))]

#[cfg(feature = "arena")]
#[doc(hidden)]
pub mod arena;
mod engine;
#[cfg(feature = "records")]
#[doc(hidden)]
pub mod files;
mod game;
#[cfg(not(target_os = "unknown"))]
mod protocol;
mod random;
#[cfg(feature = "records")]
pub mod record;
#[cfg(feature = "records")]
mod study;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;
#[cfg(feature = "service")]
#[doc(hidden)]
pub mod web;

#[cfg(feature = "arena")]
#[doc(hidden)]
pub use engine::bench;
pub use engine::eval::Score;
#[doc(hidden)]
pub use engine::player::{
    Advice, barred_moves, even_moves, mirror_images, preparation, symmetric_moves,
};
pub use engine::player::{Level, Opponent, Style, balanced_openings as openings};
pub use engine::search::{Limits, Line, Report, Stop, reference};
pub use engine::{Engine, Settings, solver};
#[doc(hidden)]
pub use game::League;
pub use game::{
    Colour, Ending, Game, Move, Notation, Point, Position, Rows, Rule, Size, Stone,
    opening_rules as opening, referee,
};
#[doc(hidden)]
#[cfg(not(target_os = "unknown"))]
pub use protocol::is_closed_pipe;
#[cfg(not(target_os = "unknown"))]
pub use protocol::serve;
#[doc(hidden)]
pub use random::Random;
#[cfg(feature = "records")]
pub use study::review;
#[cfg(feature = "book")]
#[doc(hidden)]
pub use study::{book, explorer};
#[cfg(feature = "records")]
#[doc(hidden)]
pub use study::{diagram, puzzle};
