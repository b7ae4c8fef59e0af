//! How much a file may hold. The largest collection known has under 200,000 games.

use anyhow::{Result, ensure};

use super::format::Format;
use super::message::{self, Message};
use super::tree::Record;
use crate::Size;

pub const MAX_FILE_MIB: u64 = 256;
/// A full board of the largest size, with a pass after every stone.
pub const MAX_TURNS: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE;
const MAX_GAMES: usize = 500_000;
const MAX_NODES: usize = 25_000_000;
const MAX_NOTES: usize = 5_000_000;

/// For the formats whose bytes take the most memory once read. The largest library has 22.
const MAX_DENSE_MIB: u64 = 32;

/// Fails if a file of this format may not be so long.
pub fn check_length(length: usize, format: Format) -> Result<()> {
    let is_dense = matches!(format, Format::Lib | Format::Puzzles | Format::Diagram);
    let max_mib = if is_dense { MAX_DENSE_MIB } else { MAX_FILE_MIB };
    ensure!(length as u64 <= max_mib << 20, message::too_large(max_mib, format));
    Ok(())
}

/// Gathers the records of a file, within the limits.
#[derive(Default)]
pub struct Collector<'a> {
    records: Vec<Record>,
    nodes: usize,
    notes: usize,
    /// Takes each record, which is then not kept.
    sink: Option<Sink<'a>>,
    /// Why the first game could not be read, unless some game could.
    fault: Option<Message>,
    has_sound_game: bool,
}

pub type Sink<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

impl<'a> Collector<'a> {
    /// One that passes its records on, so that the limits are for each of them.
    pub fn passing_to(sink: Sink<'a>) -> Self {
        Self { sink: Some(sink), ..Self::default() }
    }

    pub fn passes_on(&self) -> bool {
        self.sink.is_some()
    }

    /// Fails if a record that is still being read has outgrown the room that is left.
    pub fn check(&self, record: &Record) -> Result<()> {
        let nodes = self.nodes + record.nodes().len() - 1;
        ensure!(nodes <= MAX_NODES, message::too_many_nodes(MAX_NODES));
        ensure!(self.notes <= MAX_NOTES, message::too_many_notes(MAX_NOTES));
        Ok(())
    }

    /// Set-up stones count as moves.
    pub fn count_stones(&mut self, stones: usize) -> Result<()> {
        self.nodes += stones;
        ensure!(self.nodes <= MAX_NODES, message::too_many_nodes(MAX_NODES));
        Ok(())
    }

    /// Counts a comment, a label or the like, which takes far more memory than a move.
    pub fn count_note(&mut self) -> Result<()> {
        self.notes += 1;
        ensure!(self.notes <= MAX_NOTES, message::too_many_notes(MAX_NOTES));
        Ok(())
    }

    pub fn push(&mut self, record: Record) -> Result<()> {
        ensure!(self.records.len() < MAX_GAMES, message::too_many_games(MAX_GAMES));
        self.check(&record)?;
        self.has_sound_game |= record.fault.is_none();
        self.fault = self.fault.take().or_else(|| Some(record.fault.as_ref()?.cause.clone()));
        if let Some(sink) = &mut self.sink {
            (self.nodes, self.notes) = (0, 0);
            return sink(record);
        }
        self.nodes += record.nodes().len() - 1;
        self.records.push(record);
        Ok(())
    }

    /// A game that could not be read keeps its place, and fails only when it is used.
    pub fn push_outcome(&mut self, outcome: Result<Record>) -> Result<()> {
        self.push(outcome.unwrap_or_else(|error| Record::new(Size::HOME, None).damaged(&error)))
    }

    /// Fails as the first game did, if none could be read.
    pub fn finish(self) -> Result<Vec<Record>> {
        ensure!(self.has_sound_game, self.fault.unwrap_or_else(message::no_game));
        Ok(self.records)
    }
}
