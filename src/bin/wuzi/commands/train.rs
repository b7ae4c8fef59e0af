//! `wuzi train`: the weights of the network.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wuzi::files;
use wuzi::training::recipe;
use wuzi::training::trainer::Loss;
use wuzi::training::trainer::nnue::{self, Config, Run, Start};

use super::arguments::Threads;
use super::fit::{describe, prepare_to_save, read_games};
use super::progress_bar;

#[derive(clap::Args)]
pub struct Args {
    /// Files from `wuzi selfplay`, or folders of .lessons and .games files
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights file to write. If stopped early, the same command resumes from FILE.checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// The weights to start from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from random weights
    #[arg(long, conflicts_with = "from")]
    fresh: bool,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    threads: Threads,
}

/// How the network is trained.
#[derive(clap::Args)]
pub struct Learning {
    /// How often each sample is learnt from
    #[arg(long, default_value_t = recipe::EPOCHS, value_parser = clap::value_parser!(u16).range(1..))]
    pub epochs: u16,
    /// A factor on the learning rates
    #[arg(long, default_value_t = recipe::RATE, value_parser = rate)]
    pub rate: f32,
}

fn rate(text: &str) -> Result<f32> {
    let rate = text.parse().ok().filter(|&rate| rate > 0.0 && rate <= 100.0);
    rate.context("expected a number above 0 and at most 100")
}

/// The steps of the progress bar.
const BAR: usize = 1000;

pub fn run(args: Args) -> Result<()> {
    let read = |path: &PathBuf| {
        writeln!(io::stdout(), "Starting from {}", path.display())?;
        files::read(path, nnue::MAX_FILE_MIB)
    };
    let file = args.from.as_ref().map(read).transpose()?;
    let start = match &file {
        Some(file) => Start::From(file),
        None if args.fresh => Start::Fresh,
        None => Start::built_in(),
    };
    let (Learning { epochs, rate }, out) = (args.learning, &args.out);
    let config = Config { start, epochs: epochs.into(), rate, threads: args.threads.count() };

    prepare_to_save(out, args.force)?;
    let dataset = read_games(&args.games)?;
    let mut run = Run::new(&dataset, &config)?;
    let checkpoint = checkpoint_of(out);
    if checkpoint.exists() {
        let name = checkpoint.display();
        run.resume(&files::read(&checkpoint, nnue::MAX_CHECKPOINT_MIB)?).with_context(|| {
            format!("cannot go on from {name}; delete it, or name another --out")
        })?;
        writeln!(io::stdout(), "Going on from {name}")?;
    }
    finish(&mut run, &checkpoint)?;
    files::write(out, run.weights())?;
    // A run of one shuffle buffer leaves none.
    let _ = fs::remove_file(checkpoint);
    Ok(())
}

/// Where a run that writes this file keeps what it needs to resume.
pub fn checkpoint_of(out: &Path) -> PathBuf {
    let mut checkpoint = out.to_owned();
    checkpoint.as_mut_os_string().push(".checkpoint");
    checkpoint
}

fn finish(run: &mut Run, checkpoint: &Path) -> Result<()> {
    let (bar, mut training) = (progress_bar::new(BAR), Loss::default());
    while run.buffers_done < run.buffers {
        training =
            training.merge(run.advance(|done| bar.set_position((done * BAR as f32) as u64))?);
        if run.buffers_done < run.buffers {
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
