//! The sum of a match's games, in the shape that `--json` prints.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use serde::Serialize;

use super::breakdown::{ByColour, ByOpening, OpeningSummary};
use super::engine_stats::EngineStats;
use crate::arena::stats::{
    self, Anchor, Estimate, Fingerprint, HeadToHead, Rating, SprtState, Tally,
};
use crate::arena::store::conditions::Conditions;
use crate::arena::store::game_record::GameRecord;
use crate::arena::store::schedule;
use crate::{Colour, Notation, Rows};

/// Of the JSON summary.
const VERSION: u32 = 1;

/// Results as they come in, in any order.
pub struct Standings<'a> {
    conditions: &'a Conditions,
    notation: Notation,
    planned: usize,
    games: usize,
    distinct_games: HashSet<Fingerprint>,
    excused: usize,
    adjudicated: usize,
    /// For each engine, against all others.
    totals: Vec<(Tally, EngineStats)>,
    /// For the earlier engine of each pairing.
    pairings: BTreeMap<[usize; 2], Tally>,
    colours: ByColour,
    /// The losses, draws and wins of whichever engine opened under an opening rule.
    opener: [u64; 3],
    /// For each engine, its games as black and as white.
    engine_colours: Vec<[ByColour; 2]>,
    openings: ByOpening,
}

#[derive(Serialize)]
pub struct Summary {
    pub version: u32,
    pub rule: String,
    pub opening_rule: Option<String>,
    pub size: usize,
    /// Where row 1 is in the names of points.
    pub rows: String,
    /// The games played, the excused ones included.
    pub games: usize,
    pub distinct_games: usize,
    pub planned: usize,
    pub excused: usize,
    pub adjudicated: usize,
    pub finished: bool,
    /// The first engine's, against all others.
    #[serde(flatten)]
    pub rating: Rating,
    pub sprt: Option<SprtState>,
    pub engines: Vec<EngineSummary>,
    pub pairings: Vec<PairingSummary>,
    /// Fitted jointly, with the best first.
    pub ratings: Vec<JointRating>,
    pub colours: ByColour,
    /// Under an opening rule, the score of whichever engine opened. Some folders kept no swaps.
    pub opener: Option<WinLossDraw>,
    pub openings: Vec<OpeningSummary>,
}

#[derive(Serialize)]
pub struct JointRating {
    pub name: String,
    #[serde(flatten)]
    pub estimate: Estimate,
}

#[derive(Clone, Copy, Serialize)]
pub struct WinLossDraw {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

#[derive(Serialize)]
pub struct EngineSummary {
    pub name: String,
    #[serde(flatten)]
    pub rating: Rating,
    pub as_black: WinLossDraw,
    pub as_white: WinLossDraw,
    pub mean_move_ms: Option<f64>,
    pub longest_move_ms: f64,
    #[serde(flatten)]
    pub stats: EngineStats,
}

#[derive(Serialize)]
pub struct PairingSummary {
    pub engine: String,
    pub opponent: String,
    #[serde(flatten)]
    pub rating: Rating,
}

impl<'a> Standings<'a> {
    pub fn new(conditions: &'a Conditions, planned: usize, rows: Rows) -> Self {
        Self {
            conditions,
            notation: Notation { rows, size: conditions.size },
            planned,
            games: 0,
            distinct_games: HashSet::new(),
            excused: 0,
            totals: vec![Default::default(); conditions.engines.len()],
            pairings: BTreeMap::new(),
            adjudicated: 0,
            colours: ByColour::default(),
            opener: [0; 3],
            engine_colours: vec![Default::default(); conditions.engines.len()],
            openings: ByOpening::default(),
        }
    }

    pub fn add(&mut self, record: &GameRecord) {
        let counts = !record.is_excused(self.conditions);
        self.games += 1;
        self.excused += usize::from(!counts);
        let (pair, game) =
            (schedule::pair_of(record.number), record.fingerprint(self.conditions.size));
        self.distinct_games.insert(game);
        self.adjudicated += usize::from(record.adjudicated.is_some());
        if counts {
            self.colours.add(record.outcome);
            self.openings.add(record, self.notation);
            self.opener[record.outcome.half_points(record.opener())] += 1;
        }
        for colour in Colour::BOTH {
            let [engine, opponent] = [colour, !colour].map(|colour| record.sides[colour].engine);
            let half_points = record.outcome.half_points(colour);
            let (tally, stats) = &mut self.totals[engine];
            stats.add(record, colour);
            if counts {
                tally.add(pair, game, half_points);
                self.engine_colours[engine][colour].add(record.outcome);
            }
            if counts && engine < opponent {
                self.pairings.entry([engine, opponent]).or_default().add(pair, game, half_points);
            }
        }
    }

    pub fn has_repeats(&self) -> bool {
        self.distinct_games.len() < self.games
    }

    pub fn stats(&self, engine: usize) -> &EngineStats {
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

    pub fn summary(&self, anchor: Option<Anchor>) -> Summary {
        let name = |engine: usize| self.conditions.engines[engine].name.clone();
        let pairings = self.pairings.iter().map(|(&[engine, opponent], tally)| PairingSummary {
            engine: name(engine),
            opponent: name(opponent),
            rating: tally.rating(),
        });
        let (opening_rule, [losses, draws, wins]) = (self.conditions.opening_rule(), self.opener);
        Summary {
            version: VERSION,
            rule: self.conditions.rule.to_string(),
            opening_rule: opening_rule.map(|rule| rule.to_string()),
            size: self.conditions.size.width(),
            rows: self.notation.rows.to_string(),
            games: self.games,
            distinct_games: self.distinct_games.len(),
            planned: self.planned,
            excused: self.excused,
            adjudicated: self.adjudicated,
            finished: self.is_finished(),
            rating: self.rating(),
            sprt: self.sprt(),
            engines: (0..self.totals.len()).map(|engine| self.engine_summary(engine)).collect(),
            pairings: pairings.collect(),
            ratings: self.ratings(anchor),
            colours: self.colours,
            opener: self.conditions.opening_rule.map(|_| WinLossDraw { wins, losses, draws }),
            openings: self.openings.summary(),
        }
    }

    fn engine_summary(&self, engine: usize) -> EngineSummary {
        let ((tally, stats), [black, white]) = (&self.totals[engine], self.engine_colours[engine]);
        let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
        EngineSummary {
            name: self.conditions.engines[engine].name.clone(),
            rating: tally.rating(),
            as_black: WinLossDraw { wins: black.black, losses: black.white, draws: black.draws },
            as_white: WinLossDraw { wins: white.white, losses: white.black, draws: white.draws },
            mean_move_ms: (stats.moves > 0).then(|| ms(stats.total_time) / stats.moves as f64),
            longest_move_ms: ms(stats.longest_turn),
            stats: stats.clone(),
        }
    }

    fn ratings(&self, anchor: Option<Anchor>) -> Vec<JointRating> {
        let pairing =
            |(&engines, tally): (_, &Tally)| HeadToHead { engines, samples: tally.samples() };
        let pairings: Vec<_> = self.pairings.iter().map(pairing).collect();
        let estimates = stats::fit(self.totals.len(), &pairings, anchor);
        // An engine without a rating goes above the others if it won most of its games.
        let rank = |engine: usize| {
            let [losses, draws, wins] = self.totals[engine].0.games.map(|count| count as f64);
            let lead = (wins - losses) / (wins + losses + draws).max(1.0);
            let rated = |elo| (0, elo);
            estimates[engine].elo.map_or((if lead > 0.0 { 1 } else { -1 }, lead), rated)
        };
        let mut order: Vec<_> = (0..estimates.len()).map(|engine| (rank(engine), engine)).collect();
        order.sort_by(|(one, _), (other, _)| other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)));
        let name = |engine: usize| self.conditions.engines[engine].name.clone();
        let rating = |(_, engine)| JointRating { name: name(engine), estimate: estimates[engine] };
        order.into_iter().map(rating).collect()
    }
}
