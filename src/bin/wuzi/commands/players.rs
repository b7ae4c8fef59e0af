//! Finding one player in a collection.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use wuzi::Colour;
use wuzi::record::Record;
use wuzi::review::title;

use super::table::printable;

/// An error lists this many names.
const LISTED: usize = 8;

pub enum Player {
    Named(String),
    /// Whoever had this colour.
    Side(Colour),
}

impl Player {
    /// The one with this name in any letter case, or the colour, or else the only one whose name
    /// has it as a part.
    pub fn find(wanted: &str, records: &[Record]) -> Result<Self> {
        let (names, part) = (names(records), fold(wanted));
        if let Some((name, _)) = names.iter().find(|(name, _)| fold(name) == part) {
            return Ok(Self::Named(name.clone()));
        }
        if let Some(&colour) = Colour::BOTH.iter().find(|colour| colour.to_string() == part) {
            return Ok(Self::Side(colour));
        }
        match &Vec::from_iter(names.iter().filter(|it| fold(&it.0).contains(&part)).cloned())[..] {
            [(name, _)] => Ok(Self::Named(name.clone())),
            [] if names.is_empty() => bail!("the games name no players, so choose black or white"),
            [] => bail!("no player is called {wanted}: the games have {}", list(&names)),
            several => bail!("{wanted} is a part of several names: {}", list(several)),
        }
    }

    /// The one who has played more games than any other.
    pub fn busiest(records: &[Record]) -> Result<Self> {
        match &names(records)[..] {
            [(name, games), rest @ ..] if rest.iter().all(|other| other.1 < *games) => {
                Ok(Self::Named(name.clone()))
            }
            [] => bail!("the games name no players, so choose --player black or --player white"),
            names => {
                bail!("no player has the most games, so choose one with --player: {}", list(names))
            }
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Side(colour) => title(*colour),
        }
    }

    /// Whether the player had Black in this game, and White.
    pub fn colours(&self, record: &Record) -> [bool; 2] {
        Colour::BOTH.map(|colour| match self {
            Self::Named(name) => fold(&record.header.players[colour]) == fold(name),
            Self::Side(own) => colour == *own,
        })
    }
}

/// A name as it is compared.
pub fn fold(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Each with its number of games, the most first.
fn names(records: &[Record]) -> Vec<(String, usize)> {
    let mut games = BTreeMap::new();
    for name in records.iter().flat_map(|record| &record.header.players) {
        games.entry(fold(name)).or_insert((name.trim().to_owned(), 0)).1 += 1;
    }
    let mut names = Vec::from_iter(games.into_values().filter(|(name, _)| !name.is_empty()));
    names.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    names
}

fn list(names: &[(String, usize)]) -> String {
    let shown = Vec::from_iter(names.iter().take(LISTED).map(|(name, _)| printable(name)));
    shown.join(", ") + if names.len() > LISTED { " and others" } else { "" }
}
