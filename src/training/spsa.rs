//! Tuning the search parameters by SPSA: perturb all of them at random, play that perturbation
//! against its opposite, and step towards the winner.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::dataset::Writer;
use super::dataset::trajectory::Trajectory;
use super::selfplay::{Plan, play_pair};
use crate::engine::Weights;
use crate::engine::search::Parameters;
use crate::files;
use crate::game::Position;
use crate::random::Random;

/// As a share of the parameter's range.
const PERTURBATION: f64 = 0.15;
/// The step for each game won, as a share of the perturbation, at the start and at the end.
const STEP: (f64, f64) = (0.03, 0.008);
const BALANCE: i32 = 100;
const MAX_CHECKPOINT_MIB: u64 = 1;

/// The parameters that are tuned, each with its place within its range, from 0 to 1.
#[derive(Serialize, Deserialize)]
struct Theta(BTreeMap<String, f64>);

impl Theta {
    /// Those whose names start with one of the `groups`, or all if there are none.
    fn of(mut parameters: Parameters, groups: &[String]) -> Result<Self> {
        let place = |(name, range, value): (&str, RangeInclusive<i32>, &mut i32)| {
            let place = f64::from(*value - range.start()) / f64::from(range.end() - range.start());
            (name.to_owned(), place)
        };
        let mut places = BTreeMap::from_iter(parameters.tunables().into_iter().map(place));
        for group in groups {
            let is_known = places.keys().any(|name| name.starts_with(group));
            ensure!(is_known, "no parameter's name starts with {group}");
        }
        places.retain(|name, _| groups.is_empty() || groups.iter().any(|it| name.starts_with(it)));
        Ok(Self(places))
    }

    /// The values that an earlier run over the same parameters has left.
    fn resumed(self, checkpoint: &Path) -> Result<Self> {
        let kept: Self = serde_json::from_slice(&files::read(checkpoint, MAX_CHECKPOINT_MIB)?)?;
        ensure!(kept.0.keys().eq(self.0.keys()), "its run tuned other parameters");
        Ok(kept)
    }

    fn moved(&self, signs: &[f64], amount: f64) -> Self {
        let moved = |((name, place), sign): ((&String, &f64), &f64)| {
            (name.clone(), (place + sign * amount).clamp(0.0, 1.0))
        };
        Self(self.0.iter().zip(signs).map(moved).collect())
    }

    /// The others keep the values of the `start`.
    fn parameters(&self, mut start: Parameters) -> Parameters {
        for (name, range, value) in start.tunables() {
            if let Some(place) = self.0.get(name) {
                let width = f64::from(range.end() - range.start());
                *value = range.start() + (place * width).round() as i32;
            }
        }
        start
    }
}

/// One iteration, when this share of the run is `done`. `lead` says by how many games the first of
/// two rivals beats the second. Other threads may step meanwhile.
fn iterate(
    (theta, start): (&Mutex<Theta>, Parameters),
    done: f64,
    random: &mut Random,
    lead: impl FnOnce([Parameters; 2]) -> f64,
) {
    let theta = || theta.lock().expect("no thread panics with the lock");
    let signs: Vec<f64> = theta().0.iter().map(|_| random.pick(&[1.0, -1.0])).collect();
    let rival = |by| theta().moved(&signs, by).parameters(start);
    let lead = lead([PERTURBATION, -PERTURBATION].map(rival));
    let theta = &mut *theta();
    *theta = theta.moved(&signs, lead * (STEP.0 + (STEP.1 - STEP.0) * done) * PERTURBATION);
}

/// Plays an opening with both colours. Gives the first rival's wins less its losses, and the games.
fn compare(
    weights: &Weights,
    rivals: [Parameters; 2],
    opening: &Position,
    nodes: u64,
) -> (f64, [Trajectory; 2]) {
    let engine = |rival| weights.with_parameters(Parameters { counts_by_cost: true, ..rival });
    let games = play_pair(&rivals.map(engine), opening, nodes);
    ((games[0].1 + games[1].1) as f64 - 2.0, games.map(|(game, _)| game))
}

/// Plays a pair of games for each of the plan's that the file lacks, and keeps them there as
/// training games. The `checkpoint` keeps the values. For each pair, `progress` gets the names and
/// present values of the parameters that are tuned.
pub fn run(
    plan: &Plan,
    groups: &[String],
    (writer, checkpoint): (Writer, &Path),
    progress: impl Fn(&[(&str, i32)]) -> Result<()> + Sync,
) -> Result<()> {
    let (weights, league) = (plan.engine.weights(), plan.leagues[0]);
    let start = weights.parameters(&Position::new(league.rule, league.size));
    let mut theta = Theta::of(start, groups)?;
    let is_resumed = plan.numbers().any(|number| writer.had(plan.seed_of(number)));
    if is_resumed {
        ensure!(checkpoint.exists(), "the file has these games already: name another");
        theta = theta.resumed(checkpoint).with_context(|| checkpoint.display().to_string())?;
    }
    let save = |theta: &Theta| files::write(checkpoint, serde_json::to_vec(theta)?);
    save(&theta)?;

    let (theta, writer) = (Mutex::new(theta), Mutex::new(writer));
    let writer = || writer.lock().expect("writing cannot panic");
    plan.share_out(|number| {
        let (seed, nodes, mut games) = (plan.seed_of(number), plan.nodes(number), Vec::new());
        if !writer().had(seed) {
            let mut random = Random::new(seed);
            let opening = plan.opening(number, BALANCE, &mut random);
            iterate((&theta, start), number as f64 / plan.games as f64, &mut random, |rivals| {
                let (lead, pair) = compare(weights, rivals, &opening, nodes);
                games.extend(pair.map(|game| game.to_game(seed, plan.league(number), nodes)));
                lead
            });
        }
        let theta = theta.lock().expect("no thread panics with the lock");
        if !games.is_empty() {
            save(&theta)?;
            games.iter().try_for_each(|game| writer().add(game))?;
        }
        let mut tuned = theta.parameters(start);
        let values = tuned.tunables().into_iter().map(|(name, _, value)| (name, *value));
        progress(&Vec::from_iter(values.filter(|(name, _)| theta.0.contains_key(*name))))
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
            let theta = Theta::of(start, &[]).unwrap();
            assert_eq!(theta.parameters(Parameters::NETWORK), start);
            let mut highest = theta.moved(&vec![1.0; theta.0.len()], 2.0).parameters(start);
            assert!(highest.tunables().into_iter().all(|(_, range, value)| value == range.end()));
        }
    }

    #[test]
    fn a_parameter_moves_to_the_value_that_wins() {
        for best in [100, 400] {
            let (start, mut random) = (Parameters::NETWORK, Random::new(1));
            let theta = Mutex::new(Theta::of(start, &["razor".into()]).unwrap());
            let lead = |rivals: [Parameters; 2]| {
                assert!(rivals.iter().all(|rival| rival.futility_margin == start.futility_margin));
                let [first, second] = rivals.map(|rival| (rival.razor_margin - best).abs());
                f64::from((second - first).signum())
            };
            (0..400).for_each(|_| iterate((&theta, start), 0.0, &mut random, lead));
            let tuned = theta.into_inner().unwrap().parameters(start).razor_margin;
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
