//! Games of the engine against itself, with the poor side lines that a search would visit.
//!
//! Start with `play`, which makes one game of a [`Plan`].

mod plan;
mod playout;

use std::sync::Mutex;

use anyhow::Result;

pub use plan::Plan;
pub(super) use playout::play_game;
use playout::play_out;

use super::dataset::trajectory::{MARGIN, RootScores, Turn};
use super::dataset::{TrainingGame, Writer};
use crate::engine::search::MultiPv;
use crate::game::{Point, Position};
use crate::random::Random;
use crate::{Engine, Limits};

/// Lopsided openings teach as much as even ones, but their games are short.
const BALANCE: i32 = 150;
/// One move in this many of the main line has a side line.
const SIDE_LINES: usize = 4;
const SIDE_LINE_PLIES: (i64, i64) = (2, 5);

/// Plays the games that the file still lacks. `progress` hears of each, with `None` for those
/// that were there already.
pub fn run(
    plan: &Plan,
    writer: Writer,
    progress: impl Fn(Option<&TrainingGame>) + Sync,
) -> Result<()> {
    let writer = Mutex::new(writer);
    let writer = || writer.lock().expect("writing cannot panic");
    plan.share_out(|number| {
        let is_new = !writer().had(plan.seed_of(number));
        let game = is_new.then(|| play(plan, number));
        progress(game.as_ref());
        game.map_or(Ok(()), |game| writer().add(&game))
    })
}

fn play(plan: &Plan, number: u64) -> TrainingGame {
    let seed = plan.seed_of(number);
    let mut random = Random::new(seed);
    let opening = plan.opening(number, BALANCE, &mut random);
    let limits = Limits {
        // The last iteration about doubles the nodes.
        multi_pv: Some(MultiPv { margin: MARGIN, nodes: plan.nodes * 5 / 8 }),
        nodes: Some(plan.nodes.saturating_mul(8)),
        ..Limits::default()
    };
    let mut player = Player { engine: plan.new_engine(), limits, random };
    let line = play_game(&opening, |position| player.turn_with_side_line(position));
    line.to_game(seed, plan.league(number))
}

struct Player {
    engine: Engine,
    limits: Limits,
    random: Random,
}

impl Player {
    /// Draws a move by the policy target, so that games vary without spoiling the values.
    fn turn(&mut self, position: &Position) -> Option<Turn> {
        let report = self.engine.think(position, &self.limits, |_| {})?;
        let scores = RootScores::of(&report);
        let played = self.draw(&scores.policy_target()).unwrap_or(report.best_move());
        Some(Turn { played, scores, side_line: None })
    }

    /// By the squares of the weights, which keeps the game a good one.
    fn draw(&mut self, policy: &[(Point, u8)]) -> Option<Point> {
        let weight = |&(_, weight): &(Point, u8)| usize::from(weight).pow(2);
        let (ticket, mut passed) = (self.random.below(policy.iter().map(weight).sum()), 0);
        let drawn = policy.iter().find(|target| {
            passed += weight(target);
            passed > ticket
        });
        drawn.map(|&(point, _)| point)
    }

    fn turn_with_side_line(&mut self, position: &Position) -> Option<Turn> {
        let mut turn = self.turn(position)?;
        let others = turn.scores.others(turn.played);
        if self.random.one_in(SIDE_LINES) && !others.is_empty() {
            let first = self.random.pick(&others);
            let plies = self.random.between(SIDE_LINE_PLIES.0, SIDE_LINE_PLIES.1) as usize;
            let line = play_out(position.clone(), &[first], plies, |position| self.turn(position));
            turn.side_line = Some(line);
        }
        Some(turn)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::fs::File;
    use std::path::Path;

    use super::*;
    use crate::training::dataset::scan;

    fn plan(games: u64, shard: (u64, u64)) -> Plan {
        let leagues = ["renju15", "caro15", "freestyle20"].map(|name| name.parse().unwrap()).into();
        Plan { engine: Engine::new(), leagues, games, nodes: 100, seed: 5, shard, threads: 2 }
    }

    /// Plays into a file, and returns all the games that it then holds.
    pub fn games(path: &Path, games: u64, shard: (u64, u64)) -> Vec<TrainingGame> {
        let (plan, mut games) = (plan(games, shard), Vec::new());
        run(&plan, Writer::open(path, plan.origin(false)).unwrap(), |_| {}).unwrap();
        scan(File::open(path).unwrap(), |game, _| games.push(game)).unwrap();
        games.sort_by_key(|game| game.seed);
        games
    }

    #[test]
    fn shards_and_resumed_runs_play_the_same_games_as_one_run() {
        let folder = tempfile::tempdir().unwrap();
        let whole = games(&folder.path().join("whole"), 6, (0, 1));
        let parts = folder.path().join("parts");
        assert_eq!(games(&parts, 6, (1, 2)).len(), 3);
        assert_eq!(games(&parts, 6, (0, 1)), whole);
        assert_eq!(whole.len(), 6);

        let steps = || whole.iter().flat_map(|game| &game.steps);
        assert!(steps().any(|step| step.undos > 0), "no side line");
        assert!(steps().flat_map(|step| &step.sample).any(|sample| sample.policy.len() > 2));
    }
}
