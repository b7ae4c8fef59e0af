//! Playing the games: clocks, legality, forfeits and adjudication.
//!
//! Start at [`runner`], whose threads hand each game to `game`. That asks two `participant`s for
//! their moves, each over a `connection` to its process.

mod abort;
mod adjudication;
mod clock;
mod connection;
mod game;
mod heartbeat;
mod opening;
mod participant;
mod pool;
pub mod runner;
mod state;
