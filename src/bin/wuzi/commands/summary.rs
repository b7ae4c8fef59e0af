//! The result of a match, as `match` and `report` print it.

use std::io::{self, Write};

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str};
use indicatif::HumanBytes;
use wuzi::arena::conditions::Conditions;
use wuzi::arena::folder::Folder;
use wuzi::arena::page;
use wuzi::arena::record::Record;
use wuzi::arena::standings::{EngineSummary, Summary};
use wuzi::arena::stats::{Decision, Rating, SprtState};

/// Saves the report if there is a folder, and prints the summary even if that fails.
pub fn publish(
    conditions: &Conditions,
    summary: &Summary,
    records: &[Record],
    folder: Option<&Folder>,
    as_json: bool,
) -> Result<()> {
    let saved =
        folder.map(|folder| folder.save_report(&page::render(conditions, summary, records)?));
    let out = &mut io::stdout().lock();
    let printed = if as_json {
        writeln!(out, "{}", serde_json::to_string(summary)?)
    } else {
        print(out, summary)
    };
    let path = saved.transpose()?;
    printed?;
    if let Some(path) = path.filter(|_| !as_json) {
        writeln!(out, "Report: {}", path.display())?;
    }
    Ok(())
}

fn print(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let Summary { rule, size, games, planned, excused, .. } = summary;
    let left_out = if *excused > 0 { format!(", {excused} left out") } else { String::new() };
    writeln!(out, "{games} of {planned} games{left_out}, {rule} on {size}x{size}\n")?;

    let heading = ["Engine", "Score", "Elo (95%)", "ms a move", "Longest", "Memory", "Forfeits"];
    print_table(out, heading, summary.engines.iter().map(engine_row))?;
    if summary.engines.len() > 2 {
        let rows = summary.pairings.iter().map(|pairing| {
            let rating = &pairing.rating;
            [pairing.engine.clone(), pairing.opponent.clone(), score(rating), elo(rating)]
        });
        print_table(out, ["Engine", "Opponent", "Score", "Elo (95%)"], rows)?;
    } else {
        writeln!(out, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", summary.rating.pairs)?;
    }
    if summary.distinct_games < *games {
        let distinct = summary.distinct_games;
        writeln!(
            out,
            "Only {distinct} of the games differ. Intervals and the SPRT count each pair once"
        )?;
    }
    summary.sprt.iter().try_for_each(|state| print_sprt(out, state))?;
    summary.engines.iter().try_for_each(|engine| print_faults(out, engine))
}

fn engine_row(engine: &EngineSummary) -> [String; 7] {
    let or_dash = |text: Option<String>| text.filter(|text| !text.is_empty()).unwrap_or("-".into());
    let forfeits = engine.conduct.forfeits.iter().map(|(cause, count)| format!("{count} {cause}"));
    [
        engine.name.clone(),
        score(&engine.rating),
        elo(&engine.rating),
        or_dash(engine.mean_move_ms.map(|ms| format!("{ms:.1}"))),
        format!("{:.0}", engine.longest_move_ms),
        or_dash(engine.conduct.peak_memory.map(|bytes| HumanBytes(bytes).to_string())),
        or_dash(Some(forfeits.collect::<Vec<_>>().join(", "))),
    ]
}

fn print_table<const N: usize>(
    out: &mut impl Write,
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<_> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: [_; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    for row in &rows {
        let cells =
            row.iter().zip(widths).map(|(cell, width)| pad_str(cell, width, Alignment::Left, None));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    writeln!(out)
}

fn print_sprt(out: &mut impl Write, state: &SprtState) -> io::Result<()> {
    let SprtState { test, llr, lower, upper, accepted } = state;
    let verdict = match accepted {
        Some(Decision::H0) => "H0 accepted",
        Some(Decision::H1) => "H1 accepted",
        None => "undecided",
    };
    let (elo0, elo1) = (test.elo0, test.elo1);
    writeln!(
        out,
        "SPRT of {elo0} against {elo1} Elo: LLR {llr:.2} ({lower:.2}..{upper:.2}), {verdict}"
    )
}

fn print_faults(out: &mut impl Write, engine: &EngineSummary) -> io::Result<()> {
    let EngineSummary { name, conduct, .. } = engine;
    if !conduct.unwon.is_empty() {
        let (count, games) = (conduct.unwon.len(), &conduct.unwon);
        writeln!(out, "{name} announced a win and did not win in {count} of the games: {games:?}")?;
    }
    if conduct.digests.len() > 1 {
        writeln!(
            out,
            "{name} played as {} different builds of its program",
            conduct.digests.len()
        )?;
    }
    let lines = conduct.breaches.by_line();
    if !lines.is_empty() {
        writeln!(out, "Lines from {name} that would upset a manager:")?;
    }
    for (line, upset) in lines {
        writeln!(out, "{:>7}  {line} ({})", upset.count, upset.names())?;
    }
    Ok(())
}

/// As in `+12 -5 =3`.
pub fn score(rating: &Rating) -> String {
    format!("+{} -{} ={}", rating.wins, rating.losses, rating.draws)
}

/// As in `+127 (+10..+283)`.
pub fn elo(rating: &Rating) -> String {
    // Adding zero turns a negative zero positive.
    let show = |elo: Option<f64>, absent: &str| {
        elo.map_or(absent.into(), |elo| format!("{:+}", elo.round() + 0.0))
    };
    match (rating.elo_low, rating.elo_high) {
        (None, None) => show(rating.elo, "-"),
        (low, high) => {
            format!("{} ({}..{})", show(rating.elo, "-"), show(low, "-inf"), show(high, "+inf"))
        }
    }
}
