//! `wuzi fit`: the weights of the pattern evaluation.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wuzi::files;
use wuzi::training::dataset::Dataset;
use wuzi::training::trainer::{Loss, patterns};

#[derive(clap::Args)]
pub struct Args {
    /// Files from `wuzi selfplay`, or folders of .lessons and .games files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// The number of passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
}

/// Tries the place for the weights, so that no work is done in vain.
pub fn prepare_to_save(out: &Path, force: bool) -> Result<()> {
    files::prepare_to_write(out)?;
    ensure!(force || !out.exists(), "{} exists already: replace it with --force", out.display());
    Ok(())
}

pub fn read_games(paths: &[PathBuf]) -> Result<Dataset> {
    let dataset = Dataset::open(paths)?;
    writeln!(io::stdout(), "{} games with {} samples", dataset.games, dataset.samples)?;
    Ok(dataset)
}

pub fn describe(loss: Loss) -> String {
    format!(
        "value {:.5}, policy {:.4} over {} samples",
        loss.value(),
        loss.policy(),
        loss.positions()
    )
}

pub fn run(args: Args) -> Result<()> {
    prepare_to_save(&args.out, args.force)?;
    let games = read_games(&args.games)?;
    let weights = patterns::run(&games, args.epochs.into(), |epoch, loss| {
        Ok(writeln!(io::stdout(), "Epoch {epoch}: held-out loss: {}", describe(loss))?)
    })?;
    files::write(&args.out, weights)
}
