//! Choosing the position to work on, and backing up what is found there.
//!
//! At each position the work goes to the move with the highest `merit - temperature * ln(work)`, so
//! a move gets a share that falls off exponentially with its merit. Once one side is winning, it
//! keeps to its best move while the other spreads its work over all of them, which makes a proof.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::Growth;
use super::job::{Findings, Job, Task, WINNING};
use crate::opening::{Aim, OpeningRule, Stage};
use crate::study::book::Book;
use crate::study::book::entry::{Entry, Evaluation};
use crate::study::book::proofs::Statics;
use crate::study::explorer::{Cursor, Key, Outcome};
use crate::{Point, Position, Score};

/// In an even position, a move that is this much worse gets a share that is smaller by e.
const TEMPERATURE: f64 = 40.0;
/// The work that counts as one step.
const UNIT_NODES: f64 = 100_000.0;
/// In a lost root, only one in this many spells of so many nodes goes to the best defences.
const SPELLS: u64 = 8;
const SPELL_NODES: u64 = 4_000_000;

pub(super) struct Tree {
    book: Book,
    root: Cursor,
    opening_rule: String,
    /// For each number of stones at which the opening rule has a say.
    stages: Vec<Stage>,
    /// The positions that threads are working on.
    busy: HashSet<Key>,
}

/// A position of the tree. Its scores are for the side to move.
struct Node {
    stage: Option<Stage>,
    growth: Option<Growth>,
    children: Vec<Child>,
    /// The moves that are allowed, that the book lacks, and of which the board alone says nothing.
    missing: Vec<Point>,
    /// The best outcome of the other moves that the book lacks.
    plain: Option<Outcome>,
}

struct Child {
    point: Point,
    score: i32,
    nodes: u64,
    proved: Option<Outcome>,
}

impl Tree {
    pub fn new(book: Book, root: &Position, opening_rule: Option<OpeningRule>) -> Result<Self> {
        let stages = opening_rule.map_or(Ok(Vec::new()), |rule| rule.stages(root))?;
        let opening_rule = opening_rule.map_or(String::new(), |rule| rule.to_string());
        Ok(Self { book, root: Cursor::new(root), opening_rule, stages, busy: HashSet::new() })
    }

    pub fn is_busy(&self) -> bool {
        !self.busy.is_empty()
    }

    /// The most useful job that no thread has. It stays taken until it is stored.
    pub fn select(&mut self) -> Result<Option<Job>> {
        let mut cursor = self.root.clone();
        let job = self.book.read(|| {
            if self.stage(&cursor).is_none() && self.book.proof(&cursor.canonical().key)?.is_some()
            {
                return Ok(None);
            }
            self.descend(&mut cursor, &mut Vec::new(), 0)
        })?;
        self.busy.extend(job.as_ref().map(|job| Cursor::new(&job.position).canonical().key));
        Ok(job)
    }

    fn descend(
        &self,
        cursor: &mut Cursor,
        line: &mut Vec<Point>,
        score: i32,
    ) -> Result<Option<Job>> {
        let Some(node) = self.node(cursor)? else { return Ok(None) };
        let Some(growth) = node.growth else {
            return self.job(cursor, line, &node, Task::Expand(score));
        };
        let mut choices = node.choices(growth.rest);
        // No move above the root's defences could prove to be the wrong one, so they can be finished
        // one at a time. The furthest are the easiest. Some work is left to test the assessment.
        let is_top = line.len() <= usize::from(self.root.position().moves().is_empty());
        let is_lost = node.stage.is_none() && growth.score <= -WINNING;
        if is_top && is_lost && !(growth.nodes / SPELL_NODES).is_multiple_of(SPELLS) {
            let stones = cursor.position().moves();
            let distance = |at: Point| stones.iter().map(|&stone| stone.distance(at)).min();
            choices.sort_by_key(|it| it.map(|child| (Reverse(distance(child.point)), child.point)));
        }
        if choices.is_empty() && node.stage.is_none() {
            // Every move is proved, so storing a job proves the position.
            return self.job(cursor, line, &node, Task::Widen);
        }
        for choice in choices {
            let job = match choice {
                Some(child) => {
                    line.push(child.point);
                    let job =
                        cursor.after(child.point, |next| self.descend(next, line, -child.score));
                    line.pop();
                    job?
                }
                None => {
                    let is_hopeless = growth.rest <= -WINNING && node.stage.is_none();
                    self.job(
                        cursor,
                        line,
                        &node,
                        if is_hopeless { Task::Sweep } else { Task::Widen },
                    )?
                }
            };
            if job.is_some() {
                return Ok(job);
            }
        }
        Ok(None)
    }

    fn job(
        &self,
        cursor: &mut Cursor,
        line: &[Point],
        node: &Node,
        task: Task,
    ) -> Result<Option<Job>> {
        if self.busy.contains(&cursor.canonical().key) {
            return Ok(None);
        }
        let (mut points, mut transpositions) = (Vec::new(), Vec::new());
        for &point in &node.missing {
            match self.book.proof(&cursor.after(point, |next| next.canonical().key))? {
                Some(_) => transpositions.push(point),
                None => points.push(point),
            }
        }
        if let Task::Expand(_) = task {
            points.extend(node.children.iter().filter(|it| it.proved.is_none()).map(|it| it.point));
        }
        let (line, position) = (line.to_vec(), cursor.position().clone());
        let is_in_opening = node.stage.is_some();
        Ok(Some(Job { line, position, task, points, transpositions, is_in_opening }))
    }

    /// Stores a job's findings, and the new scores and work of the positions above it.
    pub fn store(&mut self, job: &Job, findings: &Findings) -> Result<()> {
        let mut cursor = self.root.clone();
        self.busy.remove(&Cursor::new(&job.position).canonical().key);
        self.book.write(|| self.store_below(&mut cursor, &job.line, job, findings))
    }

    fn store_below(
        &self,
        cursor: &mut Cursor,
        line: &[Point],
        job: &Job,
        findings: &Findings,
    ) -> Result<()> {
        match line.split_first() {
            Some((&point, rest)) => {
                cursor.after(point, |next| self.store_below(next, rest, job, findings))?
            }
            None => self.store_findings(cursor, job, findings)?,
        }
        // A proved position needs no more scores.
        let key = cursor.canonical().key;
        let is_done = self.stage(cursor).is_none() && self.book.proof(&key)?.is_some();
        if !is_done
            && let Some(node) = self.node(cursor)?
            && let Some(growth) = node.growth
        {
            let score = Score::estimate(node.score(growth.rest)).points();
            let growth = Growth { score, nodes: growth.nodes + findings.nodes, ..growth };
            self.book.set_growth(&key, self.rule_at(cursor), growth)?;
        }
        Ok(())
    }

    fn store_findings(&self, cursor: &mut Cursor, job: &Job, findings: &Findings) -> Result<()> {
        let (book, key) = (&self.book, cursor.canonical().key);
        book.add_answer(cursor, &findings.answer)?;
        job.transpositions.iter().try_for_each(|&point| book.link(cursor, point))?;
        for (point, answer) in &findings.swept {
            book.link(cursor, *point)?;
            cursor.after(*point, |next| book.add_answer(next, answer))?;
        }
        if findings.is_cut_short {
            return Ok(());
        }
        if let Task::Expand(_) = job.task {
            // The moves that people play here are worth a look, even if the search passes them over.
            let played = book.added_moves(&job.position, &cursor.canonical(), &Entry::default())?;
            played.into_iter().try_for_each(|point| book.link(cursor, point))?;
        }
        let mut growth = book.growth(&key, self.rule_at(cursor))?.unwrap_or_default();
        if let Some(report) = &findings.report {
            book.add_lines(cursor, report)?;
            if matches!(job.task, Task::Expand(_)) && !job.is_in_opening {
                book.add_score(cursor, report, false)?;
            }
            let last = report.lines.last().map_or(0, |line| line.score.points());
            // No first stone is likely to be as good as the centre.
            let handicap = if job.position.moves().is_empty() { TEMPERATURE as i32 * 4 } else { 0 };
            growth.rest = Score::estimate(last - handicap).points();
        }
        if let Some(outcome) = book.deduce(cursor, true)? {
            book.prove(&key, outcome)?;
        }
        if job.is_in_opening || book.proof(&key)?.is_none() {
            book.set_growth(&key, self.rule_at(cursor), growth)?;
        }
        Ok(())
    }

    fn stage(&self, cursor: &Cursor) -> Option<Stage> {
        self.stages.get(cursor.position().moves().len()).copied()
    }

    fn rule_at(&self, cursor: &Cursor) -> &str {
        self.stage(cursor).map_or("", |_| &self.opening_rule)
    }

    /// There is none if the game is over.
    fn node(&self, cursor: &mut Cursor) -> Result<Option<Node>> {
        let Some(mut statics) = Statics::new(cursor.position()) else { return Ok(None) };
        let (canonical, stage, size) =
            (cursor.canonical(), self.stage(cursor), cursor.position().size());
        let growth = self.book.growth(&canonical.key, self.rule_at(cursor))?;
        let listed = self.book.entry(&canonical.key)?.unwrap_or_default().moves;
        let mut node =
            Node { stage, growth, children: Vec::new(), missing: Vec::new(), plain: None };

        let is_allowed = |at: &Point| stage.is_none_or(|stage| stage.zone.contains(*at, size));
        let mut seen = BTreeSet::new();
        for point in Vec::from_iter(cursor.position().empty_points().filter(is_allowed)) {
            let stored = canonical.stored(point);
            if !seen.insert(stored) {
                continue;
            }
            match statics.of_move(point) {
                Some(outcome) => {
                    node.plain =
                        node.plain.into_iter().chain([outcome]).max_by_key(|it| it.score());
                }
                None if listed.contains(&stored) => {
                    let rest = growth.map_or(0, |growth| growth.rest);
                    node.children.push(cursor.after(point, |next| self.child(next, point, rest))?);
                }
                None => node.missing.push(point),
            }
        }
        Ok(Some(node))
    }

    /// The cursor is after the move, which is worth `rest` unless more is known.
    fn child(&self, cursor: &Cursor, point: Point, rest: i32) -> Result<Child> {
        let key = cursor.canonical().key;
        // Where a swap or an offer is still to come, a proof does not say who wins.
        if self.stage(cursor).is_none()
            && let Some(outcome) = self.book.proof(&key)?.map(Outcome::before)
        {
            return Ok(Child {
                point,
                score: outcome.score().points(),
                nodes: 0,
                proved: Some(outcome),
            });
        }
        if let Some(growth) = self.book.growth(&key, self.rule_at(cursor))? {
            return Ok(Child { point, score: -growth.score, nodes: growth.nodes, proved: None });
        }
        let entry = self.book.entry(&key)?.unwrap_or_default();
        let estimate = entry.evaluation.and_then(Evaluation::estimate).map(|it| it.score);
        let hint = entry.imported.map(Outcome::score).or(estimate);
        let score = hint.map_or(rest, |score| Score::estimate(-score.points()).points());
        Ok(Child { point, score, nodes: 0, proved: None })
    }
}

impl Node {
    /// The scores of the moves, best first, with one for all that the book lacks.
    fn scores(&self, rest: i32) -> Vec<i32> {
        let mut scores = Vec::from_iter(self.children.iter().map(|child| child.score));
        scores.extend((!self.missing.is_empty()).then_some(rest));
        scores.extend(self.plain.map(|outcome| outcome.score().points()));
        scores.sort_unstable_by_key(|score| -score);
        scores
    }

    fn aim(&self) -> Aim {
        self.stage.map_or(Aim::Best, |stage| stage.aim)
    }

    /// The score of the move that would be played.
    fn score(&self, rest: i32) -> i32 {
        let scores = self.scores(rest).into_iter();
        match self.aim() {
            Aim::Best => scores.max(),
            Aim::Even => scores.min_by_key(|score| score.abs()),
            Aim::Offers { least, most } => {
                let mut offers = Vec::from_iter(scores.take(most));
                offers.resize(offers.len().max(least), rest);
                offers.into_iter().skip(least - 1).min_by_key(|score| score.abs())
            }
        }
        .unwrap_or(rest)
    }

    /// The open moves in the order of their claim to work. `None` stands for those that are missing.
    fn choices(&self, rest: i32) -> Vec<Option<&Child>> {
        let (aim, scores) = (self.aim(), self.scores(rest));
        let is_won = scores.first().is_some_and(|&best| best > Score::estimate(i32::MAX).points());
        if is_won && aim == Aim::Best {
            return Vec::new();
        }
        let merit = |score: i32, choice: &Option<&Child>| match aim {
            Aim::Best => score,
            // Offers may even out a move that looks poor, and one further down the list may be even.
            Aim::Even if choice.is_none_or(|child| child.nodes == 0) => {
                (score + 2 * WINNING).min(0)
            }
            Aim::Even => -score.abs(),
            // All the offers matter alike, and they must first be found.
            Aim::Offers { most, .. } if self.children.len() < most => i32::from(choice.is_none()),
            Aim::Offers { most, .. } => score.min(scores[most - 1]),
        };
        let lead = if aim == Aim::Best { f64::from(self.score(rest)) } else { 0.0 };
        let winning = f64::from(WINNING);
        let temperature = match lead {
            0.0.. => TEMPERATURE * (1.0 - lead / winning).max(0.0),
            _ => TEMPERATURE + (-lead - winning / 2.0).max(0.0) / 2.0,
        };
        let claim = |choice: &Option<&Child>| {
            let (score, nodes) = choice.map_or((rest, 0), |child| (child.score, child.nodes));
            f64::from(merit(score, choice)) - temperature * (nodes as f64 / UNIT_NODES).ln_1p()
        };
        let open = self.children.iter().filter(|child| child.proved.is_none()).map(Some);
        let mut choices = Vec::from_iter(open.chain((!self.missing.is_empty()).then_some(None)));
        choices.sort_by(|a, b| claim(b).total_cmp(&claim(a)));
        choices
    }
}
