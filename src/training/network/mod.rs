//! Training the network. A step touches only the rows that its positions use.

mod features;
mod model;
mod pass;
mod recipes;
mod row;
#[cfg(test)]
mod tests;

use std::thread;

use anyhow::Result;

use self::features::Features;
use self::model::Model;
use self::pass::Pass;
use self::row::Row;
use super::adam::schedule;
use super::loss::Loss;
use super::record::Game;
use super::samples::{replay, shuffle, split};
use crate::eval::network::NetworkWeights;
use crate::eval::network::layout::{HEAD_ROWS, ROWS};
pub use crate::eval::weights_file::MAX_FILE_MIB;
use crate::random::Random;
use crate::simd::{Available, InstructionSet, dispatch};

/// The file of the weights that the engine ships with.
pub const BUILT_IN: &[u8] = NetworkWeights::BUILT_IN_FILE;

/// Positions of one game are too alike for one step, so each visit takes one in this many.
const STRIDE: usize = 5;
const VISITS_PER_STEP: usize = 384;

pub struct Plan<'a> {
    /// The weights to go on from. Without them, training starts from random ones.
    pub start: Option<&'a [u8]>,
    /// The passes over the games, and how many of them `start` has already had.
    pub epochs: usize,
    pub epochs_done: usize,
    /// A factor on every learning rate.
    pub rate: f32,
    pub threads: usize,
}

pub enum Progress<'a> {
    /// This many of that many steps are done.
    Step(usize, usize),
    /// This epoch ended with these losses, on training and held-out games, and this weights file.
    Epoch { number: usize, training: Loss, held_out: Loss, weights: &'a [u8] },
}

/// A game, and which of every `STRIDE` turns to take from it.
type Visit<'a> = (&'a Game, usize);

fn visits<'a>(games: &[&'a Game]) -> Vec<Visit<'a>> {
    games.iter().flat_map(|&game| (0..STRIDE).map(move |phase| (game, phase))).collect()
}

pub fn train(
    games: &[Game],
    plan: &Plan,
    mut progress: impl FnMut(Progress) -> Result<()>,
) -> Result<()> {
    let (training, held_out) = split(games)?;
    let (mut training, held_out) = (visits(&training), visits(&held_out));
    let mut random = Random::new(plan.epochs_done as u64);
    let mut trainer = Trainer::new(Model::new(plan.start, &mut random)?, plan.threads);
    let steps_per_epoch = training.len().div_ceil(VISITS_PER_STEP);
    let steps = plan.epochs * steps_per_epoch;

    for epoch in plan.epochs_done..plan.epochs {
        shuffle(&mut training, &mut random);
        let mut loss = Loss::default();
        for (step, batch) in (epoch * steps_per_epoch..).zip(training.chunks(VISITS_PER_STEP)) {
            loss = loss.merge(
                trainer.learn(batch, Some(plan.rate * schedule(step as f32 / steps as f32))),
            );
            progress(Progress::Step(step + 1, steps))?;
        }
        let checks = held_out.chunks(VISITS_PER_STEP).map(|batch| trainer.learn(batch, None));
        let held_out = checks.fold(Loss::default(), Loss::merge);
        progress(Progress::Epoch {
            number: epoch + 1,
            training: loss,
            held_out,
            weights: &trainer.model.export(),
        })?;
    }
    Ok(())
}

struct Trainer {
    model: Model,
    /// For each thread.
    gradients: Vec<Vec<Row>>,
}

/// Does each job on a thread of its own.
fn in_parallel<J: Send, T: Send>(
    jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = jobs.map(|job| scope.spawn(|| work(job))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no job panics")).collect()
    })
}

impl Trainer {
    fn new(model: Model, threads: usize) -> Self {
        Self { model, gradients: vec![vec![Row::default(); ROWS]; threads.clamp(1, 64)] }
    }

    /// Finds the loss on a batch and, given a pace, takes a step to lower it.
    fn learn(&mut self, batch: &[Visit], pace: Option<f32>) -> Loss {
        dispatch!(Available::chosen(), |set| self.learn_with(set, batch, pace))
    }

    fn learn_with(&mut self, set: impl InstructionSet, batch: &[Visit], pace: Option<f32>) -> Loss {
        let shares = in_parallel(batch.chunks(batch.len().div_ceil(self.gradients.len())), gather);
        let is_used = |row: usize| row >= HEAD_ROWS || shares.iter().any(|(_, used)| used[row]);
        let used: Vec<_> = (0..ROWS).filter(|&row| is_used(row)).collect();
        set.run(
            #[inline(always)]
            || {
                for &row in &used {
                    self.model.refresh(row);
                }
            },
        );

        let rows = &self.model.rows;
        let losses =
            in_parallel(shares.iter().zip(&mut self.gradients), |((positions, _), gradients)| {
                set.run(
                    #[inline(always)]
                    || {
                        let (mut pass, mut loss) = (Pass::default(), Loss::default());
                        for features in positions {
                            pass.forward(rows, features);
                            pass.score(features, &mut loss);
                            if pace.is_some() {
                                pass.backward(rows, features, gradients);
                            }
                        }
                        loss
                    },
                )
            });
        if let Some(pace) = pace {
            set.run(
                #[inline(always)]
                || self.model.step(&used, &mut self.gradients, pace),
            );
        }
        losses.into_iter().fold(Loss::default(), Loss::merge)
    }
}

/// The positions of these visits, and for each row whether they use it.
fn gather(visits: &[Visit]) -> (Vec<Features>, Vec<bool>) {
    let (mut positions, mut used) = (Vec::new(), vec![false; ROWS]);
    for &(game, phase) in visits {
        replay(
            game,
            |turn| turn % STRIDE == phase,
            |board, sample| {
                let features = Features::new(board, sample);
                features
                    .points
                    .as_flattened()
                    .as_flattened()
                    .iter()
                    .for_each(|&row| used[row as usize] = true);
                positions.push(features);
            },
        );
    }
    (positions, used)
}
