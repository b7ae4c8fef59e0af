//! Games of the engine against itself, with the poor side lines that a search would visit.
//!
//! Start with `play`, which makes one game of a [`Plan`].

mod nodes;
mod opening;
mod plan;
mod player;
mod playout;

use std::sync::Mutex;

use anyhow::Result;

pub use nodes::Nodes;
pub use plan::Plan;
use player::Player;
use playout::play_game;
pub(super) use playout::play_pair;

use super::dataset::{TrainingGame, Writer};
use crate::random::Random;

/// Lopsided openings teach as much as even ones, but their games are short.
const BALANCE: i32 = 150;
/// Most games are decided early, and the rest would fill the files with drawn endings. So only one
/// game in this many is played to its end, and the others for a number of plies in this range.
const WHOLE_GAMES: usize = 4;
const PLIES: (i64, i64) = (30, 60);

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
    let (seed, nodes) = (plan.seed_of(number), plan.nodes(number));
    let mut random = Random::new(seed);
    let opening = plan.opening(number, BALANCE, &mut random);
    let is_whole = random.one_in(WHOLE_GAMES);
    let plies = if is_whole { usize::MAX } else { random.between(PLIES.0, PLIES.1) as usize };
    let mut player = Player::new(plan.new_engine(), nodes, random);
    let line = play_game(&opening, plies, |position| player.turn_with_side_line(position));
    line.to_game(seed, plan.league(number), nodes)
}

#[cfg(test)]
pub(super) mod tests {
    use std::fs::File;
    use std::path::Path;

    use super::*;
    use crate::Engine;
    use crate::training::dataset::scan;

    fn plan(games: u64, shard: (u64, u64)) -> Plan {
        let leagues = ["renju15", "caro15", "freestyle20"].map(|name| name.parse().unwrap()).into();
        let nodes = Nodes::all(100);
        Plan { engine: Engine::new(), leagues, games, nodes, seed: 5, shard, threads: 2 }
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
    fn one_game_in_16_of_each_league_is_deep() {
        let plan = Plan { nodes: Nodes { usual: 30, deep: 60 }, ..plan(96, (0, 1)) };
        let deep = plan.numbers().filter(|&number| plan.nodes(number) == 60);
        assert_eq!(Vec::from_iter(deep), [0, 1, 2, 48, 49, 50]);
        assert_eq!([2, 3].map(|number| play(&plan, number).nodes), [60, 30]);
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
