//! `wuzi match`: play engines against each other.

mod conditions;
mod config;
mod engines;
mod progress;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wuzi::Stop;
use wuzi::arena::referee::runner::{Event, Runner};
use wuzi::arena::report::html::HtmlReport;
use wuzi::arena::store::conditions::Conditions;
use wuzi::arena::store::folder::MatchFolder;
use wuzi::arena::store::schedule::{self, Shard};
use wuzi::arena::store::stored_match;

use super::results::OutputArgs;
use progress::MatchProgress;

#[derive(clap::Args)]
#[command(after_help = "A value that starts with N: holds for the Nth engine only, as in \
                        --turn-time 2:100ms.\nAfter an interruption, the same command resumes.")]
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
    /// The folder for the games and the report; without one nothing is saved
    #[arg(long, value_name = "DIR", help_heading = "Running")]
    out: Option<PathBuf>,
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
    ensure!(args.out.is_some() || !(args.sgf || args.log), "--sgf and --log need --out");
    // Opening the folder reports any damage.
    let begun = args.out.as_deref().and_then(|path| stored_match::read_conditions(path).ok());
    let (conditions, launchers) = args.conditions.conditions(begun)?;
    let stop = Stop::default();
    let on_signal = stop.clone();
    ctrlc::set_handler(move || on_signal.raise())?;

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let planned = schedule::games(&conditions, shard).count();
    let mut results = args.output.results(&conditions, planned, args.out.as_deref())?;
    let opened =
        args.out.as_ref().map(|path| MatchFolder::open(path, &conditions, shard, args.sgf));
    let (folder, earlier) = opened.transpose()?.unzip();
    let mut played = HashSet::new();
    for record in earlier.iter().flat_map(|archive| archive.games(shard)) {
        let record = record?;
        folder.iter().try_for_each(|folder| folder.export(&record))?;
        results.add(&record);
        played.insert(record.number);
    }

    let mut progress = MatchProgress::new(&conditions, played.len(), planned);
    progress.check(&results.standings);
    progress.check_programs(&results.standings, &launchers);
    let runner = Runner {
        conditions: &conditions,
        launchers: &launchers,
        concurrency: args.concurrency.into(),
        logs: args.log,
        stop: &stop,
    };
    let is_open = !results.standings.is_finished();
    let games = schedule::games(&conditions, shard);
    let games = games.filter(|game| is_open && !played.contains(&game.number));
    let outcome = runner.run(games, |event| {
        match event {
            Event::Replay(number) => progress.show_replay(number),
            Event::Finished { record, log } => {
                folder.iter().try_for_each(|folder| folder.save(&record, log.as_deref()))?;
                results.add(&record);
                progress.show(&record, &results.standings);
            }
        }
        let is_finished = results.standings.is_finished();
        Ok(if is_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    drop(progress);

    let summary = results.summary();
    let page = folder.as_ref().map(|folder| page(&conditions, folder, shard));
    // A closed pipe is forgiven, so it must not hide the failures below.
    let published = results.publish(&summary, page);
    outcome?;
    if !summary.finished {
        bail!("interrupted{}", if folder.is_some() { ": the same command resumes" } else { "" });
    }
    let conforms = summary.engines.iter().all(|engine| engine.stats.breaches.piskvork.is_empty());
    ensure!(conforms, "an engine printed lines that would break Piskvork");
    published
}

/// The games ended in any order and were not kept in memory, so they are read again.
fn page<'a>(
    conditions: &'a Conditions,
    folder: &'a MatchFolder,
    shard: Shard,
) -> Result<HtmlReport<'a>> {
    let mut page = HtmlReport::new(conditions, folder);
    folder.archive()?.games(shard).try_for_each(|record| page.add(&record?))?;
    Ok(page)
}
