//! A player's totals, as text and as JSON.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Map, Value, json};
use wuzi::Colour;
use wuzi::review::{MistakeKind, Phase, Profile, Tally};

use super::{Entry, Game, Reviewed};
use crate::commands::players::{Player, fold};
use crate::commands::source::note;
use crate::commands::table::{count, print_table, printable};

pub struct Totals {
    pub name: String,
    pub profile: Profile,
}

/// Each game whose review is complete, with a colour that the player had in it.
pub fn sides<'a>(games: &'a [Game]) -> impl Iterator<Item = (&'a Entry<'a>, &'a Reviewed, Colour)> {
    let reviewed = games.iter().filter_map(|(entry, it)| Some((entry, it.as_ref().ok()?)));
    reviewed.filter(|(_, it)| it.review.is_complete()).flat_map(|(entry, reviewed)| {
        let own = Colour::BOTH.into_iter().filter(|&colour| entry.colours[colour]);
        own.map(move |colour| (entry, reviewed, colour))
    })
}

/// Takes a game out of the totals if an earlier one has the same players and moves, and no other
/// date. A folder often has a game and its reviewed copy.
pub fn leave_out_copies(entries: &mut [Entry]) {
    let mut seen = HashMap::<_, Vec<(usize, &str)>>::new();
    for entry in entries {
        let (record, header) = (entry.record, &entry.record.header);
        let key =
            (header.players.each_ref().map(|name| fold(name)), record.stones(&record.main_line()));
        let (earlier, date) = (seen.entry(key).or_default(), header.date.as_str());
        match earlier
            .iter()
            .find(|(_, other)| *other == date || other.is_empty() || date.is_empty())
        {
            Some((original, _)) => {
                note(&format!("game {} repeats game {original}, and counts once", entry.number));
                entry.colours = [false; 2];
            }
            None => earlier.push((entry.number, date)),
        }
    }
}

impl Totals {
    pub fn new(player: Player, games: &[Game]) -> Self {
        let mut profile = Profile::default();
        for (entry, it, colour) in sides(games) {
            profile.add((&it.review, &it.mistakes), colour, entry.result.as_ref());
        }
        Self { name: player.name().into(), profile }
    }

    /// The ways to divide the totals, each with its parts. The most played openings come first.
    pub fn divisions(&self) -> [(&'static str, Vec<(String, Tally)>); 3] {
        let Profile { by_colour, by_phase, by_opening, .. } = &self.profile;
        let colours = Colour::BOTH.map(|it| it.to_string()).into_iter().zip(*by_colour);
        let phases = Phase::ALL.map(|it| it.to_string()).into_iter().zip(*by_phase);
        let mut openings = Vec::from_iter(by_opening.clone());
        openings.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.games));
        [("colour", colours.collect()), ("phase", phases.collect()), ("opening", openings)]
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let total = &self.profile.total;
        writeln!(out, "\n{}: {}\n", printable(&self.name), headline(total))?;
        let row = |(name, tally): (String, Tally)| {
            let facts = [name, tally.games.to_string(), accuracy(&tally)];
            Vec::from_iter(facts.into_iter().chain(tally.mistakes.map(|it| it.to_string())))
        };
        let parts = self.divisions().into_iter().flat_map(|(_, parts)| parts);
        let rows = [("all".into(), *total)].into_iter().chain(parts.filter(|it| it.1.games > 0));
        let kinds = MistakeKind::ALL.map(|kind| capitalised(&kind.to_string()));
        let heading = ["", "Games", "Accuracy"].map(String::from).into_iter().chain(kinds);
        print_table(out, heading, rows.map(row))
    }

    pub fn json(&self) -> Value {
        let mut value = tally_json(&self.profile.total);
        value["name"] = self.name.clone().into();
        for (division, parts) in self.divisions() {
            let parts = parts.into_iter().map(|(name, tally)| (name, tally_json(&tally)));
            value[format!("by_{division}")] = Map::from_iter(parts).into();
        }
        value
    }
}

fn tally_json(tally: &Tally) -> Value {
    let kinds = MistakeKind::ALL.map(|kind| kind.to_string());
    let [wins, draws, losses] = tally.results;
    json!({
        "games": tally.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "moves": tally.moves,
        "accuracy": tally.accuracy(),
        "mistakes": Value::from_iter(kinds.into_iter().zip(tally.mistakes)),
    })
}

/// As in `20 games (+12 -7 =1), 31 mistakes in 304 moves, accuracy 87%`.
fn headline(tally: &Tally) -> String {
    let (games, moves) = (count(tally.games, "game"), count(tally.moves, "move"));
    let (score, mistakes) = (score(tally), count(tally.mistake_count(), "mistake"));
    format!("{games} ({score}), {mistakes} in {moves}, accuracy {}", accuracy(tally))
}

pub fn score(&Tally { results: [wins, draws, losses], .. }: &Tally) -> String {
    format!("+{wins} -{losses} ={draws}")
}

pub fn accuracy(tally: &Tally) -> String {
    tally.accuracy().map_or("-".into(), |percent| format!("{percent:.0}%"))
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
