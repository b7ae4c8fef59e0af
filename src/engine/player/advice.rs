//! What passes between a search and a book.

use crate::{Line, Point, Report, Score};

/// What is known of the moves of one position.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    pub(crate) moves: Vec<KnownScore>,
    /// Whether every move is proved to lose.
    pub(crate) is_lost: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct KnownScore {
    /// A move and its mirror images.
    pub points: Vec<Point>,
    pub score: Score,
    /// The depth and the nodes behind an estimate. A proof has none.
    pub effort: Option<(u32, u64)>,
}

impl Advice {
    /// The moves that a search need not try, because they lose and some other may not.
    pub fn refuted(&self) -> Vec<Point> {
        let refuted = self.moves.iter().filter(|known| known.score.is_loss() && !self.is_lost);
        refuted.flat_map(|known| known.points.iter().copied()).collect()
    }

    /// The report with the scores that rest on more work than its own, and up to `count` lines.
    pub fn revise(&self, report: &Report, count: usize, excluded: &[Point]) -> Report {
        let mut report = report.clone();
        for KnownScore { points, score, effort } in &self.moves {
            if effort.is_some_and(|(depth, nodes)| depth <= report.depth && nodes <= report.nodes) {
                continue;
            }
            let mut own =
                report.lines.iter_mut().filter(|it| points.contains(&it.moves[0])).peekable();
            if own.peek().is_some() {
                own.filter(|line| !line.score.is_proof()).for_each(|line| line.score = *score);
            } else if let Some(&point) = points.iter().find(|point| !excluded.contains(point)) {
                report.lines.push(Line { score: *score, moves: vec![point] });
            }
        }
        report.lines.sort_by_key(|line| -line.score);
        report.lines.truncate(count.max(1));
        report
    }
}

/// Tells from a search's reports whether its position is lost. An iteration that is cut short may
/// report a loss before it has tried the unlikely moves, but only the last can be cut short.
#[derive(Default)]
pub(crate) struct LossWatch {
    /// The depth of the first of the latest reports that all have a loss.
    since: Option<u32>,
    depth: u32,
}

impl LossWatch {
    pub fn see(&mut self, report: &Report) {
        self.since = self.since.or(Some(report.depth)).filter(|_| report.score().is_loss());
        self.depth = report.depth;
    }

    pub fn is_proved(&self) -> bool {
        self.since.is_some_and(|since| since < self.depth)
    }
}
