//! The network's shortcuts, against a fresh look at the board.

use super::*;
use crate::engine::simd::{Available, Portable, dispatch};
use crate::game::testing::crowded_position;
use crate::game::{Rule, Size, Symmetry};
use crate::random::Random;

type Outputs = (Evaluation, Vec<i32>);

fn outputs(
    network: &mut Network,
    set: impl InstructionSet,
    board: &Board,
    moves: &[Point],
) -> Outputs {
    let mut logits = vec![0; moves.len()];
    network.policy(set, board, moves, &mut logits);
    (network.evaluate(set, board), logits)
}

fn fresh_outputs(position: &Position, moves: &[Point]) -> Outputs {
    let board = Board::new(position);
    outputs(&mut Network::new(NetworkWeights::built_in(), &board), Portable, &board, moves)
}

#[test]
fn following_moves_and_undos_gives_the_same_as_a_fresh_look_on_every_instruction_set() {
    let mut random = Random::new(1);
    for (&rule, available) in Rule::ALL.iter().zip(Available::all().into_iter().cycle()) {
        let size = Size::new(13 + random.below(10), 13 + random.below(10)).unwrap();
        let mut position = crowded_position(rule, size, 12, &mut random);
        let mut board = Board::new(&position);
        let mut network = Network::new(NetworkWeights::built_in(), &board);
        for _ in 0..400 {
            if board.ply() > 0 && random.one_in(3) {
                position.take_back(board.recent_moves()[0]).unwrap();
                board.undo();
            } else {
                let moves: Vec<_> = board.candidates().iter().collect();
                let point = random.pick(&moves);
                position.play(point).unwrap();
                board.play(point);
            }
            // The search skips positions too.
            if random.one_in(3) {
                let moves: Vec<_> = position.empty_points().collect();
                let followed =
                    dispatch!(available, |set| outputs(&mut network, set, &board, &moves));
                assert_eq!(followed, fresh_outputs(&position, &moves));
            }
        }
    }
}

#[test]
fn all_eight_symmetries_evaluate_alike() {
    let mut random = Random::new(2);
    for &rule in Rule::ALL {
        let position = crowded_position(rule, Size::HOME, 21, &mut random);
        let moves: Vec<_> = position.empty_points().collect();
        let expected = fresh_outputs(&position, &moves);
        for symmetry in Symmetry::all(Size::HOME) {
            let image = |&point: &Point| symmetry.image(point, Size::HOME);
            let [stones, moves] =
                [position.moves(), &moves].map(|points| Vec::from_iter(points.iter().map(image)));
            let mirrored = Position::from_moves(rule, Size::HOME, &stones).unwrap();
            assert_eq!(fresh_outputs(&mirrored, &moves), expected);
        }
    }
}

#[test]
fn a_weight_that_could_overflow_is_refused() {
    let (gate, first) = (layout::HEAD.gates, layout::HEAD.first);
    for (rows, weight) in [(gate..gate + 1, 128), (first.part(0)..first.bias(0), -2047)] {
        let mut stored = file::read(file::BUILT_IN).unwrap();
        stored.heads[rows].iter_mut().for_each(|row| row[0] = weight);
        let error = NetworkWeights::read(&stored.write()).err().unwrap();
        assert!(error.to_string().contains("out of range"));
    }
}
