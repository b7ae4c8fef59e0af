//! `wuzi tune`: SPSA over the search parameters.

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::Result;
use wuzi::training::spsa;

use super::progress_bar;
use super::selfplay::Args;

/// The values are shown after this many pairs, so that a run that is cut short is not lost.
const PAIRS_PER_LINE: u64 = 500;

pub fn run(args: Args) -> Result<()> {
    let (plan, writer) = args.open(true)?;
    let pairs = plan.numbers().count();
    let bar = Mutex::new(progress_bar::new(pairs));
    spsa::run(&plan, writer, |values| {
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
