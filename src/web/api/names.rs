//! The values that messages give by their names, such as rules and points.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail};
use serde::{Deserialize, Serialize};
use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use crate::game::opening_rules::{Action, OpeningRule, Player};
use crate::record::{Charset, Format, Transform};
use crate::{Colour, Move, Point, Rows, Rule, Size};

macro_rules! by_name {
    ($($type:ident),*) => {$(
        derive_serialize_from_display!($type);
        derive_deserialize_from_fromstr!($type, "a name");
    )*};
}

by_name!(Action, Charset, Colour, OpeningRule, Point, Rows, Rule, Step);
derive_deserialize_from_fromstr!(Format, "an extension");
derive_deserialize_from_fromstr!(Transform, "a name");

#[derive(Deserialize, Serialize)]
#[serde(remote = "Player", rename_all = "lowercase")]
pub(super) enum Seat {
    First,
    Second,
}

/// A board's side, or its width and height.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(untagged, expecting = "a size is a number, or a width and a height")]
pub enum Sides {
    /// Both sides.
    Square(usize),
    /// The width and the height.
    Oblong(usize, usize),
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        Self::Oblong(size.width(), size.height())
    }
}

impl Sides {
    pub(super) fn size(self) -> Result<Size> {
        match self {
            Self::Square(side) => Size::square(side),
            Self::Oblong(width, height) => Size::new(width, height),
        }
    }
}

/// The way from a node to one of its children: `Bh8`, `W` for a pass, or `-` for no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub played: Option<Move>,
    /// How many elder siblings have the same move. Each is written as a `'`.
    pub repeats: usize,
}

impl Step {
    pub fn first(played: Option<Move>) -> Self {
        Self { played, repeats: 0 }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.played.map_or("-", |played| ["B", "W"][played.colour]))?;
        if let Some(point) = self.played.and_then(|played| played.point) {
            point.fmt(f)?;
        }
        f.write_str(&"'".repeat(self.repeats))
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim_end_matches('\'');
        let repeats = text.len() - name.len();
        let (colour, point) = match name.split_at_checked(1) {
            Some(("-", "")) => return Ok(Self { played: None, repeats }),
            Some(("B", point)) => (Colour::Black, point),
            Some(("W", point)) => (Colour::White, point),
            _ => bail!("a move of a tree starts with B or W"),
        };
        let point = (!point.is_empty()).then(|| point.parse()).transpose()?;
        Ok(Self { played: Some(Move { colour, point }), repeats })
    }
}
