//! `wuzi fit`: the weights of the pattern evaluation.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wuzi::files;
use wuzi::training::lessons::Library;
use wuzi::training::{Loss, fit};

#[derive(clap::Args)]
pub struct Args {
    /// Files from `wuzi selfplay`, or folders of .lessons and .games files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
}

pub fn read_games(paths: &[PathBuf]) -> Result<Library> {
    let library = Library::open(paths)?;
    writeln!(io::stdout(), "{} games with {} searched positions", library.games, library.lessons)?;
    Ok(library)
}

pub fn describe(loss: Loss) -> String {
    format!(
        "value {:.5}, move {:.4} over {} positions",
        loss.value(),
        loss.choice(),
        loss.positions()
    )
}

pub fn run(args: Args) -> Result<()> {
    files::prepare_to_write(&args.out)?;
    let games = read_games(&args.games)?;
    let weights = fit::run(&games, args.epochs.into(), |epoch, loss| {
        Ok(writeln!(io::stdout(), "Epoch {epoch}: held-out loss: {}", describe(loss))?)
    })?;
    files::write(&args.out, weights)
}
