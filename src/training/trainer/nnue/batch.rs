//! One step of training: the loss on a batch of samples, and its gradients.

use std::ops::Range;

use rayon::prelude::*;

use super::super::loss::{Loss, win_rate};
use super::features::{Features, sequence};
use super::forward::{MOVES, UNCERTAINTY, VALUE, forward};
use super::model::Model;
use super::points::{INPUTS, PointInputs};
use super::row::{Row, vectorised};
use super::tape::Tape;
use crate::engine::eval::nnue::layout::HEAD_ROWS;
use crate::training::dataset::{Targets, TrainingGame};

/// The weight of the value's loss against the policy's, which is some twenty times as large.
pub(super) const VALUE_WEIGHT: f32 = 6.0;
/// The base policy has a loss of its own too, since it chooses the moves that are refined.
pub(super) const BASE_POLICY_WEIGHT: f32 = 0.25;

/// The steps of a game that make one sequence.
pub(super) type SequenceRange<'a> = (&'a TrainingGame, Range<usize>);

/// The uncertainty that a predicted result has earned: its error, as a share of the error that it
/// would have on average if the game were decided on the spot. Small errors count as half their
/// logits.
pub(super) fn uncertainty(logit: f32, target: f32) -> f32 {
    let predicted = win_rate(logit);
    ((target - predicted).abs() / (2.0 * predicted * (1.0 - predicted) + 0.02)).min(2.0)
}

/// Counts the outputs' loss, and replaces each by its slope.
pub(super) fn score(outputs: &mut [f32], targets: &Targets, loss: &mut Loss) {
    outputs[UNCERTAINTY] -= uncertainty(outputs[VALUE], targets.value);
    outputs[VALUE] = VALUE_WEIGHT * loss.add_value(outputs[VALUE], targets.value);
    let moves = (outputs.len() - MOVES) / 2;
    let (first, second) = outputs[MOVES..].split_at_mut(moves);
    if moves > 0 {
        second.iter_mut().zip(&*first).for_each(|(second, first)| *second += first);
        loss.add_policy(second, &targets.shares);
        Loss::default().add_policy(first, &targets.shares);
        for (first, second) in first.iter_mut().zip(second) {
            *first = *second + BASE_POLICY_WEIGHT * *first;
        }
    }
}

pub(super) struct Trainer {
    pub model: Model,
    /// For each thread.
    gradients: Vec<Vec<Row>>,
}

impl Trainer {
    pub fn new(model: Model, threads: usize) -> Self {
        Self { gradients: vec![vec![Row::default(); model.rows.len()]; threads], model }
    }

    /// Finds the loss on a batch and, given a learning rate, takes a step to lower it.
    pub fn learn(&mut self, batch: &[SequenceRange], learning_rate: Option<f32>) -> Loss {
        let Self { model, gradients } = self;
        let shares: Vec<_> =
            batch.par_chunks(batch.len().div_ceil(gradients.len())).map(gather).collect();
        let is_used = |&row: &usize| row >= HEAD_ROWS || shares.iter().any(|(_, used)| used[row]);
        let used: Vec<_> = (0..model.rows.len()).filter(is_used).collect();
        vectorised(
            #[inline(always)]
            || {
                for &row in &used {
                    model.refresh(row);
                }
            },
        );
        let run = |((sequences, _), gradients): (&(Vec<_>, _), &mut Vec<_>)| {
            loss_on(model, sequences, gradients, learning_rate.is_some())
        };
        let losses: Vec<_> = shares.par_iter().zip(&mut *gradients).map(run).collect();
        if let Some(learning_rate) = learning_rate {
            vectorised(
                #[inline(always)]
                || model.step(&used, gradients, learning_rate),
            );
        }
        losses.into_iter().fold(Loss::default(), Loss::merge)
    }
}

/// The sequences of these ranges, and for each table row whether they use it.
fn gather(ranges: &[SequenceRange]) -> (Vec<Vec<Features>>, Vec<bool>) {
    let (mut sequences, mut used) = (Vec::new(), vec![false; HEAD_ROWS]);
    for (game, steps) in ranges {
        let positions = sequence(game, steps.clone());
        for (_, rows) in positions.iter().flat_map(|features| &features.changes) {
            rows.as_flattened().iter().for_each(|&row| used[row as usize] = true);
        }
        sequences.push(positions);
    }
    // This keeps one head in the cache at a time.
    sequences.sort_by_key(|positions| positions.first().map(|features| features.head));
    (sequences, used)
}

/// Returns the loss and, if it `learns`, adds its gradients.
fn loss_on(
    model: &Model,
    sequences: &[Vec<Features>],
    gradients: &mut [Row],
    learns: bool,
) -> Loss {
    let (mut tape, mut points) = (Tape::new(&model.rows, INPUTS), PointInputs::new());
    let mut loss = Loss::default();
    for positions in sequences {
        for features in positions {
            points.follow(&mut tape, features, gradients);
            forward(&mut tape, features);
            score(&mut tape.outputs, &features.targets, &mut loss);
            if learns {
                tape.backward(gradients);
            }
        }
        points.clear(&mut tape, gradients);
    }
    loss
}
