//! One engine's place in one game: what it is told, and what its answers cost it.

mod listener;

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::conditions::{Conditions, Player, Refereeing};
use super::pauses::Watch;
use super::process::Process;
use super::record::{Cause, Forfeit, Side, Thought};
use super::reply::{Place, Wanted, Word};
use crate::{Point, Position, Stone};
use listener::Listener;

/// Stderr has a pipe of its own, so its lines can arrive this long after the answer that they led.
const STDERR_LAG: Duration = Duration::from_millis(50);

/// Why an engine gave no answer that can be used.
pub enum Halt {
    Forfeit(Forfeit),
    /// The game is void, as the match is stopping or has been paused.
    Stopped,
}

impl Halt {
    pub fn forfeit(cause: Cause, detail: String) -> Self {
        Self::Forfeit(Forfeit { cause, detail, last_lines: Vec::new() })
    }
}

pub struct Seat<'a> {
    conditions: &'a Conditions,
    referee: &'a Refereeing,
    player: &'a Player,
    watch: &'a Watch<'a>,
    process: Process,
    clock: Clock,
    side: Side,
    /// START has been sent, and its OK is still to come.
    owes_ok: bool,
    /// The engine has seen every move but the last, so TURN is enough.
    follows_game: bool,
}

impl<'a> Seat<'a> {
    pub fn new(
        conditions: &'a Conditions,
        engine: usize,
        process: Process,
        watch: &'a Watch<'a>,
    ) -> Self {
        let player = &conditions.engines[engine];
        Self {
            conditions,
            referee: &conditions.referee,
            player,
            watch,
            process,
            clock: Clock::new(player),
            side: Side { engine, ..Side::default() },
            owes_ok: false,
            follows_game: false,
        }
    }

    /// Looks for breaches in what comes after the game's last answer.
    pub fn hear_out(&mut self) {
        if self.referee.strict {
            // Any move until then is out of turn.
            let end = Instant::now() + STDERR_LAG;
            Listener::new(self, Wanted::Move, end, Duration::ZERO).overhear();
        }
    }

    pub fn leave(self) -> (Side, Process) {
        (self.side, self.process)
    }

    /// Starts the game. An engine that is charged for this stays frozen until its first turn.
    pub fn greet(&mut self, game: usize) -> Result<(), Halt> {
        self.process.set_suspended(self.referee.charge_startup);
        let settings = self.settings(game);
        let (before, after) =
            settings.split_at(if self.referee.settings_first { settings.len() } else { 0 });
        self.send(before);
        self.send(&[format!("START {}", self.conditions.size.width())]);
        self.owes_ok = true;
        if !self.referee.charge_startup {
            let allowance = self.referee.startup_time.get();
            Listener::new(self, Wanted::Ok, Instant::now(), allowance).wait()?;
            self.process.set_suspended(self.referee.suspend);
        }
        self.send(after);
        Ok(())
    }

    fn settings(&self, game: usize) -> Vec<String> {
        let player = self.player;
        let (turn_time, increment) = (player.turn_time, player.increment.get());
        let standard = [
            ("timeout_turn", turn_time.map(|time| time.get().as_millis())),
            ("timeout_match", Some(player.game_time.unwrap_or_default().get().as_millis())),
            ("max_memory", Some(player.memory.into())),
            ("game_type", Some(if self.referee.gomocup { 3 } else { 1 })),
            ("rule", Some(self.conditions.rule.code().into())),
            ("time_increment", (!increment.is_zero()).then_some(increment.as_millis())),
            ("max_node", player.nodes.map(u128::from)),
            ("max_depth", player.depth.map(u128::from)),
            ("seed", self.conditions.seed_of(game).map(u128::from)),
        ];
        let standard =
            standard.iter().filter_map(|&(key, value)| Some(format!("INFO {key} {}", value?)));
        standard
            .chain(player.info.iter().map(|(key, value)| format!("INFO {key} {value}")))
            .collect()
    }

    /// Asks for a move, which is yet to be judged.
    pub fn ask_move(&mut self, position: &Position) -> Result<(Place, Thought), Halt> {
        let request = match position.moves().last() {
            Some(&last) if self.follows_game => vec![format!("TURN {}", coordinates(last))],
            None if !self.referee.gomocup => vec!["BEGIN".into()],
            _ => board(position),
        };
        self.follows_game = true;
        let (words, thought) = self.ask(request, Wanted::Move)?;
        let [Word::Place(place)] = words[..] else { unreachable!("a move is one place") };
        Ok((place, thought))
    }

    /// Sends a request, and waits for its answer on the engine's clock.
    pub fn ask(
        &mut self,
        mut request: Vec<String>,
        wanted: Wanted,
    ) -> Result<(Vec<Word>, Thought), Halt> {
        let floor = if self.referee.gomocup { i64::MIN } else { 0 };
        request.insert(0, format!("INFO time_left {}", self.clock.time_left().max(floor)));
        let allowance = self.clock.allowance(self.referee.tolerance.get());

        let asked = Instant::now();
        self.send(&request);
        self.process.set_suspended(false);
        let (words, thought) = Listener::new(self, wanted, asked, allowance).wait()?;
        self.process.set_suspended(self.referee.suspend);

        self.clock.charge(thought.time.get());
        self.side.turns += 1;
        self.side.total_time = (self.side.total_time.get() + thought.time.get()).into();
        self.side.longest_turn = self.side.longest_turn.max(thought.time);
        self.check_memory()?;
        Ok((words, thought))
    }

    /// Like Gomocup's judge, this looks only as a move arrives.
    fn check_memory(&mut self) -> Result<(), Halt> {
        if !self.player.enforce_memory {
            return Ok(());
        }
        let (used, limit) = (self.process.memory(), self.player.memory);
        self.side.peak_memory = self.side.peak_memory.max(Some(used));
        if limit != 0 && used > limit {
            let [used, limit] = [used, limit].map(indicatif::HumanBytes);
            return Err(Halt::forfeit(Cause::Memory, format!("it uses {used} of {limit}")));
        }
        Ok(())
    }

    fn send(&self, lines: &[String]) {
        let ending = self.referee.line_ending();
        self.process.send(lines.iter().flat_map(|line| [line, ending]).collect());
    }
}

pub fn coordinates(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// The lines that ask for a move in this position.
pub fn board(position: &Position) -> Vec<String> {
    block("BOARD", position.moves(), |point| {
        let is_own = position.stone(point) == Some(Stone::Live(position.mover()));
        format!("{},{}", coordinates(point), if is_own { 1 } else { 2 })
    })
}

/// A command, a line for each point, and DONE.
pub fn block(command: &str, points: &[Point], line: impl Fn(Point) -> String) -> Vec<String> {
    let stones = points.iter().copied().map(line);
    [command.into()].into_iter().chain(stones).chain(["DONE".into()]).collect()
}
