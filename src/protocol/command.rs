//! What a manager can ask.

use std::fmt;

use super::database::DatabaseRequest;
use super::info::Info;
use crate::game::opening_rules::{Action, OpeningRule};
use crate::{Point, Size};

/// A command, with all the lines that belong to it.
pub enum Command {
    Start {
        size: Size,
        /// It is written as the Yixin-Board of 2018 does, `START 15 15`.
        is_spaced: bool,
    },
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Field)>),
    /// `YXBOARD`: as `Board`, but asks for no move.
    SetBoard(Vec<(Point, Field)>),
    Takeback(Point),
    Play(Point),
    Info(Info),
    Swap2Board(Vec<Point>),
    /// `OPENING`: a decision under this rule, after these actions.
    Opening(OpeningRule, Vec<Action>),
    ShowFouls,
    /// `YXSHOWINFO`, by which Yixin-Board makes itself known.
    Handshake,
    /// Analyse this many of the best moves, then play one.
    Analyse(usize),
    /// Play one move, or one for each side, to bring the score near a target.
    BalanceOne(i32),
    BalanceTwo(i32),
    /// Yixin-Board's Swap2, at the stage with this many stones.
    Swap2Step(usize),
    /// Yixin-Board's Soosorv, with the stones so far and then any offers.
    Soosorv(SoosorvStep, Vec<Point>),
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    UnblockAll,
    ClearHash,
    /// One of Yixin-Board's database commands, or what is wrong with it.
    Database(anyhow::Result<DatabaseRequest>),
    About,
    Stop,
    End,
    /// A known command that makes no sense, with the cause.
    Malformed(anyhow::Error),
    /// An unknown command, with its name.
    Unknown(String),
}

impl Command {
    /// Whether it cuts short the searches asked for before it.
    pub fn interrupts(&self) -> bool {
        // A turn limit of zero is Piskvork's "move now".
        matches!(self, Self::Stop | Self::End | Self::Info(Info::TurnTime(0)))
    }

    /// Whether it can be the first that Yixin-Board says of a new game, for which it sends no stop.
    pub fn may_start_a_game(&self) -> bool {
        matches!(
            self,
            Self::Start { .. } | Self::Swap2Step(0) | Self::Soosorv(SoosorvStep::Open, _)
        )
    }
}

/// What the six `yxsoosorvstep` commands ask for. Some come with the number of offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SoosorvStep {
    Open,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Offer(usize),
    Pick,
}

/// Whose stone a line of `BOARD` describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Own,
    Opponent,
    Dead,
}

/// Prints a point as the protocol does: `x,y`.
pub struct Pair(pub Point);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x(), self.0.y())
    }
}

/// Prints points as the protocol does, with spaces between them.
pub fn pairs(points: &[Point]) -> String {
    points.iter().map(|&point| Pair(point).to_string()).collect::<Vec<_>>().join(" ")
}

/// Prints actions as `OPENING` takes them, with spaces between them.
pub fn actions(actions: &[Action]) -> String {
    let word = |action: &Action| match action {
        Action::Point(point) => Pair(*point).to_string(),
        _ => action.to_string().to_ascii_uppercase(),
    };
    actions.iter().map(word).collect::<Vec<_>>().join(" ")
}
