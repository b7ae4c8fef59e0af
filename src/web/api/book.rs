//! The requests about the server's book. Each opens it anew, so it is one file between them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::engines::Job;
use super::explorer::{self, Query};
use super::place::Place;
use super::search::{Analyse, Searcher, progress};
use super::study::Study;
use super::{failure, findings};
use crate::engine::player::LossWatch;
use crate::record::{Record, sgf};
use crate::study::book::{Book, Importer};
use crate::study::explorer::result_of;
use crate::{Advice, Line, Point, Report};

/// A position that was only stepped through is not worth a write to the disk.
const WORTH_KEEPING: Duration = Duration::from_millis(250);
/// An analysis that has had this many times the time that is asked for is only shown.
const DEEP_ENOUGH: u32 = 4;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Request {
    Show(Query),
    Game { id: u32, position: Place },
    Comment { position: Place, text: String, seen: String },
    Label { position: Place, point: Point, text: String },
    Add,
}

impl Request {
    pub fn answer(self, path: &Path, study: Result<&mut Study>) -> Result<Value> {
        let book = Book::create(path)?;
        match self {
            Self::Show(query) => {
                let overview = book.show(query.position.game()?.position(), query.filter())?;
                return Ok(explorer::overview(&overview, query.position.notation()?));
            }
            Self::Game { id, position } => {
                let game = position.game()?;
                let record = book.game(id, game.position())?;
                let path = Study::path_to(&record, game.position());
                return Ok(json!({ "sgf": sgf::write(&record), "path": path }));
            }
            Self::Comment { position, text, seen } => {
                book.set_comment(&position.game()?, &text, Some(&seen))?
            }
            Self::Label { position, point, text } => {
                book.set_label(&position.game()?, position.notation()?.flip(point), &text)?
            }
            Self::Add => {
                let (study, mut importer) = (study?, Importer::new(&book, |_| {})?);
                let is_analysis = study.is_library || is_a_bare_line(&study.records);
                let remarks = importer.add_records(&study.records, is_analysis)?;
                let added = importer.finish()?;
                return Ok(
                    json!({ "games": added.games, "positions": added.positions, "remarks": remarks }),
                );
            }
        }
        Ok(Value::Null)
    }
}

/// Moves that were tried on the board have neither players nor an end, and are no game.
fn is_a_bare_line(records: &[Record]) -> bool {
    matches!(records, [only] if only.header.players.concat().is_empty() && result_of(only).is_none())
}

/// An analysis that starts from the book's, and goes into it. The time that is asked for counts
/// from where that one ended. A book that fails costs no analysis, and its `fault` is in the result.
pub(super) fn deepen(searcher: Searcher, path: &Path, request: &Analyse) -> Result<Value> {
    let (game, notation, mut limits) = request.start(searcher.stop)?;
    let (position, count) = (game.position(), limits.lines.max(1));
    let recalled =
        Book::create(path).and_then(|it| Ok((it.recall(position, count)?, it.advice(position)?)));
    let mut fault = recalled.as_ref().err().map(|error| format!("{error:#}"));
    let (mut best, advice): (_, Advice) = recalled.unwrap_or_default();

    let (mirrors, refuted) = (limits.excluded.clone(), advice.refuted());
    let show =
        |report: &Report| findings::analysis(&advice.revise(report, count, &mirrors), notation);
    // Its moves may have been refuted since.
    let is_open = |line: &Line| !refuted.contains(&line.moves[0]);
    best.take_if(|stored| !stored.lines.iter().any(is_open));
    if let Some(stored) = &best {
        let is_proved = advice.is_lost || stored.score().is_win();
        let asked = limits.turn_time.unwrap_or_default();
        if is_proved || stored.elapsed > asked * DEEP_ENOUGH {
            return Ok(show(stored));
        }
        (searcher.send)(progress(show(stored)));
        limits.turn_time = Some(asked + stored.elapsed);
    }
    limits.excluded.extend(&refuted);

    let mut losses = LossWatch::default();
    let mut keep = |report: &Report, is_lost: bool| {
        if fault.is_none() {
            // The moves that were left out might last longer.
            let is_lost = is_lost && refuted.is_empty();
            let kept = Book::create(path).and_then(|it| it.remember(&game, report, count, is_lost));
            fault = kept.err().map(|error| format!("{error:#}"));
        }
    };
    let floor = best.as_ref().map_or(0, |stored| stored.depth);
    let last = searcher.engines.with(Job::Analysis, searcher.stop, |engine| {
        engine.think(position, &limits, |report| {
            losses.see(report);
            if report.depth >= floor || report.score().is_win() || losses.is_proved() {
                if report.elapsed >= WORTH_KEEPING {
                    keep(report, losses.is_proved());
                }
                let report =
                    best.insert(Report { depth: report.depth.max(floor), ..report.clone() });
                (searcher.send)(progress(show(report)));
            }
        })
    })?;
    if let Some(last) = last.filter(|it| it.elapsed < WORTH_KEEPING && !searcher.stop.is_raised()) {
        keep(&last, losses.is_proved());
    }
    let mut result = show(&best.with_context(failure::game_over)?);
    result["fault"] = fault.into();
    Ok(result)
}
