//! What `match` and `report` make of their games: the summary, the page and the PGN.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wuzi::arena::report::html::HtmlReport;
use wuzi::arena::report::pgn::Pgn;
use wuzi::arena::report::standings::{Standings, Summary};
use wuzi::arena::stats::Anchor;
use wuzi::arena::store::conditions::Conditions;
use wuzi::arena::store::folder::PGN;
use wuzi::arena::store::game_record::GameRecord;
use wuzi::files;

use super::summary;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutputArgs {
    /// Give this engine a rating, by default 0, and rate the others against it
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
    /// Write the results for Ordo and BayesElo [default: results.pgn in --out]
    #[arg(long, value_name = "FILE")]
    pgn: Option<Option<PathBuf>>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub struct Results<'a> {
    pub standings: Standings<'a>,
    conditions: &'a Conditions,
    anchor: Option<Anchor>,
    pgn: Option<(PathBuf, Pgn)>,
    as_json: bool,
}

impl OutputArgs {
    /// Fails now on whatever would fail after the last game.
    pub fn results<'a>(
        &self,
        conditions: &'a Conditions,
        planned: usize,
        folder: Option<&Path>,
    ) -> Result<Results<'a>> {
        let anchor = self.anchor.as_ref().map(|text| anchor(text, conditions)).transpose()?;
        let pgn = match &self.pgn {
            Some(Some(file)) => Some(files::prepare_to_write(file).map(|()| file.clone())?),
            Some(None) => Some(folder.context("--pgn needs a file, or --out")?.join(PGN)),
            None => None,
        };
        let (standings, pgn) = (Standings::new(conditions, planned), pgn.zip(Some(Pgn::default())));
        Ok(Results { standings, conditions, anchor, pgn, as_json: self.json })
    }
}

fn anchor(text: &str, conditions: &Conditions) -> Result<Anchor> {
    let names: Vec<_> = conditions.engines.iter().map(|engine| engine.name.as_str()).collect();
    let find = |name, elo| Some(Anchor { engine: names.iter().position(|&it| it == name)?, elo });
    let rated = || {
        let (name, elo) = text.rsplit_once('=')?;
        find(name, elo.parse().ok().filter(|elo: &f64| elo.is_finite())?)
    };
    find(text, 0.0).or_else(rated).with_context(|| {
        format!("--anchor {text:?} is not NAME or NAME=ELO, where the names are {names:?}")
    })
}

impl Results<'_> {
    pub fn add(&mut self, record: &GameRecord) {
        self.standings.add(record);
        self.pgn.iter_mut().for_each(|(_, pgn)| pgn.add(record, self.conditions));
    }

    pub fn summary(&self) -> Summary {
        self.standings.summary(self.anchor)
    }

    /// Saves the files, and prints the summary even if that fails.
    pub fn publish(self, summary: &Summary, page: Option<Result<HtmlReport>>) -> Result<()> {
        let report = page.map(|page| page?.save(summary));
        let pgn = self.pgn.map(|(file, pgn)| files::write(&file, pgn.into_text()));
        let out = &mut io::stdout().lock();
        let printed = if self.as_json {
            writeln!(out, "{}", serde_json::to_string(summary)?)
        } else {
            summary::print(out, summary, self.anchor.is_some())
        };
        let report = report.transpose()?;
        pgn.transpose()?;
        printed?;
        if let Some(path) = report.filter(|_| !self.as_json) {
            writeln!(out, "Report: {}", path.display())?;
        }
        Ok(())
    }
}
