//! Scores in words, the same in every command.

use crate::engine::solver::Answer;
use crate::{Colour, Line, Score};

/// Who is ahead, given the mover's score: `Black 62%`, `even`, `White wins in 4` or `White has won`.
///
/// A win counts the winner's moves up to the five, also where the loser could foul before it.
pub fn outlook(score: Score, mover: Colour) -> String {
    let leader = title(if score > Score::DRAW { mover } else { !mover });
    match (score.plies_to_five(), percent(score.max(-score))) {
        (Some(0), _) => format!("{leader} has won"),
        (Some(plies), _) => format!("{leader} wins in {}", plies.div_ceil(2)),
        (None, 50) => "even".into(),
        (None, percent) => format!("{leader} {percent}%"),
    }
}

/// The [outlook] that the solver has proved, if that is a win or a loss.
pub fn proved_outlook(answer: &Answer, mover: Colour) -> Option<String> {
    Line::proved(answer).map(|line| outlook(line.score, mover))
}

/// A score for the mover alone, such as `62%`, `won` or `lost`.
pub fn describe(score: Score) -> String {
    match score.plies_to_five() {
        Some(_) if score.is_win() => "won".into(),
        Some(_) => "lost".into(),
        None => format!("{}%", percent(score)),
    }
}

/// An estimate is never 0 or 100.
fn percent(score: Score) -> u8 {
    (100.0 * score.win_rate()).round().clamp(1.0, 99.0) as u8
}

/// `Black` or `White`.
pub fn title(colour: Colour) -> &'static str {
    ["Black", "White"][colour]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leader_is_named_and_a_win_counts_the_winners_moves() {
        let scores = [Score::win_in(7), Score::loss_in(6), Score::loss_in(0), Score::DRAW];
        let expected = ["Black wins in 4", "White wins in 3", "White has won", "even"];
        assert_eq!(scores.map(|score| outlook(score, Colour::Black)), expected);
        let estimates = [100, -100, 2000].map(|it| outlook(Score::estimate(it), Colour::White));
        assert_eq!(estimates, ["White 62%", "Black 62%", "White 99%"]);
    }
}
