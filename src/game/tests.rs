//! The fast board against the slow referee, on seeded random positions under every rule.

use super::referee::{self, Verdict};
use super::testing::{after, crowded_position, points, position, wins_by_referee};
use super::*;
use crate::random::Random;

/// Calls `check` with this many positions for each rule, on boards with sides in this range.
fn for_positions(
    count: usize,
    sides: (i64, i64),
    fill: (i64, i64),
    mut check: impl FnMut(Position, &mut Random),
) {
    for &rule in Rule::ALL {
        let mut random = Random::new(rule.code().into());
        for _ in 0..count {
            let [width, height] = [(); 2].map(|()| random.between(sides.0, sides.1) as usize);
            let size = Size::new(width, height).unwrap();
            let stones = size.area() * random.between(fill.0, fill.1) as usize / 100;
            let position = crowded_position(rule, size, stones, &mut random);
            check(position, &mut random);
        }
    }
}

fn five_points(position: &Position, colour: Colour) -> Vec<Point> {
    let is_five = |&point: &Point| referee::judge_for(position, point, colour) == Verdict::Five;
    position.empty_points().filter(is_five).collect()
}

fn static_move(position: &Position) -> Option<Point> {
    Board::new(position).static_win().map(|win| win.point)
}

#[test]
fn fives_and_fouls_agree_with_the_referee() {
    let (mut fives, mut fouls) = (0, 0);
    for_positions(300, (5, 22), (10, 70), |mut position, random| {
        let spare: Vec<_> = position.empty_points().filter(|_| random.one_in(40)).collect();
        spare.into_iter().for_each(|point| position.place(point, Stone::Dead).unwrap());
        let mut board = Board::new(&position);
        for colour in Colour::BOTH {
            let expected = five_points(&position, colour);
            assert_eq!(Vec::from_iter(board.points_with(colour, Threat::Five).iter()), expected);
            assert_eq!(board.count(colour, Threat::Five), expected.len());
            fives += expected.len();
        }
        let found: Vec<_> =
            position.empty_points().filter(|&p| board.is_foul(p, Colour::Black)).collect();
        assert_eq!(found, referee::fouls(&position), "{:?}", position.moves());
        fouls += found.len();
    });
    assert!(fives > 1000 && fouls > 500, "only {fives} fives and {fouls} fouls were compared");
}

#[test]
fn a_four_is_a_move_that_leaves_a_five_point() {
    for_positions(30, (7, 11), (15, 40), |mut position, _| {
        let (board, us) = (Board::new(&position), position.mover());
        if board.strongest(us) == Threat::Five {
            return;
        }
        for point in board.empty_points().iter().filter(|&p| board.threat(p, us) != Threat::Foul) {
            let leaves_five = after(&mut position, point, |next| !five_points(next, us).is_empty());
            assert_eq!(board.threat(point, us) >= Threat::Four, leaves_five);
        }
    });
}

#[test]
fn playing_and_undoing_match_a_fresh_board() {
    for_positions(12, (5, 22), (20, 90), |game, _| {
        let mut position = Position::new(game.rule(), game.size());
        let mut board = Board::new(&position);
        let mut earlier = Vec::new();
        for &point in game.moves() {
            earlier.push(Board::new(&position));
            let key = board.key_after(point);
            board.play(point);
            position.play(point).unwrap();
            let fresh = Board::new(&position);
            assert!(board.has_same_points(&fresh));
            assert_eq!(board.key(), key);
            assert!(board.plies_left() == 0 || fresh.key() == key);
        }
        while let Some(fresh) = earlier.pop() {
            board.undo();
            assert!(board.has_same_points(&fresh));
        }
    });
}

#[test]
fn static_wins_beat_every_defence() {
    let mut slow_wins = [0; Rule::ALL.len()];
    for_positions(500, (7, 9), (12, 30), |mut position, _| {
        let seen = &mut slow_wins[position.rule() as usize];
        let Some(win) = Board::new(&position).static_win().filter(|_| *seen < 10) else { return };
        assert!(wins_by_referee(&mut position, win.plies, &mut static_move), "{:?}", position);
        *seen += usize::from(win.plies == 5);
    });
    assert_eq!(slow_wins, [10; Rule::ALL.len()]);
}

#[test]
fn every_move_left_out_of_a_defence_set_loses() {
    let mut seen = [[0; 2]; Rule::ALL.len()];
    for_positions(2500, (8, 12), (10, 30), |position, _| {
        let mut board = Board::new(&position);
        let us = board.mover();
        if board.strongest(!us) == Threat::Five || board.strongest(us) == Threat::Five {
            return;
        }
        let Some((danger, defences)) = board.defences() else { return };
        seen[position.rule() as usize][danger as usize] += 1;
        for point in (board.empty_points() - defences).iter() {
            if !board.is_foul(point, us) {
                board.play(point);
                // The test above shows that static wins are real.
                let loses = board.static_win().is_some_and(|win| win.plies < danger.plies());
                assert!(loses, "{point} saves {} {:?}", position.rule(), position.moves());
                board.undo();
            }
        }
    });
    assert!(seen.as_flattened().iter().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn the_blocks_of_a_four_are_exactly_the_moves_that_stop_it() {
    for_positions(150, (7, 10), (20, 50), |mut position, _| {
        let (board, them) = (Board::new(&position), !position.mover());
        if board.strongest(them) == Threat::Five {
            let stops = |&point: &Point| {
                after(&mut position, point, |next| five_points(next, them).is_empty())
            };
            let expected: Vec<_> = board.empty_points().iter().filter(stops).collect();
            assert_eq!(Vec::from_iter(board.blocks().into_iter().flatten()), expected);
        }
    });
}

#[test]
fn a_free_three_has_two_defences_and_a_broken_one_three() {
    for (moves, expected) in [("g8a1h8a5i8", "f8j8"), ("g8a1h8a5j8", "f8i8k8")] {
        let (danger, defences) = Board::new(&position(Rule::Freestyle, moves)).defences().unwrap();
        assert_eq!(
            (danger, Vec::from_iter(defences.iter())),
            (Danger::WinningFour, points(expected))
        );
    }
}

/// Each line holds a game, and then all of black's fouls as three independent judges list them.
#[test]
fn the_recorded_foul_lists_are_right() {
    let lists = include_str!("fouls.txt");
    assert_eq!(lists.lines().count(), 500);
    for line in lists.lines() {
        let (moves, fouls) = line.split_once(' ').unwrap();
        let (position, mut expected) =
            (position(Rule::Renju, moves), points(fouls.trim_matches('-')));
        expected.sort();
        let mut board = Board::new(&position);
        let found: Vec<_> =
            position.empty_points().filter(|&p| board.is_foul(p, Colour::Black)).collect();
        assert_eq!((&found, &referee::fouls(&position)), (&expected, &expected), "{moves}");
    }
}
