//! Counting results, and telling which of them are evidence.

use std::collections::{BTreeMap, HashMap, HashSet};

/// How many pairs brought 0, ½, 1, 1½ and 2 points.
pub type Pairs = [u64; 5];

/// Equal for games that repeat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u64);

/// One engine's results.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins: the games by their half points.
    pub games: [u64; 3],
    pub pairs: Pairs,
    /// A pair that is played again says nothing new, so here each counts once.
    pub distinct_pairs: Pairs,
    known_pairs: HashSet<[Fingerprint; 2]>,
    paired_games: HashSet<Fingerprint>,
    /// Each game whose partner is unplayed or does not count, with its half points, by pair.
    singles: BTreeMap<usize, (Fingerprint, usize)>,
}

/// The independent results: each distinct pair, and each distinct game that is in none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Samples {
    pub pairs: Pairs,
    /// By their half points.
    pub singles: [u64; 3],
}

/// Some samples that are all alike.
pub struct SampleGroup {
    pub count: f64,
    /// In each of them.
    pub games: f64,
    pub points: f64,
}

impl Tally {
    pub fn add(&mut self, pair: usize, game: Fingerprint, half_points: usize) {
        self.games[half_points] += 1;
        let Some((partner, partner_points)) = self.singles.remove(&pair) else {
            self.singles.insert(pair, (game, half_points));
            return;
        };
        let is_new = self.known_pairs.insert([game.min(partner), game.max(partner)]);
        self.paired_games.extend([game, partner]);
        self.pairs[half_points + partner_points] += 1;
        self.distinct_pairs[half_points + partner_points] += u64::from(is_new);
    }

    pub fn samples(&self) -> Samples {
        let unpaired = self.singles.values().filter(|(game, _)| !self.paired_games.contains(game));
        let distinct: HashMap<_, _> = unpaired.copied().collect();
        let mut singles = [0; 3];
        distinct.into_values().for_each(|half_points| singles[half_points] += 1);
        Samples { pairs: self.distinct_pairs, singles }
    }
}

impl Samples {
    pub fn groups(&self) -> impl Iterator<Item = SampleGroup> {
        let group = |games| {
            move |(half_points, count): (u8, u64)| SampleGroup {
                count: count as f64,
                games,
                points: f64::from(half_points) / 2.0,
            }
        };
        (0..).zip(self.pairs).map(group(2.0)).chain((0..).zip(self.singles).map(group(1.0)))
    }

    pub fn count(&self) -> u64 {
        self.pairs.iter().chain(&self.singles).sum()
    }

    pub fn games(&self) -> f64 {
        self.groups().map(|group| group.count * group.games).sum()
    }

    pub fn points(&self) -> f64 {
        self.groups().map(|group| group.count * group.points).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_pair_or_game_is_one_sample() {
        // The pair, the game's fingerprint, and its half points.
        let games = [(0, 1, 2), (0, 2, 0), (1, 2, 0), (1, 1, 2), (2, 1, 2), (2, 3, 2)];
        let unpaired = [(3, 1, 2), (4, 9, 1), (5, 9, 1)];
        let mut tally = Tally::default();
        for (pair, game, half_points) in games.into_iter().chain(unpaired) {
            tally.add(pair, Fingerprint(game), half_points);
        }
        let Samples { pairs, singles } = tally.samples();
        assert_eq!((tally.games, tally.pairs), ([2, 2, 5], [0, 0, 2, 0, 1]));
        assert_eq!((pairs, singles), ([0, 0, 1, 0, 1], [0, 1, 0]));
    }
}
