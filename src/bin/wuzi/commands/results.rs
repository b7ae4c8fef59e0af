//! What `match` and `report` make of their games: the summary, the page and the PGN.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use wuzi::arena::report::html::HtmlReport;
use wuzi::arena::report::pgn::Pgn;
use wuzi::arena::report::results::Results;
use wuzi::arena::report::standings::{Standings, Summary};
use wuzi::arena::stats::Anchor;
use wuzi::arena::store::conditions::Conditions;
use wuzi::arena::store::folder::PGN;
use wuzi::{Rows, files};

use super::summary;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct OutputArgs {
    /// Give this engine a rating, by default 0, and rate the others against it
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
    /// Write the results for Ordo and BayesElo [default: results.pgn in the match's folder]
    #[arg(long, value_name = "FILE")]
    pgn: Option<Option<PathBuf>>,
    /// Where row 1 is in the results, top or bottom; a list of openings always counts from the top
    #[arg(long, env = "WUZI_ROWS", default_value = "bottom")]
    pub rows: Rows,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    folder: Option<String>,
}

impl OutputArgs {
    /// Fails now on whatever would fail after the last game.
    pub fn results<'a>(
        &self,
        conditions: &'a Conditions,
        planned: usize,
        has_folder: bool,
    ) -> Result<Results<'a>> {
        let anchor = self.anchor.as_ref().map(|text| anchor(text, conditions)).transpose()?;
        match &self.pgn {
            Some(Some(file)) => files::prepare_to_write(file)?,
            Some(None) => ensure!(has_folder, "--pgn needs a file, or --out"),
            None => {}
        }
        let standings = Standings::new(conditions, planned, self.rows);
        Ok(Results { conditions, standings, anchor, pgn: self.pgn.is_some().then(Pgn::default) })
    }

    /// Saves the files, and prints the summary even if that fails.
    pub fn publish(
        &self,
        results: &Results,
        summary: &Summary,
        report: Option<Result<HtmlReport>>,
        folder: Option<&Path>,
    ) -> Result<()> {
        let report = report.map(|report| report?.save(summary));
        let file = self.pgn.clone().flatten().or(folder.map(|folder| folder.join(PGN)));
        let pgn = file.zip(results.pgn.as_ref()).map(|(file, pgn)| files::write(&file, pgn.text()));
        let out = &mut io::stdout().lock();
        let printed = if self.json {
            let folder = folder.map(|path| path.display().to_string());
            writeln!(out, "{}", serde_json::to_string(&Json { summary, folder })?)
        } else {
            summary::print(out, summary, self.anchor.is_some())
        };
        let report = report.transpose()?;
        pgn.transpose()?;
        printed?;
        if let Some(path) = report.filter(|_| !self.json) {
            writeln!(out, "Report: {}", path.display())?;
        }
        Ok(())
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
