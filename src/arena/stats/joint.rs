//! The ratings of a whole field, fitted together.
//!
//! They are Bradley and Terry's: those under which each engine's expected points are the points
//! that it has. The intervals come from the spread of the pairs about that fit (the sandwich
//! estimate, HC2), so they assume nothing about draws or about how much the openings decide.

use std::f64::consts::LN_10;

use serde::Serialize;

use super::elo::{MIN_SAMPLES, student_95};
use super::tally::{SampleGroup, Samples};

/// Strengths are log odds.
const ELO_PER_STRENGTH: f64 = 400.0 / LN_10;
/// Newton's method can overshoot from afar, so a strength changes by at most this at a time.
const MAX_STEP: f64 = 0.5;
const MAX_ITERATIONS: usize = 200;

type Matrix = Vec<Vec<f64>>;

/// The games of two engines, with the first one's results.
#[derive(Clone, Copy)]
pub struct HeadToHead {
    pub engines: [usize; 2],
    pub samples: Samples,
}

/// An engine whose rating is given.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub engine: usize,
    pub elo: f64,
}

/// A figure is absent where it is unknown or infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
}

/// Each engine's rating, against the anchor or else against the mean of those that have one.
pub fn fit(engines: usize, pairings: &[HeadToHead], anchor: Option<Anchor>) -> Vec<Estimate> {
    let mut estimates = vec![Estimate::default(); engines];
    let members = comparable(engines, pairings, anchor);
    if members.len() < 2 && anchor.is_none() {
        return estimates;
    }
    let place = |engine| members.binary_search(&engine).ok();
    let among_members = |&HeadToHead { engines: [one, other], samples }: &HeadToHead| {
        Some(HeadToHead { engines: [place(one)?, place(other)?], samples })
    };
    let field = Field::fit(members.len(), pairings.iter().filter_map(among_members).collect());
    let (origin, inverse) = (anchor.and_then(|it| place(it.engine)), field.inverse_information());
    for (member, &engine) in members.iter().enumerate() {
        let lead = field.strengths[member] - origin.map_or(0.0, |origin| field.strengths[origin]);
        let elo = lead * ELO_PER_STRENGTH + anchor.map_or(0.0, |anchor| anchor.elo);
        let margin = field.margin(member, origin, &inverse).map(|it| it * ELO_PER_STRENGTH);
        let [elo_low, elo_high] = [-1.0, 1.0].map(|sign| margin.map(|it| elo + sign * it));
        estimates[engine] = Estimate { elo: Some(elo), elo_low, elo_high };
    }
    estimates
}

/// Two engines are a finite distance apart if each has taken points from the other, directly or
/// along a chain. This is the anchor's group of such engines, or else the largest.
fn comparable(engines: usize, pairings: &[HeadToHead], anchor: Option<Anchor>) -> Vec<usize> {
    let mut reaches = vec![vec![false; engines]; engines];
    for &HeadToHead { engines: [one, other], samples } in pairings {
        reaches[one][other] = samples.points() > 0.0;
        reaches[other][one] = samples.points() < samples.games();
    }
    for via in 0..engines {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(cell, further)| *cell |= further);
        }
    }
    let group = |one: usize| -> Vec<_> {
        let is_linked = |&other: &usize| one == other || reaches[one][other] && reaches[other][one];
        (0..engines).filter(is_linked).collect()
    };
    let largest = || (0..engines).rev().map(group).max_by_key(Vec::len).unwrap_or_default();
    anchor.map_or_else(largest, |anchor| group(anchor.engine))
}

struct Field {
    pairings: Vec<HeadToHead>,
    /// Their mean is zero.
    strengths: Vec<f64>,
}

impl Field {
    fn fit(engines: usize, pairings: Vec<HeadToHead>) -> Self {
        let mut field = Self { pairings, strengths: vec![0.0; engines] };
        for _ in 0..MAX_ITERATIONS {
            let mut surplus = vec![0.0; engines];
            for pairing @ HeadToHead { engines: [one, other], samples } in &field.pairings {
                let points = samples.points() - samples.games() * field.expected_score(pairing);
                surplus[*one] += points;
                surplus[*other] -= points;
            }
            let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum();
            let steps: Vec<f64> = field.inverse_information().iter().map(step).collect();
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            if longest < 1e-9 {
                break;
            }
            let share = (MAX_STEP / longest).min(1.0);
            field.strengths.iter_mut().zip(steps).for_each(|(it, step)| *it += share * step);
        }
        field
    }

    fn expected_score(&self, &HeadToHead { engines: [one, other], .. }: &HeadToHead) -> f64 {
        1.0 / (1.0 + (self.strengths[other] - self.strengths[one]).exp())
    }

    /// How far each strength moves for a point more to each engine. Games fix only differences,
    /// and the constant in every cell of the information fixes the mean.
    fn inverse_information(&self) -> Matrix {
        let engines = self.strengths.len();
        let mut information = vec![vec![1.0; engines]; engines];
        for pairing @ &HeadToHead { engines: [one, other], samples } in &self.pairings {
            let score = self.expected_score(pairing);
            let weight = samples.games() * score * (1.0 - score);
            for (own, opponent) in [(one, other), (other, one)] {
                information[own][own] += weight;
                information[own][opponent] -= weight;
            }
        }
        invert(information)
    }

    /// The variance of a pairing's points. The fit leans towards each sample, which hides a share
    /// of its deviation, so that is put back.
    fn spread(&self, pairing: &HeadToHead, inverse: &Matrix) -> f64 {
        let ([one, other], score) = (pairing.engines, self.expected_score(pairing));
        let variance = inverse[one][one] + inverse[other][other] - 2.0 * inverse[one][other];
        let squares = |SampleGroup { count, games, points }| {
            let leverage = games * score * (1.0 - score) * variance;
            count * (points - games * score).powi(2) / (1.0 - leverage).max(1e-3)
        };
        pairing.samples.groups().map(squares).sum()
    }

    /// Half the width of the interval of an engine's lead over the origin, or over the mean.
    fn margin(&self, engine: usize, origin: Option<usize>, inverse: &Matrix) -> Option<f64> {
        let samples = |engine| {
            let own = || self.pairings.iter().filter(|it| it.engines.contains(&engine));
            let varies = own().any(|pairing| self.spread(pairing, inverse) > 1e-9);
            own().map(|pairing| pairing.samples.count()).filter(|_| varies).sum::<u64>()
        };
        let fewest = samples(engine).min(origin.map_or(u64::MAX, samples));
        let effect = |on: usize| inverse[engine][on] - origin.map_or(0.0, |it| inverse[it][on]);
        let variance = |pairing: &HeadToHead| {
            let [one, other] = pairing.engines.map(effect);
            (one - other).powi(2) * self.spread(pairing, inverse)
        };
        let deviation = self.pairings.iter().map(variance).sum::<f64>().sqrt();
        (fewest >= MIN_SAMPLES && origin != Some(engine))
            .then(|| student_95(fewest as f64 - 1.0) * deviation)
    }
}

/// Gauss and Jordan's elimination, in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut lead = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut lead[index], 1.0);
        lead.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&lead).for_each(|(cell, lead)| *cell -= factor * lead);
        }
        matrix[index] = lead;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::elo::expected_score;
    use super::*;
    use crate::random::Random;

    const FIELD: [f64; 8] = [350.0, 220.0, 100.0, 90.0, -30.0, -120.0, -260.0, -350.0];

    fn pairing(engines: [usize; 2], pairs: [u64; 5]) -> HeadToHead {
        HeadToHead { engines, samples: Samples { pairs, singles: [0; 3] } }
    }

    /// Half of the openings favour a colour, so that luck in one game is bad luck in the other.
    fn simulate(engines: [usize; 2], pairs: usize, random: &mut Random) -> HeadToHead {
        let score = expected_score(FIELD[engines[0]] - FIELD[engines[1]]);
        let drawn = 0.1 * score.min(1.0 - score);
        let half_points =
            |luck| usize::from(luck < score - drawn) + usize::from(luck < score + drawn);
        let mut results = [0; 5];
        for _ in 0..pairs {
            let [first, other] = [(); 2].map(|()| random.bits() as f64 / u64::MAX as f64);
            let second = if random.one_in(2) { 1.0 - first } else { other };
            results[half_points(first) + half_points(second)] += 1;
        }
        pairing(engines, results)
    }

    #[test]
    fn a_simulated_field_is_recovered_and_covered() {
        const RUNS: usize = 500;
        let mut random = Random::new(1);
        let anchor = Some(Anchor { engine: 0, elo: FIELD[0] });
        for (gauntlet, pairs, anchor) in [(false, 10, None), (false, 50, anchor), (true, 200, None)]
        {
            let (mut errors, mut covered, mut intervals) = ([0.0; 8], 0, 0);
            for _ in 0..RUNS {
                let play = |engines| simulate(engines, pairs, &mut random);
                let hosts = 0..if gauntlet { 1 } else { 8 };
                let engines = hosts.flat_map(|one| (one + 1..8).map(move |other| [one, other]));
                let pairings: Vec<_> = engines.map(play).collect();
                for (engine, estimate) in fit(8, &pairings, anchor).into_iter().enumerate() {
                    errors[engine] += (estimate.elo.unwrap() - FIELD[engine]) / RUNS as f64;
                    let interval = estimate.elo_low.zip(estimate.elo_high);
                    intervals += usize::from(interval.is_some());
                    covered += usize::from(
                        interval.is_some_and(|(low, high)| (low..high).contains(&FIELD[engine])),
                    );
                }
            }
            let coverage = covered as f64 / intervals as f64;
            println!(
                "gauntlet {gauntlet}, {pairs} pairs: coverage {coverage:.3}, bias {errors:.1?}"
            );
            assert_eq!(intervals, RUNS * (8 - usize::from(anchor.is_some())));
            assert!(
                (0.93..0.97).contains(&coverage) && errors.iter().all(|error| error.abs() < 12.0)
            );
        }
    }

    /// Three to one twice over is nine to one.
    #[test]
    fn engines_that_never_met_are_compared_through_others() {
        let chain = [pairing([0, 1], [0, 0, 5, 0, 5]), pairing([1, 2], [0, 0, 5, 0, 5])];
        let estimates = fit(3, &chain, Some(Anchor { engine: 2, elo: 1000.0 }));
        assert!((estimates[0].elo.unwrap() - 1000.0 - 400.0 * 9f64.log10()).abs() < 1e-6);
        assert_eq!(estimates[2], Estimate { elo: Some(1000.0), ..Estimate::default() });
    }

    #[test]
    fn a_perfect_score_has_no_rating_and_like_pairs_no_interval() {
        let pairings = [pairing([0, 1], [0, 0, 0, 0, 9]), pairing([1, 2], [0, 0, 9, 0, 0])];
        let level = Estimate { elo: Some(0.0), ..Estimate::default() };
        assert_eq!(fit(3, &pairings, None), [Estimate::default(), level, level]);
        assert_eq!(fit(3, &pairings[..1], None), [Estimate::default(); 3]);
    }
}
