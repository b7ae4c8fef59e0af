//! Judging a game's positions, from the last to the first.
//!
//! The move that was played is worth what the next position is, which is known already. So each
//! search leaves that move out, and looks only for the best alternative.

use anyhow::Result;

use super::budget::Budget;
use super::decisions;
use super::label::Label;
use super::report::{Judgement, LosingMove, Review, ReviewedMove};
use crate::engine::solver::Question;
use crate::engine::time::Instant;
use crate::game::opening_rules::Name;
use crate::record::{NodeId, Record, Turn};
use crate::referee::{Verdict, judge, judge_for};
use crate::{Ending, Engine, Game, Limits, Line, Point, Position, Rows, Rule, Score};

/// The solver is asked about a position whose win rate is this near to 0 or to 1.
const LOPSIDED: f64 = 0.2;
/// It is also asked where so few points are left that black may have only fouls to play.
const LAST_POINTS: usize = 12;
/// In moves' worth: for a second search where a move seems to be a fault,
const SECOND_LOOK: f64 = 1.0;
/// for each search for a move that holds, where the game seems to be lost,
const HOLD: f64 = 3.0;
/// and for proving that there is none.
const LOSS: f64 = 12.0;
/// At most this many moves that seem to hold are refuted one by one.
const MAX_REFUTED: usize = 6;

/// Reviews a game, and shows `progress` the review so far after each move.
///
/// `turn_time` and `nodes` are limits for each move on average, as the moves where the game turned
/// get more than the others. After a `stop`, the review holds the later moves only. The game is
/// drawn only by `draw_after`, or on a full board, and moves after that are left out.
pub fn review(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    mut progress: impl FnMut(&Review),
) -> Review {
    let mut earlier = game.clone();
    let take_back = || {
        let played = earlier.undo()?;
        Some(Turn {
            position: earlier.position().clone(),
            played,
            number: earlier.moves().len() + 1,
        })
    };
    let mut turns: Vec<_> = std::iter::from_fn(take_back).collect();
    turns.reverse();
    review_turns(engine, game.position().rule(), turns, 1, limits, &mut progress)
}

/// Reviews a line of a record as [`review`] does a game, with what the record knows.
///
/// Moves keep the record's numbers, and a foul ends the game. The first to be judged is move
/// `from`, or else the first after [the opening](Record::opening_moves), whose rule's decisions are
/// then judged too. Unless the limits say otherwise, the record says when the game is drawn. Fails
/// as [`Record::replay`] does.
pub fn review_line(
    engine: &mut Engine,
    (record, line): (&Record, &[NodeId]),
    rows: Rows,
    from: Option<usize>,
    limits: &Limits,
    mut progress: impl FnMut(&Review),
) -> Result<Review> {
    let (turns, game) = (record.turns(line, rows)?, record.extract(line));
    let limits =
        Limits { draw_after: limits.draw_after.or(record.header.draw_after), ..limits.clone() };
    let first = from.unwrap_or(game.opening_moves() + 1);
    let rule = record.header.playing_rule()?;
    let mut review = review_turns(engine, rule, turns, first, &limits, &mut progress);
    if let Some(opening) = game.opening().filter(|_| from.is_none() && !limits.stop.is_raised()) {
        review.decisions = decisions::judge(engine, &opening, &Budget::new(&limits, 0).limits(1.0));
    }
    Ok(review)
}

fn review_turns(
    engine: &mut Engine,
    rule: Rule,
    mut turns: Vec<Turn>,
    first: usize,
    limits: &Limits,
    progress: &mut dyn FnMut(&Review),
) -> Review {
    let draw = limits.draw_after.unwrap_or(usize::MAX);
    let limits = Limits { draw_after: Some(draw), ..limits.clone() };
    turns.truncate(turns.iter().take_while(|turn| turn.position.moves().len() < draw).count());
    let mut review = unjudged(rule, &turns, first);
    let judged = turns.iter().enumerate().filter(|(_, turn)| turn.number >= first);
    let budget = Budget::new(&limits, judged.clone().count());
    let mut reviewer = Reviewer { engine, budget, draw };

    // The best line in the next position, and whether all from there on is proved for one winner.
    let (mut next, mut is_decided) = (None, false);
    for (index, turn) in judged.rev() {
        let game = after(turn, draw);
        // Stones may have been set up or removed between two moves.
        let goes_on = turns.get(index + 1).is_some_and(|later| later.position == *game.position());
        let reply = next.take().filter(|_| goes_on).unwrap_or_else(|| {
            let line = reviewer.last_position(&game);
            is_decided = line.score.is_proof() && index + 1 == turns.len();
            line
        });
        let line = line_through(turn.played.point, &reply);
        let mut judgement = reviewer.judge(&turn.position, turn.played.point, line, is_decided);
        if reviewer.budget.is_stopped() {
            break;
        }
        if is_decided && judgement.after.is_loss() && !judgement.best.score.is_loss() {
            let losing = reviewer.losing_move(index, &game, reply, &judgement);
            // A win has one length in a review, which is that of the proof that it shows.
            if let Some(proof) = &losing.proof {
                judgement.after = line_through(None, proof).score;
            }
            review.losing_move = Some(losing);
        }
        is_decided &= review.losing_move.is_none() && judgement.best.score.is_proof();
        next = Some(judgement.best.clone());
        review.moves[index].judgement = Some(judgement);
        progress(&review);
    }
    review
}

/// A review in which no move has been judged yet, and `first` is the first that will be.
pub(crate) fn unjudged(rule: Rule, turns: &[Turn], first: usize) -> Review {
    let unjudged = |&Turn { ref position, played, number }: &Turn| {
        let is_foul = played.point.is_some_and(|point| judge(position, point) == Verdict::Foul);
        ReviewedMove { played, number, is_given: number < first, is_foul, judgement: None }
    };
    let from_the_start = turns.get(2).filter(|_| turns[0].position.moves().is_empty());
    let opening = from_the_start.and_then(|turn| Name::of(after(turn, usize::MAX).position()));
    let moves = turns.iter().map(unjudged).collect();
    Review { rule, moves, losing_move: None, opening, decisions: Vec::new() }
}

/// The game after a turn.
fn after(turn: &Turn, draw: usize) -> Game {
    let mut game = Game::from_position(turn.position.clone());
    game.set_draw_at(draw);
    let played = match turn.played.point {
        Some(point) => game.play(point).map(drop),
        None => game.pass(),
    };
    played.expect("the move has been replayed");
    game
}

/// The line of a move, from the best line after it. A pass has a score but no moves.
fn line_through(point: Option<Point>, next: &Line) -> Line {
    let score = match next.score.plies_to_five() {
        Some(plies) if next.score.is_win() => Score::loss_in(plies + 1),
        Some(plies) => Score::win_in(plies + 1),
        None => -next.score,
    };
    Line { score, moves: point.map_or(Vec::new(), |point| [&[point], &next.moves[..]].concat()) }
}

/// Whether the move makes five or stops one, which needs no praise.
fn is_obvious(position: &Position, point: Point) -> bool {
    [position.mover(), !position.mover()]
        .into_iter()
        .any(|colour| judge_for(position, point, colour) == Verdict::Five)
}

/// Whether this is an estimate that the solver may well turn into a proof.
fn is_lopsided(score: Score) -> bool {
    !score.is_proof() && !(LOPSIDED..1.0 - LOPSIDED).contains(&score.win_rate())
}

struct Reviewer<'a> {
    engine: &'a mut Engine,
    budget: Budget<'a>,
    /// The number of stones that draws.
    draw: usize,
}

impl Reviewer<'_> {
    /// Whether the solver may well know better than a search that gave this score.
    fn is_worth_solving(&self, position: &Position, score: Score) -> bool {
        let left = self.draw.min(position.size().area()) - position.moves().len();
        let may_run_out = position.rule() == Rule::Renju && left <= LAST_POINTS;
        is_lopsided(score) || (may_run_out && !score.is_proof())
    }

    /// The best line at the end of the record, which has no moves if the game is over.
    fn last_position(&mut self, game: &Game) -> Line {
        let score = match game.ending() {
            Some(Ending::Five(_)) => Score::loss_in(0),
            Some(Ending::Foul) => Score::win_in(1),
            Some(Ending::Draw) => Score::DRAW,
            None => {
                // A player who resigns has often seen a long way ahead.
                let (position, effort) = (game.position(), self.budget.spare(SECOND_LOOK));
                let line = self.search(position, &[], effort).expect("the board has room");
                return self.proved(position, line, self.budget.spare(LOSS));
            }
        };
        Line { score, moves: Vec::new() }
    }

    /// `played` is the line of the move that was played. `is_decided` if that is proved to the end.
    fn judge(
        &mut self,
        position: &Position,
        point: Option<Point>,
        played: Line,
        is_decided: bool,
    ) -> Judgement {
        self.budget.grant_first_look();
        let (after, excluded) = (played.score, Vec::from_iter(point));
        // Any gap between the centre and another first move is the search's own noise.
        if position.moves().is_empty() && point == Some(position.size().centre()) {
            return Judgement { best: played, after, label: None };
        }
        let mut other = self.search(position, &excluded, Budget::FIRST_LOOK * 2.0 / 3.0);
        if let Some(line) = other.take_if(|line| !after.is_win() && !line.score.is_proof()) {
            other = Some(if is_decided {
                self.look_for_a_hold(position, excluded, line)
            } else {
                self.look_again(position, &excluded, line, after)
            });
        }

        let surest = other.as_ref().map_or(after, |other| other.score.max(after));
        if !is_decided && self.is_worth_solving(position, surest) {
            match self.solve(position, Budget::FIRST_LOOK / 3.0) {
                // Such a proof covers the move that was played too.
                Some(best) if best.score.is_loss() || Some(best.moves[0]) == point => {
                    let after = if after.is_loss() { after.min(best.score) } else { best.score };
                    return Judgement { best, after, label: None };
                }
                win => other = win.or(other),
            }
        }

        let label = other.as_ref().and_then(|other| Label::of(after, other.score));
        let is_notable =
            |label: &Label| label.is_fault() || point.is_some_and(|at| !is_obvious(position, at));
        let best = other.filter(|other| other.score > after || point.is_none()).unwrap_or(played);
        Judgement { best, after, label: label.filter(is_notable) }
    }

    /// Makes surer of an alternative that seems much better than the move played.
    fn look_again(
        &mut self,
        position: &Position,
        excluded: &[Point],
        other: Line,
        played: Score,
    ) -> Line {
        let effort = self.budget.spare(SECOND_LOOK);
        let is_fault = Label::of(played, other.score).is_some_and(Label::is_fault);
        if is_fault && effort > Budget::FIRST_LOOK {
            return self.search(position, excluded, effort).unwrap_or(other);
        }
        other
    }

    /// The move played is lost for good, so it is the losing move unless all others lose too.
    fn look_for_a_hold(
        &mut self,
        position: &Position,
        mut refuted: Vec<Point>,
        mut other: Line,
    ) -> Line {
        other = self.proved(position, other, self.budget.spare(SECOND_LOOK));
        while !other.score.is_proof() && refuted.len() <= MAX_REFUTED {
            let effort = self.budget.spare(HOLD).max(Budget::FIRST_LOOK / 2.0);
            other = self.search(position, &refuted, effort).unwrap_or(other);
            other = self.proved(position, other, self.budget.spare(LOSS));
            if other.score.is_proof() {
                break;
            }
            let (point, mut next) = (other.moves[0], position.clone());
            next.play(point).expect("a search gives an empty point");
            match self.solve(&next, self.budget.spare(HOLD)) {
                Some(reply) if reply.score.is_loss() => return line_through(Some(point), &reply),
                Some(reply) => {
                    refuted.push(point);
                    let effort = Budget::FIRST_LOOK / 2.0;
                    let last = line_through(Some(point), &reply);
                    other = self.search(position, &refuted, effort).unwrap_or(last);
                }
                None => break,
            }
        }
        other
    }

    /// `game` stands after the move, and `next` is the opponent's win from there.
    fn losing_move(
        &mut self,
        index: usize,
        game: &Game,
        next: Line,
        judgement: &Judgement,
    ) -> LosingMove {
        let position = game.position().clone();
        // The line so far may follow the game's detours, or stop short of the five.
        let proof = (!next.moves.is_empty()).then(|| {
            let question = Question { shortest: true, ..Question::default() };
            self.ask(&position, &question, self.budget.spare(HOLD)).unwrap_or(next)
        });
        LosingMove { index, position, proof, instead: judgement.best.clone() }
    }

    /// The solver's line for the position, if that is worth looking for and it finds one.
    fn proved(&mut self, position: &Position, line: Line, effort: f64) -> Line {
        self.is_worth_solving(position, line.score)
            .then(|| self.solve(position, effort))
            .flatten()
            .unwrap_or(line)
    }

    /// The best line that starts with none of these moves, unless no other move is left.
    fn search(&mut self, position: &Position, excluded: &[Point], effort: f64) -> Option<Line> {
        let limits = Limits { excluded: excluded.to_vec(), ..self.budget.limits(effort) };
        let mut report = self.engine.think(position, &limits, |_| {})?;
        self.budget.charge(effort, report.nodes, report.elapsed);
        let line = report.lines.swap_remove(0);
        (!excluded.contains(&line.moves[0])).then_some(line)
    }

    fn solve(&mut self, position: &Position, effort: f64) -> Option<Line> {
        self.ask(position, &Question::default(), effort)
    }

    fn ask(&mut self, position: &Position, question: &Question, effort: f64) -> Option<Line> {
        let started = Instant::now();
        let solution = self.engine.solve(position, question, &self.budget.limits(effort));
        self.budget.charge(effort, solution.nodes, started.elapsed());
        Line::proved(&solution.answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_estimate_that_is_far_from_even_is_lopsided() {
        let estimates = [-400, -200, 200, 400].map(|points| is_lopsided(Score::estimate(points)));
        assert_eq!(estimates, [true, false, false, true]);
        assert!(!is_lopsided(Score::win_in(9)));
    }
}
