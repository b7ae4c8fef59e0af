//! The result of a match, as `match` and `report` print it.

use std::io::{self, Write};

use indicatif::HumanBytes;
use wuzi::arena::report::standings::{EngineSummary, JointRating, Summary, WinLossDraw};
use wuzi::arena::stats::{Estimate, Hypothesis, Rating, SprtState};

use super::table::print_table;

/// The page and the JSON have all the decided openings.
const OPENINGS_SHOWN: usize = 5;

pub fn print(out: &mut impl Write, summary: &Summary, is_anchored: bool) -> io::Result<()> {
    let Summary { rule, size, games, planned, excused, .. } = summary;
    let left_out = if *excused > 0 { format!(", {excused} left out") } else { String::new() };
    let opened =
        summary.opening_rule.as_ref().map(|by| format!(", opened by {by}")).unwrap_or_default();
    writeln!(out, "{games} of {planned} games{left_out}, {rule} on {size}x{size}{opened}\n")?;

    let heading = ["Engine", "Score", "Elo (95%)", "ms a move", "Longest", "Memory", "Forfeits"];
    print_table(out, heading, summary.engines.iter().map(engine_row))?;
    print_colours(out, summary)?;
    if summary.engines.len() > 2 || is_anchored {
        print_cross_table(out, summary)?;
    }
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
            "Only {distinct} of the games differ. Elo and the SPRT count a repeated pair once"
        )?;
    }
    if let Some(opener) = summary.opener {
        writeln!(out, "The engine that opened scored {}", show_score(opener))?;
    }
    if summary.adjudicated > 0 {
        writeln!(out, "{} of the games were adjudicated", summary.adjudicated)?;
    }
    print_decided_openings(out, summary)?;
    summary.sprt.iter().try_for_each(|state| print_sprt(out, state))?;
    summary.engines.iter().try_for_each(|engine| print_faults(out, engine))
}

fn engine_row(engine: &EngineSummary) -> [String; 7] {
    let or_dash = |text: Option<String>| text.filter(|text| !text.is_empty()).unwrap_or("-".into());
    let forfeits = engine.stats.forfeits.iter().map(|(cause, count)| format!("{count} {cause}"));
    [
        engine.name.clone(),
        score(&engine.rating),
        elo(&engine.rating),
        or_dash(engine.mean_move_ms.map(|ms| format!("{ms:.1}"))),
        format!("{:.0}", engine.longest_move_ms),
        or_dash(engine.stats.peak_memory.map(|bytes| HumanBytes(bytes).to_string())),
        or_dash(Some(forfeits.collect::<Vec<_>>().join(", "))),
    ]
}

fn print_colours(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let row = |name: &str, black, white| [name.into(), show_score(black), show_score(white)];
    let engines = summary.engines.iter().map(|it| row(&it.name, it.as_black, it.as_white));
    let (black, white, draws) =
        (summary.colours.black, summary.colours.white, summary.colours.draws);
    let all = row(
        "All",
        WinLossDraw { wins: black, losses: white, draws },
        WinLossDraw { wins: white, losses: black, draws },
    );
    print_table(out, ["Engine", "As black", "As white"], engines.chain([all]))
}

/// Each engine's joint rating, and its points against each other one.
fn print_cross_table(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let points = |own: &String, other: &String| {
        let pairing = summary
            .pairings
            .iter()
            .find(|it| [[own, other], [other, own]].contains(&[&it.engine, &it.opponent]))?;
        let Rating { wins, losses, draws, .. } = pairing.rating;
        let won = if pairing.engine == *own { wins } else { losses };
        Some(format!("{}/{}", won as f64 + draws as f64 / 2.0, wins + losses + draws))
    };
    let row = |(rank, JointRating { name, estimate }): (usize, &JointRating)| {
        let cells =
            summary.ratings.iter().map(|other| points(name, &other.name).unwrap_or("-".into()));
        [rank.to_string(), name.clone(), show_estimate(*estimate)]
            .into_iter()
            .chain(cells)
            .collect::<Vec<_>>()
    };
    let ranks = (1..=summary.ratings.len()).map(|rank| rank.to_string());
    let heading = ["", "Engine", "Rating (95%)"].map(String::from).into_iter().chain(ranks);
    print_table(out, heading, (1..).zip(&summary.ratings).map(row))
}

fn print_decided_openings(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let mut decided: Vec<_> = summary.openings.iter().filter(|it| it.decided.is_some()).collect();
    if !decided.is_empty() {
        let (count, all) = (decided.len(), summary.openings.len());
        writeln!(out, "In {count} of {all} openings one colour won every game, whoever had it:")?;
    }
    decided.sort_by_key(|it| std::cmp::Reverse(it.results.games()));
    for it in decided.iter().take(OPENINGS_SHOWN) {
        let colour = if it.results.black > 0 { "black" } else { "white" };
        let opening = if it.opening.is_empty() { "the empty board" } else { &it.opening };
        writeln!(out, "{:>7} for {colour}  {opening}", it.results.games())?;
    }
    if decided.len() > OPENINGS_SHOWN {
        writeln!(out, "{:>7}", "...")?;
    }
    Ok(())
}

fn print_sprt(out: &mut impl Write, state: &SprtState) -> io::Result<()> {
    let SprtState { test, llr, lower, upper, accepted } = state;
    let verdict = match accepted {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None => "undecided",
    };
    let (elo0, elo1) = (test.elo0, test.elo1);
    writeln!(
        out,
        "SPRT of {elo0} against {elo1} Elo: LLR {llr:.2} ({lower:.2}..{upper:.2}), {verdict}"
    )
}

fn print_faults(out: &mut impl Write, engine: &EngineSummary) -> io::Result<()> {
    let EngineSummary { name, stats, .. } = engine;
    if !stats.unwon.is_empty() {
        let (count, games) = (stats.unwon.len(), &stats.unwon);
        writeln!(out, "{name} announced a win and did not win in {count} of the games: {games:?}")?;
    }
    if stats.digests.len() > 1 {
        writeln!(out, "{name} played as {} different builds of its program", stats.digests.len())?;
    }
    let lines = stats.breaches.by_line();
    if !lines.is_empty() {
        writeln!(out, "Lines from {name} that would upset a manager:")?;
    }
    for (line, total) in lines {
        writeln!(out, "{:>7}  {line} ({})", total.count, total.names())?;
    }
    Ok(())
}

pub fn score(&Rating { wins, losses, draws, .. }: &Rating) -> String {
    show_score(WinLossDraw { wins, losses, draws })
}

/// As in `+12 -5 =3`.
fn show_score(WinLossDraw { wins, losses, draws }: WinLossDraw) -> String {
    format!("+{wins} -{losses} ={draws}")
}

pub fn elo(&Rating { elo, elo_low, elo_high, .. }: &Rating) -> String {
    show_estimate(Estimate { elo, elo_low, elo_high })
}

/// As in `+127 (+10..+283)`.
fn show_estimate(rating: Estimate) -> String {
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
