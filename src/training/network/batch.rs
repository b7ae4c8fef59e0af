//! One step of training: the loss on a batch of lessons, and its gradients.

use std::ops::Range;

use rayon::prelude::*;

use super::super::lessons::{Study, Targets};
use super::super::loss::{Loss, win_rate};
use super::features::{Features, passage};
use super::forward::{DOUBT, MOVES, VALUE, forward};
use super::model::Model;
use super::points::{INPUTS, Points};
use super::row::Row;
use super::tape::Tape;
use crate::engine::eval::network::layout::HEAD_ROWS;
use crate::engine::simd::{Available, InstructionSet, dispatch};

/// The weight of the value's loss against the policy's, which is some twenty times as large.
pub(super) const VALUE_WEIGHT: f32 = 6.0;
/// The first look has a loss of its own too, since it must choose what gets a second.
pub(super) const FIRST_LOOK_WEIGHT: f32 = 0.25;

/// Some steps of a study.
pub(super) type Visit<'a> = (&'a Study, Range<usize>);

/// The doubt that a predicted result has earned: its error, as a share of the error that it would
/// have on average if the game were decided on the spot. Small errors count as half their logits.
pub(super) fn doubt(logit: f32, target: f32) -> f32 {
    let predicted = win_rate(logit);
    ((target - predicted).abs() / (2.0 * predicted * (1.0 - predicted) + 0.02)).min(2.0)
}

/// Counts the outputs' loss, and replaces each by its slope.
#[inline(always)]
pub(super) fn score(outputs: &mut [f32], targets: &Targets, loss: &mut Loss) {
    outputs[DOUBT] -= doubt(outputs[VALUE], targets.value);
    outputs[VALUE] = VALUE_WEIGHT * loss.add_value(outputs[VALUE], targets.value);
    let moves = (outputs.len() - MOVES) / 2;
    let (first, second) = outputs[MOVES..].split_at_mut(moves);
    if moves > 0 {
        second.iter_mut().zip(&*first).for_each(|(second, first)| *second += first);
        loss.add_choice(second, &targets.shares);
        Loss::default().add_choice(first, &targets.shares);
        for (first, second) in first.iter_mut().zip(second) {
            *first = *second + FIRST_LOOK_WEIGHT * *first;
        }
    }
}

/// Compiles `work` for the best instruction set. Every set gives the same floats.
#[inline(always)]
fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(Available::chosen(), |set| set.run(work))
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

    /// Finds the loss on a batch and, given a pace, takes a step to lower it.
    pub fn learn(&mut self, batch: &[Visit], pace: Option<f32>) -> Loss {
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
        let study = |((passages, _), gradients): (&(Vec<_>, _), &mut Vec<_>)| {
            vectorised(
                #[inline(always)]
                || study(model, passages, gradients, pace.is_some()),
            )
        };
        let losses: Vec<_> = shares.par_iter().zip(&mut *gradients).map(study).collect();
        if let Some(pace) = pace {
            vectorised(
                #[inline(always)]
                || model.step(&used, gradients, pace),
            );
        }
        losses.into_iter().fold(Loss::default(), Loss::merge)
    }
}

/// The passages of these visits, and for each table row whether they use it.
fn gather(visits: &[Visit]) -> (Vec<Vec<Features>>, Vec<bool>) {
    let (mut passages, mut used) = (Vec::new(), vec![false; HEAD_ROWS]);
    for (study, steps) in visits {
        let positions = passage(study, steps.clone());
        for (_, rows) in positions.iter().flat_map(|features| &features.changes) {
            rows.as_flattened().iter().for_each(|&row| used[row as usize] = true);
        }
        passages.push(positions);
    }
    // This keeps one head in the cache at a time.
    passages.sort_by_key(|positions| positions.first().map(|features| features.head));
    (passages, used)
}

/// Returns the loss and, if it `learns`, adds its gradients.
#[inline(always)]
fn study(model: &Model, passages: &[Vec<Features>], gradients: &mut [Row], learns: bool) -> Loss {
    let (mut tape, mut points) = (Tape::new(&model.rows, INPUTS), Points::new());
    let mut loss = Loss::default();
    for positions in passages {
        for features in positions {
            points.follow(&mut tape, features, gradients);
            forward(model.design, &mut tape, features);
            score(&mut tape.outputs, &features.targets, &mut loss);
            if learns {
                tape.backward(gradients);
            }
        }
        points.clear(&mut tape, gradients);
    }
    loss
}
