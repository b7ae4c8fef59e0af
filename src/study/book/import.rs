//! Adding records and databases, in bounded memory.
//!
//! What is read waits in a batch, which is stored in the order of its keys as one transaction. To
//! add anything a second time changes nothing, so an import that was cut short is simply run again.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::entry::Entry;
use super::export::parse_result_label;
use super::games::NewGame;
use super::{Book, SQLITE_SIGNATURE, rapfi, starts_with};
use crate::record::{Format, Parts, ReadOptions, Record};
use crate::study::explorer::{Cursor, Event, Key, Outcome, is_game};
use crate::{Point, Position, Rule};

const BATCH_BYTES: usize = 128 << 20;
/// About the memory that a position takes in a batch.
const ENTRY_BYTES: usize = 250;

#[derive(Clone, Copy, Default)]
pub struct ImportOptions {
    pub read: ReadOptions,
    /// In place of each record's own.
    pub rule: Option<Rule>,
}

/// What has been stored so far.
#[derive(Clone, Debug, Default)]
pub struct Added {
    /// New ones, without those that only games have reached.
    pub positions: usize,
    pub games: usize,
    /// The games that the book had already.
    pub repeated_games: usize,
}

pub struct Importer<'a> {
    book: &'a Book,
    batch: Batch,
    added: Added,
    has_proofs: bool,
    progress: Box<dyn FnMut(&Added) + 'a>,
    /// Whether the book could not be written, so that nothing more can be added.
    has_failed: bool,
}

#[derive(Default)]
struct Batch {
    entries: BTreeMap<Key, Entry>,
    comments: BTreeMap<Key, Vec<String>>,
    games: Vec<NewGame>,
    /// The positions of a database, which does not say what moves lead to them.
    unlinked: Vec<Key>,
    /// Those in which a line ends the game with its next move.
    endings: Vec<Key>,
    /// Those that were proved already, and may have new parents.
    proved: Vec<Key>,
    /// The memory of all but the entries.
    bytes: usize,
}

/// What a file had that could not be added.
#[derive(Default)]
struct Omissions {
    lines: usize,
    games: usize,
    first_cause: Option<String>,
}

impl<'a> Importer<'a> {
    /// `progress` is called after each batch. Nothing is sure to be stored before [`Self::finish`].
    pub fn new(book: &'a Book, progress: impl FnMut(&Added) + 'a) -> Result<Self> {
        let (batch, added, has_proofs) = (Batch::default(), Added::default(), book.has_proofs()?);
        Ok(Self { book, batch, added, has_proofs, progress: Box::new(progress), has_failed: false })
    }

    /// Adds a record file or a .db, and says what it has left out. A file that cannot be read to
    /// its end, or whose text is garbled, adds nothing.
    pub fn add_file(&mut self, path: &Path, options: &ImportOptions) -> Result<Vec<String>> {
        let name = || path.display().to_string();
        let is_book =
            self.book.is_at(path) || (path.is_file() && starts_with(path, SQLITE_SIGNATURE));
        ensure!(!is_book, "{}: to add a book, export it first", name());
        if rapfi::is_database(path) {
            return self.add_database(path, options).with_context(name);
        }
        let parts = Parts::read(path, &options.read)?;
        parts.for_each(&mut |record| record.check_text()).with_context(name)?;
        let (mut omissions, mut number) = (Omissions::default(), 0);
        let mut add = |mut record: Record| {
            record.header.rule = options.rule.or(record.header.rule);
            number += 1;
            self.add_part(&record, number, parts.format == Format::Lib, &mut omissions)
        };
        parts.for_each(&mut add).with_context(name)?;
        Ok(omissions.describe())
    }

    /// The same for records in memory. Those of a library are no games.
    pub fn add_records(&mut self, records: &[Record], is_library: bool) -> Result<Vec<String>> {
        let mut omissions = Omissions::default();
        for (record, number) in records.iter().zip(1..) {
            record.check_text()?;
            self.add_part(record, number, is_library, &mut omissions)?;
        }
        Ok(omissions.describe())
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn finish(mut self) -> Result<Added> {
        self.store()?;
        Ok(self.added)
    }

    fn add_part(
        &mut self,
        record: &Record,
        number: usize,
        is_library: bool,
        omissions: &mut Omissions,
    ) -> Result<()> {
        let rule = match record.check_whole().and_then(|()| record.header.playing_rule()) {
            Ok(rule) => rule,
            Err(cause) => {
                omissions.games += 1;
                omissions.first_cause.get_or_insert(format!("game {number}: {cause:#}"));
                return Ok(());
            }
        };
        let mut cursor = Cursor::new(&Position::new(rule, record.header.size));
        let is_game = !is_library && is_game(record);
        if is_game {
            self.add_game(record, &mut cursor)?;
        }
        // The moves of a plain game are found through its visits, which take far less room.
        let keeps_moves = !is_game || record.line_count() > 1;
        let mut stored = Ok(());
        cursor.walk(record, true, |cursor, event| {
            match event {
                Event::Move(point) if keeps_moves => self.batch.add_move(cursor, point),
                Event::Move(_) => {}
                Event::Node { node, is_jump } => {
                    let notes = record.notes(node);
                    if keeps_moves || is_jump || !notes.comment.is_empty() {
                        self.batch.add_comment(cursor.canonical().key, &notes.comment);
                    }
                    notes
                        .labels
                        .iter()
                        .for_each(|(at, text)| self.batch.add_label(cursor, *at, text));
                }
                Event::Fault => omissions.lines += 1,
            }
            if stored.is_ok() {
                stored = self.store_if_full();
            }
            stored.is_ok()
        });
        stored
    }

    fn add_game(&mut self, record: &Record, cursor: &mut Cursor) -> Result<()> {
        let mut keys = Vec::new();
        let game = NewGame::new(record, cursor, |key| keys.extend(self.has_proofs.then_some(key)));
        self.batch.bytes += game.bytes();
        self.batch.games.push(game);
        if keys.is_empty() {
            return Ok(());
        }
        self.book.read(|| {
            for key in keys {
                self.batch.proved.extend(self.book.proof(&key)?.map(|_| key));
            }
            Ok(())
        })
    }

    fn add_database(&mut self, path: &Path, options: &ImportOptions) -> Result<Vec<String>> {
        let left_out = rapfi::read(path, options.read.charset, |_| Ok(()))?;
        rapfi::read(path, options.read.charset, |record| {
            let key = record.key;
            self.batch.entry(key.clone()).merge(&record.entry);
            self.batch.add_comment(key.clone(), &record.comment);
            self.batch.bytes += ENTRY_BYTES / 2;
            self.batch.unlinked.push(key);
            self.store_if_full()
        })?;
        let remark = format!("left out records that are no position ({left_out})");
        Ok(Vec::from_iter((left_out > 0).then_some(remark)))
    }

    fn store_if_full(&mut self) -> Result<()> {
        let bytes = self.batch.bytes + ENTRY_BYTES * self.batch.entries.len();
        if bytes >= BATCH_BYTES { self.store() } else { Ok(()) }
    }

    fn store(&mut self) -> Result<()> {
        let (book, batch) = (self.book, mem::take(&mut self.batch));
        let games = batch.games.len();
        let stored = book.write(|| batch.store(book)).inspect_err(|_| self.has_failed = true);
        let (positions, new_games) = stored?;
        self.added.positions += positions;
        self.added.games += new_games;
        self.added.repeated_games += games - new_games;
        self.has_proofs = book.has_proofs()?;
        (self.progress)(&self.added);
        Ok(())
    }
}

impl Batch {
    fn entry(&mut self, key: Key) -> &mut Entry {
        self.entries.entry(key).or_default()
    }

    fn add_move(&mut self, cursor: &mut Cursor, point: Point) {
        let canonical = cursor.canonical();
        let is_last = cursor.position().moves().len() + 1 == cursor.position().size().area();
        if is_last || cursor.after(point, |next| next.is_over()) {
            self.bytes += ENTRY_BYTES / 2;
            self.endings.push(canonical.key.clone());
        }
        let stored = canonical.stored(point);
        self.entry(canonical.key).add_move(stored);
    }

    /// Adds the position too.
    fn add_comment(&mut self, key: Key, text: &str) {
        if !text.trim().is_empty() {
            self.bytes += ENTRY_BYTES + text.len();
            self.comments.entry(key.clone()).or_default().push(text.trim_end().into());
        }
        self.entry(key);
    }

    fn add_label(&mut self, cursor: &mut Cursor, point: Point, text: &str) {
        let (canonical, position) = (cursor.canonical(), cursor.position());
        let stored = canonical.stored(point);
        match parse_result_label(text, position).filter(|_| position.is_empty(point)) {
            Some(outcome) => {
                let imported = Some(Outcome::after(outcome));
                let key = cursor.after(point, |next| next.canonical().key);
                self.entry(key).merge(&Entry { imported, ..Entry::default() });
                self.entry(canonical.key).add_move(stored);
            }
            None => {
                self.bytes += 64 + text.len();
                self.entry(canonical.key).add_label(stored, text);
            }
        }
    }

    /// Gives the numbers of new positions and of new games.
    fn store(mut self, book: &Book) -> Result<(usize, usize)> {
        let (has_proofs, mut positions) = (book.has_proofs()?, 0);
        for (key, entry) in self.entries {
            let is_new = book.merge(&key, &entry)?;
            positions += usize::from(is_new);
            if has_proofs && !is_new && book.proof(&key)?.is_some() {
                self.proved.push(key);
            }
        }
        self.comments.iter().try_for_each(|(key, texts)| book.add_comments(key, texts))?;
        let games = book.add_games(&self.games)?;
        for key in &self.unlinked {
            book.for_each_parent(key, |parent, point| {
                let canonical = parent.canonical();
                book.update(&canonical.key, |entry| entry.add_move(canonical.stored(point)))
            })?;
        }
        for key in &self.endings {
            let outcome = book.deduce(&mut Cursor::new(&key.position()?), false)?;
            outcome.map_or(Ok(()), |outcome| book.prove(key, outcome))?;
        }
        self.proved.sort_unstable();
        self.proved.dedup();
        self.proved.into_iter().try_for_each(|key| book.back_up(key))?;
        Ok((positions, games))
    }
}

impl Omissions {
    fn describe(self) -> Vec<String> {
        let Self { lines, games, first_cause } = self;
        let games =
            first_cause.map(|cause| format!("left out whole games ({games}), such as {cause}"));
        let cut = format!("cut lines short at a stone on a taken point or after a five ({lines})");
        games.into_iter().chain((lines > 0).then_some(cut)).collect()
    }
}
