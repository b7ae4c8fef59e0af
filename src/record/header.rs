//! What a record says of the game as a whole.

use anyhow::{Result, bail};

use crate::game::opening_rules::{Action, OpeningRule};
use crate::{Colour, Ending, Rule, Size};

/// Renju's opening rules, in their usual spellings. To name one is to name renju.
const OPENING_RULES: [&str; 10] = [
    "renju",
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
            opening_rule: None,
            opening_actions: Vec::new(),
        }
    }

    /// The rule to play by: freestyle if the record names none. Fails if it names an unknown one.
    pub fn playing_rule(&self) -> Result<Rule> {
        if self.rule.is_none() && !self.rule_name.is_empty() {
            let name = super::text::excerpt(&self.rule_name);
            bail!("its rule, {name}, is unknown: choose one with --rule");
        }
        Ok(self.rule.unwrap_or_default())
    }

    pub(super) fn name_rule(&mut self, name: &str) {
        self.rule = rule_named(name);
        self.rule_name = if name.parse::<Rule>().is_ok() { "" } else { name }.into();
    }
}

/// The rule that a name such as `standard` or `Soosyrv-8` stands for.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    let lower = name.to_lowercase();
    let first_word = lower.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    name.parse().ok().or(OPENING_RULES.contains(&first_word).then_some(Rule::Renju))
}
