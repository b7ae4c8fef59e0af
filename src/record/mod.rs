//! Game records: a tree of moves with a header, and the formats that players keep them in.
//!
//! [`read`] opens a file of any [`Format`], [`Record::replay`] turns a line of it into a
//! [`Game`](crate::Game), and [`save`] writes records out again. In the source, start
//! with `tree.rs`. Each format has a file or a folder in `formats/`.
//!
//! ```
//! use wuzi::record::{self, ReadOptions};
//!
//! let sgf = b"(;RU[renju];B[hh](;W[ii]C[sound])(;W[aa]))";
//! let collection = record::parse(sgf, &ReadOptions::default())?;
//! let record = &collection.records[0];
//! let game = record.replay(&record.main_line(), collection.rows)?.game;
//! assert_eq!(game.position().moves(), ["h8".parse()?, "i9".parse()?]);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod branch;
mod detect;
mod format;
mod formats;
mod header;
mod limits;
mod linear;
mod losses;
mod marks;
mod message;
mod opening;
#[cfg(feature = "book")]
mod parts;
mod reading;
mod replay;
mod task;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod text;
mod transform;
mod tree;
mod writing;

pub use branch::{Branch, ChosenLine};
pub use format::Format;
#[doc(hidden)]
pub use formats::{link::position_text, moves, psq, sgf};
pub use header::{GameResult, Header};
pub use marks::Shape;
pub use message::Message;
#[cfg(feature = "book")]
pub(crate) use parts::Parts;
#[cfg(feature = "service")]
pub(crate) use reading::parse_named;
#[cfg(feature = "arena")]
pub(crate) use reading::read_unless_list;
pub use reading::{Collection, ReadOptions, parse, parse_moves, read};
#[doc(hidden)]
pub use reading::{looks_like_moves, parse_as};
pub use replay::Replay;
pub(crate) use replay::Turn;
#[doc(hidden)]
pub use task::Task;
pub use text::Charset;
pub use transform::Transform;
pub use tree::{NodeId, Notes, Record};
pub use writing::{WriteOptions, Written, save, write};
#[doc(hidden)]
pub use writing::{numbered, save_files};
