//! What an opening rule asks of each stone, whoever places it.

use anyhow::{Result, ensure};

use super::{Action, Opening, OpeningRule, Task, Zone};
use crate::{Colour, Position, Stone};

/// The most offers that are worth preparing, where a rule allows more.
const MOST_OFFERS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub zone: Zone,
    pub aim: Aim,
}

/// What makes a stone a good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Best,
    /// A choice of colours is still to come.
    Even,
    /// It is the worst of so many offers that is kept.
    Offers {
        least: usize,
        most: usize,
    },
}

impl OpeningRule {
    /// A stage for each stone that the rule governs. Fails unless the position's stones are moves
    /// that keep to them.
    pub(crate) fn stages(self, position: &Position) -> Result<Vec<Stage>> {
        let mut opening = Opening::new(self, position.rule(), position.size())?;
        let (mut stages, mut is_count_chosen) = (Vec::<Stage>::new(), false);
        while let Some(turn) = opening.turn() {
            let action = match turn.task {
                Task::Place(zone) => {
                    stages.push(Stage { zone, aim: Aim::Best });
                    opening.legal_actions()[0]
                }
                Task::Choose { or } => {
                    stages.iter_mut().for_each(|stage| stage.aim = Aim::Even);
                    or.filter(|it| matches!(it, Action::Count(_))).unwrap_or(Action::Stay)
                }
                Task::Count { most } => Action::Count(most.min(MOST_OFFERS)),
                Task::Offer { left: most } => {
                    let least = if is_count_chosen { 1 } else { most };
                    stages.push(Stage { zone: Zone::Anywhere, aim: Aim::Offers { least, most } });
                    break;
                }
                Task::Pick => break,
            };
            is_count_chosen |= matches!(action, Action::Count(_));
            opening.apply(action)?;
        }

        let (title, stones) = (self.title(), position.moves());
        for (index, (&point, stage)) in stones.iter().zip(&stages).enumerate() {
            let is_in_turn = position.stone(point) == Some(Stone::Live(Colour::BOTH[index % 2]))
                && position.mover() == Colour::BOTH[stones.len() % 2];
            ensure!(is_in_turn, "{title} needs moves in turn, and no diagram or pass");
            let (number, zone) = (index + 1, stage.zone);
            ensure!(
                zone.contains(point, position.size()),
                "under {title}, stone {number} must go {zone}"
            );
        }
        Ok(stages)
    }
}
