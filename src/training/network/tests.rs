//! The trainer, against calculus and against the engine.

use std::path::Path;

use super::super::lessons::Targets;
use super::super::selfplay;
use super::batch::{FIRST_LOOK_WEIGHT, VALUE_WEIGHT, doubt, score};
use super::features::{Features, passage};
use super::forward::{DOUBT, MOVES, VALUE, forward};
use super::points::{INPUTS, Points};
use super::row::Row;
use super::tape::Tape;
use super::*;
use crate::engine::eval::network::design::{Design, Version};
use crate::engine::eval::network::layout::{DOUBT_UNIT, HEAD_ROWS, WIDTH};
use crate::engine::eval::network::{Network, NetworkWeights};
use crate::engine::eval::tests::network_of_version_1;
use crate::engine::eval::{Evaluation, Evaluator, RATING_PER_LOGIT, Score};
use crate::engine::simd::Portable;
use crate::game::testing::points;
use crate::game::{Board, Position, Rule, Size};

/// Hands `then` the tape after each position's forward pass.
fn walk(
    (design, rows): (&Design, &[Row]),
    positions: &[Features],
    is_smooth: bool,
    gradients: &mut [Row],
    mut then: impl FnMut(&mut Tape, &Features, &mut [Row]),
) {
    let (mut tape, mut points) = (Tape::new(rows, INPUTS), Points::new());
    tape.is_smooth = is_smooth;
    for features in positions {
        points.follow(&mut tape, features, gradients);
        forward(design, &mut tape, features);
        then(&mut tape, features, gradients);
    }
    points.clear(&mut tape, gradients);
}

fn model(start: Start) -> Model {
    Model::new(Origin::new(start).unwrap(), 1.0)
}

#[test]
fn gradients_agree_with_finite_differences() {
    const NUDGE: f32 = 0.002;
    let (design, mut random) = (&Design::TWO, Random::new(3));
    let mut weight =
        |row| random.between(-999, 999) as f32 / if row < HEAD_ROWS { 2e4 } else { 6e3 };
    let mut rows: Vec<_> =
        (0..design.rows()).map(|row| Row([(); WIDTH].map(|()| weight(row)))).collect();
    // Two positions with one head, so that some points last and some are replaced.
    let (mut board, mut stones) =
        (Board::new(&Position::new(Rule::Standard, Size::HOME)), Vec::new());
    let positions = ["h8i9j7", "g9"].map(|moves| {
        points(moves).into_iter().for_each(|point| board.play(point));
        let moves = points("i8g7k6i7h9").into_iter().collect();
        Features::new(
            &board,
            Targets { value: 0.8, moves, shares: vec![(1, 0.7), (3, 0.3)] },
            &mut stones,
        )
    });

    let (mut gradients, mut doubts) = (vec![Row::default(); design.rows()], Vec::new());
    walk((design, &rows), &positions, true, &mut gradients, |tape, features, gradients| {
        doubts.push(doubt(tape.outputs[VALUE], features.targets.value));
        score(&mut tape.outputs, &features.targets, &mut Loss::default());
        tape.backward(gradients);
    });
    let mut spare = gradients.clone();
    let mut whole_loss = |rows: &[Row]| {
        let (mut sum, mut doubts) = (0.0, doubts.iter());
        walk((design, rows), &positions, true, &mut spare, |tape, features, _| {
            let (mut loss, mut first) = (Loss::default(), Loss::default());
            sum += (tape.outputs[DOUBT] - doubts.next().unwrap()).powi(2) / 2.0;
            first.add_choice(&mut tape.outputs[MOVES..][..5].to_vec(), &features.targets.shares);
            score(&mut tape.outputs, &features.targets, &mut loss);
            sum += VALUE_WEIGHT * loss.value() as f32 + loss.choice() as f32;
            sum += FIRST_LOOK_WEIGHT * first.choice() as f32;
        });
        sum
    };

    let head = HEAD_ROWS + positions[0].head * design.head_length;
    let changes = positions.iter().flat_map(|features| features.changes.iter().step_by(9));
    let table_rows = changes.flat_map(|(_, rows)| rows.as_flattened()).map(|&row| row as usize);
    let (mut checked, mut wrong) = (0, 0);
    for row in table_rows.chain(head..head + design.head_length) {
        let size = |&channel: &usize| (gradients[row].0[channel].abs() * 1e6) as u64;
        let channel = (0..WIDTH).max_by_key(size).unwrap();
        let weight = rows[row].0[channel];
        let [above, below, level] = [weight + NUDGE, weight - NUDGE, weight].map(|weight| {
            rows[row].0[channel] = weight;
            whole_loss(&rows)
        });
        // Where a nudge crosses a rectifier's kink, the slopes on its two sides differ.
        let (rising, falling) = ((above - level) / NUDGE, (level - below) / NUDGE);
        let derived = gradients[row].0[channel];
        let measured = derived.clamp(rising.min(falling), rising.max(falling));
        let tolerance = 0.003 + 0.03 * derived.abs();
        checked += usize::from(derived.abs() > 0.01 && (rising - falling).abs() < tolerance);
        wrong += usize::from((measured - derived).abs() > tolerance);
    }
    assert!(checked > 100 && wrong == 0, "{wrong} of {checked}");
}

/// What the engine says of each lesson of a study: its evaluation, and its ratings.
fn engine_outputs(file: &[u8], study: &Study) -> Vec<(Evaluation, Vec<i32>)> {
    let (weights, mut said) = (NetworkWeights::read(file).unwrap(), Vec::new());
    let empty = Board::new(&Position::new(study.league.rule, study.league.size));
    let mut network = Network::new(&weights, &empty);
    study.replay(0..study.steps.len(), |board, targets| {
        let moves = Vec::from_iter(targets.moves.iter());
        let mut ratings = vec![0; moves.len()];
        network.rate_moves(Portable, board, &moves, &mut ratings);
        said.push((network.evaluate(Portable, board), ratings));
    });
    said
}

#[test]
fn the_engine_and_the_trainer_give_the_same_outputs() {
    let folder = tempfile::tempdir().unwrap();
    let studies = selfplay::tests::games(&folder.path().join("games"), 3, (0, 1));
    let file = NetworkWeights::BUILT_IN_FILE;
    let mut model = model(Start::BUILT_IN);
    assert!(model.export() == file);
    let mut spare = model.rows.clone();
    for study in &studies {
        let (positions, mut said) =
            (passage(study, 0..study.steps.len()), engine_outputs(file, study).into_iter());
        walk((model.design, &model.rows), &positions, false, &mut spare, |tape, _, _| {
            let (Evaluation { score, doubt }, ratings) = said.next().unwrap();
            let expected = Score::estimate((tape.outputs[VALUE] * Score::PER_LOGIT as f32) as i32);
            assert!((score.points() - expected.points()).abs() <= 1, "{score} {expected}");
            let expected =
                (tape.outputs[DOUBT] * DOUBT_UNIT as f32).clamp(0.0, Evaluation::MAX_DOUBT.into());
            assert!((f32::from(doubt) - expected).abs() < 0.7, "{doubt} {expected}");
            let (first, second) = tape.outputs[MOVES..].split_at(ratings.len());
            for ((rating, first), second) in ratings.into_iter().zip(first).zip(second) {
                assert!((rating as f32 / RATING_PER_LOGIT as f32 - first - second).abs() < 0.02);
            }
        });
        assert!(said.next().is_none());
    }
}

#[test]
fn an_upgrade_changes_no_output_until_it_is_trained() {
    let folder = tempfile::tempdir().unwrap();
    let study = &selfplay::tests::games(&folder.path().join("games"), 1, (0, 1))[0];
    let old = network_of_version_1();
    let new = model(Start::Upgrade(&old)).export();
    assert_eq!(Design::open(&new).unwrap().0.version, Version::Two);
    assert_eq!(engine_outputs(&new, study), engine_outputs(&old, study));
}

fn library(folder: &Path) -> Library {
    selfplay::tests::games(&folder.join("a.lessons"), 4, (0, 1));
    Library::open(&[folder.into()]).unwrap()
}

fn finish(run: &mut Run) -> Vec<Loss> {
    (run.shelves_done..run.shelves).map(|_| run.advance(|_| {}).unwrap()).collect()
}

#[test]
fn training_lowers_the_loss_and_keeps_the_version() {
    let folder = tempfile::tempdir().unwrap();
    let (library, old) = (library(folder.path()), network_of_version_1());
    for (start, version) in [(Start::Fresh, Version::Two), (Start::From(&old), Version::One)] {
        let mut run =
            Run::new(&library, &Plan { start, epochs: 8, rate: 1.0, threads: 2 }).unwrap();
        let losses = finish(&mut run);
        assert!(losses[7].value() < losses[0].value() && losses[7].choice() < losses[0].choice());
        assert_eq!(NetworkWeights::read(&run.weights()).unwrap().design.version, version);
    }
}

#[test]
fn a_resumed_run_equals_an_unbroken_one_and_no_other_run_takes_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let library = library(folder.path());
    let plan = Plan { start: Start::BUILT_IN, epochs: 4, rate: 1.0, threads: 2 };
    let mut unbroken = Run::new(&library, &plan).unwrap();
    (0..2).for_each(|_| _ = unbroken.advance(|_| {}).unwrap());
    let checkpoint = unbroken.checkpoint();
    finish(&mut unbroken);

    let mut resumed = Run::new(&library, &plan).unwrap();
    resumed.resume(&checkpoint).unwrap();
    assert_eq!(finish(&mut resumed).len(), 2);
    assert!(
        resumed.weights() == unbroken.weights()
            && resumed.weights() != NetworkWeights::BUILT_IN_FILE
    );

    let mut fresh = Run::new(&library, &Plan { start: Start::Fresh, ..plan }).unwrap();
    assert!(fresh.resume(&checkpoint).unwrap_err().to_string().contains("a run with other"));
}
