//! Playing levels and varied openings, for games against people.

use std::cmp::Reverse;

use super::mirror::symmetries_of;
use crate::random::{Random, scramble};
use crate::{Engine, Limits, Line, Point, Position, Report, Score};

/// Variety ends when the board holds this many stones.
const OPENING_STONES: usize = 6;
/// A varied opening gives away less than this, about 4% of a win.
const OPENING_NOISE: usize = 32;
const OPENING_CHOICES: usize = 4;

const WEAK_CHOICES: usize = 6;
/// The noise that each point of strength below the full adds.
const NOISE_PER_LEVEL: usize = 8;
/// The nodes at strength 0, about one ply for each choice. They double every `LEVELS_PER_DOUBLING`.
const FEWEST_NODES: u64 = 100;
const LEVELS_PER_DOUBLING: u8 = 9;

/// How to choose a move. The default is always the best one.
///
/// ```
/// use wuzi::{Engine, Limits, Position, Rule, Size, Style};
///
/// let mut beginner = Style::default();
/// beginner.strength = 0;
/// let position = Position::from_moves(Rule::Freestyle, Size::HOME, &["h8".parse()?])?;
/// let report = beginner.think(&mut Engine::new(), &position, &Limits::default(), |_| {});
/// assert!(position.is_empty(report.unwrap().best_move()));
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// From 0 to 100. Below 100 the engine searches less, and errs among its better moves.
    pub strength: u8,
    /// Varies the opening among moves of nearly equal worth. The same seed picks the same ones.
    pub variety: Option<u64>,
}

impl Default for Style {
    fn default() -> Self {
        Self { strength: Self::FULL_STRENGTH, variety: None }
    }
}

impl Style {
    /// The strength at which the engine does its best.
    pub const FULL_STRENGTH: u8 = 100;

    /// As [`Engine::think`], but the first line of the result is the one that this style plays.
    ///
    /// No style passes over a win that it has seen, or picks a loss over a move that holds. If the
    /// search fails, a sound move is chosen without it and reported with depth 0.
    pub fn think(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        progress: impl FnMut(&Report),
    ) -> Option<Report> {
        // A fault in the search must cost a good move, and not the game.
        self.search(engine, position, &Limits { may_fall_back: true, ..limits.clone() }, progress)
    }

    pub(super) fn search(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Report),
    ) -> Option<Report> {
        let (mut limits, mut noise) = (self.within(limits), 0);
        if position.moves().is_empty() {
            // The centre has no equal.
            return engine.think(position, &limits, progress);
        }
        let varies = self.variety.is_some() && position.moves().len() < OPENING_STONES;
        if varies {
            limits.lines = limits.lines.max(OPENING_CHOICES);
            noise = OPENING_NOISE;
        }
        if self.strength < Self::FULL_STRENGTH {
            limits.lines = limits.lines.max(WEAK_CHOICES);
            noise = noise.max(NOISE_PER_LEVEL * usize::from(Self::FULL_STRENGTH - self.strength));
        }

        let mut report = engine.think(position, &limits, &mut progress)?;
        let best = report.best_move();
        let mut random = self.random_for(position);
        let choice = choose(&report.lines, noise, &mut random);
        report.lines[..=choice].rotate_right(1);
        if varies && limits.excluded.is_empty() {
            mirror(&mut report.lines, position, &mut random);
        }
        if report.best_move() != best {
            progress(&report);
        }
        Some(report)
    }

    /// The limits, tightened to this level.
    pub(super) fn within(self, limits: &Limits) -> Limits {
        let by_level = (self.strength < Self::FULL_STRENGTH).then(|| self.node_limit());
        Limits { nodes: limits.nodes.into_iter().chain(by_level).min(), ..limits.clone() }
    }

    /// The same position and seed give the same choice.
    pub(super) fn random_for(self, position: &Position) -> Random {
        let mix = |seed: u64, point: &Point| scramble(seed ^ point.index() as u64);
        Random::new(position.moves().iter().fold(self.variety.unwrap_or(0), mix))
    }

    /// Rises in even steps from one doubling to the next.
    fn node_limit(self) -> u64 {
        let doubled = FEWEST_NODES << (self.strength / LEVELS_PER_DOUBLING);
        let steps = u64::from(self.strength % LEVELS_PER_DOUBLING);
        doubled + doubled * steps / u64::from(LEVELS_PER_DOUBLING)
    }
}

/// The index of the best line, once each estimate has gained up to `noise` points.
fn choose(lines: &[Line], noise: usize, random: &mut Random) -> usize {
    let mut blurred = |score: Score| match score.is_proof() {
        true => score,
        false => score.plus(random.below(noise) as i32),
    };
    (0..lines.len()).min_by_key(|&index| Reverse(blurred(lines[index].score))).unwrap_or(0)
}

/// In a symmetric position each move has equals, though a search may score them differently.
fn mirror(lines: &mut [Line], position: &Position, random: &mut Random) {
    let mirrors = symmetries_of(position);
    let mirror = random.pick(&mirrors);
    for point in lines.iter_mut().flat_map(|line| &mut line.moves) {
        *point = mirror.image(*point, position.size());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Size;

    /// The lines that some seed chooses.
    fn choices(scores: &[Score], noise: usize) -> Vec<usize> {
        let line = |(&score, point)| Line { score, moves: vec![point] };
        let lines: Vec<Line> = scores.iter().zip(Size::HOME.points()).map(line).collect();
        let chosen = (0..200).map(|seed| choose(&lines, noise, &mut Random::new(seed)));
        chosen.collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn only_lines_within_the_noise_are_chosen() {
        let scores = [50, 50, 40, 18].map(Score::estimate);
        assert_eq!(choices(&scores, OPENING_NOISE), [0, 1, 2]);
        assert_eq!(choices(&scores, 0), [0]);
    }

    #[test]
    fn no_noise_spoils_a_proof() {
        assert_eq!(choices(&[Score::win_in(1), Score::win_in(3), Score::DRAW], 800), [0]);
        assert_eq!(choices(&[Score::estimate(-6000), Score::loss_in(2)], 800), [0]);
    }

    #[test]
    fn each_level_searches_more_than_the_last() {
        let nodes = |strength| Style { strength, variety: None }.node_limit();
        assert!((1..Style::FULL_STRENGTH).all(|level| nodes(level) > nodes(level - 1)));
    }
}
