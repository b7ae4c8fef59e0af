//! `wuzi selfplay`: games to train on.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use wuzi::training::League;
use wuzi::training::record::{Game, Writer};
use wuzi::training::selfplay::{self, Plan};

use super::arguments::Weights;
use crate::arena::schedule::Shard;

#[derive(clap::Args)]
pub struct Args {
    /// The file to add the games to, such as games/first.games
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of games, over all shards
    #[arg(long, default_value_t = 1000)]
    games: u64,
    /// The nodes for each move
    #[arg(long, default_value_t = 5000)]
    nodes: u64,
    /// The leagues, played in turn
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "freestyle15,freestyle20,standard15,renju15,caro15"
    )]
    leagues: Vec<League>,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play only this share of the games, such as 2/8
    #[arg(long, default_value = "1/1")]
    shard: Shard,
    #[arg(long, default_value_t = cores(), hide_default_value = true, help = THREADS_HELP)]
    threads: usize,
    #[command(flatten)]
    weights: Weights,
}

pub const THREADS_HELP: &str = "The number of threads [default: one for each core]";

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

impl Args {
    pub fn open(self) -> Result<(Plan, Writer)> {
        let Self { out, games, nodes, leagues, seed, shard, threads, weights } = self;
        Ok((
            Plan {
                engine: weights.engine()?,
                leagues,
                games,
                nodes,
                seed,
                shard: shard.share(),
                threads,
            },
            Writer::open(&out)?,
        ))
    }
}

pub fn run(args: Args) -> Result<()> {
    let (plan, writer) = args.open()?;
    let bar = progress_bar(plan.numbers().count());
    let (games, positions) = (AtomicUsize::new(0), AtomicUsize::new(0));
    selfplay::run(&plan, writer, |game| {
        bar.inc(1);
        games.fetch_add(game.is_some().into(), Ordering::Relaxed);
        positions.fetch_add(game.map_or(0, Game::searched_positions), Ordering::Relaxed);
    })?;
    drop(bar);
    let (games, positions) = (games.into_inner(), positions.into_inner());
    Ok(writeln!(io::stdout(), "Added {games} games with {positions} searched positions")?)
}
