//! A file or a folder for each format. `moves` and `xml` hold what several of them share.
//!
//! `sgf` is the one format that holds everything, and `sav` is the shortest to read.

pub mod contest;
pub mod diagram;
pub mod hex;
pub mod link;
pub mod list;
pub mod moves;
pub mod numbered;
pub mod pos;
pub mod psq;
pub mod puzzles;
pub mod rec;
pub mod renju_offline;
pub mod renlib;
pub mod rif;
pub mod sav;
pub mod sgf;
#[cfg(test)]
mod tests;
pub mod xml;
