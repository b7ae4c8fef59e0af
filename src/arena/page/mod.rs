//! The HTML report: one file with its style, its script, and the match as JSON.
//!
//! Whatever came from an engine or a user is in that JSON, and the script shows it as text only.

use anyhow::Result;
use serde::Serialize;

use super::conditions::{Conditions, Player};
use super::record::Record;
use super::standings::Summary;

#[derive(Serialize)]
struct Data<'a> {
    summary: &'a Summary,
    /// For each engine.
    limits: Vec<String>,
    /// Each as the engine, the line, its count, and the managers that it would upset.
    breaches: Vec<(&'a str, &'a str, u64, String)>,
    games: Vec<Game<'a>>,
}

#[derive(Serialize)]
struct Game<'a> {
    #[serde(flatten)]
    record: &'a Record,
    verdict: String,
    excused: bool,
}

pub fn render(conditions: &Conditions, summary: &Summary, records: &[Record]) -> Result<String> {
    let games = records.iter().map(|record| Game {
        record,
        verdict: record.verdict(conditions),
        excused: record.is_excused(conditions),
    });
    let limits = conditions.engines.iter().map(Player::limits).collect();
    let breaches = summary.engines.iter().flat_map(|engine| {
        let lines = engine.conduct.breaches.by_line().into_iter();
        lines.map(|(line, upset)| (engine.name.as_str(), line, upset.count, upset.names()))
    });
    let breaches = breaches.collect();
    // With no `<` in it, nothing in the data can end its script element.
    let data = serde_json::to_string(&Data { summary, limits, breaches, games: games.collect() })?;
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        data = data.replace('<', "\\u003c"),
    ))
}
