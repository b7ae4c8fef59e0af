//! Carries out commands, one at a time. Those that call for a search are in `thinking`, and
//! those of opening rules in `openings`.

mod database;
mod openings;
mod thinking;

use std::collections::BTreeSet;
use std::io::{self, Write};

use anyhow::{Context, Result};

use super::command::{Command, Field, Pair};
use super::database::Database;
use super::inbox::{Arrival, Request};
use super::options::{MAX_HASH_SIZE, MAX_THREADS, Options};
use super::output::Output;
use super::setup;
use crate::engine::player::balance;
use crate::{Colour, Engine, Point, Position, Size, referee};

const ABOUT: &str = concat!(
    r#"name="Wuzi", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="Wuzi developers""#
);

/// All that lasts from one command to the next.
pub struct Session<W> {
    output: Output<W>,
    options: Options,
    engine: Engine,
    /// There is none before `START`. Commands work on a copy, so one that fails changes nothing.
    game: Option<Position>,
    /// The position after the engine's last move. It may ponder while the game stands there.
    awaiting: Option<Position>,
    /// The moves that the user has told the engine not to play.
    blocked: BTreeSet<Point>,
    memory: Memory,
    database: Option<Box<dyn Database>>,
    /// Whether the user has been told that there is none.
    has_denied_database: bool,
}

/// What the engine remembers of earlier searches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    Nothing,
    ThisGame,
    EarlierGame,
}

impl<W: Write> Session<W> {
    pub fn new(engine: Engine, database: Option<Box<dyn Database>>, output: W) -> Self {
        Self {
            output: Output::new(output),
            options: Options::new(),
            engine,
            game: None,
            awaiting: None,
            blocked: BTreeSet::new(),
            memory: Memory::Nothing,
            database,
            has_denied_database: false,
        }
    }

    /// Gives a request the replies that it is owed. Fails only if they cannot be written.
    pub fn handle(&mut self, request: Request) -> io::Result<()> {
        if let Err(cause) = self.obey(request.command, &request.arrival) {
            self.output.send(format_args!("ERROR {cause:#}"));
        }
        self.output.take_status()?;
        self.ponder(request.arrival.followed);
        Ok(())
    }

    fn obey(&mut self, command: Command, arrival: &Arrival) -> Result<()> {
        match command {
            Command::Start { size, is_spaced } => {
                self.options.is_old_board |= is_spaced && self.options.is_yixin_board;
                self.start(size);
            }
            Command::Restart => self.start(self.position()?.size()),
            Command::Begin => self.make_move(self.position()?, arrival)?,
            Command::Turn(point) => {
                self.make_move(setup::after(self.position()?, point)?, arrival)?
            }
            Command::Board(stones) => self.make_move(self.position_of(&stones)?, arrival)?,
            Command::SetBoard(stones) => self.game = Some(self.position_of(&stones)?),
            Command::Takeback(point) => {
                self.game = Some(setup::before(self.position()?, point)?);
                self.output.send("OK");
            }
            Command::Play(point) => {
                self.game = Some(setup::after(self.position()?, point)?);
                self.output.send(Pair(point));
            }
            Command::Info(info) => self.options.set(info),
            Command::Swap2Board(moves) => self.swap2_board(&moves, arrival)?,
            Command::Opening(rule, actions) => self.opening(rule, actions, arrival)?,
            Command::ShowFouls => self.show_fouls()?,
            Command::Handshake => self.shake_hands(),
            Command::Analyse(lines) => self.analyse(lines, arrival)?,
            Command::BalanceOne(target) => self.balance(balance::one_move, 1, target, arrival)?,
            Command::BalanceTwo(target) => self.balance(balance::two_moves, 2, target, arrival)?,
            Command::Swap2Step(stones) => self.swap2_step(stones, arrival)?,
            Command::Soosorv(step, points) => self.soosorv_step(step, &points, arrival)?,
            Command::Block(points) => self.blocked.extend(points),
            Command::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Command::UnblockAll => self.blocked.clear(),
            Command::ClearHash => self.forget(),
            Command::Database(request) => self.use_database(request),
            Command::About => self.output.send(ABOUT),
            // The inbox has stopped the searches already, which leaves only pondering.
            Command::Stop | Command::End => self.awaiting = None,
            Command::Malformed(cause) => return Err(cause),
            Command::Unknown(name) => self.output.send(format_args!("UNKNOWN command {name}")),
        }
        Ok(())
    }

    /// A copy of the game, under the rule now in force.
    fn position(&self) -> Result<Position> {
        let mut position = self.game.clone().context("there is no board yet: send START first")?;
        position.set_rule(self.options.rule());
        Ok(position)
    }

    fn position_of(&self, stones: &[(Point, Field)]) -> Result<Position> {
        setup::position(self.options.rule(), self.position()?.size(), stones)
    }

    fn start(&mut self, size: Size) {
        self.game = Some(Position::new(self.options.rule(), size));
        self.options.clock.new_game();
        if self.memory == Memory::ThisGame {
            self.memory = Memory::EarlierGame;
        }
        self.prepare();
        self.output.send("OK");
    }

    /// Most managers send their settings after `START`, so this comes before each search too.
    fn prepare(&mut self) {
        self.engine.configure(self.options.settings.clone());
        self.engine.prepare(self.options.rule());
        if self.memory == Memory::EarlierGame && self.options.limit_work() {
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.engine.clear();
        self.memory = Memory::Nothing;
    }

    fn shake_hands(&mut self) {
        self.options.is_yixin_board = true;
        self.output.send(format_args!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"));
        self.output.send(format_args!("MESSAGE INFO MAX_HASH_SIZE {}", MAX_HASH_SIZE.ilog2()));
    }

    /// Yixin-Board bars the listed points to whoever is to move, so white gets none.
    fn show_fouls(&mut self) -> Result<()> {
        let position = self.position()?;
        let fouls =
            referee::fouls(&position).into_iter().filter(|_| position.mover() == Colour::Black);
        let digits: String = fouls.map(|foul| format!("{:02}{:02}", foul.x(), foul.y())).collect();
        self.output.send(format_args!("FORBID {digits}."));
        Ok(())
    }
}
