//! How hard a puzzle is for a person.

use std::ops::RangeInclusive;

use super::ask::has_four;
use super::judge::Win;
use crate::Position;

/// From the easiest to the hardest.
pub const GRADES: RangeInclusive<u8> = 1..=5;
/// The most work of each grade but the last.
const WORK: [usize; 4] = [4, 6, 9, 13];

/// The work of a win is its number of moves. A move that is no four counts twice, since it leaves
/// the defender a choice. A defence is as hard as the win that refutes the best wrong move.
pub(super) fn of_win(position: &Position, win: &Win) -> u8 {
    let (winner, mut position, mut work) = (position.mover(), position.clone(), win.moves());
    // The last move is the five or the foul.
    for &point in &win.line[..win.line.len() - 1] {
        position.play(point).expect("a proof's line can be played");
        work += usize::from(position.mover() != winner && !has_four(&position, winner));
    }
    GRADES.start() + WORK.iter().filter(|&&most| work > most).count() as u8
}
