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
            let moves = board.likely_moves();
            let choice = (moves.contains(best) && !score.is_loss()).then_some((best, moves));
            learn(&board, &Sample { value, choice });
        }
        board.play(turn.played);
    }
}
