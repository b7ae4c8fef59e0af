//! The `INFO` keys, and what they mean for a search.

use std::time::Duration;

use super::clock::Clock;
use super::inbox::Arrival;
use crate::{Limits, Rule, Settings};

/// The time for a move when the manager has set no limit of any kind.
const DEFAULT_TURN_TIME: Duration = Duration::from_secs(5);
const MAX_MILLISECONDS: u64 = i32::MAX as u64;
pub const MAX_THREADS: u64 = 256;
/// In KiB, so 64 GiB.
pub const MAX_HASH_SIZE: u64 = 1 << 26;

/// An `INFO` line that the engine heeds. Times are in milliseconds.
#[derive(Clone, Copy)]
pub enum Info {
    TurnTime(u64),
    GameTime(u64),
    TimeLeft(u64),
    Increment(u64),
    MaxDepth(u64),
    MaxNodes(u64),
    MaxMemory(u64),
    HashSize(u64),
    Threads(u64),
    Rule(u64),
}

impl Info {
    /// Reads a lower-case key. A negative value counts as zero.
    pub fn new(key: &str, value: i64) -> Option<Self> {
        let info = match key {
            "timeout_turn" => Self::TurnTime,
            "timeout_match" => Self::GameTime,
            "time_left" => Self::TimeLeft,
            "time_increment" => Self::Increment,
            "max_depth" => Self::MaxDepth,
            "max_node" => Self::MaxNodes,
            "max_memory" => Self::MaxMemory,
            "hash_size" => Self::HashSize,
            "thread_num" => Self::Threads,
            "rule" => Self::Rule,
            _ => return None,
        };
        Some(info(value.try_into().unwrap_or(0)))
    }

    /// Whether the engine has setting up to do after it.
    pub fn needs_preparing(self) -> bool {
        matches!(self, Self::MaxMemory(_) | Self::HashSize(_) | Self::Threads(_) | Self::Rule(_))
    }
}

/// All that the manager has set. It lasts from game to game.
pub struct Options {
    pub clock: Clock,
    pub settings: Settings,
    turn_time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    rule_bits: u64,
}

impl Options {
    pub fn new() -> Self {
        Self {
            clock: Clock::new(),
            settings: Settings::default(),
            turn_time: None,
            depth: None,
            nodes: None,
            rule_bits: 0,
        }
    }

    pub fn set(&mut self, info: Info) {
        let time = |milliseconds: u64| Duration::from_millis(milliseconds.min(MAX_MILLISECONDS));
        let limit = |value: u64| (value > 0).then_some(value);
        match info {
            Info::TurnTime(value) => self.turn_time = Some(time(value)),
            Info::GameTime(value) => self.clock.set_game_time(time(value)),
            Info::TimeLeft(value) => self.clock.set_time_left(time(value)),
            Info::Increment(value) => self.clock.increment = time(value),
            Info::MaxDepth(plies) => self.depth = limit(plies).map(|plies| plies.min(999) as u32),
            Info::MaxNodes(nodes) => self.nodes = limit(nodes),
            Info::MaxMemory(bytes) => self.settings.max_memory = limit(bytes),
            Info::HashSize(kib) => self.settings.hash_size = limit(kib.min(MAX_HASH_SIZE) * 1024),
            Info::Threads(count) => self.settings.threads = count.clamp(1, MAX_THREADS) as usize,
            Info::Rule(bits) => self.rule_bits = bits,
        }
    }

    /// `INFO rule` is a set of bits. The one for a continuous game, 2, changes nothing here:
    /// the manager sends the dead stones with `BOARD`.
    pub fn rule(&self) -> Rule {
        let has = |rule: Rule| self.rule_bits & u64::from(rule.code()) == u64::from(rule.code());
        let by_precedence = [Rule::Renju, Rule::Caro, Rule::CaroSix, Rule::Standard];
        by_precedence.into_iter().find(|&rule| has(rule)).unwrap_or(Rule::Freestyle)
    }

    /// Whether searches are limited by work done, and so should be repeatable.
    pub fn limit_work(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    /// The limits for a move that was asked for at `arrival`.
    pub fn limits(&self, arrival: &Arrival) -> Limits {
        let time_left = self.clock.time_left();
        let default = (time_left.is_none() && !self.limit_work()).then_some(DEFAULT_TURN_TIME);
        Limits {
            started: Some(self.clock.start_of_move(arrival.time)),
            turn_time: self.turn_time.or(default),
            time_left,
            increment: self.clock.increment,
            nodes: self.nodes,
            depth: self.depth,
            stop: arrival.interrupted.clone(),
            ..Limits::default()
        }
    }
}
