//! What both evaluations tell apart, besides the stones: the rule, the threat, and the last moves.

use crate::game::{Board, CELLS, Colour, GRID, Point, Rule, Threat};

/// Freestyle, standard, caro, and renju with either colour to move.
pub(crate) const VARIANTS: usize = 5;

pub(crate) fn variant(rule: Rule, mover: Colour) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Caro | Rule::CaroSix => 2,
        Rule::Renju => 3 + mover as usize,
    }
}

/// The policy tells apart whether the opponent threatens a winning four, a four-three, or neither.
pub(crate) const SITUATIONS: usize = 3;
/// Distances stop one short of this.
const STEPS: usize = 8;
pub(crate) const OFFSET_FEATURES: usize = 2 * SITUATIONS * STEPS * STEPS;

/// For the difference of two points' indices, their larger and their smaller distance.
const OFFSETS: [u8; CELLS] = {
    let mut offsets = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let (across, down) = ((cell % GRID).abs_diff(GRID / 2), (cell / GRID).abs_diff(GRID / 2));
        let (far, near) = if across > down { (across, down) } else { (down, across) };
        let steps = if far < STEPS { far * STEPS + near } else { STEPS * STEPS - 1 };
        offsets[(cell + CELLS - (GRID + 1) * GRID / 2) % CELLS] = steps as u8;
        cell += 1;
    }
    offsets
};

#[inline(always)]
pub(super) fn situation(board: &Board) -> usize {
    match board.strongest(!board.mover()) {
        Threat::WinningFour | Threat::Five => 2,
        Threat::FourThree => 1,
        _ => 0,
    }
}

/// Gives where any move lies from the last move, and from the mover's own last move.
#[inline(always)]
pub(crate) fn move_offsets(board: &Board) -> impl Fn(Point) -> [usize; 2] + use<> {
    let ([last, own_last], situation) = (board.recent_moves(), situation(board));

    #[inline(always)]
    move |point| {
        let offset = |table: usize, from: Point| {
            let steps = OFFSETS[point.index().wrapping_sub(from.index()) % CELLS];
            table * STEPS * STEPS + usize::from(steps) % (STEPS * STEPS)
        };
        [offset(situation, last), offset(SITUATIONS + situation, own_last)]
    }
}
