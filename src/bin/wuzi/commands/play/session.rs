//! A game between a person and the engine.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wuzi::files;
use wuzi::record::game::{End, Game};
use wuzi::record::{psq, sgf};
use wuzi::referee::{self, Verdict};
use wuzi::{Colour, Engine, Limits, Point, Position, Stone, Style};

pub const LEVELS: RangeInclusive<u8> = 1..=10;

pub struct Session {
    pub human: Colour,
    pub level: u8,
    position: Position,
    end: Option<End>,
    engine: Engine,
    limits: Limits,
    /// Only these files may be overwritten.
    saved: Vec<PathBuf>,
}

impl Session {
    pub fn new(position: Position, human: Colour, level: u8, turn_time: Duration) -> Self {
        let mut limits = Limits::default();
        limits.turn_time = Some(turn_time);
        Self { human, level, position, end: None, engine: Engine::new(), limits, saved: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    /// The person's move. A foul is refused, where a referee would end the game.
    pub fn play(&mut self, point: Point) -> Result<()> {
        ensure!(self.end.is_none(), "the game is over");
        let is_foul = referee::judge(&self.position, point) == Verdict::Foul;
        ensure!(!is_foul, "{point} is forbidden to black");
        self.put_stone(point)
    }

    /// The engine's move, if it is its turn.
    pub fn reply(&mut self) -> Result<Option<Point>> {
        if self.end.is_some() || self.position.mover() == self.human {
            return Ok(None);
        }
        let mut style = Style::default();
        style.strength = strength(self.level);
        style.variety = Some(RandomState::new().hash_one(self.level));
        let point = self.think(style)?;
        self.put_stone(point).map(|()| Some(point))
    }

    /// The best move, at full strength whatever the level.
    pub fn hint(&mut self) -> Result<Point> {
        ensure!(self.end.is_none(), "the game is over");
        self.think(Style::default())
    }

    fn think(&mut self, style: Style) -> Result<Point> {
        // What a hint or a higher level has left in the hash table would lift a low level.
        if self.level < *LEVELS.end() {
            self.engine.clear();
        }
        let report = style.think(&mut self.engine, &self.position, &self.limits, |_| {});
        Ok(report.context("the board is full")?.best_move())
    }

    fn put_stone(&mut self, point: Point) -> Result<()> {
        let (mover, verdict) = (self.position.mover(), referee::judge(&self.position, point));
        self.position.play(point)?;
        let (rule, size) = (self.position.rule(), self.position.size());
        let is_drawn = self.position.moves().len() >= rule.stones_for_draw(size);
        let (winner, comment) = match verdict {
            Verdict::Five => (Some(mover), "five in a row"),
            Verdict::Foul => (Some(!mover), "black had to play a foul"),
            _ if is_drawn => (None, "there is too little room left"),
            _ => return Ok(()),
        };
        self.end =
            Some(End { winner, by_forfeit: verdict == Verdict::Foul, comment: comment.into() });
        Ok(())
    }

    /// Goes back to before the person's last move.
    pub fn undo(&mut self) -> Result<()> {
        let is_own = |&point: &Point| self.position.stone(point) == Some(Stone::Live(self.human));
        let kept =
            self.position.moves().iter().rposition(is_own).context("you have not moved yet")?;
        while let [.., last] = self.position.moves()[kept..] {
            self.position.take_back(last)?;
        }
        self.end = None;
        Ok(())
    }

    pub fn restart(&mut self) {
        self.position = Position::new(self.position.rule(), self.position.size());
        self.end = None;
        // The next game must not replace the last one's file.
        self.saved.clear();
    }

    pub fn save(&mut self, path: &Path) -> Result<()> {
        let is_ours = self.saved.iter().any(|saved| saved == path);
        ensure!(
            is_ours || !path.exists(),
            "{} exists already: choose another name",
            path.display()
        );
        let mut game =
            Game::new(self.position.size(), Some(self.position.rule()), self.position.moves());
        game.players[self.human] = "Human".into();
        game.players[!self.human] = format!("Wuzi level {}", self.level);
        game.end = self.end.clone();
        let is_sgf =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sgf"));
        files::write(path, &if is_sgf { sgf::write(&game) } else { psq::write(&game) })?;
        self.saved.push(path.into());
        Ok(())
    }
}

/// Spreads the levels evenly over the engine's strengths.
fn strength(level: u8) -> u8 {
    let (step, steps) = (level - LEVELS.start(), LEVELS.end() - LEVELS.start());
    (u32::from(step) * u32::from(Style::FULL_STRENGTH) / u32::from(steps)) as u8
}
