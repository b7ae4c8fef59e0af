//! `wuzi report`: the result of a match from its folder, or from the folders of its shards.

use std::path::PathBuf;

use anyhow::Result;
use wuzi::arena::report::html::HtmlReport;
use wuzi::arena::store::folder::MatchFolder;
use wuzi::arena::store::merge::Merged;
use wuzi::arena::store::schedule::Shard;

use super::results::OutputArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The folders that `wuzi match` wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Gather the games in this folder, and write the HTML report there
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Save each game as SGF too
    #[arg(long, requires = "out")]
    sgf: bool,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (mut merged, conditions) = Merged::open(&args.folders)?;
    let (out, output) = (args.out.as_deref(), &args.output);
    let mut results = output.results(&conditions, conditions.games, out.is_some())?;
    let mut folder = None;
    if let Some(path) = out {
        let (opened, present) = MatchFolder::open(path, &conditions, Shard::WHOLE, args.sgf)?;
        opened.save_conditions(&present)?;
        merged.add(present)?;
        folder = Some(opened);
    }

    let mut report = folder.as_ref().map(|it| HtmlReport::new(&conditions, it, output.rows));
    for record in merged.games(conditions.games, folder.as_ref()) {
        let record = record?;
        results.add(&record);
        report.iter_mut().try_for_each(|report| report.add(&record))?;
    }
    output.publish(&results, &results.summary(), report.map(Ok), out)
}
