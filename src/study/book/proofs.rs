//! Proved results, and backing them up to the positions before them.
//!
//! A move that loses to a static win needs no proof of its own, so a position is lost once the book
//! has refuted every other legal move.

use anyhow::Result;
use rusqlite::params;

use super::Book;
use super::entry::{Entry, outcome_from, result_code};
use crate::engine::solver::Answer;
use crate::game::{Board, Threat};
use crate::referee::{self, Verdict};
use crate::study::explorer::{Cursor, Key, Outcome};
use crate::{Line, Point, Position};

/// What the board alone says of a position in which the game goes on.
pub(super) struct Statics(Board);

impl Statics {
    /// There are none if the game is over.
    pub fn new(position: &Position) -> Option<Self> {
        let has_room = position.moves().len() < position.size().area();
        (has_room && !has_five(position)).then(|| Self(Board::drawn_at(position, usize::MAX)))
    }

    pub fn win(&mut self) -> Option<(Point, Outcome)> {
        self.0.static_win().map(|win| (win.point, Outcome::Win(Some(win.plies as u16))))
    }

    /// The outcome of a move on an empty point. A foul counts as a loss to the next move.
    pub fn of_move(&mut self, point: Point) -> Option<Outcome> {
        let (mover, board) = (self.0.mover(), &mut self.0);
        if board.threat(point, mover) == Threat::Five {
            return Some(Outcome::Win(Some(1)));
        }
        if board.is_foul(point, mover) {
            return Some(Outcome::Loss(Some(2)));
        }
        if board.plies_left() == 1 {
            return Some(Outcome::Draw);
        }
        board.play(point);
        let win = board.static_win();
        board.undo();
        win.map(|win| Outcome::Loss(Some(win.plies as u16 + 1)))
    }
}

fn has_five(position: &Position) -> bool {
    position.moves().iter().any(|&stone| referee::five_through(position, stone).is_some())
}

impl Book {
    pub(super) fn proof(&self, key: &Key) -> Result<Option<Outcome>> {
        Ok(self.row("SELECT result, plies FROM proof WHERE key = ?", [key])?.map(outcome_from))
    }

    pub(super) fn has_proofs(&self) -> Result<bool> {
        self.has_row("SELECT 1 FROM proof", [])
    }

    /// What is proved of a move on an empty point, for its player.
    pub(super) fn proof_of_move(
        &self,
        cursor: &mut Cursor,
        statics: &mut Statics,
        point: Point,
    ) -> Result<Option<Outcome>> {
        if let Some(outcome) = statics.of_move(point) {
            return Ok(Some(outcome));
        }
        Ok(self.proof(&cursor.after(point, |next| next.canonical().key))?.map(Outcome::before))
    }

    /// What follows from the outcomes of the moves. With `sees_wins` false, the caller knows of no
    /// move that wins, so this gives up at the first one that is open.
    pub(super) fn deduce(&self, cursor: &mut Cursor, sees_wins: bool) -> Result<Option<Outcome>> {
        let Some(mut statics) = Statics::new(cursor.position()) else { return Ok(None) };
        let (mut best, mut is_open) = (statics.win().map(|(_, win)| win), false);
        for point in Vec::from_iter(cursor.position().empty_points()) {
            let outcome = self.proof_of_move(cursor, &mut statics, point)?;
            best = best.into_iter().chain(outcome).max_by_key(|outcome| outcome.score());
            is_open |= outcome.is_none();
            if is_open && !sees_wins {
                break;
            }
        }
        Ok(best.filter(|best| best.is_win() || !is_open))
    }

    /// Notes a proved result, and all that follows from it.
    pub(super) fn prove(&self, key: &Key, outcome: Outcome) -> Result<()> {
        if self.note_proof(key, outcome)? { self.back_up(key.clone()) } else { Ok(()) }
    }

    /// Adds a move, with what it is proved to bring its player.
    pub(super) fn prove_move(
        &self,
        cursor: &mut Cursor,
        point: Point,
        outcome: Outcome,
    ) -> Result<()> {
        let verdict = referee::judge(cursor.position(), point);
        if matches!(verdict, Verdict::Legal | Verdict::Five) {
            self.link(cursor, point)?;
        }
        if verdict == Verdict::Legal {
            self.prove(&cursor.after(point, |next| next.canonical().key), outcome.after())?;
        }
        if outcome.is_win() { self.prove(&cursor.canonical().key, outcome) } else { Ok(()) }
    }

    /// Notes the solver's answer, with its winning move or longest defence.
    pub(super) fn add_answer(&self, cursor: &mut Cursor, answer: &Answer) -> Result<()> {
        if let Answer::Draw = answer {
            self.prove(&cursor.canonical().key, Outcome::Draw)?;
        }
        let Some(line) = Line::proved(answer) else { return Ok(()) };
        let Some(outcome) = Outcome::of(line.score) else { return Ok(()) };
        self.prove(&cursor.canonical().key, outcome)?;
        self.prove_move(cursor, line.moves[0], outcome)
    }

    /// Says whether it was news.
    fn note_proof(&self, key: &Key, outcome: Outcome) -> Result<bool> {
        let is_news = self.proof(key)?.is_none_or(|old| outcome.is_shorter_than(old));
        if is_news {
            self.merge(key, &Entry::default())?;
            let values = params![key, result_code(outcome), outcome.plies()];
            self.run("REPLACE INTO proof VALUES (?, ?, ?)", values)?;
        }
        Ok(is_news)
    }

    /// Passes a position's proof to every position of the book that has a move to it, and so on.
    pub(super) fn back_up(&self, key: Key) -> Result<()> {
        let mut waiting = vec![key];
        while let Some(key) = waiting.pop() {
            let Some(outcome) = self.proof(&key)?.map(Outcome::before) else { continue };
            self.for_each_parent(&key, |parent, point| {
                // The same stones can come about in an order that needs a foul.
                let position = parent.position();
                if referee::judge(position, point) != Verdict::Legal || has_five(position) {
                    return Ok(());
                }
                let key = parent.canonical().key;
                let found =
                    if outcome.is_win() { Some(outcome) } else { self.deduce(parent, false)? };
                if let Some(found) = found
                    && self.note_proof(&key, found)?
                {
                    waiting.push(key);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Visits each position of the book that one stone turns into this one, with that stone.
    pub(super) fn for_each_parent(
        &self,
        key: &Key,
        mut visit: impl FnMut(&mut Cursor, Point) -> Result<()>,
    ) -> Result<()> {
        let position = key.position()?;
        let mut cursor = Cursor::new(&position);
        position.stones(!position.mover()).into_iter().try_for_each(|point| {
            cursor.before(point, |parent| {
                if self.knows(&parent.canonical().key)? { visit(parent, point) } else { Ok(()) }
            })
        })
    }
}
