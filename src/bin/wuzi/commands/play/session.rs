//! A game between a person and the engine.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wuzi::record::{self, Format, Record, WriteOptions};
use wuzi::{Colour, Ending, Engine, Game, Limits, Notation, Point, Position, Style};

pub const LEVELS: RangeInclusive<u8> = 1..=10;

pub struct Session {
    pub human: Colour,
    pub level: u8,
    pub notation: Notation,
    game: Game,
    engine: Engine,
    limits: Limits,
    /// Only these files may be overwritten.
    saved: Vec<PathBuf>,
}

impl Session {
    pub fn new(
        mut game: Game,
        notation: Notation,
        human: Colour,
        level: u8,
        turn_time: Duration,
    ) -> Self {
        game.set_draw_at(game.position().rule().stones_for_draw(notation.size));
        let mut limits = Limits::default();
        limits.turn_time = Some(turn_time);
        Self { human, level, notation, game, engine: Engine::new(), limits, saved: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.game.ending()
    }

    /// The person's move. A foul is refused, where a referee would end the game.
    pub fn play(&mut self, name: &str) -> Result<()> {
        ensure!(self.ending().is_none(), "the game is over");
        let point = self.notation.parse(name)?;
        let name = self.notation.name(point);
        ensure!(self.position().is_empty(point), "{name} is occupied");
        if self.game.play(point)? == Some(Ending::Foul) {
            self.game.undo();
            bail!("{name} is forbidden to black");
        }
        Ok(())
    }

    /// The engine's move, if it is its turn.
    pub fn reply(&mut self) -> Result<Option<Point>> {
        if self.ending().is_some() || self.game.mover() == self.human {
            return Ok(None);
        }
        let mut style = Style::default();
        style.strength = strength(self.level);
        style.variety = Some(RandomState::new().hash_one(self.level));
        let point = self.think(style)?;
        self.game.play(point).map(|_| Some(point))
    }

    /// The best move, at full strength whatever the level.
    pub fn hint(&mut self) -> Result<String> {
        ensure!(self.ending().is_none(), "the game is over");
        self.think(Style::default()).map(|point| self.notation.name(point))
    }

    fn think(&mut self, style: Style) -> Result<Point> {
        // What a hint or a higher level has left in the hash table would lift a low level.
        if self.level < *LEVELS.end() {
            self.engine.clear();
        }
        let report = style.think(&mut self.engine, self.game.position(), &self.limits, |_| {});
        Ok(report.context("the board is full")?.best_move())
    }

    /// Goes back to before the person's last move.
    pub fn undo(&mut self) -> Result<()> {
        let has_moved = self.game.moves().iter().any(|played| played.colour == self.human);
        ensure!(has_moved, "you have not moved yet");
        while self.game.undo().is_some_and(|played| played.colour != self.human) {}
        Ok(())
    }

    pub fn restart(&mut self) {
        self.game = Game::new(self.position().rule(), self.notation.size);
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
        let mut record = Record::from_game(&self.game);
        record.header.players[self.human] = "Human".into();
        record.header.players[!self.human] = format!("Wuzi level {}", self.level);
        let mut options = WriteOptions::default();
        options.overwrite = is_ours;
        // A bare move list would lose the rule and the size.
        let format = Format::of_path(path).filter(|&format| format != Format::List);
        let dropped = record::save(path, &[record], format.unwrap_or(Format::Psq), &options)?;
        self.saved.push(path.into());
        Ok(dropped)
    }
}

/// Spreads the levels evenly over the engine's strengths.
fn strength(level: u8) -> u8 {
    let (step, steps) = (level - LEVELS.start(), LEVELS.end() - LEVELS.start());
    (u32::from(step) * u32::from(Style::FULL_STRENGTH) / u32::from(steps)) as u8
}
