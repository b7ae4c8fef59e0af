//! Reading the principal variation back out of the transposition table.

use super::quiescence::{LEAF_NODES, quick_vcf};
use super::{Score, TranspositionTable};
use crate::engine::simd::Portable;
use crate::engine::vcf;
use crate::game::{Board, Point, Threat};

/// The line that starts with this root move. A proof's line runs to the five where it can.
pub(super) fn principal_variation(
    board: &mut Board,
    first: Point,
    score: Score,
    table: &TranspositionTable,
    deepest_ply: usize,
) -> Vec<Point> {
    let longest = if score.is_proof() { usize::MAX } else { deepest_ply.max(1) };
    let (mut moves, mut point) = (vec![first], first);
    while board.threat(point, board.mover()) != Threat::Five && moves.len() < longest {
        vcf::play(Portable, board, point);
        let Some(next) = known_move(board, &mut 0, table, score.is_proof()) else { break };
        moves.push(next);
        point = next;
    }
    while board.ply() > 0 {
        board.undo();
    }
    moves
}

/// The best legal move that is known without a search. In a `decided` position, the table holds
/// nothing beyond the first move of a VCF, nor the hopeless replies at the very end.
pub(super) fn known_move(
    board: &mut Board,
    nodes: &mut u64,
    table: &TranspositionTable,
    decided: bool,
) -> Option<Point> {
    let (us, them) = (board.mover(), !board.mover());
    if board.plies_left() == 0 {
        return None;
    }
    if let Some(win) = board.static_win() {
        return Some(win.point);
    }
    let entry = table.probe(board.key(), board.ply());
    let point = if let Some(five) = board.five_point(them) {
        let winning = entry.and_then(|entry| entry.winning_move());
        let rank = |&block: &Point| {
            // The search for a quicker win leaves losses that are only lower bounds.
            let opponents = (table.probe(board.key_after(block), board.ply() + 1))
                .filter(|entry| entry.is_proof() || !entry.score.is_loss());
            (Some(block) != winning, opponents.map_or(Score::INFINITE, |entry| entry.score))
        };
        board.blocks().into_iter().flatten().min_by_key(rank).unwrap_or(five)
    } else {
        let stored = entry.and_then(|entry| entry.best).filter(|&point| board.is_empty(point));
        if !decided || entry.is_some_and(|entry| entry.is_proof() && stored.is_some()) {
            stored?
        } else {
            let vcf = quick_vcf(Portable, board, nodes, LEAF_NODES).map(|win| win.point);
            vcf.or(stored).or_else(|| board.points_with(them, Threat::WinningFour).iter().next())?
        }
    };
    (!board.is_foul(point, us)).then_some(point)
}
