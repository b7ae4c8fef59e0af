//! The commands that call for a search.

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result};

use super::{Memory, Session};
use crate::engine::player::{Budget, LossWatch, symmetric_moves};
use crate::protocol::command::{Pair, pairs};
use crate::protocol::commentary::Commentary;
use crate::protocol::inbox::Arrival;
use crate::protocol::{blocked, setup};
use crate::referee::{self, Verdict};
use crate::{Limits, Point, Position, Report, Stop, Style};

impl<W: Write> Session<W> {
    pub(super) fn make_move(&mut self, position: Position, arrival: &Arrival) -> Result<()> {
        let limits = Limits { lines: 1, ..self.begin_thinking(&position, arrival) };
        self.think_aloud(position, self.options.style(), &limits)
    }

    /// Shows this many of the best `lines`, and plays the best without variety.
    pub(super) fn analyse(&mut self, lines: usize, arrival: &Arrival) -> Result<()> {
        let position = self.position()?;
        let mut limits = Limits { lines, ..self.begin_thinking(&position, arrival) };
        if self.options.skips_symmetric && lines > 1 {
            limits.excluded = symmetric_moves(&position, &limits.excluded);
        }
        self.think_aloud(position, Style { variety: None, ..self.options.style() }, &limits)
    }

    fn think_aloud(&mut self, position: Position, style: Style, limits: &Limits) -> Result<()> {
        let commentary = Commentary::new(&self.options, position.size(), limits.lines);
        let blocked: Vec<Point> =
            self.blocked.iter().copied().filter(|&point| position.is_empty(point)).collect();
        let mut losses = LossWatch::default();
        let report =
            blocked::think(style, &mut self.engine, &position, limits, &blocked, |report| {
                commentary.send(report, &mut self.output);
                losses.see(report);
                if self.output.has_failed() {
                    limits.stop.raise();
                }
            });
        let report = report.context("the board is full")?;
        let best = report.best_move();
        let game_goes_on =
            self.options.ponders() && referee::judge(&position, best) == Verdict::Legal;
        self.end_thinking(position.clone(), &[best], limits)?;
        self.awaiting = self.game.clone().filter(|_| game_goes_on);
        self.output.send(Pair(best));
        if blocked.is_empty() && style.strength == Style::FULL_STRENGTH {
            self.remember(&position, report, losses.is_proved() && limits.excluded.is_empty());
        }
        Ok(())
    }

    /// Searches the opponent's position in silence, which fills the table for the next move.
    pub(super) fn ponder(&mut self, stop: Stop) {
        if self.options.ponders()
            && !stop.is_raised()
            && self.awaiting == self.game
            && let Some(position) = &self.awaiting
        {
            log::debug!("pondering");
            let limits = Limits { stop, may_fall_back: true, ..Limits::default() };
            self.engine.think(position, &limits, |_| {});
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
        let commentary = Commentary::new(&self.options, position.size(), 1);
        commentary.send(&report, &mut self.output);
        let mut moves = &report.lines[0].moves[..stones];
        // It reads one point from a line.
        if self.options.is_old_board
            && let [_, second] = moves
        {
            let second = commentary.name(*second);
            self.output.send(format_args!("MESSAGE The second move of the balance is {second}"));
            moves = &moves[..1];
        }
        self.end_thinking(position, moves, &limits)?;
        self.output.send(pairs(moves));
        Ok(())
    }

    pub(super) fn begin_thinking(&mut self, position: &Position, arrival: &Arrival) -> Limits {
        self.prepare();
        self.memory = Memory::ThisGame;
        let excluded = self.blocked.iter().copied().collect();
        Limits { excluded, ..self.options.limits(position, arrival) }
    }

    /// Does all the bookkeeping, so that nothing is left once the reply has gone.
    pub(super) fn end_thinking(
        &mut self,
        position: Position,
        moves: &[Point],
        limits: &Limits,
    ) -> Result<()> {
        self.game = Some(moves.iter().copied().try_fold(position, setup::after)?);
        self.options.clock.end_move(limits.started.unwrap_or_else(Instant::now));
        Ok(())
    }
}
