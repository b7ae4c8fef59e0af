//! Thinking while the user has barred some points to the engine.
//!
//! A search leaves them out only for its first move, so a win that it finds may need one later.
//! Such a win is shown as the highest estimate, until a second search has found it again with the
//! opponent's stones on those points.

use crate::{Engine, Limits, Line, Point, Position, Report, Score, Stone, Style};

/// The most that the second search takes.
const CHECK_NODES: u64 = 300_000;

/// As [`Style::think`], but no win rests on the `blocked` points, which are empty.
pub fn think(
    style: Style,
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    blocked: &[Point],
    mut progress: impl FnMut(&Report),
) -> Option<Report> {
    if blocked.is_empty() {
        return style.think(engine, position, limits, progress);
    }
    let report = style.think(engine, position, limits, |report| progress(&checked(report, &[])))?;
    let wins = wins_without(blocked, engine, position, &report, limits);
    let report = checked(&report, &wins);
    if !wins.is_empty() {
        progress(&report);
    }
    Some(report)
}

/// A five needs no second move.
fn is_unconfirmed(line: &Line) -> bool {
    line.score.is_win() && line.score != Score::win_in(1)
}

/// The report with only these wins, which go first.
fn checked(report: &Report, wins: &[Line]) -> Report {
    let mut report = report.clone();
    for line in report.lines.iter_mut().filter(|line| is_unconfirmed(line)) {
        match wins.iter().find(|win| win.moves[0] == line.moves[0]) {
            Some(win) => *line = win.clone(),
            None => line.score = Score::estimate(i32::MAX),
        }
    }
    report.lines.sort_by_key(|line| {
        line.score.plies_to_five().filter(|_| line.score.is_win()).unwrap_or(usize::MAX)
    });
    report
}

/// Those of the report's wins that hold without the blocked points.
fn wins_without(
    blocked: &[Point],
    engine: &mut Engine,
    position: &Position,
    report: &Report,
    limits: &Limits,
) -> Vec<Line> {
    let claims = report.lines.iter().filter(|line| is_unconfirmed(line));
    let claims: Vec<Point> = claims.map(|line| line.moves[0]).collect();
    if claims.is_empty() {
        return Vec::new();
    }
    let mut walled = position.clone();
    for &point in blocked {
        walled.place(point, Stone::Live(!position.mover())).expect("the point is empty");
    }
    let left = limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(report.nodes));
    let limits = Limits {
        nodes: Some(left.min(CHECK_NODES)),
        lines: claims.len(),
        needs_score: true,
        excluded: walled.empty_points().filter(|point| !claims.contains(point)).collect(),
        ..limits.clone()
    };
    let lines = engine.think(&walled, &limits, |_| {}).into_iter().flat_map(|report| report.lines);
    lines.filter(|line| line.score.is_win()).collect()
}
