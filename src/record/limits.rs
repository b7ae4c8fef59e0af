//! How much a file may hold. The largest collection known has under 200,000 games.

use anyhow::{Result, ensure};

use super::{Format, Record};

pub const MAX_FILE_MIB: u64 = 256;
const MAX_GAMES: usize = 500_000;
const MAX_NODES: usize = 25_000_000;
const MAX_NOTES: usize = 5_000_000;

/// For the formats whose bytes take the most memory once read. It is over ten times the largest.
const MAX_DENSE_MIB: u64 = 32;

/// Fails if a file of this format may not be so long.
pub fn check_length(length: usize, format: Format) -> Result<()> {
    let is_dense = matches!(format, Format::Lib | Format::Puzzles);
    let max_mib = if is_dense { MAX_DENSE_MIB } else { MAX_FILE_MIB };
    ensure!(length as u64 <= max_mib << 20, "larger than the limit of {max_mib} MiB for {format}");
    Ok(())
}

/// The records of a file so far.
#[derive(Default)]
pub struct Shelf {
    records: Vec<Record>,
    nodes: usize,
    notes: usize,
}

impl Shelf {
    /// Fails if a record that is still being read has outgrown the room that is left.
    pub fn check(&self, record: &Record) -> Result<()> {
        let nodes = self.nodes + record.nodes().len() - 1;
        ensure!(nodes <= MAX_NODES, "more than the limit of {MAX_NODES} moves");
        Ok(())
    }

    /// Set-up stones count as moves.
    pub fn count_stones(&mut self, stones: usize) -> Result<()> {
        self.nodes += stones;
        ensure!(self.nodes <= MAX_NODES, "more than the limit of {MAX_NODES} moves");
        Ok(())
    }

    /// Counts a comment, a label or the like, which takes far more memory than a move.
    pub fn count_note(&mut self) -> Result<()> {
        self.notes += 1;
        ensure!(self.notes <= MAX_NOTES, "more than the limit of {MAX_NOTES} comments and labels");
        Ok(())
    }

    pub fn push(&mut self, record: Record) -> Result<()> {
        ensure!(self.records.len() < MAX_GAMES, "more than the limit of {MAX_GAMES} games");
        self.count_stones(record.nodes().len() - 1)?;
        self.records.push(record);
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Record>> {
        ensure!(!self.records.is_empty(), "there is no game");
        Ok(self.records)
    }
}
