//! Choosing one line of a tree.

use std::iter;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::formats::moves;
use super::message::{self, Message};
use super::tree::{NodeId, Record};
use crate::game::Symmetry;
use crate::{Notation, Point, Rows};

/// A line of a tree: its moves from the start, as in `h8i9j10`, or a choice for each fork.
///
/// A choice is the branch's number from 1 or its first move, as in `2,1` or `i9,j10`. Where the
/// moves or the choices end, the line goes on by the first branch everywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branch {
    choices: Vec<Choice>,
    /// Whether some moves are run together, as choices never are.
    is_run_together: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Number(usize),
    /// A pass, or a point as it was named, for the rows are not known yet.
    Named(Option<Point>),
}

impl FromStr for Branch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut branch = Self::default();
        for word in text.split([',', '.', ' ']) {
            match word.parse() {
                Ok(number) => branch.choices.push(Choice::Number(number)),
                Err(_) => {
                    let turns = moves::parse_named_turns(word)?;
                    branch.is_run_together |= turns.len() > 1;
                    branch.choices.extend(turns.into_iter().map(Choice::Named));
                }
            }
        }
        Ok(branch)
    }
}

/// A line that a [`Branch`] has chosen.
#[derive(Clone, Debug)]
pub struct ChosenLine {
    /// From the root to an end of the tree.
    pub nodes: Vec<NodeId>,
    /// How many moves the branch gave, if it gave them all from the start.
    pub given_moves: Option<usize>,
    /// Says so, if the record has the moves in another orientation.
    pub remark: Option<Message>,
    /// Takes the record's points to the ones that were asked for.
    symmetry: Symmetry,
}

impl ChosenLine {
    /// A copy of the record with only these nodes, turned the way that the moves were given.
    pub fn extract(&self, record: &Record) -> Record {
        let mut copy = record.extract(&self.nodes);
        if self.symmetry != Symmetry::default() {
            copy.transform(self.symmetry);
        }
        copy.remarks.extend(self.remark.clone());
        copy
    }
}

impl Record {
    /// The nodes of one line, from the root. The error for a wrong choice lists the right ones.
    pub fn line(&self, branch: &Branch, rows: Rows) -> Result<Vec<NodeId>> {
        Ok(self.choose_line(branch, rows)?.nodes)
    }

    /// The same, with how it was found. Moves from the start may be in any rotation or reflection.
    pub fn choose_line(&self, branch: &Branch, rows: Rows) -> Result<ChosenLine> {
        let notation = Notation { rows, size: self.header.size };
        let turn = |&choice| match choice {
            Choice::Named(name) => Some(name.map(|name| notation.flip(name))),
            Choice::Number(_) => None,
        };
        let turns: Option<Vec<_>> = branch.choices.iter().map(turn).collect();
        let by_forks = || self.follow_choices(&branch.choices, turns.is_none(), notation);
        let Some(turns) = turns.as_ref().filter(|turns| !turns.is_empty()) else {
            return by_forks();
        };
        let by_moves = || self.follow_moves(turns, notation);
        let starts_at_the_root = self.find_path(&turns[..1]).1 == 1;
        match (branch.is_run_together, starts_at_the_root) {
            (true, _) => by_moves(),
            (false, true) => by_moves().or_else(|error| by_forks().map_err(|_| error)),
            (false, false) => by_forks().or_else(|error| by_moves().map_err(|_| error)),
        }
    }

    /// The start of a line, with this many moves. Passes count, and set-up stones do not.
    pub fn first_moves<'a>(&self, line: &'a [NodeId], count: usize) -> Result<&'a [NodeId]> {
        let moves: Vec<_> = (0..line.len()).filter(|&at| self.played(line[at]).is_some()).collect();
        ensure!(count <= moves.len(), message::only_so_many_moves(moves.len()));
        Ok(&line[..moves.get(count).copied().unwrap_or(line.len())])
    }

    fn follow_moves(&self, turns: &[Option<Point>], notation: Notation) -> Result<ChosenLine> {
        let size = notation.size;
        // Moves on a diagram are named for the diagram as it stands.
        let count = if self.notes(NodeId::ROOT).setup.is_empty() { usize::MAX } else { 1 };
        let attempts = Symmetry::all(size).take(count).map(|symmetry| {
            let images = turns.iter().map(|turn| turn.map(|point| symmetry.image(point, size)));
            let images: Vec<_> = images.collect();
            (self.find_path(&images), symmetry.inverse(), images)
        });
        let ((mut nodes, found), symmetry, images) = attempts
            .min_by_key(|((_, found), ..)| turns.len() - found)
            .expect("every board has the symmetry that moves nothing");
        let end = nodes[nodes.len() - 1];
        if let Some(&missing) = turns.get(found) {
            let known = self.children(end).filter_map(|child| self.played(child));
            let known = known.map(|played| played.point.map(|point| symmetry.image(point, size)));
            let names: Vec<_> = known.take(size.area()).map(|it| notation.list(&[it])).collect();
            ensure!(!names.is_empty(), message::line_ends(found));
            let missing = notation.list(&[missing]);
            return Err(message::no_such_line(found + 1, missing, names.join(", ")).into());
        }
        nodes.extend(iter::successors(self.first_child(end), |&node| self.first_child(node)));
        let remark = (images != turns).then(|| message::mirrored(notation.list(&images)));
        Ok(ChosenLine { nodes, given_moves: Some(found), remark, symmetry })
    }

    /// The path from the root that has the most of these turns, and how many it has.
    fn find_path(&self, turns: &[Option<Point>]) -> (Vec<NodeId>, usize) {
        let (mut path, mut best) = (Vec::new(), (vec![NodeId::ROOT], 0));
        // Each with the number of nodes and of moves before it. Siblings may repeat a move.
        let mut waiting = vec![(NodeId::ROOT, 0, 0)];
        while let Some((node, depth, before)) = waiting.pop().filter(|_| best.1 < turns.len()) {
            waiting.extend(self.next_sibling(node).map(|sibling| (sibling, depth, before)));
            let found = match self.played(node) {
                Some(played) if played.point != turns[before] => continue,
                played => before + played.iter().count(),
            };
            path.truncate(depth);
            path.push(node);
            if found > best.1 {
                best = (path.clone(), found);
            }
            waiting.extend(self.first_child(node).map(|child| (child, depth + 1, found)));
        }
        best
    }

    /// Beside numbers, which can only be choices, the moves between forks may be named too.
    fn follow_choices(
        &self,
        choices: &[Choice],
        has_numbers: bool,
        notation: Notation,
    ) -> Result<ChosenLine> {
        let (mut nodes, mut node) = (vec![NodeId::ROOT], NodeId::ROOT);
        let (mut choices, mut last_fork) = (choices.iter().copied().peekable(), None);
        while let Some(first) = self.first_child(node) {
            let is_fork = self.next_sibling(first).is_some();
            let chosen = choices.peek().and_then(|&choice| match choice {
                Choice::Number(number) if is_fork => {
                    self.children(node).nth(number.checked_sub(1)?)
                }
                Choice::Named(name) if is_fork || has_numbers => {
                    let point = name.map(|name| notation.flip(name));
                    let plays_it =
                        |&child: &_| self.played(child).is_some_and(|m| m.point == point);
                    self.children(node).find(plays_it)
                }
                _ => None,
            });
            if is_fork {
                last_fork = Some(nodes.len());
            }
            if chosen.is_some() {
                choices.next();
            } else if is_fork && choices.peek().is_some() {
                break;
            }
            node = chosen.unwrap_or(first);
            nodes.push(node);
        }
        if choices.peek().is_some() {
            let fork = last_fork.with_context(message::no_fork)?;
            return Err(self.describe_fork(&nodes[..fork], notation).into());
        }
        Ok(ChosenLine { nodes, given_moves: None, remark: None, symmetry: Symmetry::default() })
    }

    fn describe_fork(&self, line: &[NodeId], notation: Notation) -> Message {
        let number = line.iter().filter_map(|&node| self.played(node)).count() + 1;
        let describe = |(child, number)| match self.played(child) {
            Some(played) => format!("{number} ({})", notation.list(&[played.point])),
            None => format!("{number} (no move)"),
        };
        let children = self.children(line[line.len() - 1]).take(notation.size.area());
        let branches: Vec<_> = children.zip(1..).map(describe).collect();
        message::no_such_branch(number, branches.join(", "))
    }
}
