//! The opening rules of tournaments, as one state machine.
//!
//! An [`Opening`] says whose [`Turn`] it is and what that player's [`Task`] is. It takes one
//! [`Action`] at a time, or says why that is [`Illegal`]. [`Style::decide`](crate::Style::decide)
//! gives the engine's actions. Once there is no turn left, the game goes on from its position.
//!
//! ```
//! use wuzi::opening::{Action, Opening, OpeningRule, Player};
//! use wuzi::{Colour, Engine, Game, Limits, Rule, Size, Style};
//!
//! let mut opening = Opening::new(OpeningRule::Soosorv8, Rule::Renju, Size::HOME)?;
//! for name in ["h8", "h9", "i9"] {
//!     opening.apply(Action::Point(name.parse()?))?;
//! }
//! opening.apply(Action::Swap)?;
//! assert_eq!(opening.colour(Player::Second), Colour::Black);
//!
//! let (mut engine, mut limits, mut style) = (Engine::new(), Limits::default(), Style::default());
//! (limits.nodes, style.variety) = (Some(5000), Some(7));
//! while opening.turn().is_some() {
//!     for action in style.decide(&mut engine, &opening, &limits) {
//!         opening.apply(action)?;
//!     }
//! }
//! let game: Game = opening.game();
//! assert_eq!(game.moves().len(), 5);
//! # Ok::<(), anyhow::Error>(())
//! ```

// Start with `rule.rs`, which lists the steps of each rule. `machine.rs` runs them.

mod action;
mod machine;
mod name;
mod rule;
mod stage;
mod symmetry;
#[cfg(test)]
mod tests;

pub use action::{Action, Illegal, Player, Task, Turn, Zone};
pub use machine::Opening;
pub use name::Name;
pub use rule::OpeningRule;

pub(crate) use stage::Aim;
#[cfg(feature = "book")]
pub(crate) use stage::Stage;
pub(crate) use symmetry::ShapeSymmetry;
