//! What a record says of the game as a whole.

use anyhow::{Result, bail};

use super::message;
use super::text::excerpt;
use crate::game::opening_rules::{Action, OpeningRule};
use crate::{Colour, Ending, Rule, Size};

/// Renju's opening rules, in their usual spellings. To name one is to name renju.
const OPENING_RULES: [&str; 9] = [
    "rif",
    "soosyrv",
    "soosorv",
    "soosõrv",
    "yamaguchi",
    "taraguchi",
    "tarannikov",
    "sakata",
    "jonsson",
];

/// The board, the rule, the players and the result. A text that the record lacks is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The board.
    pub size: Size,
    /// The rule, if the record names one of ours or an opening rule that implies it.
    pub rule: Option<Rule>,
    /// What the record calls its rule, if that is not our name for it.
    pub rule_name: String,
    /// Black's name, then white's.
    pub players: [String; 2],
    /// The tournament.
    pub event: String,
    /// When the game was played.
    pub date: String,
    /// Who won, if the game was finished.
    pub result: Option<GameResult>,
    /// A remark on the whole game.
    pub summary: String,
    /// How many of the moves were given to the players.
    pub opening: usize,
    /// The number of stones at which the game was to be drawn, if that is short of a full board.
    pub draw_after: Option<usize>,
    /// How many moves were on the board, if the record is of one position in a longer line.
    pub shown_moves: Option<usize>,
    /// The rule by which the players placed the first stones, if the record gives its course.
    pub opening_rule: Option<OpeningRule>,
    /// That course, with its swaps and offers. [`Record::opening`](super::Record::opening) checks it.
    pub opening_actions: Vec<Action>,
}

/// Who won, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameResult {
    /// `None` for a draw.
    pub winner: Option<Colour>,
    /// As SGF gives it: `R` for a resignation, `T` for time, `F` for a forfeit, or nothing.
    pub reason: String,
}

impl GameResult {
    /// A result with no reason given.
    pub fn new(winner: Option<Colour>) -> Self {
        Self { winner, reason: String::new() }
    }

    /// A win because the opponent gave up.
    pub fn by_resignation(winner: Colour) -> Self {
        Self { winner: Some(winner), reason: "R".into() }
    }

    /// As in `1-0`, with Black's score first.
    pub fn score(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| ["1-0", "0-1"][winner])
    }

    /// Reads SGF's form, such as `B+R` or `0`.
    pub(super) fn from_sgf(text: &str) -> Option<Self> {
        if text == "0" || text.eq_ignore_ascii_case("draw") {
            return Some(Self::new(None));
        }
        let (letter, reason) = text.split_once('+')?;
        let winner = ["b", "w"].iter().position(|it| it.eq_ignore_ascii_case(letter))?;
        Some(Self { winner: Some(Colour::BOTH[winner]), reason: reason.into() })
    }

    pub(super) fn to_sgf(&self) -> String {
        self.winner.map_or("0".into(), |winner| format!("{}+{}", ["B", "W"][winner], self.reason))
    }

    /// A win because the opponent broke a rule.
    pub fn by_forfeit(winner: Colour) -> Self {
        Self { winner: Some(winner), reason: "F".into() }
    }
}

impl From<Ending> for GameResult {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Foul => Self::by_forfeit(Colour::White),
            _ => Self::new(ending.winner()),
        }
    }
}

impl Header {
    pub(super) fn new(size: Size, rule: Option<Rule>) -> Self {
        Self {
            size,
            rule,
            rule_name: String::new(),
            players: Default::default(),
            event: String::new(),
            date: String::new(),
            result: None,
            summary: String::new(),
            opening: 0,
            draw_after: None,
            shown_moves: None,
            opening_rule: None,
            opening_actions: Vec::new(),
        }
    }

    /// The rule to play by: freestyle if the record names none. Fails if it names an unknown one.
    pub fn playing_rule(&self) -> Result<Rule> {
        if self.rule.is_none() && !self.rule_name.is_empty() {
            bail!(message::unknown_rule(excerpt(&self.rule_name)));
        }
        Ok(self.rule.unwrap_or_default())
    }

    /// How many stones the opening rule that the record names is sure to place.
    pub(super) fn stones_by_rule_name(&self) -> usize {
        let bare = self.rule_name.to_lowercase().replace(['-', ' '], "");
        match self.rule {
            Some(Rule::Renju) if has_word(&self.rule_name, &OPENING_RULES) => 5,
            _ if bare.ends_with("swap1") => 1,
            _ if bare.contains("swap") || has_word(&self.rule_name, &["pro"]) => 3,
            _ => 0,
        }
    }

    /// Makes the summary of a line for each fact that is not empty, after its title.
    pub(super) fn set_summary(&mut self, facts: &[(&str, &str)]) {
        let known = facts.iter().filter(|(_, fact)| !fact.is_empty());
        self.summary =
            Vec::from_iter(known.map(|(title, fact)| [*title, fact].concat())).join("\n");
    }

    pub(super) fn name_rule(&mut self, name: &str) {
        self.rule = rule_named(name);
        self.rule_name = if name.parse::<Rule>().is_ok() { "" } else { name }.into();
    }
}

/// The rule that a name such as `standard` or `Soosyrv-8` stands for.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    // KataGomo runs its settings together. Its VCN rules make another game.
    let lower = name.to_lowercase();
    let basic = lower.strip_prefix("basicrule").and_then(|rest| rest.split_once("vcnrulenovc"));
    let is_renju = has_word(name, &["renju"]) || has_word(name, &OPENING_RULES);
    basic.map_or(name, |(rule, _)| rule).parse().ok().or(is_renju.then_some(Rule::Renju))
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
}
