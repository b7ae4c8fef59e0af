//! A player's totals as one HTML page. It has no script, and whatever came from a record is escaped.

mod charts;
mod mistakes;

use anyhow::Result;
use wuzi::diagram::escape;
use wuzi::review::MistakeKind;

use super::Game;
use super::totals::{Totals, accuracy, capitalised, score};

/// The name of a kind in the style sheet and in links, and what it means.
fn about(kind: MistakeKind) -> (&'static str, &'static str) {
    match kind {
        MistakeKind::MissedVcf => ("vcf", "There was a win by continuous fours."),
        MistakeKind::MissedVct => ("vct", "There was a win that needed threes or other threats."),
        MistakeKind::FoulTrap => ("foul", "Black played a foul, or let White force one."),
        MistakeKind::MissedDefence => ("defence", "The move let the opponent win by force."),
        MistakeKind::SlowSlide => ("slide", "Nothing was forced, but the position got worse."),
    }
}

fn title(kind: MistakeKind) -> String {
    capitalised(&kind.to_string())
}

pub fn html(totals: &Totals, games: &[Game]) -> Result<String> {
    let total = &totals.profile.total;
    let divisions = totals.divisions().map(|(name, parts)| charts::division(name, &parts));
    let lists = MistakeKind::ALL.into_iter().map(|kind| mistakes::list(kind, games));
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        name = escape(&totals.name),
        games = total.games,
        score = score(total),
        accuracy = accuracy(total),
        mistakes = total.mistake_count(),
        moves = total.moves,
        kinds = charts::kinds(total),
        accuracies = charts::accuracies(games),
        divisions = divisions.concat(),
        lists = lists.collect::<Result<String>>()?,
    ))
}
