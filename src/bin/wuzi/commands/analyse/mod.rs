//! `wuzi analyse`: search one position.

mod reference;

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use wuzi::{Colour, Notation, Point, Position, Report, Score};

use super::board;
use super::effort::Effort;
use super::source::Source;
use reference::Algorithm;

/// Of the JSON output.
const VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Run a textbook search to --depth (3 by default), and show the nodes that pruning saves
    #[arg(long, conflicts_with_all = ["time", "nodes", "lines", "threads"])]
    algorithm: Option<Algorithm>,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (game, notation) = args.source.game()?;
    let position = game.position();
    let (mut stdout, mut nowhere) = (io::stdout().lock(), io::sink());
    let out: &mut dyn Write = if args.json { &mut nowhere } else { &mut stdout };

    let (rule, size, mover) = (position.rule(), position.size(), position.mover());
    writeln!(out, "{}\n", board::draw(position, notation))?;
    writeln!(out, "{rule}, move {}, {} to play\n", position.moves().len() + 1, board::side(mover))?;
    let Finding { best_move, score, details: mut result } = match args.algorithm {
        Some(algorithm) => {
            reference::compare(out, position, notation, algorithm, args.effort.depth)?
        }
        None => search(out, position, notation, &args)?,
    };
    let best_move = notation.name(best_move);
    writeln!(out, "\nBest move: {best_move}, {}", describe(score))?;

    if args.json {
        result["version"] = VERSION.into();
        result["rule"] = rule.to_string().into();
        result["width"] = size.width().into();
        result["height"] = size.height().into();
        result["position"] = notation.names(position.moves()).concat().into();
        result["rows"] = notation.rows.to_string().into();
        for colour in Colour::BOTH {
            result[colour.to_string()] = notation.names(&position.stones(colour)).into();
        }
        result["mover"] = mover.to_string().into();
        result["best_move"] = best_move.into();
        result["score"] = score.to_string().into();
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
) -> Result<Finding> {
    let (mut engine, mut limits) = args.effort.start()?;
    limits.lines = args.lines.into();
    let mut printed = Ok(writeln!(out, "Depth   Score       Nodes     Time  Line")?);
    let report = engine.think(position, &limits, |report| {
        if let Err(error) = print_lines(out, report, notation) {
            printed = Err(error);
            limits.stop.raise();
        }
    });
    printed?;
    let report = report.context("the board is full")?;
    let details = json!({
        "depth": report.depth,
        "nodes": report.nodes,
        "time_ms": report.elapsed.as_millis(),
        "lines": report.lines.iter().map(|line| json!({
            "score": line.score.to_string(),
            "win_rate": line.score.win_rate(),
            "moves": notation.names(&line.moves),
        })).collect::<Value>(),
    });
    Ok(Finding { best_move: report.best_move(), score: report.score(), details })
}

fn print_lines(out: &mut dyn Write, report: &Report, notation: Notation) -> io::Result<()> {
    let Report { depth, nodes, elapsed, lines, .. } = report;
    let (best, time) = (&lines[0], elapsed.as_secs_f64());
    writeln!(
        out,
        "{depth:>5} {:>7} {nodes:>11} {time:>7.2}s  {}",
        best.score,
        notation.names(&best.moves).join(" ")
    )?;
    for line in &lines[1..] {
        writeln!(out, "{:>13}{:23}{}", line.score, "", notation.names(&line.moves).join(" "))?;
    }
    Ok(())
}

fn describe(score: Score) -> String {
    match score.plies_to_five() {
        Some(plies) if score.is_win() => format!("which wins by ply {plies} ({score})"),
        Some(plies) => format!("which loses by ply {plies} ({score})"),
        None => format!("score {score}, an expected result of {:.0}%", 100.0 * score.win_rate()),
    }
}
