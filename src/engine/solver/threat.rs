//! A run of fours as a threat, and the moves that meet it.

use super::meter::Meter;
use crate::engine::simd::Portable;
use crate::engine::vcf::play_four;
use crate::game::{Board, Point, PointSet, Threat};

/// The plies in which the mover wins by these fours in this order, if they do win.
pub(super) fn replay(board: &mut Board, fours: &[Point], mut meter: &Meter) -> Option<usize> {
    let us = board.mover();
    if board.strongest(us) == Threat::Five {
        return Some(1);
    }
    let (&four, rest) = fours.split_first()?;
    if board.threat(four, us) < Threat::Four {
        return None;
    }
    play_four(Portable, board, &mut meter, four, |board, meter| replay(board, rest, meter))
}

/// The same win without the fours that it does not need.
pub(super) fn trim(board: &mut Board, mut fours: Vec<Point>, meter: &Meter) -> Vec<Point> {
    for place in (0..fours.len().saturating_sub(1)).rev() {
        let four = fours.remove(place);
        if replay(board, &fours, meter).is_none() {
            fours.insert(place, four);
        }
    }
    fours
}

/// Every legal move of the mover after which the opponent's fours no longer win within this many
/// plies. The mover must have no five-point.
pub(super) fn defences(
    board: &mut Board,
    fours: &[Point],
    plies: usize,
    meter: &Meter,
) -> PointSet {
    let zone = board.with_pass(|board| zone(board, fours, meter)).unwrap_or(board.empty_points());
    let suspects = legal(board, zone);
    let defends = |&point: &Point| {
        meter.play(board, point);
        let length = replay(board, fours, meter);
        board.undo();
        length.is_none_or(|length| length > plies)
    };
    suspects.iter().filter(defends).collect()
}

/// The points where one more stone of the defender might stop the mover's winning fours.
///
/// Such a stone takes a point that the attack needs, or else gives the defender a five-point at
/// some stage, and is then a point where it would make a four at that stage. Fouls and caro's
/// blocked ends depend on stones elsewhere too, so where they matter there is no zone.
fn zone(board: &mut Board, fours: &[Point], meter: &Meter) -> Option<PointSet> {
    let (us, them) = (board.mover(), !board.mover());
    if board.rule().is_caro() {
        return None;
    }
    // A four that is a foul at this stage may have been legal when the stone was played.
    let counters = board.points_with(them, Threat::Foul);
    let Some((&four, rest)) = fours.split_first().filter(|_| board.five_point(us).is_none()) else {
        return Some(counters | board.points_with(us, Threat::Five));
    };
    if board.may_be_foul(four, us) {
        return None;
    }
    meter.play(board, four);
    let mut needed = board.points_with(us, Threat::Five);
    needed.insert(four);
    let later = match board.blocks() {
        [Some(block), _] if board.is_foul(block, them) => None,
        [Some(block), _] => {
            meter.play(board, block);
            let later = zone(board, rest, meter);
            board.undo();
            later
        }
        [None, _] => Some(PointSet::EMPTY),
    };
    board.undo();
    Some(counters | needed | later?)
}

/// Those of the points that the mover may take.
pub(super) fn legal(board: &mut Board, points: PointSet) -> PointSet {
    let (us, points) = (board.mover(), points & board.empty_points());
    if !board.rule().has_fouls(us) || board.strongest(us) < Threat::DoubleThree {
        return points;
    }
    let suspects = points & board.points_with(us, Threat::DoubleThree);
    points - suspects.iter().filter(|&point| board.is_foul(point, us)).collect()
}
