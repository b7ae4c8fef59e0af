//! Turning games into positions to learn from.

use anyhow::{Result, ensure};

use super::record::Game;
use crate::game::{Board, LineClass, Point, PointSet, Position, Threat};
use crate::random::{Random, scramble};

/// A position's target mixes its own score with the next one's target, at this share. Later
/// scores know more, but also hold the luck of the moves between.
const LOOK_AHEAD: f32 = 0.7;

/// What to learn about one position.
pub(super) struct Sample {
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The best move, and the moves that it was chosen from. A lost position has none.
    pub choice: Option<(Point, PointSet)>,
}

pub(super) fn win_rate(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The mean losses over some samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    value: f64,
    values: u64,
    choice: f64,
    choices: u64,
}

impl Loss {
    /// How far the predicted results lie from their targets, in nats.
    pub fn value(&self) -> f64 {
        self.value / self.values.max(1) as f64
    }

    /// The surprise of the best moves, in nats.
    pub fn choice(&self) -> f64 {
        self.choice / self.choices.max(1) as f64
    }

    pub fn positions(&self) -> u64 {
        self.values
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            values: self.values + other.values,
            choice: self.choice + other.choice,
            choices: self.choices + other.choices,
        }
    }

    /// Counts a predicted result, given as a logit, and returns the slope of its loss.
    pub(super) fn add_value(&mut self, logit: f32, target: f32) -> f32 {
        let predicted = win_rate(logit);
        let term =
            |target: f32, predicted: f32| target * (target.max(1e-9) / predicted.max(1e-9)).ln();
        self.value += f64::from(term(target, predicted) + term(1.0 - target, 1.0 - predicted));
        self.values += 1;
        predicted - target
    }

    /// Counts the logits of some moves, and replaces each by the slope of the loss.
    pub(super) fn add_choice(&mut self, logits: &mut [f32], best: usize) {
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let scale = 1.0 / logits.iter().sum::<f32>();
        logits.iter_mut().for_each(|weight| *weight *= scale);
        self.choice -= f64::from(logits[best].ln());
        self.choices += 1;
        logits[best] -= 1.0;
    }
}

/// The games to learn from, and one in 32 held out to check on.
pub(super) fn split(games: &[Game]) -> Result<(Vec<&Game>, Vec<&Game>)> {
    let (held_out, training): (Vec<_>, Vec<_>) =
        games.iter().partition(|game| scramble(game.seed).is_multiple_of(32));
    ensure!(!training.is_empty(), "there are no games to learn from");
    Ok((training, held_out))
}

pub(super) fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last + 1));
    }
}

/// The six pairs among a shape's lines. Each pair is common, even where the shape is rare.
pub(super) fn line_pairs(classes: [LineClass; 4]) -> [[u8; 2]; 6] {
    [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]
        .map(|pair| pair.map(|line| classes[line] as u8))
}

/// The target for each turn of a game.
fn targets(game: &Game) -> Vec<f32> {
    let last_mover = game.turns.len() % 2;
    let mut next = game.winner.map_or(0.5, |winner| f32::from(winner as usize == last_mover));
    let mut targets = vec![0.0; game.turns.len()];
    for (turn, target) in game.turns.iter().zip(&mut targets).rev() {
        *target = match turn.advice {
            None => 1.0 - next,
            // What follows a random move says nothing of the position before it.
            Some((best, score)) if best != turn.played || score.is_proof() => {
                score.win_rate() as f32
            }
            Some((_, score)) => {
                (1.0 - LOOK_AHEAD) * score.win_rate() as f32 + LOOK_AHEAD * (1.0 - next)
            }
        };
        next = *target;
    }
    targets
}

/// Replays a game, and shows those of its searched positions whose turn is `wanted`.
pub(super) fn replay(
    game: &Game,
    wanted: impl Fn(usize) -> bool,
    mut learn: impl FnMut(&Board, &Sample),
) {
    let mut board = Board::new(&Position::new(game.league.rule, game.league.size));
    board.reserve();
    for (number, (turn, value)) in game.turns.iter().zip(targets(game)).enumerate() {
        let faces_four = board.strongest(!board.mover()) == Threat::Five;
        if let Some((best, score)) = turn.advice.filter(|_| wanted(number) && !faces_four) {
            let moves = board.defences().map_or(board.candidates(), |(_, defences)| defences);
            let choice = (moves.contains(best) && !score.is_loss()).then_some((best, moves));
            learn(&board, &Sample { value, choice });
        }
        board.play(turn.played);
    }
}
