//! `wuzi bench`: speed, and a signature of the engine's play.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wuzi::arena::store::sets::positions;
use wuzi::bench::{Totals, instruction_set};

use super::arguments::Weights;

#[derive(clap::Args)]
pub struct Args {
    /// A file with a league and moves on each line, as in "renju15 h8i9"
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// The nodes for each position
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
    #[command(flatten)]
    weights: Weights,
}

pub fn run(args: Args) -> Result<()> {
    let positions = positions::read(args.positions.as_deref(), positions::MIDDLE_GAMES)?;
    let (mut engine, mut totals) = (args.weights.engine()?, Totals::default());
    positions.iter().for_each(|position| totals.search(&mut engine, position, args.nodes));

    let out = &mut io::stdout();
    writeln!(out, "Instructions  {}", instruction_set())?;
    writeln!(out, "Positions     {}", positions.len())?;
    writeln!(out, "Nodes         {}", totals.nodes)?;
    writeln!(out, "Nodes/second  {:.0}", totals.nodes as f64 / totals.time.as_secs_f64())?;
    Ok(writeln!(out, "Signature     {:08x}", totals.signature as u32)?)
}
