//! `wuzi analyse`: search one position.

mod preparation;
mod reference;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use wuzi::book::Book;
use wuzi::opening::{Name, OpeningRule};
use wuzi::review::outlook;
use wuzi::{Colour, Limits, Notation, Point, Position, Report, Rule, Score, record};

use super::effort::Effort;
use super::source::{Source, note};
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
    let limits = || {
        args.effort.limits().map(|mut limits| {
            limits.draw_after = draw_after;
            limits
        })
    };
    let position = game.position();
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
    if args.opening_rule.is_none() {
        writeln!(out, "\n{title}: {best_move}, {}", outlook(score, mover))?;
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
    (limits.started, limits.lines) = (Some(started), args.fifth.or(args.lines).unwrap_or(1).into());
    if args.fifth.is_some() {
        limits.excluded = wuzi::symmetric_moves(position, &[]);
    } else if limits.lines > 1 && !args.mirrors {
        limits.excluded = wuzi::mirror_images(position);
    }
    let mut printed = Ok(writeln!(out, "{HEADING}")?);
    let report = engine.think(position, &limits, |report| {
        if let Err(error) = print_lines(out, report, mover, notation) {
            printed = Err(error);
            limits.stop.raise();
        }
    });
    printed?;
    let mut report = report.context("the board is full")?;

    // The search stops soon after its first proof, which is often far longer than need be.
    let (score, left) = (report.score(), limits.nodes.map(|it| it.saturating_sub(report.nodes)));
    limits.nodes = left.into_iter().chain((!args.shortest).then_some(SHORTENING_NODES)).min();
    let is_shortest = engine.shorten(position, &mut report, &limits);
    report.elapsed = started.elapsed();
    if report.score() != score {
        print_lines(out, &report, mover, notation)?;
    }
    if args.shortest && report.score().plies_to_five().is_some() {
        let verdict = if is_shortest { "is ruled out" } else { "may still exist" };
        writeln!(out, "\nA shorter win {verdict}.")?;
    }
    if let Some((count, last)) = args.fifth.zip(report.lines.last()) {
        let offers: Vec<_> = report.lines.iter().map(|line| notation.name(line.moves[0])).collect();
        writeln!(out, "\nFifth moves: {}", offers.join(" "))?;
        if offers.len() < count.into() {
            note(&format!("only {} of {count} fifth moves were ranked", offers.len()));
        } else {
            let kept = notation.name(last.moves[0]);
            writeln!(out, "White keeps: {kept}, {}", outlook(last.score, mover))?;
        }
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
    print_lines(out, &report, mover, notation)?;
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
    mover: Colour,
    notation: Notation,
) -> io::Result<()> {
    let Report { depth, nodes, elapsed, lines, .. } = report;
    for (line, rank) in lines.iter().zip(1..) {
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
