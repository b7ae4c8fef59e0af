//! `wuzi review`: where was the game lost, and what should have been played?

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use wuzi::record::{NodeId, Record};
use wuzi::review::{self, Review};
use wuzi::{Engine, Limits, Notation, Rows};

use super::destination::Output;
use super::source::{End, Selection, note, note_other_lines, with_name};
use super::{arguments, batch, effort, progress_bar};

/// Of the JSON output.
const VERSION: u32 = 1;
const DEFAULT_TIME: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Args {
    /// A record or a collection of any format, some moves, a link, or - for standard input
    #[arg(value_name = "FILE")]
    position: String,
    #[command(flatten)]
    selection: Selection,
    /// The first move to judge [default: the first after the opening that the record gives]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    from: Option<u16>,
    /// The time for each move, on average; Ctrl-C stops sooner [default: 400ms, without --nodes]
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// The nodes for each move, on average
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Draw the game at this many stones [default: as the record says, or on a full board]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// Write the whole input, with the review's comments and variations, to an .sgf or .lib file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    threads: arguments::Threads,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

struct Reviewed {
    line: Vec<NodeId>,
    review: Review,
    notation: Notation,
}

pub fn run(args: Args) -> Result<()> {
    let mut collection = args.selection.read_whole(&args.position)?;
    let destination =
        args.out.as_ref().map(|path| args.output.destination(path, &args.selection, &collection));
    let destination = destination.transpose()?;
    destination.iter().try_for_each(|it| it.check(&collection.records))?;
    let mut limits = effort::interruptible()?;
    limits.turn_time = args.time.or(args.nodes.is_none().then_some(DEFAULT_TIME));
    (limits.nodes, limits.draw_after) = (args.nodes, args.draw_after);

    let (chosen, rows) = (args.selection.games(&collection)?, collection.rows);
    let records = &mut collection.records[chosen];
    let games = if let [record] = &*records {
        vec![Ok(with_name(args.review(record, rows, &limits, true), &args.position)?)]
    } else {
        batch::run(records, args.threads.count(), |record| {
            args.review(record, rows, &limits, false)
        })?
    };

    // A closed pipe must not cost the file.
    let printed = if args.json { print_json(&games) } else { print_text(&games) };
    if let Some(destination) = destination {
        for (record, game) in records.iter_mut().zip(&games) {
            game.iter()
                .for_each(|it| review::annotate_line(record, &it.line, &it.review, it.notation));
        }
        destination.save(&collection.records)?;
    }
    printed?;
    if games.iter().all(Result::is_err) {
        bail!("no game could be reviewed");
    }
    Ok(())
}

impl Args {
    fn review(
        &self,
        record: &Record,
        rows: Rows,
        limits: &Limits,
        is_alone: bool,
    ) -> Result<Reviewed> {
        let chosen = self.selection.line(record, rows, End::Line)?;
        let line = chosen.nodes;
        let moves = line.iter().filter(|&&node| record.played(node).is_some()).count();
        ensure!(moves > 0, "there are no moves to review");
        let from = self.from.map(usize::from);
        ensure!(from <= Some(moves), "--from is past the end: there are only {moves} moves");
        if is_alone {
            chosen.remark.iter().chain(&record.remarks).for_each(|remark| note(remark));
            if !self.selection.has_branch() {
                note_other_lines(record);
            }
        }
        let bar = is_alone.then(|| progress_bar::new(moves));
        let progress = |_: &Review| bar.iter().for_each(|bar| bar.inc(1));
        let review =
            review::review_line(&mut Engine::new(), (record, &line), rows, from, limits, progress)?;
        if is_alone && review.moves.len() < moves {
            note(&format!(
                "the game ends at move {}, so the later moves are left out",
                review.moves.len()
            ));
        }
        Ok(Reviewed { line, review, notation: Notation { rows, size: record.header.size } })
    }
}

fn print_json(games: &[Result<Reviewed>]) -> io::Result<()> {
    let game = |game: &Result<Reviewed>| match game {
        Ok(game) => json::review(&game.review, game.notation),
        Err(error) => json!({ "error": format!("{error:#}") }),
    };
    let mut result = match games {
        [only] => game(only),
        _ => json!({ "games": games.iter().map(game).collect::<Value>() }),
    };
    result["version"] = VERSION.into();
    writeln!(io::stdout(), "{result}")
}

fn print_text(games: &[Result<Reviewed>]) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    if let [Ok(game)] = games {
        return text::print(out, &game.review, game.notation);
    }
    for (game, number) in games.iter().zip(1..) {
        match game {
            Ok(game) => {
                writeln!(out, "Game {number}: {}", text::summary(&game.review, game.notation))?
            }
            Err(error) => writeln!(out, "Game {number}: error: {error:#}")?,
        }
    }
    Ok(())
}
