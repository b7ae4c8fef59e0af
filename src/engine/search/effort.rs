//! Where the nodes of a search went.

use crate::game::{CELLS, Point};

/// The nodes spent on each root move. A rival that is hard to refute takes many.
pub(super) struct Effort {
    by_move: [u64; CELLS],
    /// The thread's count of nodes when the next move's search began.
    counted: u64,
}

impl Effort {
    pub const NONE: Self = Self { by_move: [0; _], counted: 0 };

    /// Leaves out the nodes since the last move, which belong to none.
    pub fn skip_to(&mut self, nodes: u64) {
        self.counted = nodes;
    }

    /// Charges a move with the nodes since the last.
    pub fn charge(&mut self, point: Point, nodes: u64) {
        self.by_move[point.index()] += nodes - self.counted;
        self.counted = nodes;
    }

    pub fn percent_on(&self, point: Point) -> u32 {
        (self.by_move[point.index()] * 100 / self.by_move.iter().sum::<u64>().max(1)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::points;

    #[test]
    fn a_share_spans_iterations_and_leaves_out_what_lies_between() {
        let (mut effort, moves) = (Effort::NONE, points("h8i9"));
        assert_eq!(effort.percent_on(moves[0]), 0);

        effort.charge(moves[0], 10);
        effort.charge(moves[1], 30);
        effort.skip_to(1000);
        effort.charge(moves[0], 1050);
        assert_eq!([effort.percent_on(moves[0]), effort.percent_on(moves[1])], [75, 25]);
    }
}
