//! `wuzi report`: the result of a match from its folder, or from the folders of its shards.

use std::path::PathBuf;

use anyhow::Result;
use wuzi::arena::folder::Folder;
use wuzi::arena::merge::Merged;
use wuzi::arena::schedule::Shard;
use wuzi::arena::standings::Standings;

use super::summary;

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
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let Merged { conditions, mut games } = Merged::read(&args.folders)?;
    let mut folder = None;
    if let Some(path) = &args.out {
        let (target, present) = Folder::open(path, &conditions, Shard::WHOLE, args.sgf)?;
        games.add(path, present)?;
        games.absent_from(path).try_for_each(|record| target.save(record))?;
        folder = Some(target);
    }
    let records = games.up_to(conditions.games);
    let summary = Standings::new(&conditions, conditions.games, &records).summary();
    summary::publish(&conditions, &summary, &records, folder.as_ref(), args.json)
}
