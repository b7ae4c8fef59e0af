//! Preparing an opening under its rule: what each fourth move leaves, and what each choice is worth.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail};

use super::budget::{Budget, Share};
use super::decision::PREPARATION;
use super::trial::{after, as_last_offer};
use super::{Advice, balance, symmetric_moves};
use crate::game::opening_rules::{Action, Aim, OpeningRule, Zone};
use crate::{Colour, Engine, Limits, Line, Point, Position, Report, Score};

/// How many fifth moves are ranked.
pub const FIFTHS: usize = 10;
/// A fifth move is sound if it leaves Black this score, which is 40%.
const SOUND: i32 = -81;
/// Where a fourth move may go anywhere, those outside this square are tried only near a stone.
const USUAL_FOURTHS: Zone = Zone::Inside(7);
const NEAR: usize = 2;
/// Each round gets this fraction of what is left, and of the depth.
const ROUNDS: [(usize, u32); 3] = [(16, 3), (4, 2), (1, 1)];

/// One of the two lists is empty.
#[derive(Clone, Debug, Default)]
pub struct Preparation {
    /// Those with the fewest sound fifth moves first.
    pub fourths: Vec<Fourth>,
    /// The best first.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug)]
pub struct Fourth {
    pub point: Point,
    pub depth: u32,
    /// Black's best, of which no two are symmetric.
    pub fifths: Vec<Line>,
    /// How many of them are sound.
    pub sound: usize,
    /// In Taraguchi-10, Black's swap or ten offers. In Soosorv-8 and Yamaguchi, the number of offers
    /// that makes the game most even. RIF has no choice.
    pub choice: Option<Action>,
    /// The fifth move that then stays on the board, with its score for Black.
    pub kept: Line,
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// The colour that is taken, or none for two more stones.
    pub colour: Option<Colour>,
    /// For the player who chooses.
    pub score: Score,
    /// The stones to add, or else the expected moves.
    pub moves: Vec<Point>,
}

/// Whether a fifth move is one that Black can live with.
pub fn is_sound(fifth: &Line) -> bool {
    fifth.score.points() >= SOUND
}

/// Prepares a position of three or four stones under a rule with offers, or one at which a swap
/// rule has its choice. `advise` says what is known of a position already.
pub fn prepare(
    engine: &mut Engine,
    opening_rule: OpeningRule,
    position: &Position,
    limits: &Limits,
    advise: &mut dyn FnMut(&Position) -> Result<Advice>,
    progress: &mut dyn FnMut(&Preparation),
) -> Result<Preparation> {
    let (stages, title) = (opening_rule.stages(position)?, opening_rule.title());
    let mut budget = Budget::new(engine, limits);
    let offers = stages.last().and_then(|stage| match stage.aim {
        Aim::Offers { least, most } => Some(least..=most),
        _ => None,
    });
    let (start, points) = match (opening_rule, position.moves(), &offers) {
        (OpeningRule::Swap2, stones @ ([_, _, _] | [_, _, _, _, _]), _)
        | (OpeningRule::Swap1, stones @ [_], _) => {
            let choices = choices(&mut budget, position, stones.len() == 3, &advise(position)?);
            return Ok(Preparation {
                choices: choices.context("the board is full")?,
                fourths: Vec::new(),
            });
        }
        (_, [_, _, _], Some(_)) => (position.clone(), fourth_moves(position, stages[3].zone)),
        (_, &[.., last], Some(_)) if position.moves().len() == 4 => {
            let mut start = position.clone();
            start.take_back(last)?;
            (start, vec![last])
        }
        (.., Some(_)) => bail!("{title} is prepared after three or four stones"),
        (OpeningRule::Swap2, ..) => bail!("{title} is prepared after three or five stones"),
        (OpeningRule::Swap1, ..) => bail!("{title} is prepared after one stone"),
        _ => bail!("{title} has no swap and no offers to prepare"),
    };

    let mut preparation = Preparation::default();
    for (round, (parts, steps)) in ROUNDS.into_iter().enumerate() {
        for (done, &point) in points.iter().enumerate() {
            if round > 0 && budget.is_spent() {
                break;
            }
            let position = after(&start, &[point]);
            let advice = advise(&position)?;
            let excluded = symmetric_moves(&position, &advice.refuted());
            let share = Share { parts: parts * points.len() - done, steps };
            let report = budget.search_lines(&position, FIFTHS, excluded.clone(), share);
            let report = advice.revise(&report.context("the board is full")?, FIFTHS, &excluded);
            preparation.add(fourth(opening_rule, point, report, offers.clone().unwrap_or(1..=1)));
            progress(&preparation);
        }
    }
    Ok(preparation)
}

impl Preparation {
    /// A search that was cut short does not replace a better one.
    fn add(&mut self, new: Fourth) {
        let effort = |fourth: &Fourth| (fourth.fifths.len(), fourth.depth);
        match self.fourths.iter_mut().find(|old| old.point == new.point) {
            Some(old) if effort(old) > effort(&new) => {}
            Some(old) => *old = new,
            None => self.fourths.push(new),
        }
        self.fourths.sort_by_key(|it| (it.sound, it.kept.score, it.point));
    }
}

fn fourth_moves(position: &Position, zone: Zone) -> Vec<Point> {
    let (size, mut points) = (position.size(), Vec::from_iter(position.empty_points()));
    let is_near =
        |point: Point| position.moves().iter().any(|&stone| stone.distance(point) <= NEAR);
    points
        .retain(|&at| zone.contains(at, size) && (USUAL_FOURTHS.contains(at, size) || is_near(at)));
    let symmetric = symmetric_moves(position, &[]);
    points.retain(|point| !symmetric.contains(point));
    points
}

fn fourth(
    opening_rule: OpeningRule,
    point: Point,
    Report { depth, lines: fifths, .. }: Report,
    offers: RangeInclusive<usize>,
) -> Fourth {
    let last_of = |count: usize| as_last_offer(&fifths[count.min(fifths.len()) - 1], count);
    let imbalance = |line: &Line| line.score.points().abs();
    let most = *offers.end();
    let (choice, kept) = match opening_rule {
        OpeningRule::Rif => (None, last_of(most)),
        OpeningRule::Taraguchi10
            if fifths.len() >= most && last_of(most).score.points() > PREPARATION =>
        {
            (Some(Action::Count(most)), last_of(most))
        }
        // Whoever places the fifth stone leaves the choice of colours to the other.
        OpeningRule::Taraguchi10 => (
            Some(Action::Swap),
            fifths.iter().min_by_key(|it| imbalance(it)).unwrap_or(&fifths[0]).clone(),
        ),
        _ => {
            let count = offers.min_by_key(|&count| imbalance(&last_of(count))).unwrap_or(most);
            (Some(Action::Count(count)), last_of(count))
        }
    };
    Fourth {
        point,
        depth,
        sound: fifths.iter().filter(|it| is_sound(it)).count(),
        choice,
        kept,
        fifths,
    }
}

/// To add two stones is to make the position as even as can be, and concede what is left.
fn choices(
    budget: &mut Budget,
    position: &Position,
    may_add: bool,
    advice: &Advice,
) -> Option<Vec<Choice>> {
    let share = if may_add { Share { parts: 2, steps: 1 } } else { Share::ALL };
    let report = budget.search_lines(position, 1, advice.refuted(), share)?;
    let Line { score, moves } = advice.revise(&report, 1, &[]).lines.swap_remove(0);
    let mover = position.mover();
    let mut choices = vec![
        Choice { colour: Some(mover), score, moves: moves.clone() },
        Choice { colour: Some(!mover), score: -score, moves },
    ];
    if may_add && let Some(mut added) = balance::two_moves(budget, position, 0) {
        let Line { score, mut moves } = added.lines.swap_remove(0);
        moves.truncate(2);
        choices.push(Choice { colour: None, score: score.min(-score), moves });
    }
    choices.sort_by_key(|choice| -choice.score);
    Some(choices)
}
