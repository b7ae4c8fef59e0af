//! Training the network, one shuffle buffer at a time.
//!
//! Start with [`Run::advance`]. `batch.rs` takes one step, by the gradients of `forward.rs`.

mod batch;
mod dead_units;
mod factoriser;
mod features;
mod forward;
mod model;
mod optimiser;
mod points;
mod row;
mod start;
mod tape;
#[cfg(test)]
mod tests;
mod whitening;

use anyhow::{Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::batch::{SequenceRange, Trainer};
use self::features::sequence;
use self::model::Model;
use self::start::InitialWeights;
pub use self::start::Start;
use super::adam::{bias_correction, schedule};
use super::loss::Loss;
pub use crate::engine::eval::weights_file::MAX_FILE_MIB;
use crate::engine::eval::weights_file::{Format, checksum};
use crate::random::{Random, scramble};
use crate::training::dataset::{Dataset, TrainingGame};

pub const MAX_CHECKPOINT_MIB: u64 = 256;

/// Successive samples share their work, but are too alike to take many in one step.
const SEQUENCE_STEPS: usize = 8;
const SEQUENCES_PER_BATCH: usize = 128;
/// These show which units are dead.
const DEAD_UNIT_SEQUENCES: usize = 2000;
const MAX_THREADS: usize = 64;

pub struct Config<'a> {
    pub start: Start<'a>,
    /// The passes over the samples.
    pub epochs: usize,
    /// A factor on the learning rates.
    pub rate: f32,
    pub threads: usize,
}

impl Config<'_> {
    /// Tells this run from any that would end with other weights, rounding aside.
    fn digest(&self, dataset: &Dataset) -> u64 {
        let start = match self.start {
            Start::Fresh => 0,
            Start::From(file) => checksum(file),
        };
        let facts = [start, self.epochs as u64, self.rate.to_bits().into(), dataset.digest];
        facts.into_iter().fold(0, |digest, fact| scramble(digest ^ fact))
    }
}

pub struct Run<'a> {
    dataset: &'a Dataset,
    trainer: Trainer,
    pool: ThreadPool,
    digest: u64,
    buffers_per_epoch: usize,
    /// Over all epochs.
    pub buffers: usize,
    pub buffers_done: usize,
    batches_done: u64,
}

impl<'a> Run<'a> {
    pub fn new(dataset: &'a Dataset, config: &Config) -> Result<Self> {
        let threads = config.threads.clamp(1, MAX_THREADS);
        let buffers = dataset.buffers(&mut Random::new(0));
        let (buffers_per_epoch, mut initial) = (buffers.len(), InitialWeights::new(config.start)?);
        if let Start::From(_) = config.start {
            let (games, _) = dataset.read(&buffers[0])?;
            let ranges = shuffled_ranges(&games, 0).into_iter().take(DEAD_UNIT_SEQUENCES);
            dead_units::reset(&mut initial, ranges.map(|(game, steps)| sequence(game, steps)));
        }
        Ok(Self {
            dataset,
            trainer: Trainer::new(Model::new(initial, config.rate), threads),
            pool: ThreadPoolBuilder::new().num_threads(threads).build()?,
            digest: config.digest(dataset),
            buffers_per_epoch,
            buffers: buffers_per_epoch * config.epochs,
            buffers_done: 0,
            batches_done: 0,
        })
    }

    /// The number of the epoch that the last buffer ended, if it did.
    pub fn epoch_ended(&self) -> Option<usize> {
        let is_end = self.buffers_done.is_multiple_of(self.buffers_per_epoch);
        is_end.then_some(self.buffers_done / self.buffers_per_epoch)
    }

    /// Learns from the next shuffle buffer. `progress` hears what share of the run is done.
    pub fn advance(&mut self, progress: impl Fn(f32)) -> Result<Loss> {
        let epoch = self.buffers_done / self.buffers_per_epoch;
        let buffers = self.dataset.buffers(&mut Random::new(epoch as u64));
        let (games, _) = self.dataset.read(&buffers[self.buffers_done % buffers.len()])?;
        let (ranges, mut loss) = (shuffled_ranges(&games, self.buffers_done), Loss::default());

        let batches = ranges.len().div_ceil(SEQUENCES_PER_BATCH) as f32;
        for (number, batch) in ranges.chunks(SEQUENCES_PER_BATCH).enumerate() {
            let done = (self.buffers_done as f32 + number as f32 / batches) / self.buffers as f32;
            let learning_rate = schedule(done) * bias_correction(self.batches_done);
            loss = loss.merge(self.pool.install(|| self.trainer.learn(batch, Some(learning_rate))));
            self.batches_done += 1;
            progress(done);
        }
        self.buffers_done += 1;
        Ok(loss)
    }

    pub fn held_out_loss(&mut self) -> Result<Loss> {
        let mut loss = Loss::default();
        self.dataset.held_out(|games| {
            for batch in ranges(games).chunks(SEQUENCES_PER_BATCH) {
                loss = loss.merge(self.pool.install(|| self.trainer.learn(batch, None)));
            }
        })?;
        Ok(loss)
    }

    /// The file of the present weights.
    pub fn weights(&mut self) -> Vec<u8> {
        self.trainer.model.export()
    }

    /// All that the same plan needs to go on from here as if it had never stopped.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        let counts = [self.digest, self.buffers_done as u64, self.batches_done];
        let mut bytes = Vec::from(counts.map(u64::to_le_bytes).as_flattened());
        bytes.extend(self.trainer.model.state().flat_map(|number| number.to_le_bytes()));
        checkpoint_format(bytes.len()).seal(&bytes)
    }

    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        let length = checkpoint.len().saturating_sub(Format::ENVELOPE);
        let bytes = checkpoint_format(length).open(checkpoint)?;
        let (counts, state) = bytes.split_first_chunk::<24>().unwrap_or((&[0; _], bytes));
        let [digest, buffers, batches] =
            [0, 1, 2].map(|word| u64::from_le_bytes(counts.as_chunks().0[word]));
        let is_ours = digest == self.digest
            && buffers <= self.buffers as u64
            && state.len() == 4 * self.trainer.model.state().count();
        ensure!(
            is_ours,
            "it comes from a run with other samples, starting weights, epochs or rate"
        );
        for (number, &bytes) in self.trainer.model.state().zip(state.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        (self.buffers_done, self.batches_done) = (buffers as usize, batches);
        Ok(())
    }
}

fn checkpoint_format(length: usize) -> Format {
    Format { name: "checkpoint", magic: *b"WUZICKPT", version: 1, length }
}

fn ranges(games: &[TrainingGame]) -> Vec<SequenceRange<'_>> {
    let starts = |game: &TrainingGame| (0..game.steps.len()).step_by(SEQUENCE_STEPS);
    let ranges = |game| starts(game).map(move |start| (game, start..start + SEQUENCE_STEPS));
    games.iter().flat_map(ranges).collect()
}

fn shuffled_ranges(games: &[TrainingGame], seed: usize) -> Vec<SequenceRange<'_>> {
    let mut ranges = ranges(games);
    Random::new(scramble(seed as u64)).shuffle(&mut ranges);
    ranges
}
