//! Games of the engine against itself, at a fixed number of nodes.

use std::sync::Mutex;
use std::thread;

use anyhow::Result;

use super::League;
use super::record::{Game, Turn, Writer};
use crate::game::{Board, Point, Position, Threat};
use crate::openings::{self, Kind};
use crate::random::{Random, scramble};
use crate::{Engine, Limits};

/// Which games to play.
pub struct Plan {
    /// Each game is played by a twin of this.
    pub engine: Engine,
    /// Taken in turn.
    pub leagues: Vec<League>,
    pub games: u64,
    /// For each move.
    pub nodes: u64,
    pub seed: u64,
    /// Which of how many equal shares to play, from 0.
    pub shard: (u64, u64),
    pub threads: usize,
}

impl Plan {
    pub fn numbers(&self) -> impl Iterator<Item = u64> + use<> {
        (self.shard.0..self.games).step_by(self.shard.1 as usize)
    }

    pub(super) fn seed_of(&self, number: u64) -> u64 {
        scramble(scramble(self.seed) ^ number)
    }

    /// The opening of a game, with a largest score of `balance`.
    pub(super) fn opening(&self, number: u64, balance: i32, random: &mut Random) -> Position {
        let League { rule, size } = self.leagues[(number % self.leagues.len() as u64) as usize];
        let kind = Kind::mixed(random.bits());
        openings::balanced(&mut self.engine.twin(), rule, size, kind, random, self.nodes, balance)
    }

    /// Calls `work` with each number, on all threads, until one fails.
    pub(super) fn share_out(
        &self,
        numbers: impl Iterator<Item = u64> + Send,
        work: impl Fn(u64) -> Result<()> + Sync,
    ) -> Result<()> {
        let queue = Mutex::new(Some(numbers));
        let queue = || queue.lock().expect("the queue cannot panic");
        let next = || queue().as_mut()?.next();
        let serve =
            || std::iter::from_fn(next).try_for_each(&work).inspect_err(|_| *queue() = None);
        thread::scope(|scope| {
            let threads: Vec<_> = (0..self.threads.max(1)).map(|_| scope.spawn(serve)).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("no game panics"))
        })
    }
}

/// Lopsided openings teach as much as even ones, but their games are short.
const BALANCE: i32 = 200;

/// Plays the games that the file still lacks. `progress` hears of each, with `None` for those
/// that were there already.
pub fn run(plan: &Plan, writer: Writer, progress: impl Fn(Option<&Game>) + Sync) -> Result<()> {
    let (done, to_do): (Vec<_>, Vec<_>) =
        plan.numbers().partition(|&number| writer.earlier.contains(&plan.seed_of(number)));
    done.iter().for_each(|_| progress(None));
    let writer = Mutex::new(writer);
    plan.share_out(to_do.into_iter(), |number| {
        let seed = plan.seed_of(number);
        let mut random = Random::new(seed);
        let opening = plan.opening(number, BALANCE, &mut random);
        let game = play(seed, opening, &mut [plan.engine.twin()], plan.nodes, Some(&mut random));
        progress(Some(&game));
        writer.lock().expect("writing cannot panic").add(&game)
    })
}

/// A search mostly visits positions after poor moves, so one move in this many is random.
const WHIM: usize = 20;

/// A game is drawn when it has stayed this level, for this many moves, beyond this many stones.
const LEVEL: i32 = 40;
const LEVEL_MOVES: usize = 12;
const LEVEL_STONES: usize = 70;

/// Plays until the result is certain. The engines are black's and white's, or one for both.
pub(super) fn play(
    seed: u64,
    mut position: Position,
    engines: &mut [Engine],
    nodes: u64,
    mut whims: Option<&mut Random>,
) -> Game {
    let league = League { rule: position.rule(), size: position.size() };
    let mut turns: Vec<_> =
        position.moves().iter().map(|&played| Turn { played, advice: None }).collect();
    let mut board = Board::new(&position);
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let mut level_moves = 0;

    let winner = loop {
        let mover = board.mover();
        if board.static_win().is_some() {
            break Some(mover);
        }
        if board.plies_left() < 2 || (level_moves >= LEVEL_MOVES && turns.len() >= LEVEL_STONES) {
            break None;
        }
        let turn = if board.strongest(!mover) == Threat::Five && !league.rule.is_caro() {
            let Some(played) = board.blocks()[0] else { break Some(!mover) };
            Turn { played, advice: None }
        } else {
            let engine = &mut engines[mover as usize % engines.len()];
            let Some(report) = engine.think(&position, &limits, |_| {}) else { break None };
            let (best, score) = (report.best_move(), report.score());
            level_moves = if score.points().abs() <= LEVEL { level_moves + 1 } else { 0 };
            let whim = whims
                .as_deref_mut()
                .filter(|_| !score.is_proof())
                .and_then(|random| whim(&mut board, random));
            Turn { played: whim.unwrap_or(best), advice: Some((best, score)) }
        };
        if board.is_foul(turn.played, mover) {
            break Some(!mover);
        }
        turns.push(turn);
        board.play(turn.played);
        position.play(turn.played).expect("the point is empty");
    };
    Game { seed, league, winner, turns }
}

/// Now and then, a random move near the action that does not lose on the spot.
fn whim(board: &mut Board, random: &mut Random) -> Option<Point> {
    let mover = board.mover();
    if !random.one_in(WHIM) || board.strongest(!mover) == Threat::Five {
        return None;
    }
    let last = board.recent_moves()[random.below(2)];
    let moves = board.likely_moves();
    let near: Vec<_> = moves
        .iter()
        .filter(|&point| point.distance(last) <= 3 && !board.is_foul(point, mover))
        .collect();
    near.get(random.below(near.len())).copied()
}

#[cfg(test)]
pub(super) mod tests {
    use std::path::Path;

    use super::super::record;
    use super::*;

    /// Plays into a file, and returns all the games that it then holds.
    pub fn games(path: &Path, games: u64, shard: (u64, u64)) -> Vec<Game> {
        let leagues = ["renju15", "caro15", "freestyle20"].map(|name| name.parse().unwrap()).into();
        let plan =
            Plan { engine: Engine::new(), leagues, games, nodes: 300, seed: 5, shard, threads: 2 };
        run(&plan, Writer::open(path).unwrap(), |_| {}).unwrap();
        let mut games = record::read(&[path.into()]).unwrap();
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
    }
}
