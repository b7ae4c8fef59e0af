//! `wuzi review`: where was the game lost, and what does a player keep getting wrong?

mod json;
mod progress;
mod report;
mod text;
mod totals;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use wuzi::explorer::result_of;
use wuzi::record::{GameResult, NodeId, Record};
use wuzi::review::{self, Mistake, Review};
use wuzi::{Engine, Limits, Notation, Rows, files};

use super::destination::Output;
use super::inputs::{self, Inputs, Origin};
use super::players::Player;
use super::source::{End, Selection, note, note_other_lines, with_name};
use super::table::count;
use super::{arguments, batch, effort, progress_bar};
use progress::Progress;
use totals::Totals;

/// Of the JSON output.
const VERSION: u32 = 1;
const DEFAULT_TIME: Duration = Duration::from_millis(400);
/// For each question that sorts a mistake. It is not a time, so that the totals repeat.
const SORTING_NODES: u64 = 20_000;

#[derive(clap::Args)]
pub struct Args {
    /// Records or collections of any format, folders of them, some moves, a link, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    position: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    /// Review this player's games, and total the mistakes; black or white stand for whoever had it
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write those totals as an HTML page [default player: the one with the most games]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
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
    /// Where the finished games of a collection are kept [default: wuzi/reviews in your data folder]
    #[arg(long, value_name = "FOLDER", env = "WUZI_REVIEWS")]
    progress: Option<PathBuf>,
    /// Review again the games that are kept there
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    threads: arguments::Threads,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

/// A game of the input.
struct Entry<'a> {
    /// Its place in the whole input, from 1.
    number: usize,
    record: &'a Record,
    origin: &'a Origin,
    result: Option<GameResult>,
    /// Whether Black's moves count towards the player's totals, and White's.
    colours: [bool; 2],
}

struct Reviewed {
    line: Vec<NodeId>,
    review: Review,
    /// They are sorted only for a player's totals.
    mistakes: Vec<Mistake>,
    notation: Notation,
    /// Whether an earlier run made the review.
    was_kept: bool,
}

type Game<'a> = (Entry<'a>, Result<Reviewed>);

pub fn run(args: Args) -> Result<()> {
    inputs::protect_folders(&args.position, args.out.as_slice())?;
    args.report.iter().try_for_each(|path| args.prepare_report(path))?;
    let inputs = Inputs::read(&args.position, &args.selection)?;
    if args.wants_totals() {
        inputs.note_missing_rules();
    }
    let Inputs { mut collection, origins } = inputs;
    let destination =
        args.out.as_ref().map(|path| args.output.destination(path, &args.selection, &collection));
    let destination = destination.transpose()?;
    destination.iter().try_for_each(|it| it.check(&collection.records))?;

    let chosen = args.selection.games(&collection)?;
    let player = args.player(&collection.records[chosen.clone()])?;
    let entry = |index: usize| {
        let (record, origin) = (&collection.records[index], &origins[index]);
        let colours = player.as_ref().map_or([false; 2], |player| player.colours(record));
        let entry = Entry { number: index + 1, record, origin, result: result_of(record), colours };
        (player.is_none() || colours.contains(&true)).then_some(entry)
    };
    let is_alone = chosen.len() == 1;
    let mut entries = Vec::from_iter(chosen.filter_map(entry));
    if args.wants_totals() {
        totals::leave_out_copies(&mut entries);
    }
    if args.report.is_some() {
        let is_garbled = |it: &&Entry| it.record.header.players.concat().contains('\u{fffd}');
        entries.iter().filter(is_garbled).try_for_each(|it| it.record.check_text())?;
    }
    let mut limits = effort::interruptible()?;
    limits.turn_time = args.time.or(args.nodes.is_none().then_some(DEFAULT_TIME));
    (limits.nodes, limits.draw_after) = (args.nodes, args.draw_after);

    let reviews = if is_alone {
        let reviewed = args.review(&entries[0], collection.rows, &limits, None);
        vec![Ok(with_name(reviewed, inputs::name(&args.position))?)]
    } else {
        args.review_each(&entries, collection.rows, &limits)?
    };
    let games = Vec::from_iter(entries.into_iter().zip(reviews));
    let totals = player.map(|player| Totals::new(player, &games));
    // A closed pipe must not cost the files.
    let print = if args.json { print_json } else { print_text };
    let printed = print(&games, totals.as_ref(), is_alone);
    if !is_alone && limits.stop.is_raised() {
        // A file that was written now would stand in the way of the same command.
        let done = games.iter().filter(|it| it.1.as_ref().is_ok_and(|it| it.review.is_complete()));
        let (done, all) = (done.count(), count(games.len(), "game"));
        note(&format!("stopped after {done} of {all}: run the same command to go on"));
        return Ok(printed?);
    }
    if games.iter().all(|(_, reviewed)| reviewed.is_err()) {
        printed?;
        bail!("no game could be reviewed");
    }
    if let Some((path, totals)) = args.report.as_ref().zip(totals) {
        files::write(path, report::html(&totals, &games)?)?;
        note(&format!("the report is {}", path.display()));
    }
    if let Some(destination) = destination {
        let reviewed = games.into_iter().filter_map(|(entry, it)| Some((entry.number, it.ok()?)));
        for (number, it) in Vec::from_iter(reviewed) {
            let record = &mut collection.records[number - 1];
            review::annotate_line(record, &it.line, &it.review, it.notation);
        }
        destination.save(&collection.records)?;
    }
    Ok(printed?)
}

impl Args {
    fn wants_totals(&self) -> bool {
        self.player.is_some() || self.report.is_some()
    }

    /// Its extension keeps the report from replacing a record, or the file of `--out`.
    fn prepare_report(&self, path: &Path) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(extension == "html" || extension == "htm", "{} must end in .html", path.display());
        inputs::protect(&self.position, &[path])?;
        self.output.prepare(path)
    }

    fn player(&self, records: &[Record]) -> Result<Option<Player>> {
        let named = self.player.as_ref().map(|name| Player::find(name, records));
        named.or_else(|| self.report.as_ref().map(|_| Player::busiest(records))).transpose()
    }

    fn review_each(
        &self,
        entries: &[Entry],
        rows: Rows,
        limits: &Limits,
    ) -> Result<Vec<Result<Reviewed>>> {
        let progress = Progress::open(self.progress.as_deref(), self.fresh)?;
        let review = |entry: &Entry| self.review(entry, rows, limits, Some(&progress));
        let reviews = batch::run(entries, self.threads.count(), review)?;
        let kept = reviews.iter().flatten().filter(|reviewed| reviewed.was_kept).count();
        if kept > 0 {
            note(&format!("took {} from an earlier run: see --fresh", count(kept, "review")));
        }
        Ok(reviews)
    }

    /// A game that is alone has no `progress`. It gets notes and a progress bar instead.
    fn review(
        &self,
        Entry { record, colours, .. }: &Entry,
        rows: Rows,
        limits: &Limits,
        progress: Option<&Progress>,
    ) -> Result<Reviewed> {
        let chosen = self.selection.line(record, rows, End::Line)?;
        let (line, is_alone) = (chosen.nodes, progress.is_none());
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
        let (mut engine, game) = (Engine::new(), (*record, &line[..]));
        let slot = progress.map(|progress| progress.slot(game, from, limits));
        let kept = slot.as_ref().and_then(|slot| slot.read());
        let was_kept = kept.is_some();
        let review = match kept {
            Some(review) => review,
            None => {
                let bar = is_alone.then(|| progress_bar::new(moves));
                let show = |_: &Review| bar.iter().for_each(|bar| bar.inc(1));
                let review = review::review_line(&mut engine, game, rows, from, limits, show)?;
                slot.filter(|_| !limits.stop.is_raised()).inspect(|slot| slot.write(&review));
                review
            }
        };
        if is_alone && review.moves.len() < moves {
            let end = review.moves.len();
            note(&format!("the game ends at move {end}, so the later moves are left out"));
        }
        let mut sorting = Limits::default();
        (sorting.nodes, sorting.draw_after) = (Some(SORTING_NODES), self.draw_after);
        sorting.stop = limits.stop.clone();
        let mistakes = review::mistakes(&engine, game, (&review, *colours), &sorting)?;
        let notation = Notation { rows, size: record.header.size };
        Ok(Reviewed { line, review, mistakes, notation, was_kept })
    }
}

fn print_json(games: &[Game], totals: Option<&Totals>, is_alone: bool) -> io::Result<()> {
    let mut result = match games {
        [only] if is_alone => json::game(only),
        _ => json!({ "games": games.iter().map(json::game).collect::<Value>() }),
    };
    result["version"] = VERSION.into();
    if let Some(totals) = totals {
        result["player"] = totals.json();
    }
    writeln!(io::stdout(), "{result}")
}

fn print_text(games: &[Game], totals: Option<&Totals>, is_alone: bool) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    match games {
        [(entry, Ok(game))] if is_alone => text::print(out, entry, &game.review, game.notation)?,
        _ => games.iter().try_for_each(|game| text::print_summary(out, game))?,
    }
    totals.map_or(Ok(()), |totals| totals.print(out))
}
