//! The formats, by name.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::Rows;

/// A kind of record file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Smart Game Format.
    Sgf,
    /// Piskvork's .psq.
    Psq,
    /// RenLib's library.
    Lib,
    /// RenLib's position.
    Pos,
    /// Yixin-Board's saved game.
    Sav,
    /// A move list on each line.
    List,
    /// Move lists with move numbers, which are only read.
    Numbered,
    /// PlayOK's records, which are only read.
    PlayOk,
    /// renju.net's database, which is only read.
    Rif,
    /// Gomotur's record, which is only read.
    Rec,
    /// lfz084's puzzles, which are only read.
    Puzzles,
    /// Boards drawn as text, which are only read.
    Diagram,
    /// Links to Wuzi's page, Gomocalc or RenjuPortal, which are only read.
    Link,
    /// Two hex digits for each move, bare or in RenLib's .bdt, which are only read.
    Hex,
    /// RenjuOffline's archive, which is only read.
    RenjuOffline,
    /// The records of the Chinese computer games contest, which are only read.
    Contest,
}

impl Format {
    /// The formats that can be written.
    pub const WRITTEN: &[Self] =
        &[Self::Sgf, Self::Psq, Self::Lib, Self::Pos, Self::Sav, Self::List];

    /// The written format that a file's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// How the programs that keep this format number their rows. Wuzi names points from the bottom
    /// whatever the format.
    pub fn rows(self) -> Rows {
        match self {
            Self::Sgf | Self::Psq | Self::List | Self::Rec => Rows::Top,
            _ => Rows::Bottom,
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Lib => "lib",
            Self::Pos => "pos",
            Self::Sav => "sav",
            Self::Rif => "rif",
            Self::Rec => "rec",
            Self::Puzzles => "json",
            Self::RenjuOffline => "xml",
            _ => "txt",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sgf => f.write_str("SGF"),
            Self::List => f.write_str("a move list"),
            Self::Numbered => f.write_str("a numbered list"),
            Self::PlayOk => f.write_str("a PlayOK record"),
            Self::Diagram => f.write_str("a text diagram"),
            Self::Link => f.write_str("a link"),
            Self::Hex => f.write_str("a hex code"),
            Self::Contest => f.write_str("a contest record"),
            _ => write!(f, ".{}", self.extension()),
        }
    }
}

/// Reads the extension of a format that can be written.
impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |format: &&Self| format.extension().eq_ignore_ascii_case(text);
        Self::WRITTEN.iter().find(named).copied().with_context(|| {
            let names: Vec<_> = Self::WRITTEN.iter().map(|format| format.extension()).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}
