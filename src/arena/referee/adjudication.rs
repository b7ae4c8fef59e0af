//! Ending a game whose result is plain before it is played out.

use crate::arena::process::reply;
use crate::arena::store::conditions::{Adjudication, Streak};
use crate::arena::store::game_record::{AdjudicatedBy, Outcome, PlayedMove};
use crate::engine::solver::{Answer, Kind, Question};
use crate::{Colour, Engine, Limits, Position};

/// The result of a game that goes on in this position, if it can be called.
pub fn adjudicate(
    rules: &Adjudication,
    position: &Position,
    moves: &[PlayedMove],
    draw_after: usize,
) -> Option<(Outcome, AdjudicatedBy)> {
    let proved = rules.proof.and_then(|nodes| by_proof(position, nodes, draw_after));
    let proved = proved.map(|outcome| (outcome, AdjudicatedBy::Proof));
    proved.or_else(|| Some((by_scores(rules, moves)?, AdjudicatedBy::Scores)))
}

fn by_proof(position: &Position, nodes: u64, draw_after: usize) -> Option<Outcome> {
    let limits = Limits { nodes: Some(nodes), draw_after: Some(draw_after), ..Limits::default() };
    let question = Question { by: Kind::Threats, ..Question::default() };
    let solution = Engine::new().solve(position, &question, &limits);
    matches!(solution.answer, Answer::Win(_)).then(|| Outcome::win_for(position.mover()))
}

fn by_scores(rules: &Adjudication, moves: &[PlayedMove]) -> Option<Outcome> {
    if holds(rules.win, moves, |score, bound| score >= bound) {
        Some(Outcome::Black)
    } else if holds(rules.win, moves, |score, bound| score <= -bound) {
        Some(Outcome::White)
    } else {
        holds(rules.draw, moves, |score, bound| score.abs() <= bound).then_some(Outcome::Draw)
    }
}

/// `test` gets black's score and the bound. A move without a score breaks the streak.
fn holds(streak: Option<Streak>, moves: &[PlayedMove], test: fn(f64, f64) -> bool) -> bool {
    let Some(streak) = streak else { return false };
    let passes = |(index, played): (usize, &PlayedMove)| {
        let sign = [1.0, -1.0][Colour::BOTH[index % 2]];
        reply::points(&played.info.eval).is_some_and(|own| test(sign * own, streak.score.into()))
    };
    let length = 2 * usize::from(streak.moves);
    moves.len() >= length.max(streak.stones.into())
        && moves.iter().enumerate().rev().take(length).all(passes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::store::game_record::MoveInfo;

    /// The scores are each mover's own, black first, with `?` for none.
    fn ruling(scores: &str) -> Option<Outcome> {
        let played = |eval: &str| PlayedMove {
            point: Default::default(),
            info: MoveInfo { eval: eval.replace('?', ""), ..MoveInfo::default() },
        };
        let (win, draw) = ("500,2".parse().ok(), "10,1,6".parse().ok());
        by_scores(
            &Adjudication { win, draw, proof: None },
            &scores.split(' ').map(played).collect::<Vec<_>>(),
        )
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        assert_eq!(ruling("0 -500 600 -M4 +M3"), Some(Outcome::Black));
        assert_eq!(ruling("-900 900 -900 900"), Some(Outcome::White));
        for scores in ["900 -900 900", "900 -499 900 -900", "900 900 900 900", "900 ? 900 -900"] {
            assert_eq!(ruling(scores), None, "{scores}");
        }
    }

    #[test]
    fn a_draw_waits_for_its_stones() {
        assert_eq!(ruling("? ? ? 0 -10 3.5"), Some(Outcome::Draw));
        assert_eq!([ruling("0 0 0 0 0"), ruling("0 0 0 0 0 11")], [None, None]);
    }
}
