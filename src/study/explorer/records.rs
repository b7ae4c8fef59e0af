//! Exploring records that are in memory. It needs no index, as a line is left at its first stone
//! that the position lacks.

use std::collections::{BTreeMap, HashSet};

use super::{Canonical, Cursor, Event, GameFilter, KnownMove, ListedGame, Overview, Tally};
use crate::record::{GameResult, NodeId, Record, sgf};
use crate::{Point, Position, Rows};

/// What the records have at a position. Those of a library are no games.
pub fn explore(
    records: &[Record],
    is_library: bool,
    position: &Position,
    filter: GameFilter,
) -> Overview {
    let names = records.iter().flat_map(|record| &record.header.players).map(String::as_str);
    let names = filter.choose(names).map(HashSet::<_>::from_iter);
    let is_wanted = |record: &Record| {
        let header = &record.header;
        let has_player = |names: &HashSet<_>| header.players.iter().any(|it| names.contains(&**it));
        (header.rule.unwrap_or_default(), header.size) == (position.rule(), position.size())
            && names.as_ref().is_none_or(has_player)
    };

    let target = Cursor::new(position);
    let mut explorer = Explorer {
        canonical: target.canonical(),
        target,
        moves: BTreeMap::new(),
        labels: BTreeMap::new(),
        comments: Vec::new(),
    };
    let mut cursor = Cursor::new(&Position::new(position.rule(), position.size()));
    let mut overview = Overview::default();
    for (record, id) in records.iter().zip(0..).filter(|(record, _)| is_wanted(record)) {
        if explorer.visit(&mut cursor, record, true).is_some()
            && !is_library
            && is_game(record)
            && let Some(next) = explorer.visit(&mut cursor, record, false)
        {
            let result = result_of(record);
            let tally = Tally::of(result.as_ref(), 1);
            overview.tally += tally;
            next.inspect(|&stored| *explorer.moves.entry(stored).or_default() += tally);
            if overview.games.len() < filter.listed {
                let header = record.header.clone();
                let (players, event, date) = (header.players, header.event, header.date);
                let next = next.map(|stored| explorer.canonical.point(stored));
                overview.games.push(ListedGame { id, players, event, date, result, next });
            }
        }
    }
    explorer.finish(overview)
}

/// Its points are as the key has them.
struct Explorer<'a> {
    target: Cursor,
    canonical: Canonical,
    moves: BTreeMap<Point, Tally>,
    labels: BTreeMap<Point, &'a str>,
    comments: Vec<&'a str>,
}

impl<'a> Explorer<'a> {
    /// Notes what the record has at the position. If it gets there, this gives the next move.
    fn visit(
        &mut self,
        cursor: &mut Cursor,
        record: &'a Record,
        has_variations: bool,
    ) -> Option<Option<Point>> {
        let (stones, mut next) = (self.target.position().moves().len(), None);
        cursor.walk(record, has_variations, |cursor, event| {
            let is_full = cursor.position().moves().len() == stones;
            let here =
                is_full.then(|| cursor.canonical()).filter(|it| it.key == self.canonical.key);
            match (event, here) {
                (Event::Move(point), Some(here)) => {
                    self.moves.entry(here.stored(point)).or_default();
                    next = Some(Some(here.stored(point)));
                    false
                }
                (Event::Node { node, .. }, Some(here)) => {
                    let notes = record.notes(node);
                    self.comments.extend(Some(&*notes.comment).filter(|it| !it.is_empty()));
                    for (point, text) in &notes.labels {
                        self.labels.entry(here.stored(*point)).or_insert(text);
                    }
                    next.get_or_insert(None);
                    true
                }
                _ => cursor.leads_to(&self.target),
            }
        });
        next
    }

    fn finish(self, mut overview: Overview) -> Overview {
        for (stored, tally) in self.moves {
            let points = self.canonical.points(stored);
            overview.moves.push(KnownMove { points, tally, ..KnownMove::default() });
        }
        for (stored, text) in self.labels {
            overview
                .labels
                .extend(self.canonical.points(stored).iter().map(|&at| (at, text.into())));
        }
        overview.comment = merge_comments("", self.comments);
        overview.sort();
        overview
    }
}

impl Record {
    /// The start of the main line, up to where it has this position in any orientation.
    pub(crate) fn line_to(&self, position: &Position) -> Option<Vec<NodeId>> {
        let (key, mut line, mut is_found) = (Cursor::new(position).canonical().key, vec![], false);
        let mut cursor = Cursor::new(&Position::new(position.rule(), self.header.size));
        cursor.walk(self, false, |cursor, event| {
            if let Event::Node { node, .. } = event {
                line.push(node);
            }
            is_found = cursor.canonical().key == key;
            !is_found
        });
        is_found.then_some(line)
    }
}

/// Whether the main line counts as a game. That of a tree without players or a result does not.
pub(crate) fn is_game(record: &Record) -> bool {
    let header = &record.header;
    let is_named = header.result.is_some() || header.players.iter().any(|name| !name.is_empty());
    let is_exported = record.notes(NodeId::ROOT).other.iter().any(|(name, _)| name == sgf::TREE);
    record.walk().any(|node| record.played(node).is_some())
        && (is_named || (record.line_count() == 1 && !is_exported))
}

/// The result that a game's record gives, or else the one on its board.
pub fn result_of(record: &Record) -> Option<GameResult> {
    let on_the_board = || record.replay(&record.main_line(), Rows::Top).ok()?.game.ending();
    record.header.result.clone().or_else(|| on_the_board().map(Into::into))
}

/// A comment with others after it, except those that have no new line.
pub(crate) fn merge_comments<'a>(old: &'a str, more: impl IntoIterator<Item = &'a str>) -> String {
    let (mut text, mut lines) = (old.to_owned(), HashSet::<_>::from_iter(old.lines()));
    lines.insert("");
    for comment in more {
        // A comment that went out in a file may come back with more at its end.
        let rest = comment.strip_prefix(&text).and_then(|rest| rest.strip_prefix('\n'));
        let (comment, known) = (rest.unwrap_or(comment), lines.len());
        lines.extend(comment.lines());
        if lines.len() > known {
            text.extend([if text.is_empty() { "" } else { "\n" }, comment]);
        }
    }
    text
}
