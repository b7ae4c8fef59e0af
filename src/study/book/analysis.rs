//! Keeping searches, and giving them back.

use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::params;
use serde_json::json;

use super::Book;
use super::entry::{Entry, Evaluation};
use crate::engine::player::{Advice, KnownScore};
use crate::referee::{self, Verdict};
use crate::study::explorer::{Cursor, GameFilter, KnownMove, Outcome};
use crate::{Game, Line, Point, Position, Report, Score};

type StoredLine = (i16, Vec<(usize, usize)>);

impl Book {
    /// Keeps an analysis with this many lines, and the moves that led to its position. A deeper
    /// one stays. `is_loss_proved` says that a losing score holds for every legal move.
    pub fn remember(
        &self,
        game: &Game,
        report: &Report,
        lines: usize,
        is_loss_proved: bool,
    ) -> Result<()> {
        if report.depth == 0 {
            return Ok(());
        }
        let mut cursor = Cursor::new(game.position());
        let (canonical, size) = (cursor.canonical(), game.position().size());
        let stored = |line: &Line| -> StoredLine {
            let images = line.moves.iter().map(|&point| canonical.symmetry().image(point, size));
            (line.score.pack(0), images.map(|point| (point.x(), point.y())).collect())
        };
        let text = json!(Vec::from_iter(report.lines.iter().map(stored))).to_string();
        self.write(|| {
            self.link_game(game)?;
            self.add_lines(&mut cursor, report)?;
            self.add_score(&cursor, report, is_loss_proved)?;
            // A proof ends a search early, and is worth more than any depth.
            let sql = "INSERT INTO analysis VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
                SET depth = ?3, nodes = ?4, milliseconds = max(milliseconds, ?5), lines = ?6
                WHERE ?7 OR (?3, ?4) >= (depth, nodes)";
            let (nodes, time) = (report.nodes as i64, report.elapsed.as_millis() as i64);
            let is_proof = report.score().is_win() || (report.score().is_loss() && is_loss_proved);
            let values =
                params![canonical.key, lines as u32, report.depth, nodes, time, text, is_proof];
            self.run(sql, values).map(drop)
        })
    }

    /// The deepest analysis that has this many lines or more.
    pub fn recall(&self, position: &Position, lines: usize) -> Result<Option<Report>> {
        let canonical = Cursor::new(position).canonical();
        let sql = "SELECT depth, nodes, milliseconds, lines FROM analysis
                   WHERE key = ? AND line_count >= ? ORDER BY depth DESC";
        let row =
            self.read(|| self.row::<(u32, i64, i64, String)>(sql, (&canonical.key, lines as u32)));
        let Some((depth, nodes, time, text)) = row? else { return Ok(None) };
        let point =
            |(x, y)| Some(canonical.symmetry().inverse().image(Point::new(x, y)?, position.size()));
        let line = |(score, moves): StoredLine| {
            let moves = Vec::from_iter(moves.into_iter().map_while(point));
            position
                .is_empty(*moves.first()?)
                .then(|| Line { score: Score::unpack(score, 0), moves })
        };
        let stored: Vec<StoredLine> =
            serde_json::from_str(&text).context("an analysis is damaged")?;
        let lines = Vec::from_iter(stored.into_iter().filter_map(line).take(lines));
        Ok((!lines.is_empty()).then(|| Report {
            depth,
            selective_depth: depth,
            nodes: nodes as u64,
            elapsed: Duration::from_millis(time as u64),
            fours_ruled_out: false,
            lines,
        }))
    }

    /// What Wuzi has found of a position's moves. Nothing that was imported is among it.
    pub fn advice(&self, position: &Position) -> Result<Advice> {
        let overview = self.show(position, GameFilter::default())?;
        let known = |KnownMove { points, knowledge, .. }| match knowledge.proved {
            Some(outcome) => Some(KnownScore { points, score: outcome.score(), effort: None }),
            None => knowledge.estimate.filter(|it| it.nodes > 0).map(|it| KnownScore {
                points,
                score: it.score,
                effort: Some((it.depth, it.nodes)),
            }),
        };
        let is_lost = overview.knowledge.proved.is_some_and(Outcome::is_loss);
        Ok(Advice { moves: overview.moves.into_iter().filter_map(known).collect(), is_lost })
    }

    /// Adds the moves of a game since its last pass, but not the game.
    pub(super) fn link_game(&self, game: &Game) -> Result<()> {
        let mut earlier = game.clone();
        self.merge(&Cursor::new(game.position()).canonical().key, &Entry::default())?;
        let mut proved = Vec::new();
        loop {
            let key = Cursor::new(earlier.position()).canonical().key;
            proved.extend(self.proof(&key)?.map(|_| key));
            let Some(point) = earlier.undo().and_then(|played| played.point) else { break };
            self.link(&mut Cursor::new(earlier.position()), point)?;
        }
        proved.into_iter().try_for_each(|key| self.back_up(key))
    }

    /// Adds the first move of each line, with its score.
    pub(super) fn add_lines(&self, cursor: &mut Cursor, report: &Report) -> Result<()> {
        let nodes = report.nodes / report.lines.len() as u64;
        for Line { score, moves } in &report.lines {
            let verdict = referee::judge(cursor.position(), moves[0]);
            if !matches!(verdict, Verdict::Legal | Verdict::Five) {
                continue;
            }
            if let Some(outcome) = Outcome::of(*score) {
                self.prove_move(cursor, moves[0], outcome)?;
            } else {
                self.link(cursor, moves[0])?;
                let evaluation =
                    Some(Evaluation::new(-*score, report.depth.saturating_sub(1), nodes));
                let key = cursor.after(moves[0], |next| next.canonical().key);
                self.merge(&key, &Entry { evaluation, ..Entry::default() })?;
            }
        }
        Ok(())
    }

    /// Notes the score of a search that left out no move which might be best.
    pub(super) fn add_score(
        &self,
        cursor: &Cursor,
        report: &Report,
        is_loss_proved: bool,
    ) -> Result<()> {
        let key = cursor.canonical().key;
        match Outcome::of(report.score()) {
            Some(outcome) if outcome.is_win() || is_loss_proved => self.prove(&key, outcome),
            Some(_) => Ok(()),
            None => {
                let evaluation = Some(Evaluation::new(report.score(), report.depth, report.nodes));
                self.merge(&key, &Entry { evaluation, ..Entry::default() }).map(drop)
            }
        }
    }
}
