//! `wuzi book grow`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use wuzi::book::{Book, Progress};
use wuzi::explorer::GameFilter;
use wuzi::opening::OpeningRule;
use wuzi::{Notation, Position, Score};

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
    let report = |progress: Progress| {
        let searched = count(progress.positions, "position");
        status.show(|| {
            Ok(format!("{searched} searched, {}", state(&book, game.position(), notation)?))
        })
    };
    let progress = book.grow(&game, args.opening_rule, &args.work.effort(args.nodes)?, report)?;

    drop(status);
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", show::json(&overview()?, &game, notation))?);
    }
    show::print(&mut out, &overview()?, &game, notation)?;
    let searched = count(progress.positions, "position");
    Ok(writeln!(out, "\nSearched {searched} in {}.", time(progress.elapsed))?)
}

/// How far a proof has come. For the side that is ahead, that is at the replies to its best move.
fn state(book: &Book, position: &Position, notation: Notation) -> Result<String> {
    let mut overview = book.show(position, GameFilter::default())?;
    let outlook = overview.knowledge.outlook(position.mover()).unwrap_or_default();
    let best = overview.moves.iter().map(|it| (it.knowledge.score(), it.points[0])).max();
    let mut noun = "moves".to_owned();
    if let Some((_, point)) = best.filter(|&(score, _)| score > Some(Score::DRAW)) {
        let mut next = position.clone();
        next.play(point)?;
        overview = book.show(&next, GameFilter::default())?;
        noun = format!("replies to {}", notation.name(point));
    }
    let proved = overview.moves.iter().filter(|it| it.knowledge.proved.is_some()).count();
    Ok(format!("{proved} of {} {noun} proved  {outlook}", overview.moves.len()))
}
