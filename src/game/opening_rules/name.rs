//! The names of the 26 openings.

use std::fmt;

use super::symmetry::{Offset, offset};
use crate::game::Symmetry;
use crate::{Colour, Position, Stone};

/// The second stone, and then each opening with its third, all as seen from the first.
type Family = (char, Offset, [(&'static str, &'static str, Offset); 13]);

const DIRECT: Family = (
    'D',
    (0, 1),
    [
        ("Kansei", "寒星", (0, 2)),
        ("Keigetsu", "溪月", (1, 2)),
        ("Sosei", "疏星", (2, 2)),
        ("Kagetsu", "花月", (1, 1)),
        ("Zangetsu", "残月", (2, 1)),
        ("Ugetsu", "雨月", (1, 0)),
        ("Kinsei", "金星", (2, 0)),
        ("Shogetsu", "松月", (0, -1)),
        ("Kyugetsu", "丘月", (1, -1)),
        ("Shingetsu", "新月", (2, -1)),
        ("Zuisei", "瑞星", (0, -2)),
        ("Sangetsu", "山月", (1, -2)),
        ("Yusei", "遊星", (2, -2)),
    ],
);

const INDIRECT: Family = (
    'I',
    (1, 1),
    [
        ("Chosei", "長星", (2, 2)),
        ("Kyogetsu", "峡月", (2, 1)),
        ("Kosei", "恒星", (2, 0)),
        ("Suigetsu", "水月", (2, -1)),
        ("Ryusei", "流星", (2, -2)),
        ("Ungetsu", "雲月", (1, 0)),
        ("Hogetsu", "浦月", (1, -1)),
        ("Rangetsu", "嵐月", (1, -2)),
        ("Gingetsu", "銀月", (0, -1)),
        ("Myojo", "明星", (0, -2)),
        ("Shagetsu", "斜月", (-1, -1)),
        ("Meigetsu", "名月", (-1, -2)),
        ("Suisei", "彗星", (-2, -2)),
    ],
);

/// One of renju's 26 openings. It prints as in `D4 Kagetsu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Name {
    /// `D` for a direct opening, with the second stone beside the first, or `I` for an indirect one.
    pub family: char,
    /// From 1 to 13.
    pub number: usize,
    /// The Japanese name, such as `Kagetsu`.
    pub romaji: &'static str,
    /// The same in characters, such as `花月`.
    pub kanji: &'static str,
}

impl Name {
    /// The opening that the first three stones make, in any rotation or reflection. The first
    /// must be on the centre.
    pub fn of(position: &Position) -> Option<Self> {
        let &stones = position.moves().first_chunk::<3>()?;
        let colours = [Colour::Black, Colour::White, Colour::Black].map(Stone::Live).map(Some);
        if stones[0] != position.size().centre() || stones.map(|at| position.stone(at)) != colours {
            return None;
        }
        let [(x, y), second, third] = stones.map(offset);
        let played = [second, third].map(|stone| (stone.0 - x, stone.1 - y));
        [DIRECT, INDIRECT].into_iter().find_map(|(family, second, openings)| {
            let is_made =
                |third| Symmetry::eight().any(|it| played.map(|at| it.turn(at)) == [second, third]);
            let index = openings.iter().position(|&(_, _, third)| is_made(third))?;
            let (romaji, kanji, _) = openings[index];
            Some(Self { family, number: index + 1, romaji, kanji })
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.family, self.number, self.romaji)
    }
}
