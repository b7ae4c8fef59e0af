//! Playing a position out, with as few searches as its result needs.

use crate::engine::Weights;
use crate::game::{Board, Colour, Point, Position, Threat};
use crate::training::dataset::trajectory::{RootScores, Trajectory, Turn};
use crate::{Engine, Limits};

/// A game is drawn when it has stayed this level, for this many moves, beyond this many stones.
const LEVEL: i32 = 40;
const LEVEL_MOVES: usize = 12;
const LEVEL_STONES: usize = 70;

/// Plays these moves, and then `think`s for up to `plies` more or until the result is certain.
pub(super) fn play_out(
    mut position: Position,
    moves: &[Point],
    plies: usize,
    mut think: impl FnMut(&Position) -> Option<Turn>,
) -> Trajectory {
    let unsearched = |played| Turn { played, scores: RootScores::default(), side_line: None };
    let mut turns: Vec<_> = moves.iter().copied().map(unsearched).collect();
    moves.iter().for_each(|&point| position.play(point).expect("the point is empty"));
    let (mut board, mut level_moves) = (Board::new(&position), 0);

    let winner: Option<Colour> = loop {
        let mover = board.mover();
        if board.static_win().is_some() {
            break Some(mover);
        }
        let is_level = level_moves >= LEVEL_MOVES && position.moves().len() >= LEVEL_STONES;
        if is_level || board.plies_left() < 2 {
            break None;
        }
        if board.ply() >= plies {
            return Trajectory { turns, result: None };
        }
        let turn = if board.strongest(!mover) == Threat::Five && !position.rule().is_caro() {
            let Some(block) = board.blocks()[0] else { break Some(!mover) };
            unsearched(block)
        } else {
            let Some(turn) = think(&position) else { break None };
            turn
        };
        if board.is_foul(turn.played, mover) {
            break Some(!mover);
        }
        if let Some((_, score)) = turn.scores.best() {
            level_moves = if score.points().abs() <= LEVEL { level_moves + 1 } else { 0 };
        }
        board.play(turn.played);
        position.play(turn.played).expect("the point is empty");
        turns.push(turn);
    };
    Trajectory::ended(turns, board.mover(), winner)
}

/// Plays a game from an opening, for up to this many more plies.
pub(super) fn play_game(
    opening: &Position,
    plies: usize,
    think: impl FnMut(&Position) -> Option<Turn>,
) -> Trajectory {
    play_out(Position::new(opening.rule(), opening.size()), opening.moves(), plies, think)
}

/// Plays an opening with both colours. Gives each game with the first rival's half points.
pub(crate) fn play_pair(
    rivals: &[Weights; 2],
    opening: &Position,
    nodes: u64,
) -> [(Trajectory, usize); 2] {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    Colour::BOTH.map(|first| {
        let mut engines = rivals.clone().map(Engine::from_weights);
        let game = play_game(opening, usize::MAX, |position| {
            let engine = &mut engines[usize::from(position.mover() != first)];
            let report = engine.think(position, &limits, |_| {})?;
            let scores = RootScores::of(&report);
            Some(Turn { played: report.best_move(), scores, side_line: None })
        });
        let half_points = game.winner().map_or(1, |winner| 2 * usize::from(winner == first));
        (game, half_points)
    })
}
