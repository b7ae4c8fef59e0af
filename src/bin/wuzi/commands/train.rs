//! `wuzi train`: the weights of the network.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wuzi::files;
use wuzi::training::Loss;
use wuzi::training::network::{self, Plan, Run, Start};

use super::arguments::Threads;
use super::fit::{describe, read_games};
use super::progress_bar;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `wuzi selfplay`, or folders of .lessons and .games files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write. Until then, the same command goes on from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to start from. The result keeps their version [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Add the layers of version 2 to --from weights of version 1
    #[arg(long, requires = "from")]
    upgrade: bool,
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

/// The steps of the progress bar.
const BAR: usize = 1000;

pub fn run(args: Args) -> Result<()> {
    ensure!(args.rate > 0.0 && args.rate <= 100.0, "--rate must be above 0 and at most 100");
    let read = |path: &PathBuf| {
        writeln!(io::stdout(), "Starting from {}", path.display())?;
        files::read(path, network::MAX_FILE_MIB)
    };
    let file = args.from.as_ref().map(read).transpose()?;
    let start = match &file {
        Some(file) if args.upgrade => Start::Upgrade(file),
        Some(file) => Start::From(file),
        None if args.fresh => Start::Fresh,
        None => Start::BUILT_IN,
    };
    let (epochs, out) = (usize::from(args.epochs), &args.out);
    let plan = Plan { start, epochs, rate: args.rate, threads: args.threads.count() };

    files::prepare_to_write(out)?;
    let library = read_games(&args.games)?;
    let (mut run, checkpoint) = (Run::new(&library, &plan)?, beside(out, "checkpoint"));
    if checkpoint.exists() {
        let name = checkpoint.display();
        run.resume(&files::read(&checkpoint, network::MAX_CHECKPOINT_MIB)?).with_context(|| {
            format!("cannot go on from {name}; delete it, or name another --out")
        })?;
        writeln!(io::stdout(), "Going on from {name}")?;
    }
    for old in
        (1..epochs).map(|epoch| beside(out, &format!("epoch{epoch}"))).filter(|old| old.exists())
    {
        let old = old.display();
        writeln!(
            io::stderr(),
            "{old} does not say which run made it. To go on from it, use --from."
        )?;
    }
    finish(&mut run, &checkpoint)?;
    files::write(out, run.weights())?;
    // A run of one shelf leaves none.
    let _ = fs::remove_file(checkpoint);
    Ok(())
}

fn beside(out: &Path, extension: &str) -> PathBuf {
    let mut name = out.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}

fn finish(run: &mut Run, checkpoint: &Path) -> Result<()> {
    let (bar, mut training) = (progress_bar::new(BAR), Loss::default());
    while run.shelves_done < run.shelves {
        training =
            training.merge(run.advance(|done| bar.set_position((done * BAR as f32) as u64))?);
        if run.shelves_done < run.shelves {
            files::write(checkpoint, run.checkpoint())?;
        }
        if let Some(epoch) = run.epoch_ended() {
            let [training, held_out] =
                [std::mem::take(&mut training), run.held_out_loss()?].map(describe);
            bar.suspend(|| {
                writeln!(io::stdout(), "Epoch {epoch}: {training}; held out: {held_out}")
            })?;
        }
    }
    Ok(())
}
