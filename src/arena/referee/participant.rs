//! One engine in one game: what it is told, and what its answers cost it.

use std::time::{Duration, Instant};

use super::abort::Abort;
use super::clock::MatchClock;
use super::connection::Connection;
use super::heartbeat::Cancellation;
use crate::Position;
use crate::arena::process::child::Process;
use crate::arena::process::reply::{Coordinates, Expected, Token};
use crate::arena::process::request::{board, coordinates};
use crate::arena::store::conditions::{Conditions, EngineConfig, Refereeing};
use crate::arena::store::game_record::{Cause, MoveInfo, SideRecord};

/// Stderr has a pipe of its own, so its lines can arrive this long after the answer that they led.
const STDERR_LAG: Duration = Duration::from_millis(50);

pub struct Participant<'a> {
    conditions: &'a Conditions,
    referee: &'a Refereeing,
    player: &'a EngineConfig,
    connection: Connection<'a>,
    clock: MatchClock,
    side: SideRecord,
    /// The engine has seen every move but the last, so TURN is enough.
    follows_game: bool,
}

impl<'a> Participant<'a> {
    pub fn new(
        conditions: &'a Conditions,
        engine: usize,
        process: Process,
        cancellation: &'a Cancellation<'a>,
    ) -> Self {
        let player = &conditions.engines[engine];
        Self {
            conditions,
            referee: &conditions.referee,
            player,
            connection: Connection::new(process, &conditions.referee, cancellation),
            clock: MatchClock::new(player),
            side: SideRecord { engine, ..SideRecord::default() },
            follows_game: false,
        }
    }

    /// Lets an engine that has behaved get ready for END or the next START, and looks for
    /// breaches in what it prints after the game's last answer.
    pub fn end_game(&mut self) {
        self.pause();
        if self.referee.strict {
            self.connection.check_until(Instant::now() + STDERR_LAG);
        }
    }

    /// Some engines drop a command that follows their answer at once.
    fn pause(&mut self) {
        self.connection.pause(self.player.delay.get());
        self.connection.process.set_suspended(self.referee.suspend);
    }

    pub fn name(&self) -> &str {
        &self.player.name
    }

    pub fn finish(self) -> (SideRecord, Process) {
        (SideRecord { breaches: self.connection.breaches, ..self.side }, self.connection.process)
    }

    /// Starts the game. An engine that is charged for this stays frozen until its first turn.
    pub fn start(&mut self, game: usize) -> Result<(), Abort> {
        self.connection.process.set_suspended(self.referee.charge_startup);
        let settings = self.settings(game);
        let (before, after) =
            settings.split_at(if self.referee.settings_first { settings.len() } else { 0 });
        self.connection.send(before);
        self.connection.send(&[format!("START {}", self.conditions.size.width())]);
        self.connection.owes_ok = true;
        if !self.referee.charge_startup {
            let allowance = self.referee.startup_time.get();
            self.connection.wait_for(Expected::Ok, Instant::now(), allowance)?;
            self.pause();
        }
        self.connection.send(after);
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
    pub fn ask_move(&mut self, position: &Position) -> Result<(Coordinates, MoveInfo), Abort> {
        let request = match position.moves().last() {
            Some(&last) if self.follows_game => vec![format!("TURN {}", coordinates(last))],
            None if !self.referee.gomocup => vec!["BEGIN".into()],
            _ => board(position),
        };
        self.follows_game = true;
        let (tokens, info) = self.ask(request, Expected::Move)?;
        let [Token::Place(place)] = tokens[..] else { unreachable!("a move is one place") };
        Ok((place, info))
    }

    /// Sends a request, and waits for its answer on the engine's clock.
    pub fn ask(
        &mut self,
        mut request: Vec<String>,
        expected: Expected,
    ) -> Result<(Vec<Token>, MoveInfo), Abort> {
        let floor = if self.referee.gomocup { i64::MIN } else { 0 };
        request.insert(0, format!("INFO time_left {}", self.clock.time_left().max(floor)));
        let allowance = self.clock.allowance(self.referee.tolerance.get());

        // A pause ahead of the first move would be free time to start up in.
        if !(self.referee.charge_startup && self.side.turns == 0) {
            self.connection.pause(self.player.delay.get());
        }
        let asked = Instant::now();
        self.connection.send(&request);
        self.connection.process.set_suspended(false);
        let (tokens, info) = self.connection.wait_for(expected, asked, allowance)?;
        self.connection.process.set_suspended(self.referee.suspend);

        self.clock.charge(info.time.get());
        self.side.turns += 1;
        self.side.total_time = (self.side.total_time.get() + info.time.get()).into();
        self.side.longest_turn = self.side.longest_turn.max(info.time);
        self.check_memory()?;
        Ok((tokens, info))
    }

    /// Like Gomocup's judge, this looks only as a move arrives.
    fn check_memory(&mut self) -> Result<(), Abort> {
        if !self.player.enforce_memory {
            return Ok(());
        }
        let (used, limit) = (self.connection.process.memory(), self.player.memory);
        self.side.peak_memory = self.side.peak_memory.max(Some(used));
        if limit != 0 && used > limit {
            let [used, limit] = [used, limit].map(indicatif::HumanBytes);
            return Err(Abort::forfeit(Cause::Memory, format!("it uses {used} of {limit}")));
        }
        Ok(())
    }
}
