//! Making puzzles from a game: wins that were missed, and positions with one saving move.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::ask::{Asker, Attack, after, after_a_pass, has_four};
use super::judge::Win;
use super::{Puzzle, grade};
use crate::engine::solver::{Answer, Kind};
use crate::record::{NodeId, Record, Task, Turn};
use crate::referee::{Verdict, judge};
use crate::{Engine, Limits, Point, Position, Rows};

/// The moves of a win that people can be asked to see. One that was played must have one more.
const LENGTHS: RangeInclusive<usize> = 2..=12;
/// A move counts as missing the win if this many times the limits do not prove that it wins too.
const SECOND_LOOK: f64 = 2.0;
/// To rule out every win takes more work than to find one.
const RULING_OUT: f64 = 4.0;
/// A defence that leaves a lower win rate saves nothing.
const HOLDING_RATE: f64 = 0.2;

/// Which puzzles to make.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// Whether to take Black's positions, and White's.
    pub colours: [bool; 2],
    /// Whether to take one position from each win that was not missed.
    pub played_wins: bool,
}

impl Default for Wanted {
    fn default() -> Self {
        Self { colours: [true; 2], played_wins: false }
    }
}

/// The puzzles of a line, in playing order. The limits are for each position, and `progress` hears
/// of each with how many are done and how many there are. Fails as [`Record::replay`] does.
pub fn find(
    engine: &mut Engine,
    (record, line): (&Record, &[NodeId]),
    wanted: Wanted,
    limits: &Limits,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Puzzle>> {
    let given = record.extract(line).opening_moves();
    let mut turns = record.turns(line, Rows::Bottom)?;
    turns.retain(|turn| turn.number > given && wanted.colours[turn.played.colour]);
    let mut asker = Asker { engine, limits };
    let (mut puzzles, mut played_wins) = (Vec::<(usize, Puzzle)>::new(), Vec::new());

    for (done, Turn { position, played, number }) in turns.iter().enumerate() {
        progress(done, turns.len());
        if limits.stop.is_raised() {
            break;
        }
        // The block of a four is no puzzle.
        if has_four(position, !position.mover()) {
            continue;
        }
        let attack = Attack::new(position.mover(), Kind::Threats);
        let (found, is_played) = match asker.ask(position, attack, 1.0) {
            Answer::Win(_) => {
                let is_played = played.point.is_some_and(|it| keeps_the_win(&asker, position, it));
                let is_wanted = wanted.played_wins || !is_played;
                (is_wanted.then(|| win(&asker, position, is_played)).flatten(), is_played)
            }
            _ => (only_defence(&mut asker, position), false),
        };
        let Some(puzzle) = found.filter(|_| !limits.stop.is_raised()) else { continue };
        let puzzle = Puzzle { title: title(record, *number), ..puzzle };
        // A win that stays on the board is missed again and again.
        let is_repeated = |(_, old): &(_, Puzzle)| {
            (old.task, old.position.mover(), old.answer[0])
                == (puzzle.task, position.mover(), puzzle.answer[0])
        };
        if !puzzles.iter().any(is_repeated) {
            if is_played { &mut played_wins } else { &mut puzzles }.push((*number, puzzle));
        }
    }
    // The positions of one win are much alike. To choose by the id gives wins of all lengths.
    let wins = played_wins.chunk_by(|earlier, later| earlier.0 + 2 == later.0);
    puzzles.extend(wins.filter_map(|win| win.iter().min_by_key(|(_, it)| it.id()).cloned()));
    puzzles.sort_by_key(|&(number, _)| number);
    Ok(puzzles.into_iter().map(|(_, puzzle)| puzzle).collect())
}

fn title(record: &Record, number: usize) -> String {
    match &record.header.players {
        [black, white] if black.is_empty() || white.is_empty() => format!("#{number}"),
        [black, white] => format!("{black} - {white}, #{number}"),
    }
}

fn keeps_the_win(asker: &Asker, position: &Position, point: Point) -> bool {
    let wins_by = |by| {
        let attack = Attack::new(position.mover(), by);
        asker.ask(&after(position, point), attack, SECOND_LOOK).proof().is_some()
    };
    match judge(position, point) {
        Verdict::Legal => wins_by(Kind::Threats) || wins_by(Kind::Any),
        verdict => verdict == Verdict::Five,
    }
}

fn win(asker: &Asker, position: &Position, is_played: bool) -> Option<Puzzle> {
    let attack = Attack::new(position.mover(), Kind::Threats);
    let win = Win::of(asker.ask_shortest(position, attack, SECOND_LOOK).proof()?);
    let is_too_plain = is_played && win.moves() == *LENGTHS.start();
    let task = Task::Win { by: Kind::Threats, within: None };
    (LENGTHS.contains(&win.moves()) && !is_too_plain)
        .then(|| puzzle(position, task, grade::of_win(position, &win), win.line))
}

/// Where the opponent threatens a VCF, one move is proved to leave it no win by threats, and every
/// other move is proved to lose to one.
fn only_defence(asker: &mut Asker, position: &Position) -> Option<Puzzle> {
    let attack = |by| Attack::new(!position.mover(), by);
    let threat = asker.ask(&after_a_pass(position), attack(Kind::Fours), 1.0).proof()?.line();
    let (mut left, mut longest) = (None, (0, Point::default()));
    for point in defences(position, &threat) {
        match asker.ask(&after(position, point), attack(Kind::Threats), 1.0) {
            Answer::Win(proof) => longest = longest.max((proof.plies(), point)),
            _ if left.is_some() => return None,
            _ => left = Some(point),
        }
    }
    let next = after(position, left?);
    let is_safe = matches!(asker.ask(&next, attack(Kind::Threats), RULING_OUT), Answer::NoWin);
    if !is_safe || asker.search(&next, 0.5)?.1 > 1.0 - HOLDING_RATE || longest.0 == 0 {
        return None;
    }
    let tempting = after(position, longest.1);
    let refutation = asker.ask_shortest(&tempting, attack(Kind::Threats), SECOND_LOOK);
    let grade = grade::of_win(&tempting, &Win::of(refutation.proof()?));
    Some(puzzle(position, Task::Defend, grade, vec![left?]))
}

/// Every legal move, with those first that are nearest to the likely ones.
pub(super) fn defences(position: &Position, likely: &[Point]) -> Vec<Point> {
    let is_legal = |&point: &Point| judge(position, point) == Verdict::Legal;
    let mut points = Vec::from_iter(position.empty_points().filter(is_legal));
    points.sort_by_cached_key(|&point| likely.iter().map(|it| it.distance(point)).min());
    points
}

fn puzzle(position: &Position, task: Task, grade: u8, answer: Vec<Point>) -> Puzzle {
    let (position, title) = (position.clone(), String::new());
    Puzzle { position, task: Some(task), grade: Some(grade), answer, title }
}
