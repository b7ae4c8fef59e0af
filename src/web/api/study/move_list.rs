//! The nodes that the page lists. Of a large tree, those are the ones round the board's line.

use std::collections::HashSet;

use serde::Serialize;
use serde_json::Value;

use super::{judgements, notes, path};
use crate::record::{NodeId, Record};
use crate::web::api::names::Step;

/// A tree of up to this many nodes is listed whole.
const WHOLE_NODES: usize = 600;
/// Twice the points of the largest board. What goes on from there is folded.
pub(super) const MAX_LINE: usize = 1000;
/// More than a board has points.
const MAX_BRANCHES: usize = 500;
const COMMENT_CHARACTERS: usize = 240;

#[derive(Serialize)]
pub(super) struct Listed {
    /// The place of its parent in the list.
    up: usize,
    step: Step,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    marked: bool,
    /// The number of its children that are not listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    folded: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    judgement: Option<Value>,
}

/// Each parent comes before its children. Also gives the place of the line's end in the list.
pub(super) fn list(record: &Record, line: &[NodeId]) -> (Vec<Listed>, usize) {
    let (cursor, is_whole) = (path::end(line), record.walk().nth(WHOLE_NODES).is_none());
    let ahead = |node| path::continuation(record, node).take(MAX_LINE);
    let spine: HashSet<_> = ahead(NodeId::ROOT).chain(ahead(cursor)).chain(line.to_vec()).collect();
    let unfolded = &line[line.len().saturating_sub(2)..];

    let (mut nodes, mut listed) = (vec![(0, NodeId::ROOT)], Vec::new());
    while let Some(&(up, node)) = nodes.get(listed.len()) {
        let children = Vec::from_iter(record.children(node));
        let most = if is_whole || unfolded.contains(&node) {
            MAX_BRANCHES
        } else {
            // The page takes the first child that is listed for the main continuation.
            children.iter().any(|child| spine.contains(child)).into()
        };
        let is_shown = |&(place, child): &(usize, &NodeId)| place < most || spine.contains(child);
        let shown = Vec::from_iter(children.iter().enumerate().filter(is_shown));
        nodes.extend(shown.iter().map(|&(_, &child)| (listed.len(), child)));

        let (parent, own) = (nodes[up].1, record.notes(node));
        listed.push(Listed {
            up,
            step: if node == parent {
                Step::first(None)
            } else {
                path::step_to(record, parent, node)
            },
            comment: excerpt(notes::comment(own).trim()),
            name: notes::name(own),
            marked: notes::is_marked(own),
            folded: Some(children.len() - shown.len()).filter(|&count| count > 0),
            judgement: judgements::of(record, parent, node),
        });
    }
    (listed, nodes.iter().position(|&(_, node)| node == cursor).unwrap_or(0))
}

fn excerpt(text: &str) -> String {
    let end = text.char_indices().nth(COMMENT_CHARACTERS);
    end.map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
