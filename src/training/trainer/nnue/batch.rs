//! The loss on a batch of samples, and its gradients.

use std::ops::Range;

use rayon::prelude::*;

use super::super::loss::{Loss, win_rate};
use super::conditioning::MODEL_ROWS;
use super::features::{Features, sequence};
use super::forward::{MOVES, UNCERTAINTY, VALUE, forward};
use super::points::{INPUTS, PointInputs};
use super::row::Row;
use super::tape::Tape;
use crate::engine::eval::nnue::layout::{HEAD_ROWS, TABLE_LENGTH};
use crate::training::dataset::{Targets, TrainingGame};

/// The weight of the value's loss against the policy's, which is some twenty times as large.
pub(super) const VALUE_WEIGHT: f32 = 6.0;
/// The base policy has a loss of its own too, since it chooses the moves that are refined.
pub(super) const BASE_POLICY_WEIGHT: f32 = 0.25;

/// The steps of a game that make one sequence, and the game's share of the deep offsets.
pub(super) type SequenceRange<'a> = (&'a TrainingGame, Range<usize>, f32);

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

/// A thread's share of a batch.
struct Share {
    sequences: Vec<Vec<Features>>,
    /// For each row of a table.
    is_used: Vec<bool>,
}

/// The features of some sequences, which do not depend on the weights.
pub(super) struct Batch {
    shares: Vec<Share>,
    /// For each row of the network.
    pub is_used: Vec<bool>,
}

impl Batch {
    pub fn new(ranges: &[SequenceRange], threads: usize) -> Self {
        let share = ranges.len().div_ceil(threads).max(1);
        let shares: Vec<_> = ranges.par_chunks(share).map(Share::new).collect();
        let is_used =
            |row| row >= HEAD_ROWS || shares.iter().any(|it| it.is_used[row % TABLE_LENGTH]);
        Self { is_used: (0..MODEL_ROWS).map(is_used).collect(), shares }
    }

    /// Finds the loss with these weights and, if it `learns`, adds to each thread's gradients.
    pub fn loss(&self, weights: &[Row], gradients: &mut [Vec<Row>], learns: bool) -> Loss {
        let run = |(share, gradients): (&Share, &mut Vec<_>)| {
            loss_on(weights, &share.sequences, gradients, learns)
        };
        let losses: Vec<_> = self.shares.par_iter().zip(gradients).map(run).collect();
        losses.into_iter().fold(Loss::default(), Loss::merge)
    }
}

impl Share {
    fn new(ranges: &[SequenceRange]) -> Self {
        let (mut sequences, mut is_used) = (Vec::new(), vec![false; TABLE_LENGTH]);
        for (game, steps, deep_share) in ranges {
            let positions = sequence(game, steps.clone(), *deep_share);
            for (_, rows) in positions.iter().flat_map(|features| &features.changes) {
                rows.as_flattened().iter().for_each(|&row| is_used[row as usize] = true);
            }
            sequences.push(positions);
        }
        // This keeps one head in the cache at a time.
        sequences.sort_by_key(|positions| positions.first().map(|features| features.head));
        Self { sequences, is_used }
    }
}

fn loss_on(
    weights: &[Row],
    sequences: &[Vec<Features>],
    gradients: &mut [Row],
    learns: bool,
) -> Loss {
    let (mut tape, mut points) = (Tape::new(weights, INPUTS), PointInputs::new());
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
