//! Which games a run plays, and sharing them out among its threads.

use anyhow::Result;
use rayon::prelude::*;

use super::Nodes;
use super::opening::Family;
use crate::Engine;
use crate::League;
use crate::game::Position;
use crate::openings;
use crate::random::{Random, scramble};
use crate::training::dataset::Origin;

pub struct Plan {
    /// Each game is played with this engine's weights.
    pub engine: Engine,
    /// Taken in turn.
    pub leagues: Vec<League>,
    pub games: u64,
    pub nodes: Nodes,
    pub seed: u64,
    /// Which of how many equal shares to play, from 0.
    pub shard: (u64, u64),
    pub threads: usize,
}

impl Plan {
    pub fn numbers(&self) -> impl Iterator<Item = u64> + use<> {
        (self.shard.0..self.games).step_by(self.shard.1 as usize)
    }

    pub fn origin(&self, is_tuning: bool) -> Origin {
        Origin { weights: self.engine.weights_checksum(), nodes: self.nodes.usual, is_tuning }
    }

    pub(crate) fn seed_of(&self, number: u64) -> u64 {
        scramble(scramble(self.seed) ^ number)
    }

    pub(crate) fn league(&self, number: u64) -> League {
        self.leagues[(number % self.leagues.len() as u64) as usize]
    }

    pub(crate) fn nodes(&self, number: u64) -> u64 {
        self.nodes.of_game(number / self.leagues.len() as u64)
    }

    pub(crate) fn new_engine(&self) -> Engine {
        Engine::from_weights(self.engine.weights().clone())
    }

    /// The opening of a game, with a largest score of `balance`.
    pub(crate) fn opening(&self, number: u64, balance: i32, random: &mut Random) -> Position {
        let League { rule, size } = self.league(number);
        let family = Family::draw(rule, random);
        let propose = || family.propose(Position::new(rule, size), random);
        openings::balanced(&mut self.new_engine(), propose, self.nodes(number), balance)
    }

    /// Calls `work` with each number, on all threads, until one fails.
    pub(crate) fn share_out(&self, work: impl Fn(u64) -> Result<()> + Sync) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.max(1)).build()?;
        pool.install(|| self.numbers().par_bridge().try_for_each(&work))
    }
}
