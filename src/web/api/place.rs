//! Positions as messages give them, and what the rules say of one.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::failure;
use super::names::Sides;
use super::tree::Tree;
use crate::game::opening_rules::Name;
use crate::record::{NodeId, Record, moves};
use crate::{Colour, Ending, Game, Move, Notation, Point, Position, Rows, Rule, Size, referee};

/// Far more than the fullest board takes.
const MAX_LIST_BYTES: usize = 10_000;

/// A diagram, which may be empty, and the moves from there.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Place {
    rule: Rule,
    size: Option<Sides>,
    #[serde(skip_serializing)]
    rows: Rows,
    black: String,
    white: String,
    first: Option<Colour>,
    moves: String,
}

impl Place {
    /// Its rows count from the top.
    pub fn of(game: &Game) -> Self {
        let start = game.start();
        let names = |colour| Vec::from_iter(start.stones(colour).iter().map(Point::to_string));
        let [black, white] = Colour::BOTH.map(|colour| names(colour).join(" "));
        let (rule, size, first) = (start.rule(), Some(start.size().into()), Some(start.mover()));
        Self { rule, size, rows: Rows::Top, black, white, first, moves: list(game.moves()) }
    }

    /// The stones that lead from one place that [`Self::of`] has made to a later one.
    pub fn moves_until(&self, later: &Self) -> Option<Vec<Point>> {
        let start =
            |it: &Self| (it.rule, it.notation().ok(), it.first, it.black.clone(), it.white.clone());
        let mut moves = later.moves.split_whitespace();
        let is_on_the_way = start(self) == start(later)
            && self.moves.split_whitespace().all(|name| moves.next() == Some(name));
        is_on_the_way.then(|| moves.map(|name| name.parse().ok()).collect())?
    }

    pub fn notation(&self) -> Result<Notation> {
        Ok(Notation { rows: self.rows, size: self.size.map_or(Ok(Size::HOME), Sides::size)? })
    }

    /// One line, which has not been judged.
    fn record(&self) -> Result<Record> {
        let longest = self.moves.len().max(self.black.len()).max(self.white.len());
        ensure!(longest <= MAX_LIST_BYTES, failure::list_too_long());
        let notation = self.notation()?;
        let mut record = Record::new(notation.size, Some(self.rule));
        record.set_diagram([&self.black, &self.white], self.first, self.rows)?;

        let mut colour = record.replay(&[NodeId::ROOT], self.rows)?.game.mover();
        let mut node = NodeId::ROOT;
        for (index, run) in self.moves.split("pass").enumerate() {
            let points = moves::parse_pos(run)?.into_iter().map(|name| Some(notation.flip(name)));
            for point in (index > 0).then_some(None).into_iter().chain(points) {
                node = record.add(node, Move { colour, point });
                colour = !colour;
            }
        }
        Ok(record)
    }

    /// The game, which may be over.
    pub fn game(&self) -> Result<Game> {
        let record = self.record()?;
        Ok(record.replay(&record.main_line(), self.rows)?.game)
    }

    /// The game for a search, and how to name its points.
    pub fn open_game(&self) -> Result<(Game, Notation)> {
        let game = self.game()?;
        ensure!(game.ending().is_none(), failure::game_over());
        Ok((game, self.notation()?))
    }

    /// The game as a record. Fails unless it can be played.
    pub fn tree(&self) -> Result<Value> {
        self.game()?;
        Ok(json!(Tree::of(&self.record()?)?))
    }
}

/// As in `h8 pass i9`, with rows from the top.
pub(super) fn list(moves: &[Move]) -> String {
    let name = |played: &Move| played.point.map_or("pass".into(), |point| point.to_string());
    Vec::from_iter(moves.iter().map(name)).join(" ")
}

/// What the rules say of the game's position.
pub(super) fn status(game: &Game, rows: Rows) -> Value {
    let (position, ending) = (game.position(), game.ending());
    let notation = Notation { rows, size: position.size() };
    let (name, five) = match ending {
        Some(Ending::Five(_)) => (Some("five"), last_five(position)),
        Some(Ending::Foul) => (Some("foul"), Vec::new()),
        Some(Ending::Draw) => (Some("draw"), Vec::new()),
        None => (None, Vec::new()),
    };
    let has_a_name = position.rule() == Rule::Renju && game.start().moves().is_empty();
    let opening = Name::of(position).filter(|_| has_a_name).map(|name| {
        let code = format!("{}{}", name.family, name.number);
        json!({ "code": code, "romaji": name.romaji, "kanji": name.kanji })
    });
    json!({
        "opening": opening,
        "mover": game.mover(),
        "ending": name,
        "winner": ending.and_then(Ending::winner),
        "five": notation.names(&five),
        "fouls": notation.names(&referee::fouls(position)),
    })
}

/// The run of stones that has won, from end to end.
fn last_five(position: &Position) -> Vec<Point> {
    let mut stones = position.moves().iter().rev();
    stones.find_map(|&stone| referee::five_through(position, stone)).unwrap_or_default()
}
