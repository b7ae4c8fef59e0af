//! Many files of samples, read one shuffle buffer at a time so that their size is not bound by
//! memory.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::file::{Reader, files_in, scan};
use super::sample::TrainingGame;
use crate::random::{Random, scramble};

/// Neighbouring games are read together, in chunks of this many.
const GAMES_PER_CHUNK: usize = 32;
/// A shuffle buffer holds this many chunks: about a million samples.
const CHUNKS_PER_BUFFER: usize = 512;

#[derive(Clone, Copy)]
pub(in crate::training) struct Chunk {
    file: usize,
    start: u64,
    games: usize,
}

#[derive(Default)]
pub struct Dataset {
    files: Vec<PathBuf>,
    chunks: Vec<Chunk>,
    pub games: u64,
    pub samples: u64,
    held_out_samples: u64,
    /// Tells this dataset from others, wherever its files lie.
    pub(in crate::training) digest: u64,
}

impl Dataset {
    /// Checks these files, and the `.lessons` and `.games` files of these folders.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut dataset = Self::default();
        for path in paths {
            dataset.add(path)?;
        }
        ensure!(dataset.samples > dataset.held_out_samples, "there are no games to learn from");
        Ok(dataset)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        if path.is_dir() {
            return files_in(path)?.iter().try_for_each(|file| self.add(file));
        }
        self.add_file(path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        if self.files.iter().any(|known| known == path) {
            return Ok(());
        }
        let file = self.files.len();
        scan(File::open(path)?, |game, start| {
            match self.chunks.last_mut() {
                Some(chunk) if chunk.file == file && chunk.games < GAMES_PER_CHUNK => {
                    chunk.games += 1
                }
                _ => self.chunks.push(Chunk { file, start, games: 1 }),
            }
            let samples = game.samples() as u64;
            self.games += 1;
            self.samples += samples;
            self.held_out_samples += if game.is_held_out() { samples } else { 0 };
            self.digest = scramble(self.digest ^ game.seed) ^ start;
        })?;
        self.files.push(path.into());
        Ok(())
    }

    /// All the chunks, dealt at random into shuffle buffers of about equal size.
    pub(in crate::training) fn buffers(&self, random: &mut Random) -> Vec<Vec<Chunk>> {
        let mut chunks = self.chunks.clone();
        random.shuffle(&mut chunks);
        let buffers = chunks.len().div_ceil(CHUNKS_PER_BUFFER);
        chunks.chunks(chunks.len().div_ceil(buffers)).map(Vec::from).collect()
    }

    /// Shows all the held-out games, some at a time.
    pub(in crate::training) fn held_out(
        &self,
        mut look: impl FnMut(&[TrainingGame]),
    ) -> Result<()> {
        self.chunks
            .chunks(CHUNKS_PER_BUFFER)
            .try_for_each(|buffer| self.read(buffer).map(|(_, games)| look(&games)))
    }

    /// The games to learn from, and those that are held out.
    pub(in crate::training) fn read(
        &self,
        buffer: &[Chunk],
    ) -> Result<(Vec<TrainingGame>, Vec<TrainingGame>)> {
        let mut games = Vec::new();
        for chunk in buffer {
            let path = &self.files[chunk.file];
            let mut read = || {
                let mut reader = Reader::new(File::open(path)?)?;
                reader.seek(chunk.start)?;
                for _ in 0..chunk.games {
                    games.push(reader.next_game()?.context("it has shrunk")?);
                }
                anyhow::Ok(())
            };
            read().with_context(|| format!("cannot read {} again", path.display()))?;
        }
        Ok(games.into_iter().partition(|game| !game.is_held_out()))
    }
}
