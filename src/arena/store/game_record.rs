//! A finished game, with all that the referee saw.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::breaches::Breaches;
use super::conditions::Conditions;
use super::json::Micros;
use crate::arena::stats::Fingerprint;
use crate::game::Symmetry;
use crate::game::opening_rules::Action;
use crate::record::{self, GameResult};
use crate::{Colour, Notation, Point, Size};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub number: usize,
    /// Black, then white.
    pub sides: [SideRecord; 2],
    /// The number of stones that were placed before play began.
    pub opening: usize,
    /// What the engines did under an opening rule, each as an [`Action`] prints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<String>,
    /// The opening included.
    pub moves: Vec<PlayedMove>,
    pub outcome: Outcome,
    /// What the loser did, if it did not lose to a five.
    pub forfeit: Option<Forfeit>,
    /// Why the referee ended the game early, if it did.
    pub adjudicated: Option<AdjudicatedBy>,
}

/// One engine's times and faults in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SideRecord {
    /// Its place among the engines of the match, from 0.
    pub engine: usize,
    pub turns: u32,
    pub total_time: Micros,
    pub longest_turn: Micros,
    /// In bytes. Measured only where it is enforced.
    pub peak_memory: Option<u64>,
    /// Kept in strict mode only.
    #[serde(flatten)]
    pub breaches: Breaches,
    /// Of the program that played.
    pub digest: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "FlatMove")]
pub struct PlayedMove {
    #[serde(with = "As::<DisplayFromStr>")]
    pub point: Point,
    #[serde(flatten)]
    pub info: MoveInfo,
}

/// Reading through `flatten` is several times slower, and moves are most of a long match.
#[derive(Deserialize)]
struct FlatMove {
    #[serde(with = "As::<DisplayFromStr>")]
    point: Point,
    time: Micros,
    #[serde(default)]
    eval: String,
    #[serde(default)]
    message: String,
}

impl From<FlatMove> for PlayedMove {
    fn from(FlatMove { point, time, eval, message }: FlatMove) -> Self {
        Self { point, info: MoveInfo { time, eval, message } }
    }
}

/// What an engine spent and said on one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MoveInfo {
    pub time: Micros,
    /// Its last evaluation, such as `35` or `+M7`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub eval: String,
    /// The message with that evaluation, or else its last.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Black,
    White,
    Draw,
}

/// What a game was adjudicated by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AdjudicatedBy {
    Scores,
    Proof,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeit {
    pub cause: Cause,
    pub detail: String,
    /// The end of the offender's transcript.
    #[serde(default)]
    pub last_lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Time,
    Crash,
    /// It answered, but never with what was asked for.
    Garbage,
    Flood,
    Memory,
    Illegal,
    Foul,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Outcome {
    pub fn win_for(colour: Colour) -> Self {
        [Self::Black, Self::White][colour]
    }

    pub fn winner(self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self == Self::win_for(colour))
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(self, colour: Colour) -> usize {
        self.winner().map_or(1, |winner| if winner == colour { 2 } else { 0 })
    }
}

impl GameRecord {
    /// The side that forfeited, and how.
    pub fn offender(&self) -> Option<(Colour, &Forfeit)> {
        Some((!self.outcome.winner()?, self.forfeit.as_ref()?))
    }

    /// Whether an engine forfeited by anything but a foul, which is part of the game.
    pub fn is_lost_off_the_board(&self) -> bool {
        self.forfeit.as_ref().is_some_and(|forfeit| forfeit.cause != Cause::Foul)
    }

    /// The colour with which the engine that started as black ended up.
    pub fn opener(&self) -> Colour {
        Colour::BOTH[self.actions().filter(|&action| action == Action::Swap).count() % 2]
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.actions.iter().map_while(|word| word.parse().ok())
    }

    /// Black's, then white's.
    pub fn names<'a>(&self, conditions: &'a Conditions) -> [&'a str; 2] {
        self.sides.each_ref().map(|side| conditions.engines[side.engine].name.as_str())
    }

    /// The first moves, by name, with nothing between them.
    pub fn position(&self, stones: usize, notation: Notation) -> String {
        self.moves.iter().take(stones).map(|played| notation.name(played.point)).collect()
    }

    /// Whether the game is left out of the score, as an excused engine gave no move.
    pub fn is_excused(&self, conditions: &Conditions) -> bool {
        self.offender().is_some_and(|(colour, forfeit)| {
            conditions.engines[self.sides[colour].engine].excused
                && matches!(forfeit.cause, Cause::Time | Cause::Crash | Cause::Garbage)
        })
    }

    /// Whether this side announced a forced win, and then did not win.
    pub fn has_unwon_win(&self, colour: Colour) -> bool {
        let mut own_moves = self.moves.iter().skip(colour as usize).step_by(2);
        self.outcome.winner() != Some(colour)
            && own_moves.any(|played| played.info.eval.starts_with("+M"))
    }

    /// Games repeat each other if the same engines make the same moves, or a mirror image of them.
    pub fn fingerprint(&self, size: Size) -> Fingerprint {
        let image = |symmetry: Symmetry| {
            Vec::from_iter(self.moves.iter().map(|played| symmetry.image(played.point, size)))
        };
        let mut hasher = DefaultHasher::new();
        Symmetry::all(size).map(image).min().hash(&mut hasher);
        (self.sides.each_ref().map(|side| side.engine), self.outcome).hash(&mut hasher);
        Fingerprint(hasher.finish())
    }

    /// The result in a sentence.
    pub fn verdict(&self, conditions: &Conditions) -> String {
        let (names, stones) = (self.names(conditions), self.moves.len());
        if let Some((colour, Forfeit { cause, detail, .. })) = self.offender() {
            return format!("{} forfeits ({cause}): {detail}", names[colour]);
        }
        let grounds = match self.adjudicated {
            Some(AdjudicatedBy::Scores) => " by adjudication, on both engines' scores",
            Some(AdjudicatedBy::Proof) => " by adjudication, on a proof",
            None => "",
        };
        match self.outcome.winner() {
            Some(winner) if grounds.is_empty() => format!("{} makes five", names[winner]),
            Some(winner) => format!("{} wins{grounds}", names[winner]),
            None => format!("drawn at {stones} stones{grounds}"),
        }
    }

    /// The game as .psq and SGF keep it.
    pub fn to_game(&self, conditions: &Conditions) -> record::Record {
        let points: Vec<_> = self.moves.iter().map(|played| played.point).collect();
        let mut game = record::Record::from_points(conditions.size, Some(conditions.rule), &points);
        for (node, PlayedMove { info, .. }) in game.nodes().skip(1).zip(&self.moves) {
            let notes = game.notes_mut(node);
            (notes.time, notes.comment) = (info.time.get(), info.message.clone());
        }
        let header = &mut game.header;
        header.players =
            self.sides.each_ref().map(|side| conditions.engines[side.engine].name.clone());
        header.opening = self.opening;
        header.draw_after =
            Some(conditions.referee.draw_after).filter(|&it| it < conditions.size.area());
        header.opening_rule = conditions.opening_rule();
        header.opening_actions = self.actions().collect();
        header.summary = self.verdict(conditions);
        header.result = Some(match self.outcome.winner() {
            Some(winner) if self.forfeit.is_some() => GameResult::by_forfeit(winner),
            winner => GameResult::new(winner),
        });
        game
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_says_when_it_was_to_be_drawn_short_of_a_full_board() {
        macro_rules! released {
            ($file:literal) => {
                serde_json::from_str(include_str!(concat!("../../../tests/cli/released/", $file)))
            };
        }
        let mut conditions: Conditions = released!("match-1/match.json").unwrap();
        let record: GameRecord = released!("match-1/records/0001.json").unwrap();
        assert_eq!(record.to_game(&conditions).header.draw_after, Some(200));
        conditions.referee.draw_after = 225;
        assert_eq!(record.to_game(&conditions).header.draw_after, None);
    }
}
