//! Passes over games, one batch at a time, and all that must be kept between them.

use anyhow::{Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::super::adam::bias_correction;
use super::super::loss::Loss;
use super::batch::{Batch, SequenceRange};
use super::conditioning::{DepthScale, MODEL_ROWS};
use super::dead_units;
use super::features::sequence;
use super::model::{Model, export};
use super::row::Row;
use super::start::{InitialWeights, Start};
use crate::engine::eval::weights_file::Format;
use crate::random::{Random, scramble};
use crate::training::dataset::TrainingGame;

pub const MAX_CHECKPOINT_MIB: u64 = 512;

/// Successive samples share their work, but are too alike to take many in one step.
const SEQUENCE_STEPS: usize = 16;
const SEQUENCES_PER_BATCH: usize = 128;
/// These show which units are dead.
const DEAD_UNIT_SEQUENCES: usize = 1000;
const MAX_THREADS: usize = 64;

/// The average takes in the weights once in this many batches.
const AVERAGE_INTERVAL: u64 = 8;
/// It spans about this share of all the batches so far. With a fixed span, the weights would know
/// no more after a long run than after a short one.
const AVERAGE_SHARE: f32 = 0.3;

pub struct Trainer {
    model: Model,
    /// For each thread.
    gradients: Vec<Vec<Row>>,
    pool: ThreadPool,
    batches_done: u64,
}

/// What the owner of a checkpoint keeps in it.
pub type Label = [u64; 2];

impl Trainer {
    /// The `games` show which of the inherited units are dead.
    pub fn new(start: Start, games: &[TrainingGame], threads: usize) -> Result<Self> {
        let mut initial = InitialWeights::new(start)?;
        if let Start::From(_) = start {
            let ranges = shuffled_ranges(games, 0).into_iter().take(DEAD_UNIT_SEQUENCES);
            dead_units::reset(
                &mut initial,
                ranges.map(|(game, steps, _)| sequence(game, steps, 0.0)),
            );
        }
        let threads = threads.clamp(1, MAX_THREADS);
        Ok(Self {
            model: Model::new(initial),
            gradients: vec![vec![Row::default(); MODEL_ROWS]; threads],
            pool: ThreadPoolBuilder::new().num_threads(threads).build()?,
            batches_done: 0,
        })
    }

    /// Learns from each sample once, in the order of this seed. Before each batch, `rate` hears
    /// what share is done, and gives a factor on the learning rates.
    pub fn learn(
        &mut self,
        games: &[TrainingGame],
        seed: u64,
        mut rate: impl FnMut(f32) -> f32,
    ) -> Loss {
        let Self { model, gradients, pool, batches_done } = self;
        let (ranges, threads) = (shuffled_ranges(games, seed), gradients.len());
        let batches = Vec::from_iter(ranges.chunks(SEQUENCES_PER_BATCH));
        let prepare =
            |number: usize| Batch::new(batches.get(number).copied().unwrap_or_default(), threads);
        let (mut batch, mut loss) = (pool.install(|| prepare(0)), Loss::default());
        for number in 0..batches.len() {
            let rate = rate(number as f32 / batches.len() as f32) * bias_correction(*batches_done);
            *batches_done += 1;
            batch = pool.install(|| {
                model.refresh(&batch.is_used);
                loss = loss.merge(batch.loss(&model.rows, gradients, true));
                // Part of the step has work for one thread only.
                let step = || model.step(&batch.is_used, gradients, rate);
                let ((), next) = rayon::join(step, || prepare(number + 1));
                if let Some(share) = average_share(*batches_done) {
                    model.update_average(share);
                }
                next
            });
        }
        loss
    }

    /// The loss of the latest weights on these games, which it does not learn from.
    pub fn loss(&mut self, games: &[TrainingGame]) -> Loss {
        let Self { model, gradients, pool, .. } = self;
        pool.install(|| {
            model.refresh(&vec![true; MODEL_ROWS]);
            let ranges = ranges(games);
            let losses = ranges.chunks(SEQUENCES_PER_BATCH).map(|ranges| {
                Batch::new(ranges, gradients.len()).loss(&model.rows, gradients, false)
            });
            losses.fold(Loss::default(), Loss::merge)
        })
    }

    /// The file of the latest weights, which replace the average. They are the better ones once
    /// the learning rate has fallen to zero.
    pub fn final_weights(&mut self) -> Vec<u8> {
        self.pool.install(|| self.model.update_average(1.0));
        export(&self.model.average())
    }

    /// The file of the average of the recent weights.
    pub fn average_weights(&mut self) -> Vec<u8> {
        // Training is quantisation-aware for the latest weights only, and not for their average.
        let mut weights = self.model.average();
        self.model.round_layers(&mut weights);
        export(&weights)
    }

    /// All that is needed to go on from here as if nothing had stopped.
    pub fn checkpoint(&mut self, [first, second]: Label) -> Vec<u8> {
        let counts = [first, second, self.batches_done];
        let mut bytes = Vec::from(counts.map(u64::to_le_bytes).as_flattened());
        self.model.state().for_each(|number| bytes.extend(number.to_le_bytes()));
        checkpoint_format(bytes.len()).seal(&bytes)
    }

    pub fn resume(checkpoint: &[u8], threads: usize) -> Result<(Self, Label)> {
        let length = checkpoint.len().saturating_sub(Format::ENVELOPE);
        let bytes = checkpoint_format(length).open(checkpoint)?;
        let (counts, state) = bytes.split_first_chunk::<24>().unwrap_or((&[0; _], bytes));
        let [first, second, batches_done] =
            [0, 1, 2].map(|word| u64::from_le_bytes(counts.as_chunks().0[word]));
        let mut trainer = Self { batches_done, ..Self::new(Start::Fresh, &[], threads)? };
        let fits = state.len() == 4 * trainer.model.state().count();
        ensure!(fits, "it is of a network with other sizes");
        for (number, &bytes) in trainer.model.state().zip(state.as_chunks().0) {
            *number = f32::from_le_bytes(bytes);
        }
        Ok((trainer, [first, second]))
    }
}

/// How far the average moves after this many batches, if it does.
fn average_share(batches_done: u64) -> Option<f32> {
    let span = batches_done as f32 * AVERAGE_SHARE;
    let is_due = batches_done < AVERAGE_INTERVAL || batches_done.is_multiple_of(AVERAGE_INTERVAL);
    is_due.then(|| (AVERAGE_INTERVAL as f32 / span).min(1.0))
}

fn checkpoint_format(length: usize) -> Format {
    Format { name: "checkpoint", magic: *b"WUZICKPT", version: 3, length }
}

fn ranges(games: &[TrainingGame]) -> Vec<SequenceRange<'_>> {
    let starts = |game: &TrainingGame| (0..game.steps.len()).step_by(SEQUENCE_STEPS);
    let scale = DepthScale::of(games);
    let ranges = |game| {
        starts(game).map(move |start| (game, start..start + SEQUENCE_STEPS, scale.share(game)))
    };
    games.iter().flat_map(ranges).collect()
}

fn shuffled_ranges(games: &[TrainingGame], seed: u64) -> Vec<SequenceRange<'_>> {
    let mut ranges = ranges(games);
    Random::new(scramble(seed)).shuffle(&mut ranges);
    ranges
}
