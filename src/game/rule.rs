//! The rules: which run of stones wins.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::{Colour, Size};

/// What wins a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row.
    #[default]
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for black, who has fouls; five or more for white.
    Renju,
    /// Exactly five, unless an opposing stone touches both ends.
    Caro,
    /// As [`Rule::Caro`], but six or more always win.
    CaroSix,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::Freestyle, Self::Standard, Self::Renju, Self::Caro, Self::CaroSix];

    /// The rule's number in the protocol's `INFO rule`.
    pub fn code(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 9,
            Self::CaroSix => 8,
        }
    }

    /// The rule with exactly this [code](Self::code).
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.code() == code)
    }

    /// The number of stones at which a game is drawn. Gomocup ends renju at 25 empty points, which
    /// would leave too little of a board smaller than its own.
    pub fn stones_for_draw(self, size: Size) -> usize {
        let ends_early = self == Self::Renju && size.area() >= Size::HOME.area();
        size.area() - if ends_early { 25 } else { 0 }
    }

    /// Whether some empty points may be forbidden to this colour.
    #[inline]
    pub(crate) fn has_fouls(self, colour: Colour) -> bool {
        self == Self::Renju && colour == Colour::Black
    }

    /// Whether a five can be spoilt from beyond its ends.
    #[inline]
    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroSix)
    }

    /// How far along a line another cell can bear on what a stone of this colour makes.
    #[inline]
    pub(crate) fn reach(self, colour: Colour) -> usize {
        match (self, colour) {
            (Self::Freestyle, _) | (Self::Renju, Colour::White) => 4,
            _ => 5,
        }
    }

    /// Whether a run of this length wins. It is `enclosed` if opposing stones touch both ends.
    pub(crate) fn run_wins(self, colour: Colour, length: usize, enclosed: bool) -> bool {
        match (self, colour) {
            (Self::Freestyle, _) | (Self::Renju, Colour::White) => length >= 5,
            (Self::Standard, _) | (Self::Renju, Colour::Black) => length == 5,
            (Self::Caro, _) => length == 5 && !enclosed,
            (Self::CaroSix, _) => length > 5 || (length == 5 && !enclosed),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
            Self::CaroSix => "caro-six",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a rule's name, in any case, or its protocol number.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(text));
        named.or_else(|| Self::from_code(text.parse().ok()?)).with_context(|| {
            format!("{text:?} is not a rule: use freestyle, standard, renju, caro or caro-six")
        })
    }
}
