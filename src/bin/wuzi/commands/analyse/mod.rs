//! `wuzi analyse`: search one position.

mod fifths;
mod preparation;
mod reference;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use wuzi::book::Book;
use wuzi::opening::{Name, OpeningRule};
use wuzi::referee::{self, Verdict};
use wuzi::review::outlook;
use wuzi::{Colour, Limits, Notation, Point, Position, Report, Rule, Score, record};

use super::effort::Effort;
use super::source::Source;
use super::{arguments, board};
use reference::Algorithm;

/// Of the JSON output.
const VERSION: u32 = 1;
/// The most that the solver spends on a proof without `--shortest`: about a third of a second.
const SHORTENING_NODES: u64 = 400_000;
const EVEN_MOVES: u16 = 3;
const HEADING: &str = "Depth  Outlook                Nodes     Time  Line";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
    /// How many of the best moves to show [default: 1, or 3 with --balance]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// List the N best fifth moves, no two symmetric; with --balance, judge by the Nth-best reply
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=55))]
    #[arg(conflicts_with_all = ["mirrors", "algorithm"])]
    fifth: Option<u16>,
    /// Leave out these first moves, as in h9,i10
    #[arg(long, value_name = "POINTS", conflicts_with_all = ["opening_rule", "shortest", "algorithm"])]
    exclude: Vec<String>,
    /// Search only these first moves, each with a line of its own unless --lines is given
    #[arg(long, value_name = "POINTS", conflicts_with_all = ["opening_rule", "shortest", "algorithm"])]
    only: Vec<String>,
    /// Find the moves that make the position even
    #[arg(long, conflicts_with_all = ["mirrors", "shortest", "algorithm"])]
    balance: bool,
    #[arg(long, value_name = "NAME", help = arguments::opening_rule_help("Weigh the fourth moves, or the choices of a swap, under"))]
    #[arg(conflicts_with_all = ["lines", "fifth", "balance", "shortest", "algorithm"])]
    opening_rule: Option<OpeningRule>,
    /// Take this book's scores for those, where they rest on more work
    #[arg(long, value_name = "FILE", requires = "opening_rule")]
    book: Option<PathBuf>,
    /// Let the lines include moves that are mirror images of each other
    #[arg(long, requires = "lines")]
    mirrors: bool,
    /// After a proof, spend the rest of the limit on shortening it
    #[arg(long)]
    shortest: bool,
    /// Run a textbook search to --depth (3 by default), and show the nodes that pruning saves
    #[arg(long, conflicts_with_all = ["time", "nodes", "lines", "threads", "shortest"])]
    algorithm: Option<Algorithm>,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut collection = args.source.collection(Some(1))?;
    let header = &mut collection.records[0].header;
    if header.rule_name.is_empty() {
        // Only renju has fifth moves.
        let implied =
            args.fifth.map(|_| Rule::Renju).or(args.opening_rule.map(OpeningRule::usual_rule));
        header.rule = header.rule.or(implied);
    }
    let draw_after = header.draw_after;
    let (game, notation) = args.source.first_game(&collection)?;
    let position = game.position();
    let barred = args.barred_moves(position, notation)?;
    let limits = || {
        args.effort.limits().map(|mut limits| {
            (limits.draw_after, limits.excluded) = (draw_after, barred.clone());
            limits
        })
    };
    let (mut stdout, mut nowhere) = (io::stdout().lock(), io::sink());
    let out: &mut dyn Write = if args.json { &mut nowhere } else { &mut stdout };

    let (rule, size, mover) = (position.rule(), position.size(), position.mover());
    if args.fifth.is_some() && !args.balance {
        let stones = Colour::BOTH.map(|colour| position.stones(colour).len());
        let fits = stones == [2, 2] && mover == Colour::Black;
        ensure!(fits, "--fifth needs two stones of each colour, and black to play");
        ensure!(args.lines.is_none(), "--fifth gives the number of lines, so leave out --lines");
    }
    let name = Name::of(position).filter(|_| game.start().moves().is_empty());
    writeln!(out, "{}\n", board::draw(position, notation))?;
    name.iter().try_for_each(|name| writeln!(out, "Opening: {name}"))?;
    writeln!(out, "{rule}, move {}, {} to play\n", position.moves().len() + 1, board::side(mover))?;
    let Finding { best_move, score, details: mut result } =
        match (args.algorithm, args.opening_rule) {
            (Some(algorithm), _) => {
                reference::compare(out, position, notation, algorithm, args.effort.depth)?
            }
            (_, Some(rule)) => {
                let book = args.book.as_deref().map(Book::open).transpose()?;
                preparation::prepare(
                    out,
                    position,
                    notation,
                    (rule, book),
                    (&mut args.effort.engine(), &limits()?),
                )?
            }
            _ if args.balance => balance(out, position, notation, &args, limits()?)?,
            _ => search(out, position, notation, &args, limits()?)?,
        };
    let best_move = notation.name(best_move);
    let title = if args.balance { "Most even" } else { "Best move" };
    let among = if barred.is_empty() { "" } else { " of those allowed" };
    if args.opening_rule.is_none() {
        writeln!(out, "\n{title}{among}: {best_move}, {}", outlook(score, mover))?;
    }

    if args.json {
        result["version"] = VERSION.into();
        result["rule"] = rule.to_string().into();
        result["width"] = size.width().into();
        result["height"] = size.height().into();
        result["position"] = record::position_text(&game, notation).into();
        result["rows"] = notation.rows.to_string().into();
        for colour in Colour::BOTH {
            result[colour.to_string()] = notation.names(&position.stones(colour)).into();
        }
        result["opening"] = name.map(|name| name.to_string()).into();
        result["mover"] = mover.to_string().into();
        result["best_move"] = best_move.into();
        result["score"] = score.to_string().into();
        result["outlook"] = outlook(score, mover).into();
        writeln!(stdout, "{result}")?;
    }
    Ok(())
}

impl Args {
    /// The moves that `--exclude` and `--only` leave out.
    fn barred_moves(&self, position: &Position, notation: Notation) -> Result<Vec<Point>> {
        let points = |option: &str, lists: &[String]| {
            let free = |name: Point| {
                let point = notation.parse(&name.to_string())?;
                ensure!(position.is_empty(point), "{name} is occupied");
                Ok(point)
            };
            let names = record::moves::parse_pos(&lists.join(","));
            let points = names.and_then(|names| names.into_iter().map(free).collect());
            points.with_context(|| option.to_owned()) as Result<Vec<_>>
        };
        let (excluded, only) = (points("--exclude", &self.exclude)?, points("--only", &self.only)?);
        if let Some(&foul) = only.iter().find(|&&it| referee::judge(position, it) == Verdict::Foul)
        {
            bail!("--only: {} is forbidden to black", notation.name(foul));
        }
        if excluded.is_empty() && only.is_empty() {
            return Ok(Vec::new());
        }
        wuzi::barred_moves(position, &excluded, &only).context("no legal move is left to analyse")
    }
}

struct Finding {
    best_move: Point,
    score: Score,
    /// The JSON fields that belong to this kind of search.
    details: Value,
}

fn search(
    out: &mut dyn Write,
    position: &Position,
    notation: Notation,
    args: &Args,
    mut limits: Limits,
) -> Result<Finding> {
    let (mut engine, mover) = (args.effort.engine(), position.mover());
    let started = Instant::now();
    let is_restricted = !limits.excluded.is_empty();
    let left = position.empty_points().count() - limits.excluded.len();
    let usual = if args.only.is_empty() { 1 } else { left };
    limits.started = Some(started);
    limits.lines = args.fifth.or(args.lines).map_or(usual, usize::from);
    if args.fifth.is_some() {
        limits.excluded = wuzi::symmetric_moves(position, &limits.excluded);
    } else if limits.lines > 1 && !args.mirrors && !is_restricted {
        limits.excluded = wuzi::mirror_images(position);
    }
    let mut printed = Ok(writeln!(out, "{HEADING}")?);
    let report = engine.think(position, &limits, |report| {
        // The offers get a table of their own at the end.
        let shown = if args.fifth.is_some() { 1 } else { usize::MAX };
        if let Err(error) = print_lines(out, report, shown, (mover, notation)) {
            printed = Err(error);
            limits.stop.raise();
        }
    });
    printed?;
    let mut report = report.context("the board is full")?;

    // The search stops soon after its first proof, which is often far longer than need be.
    let (score, left) = (report.score(), limits.nodes.map(|it| it.saturating_sub(report.nodes)));
    limits.nodes = left.into_iter().chain((!args.shortest).then_some(SHORTENING_NODES)).min();
    // The solver would bring back a move that was left out.
    let is_shortest = !is_restricted && engine.shorten(position, &mut report, &limits);
    report.elapsed = started.elapsed();
    if report.score() != score {
        print_lines(out, &report, usize::MAX, (mover, notation))?;
    }
    if args.shortest && report.score().plies_to_five().is_some() {
        let verdict = if is_shortest { "is ruled out" } else { "may still exist" };
        writeln!(out, "\nA shorter win {verdict}.")?;
    }
    if let Some(count) = args.fifth {
        fifths::print(out, position, &report.lines, count.into(), notation)?;
    }
    Ok(finding(&report, mover, notation, is_shortest))
}

fn balance(
    out: &mut dyn Write,
    position: &Position,
    notation: Notation,
    args: &Args,
    mut limits: Limits,
) -> Result<Finding> {
    let (mut engine, mover) = (args.effort.engine(), position.mover());
    limits.lines = args.lines.unwrap_or(EVEN_MOVES).into();
    let reply = args.fifth.unwrap_or(1).into();
    let report = wuzi::even_moves(&mut engine, position, &limits, reply);
    let report = report.context("no move near the stones leaves a game to play")?;
    writeln!(out, "{HEADING}")?;
    print_lines(out, &report, usize::MAX, (mover, notation))?;
    Ok(finding(&report, mover, notation, false))
}

fn finding(report: &Report, mover: Colour, notation: Notation, is_shortest: bool) -> Finding {
    let details = json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "shortest": is_shortest,
        "time_ms": report.elapsed.as_millis(),
        "lines": report.lines.iter().map(|line| json!({
            "outlook": outlook(line.score, mover),
            "score": line.score.to_string(),
            "win_rate": line.score.win_rate(),
            "moves": notation.names(&line.moves),
        })).collect::<Value>(),
    });
    Finding { best_move: report.best_move(), score: report.score(), details }
}

fn print_lines(
    out: &mut dyn Write,
    report: &Report,
    most: usize,
    (mover, notation): (Colour, Notation),
) -> io::Result<()> {
    let Report { depth, nodes, elapsed, lines, .. } = report;
    for (line, rank) in lines.iter().take(most).zip(1..) {
        let (outlook, moves) = (outlook(line.score, mover), notation.names(&line.moves).join(" "));
        if rank == 1 {
            let time = elapsed.as_secs_f64();
            writeln!(out, "{depth:>5}  {outlook:<16} {nodes:>11} {time:>7.2}s  {moves}")?;
        } else {
            writeln!(out, "{:7}{outlook:<39}{moves}", "")?;
        }
    }
    Ok(())
}
