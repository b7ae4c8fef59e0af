//! Fitting the pattern evaluation: logistic regression for values, and softmax for moves.

use std::collections::HashMap;

use anyhow::Result;

use super::adam::{Moments, schedule};
use super::line_pairs;
use super::loss::Loss;
use crate::engine::eval::context::{VARIANTS, variant};
use crate::engine::eval::patterns::layout::*;
use crate::engine::eval::patterns::{
    PatternWeights, VALUE_PER_POINT, move_features, stance_features,
};
use crate::engine::eval::{LOGIT_UNIT, Score};
use crate::game::{Board, LineClass, Shape};
use crate::random::Random;
use crate::training::dataset::{Dataset, Targets, TrainingGame};

const GAMES_PER_STEP: usize = 192;
const SHAPE_VALUE_RATE: f32 = 0.0012;
const RATE: f32 = 0.008;
/// The pull of every part towards zero, for each step.
const DECAY: f32 = 0.02;

fn is_value(feature: usize) -> bool {
    feature < MAKES || (STANCE..OFFSET).contains(&feature)
}

/// The factoriser: most shapes are rare, so a weight is a sum of parts that it shares with its
/// relatives, and a rare one gets a sane value from them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// Two of the four lines, within a table or, with no variant, in all of its like.
    Pair {
        variant: Option<usize>,
        table: usize,
        classes: [u8; 2],
    },
    Own {
        variant: Option<usize>,
        feature: usize,
    },
}

fn parts(variant: usize, feature: usize, shapes: &[[LineClass; 4]]) -> Vec<Part> {
    let mut parts = Vec::from([None, Some(variant)].map(|variant| Part::Own { variant, feature }));
    if feature >= STANCE {
        return parts;
    }
    let (table, classes) = (feature / SHAPES, shapes[feature % SHAPES]);
    // Points that lie far from every stone must count for nothing, or size would bias the value.
    if is_value(feature) && classes[0] <= LineClass::OpenOne {
        return Vec::new();
    }
    for classes in line_pairs(classes) {
        parts.extend([None, Some(variant)].map(|variant| Part::Pair { variant, table, classes }));
    }
    parts
}

struct Model {
    /// In logits, for each variant and feature.
    weights: Vec<f32>,
    gradients: Vec<f32>,
    /// For each weight, the places of its parts.
    factors: Vec<Vec<u32>>,
    /// Each part's value, learning rate and moments.
    parts: Vec<(f32, f32, Moments)>,
}

impl Model {
    fn new() -> Self {
        let shapes: Vec<_> = Shape::combinations().collect();
        let (mut places, mut values) = (HashMap::new(), Vec::new());
        let factors = |weight: usize| {
            // A position has dozens of shapes, so their weights are the smallest.
            let rate = if weight % LENGTH < MAKES { SHAPE_VALUE_RATE } else { RATE };
            let place = |part| {
                *places.entry(part).or_insert_with(|| {
                    values.push((0.0, rate, Moments::default()));
                    values.len() as u32 - 1
                })
            };
            parts(weight / LENGTH, weight % LENGTH, &shapes).into_iter().map(place).collect()
        };
        let factors = (0..VARIANTS * LENGTH).map(factors).collect();
        let zeros = vec![0.0; VARIANTS * LENGTH];
        Self { weights: zeros.clone(), gradients: zeros, factors, parts: values }
    }

    fn learn(&mut self, board: &Board, targets: &Targets, loss: &mut Loss) {
        let (us, them) = (board.mover(), !board.mover());
        let start = variant(board.rule(), us) * LENGTH;
        let (weights, gradients) = (&self.weights[start..], &mut self.gradients[start..]);
        let sum = |features: &[usize]| features.iter().map(|&feature| weights[feature]).sum();
        let mut add_gradient = |features: &[usize], slope: f32| {
            features.iter().for_each(|&feature| gradients[feature] += slope)
        };

        let mut features = Vec::from(stance_features(board));
        for point in board.candidates().iter() {
            features.push(MOVER_SHAPE + board.shape(point, us).combination());
            features.push(WAITER_SHAPE + board.shape(point, them).combination());
        }
        // The engine's estimates stop here too.
        let most = Score::estimate(i32::MAX).points() as f32 / Score::PER_LOGIT as f32;
        add_gradient(
            &features,
            loss.add_value(f32::clamp(sum(&features), -most, most), targets.value),
        );

        if !targets.shares.is_empty() {
            let features: Vec<_> = targets.moves.iter().map(move_features(board)).collect();
            let mut logits: Vec<f32> = features.iter().map(|features| sum(features)).collect();
            loss.add_policy(&mut logits, &targets.shares);
            features.iter().zip(logits).for_each(|(features, slope)| add_gradient(features, slope));
        }
    }

    fn learn_games(&mut self, games: &[TrainingGame]) -> Loss {
        self.gradients.fill(0.0);
        let mut loss = Loss::default();
        for game in games {
            game.replay(0..game.steps.len(), |board, targets| {
                self.learn(board, &targets, &mut loss)
            });
        }
        loss
    }

    fn step(&mut self, learning_rate: f32) {
        let mut gradients = vec![0.0; self.parts.len()];
        for (factors, &gradient) in
            self.factors.iter().zip(&self.gradients).filter(|(_, slope)| **slope != 0.0)
        {
            factors.iter().for_each(|&part| gradients[part as usize] += gradient);
        }
        for ((value, rate, moments), gradient) in self.parts.iter_mut().zip(gradients) {
            *value -= learning_rate
                * *rate
                * moments.step(gradient + DECAY * *value * (RATE / *rate).powi(2));
        }
        for (factors, weight) in self.factors.iter().zip(&mut self.weights) {
            *weight = factors.iter().map(|&part| self.parts[part as usize].0).sum();
        }
    }

    fn to_file(&self) -> Vec<u8> {
        let quantise = |(place, weight): (usize, &f32)| {
            let unit = if is_value(place % LENGTH) {
                Score::PER_LOGIT * VALUE_PER_POINT
            } else {
                LOGIT_UNIT
            };
            ((weight * unit as f32).round() as i16).to_le_bytes()
        };
        PatternWeights::FORMAT
            .seal(&self.weights.iter().enumerate().flat_map(quantise).collect::<Vec<_>>())
    }
}

/// Fits the weights from nothing, and returns their file. After each pass over the games,
/// `progress` gets the loss on those that were held out.
pub fn run(
    dataset: &Dataset,
    epochs: usize,
    mut progress: impl FnMut(usize, Loss) -> Result<()>,
) -> Result<Vec<u8>> {
    let (mut model, mut random) = (Model::new(), Random::new(0));
    for epoch in 0..epochs {
        let buffers = dataset.buffers(&mut random);
        for (place, buffer) in buffers.iter().enumerate() {
            let (mut games, _) = dataset.read(buffer)?;
            random.shuffle(&mut games);
            let steps = games.len().div_ceil(GAMES_PER_STEP);
            for (step, batch) in games.chunks(GAMES_PER_STEP).enumerate() {
                model.learn_games(batch);
                let buffers_done =
                    (epoch * buffers.len() + place) as f32 + step as f32 / steps as f32;
                model.step(schedule(buffers_done / (epochs * buffers.len()) as f32));
            }
        }
        let mut loss = Loss::default();
        dataset.held_out(|games| loss = loss.merge(model.learn_games(games)))?;
        progress(epoch + 1, loss)?;
    }
    Ok(model.to_file())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::Evaluator;
    use crate::engine::eval::patterns::Patterns;
    use crate::engine::simd::Portable;
    use crate::game::Position;
    use crate::training::selfplay;

    #[test]
    fn fitting_lowers_the_loss_and_the_engine_reads_the_same_values() {
        let folder = tempfile::tempdir().unwrap();
        let games = selfplay::tests::games(&folder.path().join("fit"), 6, (0, 1));
        let mut model = Model::new();
        let before = model.learn_games(&games);
        for step in 0..40 {
            model.step(schedule(step as f32 / 40.0));
            model.learn_games(&games);
        }
        let after = model.learn_games(&games);
        assert!(after.value() < before.value(), "{before:?} {after:?}");
        assert!(after.policy() < before.policy(), "{before:?} {after:?}");

        let (weights, mut played) =
            (PatternWeights::read(&model.to_file()).unwrap(), Loss::default());
        for game in games {
            let mut patterns = Patterns::new(
                &weights,
                &Board::new(&Position::new(game.league.rule, game.league.size)),
            );
            game.replay(0..game.steps.len(), |board, targets| {
                played.add_value(
                    patterns.evaluate(Portable, board).score.points() as f32
                        / Score::PER_LOGIT as f32,
                    targets.value,
                );
            });
        }
        assert!((played.value() - after.value()).abs() < 0.002, "{played:?} {after:?}");
    }
}
