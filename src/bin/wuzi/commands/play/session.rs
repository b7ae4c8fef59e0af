//! A game between a person and the engine.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wuzi::record::{self, Format, Record, WriteOptions};
use wuzi::{Ending, Engine, Level, Limits, Notation, Opponent, Point, Position, Random};

use super::guide;
use super::progress::Progress;

pub struct Session {
    pub progress: Progress,
    pub level: Level,
    pub notation: Notation,
    /// Without one, every choice is new.
    seed: Option<u64>,
    engine: Engine,
    limits: Limits,
    /// Only these files may be overwritten.
    saved: Vec<PathBuf>,
}

impl Session {
    pub fn new(
        mut progress: Progress,
        notation: Notation,
        level: Level,
        turn_time: Duration,
        seed: Option<u64>,
    ) -> Self {
        let game = &mut progress.game;
        game.set_draw_at(game.position().rule().stones_for_draw(notation.size));
        let mut limits = Limits::default();
        limits.turn_time = Some(turn_time);
        Self { progress, level, notation, seed, engine: Engine::new(), limits, saved: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        self.progress.game.position()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.progress.game.ending()
    }

    /// The person's move. A foul is refused, where a referee would end the game.
    pub fn play(&mut self, name: &str) -> Result<()> {
        ensure!(self.ending().is_none(), "the game is over");
        let point = self.notation.parse(name)?;
        let name = self.notation.name(point);
        ensure!(self.position().is_empty(point), "{name} is occupied");
        if self.progress.game.play(point)? == Some(Ending::Foul) {
            self.progress.game.undo();
            bail!("{name} is forbidden to black");
        }
        Ok(())
    }

    /// Lets the engine act for as long as it is its turn, and says what it has done.
    pub fn reply(&mut self) -> Result<Vec<String>> {
        let mut account = Vec::new();
        while self.ending().is_none() && self.progress.actor() != self.progress.human {
            let opponent = self.opponent(self.level);
            if let Some((opening, _)) = self.progress.under_way() {
                let (mut opening, from) = (opening.clone(), opening.history().len());
                for action in opponent.decide(&mut self.engine, &opening, &self.limits) {
                    opening.apply(action).and_then(|()| self.progress.apply(action))?;
                }
                account.extend(guide::account(&opening, from, self.notation));
            } else {
                let point = self.think(opponent)?;
                self.progress.game.play(point)?;
                account.push(format!("Wuzi plays {}.", self.notation.name(point)));
            }
        }
        Ok(account)
    }

    /// The best move or decision, at full strength whatever the level.
    pub fn hint(&mut self) -> Result<String> {
        ensure!(self.ending().is_none(), "the game is over");
        if let Some((opening, _)) = self.progress.under_way() {
            let best = self.opponent(Level::HIGHEST);
            let actions = best.decide(&mut self.engine, opening, &self.limits);
            return Ok(guide::words(&actions, self.notation));
        }
        self.think(Opponent::default()).map(|point| self.notation.name(point))
    }

    fn opponent(&self, level: Level) -> Opponent {
        level.opponent(Some(self.seed.unwrap_or_else(Random::fresh_seed)))
    }

    fn think(&mut self, opponent: Opponent) -> Result<Point> {
        let report = opponent.think(&mut self.engine, self.progress.game.position(), &self.limits);
        Ok(report.context("the board is full")?.best_move())
    }

    pub fn restart(&mut self) {
        self.progress.restart();
        self.seed = self.seed.map(|seed| seed.wrapping_add(1));
        // The next game must not replace the last one's file.
        self.saved.clear();
    }

    /// Returns what the format could not hold.
    pub fn save(&mut self, path: &Path) -> Result<Vec<String>> {
        let is_ours = self.saved.iter().any(|saved| saved == path);
        ensure!(
            is_ours || !path.exists(),
            "{} exists already: choose another name",
            path.display()
        );
        let Progress { human, game, opening } = &self.progress;
        let mut record = Record::from_game(game);
        record.header.players[*human] = "Human".into();
        record.header.players[!*human] = format!("Wuzi level {}", self.level);
        opening.iter().for_each(|opening| record.set_opening(opening));
        let mut options = WriteOptions::default();
        options.overwrite = is_ours;
        // A bare move list would lose the rule and the size.
        let format = Format::of_path(path).filter(|&format| format != Format::List);
        let usual = if opening.is_some() { Format::Sgf } else { Format::Psq };
        let dropped = record::save(path, &[record], format.unwrap_or(usual), &options)?;
        self.saved.push(path.into());
        Ok(dropped.iter().map(ToString::to_string).collect())
    }
}
