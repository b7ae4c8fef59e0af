//! The HTML report: one file with its style, its script, and the match as JSON.
//!
//! Whatever came from an engine or a user is in that JSON, and the script shows it as text only.
//!
//! The page has every game's moves. What the engines said of them is many times as much, so it
//! comes in parts. The first is in the page, and the others are scripts, which a page can load
//! even from a disk.

use anyhow::Result;
use serde::Serialize;

use crate::arena::process::reply;
use crate::arena::report::standings::Summary;
use crate::arena::store::conditions::{Conditions, EngineConfig};
use crate::arena::store::folder::MatchFolder;
use crate::arena::store::game_record::{Cause, GameRecord, Outcome, PlayedMove};
use crate::{Colour, Notation, Rows, Score};

const GAMES_IN_PART: usize = 1000;
const SCRIPT: &str = concat!(
    include_str!("common.js"),
    include_str!("tables.js"),
    include_str!("charts.js"),
    include_str!("viewer.js"),
    include_str!("main.js"),
);

pub struct HtmlReport<'a> {
    conditions: &'a Conditions,
    folder: &'a MatchFolder<'a>,
    notation: Notation,
    games: Vec<GameRow>,
    /// The details of each game in the part that is being filled, as JSON.
    details: Vec<String>,
    first_part: Option<String>,
    /// The addresses of the other parts.
    parts: Vec<String>,
}

#[derive(Serialize)]
struct Data<'a> {
    summary: &'a Summary,
    /// For each engine.
    limits: Vec<String>,
    /// Each as the engine, the line, its count, and the managers that it would upset.
    breaches: Vec<(&'a str, &'a str, u64, String)>,
    games: &'a [GameRow],
    games_in_part: usize,
    parts: &'a [String],
}

/// The number, engines, outcome, stones of the opening, moves, verdict, and marks. Names for the
/// fields would double the page.
#[derive(Serialize)]
struct GameRow(usize, [usize; 2], Outcome, usize, String, String, Vec<Mark>);

/// What the list of games can be filtered by.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Mark {
    Forfeit,
    Excused,
    Adjudicated,
    Unwon,
    #[serde(untagged)]
    Cause(Cause),
}

impl<'a> HtmlReport<'a> {
    pub fn new(conditions: &'a Conditions, folder: &'a MatchFolder, rows: Rows) -> Self {
        let notation = Notation { rows, size: conditions.size };
        Self {
            conditions,
            folder,
            notation,
            games: vec![],
            details: vec![],
            first_part: None,
            parts: vec![],
        }
    }

    /// Games must come in order.
    pub fn add(&mut self, record: &GameRecord) -> Result<()> {
        let GameRecord { number, sides, opening, moves, outcome, forfeit, adjudicated, .. } =
            record;
        let marks = [
            forfeit.as_ref().map(|_| Mark::Forfeit),
            forfeit.as_ref().map(|forfeit| Mark::Cause(forfeit.cause)),
            record.is_excused(self.conditions).then_some(Mark::Excused),
            adjudicated.map(|_| Mark::Adjudicated),
            Colour::BOTH.iter().any(|&it| record.has_unwon_win(it)).then_some(Mark::Unwon),
        ];
        let (engines, marks) =
            (sides.each_ref().map(|side| side.engine), marks.into_iter().flatten());
        let (position, verdict) =
            (record.position(moves.len(), self.notation), record.verdict(self.conditions));
        self.games.push(GameRow(
            *number,
            engines,
            *outcome,
            *opening,
            position,
            verdict,
            marks.collect(),
        ));

        let info = |(index, PlayedMove { info, .. }): (usize, &'_ PlayedMove)| {
            let (score, percent) = describe(&info.eval, Colour::BOTH[index % 2]).unzip();
            (info.time, score, info.message.clone(), percent)
        };
        let infos: Vec<_> = moves.iter().enumerate().map(info).collect();
        let last_lines = forfeit.as_ref().map_or(&[][..], |forfeit| &forfeit.last_lines);
        self.details.push(serde_json::to_string(&(infos, last_lines))?);
        if self.details.len() == GAMES_IN_PART { self.end_part() } else { Ok(()) }
    }

    fn end_part(&mut self) -> Result<()> {
        let part = std::mem::take(&mut self.details).join(",");
        if self.first_part.is_none() {
            self.first_part = Some(format!("[{part}]"));
        } else if !part.is_empty() {
            let script = format!("document.currentScript.details = [{part}];\n");
            self.parts.push(self.folder.save_report_part(&script)?);
        }
        Ok(())
    }

    pub fn save(mut self, summary: &Summary) -> Result<std::path::PathBuf> {
        self.end_part()?;
        let breaches = summary.engines.iter().flat_map(|engine| {
            let lines = engine.stats.breaches.by_line().into_iter();
            lines.map(|(line, total)| (engine.name.as_str(), line, total.count, total.names()))
        });
        let data = Data {
            summary,
            limits: self.conditions.engines.iter().map(EngineConfig::limits).collect(),
            breaches: breaches.collect(),
            games: &self.games,
            games_in_part: GAMES_IN_PART,
            parts: &self.parts,
        };
        // With no `<` in it, nothing in the data can end its script element.
        let embed = |json: &str| json.replace('<', "\\u003c");
        let html = format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = SCRIPT,
            data = embed(&serde_json::to_string(&data)?),
            details = embed(&self.first_part.unwrap_or_default()),
        );
        self.folder.save_report(&html, &self.parts)
    }
}

/// The mover's evaluation as people read it, and black's expected result in percent. The protocol
/// has no unit for evaluations, so every engine's are read on our own scale.
fn describe(evaluation: &str, mover: Colour) -> Option<(String, u8)> {
    let points = reply::points(evaluation)? * [1.0, -1.0][mover];
    let black = (100.0 / (1.0 + (-points / f64::from(Score::PER_LOGIT)).exp())).round() as u8;
    let (leader, percent) = if black >= 50 { ("Black", black) } else { ("White", 100 - black) };
    let text = match evaluation.split_once('M') {
        Some((_, plies)) => format!("{leader} wins in {}", plies.parse::<u32>().ok()?.div_ceil(2)),
        None => format!("{leader} {percent}%"),
    };
    Some((text, black))
}
