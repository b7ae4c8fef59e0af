//! `wuzi puzzles`: positions to practise, from games.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use wuzi::Engine;
use wuzi::puzzle::{self, GRADES, Puzzle, Task, Wanted};
use wuzi::record::{Format, Record};

use super::destination::Output;
use super::inputs::{self, Inputs};
use super::players::Player;
use super::source::{End, Selection, note};
use super::table::{count, print_table};
use super::{arguments, batch, effort};

#[derive(clap::Args)]
pub struct Args {
    /// Record files of any format, folders of them, some moves, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    position: Vec<String>,
    /// The .sgf file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Take only the positions in which this player was to move, or black or white
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Also take a position from each win that was not missed
    #[arg(long)]
    played_wins: bool,
    /// Keep at most N puzzles, spread evenly over the rules, kinds and grades
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    most: Option<u32>,
    /// The solver's nodes for each position; more find harder puzzles
    #[arg(long, value_name = "N", default_value = "30000")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    threads: arguments::Threads,
}

pub fn run(args: Args) -> Result<()> {
    let (selection, name) = (&args.selection, args.out.display());
    ensure!(Format::of_path(&args.out) == Some(Format::Sgf), "{name} must end in .sgf");
    inputs::protect(&args.position, &[&args.out])?;
    let inputs = Inputs::read(&args.position, selection)?;
    inputs.note_missing_rules();
    let collection = inputs.collection;
    let destination = args.output.destination(&args.out, selection, &collection)?;
    let chosen = selection.games(&collection)?;
    let records = &collection.records[chosen.clone()];
    let player = args.player.as_ref().map(|name| Player::find(name, records)).transpose()?;
    let colours = |record| player.as_ref().map_or([true; 2], |player| player.colours(record));
    let mut games = Vec::from_iter(records.iter().zip(chosen.start + 1..));
    games.retain(|(record, _)| colours(record).contains(&true));
    let mut limits = effort::interruptible()?;
    limits.nodes = Some(args.nodes);

    let found = batch::run(&games, args.threads.count(), |&(record, _): &(&Record, _)| {
        let line = selection.line(record, collection.rows, End::Line)?.nodes;
        let wanted = Wanted { colours: colours(record), played_wins: args.played_wins };
        puzzle::find(&mut Engine::new(), (record, &line), wanted, &limits, |_, _| {})
    })?;
    let (mut puzzles, mut ids, mut sound) = (Vec::new(), HashSet::new(), 0);
    for (found, (_, number)) in found.into_iter().zip(&games) {
        sound += usize::from(found.is_ok());
        match found {
            Ok(found) => puzzles.extend(found.into_iter().filter(|it| ids.insert(it.id()))),
            Err(error) => note(&format!("game {number}: {error:#}")),
        }
    }
    ensure!(sound > 0, "no game could be read");
    let mut games = count(sound, "game");
    if limits.stop.is_raised() {
        games.insert_str(0, "a part of ");
        note("stopped, so these are the puzzles that were found so far");
    }
    if let Some(most) = args.most {
        puzzles = spread(puzzles, most as usize);
    }
    puzzles.sort_by_key(|puzzle| puzzle.grade);

    let out = &mut io::stdout().lock();
    if puzzles.is_empty() {
        let hint = if args.played_wins { "more --nodes" } else { "--played-wins, or more --nodes" };
        return Ok(writeln!(out, "No puzzle was found in {games}. Try {hint}.")?);
    }
    destination.save(&Vec::from_iter(puzzles.iter().map(Puzzle::record)))?;
    print_counts(out, &puzzles)?;
    let made = count(puzzles.len(), "puzzle");
    Ok(writeln!(out, "Wrote {made} from {games}. To solve them, run: wuzi web {name}")?)
}

fn is_defence(puzzle: &Puzzle) -> bool {
    puzzle.task == Some(Task::Defend)
}

/// Takes from each rule, kind and grade in turn, the emptiest boards first.
fn spread(mut puzzles: Vec<Puzzle>, most: usize) -> Vec<Puzzle> {
    puzzles.sort_by_key(|puzzle| puzzle.position.moves().len());
    let mut taken = BTreeMap::new();
    let turn = |puzzle: Puzzle| {
        let class = (puzzle.position.rule().code(), is_defence(&puzzle), puzzle.grade);
        (*taken.entry(class).and_modify(|count| *count += 1).or_insert(0), puzzle)
    };
    let mut in_turn = Vec::from_iter(puzzles.into_iter().map(turn));
    in_turn.sort_by_key(|&(turn, _): &(usize, _)| turn);
    in_turn.into_iter().take(most).map(|(_, puzzle)| puzzle).collect()
}

fn print_counts(out: &mut impl Write, puzzles: &[Puzzle]) -> io::Result<()> {
    let row = |grade: u8| {
        let graded = || puzzles.iter().filter(|puzzle| puzzle.grade == Some(grade));
        let defences = graded().filter(|puzzle| is_defence(puzzle)).count();
        [grade.into(), graded().count() - defences, defences].map(|number| number.to_string())
    };
    print_table(out, ["Grade", "Wins", "Defences"], GRADES.map(row))
}
