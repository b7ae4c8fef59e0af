//! The textbook searches, kept to learn from and to test the real search against.
//!
//! Both find the same value. Alpha-beta gets there without visiting moves that cannot change it.

use anyhow::{Result, ensure};

use super::Score;
use super::alpha_beta::{verdict, without_moves};
use super::root::Root;
use super::stack::SearchStack;
use crate::engine::eval::patterns::{PatternWeights, Patterns};
use crate::engine::simd::Portable;
use crate::game::{Board, Point, Position, Threat};

/// A game that can be walked through, one move at a time.
trait GameTree {
    type Move: Copy;
    type Value: Copy + Ord;
    const LOWEST: Self::Value;
    const HIGHEST: Self::Value;

    /// The moves from here. A leaf has none.
    fn moves(&mut self) -> Vec<Self::Move>;
    /// What a leaf is worth to the maximiser.
    fn value(&mut self) -> Self::Value;
    fn play(&mut self, step: Self::Move);
    fn undo(&mut self);
}

fn plain_minimax<T: GameTree>(tree: &mut T, maximising: bool, nodes: &mut u64) -> T::Value {
    *nodes += 1;
    let moves = tree.moves();
    if moves.is_empty() {
        return tree.value();
    }
    let mut best = if maximising { T::LOWEST } else { T::HIGHEST };
    for step in moves {
        tree.play(step);
        let value = plain_minimax(tree, !maximising, nodes);
        tree.undo();
        best = if maximising { best.max(value) } else { best.min(value) };
    }
    best
}

/// The maximiser is already sure of `alpha`, and the minimiser of `beta`.
fn plain_alpha_beta<T: GameTree>(
    tree: &mut T,
    maximising: bool,
    (mut alpha, mut beta): (T::Value, T::Value),
    nodes: &mut u64,
) -> T::Value {
    *nodes += 1;
    let moves = tree.moves();
    if moves.is_empty() {
        return tree.value();
    }
    for step in moves {
        tree.play(step);
        let value = plain_alpha_beta(tree, !maximising, (alpha, beta), nodes);
        tree.undo();
        if maximising {
            alpha = alpha.max(value);
        } else {
            beta = beta.min(value);
        }
        // One side has a better choice higher up, so the game will never come here.
        if alpha >= beta {
            break;
        }
    }
    if maximising { alpha } else { beta }
}

/// What a reference search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The best move; of equals, the first row by row.
    pub best_move: Point,
    /// Its worth to the mover.
    pub score: Score,
    /// The number of positions visited below the root.
    pub nodes: u64,
}

/// Plain minimax to this depth. Fails if the mover has no legal move.
///
/// Each ply multiplies the time by about a hundred.
pub fn minimax(position: &Position, depth: u32) -> Result<Outcome> {
    best_move(position, depth, |tree, _, nodes| plain_minimax(tree, false, nodes))
}

/// Plain alpha-beta to this depth. Fails if the mover has no legal move.
pub fn alpha_beta(position: &Position, depth: u32) -> Result<Outcome> {
    best_move(position, depth, |tree, alpha, nodes| {
        plain_alpha_beta(tree, false, (alpha, Score::INFINITE), nodes)
    })
}

/// Gomoku with the real search's moves and leaves, and the pattern evaluation.
struct Gomoku {
    stack: SearchStack<Patterns<'static>, Portable>,
    /// The depth that was left at each ply so far. As in the real search, a block costs none.
    depths: Vec<u32>,
}

impl Gomoku {
    fn faces_four(&self) -> bool {
        self.stack.board.strongest(!self.stack.board.mover()) == Threat::Five
    }

    fn depth(&self) -> u32 {
        self.depths[self.depths.len() - 1]
    }

    fn value_to_mover(&mut self) -> Score {
        let ply = self.stack.board.ply();
        if let Some(score) = verdict(&mut self.stack.board) {
            score
        } else if self.faces_four() {
            Score::loss_in(ply + 2)
        } else if self.depth() > 0 {
            let danger = self.stack.board.defences().map(|(danger, _)| danger);
            without_moves(&mut self.stack.board, danger)
        } else if let Some(win) = self.stack.quiescence() {
            Score::win_in(ply + win.plies)
        } else {
            self.stack.evaluate().score
        }
    }
}

impl GameTree for Gomoku {
    type Move = Point;
    type Value = Score;
    const LOWEST: Score = Score::NEGATIVE_INFINITE;
    const HIGHEST: Score = Score::INFINITE;

    fn moves(&mut self) -> Vec<Point> {
        let (faces_four, depth) = (self.faces_four(), self.depth());
        let board = &mut self.stack.board;
        let mut moves: Vec<Point> = if verdict(board).is_some() {
            Vec::new()
        } else if faces_four {
            board.blocks().into_iter().flatten().collect()
        } else if depth == 0 {
            Vec::new()
        } else {
            board.likely_moves().iter().collect()
        };
        moves.retain(|&point| !board.is_foul(point, board.mover()));
        moves
    }

    fn value(&mut self) -> Score {
        let value = self.value_to_mover();
        if self.stack.board.ply().is_multiple_of(2) { value } else { -value }
    }

    fn play(&mut self, point: Point) {
        let is_free = self.faces_four() && self.stack.board.ply() > 0;
        self.depths.push(self.depth() - u32::from(!is_free));
        self.stack.board.play(point);
    }

    fn undo(&mut self) {
        self.depths.pop();
        self.stack.board.undo();
    }
}

/// Tries each root move with `search`, which is told the best score so far.
fn best_move(
    position: &Position,
    depth: u32,
    search: impl Fn(&mut Gomoku, Score, &mut u64) -> Score,
) -> Result<Outcome> {
    ensure!(depth > 0, "the depth must be at least 1");
    let mut board = Board::new(position);
    let moves = Root::new(&mut board, &[]).sensible_moves();
    let evaluator = Patterns::new(PatternWeights::built_in(), &board);
    let stack = SearchStack::new(board.clone(), evaluator, Portable, false);
    let mut tree = Gomoku { stack, depths: vec![depth] };

    ensure!(!moves.is_empty(), "the mover has no legal move");
    let mut best = Outcome { best_move: Point::default(), score: Gomoku::LOWEST, nodes: 0 };
    for point in moves.iter() {
        let mut score = Score::win_in(1);
        if board.threat(point, board.mover()) != Threat::Five {
            tree.play(point);
            score = search(&mut tree, best.score, &mut best.nodes);
            tree.undo();
        }
        if score > best.score {
            (best.best_move, best.score) = (point, score);
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone)]
    enum Branch {
        Leaf(i64),
        Fork(Vec<Branch>),
    }

    macro_rules! tree {
        ([$($child:tt),*]) => { Branch::Fork(vec![$(tree!($child)),*]) };
        (($value:expr)) => { Branch::Leaf($value) };
        ($value:literal) => { Branch::Leaf($value) };
    }

    impl Branch {
        fn children(&self) -> &[Self] {
            if let Self::Fork(children) = self { children } else { &[] }
        }

        fn reversed(&self) -> Self {
            match self {
                Self::Leaf(_) => self.clone(),
                Self::Fork(children) => {
                    Self::Fork(children.iter().rev().map(Self::reversed).collect())
                }
            }
        }
    }

    /// The path from the root.
    impl GameTree for Vec<&Branch> {
        type Move = usize;
        type Value = i64;
        const LOWEST: i64 = i64::MIN;
        const HIGHEST: i64 = i64::MAX;

        fn moves(&mut self) -> Vec<usize> {
            (0..self.last().unwrap().children().len()).collect()
        }

        fn value(&mut self) -> i64 {
            let Some(&&Branch::Leaf(value)) = self.last() else { panic!("not a leaf") };
            value
        }

        fn play(&mut self, child: usize) {
            self.push(&self.last().unwrap().children()[child]);
        }

        fn undo(&mut self) {
            self.pop();
        }
    }

    #[test]
    fn pruning_depends_on_the_order_but_the_value_does_not() {
        const INF: i64 = 1_000_000;
        let tree = tree!([[[[10, (INF)], [5]], [[(-10)]]], [[[7, 5], [(-INF)]], [[(-7), (-5)]]]]);
        for (tree, pruned_nodes) in [(&tree, 22), (&tree.reversed(), 16)] {
            let (mut all, mut pruned) = (0, 0);
            assert_eq!(plain_minimax(&mut vec![tree], true, &mut all), -7);
            assert_eq!(
                plain_alpha_beta(&mut vec![tree], true, (i64::MIN, i64::MAX), &mut pruned),
                -7
            );
            assert_eq!((all, pruned), (22, pruned_nodes));
        }
    }
}
