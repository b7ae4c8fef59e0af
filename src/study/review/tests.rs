use super::*;
use crate::game::testing::points;
use crate::record::Record;
use crate::{Engine, Game, Limits, Notation, Rows, Rule, Score, Size};

/// White ignores an open three with its third move.
const IGNORED_THREE: &str = "h8h9i8a1j8a15k8l8g8";

fn game(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(rule, Size::HOME);
    points(moves).into_iter().for_each(|point| _ = game.play(point).unwrap());
    game
}

fn limits() -> Limits {
    Limits { nodes: Some(4000), ..Limits::default() }
}

fn reviewed(rule: Rule, moves: &str) -> Review {
    review(&mut Engine::new(), &game(rule, moves), &limits(), |_| {})
}

fn judgement(review: &Review, number: usize) -> &Judgement {
    review.moves[number - 1].judgement.as_ref().unwrap()
}

/// Black has a four, which only e1 blocks.
const BLACK_FOUR: &str = "a1o1b1o3c1o5d1";

#[test]
fn a_four_that_is_ignored_is_the_losing_move() {
    for ending in ["", "e1"] {
        let review = reviewed(Rule::Freestyle, &format!("{BLACK_FOUR}h8{ending}"));
        let losing = review.losing_move.as_ref().unwrap();
        assert_eq!((losing.index, losing.instead.moves[0]), (7, points("e1")[0]));
        assert_eq!(losing.proof.as_ref().unwrap().moves, points("e1"));
        assert_eq!(judgement(&review, 8).label, Some(Label::Blunder));
    }
}

#[test]
fn a_loss_that_the_winner_lets_go_is_not_for_good() {
    let review = reviewed(Rule::Freestyle, &format!("{BLACK_FOUR}h8a15e1"));
    assert!(review.losing_move.is_none_or(|losing| losing.index > 7));
    let missed = review.moves[8].judgement.as_ref().unwrap();
    assert_eq!((missed.best.score, missed.best.moves[0]), (Score::win_in(1), points("e1")[0]));
    assert!(matches!(missed.label, Some(Label::MissedWin | Label::Blunder)));
}

#[test]
fn a_forced_block_and_the_moves_of_a_decided_game_have_no_fault() {
    assert_eq!(judgement(&reviewed(Rule::Freestyle, &format!("{BLACK_FOUR}e1")), 8).label, None);
    let review = reviewed(Rule::Freestyle, IGNORED_THREE);
    assert!(review.losing_move.as_ref().unwrap().index <= 5);
    for number in 7..=9 {
        let judgement = judgement(&review, number);
        assert!(judgement.after.is_proof() && judgement.label.is_none_or(|it| !it.is_fault()));
    }
}

#[test]
fn a_foul_loses_with_no_more_proof() {
    let review = reviewed(Rule::Renju, "f8a1g8a15h9o1h10o15h8");
    let losing = review.losing_move.unwrap();
    assert!(losing.index == 8 && losing.proof.is_none());
}

#[test]
fn a_stopped_review_keeps_the_later_moves() {
    let (limits, mut done) = (limits(), 0);
    let review = review(&mut Engine::new(), &game(Rule::Freestyle, IGNORED_THREE), &limits, |_| {
        done += 1;
        if done == 2 {
            limits.stop.raise();
        }
    });
    let judged = review.moves.iter().map(|reviewed| reviewed.judgement.is_some());
    assert!(judged.eq((1..=9).map(|number| number > 7)) && review.losing_move.is_none());
}

#[test]
fn a_five_after_the_draw_loses_nothing() {
    let limits = Limits { draw_after: Some(8), ..limits() };
    let game = game(Rule::Freestyle, &format!("{BLACK_FOUR}h8e1"));
    let review = review(&mut Engine::new(), &game, &limits, |_| {});
    assert!(review.moves.len() == 8 && review.losing_move.is_none());
}

#[test]
fn annotating_leaves_the_game_as_the_main_line() {
    for ending in ["", "e1"] {
        let game = game(Rule::Freestyle, &format!("{BLACK_FOUR}h8{ending}"));
        let mut record = Record::from_game(&game);
        let review = review(&mut Engine::new(), &game, &limits(), |_| {});
        annotate(&mut record, &review, Notation { rows: Rows::Bottom, size: Size::HOME });
        let line = record.main_line();
        assert_eq!(record.replay(&line, Rows::Top).unwrap().game.moves(), game.moves());
        let comment = &record.notes(line[8]).comment;
        assert!(comment.starts_with("Wuzi: blunder and the losing move. Before: "), "{comment}");
        assert!(comment.ends_with("After: Black wins in 1. Better is e15."), "{comment}");
        let kept = stored(&record, line[8]).unwrap();
        let (judgement, reviewed) = (kept.judgement, judgement(&review, 8));
        assert!(kept.loses && judgement.label == Some(Label::Blunder));
        assert_eq!((judgement.best.score, judgement.after), (reviewed.best.score, reviewed.after));
        let instead = record.children(line[7]).nth(1).unwrap();
        assert_eq!(record.played(instead).unwrap().point, Some(points("e1")[0]));
    }
}

#[test]
fn the_centre_is_the_best_first_move_and_a_win_has_one_length() {
    let review = reviewed(Rule::Renju, "h8i7j8g8i9a1j10a15g7f6k11");
    assert_eq!(judgement(&review, 1).best.moves[0], Size::HOME.centre());
    let losing = review.losing_move.as_ref().unwrap();
    let [_, after] = review.moves[losing.index].outlooks().unwrap();
    assert_eq!(after, outlook(losing.proof.as_ref().unwrap().score, losing.position.mover()));
}
