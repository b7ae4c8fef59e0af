//! `wuzi analyse`: search one position.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use wuzi::{Engine, Limits};

use super::arguments::{self, League};
use crate::notation::moves;

#[derive(clap::Args)]
pub struct Args {
    /// The moves so far, such as h8i9j8
    position: String,
    #[command(flatten)]
    league: League,
    /// How long to think
    #[arg(long, default_value = "5s", value_parser = arguments::duration)]
    time: Duration,
}

pub fn run(args: Args) -> Result<()> {
    let League { rule, size } = args.league;
    let position = moves::open_position(rule, size, &moves::parse(&args.position, size)?)?;
    let mut limits = Limits::default();
    limits.turn_time = Some(args.time);
    let report = Engine::new().think(&position, &limits, |_| {}).context("the board is full")?;
    Ok(writeln!(io::stdout(), "{} {}", report.best_move(), report.score())?)
}
