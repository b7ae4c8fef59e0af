//! The trainer, against calculus and against the engine.

use super::super::samples::Sample;
use super::super::selfplay;
use super::pass::{VALUE_WEIGHT, doubt};
use super::*;
use crate::eval::network::Network;
use crate::eval::network::layout::{DOUBT_UNIT, WIDTH, head};
use crate::eval::{Evaluation, Evaluator, RATING_PER_LOGIT, Score};
use crate::game::testing::{crowded_position, position};
use crate::game::{Board, Rule, Size};
use crate::simd::Portable;

fn features_of(board: &Board) -> Features {
    let moves = board.candidates();
    let best = moves.iter().nth(7).unwrap();
    Features::new(board, &Sample { value: 0.8, choice: Some((best, moves)) })
}

fn forward(rows: &[Row], features: &Features, is_smooth: bool) -> Pass {
    let mut pass = Pass::default();
    pass.is_smooth = is_smooth;
    pass.forward(rows, features);
    pass
}

#[test]
fn gradients_agree_with_finite_differences() {
    const NUDGE: f32 = 0.001;
    let mut random = Random::new(3);
    let mut weight =
        |row| random.between(-999, 999) as f32 / if row < HEAD_ROWS { 2e4 } else { 4e3 };
    let mut rows: Vec<_> = (0..ROWS).map(|row| Row([(); WIDTH].map(|()| weight(row)))).collect();
    let features = features_of(&Board::new(&position(Rule::Renju, "h8i9j7f9g7")));

    let mut pass = forward(&rows, &features, true);
    let earned_doubt = doubt(pass.value, features.value);
    let mut gradients = vec![Row::default(); ROWS];
    pass.score(&features, &mut Loss::default());
    pass.backward(&rows, &features, &mut gradients);

    let whole_loss = |rows: &[Row]| {
        let (mut pass, mut loss) = (forward(rows, &features, true), Loss::default());
        let doubt_loss = (pass.doubt - earned_doubt).powi(2) / 2.0;
        pass.score(&features, &mut loss);
        VALUE_WEIGHT * loss.value() as f32 + loss.choice() as f32 + doubt_loss
    };
    let used = features.points[7].as_flattened().iter().map(|&row| row as usize);
    let (mut checked, mut wrong) = (0, 0);
    for row in used.chain(features.head..features.head + head::LENGTH) {
        for channel in (0..WIDTH).step_by(3).chain([1]) {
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
    }
    assert!(checked > 100 && wrong == 0, "{wrong} of {checked}");
}

#[test]
fn the_engine_and_the_trainer_give_the_same_outputs() {
    let mut random = Random::new(4);
    let mut model = Model::new(Some(BUILT_IN), &mut random).unwrap();
    assert!(model.export() == BUILT_IN);
    for round in 0..40 {
        let size = Size::square([15, 20][round % 2]).unwrap();
        let board =
            Board::new(&crowded_position(Rule::ALL[round % 5], size, 3 + round, &mut random));
        let pass = forward(&model.rows, &features_of(&board), false);
        let mut network = Network::new(NetworkWeights::built_in(), &board);

        let Evaluation { score, doubt } = network.evaluate(Portable, &board);
        let expected = Score::estimate((pass.value * Score::PER_LOGIT as f32) as i32);
        assert!((score.points() - expected.points()).abs() <= 1, "{score} {expected}");
        let expected = (pass.doubt * DOUBT_UNIT as f32).clamp(0.0, Evaluation::MAX_DOUBT.into());
        assert!((f32::from(doubt) - expected).abs() < 0.7, "{doubt} {expected}");

        let moves: Vec<_> = board.candidates().iter().collect();
        let mut ratings = vec![0; moves.len()];
        network.rate_moves(Portable, &board, &moves, &mut ratings);
        for (rating, logit) in ratings.into_iter().zip(pass.moves) {
            assert!((rating as f32 / RATING_PER_LOGIT as f32 - logit).abs() < 0.02);
        }
    }
}

#[test]
fn training_from_nothing_lowers_the_loss_and_writes_a_sound_file() {
    let folder = tempfile::tempdir().unwrap();
    let games = selfplay::tests::games(&folder.path().join("games"), 6, (0, 1));
    let plan = Plan { start: None, epochs: 8, epochs_done: 0, rate: 1.0, threads: 2 };
    let mut losses = Vec::new();
    let follow = |progress: Progress| {
        if let Progress::Epoch { training, weights, .. } = progress {
            NetworkWeights::read(weights)?;
            losses.push(training);
        }
        Ok(())
    };
    train(&games, &plan, follow).unwrap();
    assert!(losses[7].value() < losses[0].value() && losses[7].choice() < losses[0].choice());
}
