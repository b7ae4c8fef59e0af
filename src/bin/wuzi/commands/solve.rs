//! `wuzi solve`: is there a forced win?

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde_json::json;

use super::board;
use super::effort::Effort;
use super::source::Source;

/// Of the JSON output.
const VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    effort: Effort,
    /// Print only the result, as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (game, notation) = args.source.game()?;
    let position = game.position();
    let (mut engine, limits) = args.effort.start()?;
    let report = engine.think(position, &limits, |_| {}).context("the board is full")?;
    let (score, out) = (report.score(), &mut io::stdout());
    let plies = score.plies_to_five();
    let line = plies.map(|_| notation.names(&report.lines[0].moves));

    if args.json {
        let result = json!({
            "version": VERSION,
            "rows": notation.rows.to_string(),
            "result": plies.map_or("unknown", |_| if score.is_win() { "win" } else { "loss" }),
            "plies": plies,
            "line": line,
            "fours_ruled_out": report.fours_ruled_out || score.is_loss(),
            "depth": report.depth,
            "nodes": report.nodes,
        });
        return Ok(writeln!(out, "{result}")?);
    }

    let mover = board::side(position.mover());
    writeln!(out, "{}\n\n{}, {mover} to play\n", board::draw(position, notation), position.rule())?;
    let verdict = match plies.zip(line.map(|line| line.join(" "))) {
        Some((plies, line)) if score.is_win() => {
            format!("Proved: a win by ply {plies}, against any defence.\nLine: {line}")
        }
        Some((plies, line)) => {
            format!("Ruled out: every win, as each move loses by ply {plies}.\nLine: {line}")
        }
        None => {
            let ruled_out =
                if report.fours_ruled_out { "a win by continuous fours" } else { "nothing" };
            format!(
                "Ruled out: {ruled_out}.\nNot found in {} nodes, but still possible: any other win.",
                report.nodes
            )
        }
    };
    Ok(writeln!(out, "{verdict}")?)
}
