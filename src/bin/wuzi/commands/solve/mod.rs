//! `wuzi solve`: is there a forced win?

mod finding;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use wuzi::record::{Collection, Record};
use wuzi::solver::{Kind, Question};
use wuzi::{Engine, Game, Limits, Notation, Rows, review};

use super::destination::Output;
use super::inputs::{self, Inputs, Origin};
use super::source::Source;
use super::{arguments, batch, board, effort};
use finding::{Finding, RESULTS};

/// Of the JSON output.
const VERSION: u32 = 1;
const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// More files, or folders of them, whose positions are solved too
    #[arg(value_name = "FILE")]
    more: Vec<String>,
    /// The kind of win to look for
    #[arg(long, value_name = "KIND", default_value = "any", ignore_case = true)]
    by: By,
    /// Go on until no shorter win of that kind is left
    #[arg(long)]
    shortest: bool,
    /// Find every first move that wins
    #[arg(long)]
    all: bool,
    /// Write the proof, with every defence, to an .sgf or .lib file
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// Draw the game at this many stones [default: as the record says, or on a full board]
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// How long to try each position; Ctrl-C stops sooner [default: 5s, without --nodes]
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    /// The most nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[command(flatten)]
    threads: arguments::Threads,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// VCF: every move is a four
    #[value(alias = "vcf")]
    Fours,
    /// VCT: every move is a four, or threatens a VCF
    #[value(alias = "vct")]
    Threats,
    /// Quiet moves too; this also finds a loss or a draw
    Any,
}

pub fn run(args: Args) -> Result<()> {
    let texts = Vec::from_iter([args.source.text().into()].into_iter().chain(args.more.clone()));
    inputs::protect(&texts, args.tree.as_slice())?;
    let Inputs { collection, origins } = Inputs::read(&texts, &args.source.selection)?;
    let mut collection = args.source.take_from(collection, None)?;
    for record in &mut collection.records {
        record.header.draw_after = args.draw_after.or(record.header.draw_after);
    }
    let destination = args.tree.as_ref().map(|path| {
        let destination = args.output.destination(path, &args.source.selection, &collection)?;
        let board = |record: &Record| Record::new(record.header.size, None);
        destination
            .check(&Vec::from_iter(collection.records.iter().map(board)))
            .map(|()| destination)
    });
    let destination = destination.transpose()?;
    let mut limits = effort::interruptible()?;
    limits.turn_time = args.time.or(args.nodes.is_none().then_some(DEFAULT_TIME));
    limits.nodes = args.nodes;

    // A closed pipe must not cost the file, so the text waits.
    let mut text = Vec::new();
    let trees = match collection.records.len() {
        1 => solve_one(&mut text, &args, &collection, &limits),
        _ => solve_each(&mut text, &args, (&collection, &origins), &limits),
    }?;
    let printed = io::stdout().write_all(&text);
    destination.map_or(Ok(()), |destination| destination.save(&trees))?;
    Ok(printed?)
}

impl Args {
    /// Gives the proof's tree too, if one is wanted.
    fn solve(
        &self,
        game: &Game,
        record: &Record,
        rows: Rows,
        limits: &Limits,
    ) -> Result<(Finding, Option<Record>)> {
        let (position, started) = (game.position(), Instant::now());
        let stones = position.moves().len();
        let (at, mut limits) = (Notation { rows, size: position.size() }, limits.clone());
        limits.draw_after = record.header.draw_after;
        let is_open = limits.draw_after.is_none_or(|draw| stones < draw);
        ensure!(is_open, "with {stones} stones the game is drawn already: see --draw-after");

        let mut question = Question::default();
        (question.shortest, question.all) = (self.shortest, self.all);
        question.by = match self.by {
            By::Fours => Kind::Fours,
            By::Threats => Kind::Threats,
            By::Any => Kind::Any,
        };
        let solution = Engine::new().solve(position, &question, &limits);
        let finding = Finding::new(question, &solution, position, at, started.elapsed());
        let tree = solution.answer.proof().filter(|_| self.tree.is_some()).map(|proof| {
            let mut record = Record::from_game(game);
            record.header.draw_after = limits.draw_after;
            let end = *record.main_line().last().expect("a line has its root");
            record.notes_mut(end).add_comment(&finding.verdict());
            review::add_proof(&mut record, end, position.mover(), proof);
            record
        });
        Ok((finding, tree))
    }
}

fn solve_one(
    out: &mut impl Write,
    args: &Args,
    collection: &Collection,
    limits: &Limits,
) -> Result<Vec<Record>> {
    let (game, notation) = args.source.first_game(collection)?;
    let (finding, tree) = args.solve(&game, &collection.records[0], notation.rows, limits)?;
    let position = game.position();
    if args.json {
        let mut result = finding.json();
        result["version"] = VERSION.into();
        writeln!(out, "{result}")?;
    } else {
        writeln!(out, "{}\n", board::draw(position, notation))?;
        writeln!(out, "{}, {} to play\n", position.rule(), board::side(position.mover()))?;
        writeln!(out, "{}", finding.text())?;
    }
    Ok(Vec::from_iter(tree))
}

fn solve_each(
    out: &mut impl Write,
    args: &Args,
    (collection, origins): (&Collection, &[Origin]),
    limits: &Limits,
) -> Result<Vec<Record>> {
    let rows = collection.rows;
    let outcomes = batch::run(&collection.records, args.threads.count(), |record| {
        let game = args.source.go_on_from(record.replay(&record.main_line(), rows)?)?;
        args.solve(&game, record, rows, limits)
    })?;
    let result =
        |outcome: &Result<(Finding, _)>| outcome.as_ref().map_or("error", |it| it.0.result);
    let count = |name| (name, outcomes.iter().filter(|outcome| result(outcome) == name).count());
    let counts: Vec<_> = RESULTS.into_iter().chain(["error"]).map(count).collect();

    if args.json {
        let entry = |(outcome, origin): (&Result<(Finding, _)>, &Origin)| {
            let mut entry = match outcome {
                Ok((finding, _)) => finding.json(),
                Err(error) => json!({ "result": "error", "error": format!("{error:#}") }),
            };
            entry["file"] = origin.file.clone().into();
            entry
        };
        let entries = Value::from_iter(outcomes.iter().zip(origins).map(entry));
        let result =
            json!({ "version": VERSION, "entries": entries, "summary": Value::from_iter(counts) });
        writeln!(out, "{result}")?;
    } else {
        writeln!(out, "Entry  Result   Rule       Outlook              Time  Line")?;
        for ((outcome, origin), number) in outcomes.iter().zip(origins).zip(1..) {
            origin.heading().iter().try_for_each(|file| writeln!(out, "{file}:"))?;
            match outcome {
                Ok((finding, _)) => writeln!(out, "{number:>5}  {}", finding.row())?,
                Err(error) => writeln!(out, "{number:>5}  error    {error:#}")?,
            }
        }
        let counts = counts.iter().filter(|&&(_, count)| count > 0);
        let counts: Vec<_> = counts.map(|(name, count)| format!("{name} {count}")).collect();
        writeln!(out, "\n{} entries: {}", outcomes.len(), counts.join(", "))?;
    }
    Ok(outcomes.into_iter().filter_map(|outcome| outcome.ok()?.1).collect())
}
