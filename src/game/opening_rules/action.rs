//! Who acts in an opening, what they are asked, and what they can answer.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use anyhow::{Context, Error};

use crate::{Point, Size};

/// One of the two people or engines, whose colours can change. `!player` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Places the first stone.
    First,
    /// Starts as white.
    Second,
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "the first player",
            Self::Second => "the second player",
        })
    }
}

/// Who must act, and on what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Who must act.
    pub player: Player,
    /// What is asked.
    pub task: Task,
}

/// What is asked of a player. It displays as an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Place the next stone, whatever its colour, with [`Action::Point`].
    Place(Zone),
    /// Choose a colour, with [`Action::Swap`] or [`Action::Stay`].
    Choose {
        /// A third answer: [`Action::AddTwo`] in Swap2, or a count of ten in Taraguchi-10.
        or: Option<Action>,
    },
    /// Say how many fifth moves black must offer, with [`Action::Count`].
    Count {
        /// The least is 1.
        most: usize,
    },
    /// Offer a fifth move, with [`Action::Point`].
    Offer {
        /// How many are still due, this one included.
        left: usize,
    },
    /// Keep one of the offers, with [`Action::Point`].
    Pick,
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(zone) => write!(f, "place a stone {zone}"),
            Self::Choose { or: None } => write!(f, "swap or stay"),
            Self::Choose { or: Some(Action::Count(count)) } => {
                write!(f, "swap, stay, or offer {count} fifth moves")
            }
            Self::Choose { or: Some(_) } => write!(f, "swap, stay, or add two stones"),
            Self::Count { most } => write!(f, "name the number of fifth moves, from 1 to {most}"),
            Self::Offer { left: 1 } => write!(f, "offer a fifth move"),
            Self::Offer { left } => write!(f, "offer {left} fifth moves"),
            Self::Pick => write!(f, "keep one of the offered fifth moves"),
        }
    }
}

/// Where a stone may go. A square lies round the centre, and is given by its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// On any point.
    Anywhere,
    /// In the square. That of side 1 is the centre itself.
    Inside(usize),
    /// Not in the square.
    Outside(usize),
}

impl Zone {
    /// Whether a point of this board is in the zone.
    pub fn contains(self, point: Point, size: Size) -> bool {
        let distance = point.distance(size.centre());
        match self {
            Self::Anywhere => true,
            Self::Inside(side) => distance <= side / 2,
            Self::Outside(side) => distance > side / 2,
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => write!(f, "anywhere"),
            Self::Inside(1) => write!(f, "on the centre"),
            Self::Inside(side) => write!(f, "in the central {side}x{side}"),
            Self::Outside(side) => write!(f, "outside the central {side}x{side}"),
        }
    }
}

/// An answer to a [`Task`]. It is written as one word: `h8`, `swap`, `stay`, `add` or `3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Place, offer or keep a stone here, as the task is.
    Point(Point),
    /// Exchange colours. No stone moves.
    Swap,
    /// Keep one's colour.
    Stay,
    /// Place two more stones, and let the opponent choose.
    AddTwo,
    /// Black is to offer this many fifth moves.
    Count(usize),
}

impl Action {
    /// Reads any action but a point, for the formats that write points in their own way.
    pub(crate) fn choice(word: &str) -> Option<Self> {
        let is_named = |action: &Self| action.to_string().eq_ignore_ascii_case(word);
        let named = [Self::Swap, Self::Stay, Self::AddTwo].into_iter().find(is_named);
        named.or_else(|| word.parse().ok().map(Self::Count))
    }

    /// Its point, if it has one.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Point(point) => Some(point),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(f),
            Self::Swap => f.pad("swap"),
            Self::Stay => f.pad("stay"),
            Self::AddTwo => f.pad("add"),
            Self::Count(count) => count.fmt(f),
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        Self::choice(text)
            .or_else(|| text.parse().ok().map(Self::Point))
            .context("expected a point, swap, stay, add or a number")
    }
}

/// Why an action is refused. Its text names no point, as their names depend on who reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// The opening is over.
    Over,
    /// It is no answer to this task.
    NotAsked(Task),
    /// The point is off the board.
    OffBoard,
    /// The point has a stone.
    Occupied,
    /// The stone must go in this zone.
    OutOfZone(Zone),
    /// The point has been offered already.
    Offered,
    /// The offer is symmetric to this earlier one.
    Symmetric(Point),
    /// The point is not among the offers.
    NotOffered,
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over => write!(f, "the opening is over"),
            Self::NotAsked(task) => write!(f, "the task is to {task}"),
            Self::OffBoard => write!(f, "it is off the board"),
            Self::Occupied => write!(f, "it is occupied"),
            Self::OutOfZone(zone) => write!(f, "this stone must go {zone}"),
            Self::Offered => write!(f, "it has been offered already"),
            Self::Symmetric(_) => write!(f, "it is symmetric to an earlier offer"),
            Self::NotOffered => write!(f, "it is not one of the offers"),
        }
    }
}

impl std::error::Error for Illegal {}
