//! Oversights, for the lowest levels. Even the weakest search meets nearly every three.

use crate::random::{Random, scramble};
use crate::referee::{Verdict, judge, judge_for};
use crate::{Colour, Limits, Position, Report};

/// In `percent` of positions, what `think` finds when the opponent's last stone is hidden from it.
/// A five that either side can make is never overlooked.
pub(super) fn overlook(
    position: &Position,
    limits: &Limits,
    (percent, seed): (u8, u64),
    think: impl FnOnce(&Position, &Limits) -> Option<Report>,
) -> Option<Report> {
    let &last = position.moves().last()?;
    let mut random = Random::new(scramble(seed) ^ position.moves().len() as u64);
    let makes_five = |point| {
        Colour::BOTH.into_iter().any(|colour| judge_for(position, point, colour) == Verdict::Five)
    };
    if random.below(100) >= percent.into() || position.empty_points().any(makes_five) {
        return None;
    }
    let mut seen = position.clone();
    seen.take_back(last).ok()?;
    seen.set_mover(position.mover());
    think(&seen, &Limits { excluded: vec![last], ..limits.clone() })
        .filter(|report| judge(position, report.best_move()) == Verdict::Legal)
}
