//! How much a file may hold. Each limit is several times the largest collection known.

use anyhow::{Result, ensure};

use super::Record;

pub const MAX_FILE_MIB: u64 = 256;
const MAX_GAMES: usize = 500_000;
const MAX_NODES: usize = 25_000_000;

/// The records of a file so far.
#[derive(Default)]
pub struct Shelf {
    records: Vec<Record>,
    nodes: usize,
}

impl Shelf {
    /// Fails if a record that is still being read has outgrown the room that is left.
    pub fn check(&self, record: &Record) -> Result<()> {
        let nodes = self.nodes + record.nodes().len() - 1;
        ensure!(nodes <= MAX_NODES, "more than the limit of {MAX_NODES} moves");
        Ok(())
    }

    pub fn push(&mut self, record: Record) -> Result<()> {
        ensure!(self.records.len() < MAX_GAMES, "more than the limit of {MAX_GAMES} games");
        self.check(&record)?;
        self.nodes += record.nodes().len() - 1;
        self.records.push(record);
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<Record>> {
        ensure!(!self.records.is_empty(), "there is no game");
        Ok(self.records)
    }
}
