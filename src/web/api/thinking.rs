//! The requests that make the engine think.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::{Course, Place, findings, lapse, opening};
use crate::engine::solver::{Kind, Question};
use crate::{Engine, Game, Limits, Settings, Stop, Style, review};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Every search has a deadline, since in WebAssembly only a look at the clock can hear a stop.
const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_LINES: usize = 32;

#[derive(Deserialize)]
struct Effort {
    time_ms: Option<u64>,
    nodes: Option<u64>,
}

#[derive(Deserialize)]
struct Level {
    strength: Option<u8>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Analyse {
    position: Place,
    #[serde(flatten)]
    effort: Effort,
    #[serde(default)]
    lines: usize,
}

#[derive(Deserialize)]
pub(super) struct Move {
    position: Place,
    #[serde(flatten)]
    effort: Effort,
    #[serde(flatten)]
    level: Level,
    /// In percent.
    #[serde(default)]
    lapses: u8,
}

#[derive(Deserialize)]
pub(super) struct Decide {
    opening: Course,
    #[serde(flatten)]
    effort: Effort,
    #[serde(flatten)]
    level: Level,
}

#[derive(Deserialize)]
pub(super) struct Solve {
    position: Place,
    #[serde(flatten)]
    effort: Effort,
    #[serde(with = "By")]
    by: Kind,
    #[serde(default)]
    shortest: bool,
}

#[derive(Deserialize)]
#[serde(remote = "Kind", rename_all = "lowercase")]
enum By {
    Fours,
    Threats,
    Any,
}

#[derive(Deserialize)]
pub(super) struct Review {
    position: Place,
    #[serde(flatten)]
    effort: Effort,
    /// Only this many moves at the end are judged.
    last: Option<usize>,
}

impl Effort {
    fn limits(&self, stop: &Stop) -> Limits {
        let default = if self.nodes.is_some() { MAX_TIME } else { DEFAULT_TIME };
        Limits {
            turn_time: Some(self.time_ms.map_or(default, Duration::from_millis).min(MAX_TIME)),
            nodes: self.nodes,
            // People play on to a full board.
            draw_after: Some(usize::MAX),
            stop: stop.clone(),
            ..Limits::default()
        }
    }
}

pub(super) struct Thinker(Engine);

impl Thinker {
    pub fn new(settings: Settings) -> Self {
        let mut engine = Engine::new();
        engine.configure(settings);
        Self(engine)
    }

    pub fn analyse(
        &mut self,
        request: &Analyse,
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value> {
        ensure!(request.lines <= MAX_LINES, "more than the limit of {MAX_LINES} lines");
        let (game, notation) = request.position.open_game()?;
        let limits =
            Limits { lines: request.lines, needs_score: true, ..request.effort.limits(stop) };
        let show = |report: &_| findings::analysis(report, notation);
        let report = self.0.think(game.position(), &limits, |report| progress(show(report)));
        Ok(show(&report.context("the board is full")?))
    }

    pub fn choose_move(&mut self, request: &Move, stop: &Stop) -> Result<Value> {
        let (game, notation) = request.position.open_game()?;
        let (position, limits) = (game.position(), request.effort.limits(stop));
        let chance = (request.lapses, request.level.seed.unwrap_or(0));
        let report = self.play(&request.level, |style, engine| {
            let mut think =
                |position: &_, limits: &_| style.think(engine, position, limits, |_| {});
            lapse::overlook(position, &limits, chance, &mut think)
                .or_else(|| think(position, &limits))
        })?;
        Ok(findings::analysis(&report.context("the board is full")?, notation))
    }

    pub fn decide(&mut self, request: &Decide, stop: &Stop) -> Result<Value> {
        let (opening, limits) = (request.opening.opening()?, request.effort.limits(stop));
        ensure!(opening.turn().is_some(), "the opening is over");
        self.play(&request.level, |style, engine| {
            opening::words(&style.decide(engine, &opening, &limits))
        })
    }

    fn play<T>(
        &mut self,
        level: &Level,
        choose: impl FnOnce(Style, &mut Engine) -> T,
    ) -> Result<T> {
        let strength = level.strength.unwrap_or(Style::FULL_STRENGTH);
        ensure!(strength <= Style::FULL_STRENGTH, "a strength is from 0 to 100");
        // What analysis has left in the hash table would lift a low level.
        let engine = if strength < Style::FULL_STRENGTH { &mut Engine::new() } else { &mut self.0 };
        Ok(choose(Style { strength, variety: level.seed }, engine))
    }

    pub fn solve(&self, request: &Solve, stop: &Stop) -> Result<Value> {
        let (game, notation) = request.position.open_game()?;
        let question = Question { by: request.by, shortest: request.shortest, all: false };
        let solution = self.0.solve(game.position(), &question, &request.effort.limits(stop));
        Ok(findings::solution(&solution, notation))
    }

    pub fn review(
        &mut self,
        request: &Review,
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value> {
        let (game, notation) = request.position.game()?;
        let game = tail(game, request.last.unwrap_or(usize::MAX))?;
        let show = |review: &_| findings::review(review, notation);
        let limits = request.effort.limits(stop);
        Ok(show(&review::review(&mut self.0, &game, &limits, |review| progress(show(review)))))
    }
}

/// The game with all but its last moves as a diagram.
fn tail(mut game: Game, count: usize) -> Result<Game> {
    let undone: Vec<_> = std::iter::from_fn(|| game.undo()).take(count).collect();
    let mut tail = Game::from_position(game.position().clone());
    tail.set_draw_at(usize::MAX);
    for played in undone.iter().rev() {
        match played.point {
            Some(point) => _ = tail.play(point)?,
            None => tail.pass()?,
        }
    }
    Ok(tail)
}
