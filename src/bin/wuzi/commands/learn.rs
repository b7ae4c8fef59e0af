//! `wuzi learn`: self-play and training by turns.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use wuzi::training::learn::{Config, Elo, Event, Loop, Progress, Snapshot, Stage};
use wuzi::training::recipe;

use super::progress_bar;
use super::selfplay::Games;
use super::train::Learning;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of the run. The same command goes on with it
    folder: PathBuf,
    /// The weights that a new run starts from [default: FOLDER/best.bin, or else the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Stop when the run has this many rounds [default: never]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Play no rounds, but make the weights to ship, by a last pass over the run's deep games
    #[arg(long, conflicts_with = "rounds")]
    anneal: bool,
    /// The number of games in a round
    #[arg(long, value_name = "N", default_value_t = 8000, value_parser = value_parser!(u64).range(1..=100_000))]
    games: u64,
    #[arg(help = window_help(), long, value_name = "ROUNDS", value_parser = value_parser!(u16).range(1..))]
    window: Option<u16>,
    /// The rounds from one snapshot to the next
    #[arg(long, value_name = "ROUNDS", default_value_t = 20, value_parser = value_parser!(u16).range(1..))]
    snapshot_every: u16,
    /// The games that rate a snapshot against the start
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(10..=1_000_000))]
    rating_games: u64,
    #[command(flatten)]
    play: Games,
    #[command(flatten)]
    learning: Learning,
}

fn window_help() -> String {
    let default = format!("[default: as before, or {} in a new run]", recipe::WINDOW);
    format!("How many rounds of samples to keep. Older ones are deleted {default}")
}

/// The steps of the progress bar.
const BAR: usize = 100;

pub fn run(args: Args) -> Result<()> {
    let config = Config {
        from: args.from,
        leagues: args.play.leagues,
        nodes: args.play.nodes,
        games: args.games,
        epochs: args.learning.epochs.into(),
        rate: args.learning.rate,
        window: args.window.map(usize::from),
        rounds_per_snapshot: args.snapshot_every.into(),
        rating_games: args.rating_games,
        threads: args.play.threads.count(),
    };
    let mut run = Loop::open(&args.folder, config)?;
    if !run.progress().rounds.is_empty() {
        writeln!(io::stdout(), "Going on with {} samples", run.progress().samples())?;
    }
    let bar = progress_bar::new(BAR);
    // A closed terminal is no reason to end days of work.
    let say = |line: String| _ = bar.suspend(|| writeln!(io::stdout(), "{line}"));
    let listener = |event: Event| match event {
        Event::Working(stage, share) => {
            let position = (share * BAR as f32) as u64;
            if position < bar.position() {
                bar.reset();
            }
            bar.set_message(name(stage));
            bar.set_position(position);
        }
        Event::Learnt(progress) => say(describe_round(progress)),
        Event::Rated(snapshot) => say(describe_snapshot(snapshot)),
        Event::BadShard(error) => _ = bar.suspend(|| writeln!(io::stderr(), "warning: {error:#}")),
    };
    if args.anneal {
        say(format!("The annealed weights are in {}", run.anneal(&listener)?.display()));
    } else {
        run.advance(args.rounds.unwrap_or(usize::MAX), &listener)?;
        say(format!("The newest weights are in {}", args.folder.join("weights.bin").display()));
    }
    Ok(())
}

fn name(stage: Stage) -> &'static str {
    match stage {
        Stage::Playing => "playing",
        Stage::Training => "training",
        Stage::Rating => "rating",
    }
}

fn describe_round(progress: &Progress) -> String {
    let (number, samples) = (progress.rounds.len(), progress.samples());
    let round = &progress.rounds[number - 1];
    let source = if round.is_imported { ", from a shard" } else { "" };
    let losses = round.losses.map_or(String::new(), |losses| {
        format!("value {:.5}, policy {:.4}; ", losses.value, losses.policy)
    });
    let seconds: f64 = progress.seconds.values().sum();
    let share =
        |(&stage, part): (&Stage, &f64)| format!("{:.0}% {}", 100.0 * part / seconds, name(stage));
    let shares = Vec::from_iter(progress.seconds.iter().map(share)).join(", ");
    let hourly = samples as f64 / seconds * 3600.0 / 1e6;
    format!("Round {number}{source}: {losses}{samples} samples, {hourly:.1}M an hour ({shares})")
}

fn describe_snapshot(Snapshot { round, elo, leagues, .. }: &Snapshot) -> String {
    let figure = |elo: Option<f64>| elo.map_or("?".into(), |elo| format!("{elo:+.0}"));
    let league = |(name, elo): (&String, &Elo)| format!("{name} {}", figure(elo.lead));
    let leagues = Vec::from_iter(leagues.iter().map(league)).join(", ");
    let [lead, low, high] = [elo.lead, elo.low, elo.high].map(figure);
    format!("Snapshot {round}: {lead} Elo ({low} to {high}) over the start; {leagues}")
}
