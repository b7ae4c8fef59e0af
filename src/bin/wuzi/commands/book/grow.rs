//! `wuzi book grow`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wuzi::book::{Book, Progress};
use wuzi::explorer::GameFilter;
use wuzi::opening::OpeningRule;

use super::{Status, Work, count, show, time};
use crate::commands::arguments;
use crate::commands::source::Source;

#[derive(clap::Args)]
pub struct Args {
    /// The book's file, which is made if there is none
    book: PathBuf,
    #[command(flatten)]
    source: Source,
    #[arg(long, value_name = "NAME", help = arguments::opening_rule_help("Grow the moves that matter under"))]
    opening_rule: Option<OpeningRule>,
    #[command(flatten)]
    work: Work,
    /// The nodes of each search; the solver gets 8 times as many
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(100..=1 << 40))]
    nodes: u64,
    /// Print the position at the end as `book show --json` does
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (game, notation) =
        super::game(&args.source, args.opening_rule.map(OpeningRule::usual_rule))?;
    let (book, mut status) = (Book::create(&args.book)?, Status::new());
    super::note_other_rules(&book, game.position())?;
    let overview = || book.show(game.position(), GameFilter::default());
    let mover = game.mover();
    let report = move |progress: Progress| {
        status.show(|| {
            let overview = overview()?;
            let outlook = overview.knowledge.outlook(mover).unwrap_or_default();
            let proved = overview.moves.iter().filter(|it| it.knowledge.proved.is_some()).count();
            let (searched, moves) = (count(progress.positions, "position"), overview.moves.len());
            Ok(format!("{searched} searched, {proved} of {moves} moves proved  {outlook}"))
        })
    };
    let progress = book.grow(&game, args.opening_rule, &args.work.effort(args.nodes)?, report)?;

    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", show::json(&overview()?, &game, notation))?);
    }
    show::print(&mut out, &overview()?, &game, notation)?;
    let searched = count(progress.positions, "position");
    Ok(writeln!(out, "\nSearched {searched} in {}.", time(progress.elapsed))?)
}
