//! What a line from an engine means.

use std::fmt;

use crate::game::opening_rules::Action;

/// Coordinates as an engine gave them, on the board or not.
pub type Coordinates = (i64, i64);

/// A part of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Place(Coordinates),
    /// Any action of an opening but a point.
    Choice(Action),
}

impl Token {
    fn parse(text: &str) -> Option<Self> {
        place(text).map(Self::Place).or(Action::choice(text).map(Self::Choice))
    }
}

impl From<Action> for Token {
    fn from(action: Action) -> Self {
        action
            .point()
            .map_or(Self::Choice(action), |at| Self::Place((at.x() as i64, at.y() as i64)))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place((x, y)) => write!(f, "{x},{y}"),
            Self::Choice(action) => f.write_str(&action.to_string().to_ascii_uppercase()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    Ok,
    /// One move, or several under Swap2.
    Places(Vec<Coordinates>),
    Swap,
    Suggest(Coordinates),
    Message(&'a str),
    Error,
    Unknown,
    /// An empty line or DEBUG.
    Ignored,
    Garbage,
}

/// The answer that a command calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Ok,
    Move,
    Swap2,
    /// The reply to `OPENING`.
    Actions,
    /// Yixin-Board's `MESSAGE SOOSORV` lines.
    Soosorv,
}

impl Expected {
    pub fn is_for_opening(self) -> bool {
        !matches!(self, Self::Ok | Self::Move)
    }

    /// What a line adds to such an answer, if it is a part of one, and whether it is the last.
    pub fn read(self, line: &str) -> Option<(Vec<Token>, bool)> {
        let words = match (self, Reply::parse(line)) {
            (Self::Soosorv, Reply::Message(text)) => return soosorv(text),
            (Self::Actions, Reply::Places(places)) => {
                places.into_iter().map(Token::Place).collect()
            }
            (Self::Actions, Reply::Swap | Reply::Garbage) => {
                line.split_whitespace().map(Token::parse).collect::<Option<_>>()?
            }
            (_, reply) if !reply.answers(self) => return None,
            (_, Reply::Places(places)) => places.into_iter().map(Token::Place).collect(),
            _ => Vec::new(),
        };
        Some((words, true))
    }
}

fn soosorv(message: &str) -> Option<(Vec<Token>, bool)> {
    let message = message.to_ascii_uppercase();
    let at = |x: &str, y: &str| Some(Token::Place((x.parse().ok()?, y.parse().ok()?)));
    let parts: Vec<_> = message.strip_prefix("SOOSORV ")?.split_whitespace().collect();
    Some(match parts[..] {
        ["MOVE1" | "MOVE2" | "MOVE5", x, y] => (vec![at(x, y)?], false),
        ["MOVE3" | "MOVE5C", x, y] => (vec![at(x, y)?], true),
        ["MOVE4", x, y, count] => {
            (vec![at(x, y)?, Token::Choice(Action::Count(count.parse().ok()?))], true)
        }
        ["SWAP1" | "SWAP2", "YES"] => (vec![Token::Choice(Action::Swap)], true),
        ["SWAP1" | "SWAP2", "NO"] => (vec![Token::Choice(Action::Stay)], true),
        ["MOVE5", mark @ ("REFRESH" | "DONE")] => (Vec::new(), mark == "DONE"),
        _ => return None,
    })
}

impl<'a> Reply<'a> {
    /// As lenient as Gomocup's judge: keywords in any case, and spaces around numbers.
    pub fn parse(line: &'a str) -> Self {
        let line = line.trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (keyword.to_ascii_uppercase().as_str(), rest) {
            ("OK", "") => Self::Ok,
            ("SWAP", "") => Self::Swap,
            ("MESSAGE", text) => Self::Message(text),
            ("ERROR", _) => Self::Error,
            ("UNKNOWN", _) => Self::Unknown,
            ("" | "DEBUG", _) => Self::Ignored,
            ("SUGGEST", text) => place(text).map_or(Self::Garbage, Self::Suggest),
            _ => places(line).map_or(Self::Garbage, Self::Places),
        }
    }

    pub fn answers(&self, expected: Expected) -> bool {
        match (expected, self) {
            (Expected::Move, Self::Places(places)) => places.len() == 1,
            (Expected::Ok, Self::Ok) | (Expected::Swap2, Self::Places(_) | Self::Swap) => true,
            _ => false,
        }
    }
}

fn place(text: &str) -> Option<Coordinates> {
    let (x, y) = text.split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn places(line: &str) -> Option<Vec<Coordinates>> {
    place(line).map(|only| vec![only]).or_else(|| line.split_whitespace().map(place).collect())
}

/// The word of a message that follows one of these keys.
fn field<'a>(message: &'a str, keys: &[&str]) -> Option<&'a str> {
    let mut words = message.split([' ', '\t', '|', '=', ':', ',']).filter(|word| !word.is_empty());
    words.find(|word| keys.iter().any(|key| key.eq_ignore_ascii_case(word)))?;
    words.next()
}

/// The evaluation of the best line in a message, as in `depth 9 ev 35` or `Depth 9 | Eval +M7`.
pub fn evaluation(message: &str) -> Option<String> {
    if field(message, &["multipv"]).is_some_and(|rank| rank != "1") {
        return None;
    }
    let value = field(message, &["ev", "eval", "evaluation", "score"])?.to_ascii_uppercase();
    let number = value.strip_prefix("+M").or(value.strip_prefix("-M")).unwrap_or(&value);
    (value.len() <= 16 && number.parse().is_ok_and(f64::is_finite)).then_some(value)
}

/// Such an evaluation in points for the mover. A forced win or loss is infinite.
pub fn points(evaluation: &str) -> Option<f64> {
    match evaluation.get(..2) {
        Some("+M") => Some(f64::INFINITY),
        Some("-M") => Some(f64::NEG_INFINITY),
        _ => evaluation.parse().ok(),
    }
}

/// The count of nodes in a message, as in `n 1200K` or `Node 35M`.
pub fn nodes(message: &str) -> Option<f64> {
    let count = field(message, &["n", "node", "nodes"])?.to_ascii_uppercase();
    let scaled = |(unit, scale)| Some(count.strip_suffix(unit)?.parse::<f64>().ok()? * scale);
    let units = [("", 1.0), ("K", 1e3), ("M", 1e6), ("G", 1e9)];
    units.into_iter().find_map(scaled).filter(|nodes| nodes.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_as_the_judge_reads_them() {
        assert_eq!(Reply::parse(" 7 , -8 "), Reply::Places(vec![(7, -8)]));
        assert_eq!(Reply::parse("7,7 8,7"), Reply::Places(vec![(7, 7), (8, 7)]));
        assert_eq!(Reply::parse("message 7,7"), Reply::Message("7,7"));
        for line in ["7,7 good", "7,7,1", "7", "7,", "OK then", "99999999999999999999,1"] {
            assert_eq!(Reply::parse(line), Reply::Garbage, "{line}");
        }
    }

    #[test]
    fn counts_of_nodes_have_units() {
        let messages = ["n/ms 9 n 1200K", "Speed 1M | Node 3.5M", "nodes=7", "n many", "n inf"];
        assert_eq!(messages.map(nodes), [Some(1.2e6), Some(3.5e6), Some(7.0), None, None]);
    }

    #[test]
    fn evaluations_are_found_in_the_usual_formats() {
        let cases = [
            ("depth 12-20 ev 35 n 1200K pv H8", Some("35")),
            ("Depth 5-7 | Eval -M6 | Time 1ms", Some("-M6")),
            ("depth=4 score=+m7", Some("+M7")),
            ("depth 3-4 multipv 2 ev 10", None),
            ("eval is hard", None),
            ("ev inf", None),
        ];
        for (message, expected) in cases {
            assert_eq!(evaluation(message).as_deref(), expected, "{message}");
        }
    }
}
