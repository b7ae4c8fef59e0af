//! The trainer, against calculus and against the engine.

use std::path::Path;

use super::batch::{BASE_POLICY_WEIGHT, VALUE_WEIGHT, score, uncertainty};
use super::conditioning::{MODEL_ROWS, deep_offset, has_deep_offset};
use super::features::{Features, sequence};
use super::forward::{MOVES, UNCERTAINTY, VALUE, forward};
use super::model::{Model, export};
use super::points::{INPUTS, PointInputs};
use super::row::Row;
use super::start::InitialWeights;
use super::tape::Tape;
use super::*;
use crate::engine::eval::nnue::layout::{HEAD, HEAD_ROWS, UNCERTAINTY_UNIT, WIDTH};
use crate::engine::eval::nnue::{self, Network, NetworkWeights};
use crate::engine::eval::tests::network_of_version_1;
use crate::engine::eval::{Evaluation, Evaluator, LOGIT_UNIT, Score};
use crate::engine::simd::Portable;
use crate::game::testing::points;
use crate::game::{Board, Position, Rule, Size};
use crate::random::Random;
use crate::training::dataset::{Dataset, Targets, TrainingGame};
use crate::training::selfplay;
use crate::training::trainer::Loss;

/// Hands `then` the tape after each position's forward pass.
fn walk(
    rows: &[Row],
    positions: &[Features],
    is_smooth: bool,
    gradients: &mut [Row],
    mut then: impl FnMut(&mut Tape, &Features, &mut [Row]),
) {
    let (mut tape, mut points) = (Tape::new(rows, INPUTS), PointInputs::new());
    tape.is_smooth = is_smooth;
    for features in positions {
        points.follow(&mut tape, features, gradients);
        forward(&mut tape, features);
        then(&mut tape, features, gradients);
    }
    points.clear(&mut tape, gradients);
}

fn model(start: Start) -> Model {
    Model::new(InitialWeights::new(start).unwrap())
}

#[test]
fn gradients_agree_with_finite_differences() {
    const STEP: f32 = 0.002;
    let mut random = Random::new(3);
    let mut weight =
        |row| random.between(-999, 999) as f32 / if row < HEAD_ROWS { 2e4 } else { 6e3 };
    let mut rows: Vec<_> =
        (0..MODEL_ROWS).map(|row| Row([(); WIDTH].map(|()| weight(row)))).collect();
    // Two positions with one head, so that some points last and some are replaced.
    let (mut board, mut stones) =
        (Board::new(&Position::new(Rule::Standard, Size::HOME)), Vec::new());
    let positions = ["h8i9j7i10h7", "g9"].map(|moves| {
        points(moves).into_iter().for_each(|point| board.play(point));
        let moves = points("i8g7k6i7h9").into_iter().collect();
        let targets = Targets { value: 0.8, moves, shares: vec![(1, 0.7), (3, 0.3)] };
        Features { deep_share: 0.6, ..Features::new(&board, targets, &mut stones) }
    });

    let (mut gradients, mut uncertainties) = (vec![Row::default(); MODEL_ROWS], Vec::new());
    walk(&rows, &positions, true, &mut gradients, |tape, features, gradients| {
        uncertainties.push(uncertainty(tape.outputs[VALUE], features.targets.value));
        score(&mut tape.outputs, &features.targets, &mut Loss::default());
        tape.backward(gradients);
    });
    let mut spare = gradients.clone();
    let mut whole_loss = |rows: &[Row]| {
        let (mut sum, mut uncertainties) = (0.0, uncertainties.iter());
        walk(rows, &positions, true, &mut spare, |tape, features, _| {
            let (mut loss, mut first) = (Loss::default(), Loss::default());
            sum += (tape.outputs[UNCERTAINTY] - uncertainties.next().unwrap()).powi(2) / 2.0;
            first.add_policy(&mut tape.outputs[MOVES..][..5].to_vec(), &features.targets.shares);
            score(&mut tape.outputs, &features.targets, &mut loss);
            sum += VALUE_WEIGHT * loss.value() as f32 + loss.policy() as f32;
            sum += BASE_POLICY_WEIGHT * first.policy() as f32;
        });
        sum
    };

    let head = HEAD_ROWS + positions[0].head * HEAD.length;
    let changes = positions.iter().flat_map(|features| features.changes.iter().step_by(9));
    let table_rows = changes.flat_map(|(_, rows)| rows.as_flattened()).map(|&row| row as usize);
    let (mut checked, mut wrong) = (0, 0);
    let offsets = (0..HEAD.length).filter(|&row| has_deep_offset(row));
    let offsets = offsets.map(|row| deep_offset(head + row));
    for row in table_rows.chain(head..head + HEAD.length).chain(offsets) {
        let size = |&channel: &usize| (gradients[row].0[channel].abs() * 1e6) as u64;
        let channel = (0..WIDTH).max_by_key(size).unwrap();
        let weight = rows[row].0[channel];
        let [above, below, level] = [weight + STEP, weight - STEP, weight].map(|weight| {
            rows[row].0[channel] = weight;
            whole_loss(&rows)
        });
        // Where a step crosses a rectifier's kink, the slopes on its two sides differ.
        let (rising, falling) = ((above - level) / STEP, (level - below) / STEP);
        let derived = gradients[row].0[channel];
        let measured = derived.clamp(rising.min(falling), rising.max(falling));
        let tolerance = 0.003 + 0.03 * derived.abs();
        checked += usize::from(derived.abs() > 0.01 && (rising - falling).abs() < tolerance);
        wrong += usize::from((measured - derived).abs() > tolerance);
    }
    assert!(checked > 100 && wrong == 0, "{wrong} of {checked}");
}

/// What the engine says of each sample of a game: its evaluation, and its policy.
fn engine_outputs(file: &[u8], game: &TrainingGame) -> Vec<(Evaluation, Vec<i32>)> {
    let (weights, mut said) = (NetworkWeights::read(file).unwrap(), Vec::new());
    let empty = Board::new(&Position::new(game.league.rule, game.league.size));
    let mut network = Network::new(&weights, &empty);
    game.replay(0..game.steps.len(), |board, targets| {
        let moves = Vec::from_iter(targets.moves.iter());
        let mut logits = vec![0; moves.len()];
        network.policy(Portable, board, &moves, &mut logits);
        said.push((network.evaluate(Portable, board), logits));
    });
    said
}

#[test]
fn the_engine_and_the_trainer_give_the_same_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let games = selfplay::tests::games(&folder.path().join("games"), 3, (0, 1));
    let file = nnue::file::BUILT_IN;
    let model = model(Start::built_in());
    assert!(export(&model.average()) == nnue::file::read(file).unwrap().write());
    let mut spare = model.rows.clone();
    for game in &games {
        let (positions, mut said) =
            (sequence(game, 0..game.steps.len(), 1.0), engine_outputs(file, game).into_iter());
        walk(&model.rows, &positions, false, &mut spare, |tape, _, _| {
            let (Evaluation { score, uncertainty }, logits) = said.next().unwrap();
            let expected = Score::estimate((tape.outputs[VALUE] * Score::PER_LOGIT as f32) as i32);
            assert!((score.points() - expected.points()).abs() <= 1, "{score} {expected}");
            let expected = (tape.outputs[UNCERTAINTY] * UNCERTAINTY_UNIT as f32)
                .clamp(0.0, Evaluation::MAX_UNCERTAINTY.into());
            assert!((f32::from(uncertainty) - expected).abs() < 0.7, "{uncertainty} {expected}");
            let (first, second) = tape.outputs[MOVES..].split_at(logits.len());
            for ((logit, first), second) in logits.into_iter().zip(first).zip(second) {
                assert!((logit as f32 / LOGIT_UNIT as f32 - first - second).abs() < 0.02);
            }
        });
        assert!(said.next().is_none());
    }
}

#[test]
fn the_engine_gets_the_values_of_the_deep_games() {
    let folder = tempfile::tempdir().unwrap();
    let game = selfplay::tests::games(&folder.path().join("games"), 1, (0, 1)).remove(0);
    let labelled = |nodes, value| {
        let mut game = TrainingGame { nodes, ..game.clone() };
        let samples = game.steps.iter_mut().filter_map(|step| step.sample.as_mut());
        samples.for_each(|sample| sample.value = Score::estimate(value));
        game
    };
    let games = [labelled(100, -300), labelled(100, -300), labelled(1000, 300)];
    let mut trainer = Trainer::new(Start::Fresh, &[], 2).unwrap();
    (0..40).for_each(|seed| _ = trainer.learn(&games, seed, |_| 1.0));
    let said = engine_outputs(&trainer.final_weights(), &game);
    let total: i32 = said.iter().map(|(evaluation, _)| evaluation.score.points()).sum();
    let mean = total / said.len() as i32;
    assert!(mean > 100, "{mean}, where the mean of all the labels is -100");
}

fn dataset(folder: &Path) -> Dataset {
    selfplay::tests::games(&folder.join("a.lessons"), 4, (0, 1));
    Dataset::open(&[folder.into()]).unwrap()
}

fn finish(run: &mut Run) -> Vec<Loss> {
    (run.buffers_done..run.buffers).map(|_| run.advance(|_| {}).unwrap()).collect()
}

#[test]
fn training_lowers_the_loss_from_random_weights_and_from_version_1() {
    let folder = tempfile::tempdir().unwrap();
    let (dataset, old) = (dataset(folder.path()), network_of_version_1());
    for start in [Start::Fresh, Start::From(&old)] {
        let mut run =
            Run::new(&dataset, &Config { start, epochs: 8, rate: 1.0, threads: 2 }).unwrap();
        let losses = finish(&mut run);
        assert!(losses[7].value() < losses[0].value() && losses[7].policy() < losses[0].policy());
        assert!(NetworkWeights::read(&run.weights()).is_ok());
    }
}

#[test]
fn a_resumed_run_equals_an_unbroken_one_and_no_other_run_takes_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let dataset = dataset(folder.path());
    let config = Config { start: Start::built_in(), epochs: 4, rate: 1.0, threads: 2 };
    let mut unbroken = Run::new(&dataset, &config).unwrap();
    (0..2).for_each(|_| _ = unbroken.advance(|_| {}).unwrap());
    let checkpoint = unbroken.checkpoint();
    finish(&mut unbroken);

    let mut resumed = Run::new(&dataset, &config).unwrap();
    resumed.resume(&checkpoint).unwrap();
    assert_eq!(finish(&mut resumed).len(), 2);
    assert!(
        resumed.weights() == unbroken.weights()
            && resumed.weights() != export(&model(config.start).average())
    );

    let mut fresh = Run::new(&dataset, &Config { start: Start::Fresh, ..config }).unwrap();
    assert!(fresh.resume(&checkpoint).unwrap_err().to_string().contains("a run with other"));
}
