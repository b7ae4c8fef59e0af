//! Choosing one line of a tree.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use super::{NodeId, Record, moves};
use crate::{Notation, Point, Rows};

/// The way to take at each fork of a tree: the branch's number from 1, or its first move.
///
/// It is read from text such as `2,1`, `i9,j10` or `h8i9j10`. Moves between forks may be named or
/// left out. Once the choices are spent, the line takes the first branch everywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branch(Vec<Choice>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Number(usize),
    /// As it was named, for the rows are not known yet.
    Named(Point),
}

impl FromStr for Branch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut choices = Vec::new();
        for word in text.split([',', '.', ' ']) {
            match word.parse() {
                Ok(number) => choices.push(Choice::Number(number)),
                Err(_) => choices.extend(moves::parse_pos(word)?.into_iter().map(Choice::Named)),
            }
        }
        Ok(Self(choices))
    }
}

impl Record {
    /// The nodes of one line, from the root. The error for a wrong choice lists the right ones.
    pub fn line(&self, branch: &Branch, rows: Rows) -> Result<Vec<NodeId>> {
        let notation = Notation { rows, size: self.header.size };
        let (mut line, mut node) = (vec![NodeId::ROOT], NodeId::ROOT);
        let mut choices = branch.0.iter().copied().peekable();
        let mut last_fork = None;
        while let Some(first) = self.first_child(node) {
            let is_fork = self.next_sibling(first).is_some();
            let chosen = choices.peek().and_then(|&choice| match choice {
                Choice::Number(number) if is_fork => {
                    self.children(node).nth(number.checked_sub(1)?)
                }
                Choice::Number(_) => None,
                Choice::Named(name) => self.children(node).find(|&child| {
                    self.played(child).and_then(|played| played.point) == Some(notation.flip(name))
                }),
            });
            if is_fork {
                last_fork = Some(line.len());
            }
            if chosen.is_some() {
                choices.next();
            } else if is_fork && choices.peek().is_some() {
                bail!("there is no such branch: {}", self.describe_fork(&line, notation));
            }
            node = chosen.unwrap_or(first);
            line.push(node);
        }
        if choices.peek().is_some() {
            let fork =
                last_fork.context("there is no such branch: the record has only one line")?;
            let fork = self.describe_fork(&line[..fork], notation);
            bail!("there is no such branch: the line's last fork is {fork}");
        }
        Ok(line)
    }

    /// The start of a line, with this many moves. Passes count, and set-up stones do not.
    pub fn first_moves<'a>(&self, line: &'a [NodeId], count: usize) -> Result<&'a [NodeId]> {
        let moves: Vec<_> = (0..line.len()).filter(|&at| self.played(line[at]).is_some()).collect();
        ensure!(count <= moves.len(), "there are only {} moves", moves.len());
        Ok(&line[..moves.get(count).copied().unwrap_or(line.len())])
    }

    fn describe_fork(&self, line: &[NodeId], notation: Notation) -> String {
        let number = line.iter().filter_map(|&node| self.played(node)).count() + 1;
        let describe = |(child, number)| match self.played(child).map(|played| played.point) {
            Some(Some(point)) => format!("{number} ({})", notation.name(point)),
            Some(None) => format!("{number} (pass)"),
            None => format!("{number} (no move)"),
        };
        let children = self.children(line[line.len() - 1]).take(notation.size.area());
        let branches: Vec<_> = children.zip(1..).map(describe).collect();
        format!("at move {number}, with the branches {}", branches.join(", "))
    }
}
