//! Tuning the search parameters by SPSA: perturb all of them at random, play that perturbation
//! against its opposite, and step towards the winner.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use anyhow::Result;

use super::dataset::Writer;
use super::dataset::trajectory::Trajectory;
use super::selfplay::{Plan, play_pair};
use crate::engine::Weights;
use crate::engine::search::Parameters;
use crate::game::Position;
use crate::random::Random;

/// As a share of the parameter's range.
const PERTURBATION: f64 = 0.15;
/// The step for each game won, as a share of the perturbation, at the start and at the end.
const STEP: (f64, f64) = (0.03, 0.008);
const BALANCE: i32 = 100;

/// Each parameter's place within its range, from 0 to 1.
struct Theta(Vec<f64>);

impl Theta {
    fn of(mut parameters: Parameters) -> Self {
        let place = |(_, range, value): (_, RangeInclusive<i32>, &mut i32)| {
            f64::from(*value - range.start()) / f64::from(range.end() - range.start())
        };
        Self(parameters.tunables().into_iter().map(place).collect())
    }

    fn moved(&self, signs: &[f64], amount: f64) -> Self {
        let moved = |(place, sign): (&f64, &f64)| (place + sign * amount).clamp(0.0, 1.0);
        Self(self.0.iter().zip(signs).map(moved).collect())
    }

    fn parameters(&self) -> Parameters {
        let mut parameters = Parameters::NETWORK;
        for ((_, range, value), place) in parameters.tunables().into_iter().zip(&self.0) {
            *value =
                range.start() + (place * f64::from(range.end() - range.start())).round() as i32;
        }
        parameters
    }
}

/// One iteration, when this share of the run is `done`. `lead` says by how many games the first of
/// two rivals beats the second. Other threads may step meanwhile.
fn iterate(
    theta: &Mutex<Theta>,
    done: f64,
    random: &mut Random,
    lead: impl FnOnce([Parameters; 2]) -> Result<f64>,
) -> Result<Parameters> {
    let theta = || theta.lock().expect("no thread panics with the lock");
    let signs: Vec<f64> = theta().0.iter().map(|_| random.pick(&[1.0, -1.0])).collect();
    let rivals = [PERTURBATION, -PERTURBATION].map(|by| theta().moved(&signs, by).parameters());
    let step = lead(rivals)? * (STEP.0 + (STEP.1 - STEP.0) * done) * PERTURBATION;
    let theta = &mut *theta();
    *theta = theta.moved(&signs, step);
    Ok(theta.parameters())
}

/// Plays an opening with both colours. Gives the first rival's wins less its losses, and the games.
fn compare(
    weights: &Weights,
    rivals: [Parameters; 2],
    opening: &Position,
    nodes: u64,
) -> (f64, [Trajectory; 2]) {
    let games = play_pair(&rivals.map(|rival| weights.with_parameters(rival)), opening, nodes);
    ((games[0].1 + games[1].1) as f64 - 2.0, games.map(|(game, _)| game))
}

/// Plays a pair of games for each of the plan's, and keeps them as training games. After each
/// pair, `progress` gets the names and present values of the parameters.
pub fn run(
    plan: &Plan,
    writer: Writer,
    progress: impl Fn(&[(&str, i32)]) -> Result<()> + Sync,
) -> Result<()> {
    let (weights, league) = (plan.engine.weights(), plan.leagues[0]);
    let start = weights.parameters(&Position::new(league.rule, league.size));
    let (theta, writer) = (Mutex::new(Theta::of(start)), Mutex::new(writer));
    plan.share_out(|number| {
        let seed = plan.seed_of(number);
        let mut random = Random::new(seed);
        let opening = plan.opening(number, BALANCE, &mut random);
        let done = number as f64 / plan.games as f64;
        let mut tuned = iterate(&theta, done, &mut random, |rivals| {
            let (lead, games) = compare(weights, rivals, &opening, plan.nodes);
            let mut writer = writer.lock().expect("writing cannot panic");
            for game in games {
                writer.add(&game.to_game(seed, plan.league(number)))?;
            }
            Ok(lead)
        })?;
        let values = tuned.tunables().into_iter().map(|(name, _, value)| (name, *value));
        progress(&Vec::from_iter(values))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::openings::{self, Kind};
    use crate::{Rule, Size};

    #[test]
    fn parameters_come_back_whole_and_stop_at_the_ends_of_their_ranges() {
        for start in [Parameters::NETWORK, Parameters::PATTERNS] {
            let theta = Theta::of(start);
            assert_eq!(theta.parameters(), start);
            let mut highest = theta.moved(&vec![1.0; theta.0.len()], 2.0).parameters();
            assert!(highest.tunables().into_iter().all(|(_, range, value)| value == range.end()));
        }
    }

    #[test]
    fn a_parameter_moves_to_the_value_that_wins() {
        for best in [100, 400] {
            let (theta, mut random) = (Mutex::new(Theta::of(Parameters::NETWORK)), Random::new(1));
            let lead = |rivals: [Parameters; 2]| {
                let [first, second] = rivals.map(|rival| (rival.razor_margin - best).abs());
                Ok(f64::from((second - first).signum()))
            };
            let steps = (0..400).map(|_| iterate(&theta, 0.0, &mut random, lead).unwrap());
            let tuned = Vec::from_iter(steps)[399].razor_margin;
            assert!((tuned - best).abs() < 10, "{tuned} for {best}");
        }
    }

    #[test]
    fn the_stronger_rival_leads() {
        let (strong, weights) = (Parameters::NETWORK, Weights::default());
        // This one tries first the moves that have failed.
        let weak = Parameters { history_bonus: -9000, continuation_1_bonus: -9000, ..strong };
        let lead = |seed| {
            let opening = openings::generate(Rule::Freestyle, Size::HOME, Kind::Centre, seed, 1000);
            compare(&weights, [strong, weak], &opening, 1000).0
        };
        let lead: f64 = (0..8).map(lead).sum();
        assert!(lead >= 4.0, "{lead}");
    }
}
