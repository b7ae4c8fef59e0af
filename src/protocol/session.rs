//! Carries out commands, one at a time.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};

use super::command::{Command, Field, Pair};
use super::inbox::{Arrival, Request};
use super::options::Options;
use super::output::{self, Output};
use super::setup;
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
    /// Settings have come that the engine has not seen yet.
    needs_preparing: bool,
    /// The engine remembers searches from before the last `START`.
    remembers_old_game: bool,
    has_searched: bool,
}

impl<W: Write> Session<W> {
    pub fn new(output: W) -> Self {
        Self {
            output: Output::new(output),
            options: Options::new(),
            engine: Engine::new(),
            game: None,
            needs_preparing: false,
            remembers_old_game: false,
            has_searched: false,
        }
    }

    /// Gives a request the replies that it is owed. Fails only if they cannot be written.
    pub fn handle(&mut self, request: Request) -> io::Result<()> {
        if let Err(cause) = self.obey(request.command, &request.arrival) {
            self.output.send(format_args!("ERROR {cause:#}"));
        }
        self.output.take_status()
    }

    fn obey(&mut self, command: Command, arrival: &Arrival) -> Result<()> {
        match command {
            Command::Start(size) => self.start(size),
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
            Command::Info(info) => {
                self.options.set(info);
                self.needs_preparing |= info.needs_preparing();
            }
            Command::ShowFouls => self.show_fouls()?,
            Command::About => self.output.send(ABOUT),
            // The inbox has acted on these already.
            Command::Stop | Command::End => {}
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
        self.remembers_old_game = self.has_searched;
        self.prepare();
        self.output.send("OK");
    }

    /// Does nothing until some setting has come: most managers send theirs after `START`, and a
    /// hash table of the default size might be over their limit.
    fn prepare(&mut self) {
        if std::mem::take(&mut self.needs_preparing) {
            self.engine.configure(self.options.settings.clone());
            self.engine.prepare(self.options.rule());
        }
        if self.remembers_old_game && self.options.limit_work() {
            self.engine.clear();
            self.remembers_old_game = false;
        }
    }

    fn make_move(&mut self, position: Position, arrival: &Arrival) -> Result<()> {
        let limits = self.options.limits(arrival);
        self.prepare();
        let report = self.engine.think(&position, &limits, |report| {
            self.output.send(output::search_message(report));
            if self.output.has_failed() {
                limits.stop.raise();
            }
        });
        let best = report.context("the board is full")?.best_move();
        (self.has_searched, self.remembers_old_game) = (true, false);
        self.game = Some(setup::after(position, best)?);
        self.options.clock.end_move(limits.started.unwrap_or_else(Instant::now));
        self.output.send(Pair(best));
        Ok(())
    }

    /// Yixin-Board bars the listed points to whoever is to move, so white gets none.
    fn show_fouls(&mut self) -> Result<()> {
        let position = self.position()?;
        let mut fouls = referee::fouls(&position);
        fouls.retain(|_| position.mover() == Colour::Black);
        self.output.send(output::foul_list(&fouls));
        Ok(())
    }
}
