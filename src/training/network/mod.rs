//! Training the network, a shelf of lessons at a time.

mod batch;
mod features;
mod forward;
mod model;
mod optimiser;
mod points;
mod recipes;
mod revival;
mod row;
mod start;
mod tape;
#[cfg(test)]
mod tests;
mod whitening;

use anyhow::{Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

use self::batch::{Trainer, Visit};
use self::features::passage;
use self::model::Model;
use self::start::Origin;
pub use self::start::Start;
use super::adam::{schedule, warming};
use super::lessons::{Library, Study};
use super::loss::Loss;
pub use crate::engine::eval::weights_file::MAX_FILE_MIB;
use crate::engine::eval::weights_file::{Format, checksum};
use crate::random::{Random, scramble};

pub const MAX_CHECKPOINT_MIB: u64 = 256;

/// Successive lessons share their work, but are too alike to take many in one step.
const STEPS_PER_VISIT: usize = 8;
const VISITS_PER_BATCH: usize = 128;
/// These show which units are idle.
const CENSUS_VISITS: usize = 2000;
const MAX_THREADS: usize = 64;

pub struct Plan<'a> {
    pub start: Start<'a>,
    /// The passes over the lessons.
    pub epochs: usize,
    /// A factor on the learning rates.
    pub rate: f32,
    pub threads: usize,
}

impl Plan<'_> {
    /// Tells this run from any that would end with other weights, rounding aside.
    fn digest(&self, library: &Library) -> u64 {
        let start = match self.start {
            Start::Fresh => 0,
            Start::From(file) => checksum(file),
            Start::Upgrade(file) => !checksum(file),
        };
        let facts = [start, self.epochs as u64, self.rate.to_bits().into(), library.digest];
        facts.into_iter().fold(0, |digest, fact| scramble(digest ^ fact))
    }
}

pub struct Run<'a> {
    library: &'a Library,
    trainer: Trainer,
    pool: ThreadPool,
    digest: u64,
    shelves_per_epoch: usize,
    /// Over all epochs.
    pub shelves: usize,
    pub shelves_done: usize,
    batches_done: u64,
}

impl<'a> Run<'a> {
    pub fn new(library: &'a Library, plan: &Plan) -> Result<Self> {
        let threads = plan.threads.clamp(1, MAX_THREADS);
        let shelves = library.shelves(&mut Random::new(0));
        let (shelves_per_epoch, mut origin) = (shelves.len(), Origin::new(plan.start)?);
        if let Start::From(_) = plan.start {
            let (studies, _) = library.read(&shelves[0])?;
            let sample = shuffled_visits(&studies, 0).into_iter().take(CENSUS_VISITS);
            revival::revive(&mut origin, sample.map(|(study, steps)| passage(study, steps)));
        }
        Ok(Self {
            library,
            trainer: Trainer::new(Model::new(origin, plan.rate), threads),
            pool: ThreadPoolBuilder::new().num_threads(threads).build()?,
            digest: plan.digest(library),
            shelves_per_epoch,
            shelves: shelves_per_epoch * plan.epochs,
            shelves_done: 0,
            batches_done: 0,
        })
    }

    /// The number of the epoch that the last shelf ended, if it did.
    pub fn epoch_ended(&self) -> Option<usize> {
        let is_end = self.shelves_done.is_multiple_of(self.shelves_per_epoch);
        is_end.then_some(self.shelves_done / self.shelves_per_epoch)
    }

    /// Learns from the next shelf. `progress` hears what share of the run is done.
    pub fn advance(&mut self, progress: impl Fn(f32)) -> Result<Loss> {
        let epoch = self.shelves_done / self.shelves_per_epoch;
        let shelves = self.library.shelves(&mut Random::new(epoch as u64));
        let (studies, _) = self.library.read(&shelves[self.shelves_done % shelves.len()])?;
        let (visits, mut loss) = (shuffled_visits(&studies, self.shelves_done), Loss::default());

        let batches = visits.len().div_ceil(VISITS_PER_BATCH) as f32;
        for (number, batch) in visits.chunks(VISITS_PER_BATCH).enumerate() {
            let done = (self.shelves_done as f32 + number as f32 / batches) / self.shelves as f32;
            let pace = schedule(done) * warming(self.batches_done);
            loss = loss.merge(self.pool.install(|| self.trainer.learn(batch, Some(pace))));
            self.batches_done += 1;
            progress(done);
        }
        self.shelves_done += 1;
        Ok(loss)
    }

    pub fn held_out_loss(&mut self) -> Result<Loss> {
        self.library.check(|studies| {
            let learn = |batch| self.pool.install(|| self.trainer.learn(batch, None));
            visits(studies).chunks(VISITS_PER_BATCH).map(learn).fold(Loss::default(), Loss::merge)
        })
    }

    /// The file of the present weights.
    pub fn weights(&mut self) -> Vec<u8> {
        self.trainer.model.export()
    }

    /// All that the same plan needs to go on from here as if it had never stopped.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        let counts = [self.digest, self.shelves_done as u64, self.batches_done];
        let mut bytes = Vec::from(counts.map(u64::to_le_bytes).as_flattened());
        bytes.extend(self.trainer.model.state().flat_map(|number| number.to_le_bytes()));
        checkpoint_format(bytes.len()).seal(&bytes)
    }

    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        let length = checkpoint.len().saturating_sub(Format::ENVELOPE);
        let bytes = checkpoint_format(length).open(checkpoint)?;
        let (counts, state) = bytes.split_first_chunk::<24>().unwrap_or((&[0; _], bytes));
        let [digest, shelves, batches] =
            [0, 1, 2].map(|word| u64::from_le_bytes(counts.as_chunks().0[word]));
        let is_ours = digest == self.digest
            && shelves <= self.shelves as u64
            && state.len() == 4 * self.trainer.model.state().count();
        ensure!(
            is_ours,
            "it comes from a run with other lessons, starting weights, epochs or rate"
        );
        for (number, &bytes) in self.trainer.model.state().zip(state.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        (self.shelves_done, self.batches_done) = (shelves as usize, batches);
        Ok(())
    }
}

fn checkpoint_format(length: usize) -> Format {
    Format { name: "checkpoint", magic: *b"WUZICKPT", version: 1, length }
}

fn visits(studies: &[Study]) -> Vec<Visit<'_>> {
    let starts = |study: &Study| (0..study.steps.len()).step_by(STEPS_PER_VISIT);
    let visits = |study| starts(study).map(move |start| (study, start..start + STEPS_PER_VISIT));
    studies.iter().flat_map(visits).collect()
}

fn shuffled_visits(studies: &[Study], seed: usize) -> Vec<Visit<'_>> {
    let mut visits = visits(studies);
    Random::new(scramble(seed as u64)).shuffle(&mut visits);
    visits
}
