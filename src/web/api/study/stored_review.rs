//! A review as a study's file holds it, and the file that a long review resumes from.
//!
//! Scores are numbers, and rows count from the top.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::game::opening_rules::{Action, Player, Task};
use crate::record::{NodeId, Record, Turn};
use crate::review::{
    Alternative, Decision, Judgement, Label, LosingMove, Review, ReviewedMove, unjudged,
};
use crate::web::api::failure;
use crate::web::api::names::Seat;
use crate::{Colour, Line, Point, Rows, Score};

/// What a review has found, without what its record tells.
#[derive(Deserialize, Serialize)]
pub struct StoredReview {
    /// Those that have been judged.
    moves: Vec<StoredMove>,
    decisions: Vec<StoredDecision>,
}

#[derive(Deserialize, Serialize)]
struct StoredMove {
    number: usize,
    best: StoredLine,
    after: i16,
    label: Option<String>,
    loses: bool,
    proof: Option<StoredLine>,
}

/// Its score, its first move and the others.
#[derive(Deserialize, Serialize)]
struct StoredLine(i16, Point, Vec<Point>);

#[derive(Deserialize, Serialize)]
struct StoredDecision {
    #[serde(with = "Seat")]
    player: Player,
    number: usize,
    label: Option<String>,
    played: StoredAlternative,
    best: StoredAlternative,
}

#[derive(Deserialize, Serialize)]
struct StoredAlternative {
    task: StoredTask,
    actions: (Action, Vec<Action>),
    colour: Colour,
    score: i16,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StoredTask {
    Choose,
    Offer,
    Pick,
}

impl StoredReview {
    /// Its judgements and decisions.
    pub fn of(review: &Review) -> Self {
        let judged = |(index, reviewed): (usize, &ReviewedMove)| {
            let judgement = reviewed.judgement.as_ref()?;
            let losing = review.losing_move.as_ref().filter(|losing| losing.index == index);
            Some(StoredMove {
                number: reviewed.number,
                best: StoredLine::of(&judgement.best)?,
                after: judgement.after.pack(0),
                label: judgement.label.map(|label| label.to_string()),
                loses: losing.is_some(),
                proof: losing.and_then(|losing| StoredLine::of(losing.proof.as_ref()?)),
            })
        };
        let decided = |decision: &Decision| StoredDecision {
            player: decision.player,
            number: decision.number,
            label: decision.label.map(|label| label.to_string()),
            played: StoredAlternative::of(&decision.played),
            best: StoredAlternative::of(&decision.best),
        };
        let moves = review.moves.iter().enumerate().filter_map(judged).collect();
        Self { moves, decisions: review.decisions.iter().map(decided).collect() }
    }

    /// The review of this line. Its first move to judge, and the draw that cut it short, are as
    /// [`review_line`](crate::review::review_line) had them.
    pub fn restore(
        self,
        (record, line): (&Record, &[NodeId]),
        from: Option<usize>,
        draw_after: Option<usize>,
    ) -> Result<Review> {
        let mut turns = record.turns(line, Rows::Top)?;
        turns.retain(|turn| draw_after.is_none_or(|draw| turn.position.moves().len() < draw));
        let first = from.unwrap_or(record.extract(line).opening_moves() + 1);
        let mut review = unjudged(record.header.playing_rule()?, &turns, first);
        let Review { moves, losing_move, .. } = &mut review;
        for stored in self.moves {
            let index = moves.iter().position(|reviewed| reviewed.number == stored.number);
            let (index, best) =
                (index.with_context(failure::damaged_study)?, stored.best.restore());
            if stored.loses {
                let (Turn { mut position, played, .. }, instead) =
                    (turns[index].clone(), best.clone());
                played.point.map(|point| position.play(point)).transpose()?;
                position.set_mover(!played.colour);
                let proof = stored.proof.map(StoredLine::restore);
                *losing_move = Some(LosingMove { index, position, proof, instead });
            }
            let after = Score::unpack(stored.after, 0);
            moves[index].judgement = Some(Judgement { best, after, label: label(stored.label) });
        }
        let decision = |stored: StoredDecision| Decision {
            player: stored.player,
            number: stored.number,
            label: label(stored.label),
            played: stored.played.restore(),
            best: stored.best.restore(),
        };
        review.decisions = self.decisions.into_iter().map(decision).collect();
        Ok(review)
    }
}

fn label(name: Option<String>) -> Option<Label> {
    Label::ALL.into_iter().find(|label| Some(label.to_string()) == name)
}

impl StoredLine {
    fn of(line: &Line) -> Option<Self> {
        let (&first, rest) = line.moves.split_first()?;
        Some(Self(line.score.pack(0), first, rest.into()))
    }

    fn restore(self) -> Line {
        Line { score: Score::unpack(self.0, 0), moves: [vec![self.1], self.2].concat() }
    }
}

impl StoredAlternative {
    fn of(Alternative { task, actions, colour, score }: &Alternative) -> Self {
        let task = match task {
            Task::Offer { .. } => StoredTask::Offer,
            Task::Pick => StoredTask::Pick,
            _ => StoredTask::Choose,
        };
        let actions = (actions[0], actions[1..].into());
        Self { task, actions, colour: *colour, score: score.pack(0) }
    }

    fn restore(self) -> Alternative {
        let actions = [vec![self.actions.0], self.actions.1].concat();
        let task = match self.task {
            StoredTask::Choose => Task::Choose { or: None },
            StoredTask::Offer => Task::Offer { left: actions.len() },
            StoredTask::Pick => Task::Pick,
        };
        Alternative { task, actions, colour: self.colour, score: Score::unpack(self.score, 0) }
    }
}
