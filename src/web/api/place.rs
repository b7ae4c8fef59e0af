//! Positions as messages give them, and what the rules say of one.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Named;
use super::tree::Tree;
use crate::game::opening_rules::Name;
use crate::record::{NodeId, Record, moves};
use crate::{Colour, Ending, Game, Move, Notation, Point, Position, Rows, Rule, Size, referee};

/// Far more than the fullest board takes.
const MAX_LIST_BYTES: usize = 10_000;

/// A diagram, which may be empty, and the moves from there.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Place {
    rule: Named<Rule>,
    size: Option<Sides>,
    rows: Named<Rows>,
    black: String,
    white: String,
    #[serde(with = "side")]
    first: Option<Colour>,
    moves: String,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(untagged, expecting = "a size is a number, or a width and a height")]
pub(super) enum Sides {
    Square(usize),
    Oblong(usize, usize),
}

impl Sides {
    pub fn of(size: Size) -> Self {
        Self::Oblong(size.width(), size.height())
    }

    pub fn size(self) -> Result<Size> {
        match self {
            Self::Square(side) => Size::square(side),
            Self::Oblong(width, height) => Size::new(width, height),
        }
    }
}

/// A colour that may be absent, by its name.
pub(super) mod side {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Colour;

    pub fn serialize<S: Serializer>(colour: &Option<Colour>, to: S) -> Result<S::Ok, S::Error> {
        colour.map(super::Named).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Colour>, D::Error> {
        let named = |name: String| {
            let colour = Colour::BOTH.into_iter().find(|colour| colour.to_string() == name);
            colour.ok_or_else(|| Error::custom("a colour is black or white"))
        };
        Option::deserialize(from)?.map(named).transpose()
    }
}

impl Place {
    /// One line, which has not been judged.
    fn record(&self) -> Result<Record> {
        let longest = self.moves.len().max(self.black.len()).max(self.white.len());
        ensure!(longest <= MAX_LIST_BYTES, "more moves than any board has points");
        let size = self.size.map_or(Ok(Size::HOME), Sides::size)?;
        let notation = Notation { rows: self.rows.0, size };
        let mut record = Record::new(size, Some(self.rule.0));
        record.set_diagram([&self.black, &self.white], self.first, notation.rows)?;

        let mut colour = record.replay(&[NodeId::ROOT], notation.rows)?.game.mover();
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

    /// The game, which may be over, and how to name its points.
    pub fn game(&self) -> Result<(Game, Notation)> {
        let record = self.record()?;
        let notation = Notation { rows: self.rows.0, size: record.header.size };
        Ok((record.replay(&record.main_line(), notation.rows)?.game, notation))
    }

    /// The game as a record. Fails unless it can be played.
    pub fn tree(&self) -> Result<Value> {
        self.game()?;
        Ok(json!(Tree::of(&self.record()?)?))
    }

    /// The same, for a search.
    pub fn open_game(&self) -> Result<(Game, Notation)> {
        let (game, notation) = self.game()?;
        ensure!(game.ending().is_none(), "the game is over");
        Ok((game, notation))
    }

    fn is_renju_from_the_start(&self) -> bool {
        self.rule.0 == Rule::Renju && self.black.is_empty() && self.white.is_empty()
    }

    pub fn status(&self) -> Result<Value> {
        let (game, notation) = self.game()?;
        let (position, ending) = (game.position(), game.ending());
        let (name, five) = match ending {
            Some(Ending::Five(_)) => (Some("five"), last_five(position)),
            Some(Ending::Foul) => (Some("foul"), Vec::new()),
            Some(Ending::Draw) => (Some("draw"), Vec::new()),
            None => (None, Vec::new()),
        };
        let opening = Name::of(position).filter(|_| self.is_renju_from_the_start()).map(|name| {
            let code = format!("{}{}", name.family, name.number);
            json!({ "code": code, "romaji": name.romaji, "kanji": name.kanji })
        });
        Ok(json!({
            "opening": opening,
            "mover": Named(game.mover()),
            "ending": name,
            "winner": ending.and_then(Ending::winner).map(Named),
            "five": notation.names(&five),
            "fouls": notation.names(&referee::fouls(position)),
        }))
    }
}

/// The run of stones that has won, from end to end.
fn last_five(position: &Position) -> Vec<Point> {
    let mut stones = position.moves().iter().rev();
    stones.find_map(|&stone| referee::five_through(position, stone)).unwrap_or_default()
}
