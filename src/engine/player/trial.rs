//! Finding, among many candidates, the moves that come nearest to an aim.
//!
//! It is successive halving: every candidate gets a short search, and in each later round fewer
//! get a longer one.

use std::ops::RangeInclusive;

use super::budget::{Budget, Share};
use super::symmetric_moves;
use crate::{Line, Point, Position, Report, Score};

/// One candidate in this many goes on to the next round.
const CULL: usize = 4;
/// Each offer is one more chance that a search has overrated a move, and white keeps that one. With
/// six or seven offers, white's own search rated its pick about 80 points lower.
const OFFER_COST: i32 = 15;

/// Moves in turn, from the side to move.
pub(super) type Sequence = Vec<Point>;

/// What the candidates are to bring about.
pub(super) struct Aim {
    /// A score for the side that is to move before them.
    pub target: i32,
    /// The ranks of reply that they may be judged by. Of N offers, black is left with its Nth best.
    pub replies: RangeInclusive<usize>,
    /// Whether the replies are offers, whose scores need [`as_last_offer`].
    pub are_offers: bool,
    /// Whether the best next move comes between a candidate and those replies.
    pub looks_ahead: bool,
    /// How many candidates to end with.
    pub wanted: usize,
}

impl Aim {
    /// A target that the best move for the mover comes nearest to.
    pub const BEST: i32 = 30_000;

    /// One candidate, judged by the best reply.
    pub fn at(target: i32) -> Self {
        Self { target, replies: 1..=1, are_offers: false, looks_ahead: false, wanted: 1 }
    }

    /// The same, judged by the last of one of these numbers of offers.
    pub fn with_offers(self, counts: RangeInclusive<usize>) -> Self {
        Self { replies: counts, are_offers: true, ..self }
    }
}

/// Black's Nth-best line, at what it is worth once white has picked among N offers.
pub(super) fn as_last_offer(line: &Line, count: usize) -> Line {
    let cost = OFFER_COST * (count as i32 - 1);
    let score = if line.score.is_proof() {
        line.score
    } else {
        Score::estimate(line.score.points() - cost)
    };
    Line { score, ..line.clone() }
}

/// A candidate that has been searched.
pub(super) struct Trial {
    pub moves: Sequence,
    /// The rank of the reply that comes nearest to the target.
    pub reply: usize,
    /// Its one line starts with `moves`, and is scored as the target is.
    pub report: Report,
}

/// The wanted number of candidates, nearest first. Spends the whole budget.
pub(super) fn sift(
    budget: &mut Budget,
    position: &Position,
    mut candidates: Vec<Sequence>,
    aim: &Aim,
) -> Vec<Trial> {
    let rounds = (candidates.len().saturating_sub(1) / aim.wanted).max(1).ilog(CULL) + 1;
    let mut nearest = Vec::new();
    for rounds_left in (1..=rounds).rev() {
        let entered = candidates.len();
        let ranked = round(budget, position, candidates, aim, rounds_left);
        // A round that was cut short knows less than the one before it.
        if ranked.len() < entered && !nearest.is_empty() {
            break;
        }
        nearest = ranked;
        nearest.truncate(entered.div_ceil(CULL).max(aim.wanted));
        candidates = nearest.iter().map(|trial| trial.moves.clone()).collect();
        if budget.is_spent() {
            break;
        }
    }
    let with_totals = |trial: Trial| Trial { report: budget.with_totals(trial.report), ..trial };
    nearest.into_iter().take(aim.wanted).map(with_totals).collect()
}

/// Searches the candidates with one round's share of the budget, and puts the nearest first.
pub(super) fn round(
    budget: &mut Budget,
    position: &Position,
    candidates: Vec<Sequence>,
    aim: &Aim,
    rounds_left: u32,
) -> Vec<Trial> {
    let searches = candidates.len() * rounds_left as usize;
    let mut ranked = Vec::new();
    for (searched, moves) in candidates.into_iter().enumerate() {
        if !ranked.is_empty() && budget.is_spent() {
            break;
        }
        let share = Share { parts: searches - searched, steps: rounds_left };
        ranked.extend(try_out(budget, position, moves, aim, share));
    }
    ranked.sort_by_key(|trial| trial.report.score().points().abs_diff(aim.target));
    ranked
}

fn try_out(
    budget: &mut Budget,
    position: &Position,
    moves: Sequence,
    aim: &Aim,
    mut share: Share,
) -> Option<Trial> {
    let mut played = moves.clone();
    if aim.looks_ahead {
        let half = Share { parts: 2 * share.parts, ..share };
        played.push(budget.search(&after(position, &played), half)?.best_move());
        share.parts = half.parts - 1;
    }
    let (later, most) = (after(position, &played), *aim.replies.end());
    let symmetric = if most > 1 { symmetric_moves(&later, &[]) } else { Vec::new() };
    let report = budget.search_lines(&later, most, symmetric, share)?;
    // Where a search was too short to rank so many replies, its last stands for the rest.
    let line_of = |reply: usize| {
        let line = &report.lines[reply.clamp(1, report.lines.len()) - 1];
        seen_before(&played, &as_last_offer(line, if aim.are_offers { reply } else { 1 }))
    };
    let miss = |&reply: &usize| line_of(reply).score.points().abs_diff(aim.target);
    let reply = aim.replies.clone().min_by_key(miss)?;
    let lines = vec![line_of(reply)];
    Some(Trial { moves, reply, report: Report { lines, ..report } })
}

pub(super) fn after(position: &Position, moves: &[Point]) -> Position {
    let mut later = position.clone();
    moves.iter().for_each(|&point| later.play(point).expect("candidates are on empty points"));
    later
}

/// Turns a line from after these moves into one from before them.
fn seen_before(moves: &[Point], line: &Line) -> Line {
    let later = Score::unpack(line.score.pack(0), moves.len());
    let score = if moves.len() % 2 == 1 { -later } else { later };
    Line { score, moves: [moves, &line.moves].concat() }
}
