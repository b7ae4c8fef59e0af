//! What the engine says while it thinks.

use std::io::Write;

use super::command::{Pair, pairs};
use super::options::Options;
use super::output::Output;
use crate::{Line, Point, Report, Size};

/// Keeps a line well under the 1,000 bytes that every manager accepts.
const MAX_MOVES_SHOWN: usize = 60;

/// The bits of `show_detail`. Managers other than Yixin-Board choke on what they turn on.
const MARKS: u64 = 1;
const VARIATIONS: u64 = 2;

/// The form of the lines about one search.
pub struct Commentary {
    size: Size,
    is_yixin_board: bool,
    detail: u64,
    lines: usize,
}

impl Commentary {
    /// Shows up to this many `lines` of each report.
    pub fn new(options: &Options, size: Size, lines: usize) -> Self {
        Self { size, is_yixin_board: options.is_yixin_board, detail: options.detail, lines }
    }

    pub fn send(&self, report: &Report, output: &mut Output<impl Write>) {
        let lines = &report.lines[..report.lines.len().min(self.lines)];
        if self.detail & MARKS != 0 {
            self.send_marks(lines, output);
        }
        for (index, line) in lines.iter().enumerate() {
            if self.detail & VARIATIONS != 0 {
                output.send(format_args!("INFO PV {index}"));
                output.send(format_args!("INFO NUMPV {}", lines.len()));
                output.send(format_args!("INFO DEPTH {}", report.depth));
                output.send(format_args!("INFO EVAL {}", line.score));
                output.send(format_args!("INFO WINRATE {:.4}", line.score.win_rate()));
                output.send(format_args!("INFO BESTLINE {}", pairs(shown(line))));
                output.send("INFO PV DONE");
            }
            output.send(self.search_data(report, index));
        }
    }

    /// What Yixin-Board draws on its board: the moves searched, those that lose, and the best.
    fn send_marks(&self, lines: &[Line], output: &mut Output<impl Write>) {
        output.send("MESSAGE REALTIME REFRESH");
        for line in lines {
            // It takes DONE only for a point that has had POS.
            let marks: &[&str] = if line.score.is_loss() { &["LOSE"] } else { &["POS", "DONE"] };
            for mark in marks {
                output.send(format_args!("MESSAGE REALTIME {mark} {}", Pair(line.moves[0])));
            }
        }
        let best = &lines[0];
        output.send(format_args!("MESSAGE REALTIME BEST {}", Pair(best.moves[0])));
        output.send(format_args!("MESSAGE REALTIME VAL {}", best.score.points()));
        output.send(format_args!("MESSAGE REALTIME PV {}", self.names(best)));
    }

    /// The line that every manager gets, in the form that pygomo parses.
    fn search_data(&self, report: &Report, index: usize) -> String {
        let line = &report.lines[index];
        let rank = if self.lines > 1 { format!(" multipv {}", index + 1) } else { String::new() };
        let milliseconds = report.elapsed.as_millis() as u64;
        let nodes = match report.nodes {
            few @ ..10_000 => few.to_string(),
            many => format!("{}K", many / 1000),
        };
        format!(
            "MESSAGE depth {}-{}{rank} ev {} n {nodes} n/ms {} tm {milliseconds} pv {}",
            report.depth,
            report.selective_depth,
            line.score,
            report.nodes / milliseconds.max(1),
            self.names(line),
        )
    }

    fn names(&self, line: &Line) -> String {
        shown(line).iter().map(|&point| self.name(point)).collect::<Vec<_>>().join(" ")
    }

    /// Yixin-Board's pairs are row and column, and its labels count rows from the bottom.
    pub fn name(&self, point: Point) -> String {
        let turned = Point::new(point.y(), self.size.width() - 1 - point.x());
        turned.filter(|_| self.is_yixin_board).unwrap_or(point).to_string().to_ascii_uppercase()
    }
}

fn shown(line: &Line) -> &[Point] {
    &line.moves[..line.moves.len().min(MAX_MOVES_SHOWN)]
}
