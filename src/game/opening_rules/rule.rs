//! Each opening rule as a list of steps.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use self::Step::{Choose, Count, Fork, Offer, Pick, Place};
use super::Action;
use super::Zone::{self, Anywhere, Inside, Outside};
use crate::Colour::{self, Black, White};
use crate::{Rule, Size};

/// How the first stones are placed and the colours settled. It prints as in `soosorv-8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OpeningRule {
    /// Three stones, a swap, a fourth stone, and two offers for the fifth.
    Rif,
    /// As RIF, but the opener names the number of offers.
    Yamaguchi,
    /// As RIF, but white names up to eight offers with the fourth stone, and a second swap follows.
    Soosorv8,
    /// A swap after each of five stones in growing squares, or ten offers for the fifth.
    Taraguchi10,
    /// Three stones, and then a swap, or two more stones and a swap.
    Swap2,
    /// One stone and a swap.
    Swap1,
    /// Black starts on the centre, and plays its second stone outside the central 5x5.
    Pro,
    /// As Pro, outside the central 7x7.
    LongPro,
}

/// What happens next. It is done by whoever holds the step's colour at that moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Place(Colour, Zone),
    Choose(Colour),
    /// As `Choose`, with a third action that leads to other steps.
    Fork(Colour, Action, &'static [Step]),
    /// Names the number of offers, up to this many.
    Count(Colour, usize),
    /// Black's.
    Offer,
    /// White's.
    Pick,
}

/// The number of offers where nobody names it.
pub(super) const USUAL_OFFERS: usize = 2;

/// These three make one of the 26 openings.
const ONE: Step = Place(Black, Inside(1));
const TWO: Step = Place(Black, Inside(3));
const THREE: Step = Place(Black, Inside(5));
const BY_BLACK: Step = Place(Black, Anywhere);
const BY_WHITE: Step = Place(White, Anywhere);

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: &[Self] = &[
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosorv8,
        Self::Taraguchi10,
        Self::Swap2,
        Self::Swap1,
        Self::Pro,
        Self::LongPro,
    ];

    pub(super) fn steps(self) -> &'static [Step] {
        match self {
            Self::Rif => &[ONE, TWO, THREE, Choose(White), BY_WHITE, Offer, Pick],
            Self::Yamaguchi => {
                &[ONE, TWO, THREE, Count(Black, usize::MAX), Choose(White), BY_WHITE, Offer, Pick]
            }
            Self::Soosorv8 => &[
                ONE,
                TWO,
                THREE,
                Choose(White),
                BY_WHITE,
                Count(White, 8),
                Choose(Black),
                Offer,
                Pick,
            ],
            Self::Taraguchi10 => &[
                ONE,
                Choose(White),
                Place(White, Inside(3)),
                Choose(Black),
                THREE,
                Choose(White),
                Place(White, Inside(7)),
                Fork(Black, Action::Count(10), &[Offer, Pick]),
                Place(Black, Inside(9)),
                Choose(White),
            ],
            Self::Swap2 => &[
                BY_BLACK,
                BY_BLACK,
                BY_BLACK,
                Fork(White, Action::AddTwo, &[BY_WHITE, BY_WHITE, Choose(Black)]),
            ],
            Self::Swap1 => &[BY_BLACK, Choose(White)],
            Self::Pro => &[ONE, BY_WHITE, Place(Black, Outside(5))],
            Self::LongPro => &[ONE, BY_WHITE, Place(Black, Outside(7))],
        }
    }

    /// The rule that tournaments play it with.
    pub fn usual_rule(self) -> Rule {
        match self {
            Self::Rif | Self::Yamaguchi | Self::Soosorv8 | Self::Taraguchi10 => Rule::Renju,
            Self::Swap2 | Self::Pro | Self::LongPro => Rule::Standard,
            Self::Swap1 => Rule::Freestyle,
        }
    }

    /// The shortest side of a board that has room for its squares and offers.
    pub fn min_side(self) -> usize {
        if matches!(self, Self::Swap2 | Self::Swap1) { Size::MIN_SIDE } else { 9 }
    }

    /// How it goes, in a few sentences for a player.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Rif => {
                "The opener places three stones round the centre, and the other player may swap \
                colours. White places the fourth. Black offers two fifth moves, and white keeps one."
            }
            Self::Yamaguchi => {
                "The opener places three stones round the centre and names a number. The other \
                player may swap colours. White places the fourth. Black offers that many fifth \
                moves, and white keeps one."
            }
            Self::Soosorv8 => {
                "The opener places three stones round the centre, and the other player may swap \
                colours. White places the fourth and names a number up to 8, and black may swap. \
                Black offers that many fifth moves, and white keeps one."
            }
            Self::Taraguchi10 => {
                "Five stones go in growing squares round the centre, and after each the other \
                player may swap colours. After the fourth, black may instead offer ten fifth \
                moves, of which white keeps one."
            }
            Self::Swap2 => {
                "The opener places three stones. The other player takes a colour, or adds two \
                stones and lets the opener choose."
            }
            Self::Swap1 => "The opener places one stone, and the other player may swap colours.",
            Self::Pro => "Black starts on the centre, and plays next outside the central 5x5.",
            Self::LongPro => "Black starts on the centre, and plays next outside the central 7x7.",
        }
    }

    /// Its name in a sentence, such as `Long Pro`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Rif => "RIF",
            Self::Yamaguchi => "Yamaguchi",
            Self::Soosorv8 => "Soosorv-8",
            Self::Taraguchi10 => "Taraguchi-10",
            Self::Swap2 => "Swap2",
            Self::Swap1 => "Swap1",
            Self::Pro => "Pro",
            Self::LongPro => "Long Pro",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.title().to_ascii_lowercase().replace(' ', "-"))
    }
}

/// Reads a name in any case, with or without its hyphen.
impl FromStr for OpeningRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let rule = match bare(text).as_str() {
            "soosorv" | "soosyrv" | "soosyrv8" => Some(Self::Soosorv8),
            "taraguchi" => Some(Self::Taraguchi10),
            name => Self::ALL.iter().copied().find(|rule| bare(rule.title()) == name),
        };
        rule.with_context(|| {
            let names: Vec<_> = Self::ALL.iter().map(Self::to_string).collect();
            format!("expected an opening rule: {}", names.join(", "))
        })
    }
}
