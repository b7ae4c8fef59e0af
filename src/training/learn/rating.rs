//! Rating a snapshot by a match against the start, in every league.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;

use super::progress::{Elo, Stage};
use super::{Event, Listener};
use crate::Engine;
use crate::arena::stats::{Fingerprint, Tally};
use crate::openings::BALANCE;
use crate::random::Random;
use crate::training::selfplay::{Nodes, Plan, play_pair};

const LEAGUES: [&str; 5] = ["freestyle15", "freestyle20", "standard15", "renju15", "caro15"];
/// A move gets this many times the nodes of a deep game. Both sides pay alike for a node, so nodes
/// are a fair clock.
const EFFORT: u64 = 2;

/// The lead of `newest` over the weights of this plan of self-play: in all, and in each league.
pub(super) fn rate(
    newest: &Engine,
    self_play: Plan,
    games: u64,
    listener: Listener,
) -> Result<(Elo, BTreeMap<String, Elo>)> {
    let leagues = LEAGUES.iter().map(|name| name.parse()).collect::<Result<_>>()?;
    let nodes = self_play.nodes.deep.saturating_mul(EFFORT);
    let plan = Plan { leagues, nodes: Nodes::all(nodes), games: games.div_ceil(2), ..self_play };
    let rivals = [newest, &plan.engine].map(|engine| engine.weights().clone());
    let pairs = Mutex::new(Vec::new());
    plan.share_out(|number| {
        let opening = plan.opening(number, BALANCE, &mut Random::new(plan.seed_of(number)));
        let results = play_pair(&rivals, &opening, nodes).map(|(_, half_points)| half_points);
        let mut pairs = pairs.lock().expect("no thread panics with the lock");
        pairs.push((number, results));
        listener(Event::Working(Stage::Rating, pairs.len() as f32 / plan.games as f32));
        Ok(())
    })?;

    let pairs = pairs.into_inner()?;
    let in_league = |&league: &_| {
        let pairs = pairs.iter().filter(|&&(number, _)| plan.league(number) == league);
        (league.to_string(), elo(pairs))
    };
    Ok((elo(&pairs), plan.leagues.iter().map(in_league).collect()))
}

fn elo<'a>(pairs: impl IntoIterator<Item = &'a (u64, [usize; 2])>) -> Elo {
    let mut tally = Tally::default();
    for &(number, results) in pairs {
        for (game, half_points) in (2 * number..).zip(results) {
            tally.add(number as usize, Fingerprint(game), half_points);
        }
    }
    let rating = tally.rating();
    Elo { lead: rating.elo, low: rating.elo_low, high: rating.elo_high }
}
