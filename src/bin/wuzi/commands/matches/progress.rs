//! The running score, on stderr.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use wuzi::arena::referee::runner::Event;
use wuzi::arena::report::standings::Standings;
use wuzi::arena::store::conditions::Conditions;

use crate::commands::{progress_bar, summary};

/// Where there is no terminal to draw a bar on, the score gets a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct MatchProgress<'a> {
    conditions: &'a Conditions,
    bar: ProgressBar,
    last_logged: Instant,
    warnings: HashSet<String>,
}

impl<'a> MatchProgress<'a> {
    pub fn new(conditions: &'a Conditions, played: usize, planned: usize) -> Self {
        let bar = progress_bar::new(planned).with_position(played as u64);
        let progress =
            Self { conditions, bar, last_logged: Instant::now(), warnings: HashSet::new() };
        if played > 0 {
            progress.log(&format!("Resuming after {played} of {planned} games"));
        }
        progress.bar.reset_eta();
        progress.bar.tick();
        progress
    }

    pub fn show(&mut self, event: &Event, standings: &Standings) {
        let record = match event {
            Event::Finished { record, .. } => record,
            Event::Replay(number) => {
                return self.log(&format!("Game {number} starts again, as the match was paused"));
            }
        };
        if let Some((colour, forfeit)) = record.offender() {
            self.log(&format!("Game {}: {}", record.number, record.verdict(self.conditions)));
            // The first of its kind is explained, as there may be no folder to look in.
            let count = standings.stats(record.sides[colour].engine).forfeits[&forfeit.cause];
            if count == 1 && record.is_lost_off_the_board() {
                forfeit.last_lines.iter().for_each(|line| self.log(line));
            }
        }
        self.check(standings);
        let (name, rating) = (&self.conditions.engines[0].name, standings.rating());
        let llr =
            standings.sprt().map(|state| format!("  LLR {:.2}", state.llr)).unwrap_or_default();
        let score =
            format!("{name} {}  Elo {}{llr}", summary::score(&rating), summary::elo(&rating));
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_logged.elapsed() >= LOG_INTERVAL {
            self.log(&format!("{} games: {score}", self.bar.position()));
            self.last_logged = Instant::now();
        }
        self.bar.set_message(score);
    }

    /// Warns of whatever makes the games so far worth less than they seem.
    pub fn check(&mut self, standings: &Standings) {
        if standings.has_repeats() {
            // Under an opening rule, the engines make the openings.
            let advice = self.conditions.opening_rule().map_or(": use more openings", |_| "");
            self.warn(format!("games repeat, and a repeated pair is no evidence{advice}"));
        }
        for engine in 0..self.conditions.engines.len() {
            if standings.stats(engine).digests.len() > 1 {
                let name = &self.conditions.engines[engine].name;
                self.warn(format!("the program of {name} has changed since this match began"));
            }
        }
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.log(&format!("warning: {warning}"));
            self.warnings.insert(warning);
        }
    }

    /// A match goes on even if nobody is reading.
    pub fn log(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
}
