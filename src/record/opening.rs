//! The course of an opening under its rule: the swaps and offers that the moves do not show.

use super::tree::Record;
use crate::game::opening_rules::Opening;

impl Record {
    /// Notes how the first stones came to be placed.
    pub fn set_opening(&mut self, opening: &Opening) {
        self.header.opening_rule = Some(opening.rule());
        self.header.opening_actions = opening.actions().collect();
    }

    /// How many moves of the main line were prescribed, or placed under an opening rule.
    pub fn opening_moves(&self) -> usize {
        let by_rule = self.opening().map(|opening| opening.position().moves().len());
        self.header.opening.max(by_rule.unwrap_or_else(|| self.header.stones_by_rule_name()))
    }

    /// The opening as far as the main line goes. There is none if the record has no opening rule,
    /// or if its actions do not lead to its moves.
    pub fn opening(&self) -> Option<Opening> {
        let header = &self.header;
        let stones = self.alternating_points().ok()?;
        let mut opening =
            Opening::new(header.opening_rule?, header.playing_rule().ok()?, header.size).ok()?;
        for &action in &header.opening_actions {
            opening.apply(action).ok()?;
            if opening.position().moves().len() > stones.len() {
                opening.undo();
                break;
            }
        }
        let placed = opening.position().moves();
        let fits =
            if opening.turn().is_some() { stones == placed } else { stones.starts_with(placed) };
        fits.then_some(opening)
    }
}
