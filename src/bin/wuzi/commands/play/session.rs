//! A game between a person and the engine.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wuzi::opening::{Action, Opening};
use wuzi::record::{self, Format, Record, WriteOptions};
use wuzi::{Ending, Engine, Limits, Notation, Point, Position, Style};

use super::guide;
use super::progress::Progress;

pub const LEVELS: RangeInclusive<u8> = 1..=10;

pub struct Session {
    pub progress: Progress,
    pub level: u8,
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
        level: u8,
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
            let mut style = self.varied();
            style.strength = strength(self.level);
            if let Some((opening, _)) = self.progress.under_way() {
                let (mut opening, from) = (opening.clone(), opening.history().len());
                for action in self.decide(style, &opening) {
                    opening.apply(action).and_then(|()| self.progress.apply(action))?;
                }
                account.extend(guide::account(&opening, from, self.notation));
            } else {
                let point = self.think(style)?;
                self.progress.game.play(point)?;
                account.push(format!("Wuzi plays {}.", self.notation.name(point)));
            }
        }
        Ok(account)
    }

    /// The best move or decision, at full strength whatever the level.
    pub fn hint(&mut self) -> Result<String> {
        ensure!(self.ending().is_none(), "the game is over");
        if let Some(opening) = self.progress.under_way().map(|(opening, _)| opening.clone()) {
            return Ok(guide::words(&self.decide(self.varied(), &opening), self.notation));
        }
        self.think(Style::default()).map(|point| self.notation.name(point))
    }

    fn varied(&self) -> Style {
        let mut style = Style::default();
        style.variety = Some(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
        style
    }

    fn think(&mut self, style: Style) -> Result<Point> {
        self.forget_if_weak();
        let position = self.progress.game.position();
        let report = style.think(&mut self.engine, position, &self.limits, |_| {});
        Ok(report.context("the board is full")?.best_move())
    }

    fn decide(&mut self, style: Style, opening: &Opening) -> Vec<Action> {
        self.forget_if_weak();
        style.decide(&mut self.engine, opening, &self.limits)
    }

    /// What a hint or a higher level has left in the hash table would lift a low level.
    fn forget_if_weak(&mut self) {
        if self.level < *LEVELS.end() {
            self.engine.clear();
        }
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

/// Spreads the levels evenly over the engine's strengths.
fn strength(level: u8) -> u8 {
    let (step, steps) = (level - LEVELS.start(), LEVELS.end() - LEVELS.start());
    (u32::from(step) * u32::from(Style::FULL_STRENGTH) / u32::from(steps)) as u8
}
