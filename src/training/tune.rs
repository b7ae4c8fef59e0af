//! Tuning the search parameters by SPSA: nudge all of them at random, play the nudge against its
//! opposite, and drift towards the winner.

use std::sync::Mutex;

use anyhow::Result;

use super::Plan;
use super::lessons::file::Writer;
use super::line::{Advice, Turn};
use super::playout::play_game;
use crate::engine::search::Parameters;
use crate::game::{Colour, Position};
use crate::random::Random;
use crate::{Engine, Limits};

/// The size of a nudge, as a share of the parameter's range.
const NUDGE: f64 = 0.15;
/// The drift for each game won, as a share of the nudge, at the start and at the end.
const DRIFT: (f64, f64) = (0.03, 0.008);
const BALANCE: i32 = 100;

/// Each parameter's place within its range, from 0 to 1.
struct Dials(Vec<f64>);

impl Dials {
    fn of(mut parameters: Parameters) -> Self {
        let place = |(_, range, value): (_, std::ops::RangeInclusive<i32>, &mut i32)| {
            f64::from(*value - range.start()) / f64::from(range.end() - range.start())
        };
        Self(parameters.tunables().into_iter().map(place).collect())
    }

    fn turned(&self, signs: &[f64], amount: f64) -> Self {
        Self(
            self.0
                .iter()
                .zip(signs)
                .map(|(place, sign)| (place + sign * amount).clamp(0.0, 1.0))
                .collect(),
        )
    }

    fn set(&self, mut parameters: Parameters) -> Parameters {
        for ((_, range, value), place) in parameters.tunables().into_iter().zip(&self.0) {
            *value =
                range.start() + (place * f64::from(range.end() - range.start())).round() as i32;
        }
        parameters
    }
}

/// Plays a pair of games for each of the plan's, and keeps them as training games. After each
/// pair, `progress` gets the names and present values of the parameters.
pub fn run(
    plan: &Plan,
    writer: Writer,
    progress: impl Fn(&[(&str, i32)]) -> Result<()> + Sync,
) -> Result<()> {
    let (knowledge, league) = (plan.engine.knowledge(), plan.leagues[0]);
    let start = knowledge.parameters(&Position::new(league.rule, league.size));
    let state = Mutex::new((Dials::of(start), writer));
    let state = || state.lock().expect("no thread panics with the lock");
    let limits = Limits { nodes: Some(plan.nodes), ..Limits::default() };
    plan.share_out(|number| {
        let seed = plan.seed_of(number);
        let mut random = Random::new(seed);
        let opening = plan.opening(number, BALANCE, &mut random);
        let signs: Vec<f64> =
            state().0.0.iter().map(|_| if random.one_in(2) { 1.0 } else { -1.0 }).collect();
        let rivals = [NUDGE, -NUDGE].map(|amount| state().0.turned(&signs, amount).set(start));

        let mut lead = 0.0;
        for nudged_up in Colour::BOTH {
            let mut engines = Colour::BOTH.map(|colour| {
                let parameters = rivals[usize::from(colour != nudged_up)];
                Engine::for_training(knowledge.with_parameters(parameters))
            });
            let game = play_game(&opening, |position| {
                let report = engines[position.mover()].think(position, &limits, |_| {})?;
                Some(Turn {
                    played: report.best_move(),
                    advice: Advice::of(&report),
                    side_line: None,
                })
            });
            lead +=
                game.winner().map_or(0.0, |winner| if winner == nudged_up { 1.0 } else { -1.0 });
            state().1.add(&game.study(seed, plan.league(number)))?;
        }

        let drift = DRIFT.0 + (DRIFT.1 - DRIFT.0) * number as f64 / plan.games as f64;
        let (dials, _) = &mut *state();
        *dials = dials.turned(&signs, lead * drift * NUDGE);
        progress(&Vec::from_iter(
            dials.set(start).tunables().into_iter().map(|(name, _, value)| (name, *value)),
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dials_give_back_the_parameters_and_stop_at_the_ends_of_their_ranges() {
        let start = Parameters::NETWORK;
        let dials = Dials::of(start);
        assert_eq!(dials.set(start), start);
        assert!(dials.0.iter().all(|place| (0.0..=1.0).contains(place)));
        let mut highest = dials.turned(&vec![1.0; dials.0.len()], 2.0).set(start);
        assert!(highest.tunables().into_iter().all(|(_, range, value)| value == range.end()));
    }
}
