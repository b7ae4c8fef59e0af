//! `wuzi review`: where was the game lost, and what should have been played?

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use wuzi::record::{Collection, Record};
use wuzi::review::{self, Review};
use wuzi::{Engine, Limits, Notation, Rows};

use super::destination::Destination;
use super::source::{Selection, note, note_other_lines, with_name};
use super::{arguments, batch, effort, progress_bar};

/// Of the JSON output.
const VERSION: u32 = 1;
const DEFAULT_TIME: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Args {
    /// A record or a collection of any format, some moves, or - for standard input
    #[arg(value_name = "FILE")]
    position: String,
    #[command(flatten)]
    selection: Selection,
    /// The time for each move, on average; Ctrl-C stops sooner [default: 400ms, without --nodes]
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// The nodes for each move, on average
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Draw the game at this many stones, as Gomocup does renju at 200 [default: on a full board]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// Write the record, with comments and variations, to an .sgf or .lib file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    threads: arguments::Threads,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let Collection { mut records, rows, .. } = args.selection.read(&args.position, None)?;
    let options = args.selection.write_options();
    let destination = args.out.as_ref().map(|path| Destination::new(path, args.force, options));
    let destination = destination.transpose()?;
    let mut limits = effort::interruptible()?;
    limits.turn_time = args.time.or(args.nodes.is_none().then_some(DEFAULT_TIME));
    (limits.nodes, limits.draw_after) = (args.nodes, args.draw_after);

    let reviews = if let [record] = &records[..] {
        note_other_lines(record);
        let bar = progress_bar::new(record.main_line().len() - 1);
        vec![Ok(with_name(review_record(record, rows, &limits, || bar.inc(1)), &args.position)?)]
    } else {
        let review = |record: &Record| review_record(record, rows, &limits, || {});
        batch::run(&records, args.threads.count(), review)?
    };

    let notation = |record: &Record| Notation { rows, size: record.header.size };
    let games: Vec<_> = reviews.iter().zip(records.iter().map(notation)).collect();
    // A closed pipe must not cost the file.
    let printed = if args.json { print_json(&games) } else { print_text(&games) };
    if let Some(destination) = destination {
        for (record, &(review, notation)) in records.iter_mut().zip(&games) {
            review.iter().for_each(|review| review::annotate(record, review, notation));
        }
        destination.save(&records)?;
    }
    Ok(printed?)
}

fn review_record(
    record: &Record,
    rows: Rows,
    limits: &Limits,
    mut progress: impl FnMut(),
) -> Result<Review> {
    let replay = record.replay(&record.main_line(), rows)?;
    replay.remarks.iter().for_each(|remark| note(remark));
    ensure!(!replay.game.moves().is_empty(), "there are no moves to review");
    Ok(review::review(&mut Engine::new(), &replay.game, limits, |_| progress()))
}

fn print_json(games: &[(&Result<Review>, Notation)]) -> io::Result<()> {
    let game = |&(review, notation): &(&Result<Review>, _)| match review {
        Ok(review) => json::review(review, notation),
        Err(error) => json!({ "error": format!("{error:#}") }),
    };
    let mut result = match games {
        [only] => game(only),
        _ => json!({ "games": games.iter().map(game).collect::<Value>() }),
    };
    result["version"] = VERSION.into();
    writeln!(io::stdout(), "{result}")
}

fn print_text(games: &[(&Result<Review>, Notation)]) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    if let [(Ok(review), notation)] = games {
        return text::print(out, review, *notation);
    }
    for (&(review, notation), number) in games.iter().zip(1..) {
        match review {
            Ok(review) => writeln!(out, "Game {number}: {}", text::summary(review, notation))?,
            Err(error) => writeln!(out, "Game {number}: error: {error:#}")?,
        }
    }
    Ok(())
}
