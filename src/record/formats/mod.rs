//! A file or a folder for each format.

pub mod moves;
pub mod numbered;
pub mod pos;
pub mod psq;
pub mod puzzles;
pub mod rec;
pub mod renlib;
pub mod rif;
pub mod sav;
pub mod sgf;
