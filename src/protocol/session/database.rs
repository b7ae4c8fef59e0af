//! Passing commands and searches on to the database, if there is one.

use std::io::Write;

use anyhow::{Result, ensure};

use super::Session;
use crate::protocol::database::{Database, DatabaseRequest};
use crate::{Game, Point, Position, Report};

const NO_DATABASE: &str = "MESSAGE pbrain-wuzi has no database, so no label or comment is saved. \
                           For one, use a copy of wuzi as the engine.";

impl<W: Write> Session<W> {
    /// The board waits for no reply, so a fault goes to its log.
    pub(super) fn use_database(&mut self, request: Result<DatabaseRequest>) {
        if self.database.is_none() {
            if !std::mem::replace(&mut self.has_denied_database, true) {
                self.output.send(NO_DATABASE);
            }
            return;
        }
        let game = request.and_then(|request| {
            let game = request.moves.as_deref().map(|moves| self.game_of(moves)).transpose()?;
            Ok((request, game))
        });
        let (is_on, is_read_only) =
            (self.options.uses_database, self.options.is_database_read_only);
        self.with_database(|database, say| {
            let (request, game) = game?;
            if !is_on && request.name.starts_with("YXQUERY") {
                return Ok(());
            }
            ensure!(is_on, "the database is switched off");
            database.obey(&request, game, is_read_only, say)
        });
    }

    /// Only Yixin-Board's searches are kept, and only those of a position that moves can reach.
    pub(super) fn remember(
        &mut self,
        position: &Position,
        mut report: Report,
        is_loss_proved: bool,
    ) {
        let options = &self.options;
        let is_wanted =
            options.is_yixin_board && options.uses_database && !options.is_database_read_only;
        let stones = |game: &Game| {
            position.moves().iter().all(|&at| game.position().stone(at) == position.stone(at))
        };
        if self.database.is_some()
            && is_wanted
            && let Ok(game) = self.game_of(position.moves())
            && stones(&game)
            && game.mover() == position.mover()
        {
            // For variety, the move that was played may not be the best.
            report.lines.sort_by_key(|line| -line.score);
            self.with_database(|database, _| database.remember(&game, &report, is_loss_proved));
        }
    }

    pub fn close(&mut self) {
        self.with_database(|database, say| database.close(say));
    }

    /// People play on to a full board, and may set up a position through a foul.
    fn game_of(&self, moves: &[Point]) -> Result<Game> {
        let mut game = Game::new(self.options.rule(), self.position()?.size());
        for &point in moves {
            if game.ending().is_some() {
                game = Game::from_position(game.position().clone());
            }
            game.set_draw_at(usize::MAX);
            game.play(point)?;
        }
        Ok(game)
    }

    fn with_database(
        &mut self,
        work: impl FnOnce(&mut dyn Database, &mut dyn FnMut(&str)) -> Result<()>,
    ) {
        let mut say = |text: &str| self.output.send(format_args!("MESSAGE {text}"));
        if let Some(Err(cause)) =
            self.database.as_mut().map(|database| work(&mut **database, &mut say))
        {
            say(&format!("The database did nothing: {cause:#}").replace('\n', " "));
        }
    }
}
