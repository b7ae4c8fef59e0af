//! Games of the engine against itself, with the poor side lines that a search would visit.

use std::sync::Mutex;

use anyhow::Result;

use super::Plan;
use super::lessons::Study;
use super::lessons::file::Writer;
use super::line::{Advice, MARGIN, Turn};
use super::playout::{play_game, play_out};
use crate::engine::search::Survey;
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
pub fn run(plan: &Plan, writer: Writer, progress: impl Fn(Option<&Study>) + Sync) -> Result<()> {
    let writer = Mutex::new(writer);
    let writer = || writer.lock().expect("writing cannot panic");
    plan.share_out(|number| {
        let is_new = !writer().had(plan.seed_of(number));
        let study = is_new.then(|| play(plan, number));
        progress(study.as_ref());
        study.map_or(Ok(()), |study| writer().add(&study))
    })
}

fn play(plan: &Plan, number: u64) -> Study {
    let seed = plan.seed_of(number);
    let mut random = Random::new(seed);
    let opening = plan.opening(number, BALANCE, &mut random);
    let limits = Limits {
        // The last iteration about doubles the nodes.
        survey: Some(Survey { margin: MARGIN, nodes: plan.nodes * 5 / 8 }),
        nodes: Some(plan.nodes.saturating_mul(8)),
        ..Limits::default()
    };
    let mut player = Player { engine: plan.new_engine(), limits, random };
    let line = play_game(&opening, |position| player.turn_with_side_line(position));
    line.study(seed, plan.league(number))
}

struct Player {
    engine: Engine,
    limits: Limits,
    random: Random,
}

impl Player {
    /// Draws a move by the votes, so that games vary without spoiling the values.
    fn turn(&mut self, position: &Position) -> Option<Turn> {
        let report = self.engine.think(position, &self.limits, |_| {})?;
        let advice = Advice::of(&report);
        let played = self.draw(&advice.votes()).unwrap_or(report.best_move());
        Some(Turn { played, advice, side_line: None })
    }

    /// By the squares of the votes, which keeps the game a good one.
    fn draw(&mut self, votes: &[(Point, u8)]) -> Option<Point> {
        let weight = |&(_, votes): &(Point, u8)| usize::from(votes).pow(2);
        let (ticket, mut passed) = (self.random.below(votes.iter().map(weight).sum()), 0);
        let drawn = votes.iter().find(|vote| {
            passed += weight(vote);
            passed > ticket
        });
        drawn.map(|&(point, _)| point)
    }

    fn turn_with_side_line(&mut self, position: &Position) -> Option<Turn> {
        let mut turn = self.turn(position)?;
        let others = turn.advice.others(turn.played);
        if self.random.one_in(SIDE_LINES) && !others.is_empty() {
            let first = others[self.random.below(others.len())];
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

    use super::super::lessons::file::scan;
    use super::*;
    use crate::game::Rule;
    use crate::game::testing::position;

    fn plan(games: u64, shard: (u64, u64)) -> Plan {
        let leagues = ["renju15", "caro15", "freestyle20"].map(|name| name.parse().unwrap()).into();
        Plan { engine: Engine::new(), leagues, games, nodes: 100, seed: 5, shard, threads: 2 }
    }

    /// Plays into a file, and returns all the games that it then holds.
    pub fn games(path: &Path, games: u64, shard: (u64, u64)) -> Vec<Study> {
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
        assert!(steps().flat_map(|step| &step.lesson).any(|lesson| lesson.votes.len() > 2));
    }

    #[test]
    fn a_search_that_panics_fails_the_run() {
        let (plan, limits) = (plan(1, (0, 1)), Limits { depth: Some(2), ..Limits::default() });
        let result = plan.share_out(|_| {
            let position = position(Rule::Freestyle, "h8i9");
            plan.new_engine().think(&position, &limits, |_| panic!("a fault within the search"));
            Ok(())
        });
        assert_eq!(result.unwrap_err().to_string(), "the search failed in game 1");
    }
}
