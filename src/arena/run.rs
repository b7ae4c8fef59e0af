//! One run of a match: taking up the games that its folder has, and playing the rest.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};

use super::process::launcher::Launcher;
use super::referee::runner::{Event, Runner};
use super::report::html::HtmlReport;
use super::report::results::Results;
use super::report::standings::Standings;
use super::store::folder::MatchFolder;
use super::store::schedule::{self, Shard};
use crate::{Rows, Stop};

/// What may differ between the runs of one match.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub shard: Shard,
    pub concurrency: usize,
    /// Without one, nothing is saved.
    pub folder: Option<&'a Path>,
    pub sgf: bool,
    pub logs: bool,
    pub allow_changed_engines: bool,
}

pub struct Match<'a> {
    pub results: Results<'a>,
    /// For each engine.
    launchers: &'a [Launcher],
    options: RunOptions<'a>,
    folder: Option<MatchFolder<'a>>,
    /// The numbers of the games that earlier runs played.
    earlier: HashSet<usize>,
}

impl<'a> Match<'a> {
    /// Begins the match that these empty results are for, or resumes the one in the folder.
    pub fn open(
        results: Results<'a>,
        launchers: &'a [Launcher],
        options: RunOptions<'a>,
    ) -> Result<Self> {
        let mut run = Self { results, launchers, options, folder: None, earlier: HashSet::new() };
        let RunOptions { folder: Some(path), shard, sgf, .. } = options else { return Ok(run) };
        let (folder, stored) = MatchFolder::open(path, run.results.conditions, shard, sgf)?;
        for record in stored.games(shard) {
            let record = record?;
            folder.export(&record)?;
            run.results.add(&record);
            run.earlier.insert(record.number);
        }
        if !options.allow_changed_engines && !run.results.standings.is_finished() {
            run.check_programs(path)?;
        }
        folder.save_conditions(&stored)?;
        Ok(Self { folder: Some(folder), ..run })
    }

    /// Fails if an engine's program is none of those that have played its games so far.
    fn check_programs(&self, folder: &Path) -> Result<()> {
        for (engine, launcher) in self.launchers.iter().enumerate() {
            let known = &self.results.standings.stats(engine).digests;
            ensure!(
                known.is_empty() || launcher.digest().is_none_or(|now| known.contains_key(&now)),
                "the program of {} has changed since the match in {} began: choose another \
                 folder, or add --allow-changed-engines",
                self.results.conditions.engines[engine].name,
                folder.display()
            );
        }
        Ok(())
    }

    pub fn earlier_games(&self) -> usize {
        self.earlier.len()
    }

    /// Plays the missing games until the match is finished or `stop` is raised. Each is saved
    /// and counted before it is shown.
    pub fn play(&mut self, stop: &Stop, mut show: impl FnMut(&Event, &Standings)) -> Result<()> {
        let Self { results, launchers, options, folder, earlier } = self;
        if results.standings.is_finished() {
            return Ok(());
        }
        let (conditions, RunOptions { shard, concurrency, logs, .. }) =
            (results.conditions, *options);
        let games = schedule::games(conditions, shard).filter(|it| !earlier.contains(&it.number));
        Runner { conditions, launchers, concurrency, logs, stop }.run(games, |event| {
            if let Event::Finished { record, log } = &event {
                folder.iter().try_for_each(|folder| folder.save(record, log.as_deref()))?;
                results.add(record);
            }
            show(&event, &results.standings);
            let is_finished = results.standings.is_finished();
            Ok(if is_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }

    /// The games ended in any order and were not kept in memory, so they are read again.
    pub fn html_report(&self, rows: Rows) -> Option<Result<HtmlReport<'_>>> {
        self.folder.as_ref().map(|folder| {
            let mut report = HtmlReport::new(self.results.conditions, folder, rows);
            folder.stored()?.games(self.options.shard).try_for_each(|game| report.add(&game?))?;
            Ok(report)
        })
    }
}
