//! Users keep weights files, so each byte of a released version must keep its meaning. These files
//! are made here, which leaves the shipped weights free to change.

use super::Evaluator;
use super::nnue::{Network, NetworkWeights};
use super::patterns::{PatternWeights, Patterns};
use super::weights_file::checksum;
use crate::engine::simd::Portable;
use crate::game::testing::points;
use crate::game::{Board, Position, Rule, Size};
use crate::random::Random;

fn file(magic: &[u8; 8], version: u32, bytes: usize, words: usize, most: i64) -> Vec<u8> {
    let mut random = Random::new(1);
    let mut weights: Vec<_> = (0..bytes).map(|_| random.between(-20, 24) as u8).collect();
    weights.extend((0..words).flat_map(|_| (random.between(-most, most) as i16).to_le_bytes()));
    [&magic[..], &version.to_le_bytes(), &checksum(&weights).to_le_bytes(), &weights].concat()
}

pub(crate) fn network_of_version_1() -> Vec<u8> {
    file(b"WUZINETW", 1, (44_286 + 30_600) * 32, 6 * 195 * 32, 200)
}

/// A checksum of all that the evaluator says along one game, under each rule and on two boards.
fn signature<E: Evaluator>(new_evaluator: impl Fn(&Board) -> E) -> u64 {
    let game = points("h8i9j8g8i7g9j9j7k9l10h6g5h7h9i8g6g7e9f9l8i5j4j6h4k5l4k6g4a1o15");
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroSix];
    let mut said = Vec::new();
    for (rule, side) in rules.into_iter().flat_map(|rule| [(rule, 15), (rule, 20)]) {
        for stones in 1..=game.len() {
            let size = Size::square(side).unwrap();
            let position = Position::from_moves(rule, size, &game[..stones]).unwrap();
            let (board, moves) = (Board::new(&position), Vec::from_iter(position.empty_points()));
            let (mut evaluator, mut logits) = (new_evaluator(&board), vec![0; moves.len()]);
            evaluator.policy(Portable, &board, &moves, &mut logits);
            let evaluation = evaluator.evaluate(Portable, &board);
            logits.extend([evaluation.score.points(), evaluation.uncertainty.into()]);
            said.extend(logits.into_iter().flat_map(i32::to_le_bytes));
        }
    }
    checksum(&said)
}

#[test]
fn a_network_of_version_1_keeps_its_meaning() {
    let weights = NetworkWeights::read(&network_of_version_1()).unwrap();
    assert_eq!(signature(|board| Network::new(&weights, board)), 0x571a_72c4_5bd3_77a6);
}

#[test]
fn a_network_of_version_2_keeps_its_meaning() {
    // Larger random weights would overflow the sums of bytes, as trained ones do not.
    let file = file(b"WUZINETW", 2, (44_286 + 30_600) * 32, 6 * 613 * 32, 30);
    let weights = NetworkWeights::read(&file).unwrap();
    assert_eq!(signature(|board| Network::new(&weights, board)), 0x74c8_f1aa_4927_22ec);
}

#[test]
fn a_network_of_version_3_states_its_sizes_and_grows_from_them() {
    let old = file(b"WUZINETW", 2, (44_286 + 30_600) * 32, 6 * 613 * 32, 30);
    let with_sizes = |sizes: [u8; 5], rows: &[u8]| {
        let weights = [&sizes, rows].concat();
        [&b"WUZINETW\x03\0\0\0"[..], &checksum(&weights).to_le_bytes(), &weights].concat()
    };
    let weights = NetworkWeights::read(&with_sizes([1, 1, 0, 2, 1], &old[20..])).unwrap();
    assert_eq!(signature(|board| Network::new(&weights, board)), 0x74c8_f1aa_4927_22ec);

    // Each part of the first layer has 113 rows, and gives the second layer 32.
    let zeros = |first: usize| vec![0; (44_286 + 30_600 + 2 * 6 * (323 + 145 * first)) * 32];
    assert!(NetworkWeights::read(&with_sizes([1, 1, 0, 1, 1], &zeros(1))).is_ok());
    let error = NetworkWeights::read(&with_sizes([1, 1, 0, 9, 1], &zeros(9))).err().unwrap();
    assert!(error.to_string().contains("larger than the one"), "{error}");
}

#[test]
fn patterns_of_version_1_keep_their_meaning() {
    let weights = PatternWeights::read(&file(b"WUZIPATT", 1, 0, 125_445, 200)).unwrap();
    assert_eq!(signature(|board| Patterns::new(&weights, board)), 0x5639_f884_16fb_6072);
}
