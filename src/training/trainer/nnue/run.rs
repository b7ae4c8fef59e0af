//! A run of a few epochs over a fixed dataset, one shuffle buffer at a time.

use anyhow::{Result, ensure};

use super::super::adam::schedule;
use super::super::loss::Loss;
use super::start::Start;
use super::trainer::Trainer;
use crate::engine::eval::weights_file::checksum;
use crate::random::{Random, scramble};
use crate::training::dataset::Dataset;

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
    digest: u64,
    rate: f32,
    threads: usize,
    buffers_per_epoch: usize,
    /// Over all epochs.
    pub buffers: usize,
    pub buffers_done: usize,
}

impl<'a> Run<'a> {
    pub fn new(dataset: &'a Dataset, config: &Config) -> Result<Self> {
        let buffers = dataset.buffers(&mut Random::new(0));
        let (games, _) = dataset.read(&buffers[0])?;
        Ok(Self {
            dataset,
            trainer: Trainer::new(config.start, &games, config.threads)?,
            digest: config.digest(dataset),
            rate: config.rate,
            threads: config.threads,
            buffers_per_epoch: buffers.len(),
            buffers: buffers.len() * config.epochs,
            buffers_done: 0,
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
        let loss = self.trainer.learn(&games, self.buffers_done as u64, |share| {
            let done = (self.buffers_done as f32 + share) / self.buffers as f32;
            progress(done);
            self.rate * schedule(done)
        });
        self.buffers_done += 1;
        Ok(loss)
    }

    pub fn held_out_loss(&mut self) -> Result<Loss> {
        let mut loss = Loss::default();
        self.dataset.held_out(|games| loss = loss.merge(self.trainer.loss(games)))?;
        Ok(loss)
    }

    /// The file of the present weights.
    pub fn weights(&mut self) -> Vec<u8> {
        self.trainer.final_weights()
    }

    /// All that the same plan needs to go on from here as if it had never stopped.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        self.trainer.checkpoint([self.digest, self.buffers_done as u64])
    }

    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        let (trainer, [digest, buffers]) = Trainer::resume(checkpoint, self.threads)?;
        ensure!(
            digest == self.digest && buffers <= self.buffers as u64,
            "it comes from a run with other samples, starting weights, epochs or rate"
        );
        (self.trainer, self.buffers_done) = (trainer, buffers as usize);
        Ok(())
    }
}
