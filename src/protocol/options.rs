//! What the manager has set, and what that means for a search.

use std::time::Duration;

use super::clock::Clock;
use super::inbox::Arrival;
use super::info::Info;
use crate::{Limits, Position, Random, Rule, Settings, Style};

/// The time for a move when the manager has set no limit of any kind.
const DEFAULT_TURN_TIME: Duration = Duration::from_secs(5);
const MAX_MILLISECONDS: u64 = i32::MAX as u64;
pub const MAX_THREADS: u64 = Settings::MAX_THREADS as u64;
/// In KiB.
pub const MAX_HASH_SIZE: u64 = Settings::MAX_HASH_SIZE / 1024;

/// What Yixin-Board sends for "no limit": a time for the move and the game, and the board's area.
const YIXIN_TURN_TIME: Duration = Duration::from_secs(2000);
const YIXIN_GAME_TIME: Duration = Duration::from_secs(100_000);
const YIXIN_DEPTH: u32 = 100;
const YIXIN_RENJU: u64 = 2;
/// The unit of `max_node` in the Yixin-Board of 2018.
const OLD_BOARD_NODES: u64 = 1000;

/// All that the manager has set. It lasts from game to game.
pub struct Options {
    pub clock: Clock,
    pub settings: Settings,
    pub is_yixin_board: bool,
    /// The Yixin-Board of 2018.
    pub is_old_board: bool,
    /// The bits of `show_detail`.
    pub detail: u64,
    /// Whether an analysis of several lines leaves out symmetric moves.
    pub skips_symmetric: bool,
    pub opens_at_random: bool,
    pub uses_database: bool,
    pub is_database_read_only: bool,
    turn_time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    rule_bits: u64,
    opponent_is_human: Option<bool>,
    variety: Option<bool>,
    seed: Option<u64>,
    strength: u8,
    pondering: bool,
}

impl Options {
    pub fn new() -> Self {
        Self {
            clock: Clock::new(),
            settings: Settings::default(),
            is_yixin_board: false,
            is_old_board: false,
            detail: 0,
            skips_symmetric: false,
            opens_at_random: false,
            uses_database: true,
            is_database_read_only: false,
            turn_time: None,
            depth: None,
            nodes: None,
            rule_bits: 0,
            opponent_is_human: None,
            seed: None,
            variety: None,
            strength: Style::FULL_STRENGTH,
            pondering: false,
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
            Info::GameType(kind) => self.opponent_is_human = Some(kind == 0),
            Info::Seed(seed) => self.seed = limit(seed),
            Info::RandomOpening(on) => self.opens_at_random = on != 0,
            Info::NoSymmetricLines(on) => self.skips_symmetric = on != 0,
            Info::Variety(on) => self.variety = Some(on != 0),
            Info::Strength(level) => self.strength = level.min(Style::FULL_STRENGTH.into()) as u8,
            Info::Pondering(on) => self.pondering = on != 0,
            Info::Detail(bits) => self.detail = bits,
            Info::UseDatabase(on) => self.uses_database = on != 0,
            Info::DatabaseReadOnly(on) => self.is_database_read_only = on != 0,
        }
    }

    /// `INFO rule` is a set of bits. The one for a continuous game, 2, changes nothing here:
    /// the manager sends the dead stones with `BOARD`.
    pub fn rule(&self) -> Rule {
        if self.is_yixin_board && self.rule_bits == YIXIN_RENJU {
            return Rule::Renju;
        }
        let has = |rule: Rule| self.rule_bits & u64::from(rule.code()) == u64::from(rule.code());
        let by_precedence = [Rule::Renju, Rule::Caro, Rule::CaroSix, Rule::Standard];
        by_precedence.into_iter().find(|&rule| has(rule)).unwrap_or(Rule::Freestyle)
    }

    /// Yixin-Board never says who the opponent is, but it is a person.
    pub fn style(&self) -> Style {
        let varies = self.variety.or(self.opponent_is_human).unwrap_or(self.is_yixin_board);
        Style { strength: self.strength, variety: varies.then(|| self.seed()) }
    }

    /// Under an opening rule the engine varies unasked, except where searches are meant to repeat.
    pub fn opening_style(&self) -> Style {
        let style = self.style();
        let repeats = self.limit_work() && !self.is_yixin_board && self.seed.is_none();
        Style { variety: style.variety.or((!repeats).then(|| self.seed())), ..style }
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(Random::fresh_seed)
    }

    /// A weaker level does not ponder, as what it learnt would make it stronger.
    pub fn ponders(&self) -> bool {
        self.pondering && self.strength == Style::FULL_STRENGTH
    }

    /// Whether searches are limited by work done, and so should be repeatable.
    pub fn limit_work(&self) -> bool {
        self.depth().is_some() || self.nodes.is_some()
    }

    /// The limits for a move that was asked for at `arrival`.
    pub fn limits(&self, position: &Position, arrival: &Arrival) -> Limits {
        let mut limits = Limits {
            started: Some(self.clock.start_of_move(arrival.time)),
            nodes: self.nodes(),
            depth: self.depth(),
            stop: arrival.superseded.clone(),
            may_fall_back: true,
            ..Limits::default()
        };
        if !self.is_untimed() {
            limits.time_left = self.clock.time_to_think(position);
            limits.increment = self.clock.increment;
            let has_limit = limits.time_left.is_some() || self.limit_work();
            limits.turn_time = self.turn_time.or((!has_limit).then_some(DEFAULT_TURN_TIME));
        } else if !self.limit_work() {
            limits.stop = arrival.abandoned.clone();
        }
        limits
    }

    fn nodes(&self) -> Option<u64> {
        let unit = if self.is_old_board { OLD_BOARD_NODES } else { 1 };
        self.nodes.map(|count| count.saturating_mul(unit))
    }

    fn depth(&self) -> Option<u32> {
        self.depth.filter(|&depth| !self.is_yixin_board || depth < YIXIN_DEPTH)
    }

    fn is_untimed(&self) -> bool {
        self.is_yixin_board
            && self.turn_time >= Some(YIXIN_TURN_TIME)
            && self.clock.game_time() >= Some(YIXIN_GAME_TIME)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::{Size, Stop};

    fn options(lines: &[(&str, i64)]) -> Options {
        let mut options = Options::new();
        lines.iter().for_each(|&(key, value)| options.set(Info::new(key, value).unwrap()));
        options
    }

    fn turn_time(options: &Options) -> Option<Duration> {
        let [interrupted, superseded, abandoned, followed] = <[Stop; 4]>::default();
        options
            .limits(
                &Position::new(Rule::Freestyle, Size::HOME),
                &Arrival { time: Instant::now(), interrupted, superseded, abandoned, followed },
            )
            .turn_time
    }

    #[test]
    fn the_default_time_applies_only_without_any_other_limit() {
        let unlimited = [("timeout_match", 0), ("time_left", 2147483647), ("max_node", -1)];
        assert_eq!(turn_time(&options(&unlimited)), Some(Duration::from_secs(5)));
        for key in ["timeout_match", "time_left", "max_node", "max_depth"] {
            assert_eq!(turn_time(&options(&[(key, 9)])), None, "{key}");
        }
    }

    #[test]
    fn times_threads_and_the_hash_size_stop_at_their_limits() {
        let keys = ["timeout_turn", "time_increment", "thread_num", "hash_size"];
        let set = |value| {
            let options = options(&keys.map(|key| (key, value)));
            let Settings { threads, hash_size, .. } = options.settings;
            (turn_time(&options).unwrap(), options.clock.increment, threads, hash_size)
        };
        let longest = Duration::from_millis(2_147_483_647);
        assert_eq!(set(1 << 40), (longest, longest, 256, Some(64 << 30)));
        assert_eq!(set(i64::MIN), (Duration::ZERO, Duration::ZERO, 1, None));
    }

    #[test]
    fn yixin_boards_own_meanings_need_its_handshake() {
        let mut options = options(&[
            ("timeout_turn", 2_000_000),
            ("timeout_match", 100_000_000),
            ("max_depth", 225),
            ("rule", 2),
        ]);
        let meaning = |options: &Options| (turn_time(options), options.depth(), options.rule());
        assert_eq!(meaning(&options), (Some(YIXIN_TURN_TIME), Some(225), Rule::Freestyle));
        options.is_yixin_board = true;
        assert_eq!(meaning(&options), (None, None, Rule::Renju));
    }

    #[test]
    fn each_rule_number_means_its_rule_in_a_continuous_game_too() {
        for &rule in Rule::ALL {
            assert_eq!(options(&[("rule", rule.code().into())]).rule(), rule);
            assert_eq!(options(&[("rule", (rule.code() | 2).into())]).rule(), rule);
        }
    }
}
