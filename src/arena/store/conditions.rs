//! Everything that decides the games of a match.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::json::{self, Micros};
use crate::arena::stats::Sprt;
use crate::game::opening_rules::OpeningRule;
use crate::random::scramble;
use crate::record::moves;
use crate::{Position, Rule, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    #[serde(with = "As::<DisplayFromStr>")]
    pub rule: Rule,
    #[serde(with = "json::side")]
    pub size: Size,
    /// The total, over all pairings and shards.
    pub games: usize,
    pub engines: Vec<EngineConfig>,
    /// Only the first engine meets the others.
    pub gauntlet: bool,
    pub referee: Refereeing,
    pub sprt: Option<Sprt>,
    /// Whether the opening rule is Swap2. Some folders say it only here.
    pub swap2: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub opening_rule: Option<OpeningRule>,
    /// It shuffled the openings, or under an opening rule each game's seed comes from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// In pos notation, in the order of play. Never empty, but one may have no stones.
    pub openings: Vec<String>,
}

/// One engine, with its limits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EngineConfig {
    pub name: String,
    /// The program, then its arguments.
    pub command: Vec<String>,
    /// Where it runs, if not in the current directory.
    pub dir: Option<PathBuf>,
    pub turn_time: Option<Micros>,
    pub game_time: Option<Micros>,
    pub increment: Micros,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// In bytes. As in the protocol, 0 is no limit.
    pub memory: u64,
    pub enforce_memory: bool,
    /// Further INFO keys and their values.
    pub info: Vec<(String, String)>,
    /// A game does not count if this engine loses it for want of a move.
    pub excused: bool,
    /// The pause before each command, off the clocks.
    #[serde(default)]
    pub delay: Micros,
}

/// How the engines are treated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refereeing {
    pub tolerance: Micros,
    pub startup_time: Micros,
    /// The number of stones, opening included, at which a game is drawn.
    pub draw_after: usize,
    pub settings_first: bool,
    pub charge_startup: bool,
    pub suspend: bool,
    pub reuse: bool,
    pub strict: bool,
    /// Talk as Gomocup's judge does: CRLF, BOARD in place of BEGIN, and no PLAY.
    pub gomocup: bool,
    #[serde(default)]
    pub adjudication: Adjudication,
}

/// When the referee may end a game early. The default is never.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adjudication {
    /// Both engines put one side ahead by at least the score.
    pub win: Option<Streak>,
    /// Both put the game within the score of level.
    pub draw: Option<Streak>,
    /// Our solver proves a win by threats for the mover, within this many nodes.
    pub proof: Option<u64>,
}

/// A bound that the scores keep for some moves of each side in a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    pub score: u32,
    pub moves: u16,
    /// The fewest on the board.
    pub stones: u16,
}

impl FromStr for Streak {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let mut parts = text.splitn(3, ',').map(str::trim);
            let (score, moves) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            let stones = parts.next().unwrap_or("0").parse().ok()?;
            (moves > 0).then_some(Self { score, moves, stones })
        };
        parse().context("expected a score, one or more moves, and perhaps stones, as in 800,3")
    }
}

impl Conditions {
    /// The position for this round. The openings repeat as needed.
    pub fn opening(&self, round: usize) -> Result<Position> {
        let opening = &self.openings[round % self.openings.len()];
        Position::from_moves(self.rule, self.size, &moves::parse_pos(opening)?)
    }

    /// The rule by which the engines make their own opening, if they do.
    pub fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule.or(self.swap2.then_some(OpeningRule::Swap2))
    }

    /// Under an opening rule, a positive 31-bit number that makes this game differ from the others
    /// and repeat. Gomocup's judge sends none.
    pub fn seed_of(&self, game: usize) -> Option<u64> {
        let seed = (scramble(self.seed.unwrap_or(0)) >> 34) + game as u64;
        (self.opening_rule().is_some() && !self.referee.gomocup).then_some(seed)
    }

    /// The first setting that keeps two sets of games from being one match. The number of games
    /// and the test are not among them, so that a match can be extended, and nor are the delays.
    pub fn conflict_with(&self, other: &Self) -> Option<&'static str> {
        let engines = |conditions: &Self| {
            let undelayed = |engine| EngineConfig { delay: Micros::default(), ..engine };
            Vec::from_iter(conditions.engines.iter().cloned().map(undelayed))
        };
        let differences = [
            ("rule", self.rule != other.rule),
            ("size", self.size != other.size),
            ("engines or limits", engines(self) != engines(other)),
            ("pairings", self.gauntlet != other.gauntlet),
            ("refereeing", self.referee != other.referee),
            ("opening rule", self.opening_rule() != other.opening_rule()),
            ("openings", (self.seed, &self.openings) != (other.seed, &other.openings)),
        ];
        differences.into_iter().find(|&(_, differs)| differs).map(|(setting, _)| setting)
    }
}

impl EngineConfig {
    /// Its limits in words, as in `6s a game, 2s a move`.
    pub fn limits(&self) -> String {
        let time = |time: Micros| humantime::format_duration(time.get());
        let increment = Some(self.increment).filter(|time| !time.get().is_zero());
        let limits = [
            self.game_time.map(|limit| format!("{} a game", time(limit))),
            increment.map(|gain| format!("{} more for each move", time(gain))),
            self.turn_time.map(|limit| format!("{} a move", time(limit))),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("depth {depth}")),
        ];
        limits.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

impl Refereeing {
    pub fn line_ending(&self) -> &'static str {
        if self.gomocup { "\r\n" } else { "\n" }
    }
}
