//! Looking for a book's mistakes.
//!
//! Each position gets the solver, and a search of the moves that the book lacks there. The book
//! keeps what that proves, and gains no other move.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};

use super::Book;
use super::grow::{Effort, Progress, Step};
use super::proofs::Statics;
use super::tree::{Visit, Walk};
use crate::study::explorer::{Cursor, GameFilter, Outcome};
use crate::{Engine, Line, Point, Position, Score};

const MAX_POSITIONS: usize = 2_000_000;
/// A missing move is strong if its win rate is this much above that of the book's best.
const STRONG_LEAD: f64 = 0.05;
/// The solver's nodes for a result that the book claims, as a multiple of a search's.
const CLAIM_FACTOR: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FlawKind {
    /// The move is proved to lose, and neither must the position be lost nor does the book say so.
    Refuted,
    /// The book lacks the move, which is better than all that it has.
    Missing,
    /// The book says that the move wins or loses, and the opposite or a draw is proved.
    Disproved,
    /// The book says that the move wins or loses, and there is no proof.
    Unproved,
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub kind: FlawKind,
    /// From the position that was checked, up to and with the move in question.
    pub line: Vec<Point>,
    /// What that move is found to be worth to its player.
    pub score: Score,
    /// What the book says of it.
    pub claim: Option<Outcome>,
    /// The move that refutes it.
    pub reply: Option<Point>,
    /// The win rate that is at stake.
    pub cost: f64,
}

pub struct Check {
    /// By kind, and then the most costly and the earliest first.
    pub flaws: Vec<Flaw>,
    pub progress: Progress,
}

/// A position, in the orientation of the first line that leads to it.
struct Node {
    line: Vec<Point>,
    /// Each move, and the place of the position after it.
    moves: Vec<(Point, usize)>,
    /// For the side to move.
    claim: Option<Outcome>,
}

/// What the work on a position has found: the best move that the book lacks, if it was searched.
type Finding = Option<Line>;

impl Book {
    /// Checks the moves that follow a position, the nearest first, for up to `depth` plies.
    pub fn check(
        &self,
        root: &Position,
        depth: Option<usize>,
        effort: &Effort,
        mut progress: impl FnMut(Progress) -> Result<()>,
    ) -> Result<Check> {
        let nodes = self.read(|| self.gather(root, depth))?;
        let mut order = Vec::from_iter(0..nodes.len());
        order.sort_by_key(|&place| nodes[place].line.len());

        let (book, next) = (Mutex::new(Book::open(&self.path)?), AtomicUsize::new(0));
        let findings = Mutex::new(HashMap::new());
        let step = |engine: &mut Engine| {
            let Some(&place) = order.get(next.fetch_add(1, Ordering::Relaxed)) else {
                return Ok(Step::Finished);
            };
            let finding = examine(&book, root, &nodes[place], engine, effort)?;
            if effort.stop.is_raised() {
                return Ok(Step::Finished);
            }
            findings.lock().expect("no thread has failed").insert(place, finding);
            Ok(Step::Done)
        };
        let total = Some(nodes.len() as u64);
        let progress = effort.spend(step, |so_far| progress(Progress { total, ..so_far }))?;

        let findings = findings.into_inner().expect("no thread has failed");
        let mut judge = Judge { book: self, scores: vec![None; nodes.len()], flaws: Vec::new() };
        self.read(|| {
            let mut found = order.iter().rev().filter_map(|place| findings.get_key_value(place));
            found.try_for_each(|(&place, it)| judge.judge(root, &nodes, place, it))
        })?;
        let mut flaws = judge.flaws;
        let order = |flaw: &Flaw| (flaw.kind, (-100.0 * flaw.cost) as i32, flaw.line.len());
        flaws.sort_by(|a, b| (order(a), &a.line).cmp(&(order(b), &b.line)));
        Ok(Check { flaws, progress: Progress { total, ..progress } })
    }

    fn gather(&self, root: &Position, depth: Option<usize>) -> Result<Vec<Node>> {
        let (mut nodes, mut places) = (Vec::<Node>::new(), HashMap::new());
        // For each position of the line, its place and the results that its labels give.
        let mut path: Vec<(usize, Vec<(Point, Outcome)>)> = Vec::new();
        let mut visit = |Visit { canonical, entry, line, .. }: Visit| {
            let place = *places.entry(canonical.key.hash()).or_insert(nodes.len());
            if place == nodes.len() {
                ensure!(
                    place < MAX_POSITIONS,
                    "over {MAX_POSITIONS} positions follow: see --depth"
                );
                nodes.push(Node { line: line.into(), moves: Vec::new(), claim: entry.imported });
            }
            path.truncate(line.len());
            if let Some(((parent, claims), &point)) = path.last().zip(line.last()) {
                nodes[*parent].moves.push((point, place));
                let claim = claims.iter().find(|(at, _)| *at == point).map(|(_, it)| it.after());
                nodes[place].claim = nodes[place].claim.or(claim);
            }
            let claims = claims_of_labels(&entry.labels).map(|(at, it)| (canonical.point(at), it));
            path.push((place, claims.collect()));
            Ok(())
        };
        Walk::new(self, depth).run(&mut Cursor::new(root), &mut visit)?;
        Ok(nodes)
    }
}

/// Solvers' libraries mark a winning move `a` and a losing one `c`. Beside a `b`, those are only
/// the names of variations.
fn claims_of_labels(labels: &[(Point, String)]) -> impl Iterator<Item = (Point, Outcome)> {
    let are_names = labels.iter().any(|(_, text)| text == "b");
    labels.iter().filter_map(move |(point, text)| match text.as_str() {
        "a" | "c" if are_names => None,
        "a" | "W" => Some((*point, Outcome::Win(None))),
        "c" | "L" => Some((*point, Outcome::Loss(None))),
        _ => None,
    })
}

fn cursor_at(root: &Position, line: &[Point]) -> Cursor {
    let mut cursor = Cursor::new(root);
    line.iter().for_each(|&point| cursor.play(point));
    cursor
}

fn examine(
    book: &Mutex<Book>,
    root: &Position,
    node: &Node,
    engine: &mut Engine,
    effort: &Effort,
) -> Result<Finding> {
    let book = || book.lock().expect("no thread has failed");
    let mut cursor = cursor_at(root, &node.line);
    let (position, canonical) = (cursor.position().clone(), cursor.canonical());
    if Statics::new(&position).is_none() {
        return Ok(None);
    }
    if book().proof(&canonical.key)?.is_none() {
        let factor = if node.claim.is_some() { CLAIM_FACTOR } else { 1 };
        let answer = effort.solve(engine, &position, factor * effort.nodes).answer;
        let book = book();
        book.write(|| book.add_answer(&mut cursor, &answer))?;
    }
    let proved = book().proof(&canonical.key)?;
    let known = node.moves.iter().flat_map(|&(point, _)| canonical.points(canonical.stored(point)));
    let known = Vec::from_iter(known);
    if proved.is_some_and(|it| it.is_loss() || known.is_empty())
        || position.empty_points().all(|point| known.contains(&point))
    {
        return Ok(None);
    }
    let report = effort.search(engine, &position, 1, known.clone());
    let best =
        report.map(|mut it| it.lines.swap_remove(0)).filter(|it| !known.contains(&it.moves[0]));
    if let Some(line) = &best
        && let Some(win) = Outcome::of(line.score).filter(|outcome| outcome.is_win())
    {
        let book = book();
        book.write(|| book.prove_move(&mut cursor, line.moves[0], win))?;
    }
    Ok(best)
}

/// Backs up the findings, from the furthest positions to the nearest.
struct Judge<'a> {
    book: &'a Book,
    /// For each position that has been judged, its worth to the side to move.
    scores: Vec<Option<Score>>,
    flaws: Vec<Flaw>,
}

impl Judge<'_> {
    fn judge(
        &mut self,
        root: &Position,
        nodes: &[Node],
        place: usize,
        missing: &Finding,
    ) -> Result<()> {
        let node = &nodes[place];
        let mut cursor = cursor_at(root, &node.line);
        let Some(mut statics) = Statics::new(cursor.position()) else { return Ok(()) };
        let proved = self.book.proof(&cursor.canonical().key)?;
        let mut moves = Vec::new();
        for &(point, next) in &node.moves {
            let outcome = self.book.proof_of_move(&mut cursor, &mut statics, point)?;
            let estimate = self.scores[next].map(|score| Score::estimate(-score.points()));
            moves.push((
                point,
                nodes[next].claim,
                outcome,
                outcome.map(Outcome::score).or(estimate),
            ));
        }
        let known = moves.iter().filter_map(|(.., score)| *score).max();
        let best = known.into_iter().chain(missing.as_ref().map(|line| line.score)).max();
        let score = proved.map(Outcome::score).or(best.map(|best| Score::estimate(best.points())));
        self.scores[place] = score;

        let flaw = |kind, point, score, cost| {
            let line = [&node.line[..], &[point]].concat();
            Flaw { kind, line, score, claim: None, reply: None, cost }
        };
        if let Some((line, known)) = missing.as_ref().zip(known)
            && moves.iter().all(|(.., score)| score.is_some())
            && let lead @ STRONG_LEAD.. = line.score.win_rate() - known.win_rate()
        {
            self.flaws.push(flaw(FlawKind::Missing, line.moves[0], line.score, lead));
        }
        if let Some((claim, score)) = node.claim.filter(|&it| it != Outcome::Draw).zip(score)
            && proved.is_none_or(|proved| proved.name() != claim.name())
            && !node.line.is_empty()
        {
            let kind = if proved.is_some() { FlawKind::Disproved } else { FlawKind::Unproved };
            let cost = (claim.score().win_rate() - score.win_rate()).abs();
            let score = proved.map_or(-score, |proved| proved.before().score());
            let (line, claim) = (node.line.clone(), Some(claim.before()));
            self.flaws.push(Flaw { kind, line, score, claim, reply: None, cost });
        }
        if proved.or(node.claim).is_some_and(Outcome::is_loss) {
            return Ok(());
        }
        for (point, claim, outcome, _) in moves {
            if let Some(loss) = outcome.filter(|it| it.is_loss() && claim.is_none()) {
                let cost = score.map_or(0.0, Score::win_rate);
                let reply = cursor.after(point, |next| self.winning_move(next.position()))?;
                self.flaws
                    .push(Flaw { reply, ..flaw(FlawKind::Refuted, point, loss.score(), cost) });
            }
        }
        Ok(())
    }

    fn winning_move(&self, position: &Position) -> Result<Option<Point>> {
        let moves = self.book.show(position, GameFilter::default())?.moves.into_iter();
        let wins = moves.filter_map(|it| Some((it.knowledge.proved?.score(), it.points[0])));
        Ok(wins.max().filter(|(score, _)| score.is_win()).map(|(_, point)| point))
    }
}
