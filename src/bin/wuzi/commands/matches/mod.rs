//! `wuzi match`: play engines against each other.

mod engines;
mod progress;
mod terms;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use wuzi::Stop;
use wuzi::arena::folder::Folder;
use wuzi::arena::runner::{Event, Runner};
use wuzi::arena::schedule::{self, Shard};
use wuzi::arena::standings::Standings;

use super::summary;
use progress::Progress;

#[derive(clap::Args)]
#[command(after_help = "A value that starts with N: holds for the Nth engine only, as in \
                        --turn-time 2:100ms.\nAfter an interruption, the same command resumes.")]
pub struct Args {
    #[command(flatten)]
    terms: terms::Terms,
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
    #[arg(long, requires = "out", help_heading = "Running")]
    sgf: bool,
    /// Print the result as one JSON object
    #[arg(long, help_heading = "Running")]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (conditions, launchers) = args.terms.conditions()?;
    let stop = Stop::default();
    let on_signal = stop.clone();
    ctrlc::set_handler(move || on_signal.raise())?;

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let opened = args.out.as_ref().map(|path| Folder::open(path, &conditions, shard, args.sgf));
    let (folder, records) = opened.transpose()?.unzip();
    let mut records = records.unwrap_or_default();
    records.retain(|record| shard.plays(record.number));

    let planned = schedule::fixtures(&conditions, shard).count();
    let mut standings = Standings::new(&conditions, planned, &records);
    let mut progress = Progress::new(&conditions, records.len(), planned);
    progress.check(&standings);
    progress.check_programs(&standings, &launchers);
    let mut outcome = Ok(());
    if !standings.is_finished() {
        let played: HashSet<_> = records.iter().map(|record| record.number).collect();
        let fixtures = schedule::fixtures(&conditions, shard);
        let fixtures = fixtures.filter(|fixture| !played.contains(&fixture.number));
        let concurrency = args.concurrency.into();
        let runner =
            Runner { conditions: &conditions, launchers: &launchers, concurrency, stop: &stop };
        outcome = runner.run(fixtures, |event| {
            let record = match event {
                Event::Finished(record) => *record,
                Event::Replay(number) => {
                    progress.show_replay(number);
                    return Ok(ControlFlow::Continue(()));
                }
            };
            folder.iter().try_for_each(|folder| folder.save(&record))?;
            standings.add(&record);
            progress.show(&record, &standings);
            records.push(record);
            Ok(if standings.is_finished() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        });
    }

    drop(progress);

    records.sort_by_key(|record| record.number);
    let summary = standings.summary();
    // A closed pipe is forgiven, so it must not hide the failures below.
    let published = summary::publish(&conditions, &summary, &records, folder.as_ref(), args.json);
    outcome?;
    if !summary.finished {
        bail!("interrupted{}", if folder.is_some() { ": the same command resumes" } else { "" });
    }
    let conforms = summary.engines.iter().all(|engine| engine.conduct.breaches.piskvork.is_empty());
    ensure!(conforms, "an engine printed lines that would break Piskvork");
    published
}
