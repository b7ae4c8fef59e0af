//! The changes that a person makes by hand. None of them touches a game.

use std::collections::HashSet;

use anyhow::{Result, ensure};

use super::Book;
use crate::study::explorer::{Cursor, Key, Outcome, merge_comments};
use crate::{Game, Point};

impl Book {
    /// Replaces the comment on a game's position. If `seen` is given and the comment is no longer
    /// that, somebody else has written too, and both texts are kept.
    pub fn set_comment(&self, game: &Game, text: &str, seen: Option<&str>) -> Result<()> {
        let key = Cursor::new(game.position()).canonical().key;
        self.write(|| {
            let (old, text) = (self.comment(&key)?, text.trim_end());
            if text.is_empty() && old.is_empty() {
                return Ok(());
            }
            self.link_game(game)?;
            let kept = if seen.is_some_and(|seen| seen != old) { old.as_str() } else { "" };
            self.replace_comment(&key, &merge_comments(kept, [text]))
        })
    }

    /// Replaces the label on a point of a game's position, and adds the move there. An empty text
    /// only clears the label.
    pub fn set_label(&self, game: &Game, point: Point, text: &str) -> Result<()> {
        let (position, text) = (game.position(), text.trim());
        ensure!(position.size().contains(point), "the label is off the board");
        let mut cursor = Cursor::new(position);
        let canonical = cursor.canonical();
        self.write(|| {
            self.link_game(game)?;
            if !text.is_empty() && position.is_empty(point) && game.ending().is_none() {
                self.link(&mut cursor, point)?;
            }
            self.update(&canonical.key, |entry| {
                entry.labels.retain(|(at, _)| *at != canonical.stored(point));
                entry.add_label(canonical.stored(point), text);
            })
        })
    }

    /// Forgets a position, and the moves and labels that lead to it.
    pub(super) fn delete(&self, key: &Key) -> Result<()> {
        self.for_each_parent(key, |parent, point| self.unlink(parent, point))?;
        for table in ["position", "proof", "comment", "analysis", "growth"] {
            self.run(&format!("DELETE FROM {table} WHERE key = ?"), [key])?;
        }
        Ok(())
    }

    fn unlink(&self, cursor: &Cursor, point: Point) -> Result<()> {
        let canonical = cursor.canonical();
        if self.entry(&canonical.key)?.is_none() {
            return Ok(());
        }
        self.update(&canonical.key, |entry| {
            entry.moves.retain(|&at| at != canonical.stored(point));
            entry.labels.retain(|&(at, _)| at != canonical.stored(point));
        })
    }

    /// Deletes the moves whose outcome `is_doomed`, with all that only they lead to. With
    /// `is_recursive` it does the same below the others. It gives the number of positions.
    pub(super) fn delete_moves(
        &self,
        cursor: &mut Cursor,
        is_doomed: &dyn Fn(Option<Outcome>) -> bool,
        is_recursive: bool,
    ) -> Result<usize> {
        let (mut waiting, mut deleted) = (vec![(cursor.canonical().key, false)], 0);
        let mut seen = HashSet::new();
        while let Some((key, is_orphan)) = waiting.pop() {
            let mut cursor = Cursor::new(&key.position()?);
            let mut moves = self.entry(&key)?.unwrap_or_default().moves;
            moves.retain(|&point| cursor.position().is_empty(point));
            for point in moves {
                let next = cursor.after(point, |next| next.canonical().key);
                let outcome = self.proof(&next)?.or(self.entry(&next)?.and_then(|it| it.imported));
                if is_orphan || is_doomed(outcome.map(Outcome::before)) {
                    self.unlink(&cursor, point)?;
                    if !self.is_linked(&next)? {
                        waiting.push((next, true));
                    }
                } else if is_recursive && seen.insert(next.hash()) {
                    waiting.push((next, false));
                }
            }
            if is_orphan {
                self.delete(&key)?;
                deleted += 1;
            }
        }
        Ok(deleted)
    }

    /// Whether some position has a move to this one.
    fn is_linked(&self, key: &Key) -> Result<bool> {
        let mut is_linked = false;
        self.for_each_parent(key, |parent, point| {
            let canonical = parent.canonical();
            let moves = self.entry(&canonical.key)?.unwrap_or_default().moves;
            is_linked |= moves.contains(&canonical.stored(point));
            Ok(())
        })?;
        Ok(is_linked)
    }
}
