//! The principal-variation search.

use super::abdada::{Abdada, Deferred, MIN_SHARED_DEPTH};
use super::depth::Depth;
use super::node::{Node, NodeType, Window};
use super::picker::{Pick, Picker};
use super::quiescence::unevaluated;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, Score};
use crate::engine::eval::{Evaluation, Evaluator};
use crate::engine::simd::InstructionSet;
use crate::game::{Board, Danger, Point, PointSet, Threat};

/// The score of a position that needs no search.
#[inline(always)]
pub(super) fn verdict(board: &mut Board) -> Option<Score> {
    if let Some(win) = board.static_win() {
        return Some(Score::win_in(board.ply() + win.plies));
    }
    match board.plies_left() {
        0 => Some(Score::DRAW),
        1 => Some(without_moves(board, None)),
        _ => None,
    }
}

/// The score of a position with no move worth trying. A foul counts as a loss to the next move.
#[cold]
pub(super) fn without_moves(board: &mut Board, danger: Option<Danger>) -> Score {
    let plies = if board.has_only_fouls() { Some(2) } else { danger.map(Danger::plies) };
    plies.map_or(Score::DRAW, |plies| Score::loss_in(board.ply() + plies))
}

/// How many of the moves tried before a cut-off lose history for it.
const MAX_DEBITS: usize = 16;

impl<E: Evaluator, S: InstructionSet> Worker<'_, E, S> {
    /// The score of the position below the root, if it lies within the window; else a bound.
    #[inline(always)]
    pub(super) fn search(&mut self, window: Window, depth: Depth, node_type: NodeType) -> Score {
        self.stack.set.run(
            #[inline(always)]
            || self.search_node(window, depth, node_type),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, window: Window, depth: Depth, node_type: NodeType) -> Score {
        let ply = self.stack.board.ply();

        // 1. Positions that are decided, or that leave no choice.
        if let Some(score) = verdict(&mut self.stack.board) {
            return score;
        }
        if self.stop.must_stop(self.stack.nodes, &self.root) || ply + 1 >= MAX_PLY {
            return Score::DRAW;
        }
        if self.stack.board.strongest(!self.stack.board.mover()) == Threat::Five {
            return self.block_four(window, depth, node_type);
        }
        // No win from here is quicker than a winning four.
        if Score::win_in(ply + 3) <= window.alpha {
            return window.alpha;
        }

        // 2. What the table knows.
        let entry = self.table.probe(self.stack.board.key(), ply);
        if let Some(entry) =
            entry.filter(|entry| self.parameters.is_table_cutoff(entry, window, depth, node_type))
        {
            return entry.score;
        }
        let evaluation = match entry {
            Some(entry) => entry.evaluation,
            None => self.stack.evaluate(),
        };
        let corrections = &self.order.history.corrections;
        let corrected = corrections.correct(&self.stack.board, evaluation.score, &self.parameters);
        self.evaluations[ply] = corrected;
        if depth <= Depth::ZERO {
            return self.search_leaf(window, evaluation, corrected);
        }

        // 3. Positions so good or so bad that the evaluation or a VCF search will do.
        let defences = self.stack.board.defences();
        let mut node = Node {
            window,
            depth,
            node_type,
            danger: defences.map(|(danger, _)| danger),
            evaluation,
            estimate: entry.map_or(corrected, |entry| entry.estimate(corrected)),
            improving: ply < 2 || corrected > self.evaluations[ply - 2],
            may_extend: self.root.may_extend(ply),
            extension: Depth::ZERO,
        };
        if self.parameters.prunes_by_reverse_futility(&node) {
            return self.parameters.reverse_futility_score(&node);
        }
        if self.parameters.prunes_by_razoring(&node) {
            return self.search_leaf(window, evaluation, corrected);
        }
        if E::IS_SLOW {
            self.table.policy_cache(self.stack.board.key()).prefetch();
        }
        let nodes = self.parameters.early_vcf_nodes(entry);
        if nodes > 0
            && let Some(win) = self.stack.vcf_within(nodes)
        {
            let score = Score::win_in(ply + win.plies);
            // Other moves may win sooner.
            self.remember(
                &Node { window: Window::above(Score::DRAW), ..node },
                score,
                Some(win.point),
            );
            return score;
        }

        // 4. The moves to try, and how far to trust the table's.
        let (likely, spare) = match defences {
            Some((_, defences)) => (defences, PointSet::EMPTY),
            None => (self.stack.board.candidates(), self.spare_moves()),
        };
        let first =
            entry.and_then(|entry| entry.best).filter(|&point| self.stack.board.is_empty(point));
        match entry.zip(first) {
            None => node.depth = self.parameters.internal_iterative_reduction(&node),
            Some((entry, first)) => {
                if let Some(score) = self.test_singular(&mut node, &entry, first, likely) {
                    return score;
                }
            }
        }

        // 5. The moves themselves.
        let adjusted = Node { depth: self.parameters.depth_for_moves(&node), ..node };
        let (score, best) = self.search_moves(&adjusted, Picker::new(first, likely, spare));
        self.remember(&node, score, best);
        if !self.stop.is_stopped() {
            self.order.history.corrections.learn(&self.stack.board, &node, score, &self.parameters);
        }
        score
    }

    /// The points far from every stone.
    #[inline(always)]
    pub(super) fn spare_moves(&self) -> PointSet {
        let board = &self.stack.board;
        if self.parameters.selective {
            board.empty_points() - board.candidates()
        } else {
            PointSet::EMPTY
        }
    }

    /// Extends the table's move if no other comes near it at half the depth. If another even
    /// reaches beta, two moves do, and the score to cut off with is returned.
    #[inline(always)]
    fn test_singular(
        &mut self,
        node: &mut Node,
        entry: &Entry,
        first: Point,
        mut others: PointSet,
    ) -> Option<Score> {
        let bar = self.parameters.singular_bar(node, entry)?;
        let node_type = if node.node_type == NodeType::Cut { NodeType::Cut } else { NodeType::All };
        let test = Node {
            window: Window::above(bar.minus(1)),
            depth: node.depth.half(),
            node_type,
            ..*node
        };
        others.remove(first);
        let (score, _) = self.search_moves(&test, Picker::new(None, others, PointSet::EMPTY));
        if score < bar {
            node.extension = Depth(self.parameters.singular_extension);
        }
        (score >= bar && bar >= node.window.beta).then_some(bar)
    }

    /// A four leaves nothing to judge, so its block costs no depth.
    #[inline(always)]
    fn block_four(&mut self, mut window: Window, depth: Depth, node_type: NodeType) -> Score {
        let ply = self.stack.board.ply();
        self.evaluations[ply] = -self.evaluations[ply - 1];
        let extension = self.parameters.block_extension(self.root.may_extend(ply));
        let depth = if depth > Depth::ZERO { depth + extension } else { depth };
        let mut best = Score::loss_in(ply + 2);
        let blocks = self.stack.board.blocks();
        for block in blocks.into_iter().flatten() {
            if best < window.beta && !self.stack.board.is_foul(block, self.stack.board.mover()) {
                window.alpha = window.alpha.max(best);
                self.descend(block);
                let score = -self.search(window.flip(), depth, node_type.child());
                self.stack.undo();
                best = best.max(score);
                // Caro may offer two blocks, and a later search must know which of them wins.
                let is_win = score.is_win() && score > window.alpha && !self.stop.is_stopped();
                if is_win && blocks[1].is_some() {
                    self.table.store(self.stack.board.key(), ply, unevaluated(score, Some(block)));
                }
            }
        }
        best
    }

    /// At depth zero, the mover takes the corrected evaluation unless a short VCF search wins.
    #[inline(always)]
    fn search_leaf(&mut self, window: Window, evaluation: Evaluation, corrected: Score) -> Score {
        let ply = self.stack.board.ply();
        let mut entry = Entry {
            score: corrected,
            bound: Bound::Lower,
            depth: Depth::ZERO,
            evaluation,
            best: None,
        };
        if corrected < window.beta {
            entry.bound = Bound::Exact;
            if let Some(win) = self.stack.quiescence() {
                (entry.score, entry.best) = (Score::win_in(ply + win.plies), Some(win.point));
            }
        }
        self.table.store(self.stack.board.key(), ply, entry);
        entry.score
    }

    /// Tries the picker's moves, and returns the score with the move that earned it.
    #[inline(always)]
    pub(super) fn search_moves(&mut self, node: &Node, picker: Picker) -> (Score, Option<Point>) {
        self.stack.set.run(
            #[inline(always)]
            || self.try_moves(*node, picker),
        )
    }

    #[inline(always)]
    fn try_moves(&mut self, mut node: Node, mut picker: Picker) -> (Score, Option<Point>) {
        let ply = self.stack.board.ply();
        let (mut best_score, mut best) = (Score::NEGATIVE_INFINITE, None);
        let mut tried = [Point::default(); MAX_DEBITS];
        let mut count = 0;
        let (abdada, mut deferred) =
            (self.shared.abdada.filter(|_| node.depth >= MIN_SHARED_DEPTH), Deferred::default());

        loop {
            let all_lose = best_score.is_loss();
            let pick = match abdada {
                Some(abdada) => {
                    self.pick_unclaimed(abdada, &node, &mut picker, &mut deferred, all_lose)
                }
                None => self.order.pick(&mut self.stack, &mut picker, all_lose),
            };
            // This guard is what makes a loss a proof.
            let Some(pick) =
                pick.filter(|&pick| all_lose || !self.parameters.prunes_late_move(&node, pick))
            else {
                break;
            };
            let _claim = abdada.map(|abdada| abdada.claim(self.stack.board.key_after(pick.point)));
            let score = self.search_move(&node, pick);
            if self.stop.is_stopped() {
                return (Score::DRAW, None);
            }
            if ply == 0 {
                self.note_root_move(pick.point, score, node.window.alpha);
            }
            if score > best_score {
                best_score = score;
                // Among moves that fail low, only the longest resistance is worth remembering.
                best = (score > node.window.alpha || score.is_loss()).then_some(pick.point);
            }
            if score >= node.window.beta || self.parameters.is_win_enough(&node, score) {
                let tried = &tried[..count.min(MAX_DEBITS)];
                self.order.learn(&self.stack.board, pick.point, tried, node.depth);
                break;
            }
            if score > node.window.alpha {
                node.window.alpha = score;
                if ply > 0 {
                    node.depth = self.parameters.depth_after_improvement(&node);
                }
            }
            tried[count % MAX_DEBITS] = pick.point;
            count += 1;
        }

        if best_score == Score::NEGATIVE_INFINITE {
            best_score = without_moves(&mut self.stack.board, node.danger);
        }
        (best_score, best)
    }

    /// The picker's next move that no other thread is searching, if one is worth having.
    #[inline(always)]
    pub(super) fn pick_unclaimed(
        &mut self,
        abdada: &Abdada,
        node: &Node,
        picker: &mut Picker,
        deferred: &mut Deferred,
        all_lose: bool,
    ) -> Option<Pick> {
        let Self { stack, order, parameters, .. } = self;
        let next = |all_lose| {
            let pick = order.pick_apart(stack, picker, all_lose)?;
            Some((pick, stack.board.key_after(pick.point)))
        };
        deferred.pick(abdada, all_lose, next, |pick| parameters.prunes_late_move(node, pick))
    }

    /// Takes in the score of a root move, and tells the other threads if it loses.
    fn note_root_move(&mut self, point: Point, score: Score, alpha: Score) {
        self.root.note(point, score, alpha);
        self.root.effort.charge(point, self.stack.nodes);
        if let Some(abdada) = self.shared.abdada.filter(|_| score.is_loss()) {
            abdada.refute(point);
        }
    }

    /// The first move gets the whole window. A later one must first show, in a reduced search
    /// with no window, that it may be better.
    #[inline(always)]
    pub(super) fn search_move(&mut self, node: &Node, pick: Pick) -> Score {
        let mut depth = self.parameters.depth_after_move(node, pick);
        let threat = self.stack.board.threat(pick.point, self.stack.board.mover());
        let reduction = self.parameters.reduction(node, pick, threat);
        let (alpha, is_pv) = (node.window.alpha, node.node_type == NodeType::Pv);
        let scout = Window::above(alpha).flip();

        self.descend(pick.point);
        let mut score = None;
        if reduction > Depth::ZERO {
            let reduced = -self.search(scout, depth - reduction, NodeType::Cut);
            let may_extend = self.root.may_extend(self.stack.board.ply());
            depth = depth + self.parameters.surprise_extension(reduced, alpha, may_extend);
            score = Some(reduced);
        }
        if self.may_be_best(node, score) && (pick.rank > 0 || !is_pv) {
            let node_type = if is_pv { NodeType::Cut } else { node.node_type.child() };
            score = Some(-self.search(scout, depth, node_type));
        }
        if is_pv && self.may_be_best(node, score) {
            score = Some(-self.search(node.window.flip(), depth, NodeType::Pv));
        }
        self.stack.undo();
        score.expect("every move is searched at least once")
    }

    /// Plays a move whose position will be looked up in the table.
    #[inline(always)]
    fn descend(&mut self, point: Point) {
        self.table.prefetch(self.stack.board.key_after(point));
        self.stack.play(point);
        self.root.deepest_ply = self.root.deepest_ply.max(self.stack.board.ply());
    }

    /// Whether a move with this score so far needs a closer look.
    #[inline(always)]
    fn may_be_best(&self, node: &Node, score: Option<Score>) -> bool {
        score.is_none_or(|score| {
            score > node.window.alpha && !self.parameters.is_win_enough(node, score)
        })
    }

    #[inline(always)]
    pub(super) fn remember(&self, node: &Node, score: Score, best: Option<Point>) {
        if !self.stop.is_stopped() {
            let (bound, depth) = (node.window.bound(score), node.depth);
            let entry = Entry { score, bound, depth, evaluation: node.evaluation, best };
            self.table.store(self.stack.board.key(), self.stack.board.ply(), entry);
        }
    }
}
