//! The requests that make an engine search.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::engines::{Engines, Job};
use super::opening::Course;
use super::place::Place;
use super::study::StoredReview;
use super::tree::Tree;
use super::{explorer, failure, findings};
use crate::engine::solver::{Kind, Question};
use crate::opening::OpeningRule;
use crate::{
    Advice, Game, Level, Limits, Notation, Opponent, Point, Position, Rows, Stop, Style,
    barred_moves, mirror_images, preparation, review,
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Every search has a deadline, since in WebAssembly only a look at the clock can hear a stop.
const MAX_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_LINES: usize = 32;

#[derive(Deserialize)]
pub(super) struct Effort {
    time_ms: Option<u64>,
    nodes: Option<u64>,
}

#[derive(Deserialize)]
struct Skill {
    level: Option<u8>,
    strength: Option<u8>,
    #[serde(default, rename = "lapses")]
    blunder_chance: u8,
    seed: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Analyse {
    position: Place,
    #[serde(flatten)]
    effort: Effort,
    #[serde(default)]
    lines: usize,
    #[serde(default)]
    distinct: bool,
}

/// An analysis of some of the first moves. The book takes none of these.
#[derive(Deserialize)]
pub(super) struct Restricted {
    #[serde(flatten)]
    analysis: Analyse,
    #[serde(default)]
    exclude: Vec<Point>,
    #[serde(default)]
    only: Vec<Point>,
}

#[derive(Deserialize)]
pub(super) struct Move {
    position: Place,
    #[serde(flatten)]
    effort: Effort,
    #[serde(flatten)]
    skill: Skill,
}

#[derive(Deserialize)]
pub(super) struct Decide {
    opening: Course,
    #[serde(flatten)]
    effort: Effort,
    #[serde(flatten)]
    skill: Skill,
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
    max_steps: Option<usize>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Kind", rename_all = "lowercase")]
pub(super) enum By {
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

#[derive(Deserialize)]
pub(super) struct Judge {
    record: Tree,
    #[serde(flatten)]
    effort: Effort,
}

#[derive(Deserialize)]
pub(super) struct Prepare {
    position: Place,
    opening_rule: OpeningRule,
    #[serde(flatten)]
    effort: Effort,
}

impl Effort {
    pub fn limits(&self, stop: &Stop) -> Limits {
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

impl Analyse {
    pub fn start(&self, stop: &Stop) -> Result<(Game, Notation, Limits)> {
        ensure!(self.lines <= MAX_LINES, failure::too_many_lines(MAX_LINES));
        let (game, notation) = self.position.open_game()?;
        let limits = Limits {
            lines: self.lines,
            needs_score: true,
            excluded: if self.distinct { mirror_images(game.position()) } else { Vec::new() },
            ..self.effort.limits(stop)
        };
        Ok((game, notation, limits))
    }
}

impl Skill {
    fn opponent(&self) -> Result<Opponent> {
        if let Some(number) = self.level {
            return Ok(Level::new(number).with_context(failure::bad_level)?.opponent(self.seed));
        }
        let strength = self.strength.unwrap_or(Style::FULL_STRENGTH);
        ensure!(strength <= Style::FULL_STRENGTH, failure::bad_strength());
        let style = Style { strength, variety: self.seed };
        Ok(Opponent { style, blunder_chance: self.blunder_chance })
    }
}

/// Answers one request.
pub(super) struct Searcher<'a> {
    pub engines: &'a Engines,
    pub stop: &'a Stop,
    pub send: &'a mut dyn FnMut(String),
}

pub(super) fn progress(value: Value) -> String {
    format!(r#"{{"progress":{value}}}"#)
}

impl Searcher<'_> {
    pub fn analyse(self, request: &Restricted) -> Result<Value> {
        let (game, notation, mut limits) = request.analysis.start(self.stop)?;
        let [exclude, only] = [&request.exclude, &request.only]
            .map(|names| Vec::from_iter(names.iter().map(|&name| notation.flip(name))));
        if !exclude.is_empty() || !only.is_empty() {
            let barred = barred_moves(game.position(), &exclude, &only);
            limits.excluded = barred.with_context(failure::no_move_left)?;
        }
        let show = |report: &_| findings::analysis(report, notation);
        let report = self.engines.with(Job::Analysis, self.stop, |engine| {
            engine.think(game.position(), &limits, |report| (self.send)(progress(show(report))))
        })?;
        Ok(show(&report.with_context(failure::game_over)?))
    }

    pub fn choose_move(self, request: &Move) -> Result<Value> {
        let (game, notation) = request.position.open_game()?;
        let (opponent, limits) = (request.skill.opponent()?, request.effort.limits(self.stop));
        let think = |engine: &mut _| opponent.think(engine, game.position(), &limits);
        let report = self.engines.with(Job::Other, self.stop, think)?;
        Ok(findings::analysis(&report.with_context(failure::game_over)?, notation))
    }

    pub fn decide(self, request: &Decide) -> Result<Value> {
        let (opening, limits) = (request.opening.opening()?, request.effort.limits(self.stop));
        ensure!(opening.turn().is_some(), failure::opening_over());
        let opponent = request.skill.opponent()?;
        let decide = |engine: &mut _| json!(opponent.decide(engine, &opening, &limits));
        self.engines.with(Job::Other, self.stop, decide)
    }

    pub fn solve(self, request: &Solve) -> Result<Value> {
        let (game, notation) = request.position.open_game()?;
        let question =
            Question { by: request.by, shortest: request.shortest, ..Question::default() };
        // The proof is sent before the next solve may start, as it can be large.
        self.engines.with(Job::Solve, self.stop, |engine| {
            // The solver has no use for the hash table, and needs the room.
            engine.clear();
            let limits = request.effort.limits(self.stop);
            let solution = engine.solve(game.position(), &question, &limits);
            if let Some(proof) = solution.answer.proof() {
                let max_steps = request.max_steps.unwrap_or(usize::MAX);
                findings::send_steps(proof, max_steps, notation, self.send);
            }
            findings::solution(&solution, notation)
        })
    }

    pub fn review(self, request: &Review) -> Result<Value> {
        let (game, notation) = (request.position.game()?, request.position.notation()?);
        let game = tail(game, request.last.unwrap_or(usize::MAX))?;
        let show = |review: &_| findings::review(review, notation);
        let limits = request.effort.limits(self.stop);
        self.engines.with(Job::Other, self.stop, |engine| {
            show(&review::review(engine, &game, &limits, |it| (self.send)(progress(show(it)))))
        })
    }

    pub fn prepare(
        self,
        request: &Prepare,
        advise: &mut dyn FnMut(&Position) -> Result<Advice>,
    ) -> Result<Value> {
        let (game, notation) = request.position.open_game()?;
        let (rule, limits) = (request.opening_rule, request.effort.limits(self.stop));
        let show = |preparation: &_| explorer::preparation(preparation, notation);
        let mut report = |preparation: &_| (self.send)(progress(show(preparation)));
        let prepare = |engine: &mut _| {
            preparation::prepare(engine, rule, game.position(), &limits, advise, &mut report)
        };
        Ok(show(&self.engines.with(Job::Analysis, self.stop, prepare)??))
    }

    pub fn judge(self, request: Judge) -> Result<Value> {
        let record = request.record.into_record()?;
        let line = (&record, &record.main_line()[..]);
        let limits = Limits { draw_after: None, ..request.effort.limits(self.stop) };
        let show = |review: &_| json!(StoredReview::of(review));
        let report = |review: &_| (self.send)(progress(show(review)));
        let judge =
            |engine: &mut _| review::review_line(engine, line, Rows::Bottom, None, &limits, report);
        Ok(show(&self.engines.with(Job::Other, self.stop, judge)??))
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
