//! `wuzi selfplay`: games to train on.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use wuzi::League;
use wuzi::arena::store::schedule::Shard;
use wuzi::training::dataset::{TrainingGame, Writer};
use wuzi::training::recipe;
use wuzi::training::selfplay::{self, Nodes, Plan};

use super::arguments::{Threads, Weights};
use super::progress_bar;

/// Weeks of play on a large machine.
const MAX_GAMES: u64 = 100_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The file to add the games to, such as samples/first.lessons
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The number of games, over all shards
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(..=MAX_GAMES))]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only this share of the games, such as 2/8
    #[arg(long, default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    play: Games,
    #[command(flatten)]
    weights: Weights,
}

/// How self-play is done.
#[derive(clap::Args)]
pub struct Games {
    /// The nodes for each move. A second number is for one game in 16, which is searched deeper
    #[arg(long, default_value = recipe::NODES)]
    pub nodes: Nodes,
    /// The leagues, played in turn. One that is named twice gets twice the games
    #[arg(long, value_delimiter = ',', default_value = recipe::LEAGUES)]
    pub leagues: Vec<League>,
    #[command(flatten)]
    pub threads: Threads,
}

impl Args {
    pub fn open(self, is_tuning: bool) -> Result<(Plan, Writer)> {
        let Self { out, games, seed, shard, play: Games { nodes, leagues, threads }, weights } =
            self;
        let (engine, shard, threads) = (weights.engine()?, shard.share(), threads.count());
        let plan = Plan { engine, leagues, games, nodes, seed, shard, threads };
        let writer = Writer::open(&out, plan.origin(is_tuning))?;
        Ok((plan, writer))
    }
}

pub fn run(args: Args) -> Result<()> {
    let (plan, writer) = args.open(false)?;
    let bar = progress_bar::new(plan.numbers().count());
    let (games, positions) = (AtomicUsize::new(0), AtomicUsize::new(0));
    selfplay::run(&plan, writer, |game| {
        bar.inc(1);
        games.fetch_add(game.is_some().into(), Ordering::Relaxed);
        positions.fetch_add(game.map_or(0, TrainingGame::samples), Ordering::Relaxed);
    })?;
    drop(bar);
    let (games, positions) = (games.into_inner(), positions.into_inner());
    Ok(writeln!(io::stdout(), "Added {games} games with {positions} samples")?)
}
