//! `wuzi openings`: balanced openings.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use wuzi::openings::{self, Kind};
use wuzi::record::moves;

use super::arguments::RuleAndSize;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    league: RuleAndSize,
    /// The number of different openings
    #[arg(long, default_value_t = 100)]
    count: usize,
    /// Where the stones lie
    #[arg(long, value_enum, default_value_t = Placing::Mixed)]
    kind: Placing,
    /// The nodes of the search that must find an opening balanced
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// The same seed gives the same openings
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Write offsets from the centre, as Piskvork does, instead of pos notation
    #[arg(long)]
    offsets: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Placing {
    /// Half in the centre, and half of the other kinds
    Mixed,
    /// One group, away from the edges
    Centre,
    /// One group along an edge
    Edge,
    /// One group in a corner
    Corner,
    /// Several groups, anywhere
    Scattered,
}

/// A small board runs out of openings.
const MAX_REPEATS: usize = 200;

pub fn run(args: Args) -> Result<()> {
    let RuleAndSize { rule, size } = args.league;
    let (mut found, mut repeats) = (HashSet::new(), 0);
    let mut seed = u64::from(args.seed) << 32;
    while found.len() < args.count {
        ensure!(repeats < MAX_REPEATS, "found only {} different openings on {size}", found.len());
        let kind = match args.kind {
            Placing::Mixed => Kind::mixed(seed),
            Placing::Centre => Kind::Centre,
            Placing::Edge => Kind::Edge,
            Placing::Corner => Kind::Corner,
            Placing::Scattered => Kind::Scattered,
        };
        let opening = openings::generate(rule, size, kind, seed, args.nodes);
        let stones = opening.moves();
        seed += 1;
        repeats += 1;
        if found.insert(stones.to_vec()) {
            let text =
                if args.offsets { moves::to_offsets(stones, size) } else { moves::to_pos(stones) };
            writeln!(io::stdout(), "{text}")?;
            repeats = 0;
        }
    }
    Ok(())
}
