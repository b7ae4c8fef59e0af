//! `wuzi train`: the weights of the network.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wuzi::files;
use wuzi::training::network::{self, Plan, Progress};

use super::arguments::Threads;
use super::fit::{describe, read_games};
use super::progress_bar;

#[derive(clap::Args)]
pub struct Args {
    /// Files of self-play games, or folders of .games files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write. Until then, FILE.epochN holds the latest checkpoint, and the
    /// same command goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to start from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from random weights
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
    /// The number of passes over the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// A factor on the learning rates
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
    #[command(flatten)]
    threads: Threads,
}

fn checkpoint(out: &Path, epoch: usize) -> PathBuf {
    let mut name = out.as_os_str().to_owned();
    name.push(format!(".epoch{epoch}"));
    name.into()
}

pub fn run(args: Args) -> Result<()> {
    ensure!(args.rate > 0.0 && args.rate <= 100.0, "--rate must be above 0 and at most 100");
    let (epochs, out) = (usize::from(args.epochs), &args.out);
    let resumed = (1..epochs).rfind(|&epoch| checkpoint(out, epoch).exists());
    let source = resumed.map(|epoch| checkpoint(out, epoch)).or(args.from);
    let read = |path: &PathBuf| {
        writeln!(io::stdout(), "Starting from {}", path.display())?;
        files::read(path, network::MAX_FILE_MIB)
    };
    let file = source.as_ref().map(read).transpose()?;
    let start = file.as_deref().or((!args.fresh).then_some(network::BUILT_IN));
    let plan = Plan {
        start,
        epochs,
        epochs_done: resumed.unwrap_or(0),
        rate: args.rate,
        threads: args.threads.count(),
    };

    files::prepare_to_write(out)?;
    let games = read_games(&args.games)?;
    let bar = progress_bar::new(0);
    network::train(&games, &plan, |progress| match progress {
        Progress::Step(done, all) => {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
            Ok(())
        }
        Progress::Epoch { number, training, held_out, weights } => {
            files::write(
                &if number == epochs { out.clone() } else { checkpoint(out, number) },
                weights,
            )?;
            // The first epoch has no checkpoint before it.
            let _ = fs::remove_file(checkpoint(out, number - 1));
            let (training, held_out) = (describe(training), describe(held_out));
            Ok(bar.suspend(|| {
                writeln!(io::stdout(), "Epoch {number}: {training}; held out: {held_out}")
            })?)
        }
    })
}
