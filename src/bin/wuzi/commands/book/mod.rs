//! `wuzi book`: the opening book.

mod add;
mod check;
mod export;
mod grow;
mod show;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish};
use wuzi::book::{Book, Effort};
use wuzi::{Game, Notation, Position, Rule, Stop};

use super::source::{Source, note};
use super::table::{count, printable};
use super::{arguments, interrupt};

/// Of the JSON output.
const VERSION: u32 = 1;
/// Where there is no terminal to draw on, a line of progress is written soon, and then seldom.
const FIRST_LINE: Duration = Duration::from_secs(1);
const BETWEEN_LINES: Duration = Duration::from_secs(60);

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add records, libraries, folders and Rapfi's .db to a book, and make it if there is none
    Add(add::Args),
    /// List the known moves of a position, with their evaluations, results, labels and games
    Show(show::Args),
    /// Deepen the tree below a position where it matters most, and prove what can be proved
    Grow(grow::Args),
    /// List the refuted moves, the missing replies and the unproved wins below a position
    Check(check::Args),
    /// Write all or part of a book as .lib, .sgf or .db
    Export(export::Args),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Add(args) => add::run(args),
        Command::Show(args) => show::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Check(args) => check::run(args),
        Command::Export(args) => export::run(args),
    }
}

/// The book of the page and of Yixin-Board, unless they are given another.
pub fn usual_path() -> Option<PathBuf> {
    Some(arguments::data_folder()?.join("default.book"))
}

/// The position that was asked for. `rule` is for one that names none.
fn game(source: &Source, rule: Option<Rule>) -> Result<(Game, Notation)> {
    let mut collection = source.collection(Some(1))?;
    let header = &mut collection.records[0].header;
    if header.rule_name.is_empty() {
        header.rule = header.rule.or(rule);
    }
    source.first_game(&collection)
}

/// Says so if the book has the stones only under other rules, as when `--rule` was forgotten.
fn note_other_rules(book: &Book, position: &Position) -> Result<()> {
    let rules = book.rules_of(position)?;
    if let Some(rule) = rules.first().filter(|_| !rules.contains(&position.rule())) {
        note(&format!("the book has this position under another rule: try --rule {rule}"));
    }
    Ok(())
}

/// The arguments of a job that runs on all cores.
#[derive(clap::Args)]
struct Work {
    /// How long to go on; Ctrl-C stops sooner [default: until the work is done]
    #[arg(long, value_parser = arguments::duration)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: arguments::Threads,
}

impl Work {
    fn effort(&self, nodes: u64) -> Result<Effort> {
        let stop = Stop::default();
        interrupt::raise_on_signal(&stop)?;
        Ok(Effort { threads: self.threads.count(), nodes, time: self.time, stop })
    }
}

/// How a long job is getting on, on stderr.
struct Status {
    bar: ProgressBar,
    lines: u32,
}

impl Status {
    fn new() -> Self {
        Self { bar: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear), lines: 0 }
    }

    fn show(&mut self, text: impl FnOnce() -> Result<String>) -> Result<()> {
        let elapsed = self.bar.elapsed();
        if io::stderr().is_terminal() {
            self.bar.set_message(format!("{}  {}", time(elapsed), text()?));
        } else if elapsed >= FIRST_LINE.max(BETWEEN_LINES * self.lines) {
            self.lines = elapsed.div_duration_f64(BETWEEN_LINES) as u32 + 1;
            let _ = writeln!(io::stderr(), "{}  {}", time(elapsed), text()?);
        }
        Ok(())
    }
}

fn time(time: Duration) -> impl std::fmt::Display {
    humantime::format_duration(Duration::from_secs(time.as_secs()))
}
