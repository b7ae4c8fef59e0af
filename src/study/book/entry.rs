//! A position's row and its comment. Points here are in the key's orientation.

use anyhow::Result;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql, params};
use xxhash_rust::xxh3::xxh3_64;

use super::Book;
use crate::study::explorer::{Cursor, Estimate, Key, Outcome, merge_comments};
use crate::{Point, Score};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entry {
    pub moves: Vec<Point>,
    pub labels: Vec<(Point, String)>,
    pub evaluation: Option<Evaluation>,
    pub imported: Option<Outcome>,
    pub mark: Option<u8>,
}

/// The result of a search, which may be another program's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Evaluation {
    pub score: i16,
    pub bound: u8,
    pub depth: i16,
    pub nodes: i64,
}

impl Evaluation {
    pub const EXACT: u8 = 3;

    pub fn new(score: Score, depth: u32, nodes: u64) -> Self {
        Self { score: score.pack(0), bound: Self::EXACT, depth: depth as i16, nodes: nodes as i64 }
    }

    /// A mere bound is none, nor is the length of an imported result.
    pub fn estimate(self) -> Option<Estimate> {
        let is_estimate = self.bound == Self::EXACT && !Score::unpack(self.score, 0).is_proof();
        let (score, depth) = (Score::estimate(self.score.into()), self.depth.max(0) as u32);
        is_estimate.then_some(Estimate { score, depth, nodes: self.nodes as u64 })
    }

    fn rank(self) -> impl Ord {
        (self.bound == Self::EXACT, self.depth, self.nodes)
    }
}

impl Entry {
    pub fn add_move(&mut self, point: Point) {
        if !self.moves.contains(&point) {
            self.moves.push(point);
        }
    }

    /// A point that has a label keeps it.
    pub fn add_label(&mut self, point: Point, text: &str) {
        if !text.is_empty() && self.labels.iter().all(|(at, _)| *at != point) {
            self.labels.push((point, text.into()));
        }
    }

    /// The deeper search is kept. An imported result corrects another, or shortens it.
    pub fn merge(&mut self, other: &Self) {
        other.moves.iter().for_each(|&point| self.add_move(point));
        other.labels.iter().for_each(|(point, text)| self.add_label(*point, text));
        if other.evaluation.map(Evaluation::rank) > self.evaluation.map(Evaluation::rank) {
            self.evaluation = other.evaluation;
        }
        let is_news = |new: &Outcome| self.imported.is_none_or(|old| !old.is_shorter_than(*new));
        self.imported = other.imported.filter(is_news).or(self.imported);
        self.mark = other.mark.or(self.mark);
    }
}

impl TryFrom<&Row<'_>> for Entry {
    type Error = rusqlite::Error;

    fn try_from(row: &Row) -> rusqlite::Result<Self> {
        let blob = |column| Ok::<_, Self::Error>(row.get_ref(column)?.as_blob().unwrap_or(&[]));
        let point = |&[x, y]: &[u8; 2]| Point::new(x.into(), y.into());
        let moves = blob(0)?.as_chunks().0.iter().filter_map(point).collect();
        let (mut labels, mut rest) = (Vec::new(), blob(1)?);
        while let Some((at, tail)) = rest.split_first_chunk() {
            let text = tail.split(|&byte| byte == 0).next().unwrap_or_default();
            labels.extend(point(at).map(|at| (at, String::from_utf8_lossy(text).into())));
            rest = tail.get(text.len() + 1..).unwrap_or_default();
        }
        let evaluation = match row.get(2)? {
            Some(score) => Some(Evaluation {
                score,
                bound: row.get(3)?,
                depth: row.get(4)?,
                nodes: row.get(5)?,
            }),
            None => None,
        };
        let (result, plies) = (row.get::<_, Option<i8>>(6)?, row.get(7)?);
        let imported = result.map(|result| outcome_from((result, plies)));
        Ok(Self { moves, labels, evaluation, imported, mark: row.get(8)? })
    }
}

pub(super) fn outcome_from((result, plies): (i8, Option<u16>)) -> Outcome {
    match result {
        1.. => Outcome::Win(plies),
        0 => Outcome::Draw,
        _ => Outcome::Loss(plies),
    }
}

pub(super) fn result_code(outcome: Outcome) -> i8 {
    i8::from(outcome.is_win()) - i8::from(outcome.is_loss())
}

impl ToSql for Key {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        self.0[..].to_sql(assign)
    }
}

impl FromSql for Key {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Ok(Self(value.as_blob()?.into()))
    }
}

impl Key {
    pub(super) fn hash(&self) -> i64 {
        xxh3_64(&self.0) as i64
    }
}

impl Book {
    pub(super) fn entry(&self, key: &Key) -> Result<Option<Entry>> {
        let sql = "SELECT moves, labels, score, bound, depth, nodes, imported_result,
                   imported_plies, mark FROM position WHERE key = ?";
        self.row(sql, [key])
    }

    /// Whether it has a row, or a game has reached it.
    pub(super) fn knows(&self, key: &Key) -> Result<bool> {
        Ok(self.has_row("SELECT 1 FROM position WHERE key = ?", [key])?
            || self.has_row("SELECT 1 FROM visit WHERE hash = ?", [key.hash()])?)
    }

    /// Merges an entry into the book's, and says whether the position had none.
    pub(super) fn merge(&self, key: &Key, entry: &Entry) -> Result<bool> {
        let sql = "INSERT OR IGNORE INTO position VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let is_new = self.insert(sql, key, entry)?;
        if !is_new && *entry != Entry::default() {
            self.update(key, |old| old.merge(entry))?;
        }
        Ok(is_new)
    }

    /// Changes a position's entry, which is made if there is none.
    pub(super) fn update(&self, key: &Key, change: impl FnOnce(&mut Entry)) -> Result<()> {
        let old = self.entry(key)?;
        let mut entry = old.clone().unwrap_or_default();
        change(&mut entry);
        if old.as_ref() != Some(&entry) {
            self.insert(
                "REPLACE INTO position VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                key,
                &entry,
            )?;
        }
        Ok(())
    }

    fn insert(&self, sql: &str, key: &Key, entry: &Entry) -> Result<bool> {
        let bytes = |point: &Point| [point.x() as u8, point.y() as u8];
        let moves: Vec<u8> = entry.moves.iter().flat_map(bytes).collect();
        let mut labels = Vec::new();
        for (point, text) in &entry.labels {
            labels.extend(bytes(point).into_iter().chain(text.bytes().filter(|&it| it != 0)));
            labels.push(0);
        }
        let [moves, labels] = [moves, labels].map(|blob| Some(blob).filter(|it| !it.is_empty()));
        let Entry { evaluation, imported, mark, .. } = entry;
        let values = params![
            key,
            moves,
            labels,
            evaluation.map(|it| it.score),
            evaluation.map(|it| it.bound),
            evaluation.map(|it| it.depth),
            evaluation.map(|it| it.nodes),
            imported.map(result_code),
            imported.and_then(Outcome::plies),
            mark,
        ];
        Ok(self.run(sql, values)? > 0)
    }

    /// Adds a move to a position, and the position after it. The point is the cursor's, and empty.
    pub(super) fn link(&self, cursor: &mut Cursor, point: Point) -> Result<()> {
        let canonical = cursor.canonical();
        self.update(&canonical.key, |entry| entry.add_move(canonical.stored(point)))?;
        self.merge(&cursor.after(point, |next| next.canonical().key), &Entry::default()).map(drop)
    }

    pub(super) fn comment(&self, key: &Key) -> Result<String> {
        let row = self.row("SELECT text FROM comment WHERE key = ?", [key])?;
        Ok(row.map_or(String::new(), |(text,)| text))
    }

    pub(super) fn replace_comment(&self, key: &Key, text: &str) -> Result<()> {
        match text {
            "" => self.run("DELETE FROM comment WHERE key = ?", [key]),
            _ => self.run("REPLACE INTO comment VALUES (?, ?)", params![key, text]),
        }
        .map(drop)
    }

    /// Puts comments after the one that a position has.
    pub(super) fn add_comments(&self, key: &Key, comments: &[String]) -> Result<()> {
        let old = self.comment(key)?;
        let text = merge_comments(&old, comments.iter().map(String::as_str));
        if text == old { Ok(()) } else { self.replace_comment(key, &text) }
    }
}
