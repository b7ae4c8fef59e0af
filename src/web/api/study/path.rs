//! A node by the moves that lead to it, which means the same to every tab and every release.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result};

use crate::record::{NodeId, Record};
use crate::web::api::names::Step;

/// It is written with spaces between its steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::web::api) struct Path(pub Vec<Step>);

impl Path {
    /// The path of a line that starts at the root.
    pub fn of(record: &Record, line: &[NodeId]) -> Self {
        Self(line.windows(2).map(|pair| step_to(record, pair[0], pair[1])).collect())
    }

    /// The line from the root, as far as the record has it.
    pub fn nodes(&self, record: &Record) -> Vec<NodeId> {
        let take = |node: &mut NodeId, &step| child(record, *node, step).inspect(|&it| *node = it);
        [NodeId::ROOT].into_iter().chain(self.0.iter().scan(NodeId::ROOT, take)).collect()
    }

    /// The same, if the record has all of it.
    pub fn whole(&self, record: &Record) -> Option<Vec<NodeId>> {
        Some(self.nodes(record)).filter(|line| line.len() > self.0.len())
    }
}

pub(super) fn child(record: &Record, parent: NodeId, step: Step) -> Option<NodeId> {
    record.children(parent).filter(|&it| record.played(it) == step.played).nth(step.repeats)
}

pub(super) fn step_to(record: &Record, parent: NodeId, node: NodeId) -> Step {
    let (played, elders) =
        (record.played(node), record.children(parent).take_while(|&it| it != node));
    Step { played, repeats: elders.filter(|&it| record.played(it) == played).count() }
}

/// A node's first child, and so on.
pub(super) fn continuation(record: &Record, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| record.children(node).next()).skip(1)
}

/// The last node of a line, which always has its root.
pub(super) fn end(line: &[NodeId]) -> NodeId {
    line.last().copied().unwrap_or(NodeId::ROOT)
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Step::to_string)).join(" "))
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_whitespace().map(str::parse).collect::<Result<_>>().map(Self)
    }
}

serde_plain::derive_serialize_from_display!(Path);
serde_plain::derive_deserialize_from_fromstr!(Path, "a path");
