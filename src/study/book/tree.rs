//! The book as a tree: the moves that were added or played, from one position on.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::Result;

use super::Book;
use super::entry::Entry;
use crate::study::explorer::{Canonical, Cursor};
use crate::{Point, Position};

/// A position that a walk has come to.
pub(super) struct Visit<'a> {
    pub position: &'a Position,
    pub canonical: &'a Canonical,
    pub entry: &'a Entry,
    /// The moves from where the walk began.
    pub line: &'a [Point],
    /// Whether it has been here before. It then goes no further.
    pub is_repeat: bool,
}

/// Walks depth first, and through each position once.
pub(super) struct Walk<'a> {
    book: &'a Book,
    max_depth: usize,
    seen: HashSet<i64>,
    line: Vec<Point>,
}

impl<'a> Walk<'a> {
    pub fn new(book: &'a Book, max_depth: Option<usize>) -> Self {
        let max_depth = max_depth.unwrap_or(usize::MAX);
        Self { book, max_depth, seen: HashSet::new(), line: Vec::new() }
    }

    pub fn has_seen(&self, hash: i64) -> bool {
        self.seen.contains(&hash)
    }

    pub fn run(
        &mut self,
        cursor: &mut Cursor,
        visit: &mut dyn FnMut(Visit) -> Result<()>,
    ) -> Result<()> {
        let canonical = &cursor.canonical();
        let is_repeat = !self.seen.insert(canonical.key.hash());
        let entry = &self.book.entry(&canonical.key)?.unwrap_or_default();
        visit(Visit {
            position: cursor.position(),
            canonical,
            entry,
            line: &self.line,
            is_repeat,
        })?;
        if is_repeat || self.line.len() >= self.max_depth {
            return Ok(());
        }
        for point in self.book.added_moves(cursor.position(), canonical, entry)? {
            self.line.push(point);
            cursor.after(point, |next| self.run(next, visit))?;
            self.line.pop();
        }
        Ok(())
    }
}

impl Book {
    /// The moves that were added to a position, and then those of its games, the most played first.
    pub(super) fn added_moves(
        &self,
        position: &Position,
        canonical: &Canonical,
        entry: &Entry,
    ) -> Result<Vec<Point>> {
        let mut played = Vec::from_iter(self.tallies(&canonical.key, None)?);
        played.sort_by_key(|(_, tally)| Reverse(tally.games()));
        let played = played.into_iter().filter_map(|(stored, _)| stored);
        let stored =
            entry.moves.iter().copied().chain(played.filter(|it| !entry.moves.contains(it)));
        Ok(stored.map(|it| canonical.point(it)).filter(|&at| position.is_empty(at)).collect())
    }
}
