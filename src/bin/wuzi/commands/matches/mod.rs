//! `wuzi match`: play engines against each other.

mod conditions;
mod config;
mod engines;
mod progress;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wuzi::Stop;
use wuzi::arena::store::folder;
use wuzi::arena::store::schedule::{self, Shard};
use wuzi::arena::{Match, RunOptions};

use super::interrupt;
use super::results::OutputArgs;
use progress::MatchProgress;

#[derive(clap::Args)]
#[command(after_help = "A value that starts with N: holds for the Nth engine only, as in \
                        --turn-time 2:100ms.\nAfter an interruption, the same command with --out DIR resumes.")]
pub struct Args {
    /// A TOML file with these flags as keys, and an [[engine]] table for each engine
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    conditions: conditions::ConditionArgs,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Running")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Play only this share of the games, such as 2/8; `wuzi report` merges the shares
    #[arg(long, value_name = "I/N", conflicts_with = "sprt", help_heading = "Running")]
    shard: Option<Shard>,
    /// The folder for the games and the report [default: a new one, such as match-1]
    #[arg(long, value_name = "DIR", help_heading = "Running")]
    out: Option<PathBuf>,
    /// Save nothing, and only print the result
    #[arg(long, conflicts_with_all = ["out", "sgf", "log"], help_heading = "Running")]
    no_save: bool,
    /// Resume even if an engine's program has changed since the match began
    #[arg(long, help_heading = "Running")]
    allow_changed_engines: bool,
    /// Save each game as SGF too
    #[arg(long, help_heading = "Running")]
    sgf: bool,
    /// Save each game's whole dialogue, with stderr and times
    #[arg(long, help_heading = "Running")]
    log: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let args = args.config.as_deref().map(config::merge).transpose()?.unwrap_or(args);
    let (conditions, launchers) =
        args.conditions.conditions(args.out.as_deref(), args.output.rows)?;
    let stop = Stop::default();
    interrupt::raise_on_signal(&stop)?;

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let planned = schedule::games(&conditions, shard).count();
    let results = args.output.results(&conditions, planned, !args.no_save)?;
    let new_folder =
        (args.out.is_none() && !args.no_save).then(folder::create_numbered).transpose()?;
    let folder = args.out.as_deref().or(new_folder.as_deref());
    let options = RunOptions {
        shard,
        concurrency: args.concurrency.into(),
        folder,
        sgf: args.sgf,
        logs: args.log,
        allow_changed_engines: args.allow_changed_engines,
    };
    let mut run = Match::open(results, &launchers, options)?;

    let mut progress = MatchProgress::new(&conditions, run.earlier_games(), planned);
    new_folder.iter().for_each(|path| progress.log(&format!("Saving to {}", path.display())));
    progress.check(&run.results.standings);
    let outcome = run.play(&stop, |event, standings| progress.show(event, standings));
    drop(progress);

    let (summary, report) = (run.results.summary(), run.html_report(args.output.rows));
    // A closed pipe is forgiven, so it must not hide the failures below.
    let published = args.output.publish(&run.results, &summary, report, folder);
    outcome?;
    match &new_folder {
        _ if summary.finished => {}
        Some(path) => bail!("interrupted: add --out {} to resume", path.display()),
        None if args.no_save => bail!("interrupted"),
        None => bail!("interrupted: the same command resumes"),
    }
    let conforms = summary.engines.iter().all(|engine| engine.stats.breaches.piskvork.is_empty());
    ensure!(conforms, "an engine printed lines that would break Piskvork");
    published
}
