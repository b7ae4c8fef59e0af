//! The sum of a match's games, in the shape that `--json` prints.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use serde::Serialize;

use super::breaches::Breaches;
use super::conditions::Conditions;
use super::record::{Cause, Record};
use super::schedule;
use super::stats::{Fingerprint, Rating, SprtState, Tally};
use crate::Colour;

/// Of the JSON summary.
const VERSION: u32 = 1;

/// Results as they come in, in any order.
pub struct Standings<'a> {
    conditions: &'a Conditions,
    planned: usize,
    games: usize,
    distinct_games: HashSet<Fingerprint>,
    excused: usize,
    /// For each engine, against all others.
    totals: Vec<(Tally, Conduct)>,
    /// For the earlier engine of each pairing.
    pairings: BTreeMap<[usize; 2], Tally>,
}

#[derive(Serialize)]
pub struct Summary {
    pub version: u32,
    pub rule: String,
    pub size: usize,
    /// The games played, the excused ones included.
    pub games: usize,
    pub distinct_games: usize,
    pub planned: usize,
    pub excused: usize,
    pub finished: bool,
    /// The first engine's, against all others.
    #[serde(flatten)]
    pub rating: Rating,
    pub sprt: Option<SprtState>,
    pub engines: Vec<EngineSummary>,
    pub pairings: Vec<PairingSummary>,
}

#[derive(Serialize)]
pub struct EngineSummary {
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
    pub mean_move_ms: Option<f64>,
    pub longest_move_ms: f64,
    #[serde(flatten)]
    pub conduct: Conduct,
}

#[derive(Serialize)]
pub struct PairingSummary {
    pub engine: String,
    pub opponent: String,
    #[serde(flatten)]
    pub rating: Rating,
}

/// How an engine behaved, in every game, whether that counts or not.
#[derive(Clone, Default, Serialize)]
pub struct Conduct {
    pub moves: u64,
    #[serde(skip)]
    total_time: Duration,
    #[serde(skip)]
    longest_turn: Duration,
    pub peak_memory: Option<u64>,
    pub forfeits: BTreeMap<Cause, u64>,
    /// The games in which it announced a forced win and did not win.
    pub unwon: Vec<usize>,
    #[serde(flatten)]
    pub breaches: Breaches,
    /// How many games each build of its program played.
    pub digests: BTreeMap<String, u64>,
}

impl<'a> Standings<'a> {
    pub fn new(conditions: &'a Conditions, planned: usize, records: &[Record]) -> Self {
        let mut standings = Self {
            conditions,
            planned,
            games: 0,
            distinct_games: HashSet::new(),
            excused: 0,
            totals: vec![Default::default(); conditions.engines.len()],
            pairings: BTreeMap::new(),
        };
        records.iter().for_each(|record| standings.add(record));
        standings
    }

    pub fn add(&mut self, record: &Record) {
        let counts = !record.is_excused(self.conditions);
        self.games += 1;
        self.excused += usize::from(!counts);
        let (pair, game) =
            (schedule::pair_of(record.number), record.fingerprint(self.conditions.size));
        self.distinct_games.insert(game);
        for colour in Colour::BOTH {
            let [engine, opponent] = [colour, !colour].map(|colour| record.sides[colour].engine);
            let half_points = record.outcome.half_points(colour);
            let (tally, conduct) = &mut self.totals[engine];
            conduct.add(record, colour);
            if counts {
                tally.add(pair, game, half_points);
            }
            if counts && engine < opponent {
                self.pairings.entry([engine, opponent]).or_default().add(pair, game, half_points);
            }
        }
    }

    pub fn has_repeats(&self) -> bool {
        self.distinct_games.len() < self.games
    }

    pub fn conduct(&self, engine: usize) -> &Conduct {
        &self.totals[engine].1
    }

    /// The first engine's rating.
    pub fn rating(&self) -> Rating {
        self.totals[0].0.rating()
    }

    pub fn sprt(&self) -> Option<SprtState> {
        self.conditions.sprt.map(|sprt| sprt.state(self.totals[0].0.distinct_pairs))
    }

    /// Whether every game has been played, or the test has decided.
    pub fn is_finished(&self) -> bool {
        self.games >= self.planned || self.sprt().is_some_and(|state| state.accepted.is_some())
    }

    pub fn summary(&self) -> Summary {
        let name = |engine: usize| self.conditions.engines[engine].name.clone();
        let engines = self.totals.iter().enumerate();
        let pairings = self.pairings.iter().map(|(&[engine, opponent], tally)| PairingSummary {
            engine: name(engine),
            opponent: name(opponent),
            rating: tally.rating(),
        });
        Summary {
            version: VERSION,
            rule: self.conditions.rule.to_string(),
            size: self.conditions.size.width(),
            games: self.games,
            distinct_games: self.distinct_games.len(),
            planned: self.planned,
            excused: self.excused,
            finished: self.is_finished(),
            rating: self.rating(),
            sprt: self.sprt(),
            engines: engines
                .map(|(index, (tally, conduct))| conduct.summary(name(index), tally))
                .collect(),
            pairings: pairings.collect(),
        }
    }
}

impl Conduct {
    fn add(&mut self, record: &Record, colour: Colour) {
        let side = &record.sides[colour];
        self.moves += u64::from(side.turns);
        self.total_time = self.total_time.saturating_add(side.total_time.get());
        self.longest_turn = self.longest_turn.max(side.longest_turn.get());
        self.peak_memory = self.peak_memory.max(side.peak_memory);
        if let Some((_, forfeit)) = record.offender().filter(|&(offender, _)| offender == colour) {
            *self.forfeits.entry(forfeit.cause).or_default() += 1;
        }
        if record.has_unwon_win(colour) {
            self.unwon.push(record.number);
            self.unwon.sort_unstable();
        }
        self.breaches.add(&side.breaches);
        if let Some(digest) = &side.digest {
            *self.digests.entry(digest.clone()).or_default() += 1;
        }
    }

    fn summary(&self, name: String, tally: &Tally) -> EngineSummary {
        let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
        EngineSummary {
            name,
            rating: tally.rating(),
            mean_move_ms: (self.moves > 0).then(|| ms(self.total_time) / self.moves as f64),
            longest_move_ms: ms(self.longest_turn),
            conduct: self.clone(),
        }
    }
}
