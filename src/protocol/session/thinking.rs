//! The commands that call for a search.

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::{Memory, Session};
use crate::player::Budget;
use crate::player::swap2::{self, Choice};
use crate::protocol::command::{Pair, pairs};
use crate::protocol::commentary::Commentary;
use crate::protocol::inbox::Arrival;
use crate::protocol::options::fresh_seed;
use crate::protocol::setup;
use crate::referee::{self, Verdict};
use crate::{Limits, Point, Position, Report, Stop};

impl<W: Write> Session<W> {
    /// Thinks aloud about this many of the best `lines`, and plays one.
    pub(super) fn make_move(
        &mut self,
        position: Position,
        lines: usize,
        arrival: &Arrival,
    ) -> Result<()> {
        let limits = Limits { lines, ..self.begin_thinking(&position, arrival) };
        let commentary = Commentary::new(&self.options, position.size(), lines);
        let report = self.options.style().think(&mut self.engine, &position, &limits, |report| {
            commentary.send(report, &mut self.output);
            if self.output.has_failed() {
                limits.stop.raise();
            }
        });
        let best = report.context("the board is full")?.best_move();
        let game_goes_on =
            self.options.ponders() && referee::judge(&position, best) == Verdict::Legal;
        self.end_thinking(position, &[best], &limits)?;
        self.awaiting = self.game.clone().filter(|_| game_goes_on);
        self.output.send(Pair(best));
        Ok(())
    }

    /// Searches the opponent's position in silence, which fills the hash table for the next move.
    pub(super) fn ponder(&mut self, stop: Stop) {
        if self.options.ponders()
            && !stop.is_raised()
            && self.awaiting == self.game
            && let Some(position) = &self.awaiting
        {
            log::debug!("pondering");
            self.engine.think(position, &Limits { stop, ..Limits::default() }, |_| {});
            self.memory = Memory::ThisGame;
        }
    }

    /// Plays the first `stones` moves of the line that `find` comes up with.
    pub(super) fn balance(
        &mut self,
        find: fn(&mut Budget, &Position, i32) -> Option<Report>,
        stones: usize,
        target: i32,
        arrival: &Arrival,
    ) -> Result<()> {
        let position = self.position()?;
        let limits = self.begin_thinking(&position, arrival);
        let report = find(&mut Budget::new(&mut self.engine, &limits), &position, target);
        let report = report.context("the board has too few free points")?;
        let moves = &report.lines[0].moves[..stones];
        Commentary::new(&self.options, position.size(), 1).send(&report, &mut self.output);
        self.end_thinking(position, moves, &limits)?;
        self.output.send(pairs(moves));
        Ok(())
    }

    pub(super) fn swap2_board(&mut self, moves: &[Point], arrival: &Arrival) -> Result<()> {
        let position = moves.iter().copied().try_fold(self.position_of(&[])?, setup::after)?;
        match self.decide_swap2(position, arrival)? {
            Choice::Offer(stones) => self.output.send(pairs(&stones)),
            Choice::TakeBlack => self.output.send("SWAP"),
            Choice::TakeWhite(point) => self.output.send(Pair(point)),
        }
        Ok(())
    }

    /// Yixin-Board hears only the side taken, and asks for white's move afterwards.
    pub(super) fn swap2_step(&mut self, stones: usize, arrival: &Arrival) -> Result<()> {
        let position = if stones == 0 { self.position_of(&[])? } else { self.position()? };
        let found = position.moves().len();
        ensure!(found == stones, "this step of Swap2 needs {stones} stones, not {found}");
        let question = if stones == 3 { "SWAP1" } else { "SWAP2" };
        match self.decide_swap2(position.clone(), arrival)? {
            Choice::Offer(points) => {
                for (number, point) in (stones + 1..).zip(points) {
                    let (row, column) = (point.x(), point.y());
                    self.output.send(format_args!("MESSAGE SWAP2 MOVE{number} {row} {column}"));
                }
            }
            Choice::TakeBlack => self.output.send(format_args!("MESSAGE SWAP2 {question} YES")),
            Choice::TakeWhite(_) => {
                self.game = Some(position);
                self.output.send(format_args!("MESSAGE SWAP2 {question} NO"));
            }
        }
        Ok(())
    }

    fn decide_swap2(&mut self, position: Position, arrival: &Arrival) -> Result<Choice> {
        let limits = self.begin_thinking(&position, arrival);
        // Openings vary, except where searches are meant to repeat.
        let repeats = self.options.limit_work() && !self.options.is_yixin_board;
        let seed = self.options.style().variety.unwrap_or(if repeats { 0 } else { fresh_seed() });
        let (choice, report) =
            swap2::decide(&mut Budget::new(&mut self.engine, &limits), &position, seed)?;
        Commentary::new(&self.options, position.size(), 1).send(&report, &mut self.output);
        self.end_thinking(position, choice.stones(), &limits)?;
        Ok(choice)
    }

    fn begin_thinking(&mut self, position: &Position, arrival: &Arrival) -> Limits {
        self.prepare();
        self.memory = Memory::ThisGame;
        let excluded = self.blocked.iter().copied().collect();
        Limits { excluded, ..self.options.limits(position, arrival) }
    }

    /// Does all the bookkeeping, so that nothing is left once the reply has gone.
    fn end_thinking(&mut self, position: Position, moves: &[Point], limits: &Limits) -> Result<()> {
        self.game = Some(moves.iter().copied().try_fold(position, setup::after)?);
        self.options.clock.end_move(limits.started.unwrap_or_else(Instant::now));
        Ok(())
    }
}
