//! `wuzi tune`: SPSA over the search parameters.

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::Result;
use wuzi::training::spsa;

use super::train::checkpoint_of;
use super::{progress_bar, selfplay};

/// The values are shown after this many pairs, so that their drift can be seen.
const PAIRS_PER_LINE: u64 = 500;

#[derive(clap::Args)]
#[group(id = "tune")]
#[command(mut_arg("nodes", |nodes| nodes.default_value("5000")))]
pub struct Args {
    #[command(flatten)]
    games: selfplay::Args,
    /// Tune only the parameters whose names start so, as in futility,razor [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let checkpoint = checkpoint_of(&args.games.out);
    let (plan, writer) = args.games.open(true)?;
    let pairs = plan.numbers().count();
    let bar = Mutex::new(progress_bar::new(pairs));
    spsa::run(&plan, &args.only, (writer, &checkpoint), |values| {
        let bar = bar.lock().expect("printing cannot panic");
        bar.inc(1);
        let played = bar.position();
        if played.is_multiple_of(PAIRS_PER_LINE) || played == pairs as u64 {
            let values: Vec<_> =
                values.iter().map(|(name, value)| format!("{name}={value}")).collect();
            bar.suspend(|| writeln!(io::stdout(), "{played} pairs: {}", values.join(" ")))?;
        }
        Ok(())
    })
}
