//! What the text around a board says of it.

use super::grid::Symbol;
use crate::{Colour, Rule};

/// How a title says who moves, in lower case and without spaces.
const MOVERS: [&[&str]; 2] = [
    &["黑先", "黒先", "黑方先", "黒番", "blacktomove", "blacktoplay", "black(x)toplay"],
    &["白先", "白方先", "白番", "whitetomove", "whitetoplay", "white(o)toplay"],
];

#[derive(Clone, Copy, Default)]
pub struct Caption {
    /// The letter for black's stones.
    pub black: Option<Symbol>,
    pub mover: Option<Colour>,
    /// The letter of the side to move.
    pub mover_symbol: Option<Symbol>,
    pub rule: Option<Rule>,
}

impl Caption {
    /// A later line overrules an earlier one.
    pub fn of(lines: &[&str]) -> Self {
        lines.iter().fold(Self::default(), |earlier, line| Self::of_line(line).or(earlier))
    }

    /// What holds for the boards after this one too: a legend, and the mover of a section. The
    /// line right above a board is its own title, and one that names a mover ends the section.
    pub fn of_heading(lines: &[&str], earlier: Self) -> Self {
        let Some((title, heading)) = lines.split_last() else { return earlier };
        let (title, heading) = (Self::of_line(title), Self::of(heading));
        let mover = heading.mover.or(earlier.mover).filter(|_| title.mover.is_none());
        Self { black: title.or(heading).or(earlier).black, mover, ..Self::default() }
    }

    pub fn or(self, other: Self) -> Self {
        let names_a_mover = self.mover.is_some() || self.mover_symbol.is_some();
        Self {
            black: self.black.or(other.black),
            rule: self.rule.or(other.rule),
            ..if names_a_mover { self } else { other }
        }
    }

    fn of_line(line: &str) -> Self {
        let bare: String = line.to_lowercase().split_whitespace().collect();
        // quintet, a solver of renju, writes o for black.
        if let Some(letter) = bare.strip_prefix("attacker:") {
            let mover_symbol = letter.chars().next().and_then(Symbol::of);
            return Self {
                black: Some(Symbol::O),
                mover: None,
                mover_symbol,
                rule: Some(Rule::Renju),
            };
        }
        let is_legend = |letter: &str, colour: &str| {
            let forms = [[letter, "=", colour], [letter, ":", colour], [colour, "=", letter]];
            let words =
                line.to_lowercase().replace(" =", "=").replace("= ", "=").replace(": ", ":");
            let has = |form: &[&str; 3]| {
                words
                    .split(|c: char| !c.is_alphabetic() && !"=:".contains(c))
                    .any(|word| word == form.concat())
            };
            forms.iter().any(has) || bare.contains(&format!("{colour}({letter})"))
        };
        let black = [(Symbol::X, "x", "o"), (Symbol::O, "o", "x")]
            .into_iter()
            .find(|(_, black, white)| is_legend(black, "black") || is_legend(white, "white"));
        let moves = |&colour: &Colour| MOVERS[colour].iter().any(|phrase| bare.contains(phrase));
        let rule = bare.split_once(',').filter(|_| bare.ends_with(")toplay"));
        Self {
            black: black.map(|(symbol, ..)| symbol),
            mover: Colour::BOTH.into_iter().find(moves).filter(|&colour| !moves(&!colour)),
            mover_symbol: None,
            rule: rule.and_then(|(name, _)| name.parse().ok()),
        }
    }
}
