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
    let mut results = args.output.results(&conditions, conditions.games, args.out.as_deref())?;
    let opened = args.out.map(|path| MatchFolder::open(&path, &conditions, Shard::WHOLE, args.sgf));
    let (folder, present) = opened.transpose()?.unzip();
    present.map_or(Ok(()), |present| merged.add(present))?;

    let mut page = folder.as_ref().map(|folder| HtmlReport::new(&conditions, folder));
    for record in merged.games(conditions.games, folder.as_ref()) {
        let record = record?;
        results.add(&record);
        page.iter_mut().try_for_each(|page| page.add(&record))?;
    }
    let summary = results.summary();
    results.publish(&summary, page.map(Ok))
}
