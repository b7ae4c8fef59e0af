//! One player's totals over many reviews.

use std::collections::BTreeMap;
use std::fmt;

use super::mistake::{Mistake, MistakeKind};
use super::report::{Judgement, Review};
use crate::Colour;
use crate::record::GameResult;

/// A part of the game, by the number of the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Up to move 12.
    Early,
    /// Up to move 30.
    Middle,
    /// From there on.
    Late,
}

impl Phase {
    /// In playing order.
    pub const ALL: [Self; 3] = [Self::Early, Self::Middle, Self::Late];

    fn of(number: usize) -> Self {
        match number {
            ..=12 => Self::Early,
            13..=30 => Self::Middle,
            _ => Self::Late,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["moves 1-12", "moves 13-30", "moves 31 on"][*self as usize])
    }
}

/// Some of a player's moves, and the games that they were played in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Also those without a result.
    pub games: usize,
    /// The games that were won, drawn and lost.
    pub results: [usize; 3],
    /// Those that were judged, in positions that were not proved lost.
    pub moves: usize,
    /// For each of [`MistakeKind::ALL`].
    pub mistakes: [usize; MistakeKind::ALL.len()],
    accuracy_sum: f64,
}

impl Tally {
    /// The mean accuracy of the moves, from 0 to 100.
    pub fn accuracy(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.accuracy_sum / self.moves as f64)
    }

    /// Of all kinds.
    pub fn mistake_count(&self) -> usize {
        self.mistakes.iter().sum()
    }

    /// One side's moves of a game, or those of one phase.
    pub fn of(review: &Review, mistakes: &[Mistake], colour: Colour, phase: Option<Phase>) -> Self {
        let mut tally = Self::default();
        for (index, reviewed) in review.moves.iter().enumerate() {
            let is_wanted = reviewed.played.colour == colour
                && phase.is_none_or(|phase| phase == Phase::of(reviewed.number));
            // In a lost position every move would be perfect.
            let counts = |it: &&Judgement| is_wanted && !it.best.score.is_loss();
            let Some(judgement) = reviewed.judgement.as_ref().filter(counts) else { continue };
            tally.moves += 1;
            tally.accuracy_sum += accuracy(judgement.cost());
            if let Some(mistake) = mistakes.iter().find(|mistake| mistake.index == index) {
                tally.mistakes[mistake.kind as usize] += 1;
            }
        }
        tally
    }

    fn add_game(&mut self, moves: Self, result: Option<usize>) {
        self.games += 1;
        result.into_iter().for_each(|result| self.results[result] += 1);
        self.moves += moves.moves;
        self.accuracy_sum += moves.accuracy_sum;
        self.mistakes.iter_mut().zip(moves.mistakes).for_each(|(sum, count)| *sum += count);
    }
}

/// Lichess's curve, which is 100 for no loss of win rate, 64 for 10 points and 25 for 30.
fn accuracy(cost: f64) -> f64 {
    (103.1668 * (-4.354 * cost).exp() - 3.1669).clamp(0.0, 100.0)
}

/// What a player gets wrong, and where.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// All games.
    pub total: Tally,
    /// As Black, and as White.
    pub by_colour: [Tally; 2],
    /// For each of [`Phase::ALL`], with the games that reached it.
    pub by_phase: [Tally; 3],
    /// By the opening's name, or `other` where it has none.
    pub by_opening: BTreeMap<String, Tally>,
}

impl Profile {
    /// Adds a game in which the player had this colour.
    pub fn add(
        &mut self,
        (review, mistakes): (&Review, &[Mistake]),
        colour: Colour,
        result: Option<&GameResult>,
    ) {
        let result = result.map(|it| it.winner.map_or(1, |it| if it == colour { 0 } else { 2 }));
        let opening = review.opening.map_or("other".into(), |name| name.to_string());
        let opening = self.by_opening.entry(opening).or_default();
        let game = Tally::of(review, mistakes, colour, None);
        for tally in [&mut self.total, &mut self.by_colour[colour], opening] {
            tally.add_game(game, result);
        }
        for (phase, tally) in Phase::ALL.into_iter().zip(&mut self.by_phase) {
            let part = Tally::of(review, mistakes, colour, Some(phase));
            if part.moves > 0 {
                tally.add_game(part, result);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accuracy_falls_from_100_to_0() {
        assert_eq!(
            [0.0, 0.1, 0.3, 1.0].map(|cost| accuracy(cost).round()),
            [100.0, 64.0, 25.0, 0.0]
        );
    }
}
