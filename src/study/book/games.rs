//! The games, and the index of the positions that they reached.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use rusqlite::params;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::Book;
use crate::record::{self, Format, GameResult, ReadOptions, Record, sgf};
use crate::study::explorer::{
    Canonical, Cursor, Event, GameFilter, Key, ListedGame, Tally, result_of,
};
use crate::{Colour, Point, Position};

const NO_MOVE: i16 = -1;
const NO_RESULT: u8 = 0;
const DRAW: u8 = 3;

/// The visits to position 1 by the games of the players in the JSON array 2, or by all for null.
macro_rules! visits {
    () => {
        "FROM visit WHERE hash = ?1 AND (?2 IS NULL OR +game IN (SELECT id FROM game WHERE
         black IN (SELECT value FROM json_each(?2)) OR white IN (SELECT value FROM json_each(?2))))"
    };
}

/// Black, white, the event and the date.
type Names = [String; 4];

/// A game on its way into the book.
pub(super) struct NewGame {
    names: Names,
    winner: u8,
    sgf: String,
    /// The hash of each position, and the move from it.
    visits: Vec<(i64, i16)>,
}

impl NewGame {
    /// The main line of a record, from a cursor on its empty board. `visit` is shown each key.
    pub fn new(record: &Record, cursor: &mut Cursor, mut visit: impl FnMut(Key)) -> Self {
        let mut visits: Vec<(i64, i16)> = Vec::new();
        cursor.walk(record, false, |cursor, event| {
            let canonical = cursor.canonical();
            let (hash, next) = match event {
                Event::Move(point) => (canonical.key.hash(), move_code(canonical.stored(point))),
                _ => (canonical.key.hash(), NO_MOVE),
            };
            // A position counts once, though two passes bring it back.
            match visits.iter().rev().take(2).position(|&(earlier, _)| earlier == hash) {
                Some(back) => visits.truncate(visits.len() - 1 - back),
                None => visit(canonical.key),
            }
            visits.push((hash, next));
            true
        });
        let header = &record.header;
        let [black, white] = header.players.clone();
        let winner = result_of(record)
            .map_or(NO_RESULT, |result| result.winner.map_or(DRAW, |colour| colour as u8 + 1));
        let names = [black, white, header.event.clone(), header.date.clone()];
        Self { names, winner, sgf: sgf::write(record), visits }
    }

    /// About the memory that it takes until it is stored.
    pub fn bytes(&self) -> usize {
        300 + self.sgf.capacity() + 48 * self.visits.len()
    }

    fn digest(&self) -> i64 {
        xxh3_64(&Vec::from_iter(self.visits.iter().flat_map(|it| it.0.to_le_bytes()))) as i64
    }

    /// Whether a game with the same moves is this one. Some formats drop names and results,
    /// give only the year, or put the surname first.
    fn agrees_with(&self, names: &Names, winner: u8) -> bool {
        let words = |text: &str| BTreeSet::from_iter(text.split([' ', ',']).map(str::to_lowercase));
        let agree = |(a, b): (&String, &String)| {
            a.is_empty()
                || b.is_empty()
                || words(a).symmetric_difference(&words(b)).all(String::is_empty)
        };
        let ([own @ .., own_date], [other @ .., date]) = (&self.names, names);
        own.iter().zip(other).all(agree)
            && (own_date.starts_with(date) || date.starts_with(own_date))
            && (self.winner == winner || self.winner == NO_RESULT || winner == NO_RESULT)
    }
}

fn move_code(point: Point) -> i16 {
    (256 * point.x() + point.y()) as i16
}

fn move_from(code: i16) -> Option<Point> {
    usize::try_from(code).ok().and_then(|code| Point::new(code / 256, code % 256))
}

fn result_from(winner: u8) -> Option<GameResult> {
    let colour = || Colour::BOTH.get(usize::from(winner) - 1).copied();
    (winner != NO_RESULT).then(|| GameResult::new(colour()))
}

impl Book {
    /// Stores the games that the book lacks, and gives their number.
    pub(super) fn add_games(&self, games: &[NewGame]) -> Result<usize> {
        let (mut visits, mut decided, mut added) = (Vec::new(), Vec::new(), 0);
        for game in games {
            let ([black, white, event, date], winner) = (&game.names, game.winner);
            let id = match self.find_copy(game)? {
                Some((id, old_winner)) => {
                    // The longer record is the one with the notes.
                    let sql = "UPDATE game SET black = coalesce(nullif(black, ''), ?1),
                        white = coalesce(nullif(white, ''), ?2), event = coalesce(nullif(event, ''), ?3),
                        date = max(date, ?4), winner = max(winner, ?5),
                        sgf = iif(length(?6) > length(sgf), ?6, sgf) WHERE id = ?7";
                    self.run(sql, params![black, white, event, date, winner, game.sgf, id])?;
                    decided.extend((winner > old_winner).then_some((id, game)));
                    id
                }
                None => {
                    let values =
                        params![game.digest(), black, white, event, date, winner, game.sgf];
                    self.run("INSERT INTO game VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)?;
                    let id = self.connection.last_insert_rowid() as u32;
                    visits.extend(game.visits.iter().map(|&(hash, next)| (hash, next, winner, id)));
                    added += 1;
                    id
                }
            };
            let sql = "INSERT OR IGNORE INTO player
                SELECT black FROM game WHERE id = ?1 UNION ALL SELECT white FROM game WHERE id = ?1";
            self.run(sql, [id])?;
        }
        // In the table's order, each of its pages is read and written once.
        visits.sort_unstable();
        let mut insert =
            self.connection.prepare_cached("INSERT OR IGNORE INTO visit VALUES (?, ?, ?, ?)")?;
        visits.into_iter().try_for_each(|visit| insert.execute(visit).map(drop))?;
        for (id, game) in decided {
            let sql = "UPDATE visit SET winner = ? WHERE (hash, move, winner, game) = (?, ?, 0, ?)";
            for &(hash, next) in &game.visits {
                self.run(sql, (game.winner, hash, next, id))?;
            }
        }
        Ok(added)
    }

    /// The id and the winner of the stored game that is the same as this.
    fn find_copy(&self, game: &NewGame) -> Result<Option<(u32, u8)>> {
        let sql = "SELECT id, black, white, event, date, winner FROM game WHERE digest = ?";
        let mut alike = self.rows(sql, [game.digest()])?.into_iter();
        Ok(alike.find_map(|(id, black, white, event, date, winner)| {
            game.agrees_with(&[black, white, event, date], winner).then_some((id, winner))
        }))
    }

    /// The names that a filter means as a JSON array, if it names anybody.
    pub(super) fn players(&self, filter: GameFilter) -> Result<Option<String>> {
        if filter.player.is_empty() {
            return Ok(None);
        }
        let names: Vec<(String,)> = self.rows("SELECT name FROM player", [])?;
        Ok(filter.choose(names.iter().map(|(name,)| &**name)).map(|names| json!(names).to_string()))
    }

    /// The results of these [players'](Self::players) games after each stored move, or after none.
    pub(super) fn tallies(
        &self,
        key: &Key,
        players: Option<&str>,
    ) -> Result<BTreeMap<Option<Point>, Tally>> {
        let sql = concat!("SELECT move, winner, count(*) ", visits!(), " GROUP BY move, winner");
        let mut tallies = BTreeMap::<_, Tally>::new();
        for (next, winner, games) in self.rows::<(_, _, u32)>(sql, (key.hash(), players))? {
            *tallies.entry(move_from(next)).or_default() +=
                Tally::of(result_from(winner).as_ref(), games.into());
        }
        Ok(tallies)
    }

    /// Up to this many of their games, the latest to be added first.
    pub(super) fn list_games(
        &self,
        canonical: &Canonical,
        players: Option<&str>,
        count: usize,
    ) -> Result<Vec<ListedGame>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let sql = concat!("SELECT game, move ", visits!());
        let mut visits: Vec<(u32, i16)> = self.rows(sql, (canonical.key.hash(), players))?;
        visits.sort_unstable();
        let listed = |(id, next)| {
            let next = move_from(next).map(|stored| canonical.point(stored));
            Ok(ListedGame { next, ..self.heading(id)? })
        };
        visits.into_iter().rev().take(count).map(listed).collect()
    }

    fn heading(&self, id: u32) -> Result<ListedGame> {
        let sql = "SELECT black, white, event, date, winner FROM game WHERE id = ?";
        let row = self.row(sql, [id])?.with_context(|| format!("the book has no game {id}"))?;
        let (black, white, event, date, winner) = row;
        let (players, result) = ([black, white], result_from(winner));
        Ok(ListedGame { id, players, event, date, result, next: None })
    }

    /// The games of every rule and size, or only those of this player, in the order of adding.
    pub fn all_games(&self, player: &str) -> Result<Vec<Record>> {
        self.read(|| {
            let players = self.players(GameFilter { player, listed: 0 })?;
            let sql =
                "SELECT id FROM game WHERE ?1 IS NULL OR black IN (SELECT value FROM json_each(?1))
                OR white IN (SELECT value FROM json_each(?1)) ORDER BY id";
            self.rows(sql, [players])?.into_iter().map(|(id,)| self.stored_game(id)).collect()
        })
    }

    fn stored_game(&self, id: u32) -> Result<Record> {
        let ListedGame { players, event, date, result, .. } = self.heading(id)?;
        let (text,): (String,) =
            self.row("SELECT sgf FROM game WHERE id = ?", [id])?.unwrap_or_default();
        let options = ReadOptions::default();
        let mut record =
            record::parse_as(text.as_bytes(), Format::Sgf, &options)?.records.remove(0);
        let header = &mut record.header;
        (header.players, header.event, header.date) = (players, event, date);
        header.result = header.result.take().or(result);
        Ok(record)
    }

    /// A game's record. If it reaches the position, it is turned to that orientation.
    pub fn game(&self, id: u32, position: &Position) -> Result<Record> {
        let mut record = self.stored_game(id)?;
        let wanted = Cursor::new(position).canonical();
        let mut own = None;
        let mut cursor = Cursor::new(&Position::new(position.rule(), record.header.size));
        cursor.walk(&record, false, |cursor, _| {
            own = Some(cursor.canonical()).filter(|own| own.key == wanted.key);
            own.is_none()
        });
        if let Some(own) = own {
            record.transform(own.symmetry());
            record.transform(wanted.symmetry().inverse());
        }
        Ok(record)
    }
}
