//! The changes that a study's file can hold. Stored files depend on their names and their meanings.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::editor::{Editor, Run};
use super::game::Game;
use super::notes;
use super::path::{self, Path};
use super::proofs::StoredProof;
use super::stored_review::StoredReview;
use crate::record::{GameResult, NodeId, Notes, Record, Shape, Transform};
use crate::web::api::failure;
use crate::web::api::names::Step;
use crate::{Colour, Notation, Point, Rows, Rule, review};

#[derive(Deserialize)]
pub(super) struct Change {
    /// Which of the study's records it is about.
    pub entry: usize,
    /// Whether it is undone together with the one before.
    #[serde(default)]
    pub join: bool,
    #[serde(flatten)]
    pub action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Action {
    Undo,
    Redo,
    /// A proof stays true, so it is never undone.
    Proof(StoredProof),
    #[serde(untagged)]
    Edit(Edit),
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub(super) enum Edit {
    Play { at: Path, moves: Vec<Step> },
    Comment { at: Path, text: String },
    Sign { at: Path, point: Point, label: String, shape: Option<Shape> },
    Unmark { at: Path },
    Transform { at: Path, by: Transform },
    Remove { at: Path },
    Promote { at: Path },
    Rule { at: Path, rule: Rule },
    Diagram { black: Vec<Point>, white: Vec<Point>, first: Colour },
    Game { game: Game },
    Review { at: Path, review: StoredReview, rows: Rows },
}

impl Edit {
    /// Where the board goes when it is undone.
    pub fn place(&self, editor: &Editor) -> Path {
        match self {
            Self::Play { at, .. }
            | Self::Comment { at, .. }
            | Self::Sign { at, .. }
            | Self::Unmark { at }
            | Self::Transform { at, .. }
            | Self::Remove { at }
            | Self::Promote { at }
            | Self::Rule { at, .. }
            | Self::Review { at, .. } => at.clone(),
            Self::Diagram { .. } => Path::default(),
            Self::Game { .. } => {
                editor.game().and_then(|old| old.path(editor.record()).ok()).unwrap_or_default()
            }
        }
    }

    pub fn run(&self) -> Option<Run> {
        match self {
            Self::Comment { .. } => Some(Run::Comment),
            Self::Review { .. } => Some(Run::Review),
            _ => None,
        }
    }

    /// Gives the place that it leads to. A move or a comment brings back the line that it is on,
    /// if another tab has deleted that.
    pub fn apply(self, editor: &mut Editor) -> Result<Path> {
        let root = vec![NodeId::ROOT];
        let line = match self {
            Self::Play { at, moves } => {
                let line = editor.follow(root, &at.0);
                play(editor, line, &moves)
            }
            Self::Comment { at, text } => {
                let line = editor.follow(root, &at.0);
                let node = path::end(&line);
                notes::set_comment(editor.touch([node]).notes_mut(node), &text);
                line
            }
            Self::Sign { at, point, label, shape } => {
                let (line, size) = (editor.follow(root, &at.0), editor.record().header.size);
                ensure!(size.contains(point), failure::bad_request("the point is off the board"));
                let node = path::end(&line);
                notes::set_sign(editor.touch([node]).notes_mut(node), point, (label, shape), size);
                line
            }
            Self::Unmark { at } => {
                let line = editor.follow(root, &at.0);
                let node = path::end(&line);
                let notes = editor.touch([node]).notes_mut(node);
                notes.labels.clear();
                notes.set_shapes(&[]);
                line
            }
            Self::Transform { at, by } => {
                let line = at.nodes(editor.record());
                editor.transform(by.0);
                // A game against Wuzi is stored by its points, so it becomes a plain record.
                editor.set_game(None);
                line
            }
            Self::Remove { at } => remove(editor, &at),
            Self::Promote { at } => promote(editor, &at),
            Self::Rule { at, rule } => set_rule(editor, &at, rule),
            Self::Diagram { black, white, first } => {
                let stones =
                    |points: Vec<_>, colour| points.into_iter().map(move |at| (at, Some(colour)));
                let notes = editor.touch([NodeId::ROOT]).notes_mut(NodeId::ROOT);
                notes.setup =
                    stones(black, Colour::Black).chain(stones(white, Colour::White)).collect();
                notes.mover = Some(first);
                root
            }
            Self::Game { game } => set_game(editor, game)?,
            Self::Review { at, review, rows } => {
                let line = at.whole(editor.record()).with_context(failure::no_such_game)?;
                let review = review.restore((editor.record(), &line), None, None)?;
                let notation = Notation { rows, size: editor.record().header.size };
                review::annotate_line(touch_review(editor, &line), &line, &review, notation);
                line
            }
        };
        Ok(Path::of(editor.record(), &line))
    }
}

/// The last move of a game that was played or reviewed, which exploring must not lengthen.
fn end_of_game(editor: &Editor) -> Option<NodeId> {
    let record = editor.record();
    let end = path::end(&record.main_line());
    match editor.game().and_then(|game| game.line(record).ok()) {
        Some(line) => Some(path::end(&line)),
        None => Some(end).filter(|&end| {
            end != NodeId::ROOT
                && (record.header.result.is_some() || review::stored(record, end).is_some())
        }),
    }
}

fn play(editor: &mut Editor, mut line: Vec<NodeId>, moves: &[Step]) -> Vec<NodeId> {
    let end = end_of_game(editor);
    for &step in moves {
        if Some(path::end(&line)) == end {
            step_aside(editor, &mut line);
        }
        line = editor.follow(line, &[step]);
    }
    line
}

/// Turns a game's line into one that can go on as a variation. As in any SGF editor, that repeats
/// the last move. A game with no moves gets an empty node as its main line.
fn step_aside(editor: &mut Editor, line: &mut [NodeId]) {
    if let [.., parent, end] = line {
        let played = editor.record().played(*end);
        let known = path::child(editor.record(), *parent, Step { played, repeats: 1 });
        *end = known.unwrap_or_else(|| editor.add(*parent, played));
    } else {
        let stop = editor.follow(vec![NodeId::ROOT], &[Step::first(None)]);
        editor.put_first(&stop);
    }
}

/// Once other moves are its main line, the record is no longer that game.
fn reshape(editor: &mut Editor, change: impl FnOnce(&mut Editor)) {
    let before = editor.record().main_line();
    change(editor);
    if editor.record().main_line() != before {
        editor.header().result = None;
        editor.set_game(None);
    }
}

fn remove(editor: &mut Editor, at: &Path) -> Vec<NodeId> {
    let mut line = at.nodes(editor.record());
    if let (&[.., parent, node], true) = (&line[..], line.len() > at.0.len()) {
        reshape(editor, |editor| editor.remove(parent, node));
        line.pop();
    }
    line
}

pub(super) fn promote(editor: &mut Editor, at: &Path) -> Vec<NodeId> {
    let line = at.nodes(editor.record());
    reshape(editor, |editor| editor.put_first(&line));
    line
}

/// A game, its result and its review hold under their own rule only.
fn set_rule(editor: &mut Editor, at: &Path, rule: Rule) -> Vec<NodeId> {
    if editor.header().rule != Some(rule) {
        let main_line = editor.record().main_line();
        for line in [main_line, at.nodes(editor.record())] {
            let record = touch_review(editor, &line);
            line.windows(2).for_each(|pair| review::erase(record, pair[0], pair[1]));
        }
        if editor.game().is_some() {
            editor.header().result = None;
        }
        editor.set_game(None);
        let header = editor.header();
        (header.rule, header.rule_name) = (Some(rule), String::new());
    }
    at.nodes(editor.record())
}

/// A review may change the line, and the commented variations that branch off it.
fn touch_review<'a>(editor: &'a mut Editor, line: &[NodeId]) -> &'a mut Record {
    let record = editor.record();
    let heads = line.iter().flat_map(|&node| record.children(node));
    let heads =
        heads.filter(|head| !record.notes(*head).comment.is_empty() && !line.contains(head));
    let variations = heads.flat_map(|head| path::continuation(record, head).chain([head]));
    let nodes = Vec::from_iter(variations.chain(line.iter().copied()));
    editor.touch(nodes)
}

/// Makes the game's moves the whole main line. What was explored from its end stays a variation.
fn set_game(editor: &mut Editor, game: Game) -> Result<Vec<NodeId>> {
    let old = editor.game().map(|old| old.line(editor.record())).transpose()?.unwrap_or_default();
    rejoin(editor, &old);
    let line = editor.follow(vec![NodeId::ROOT], &game.path(editor.record())?.0);
    editor.put_first(&line);
    // Moves that were taken back go, unless they have been given a comment or a variation.
    for pair in old.windows(2).rev().take_while(|pair| !line.contains(&pair[1])) {
        if is_bare(editor, pair[1]) && editor.children(pair[1]).is_empty() {
            editor.remove(pair[0], pair[1]);
        }
    }
    let (end, mut aside) = (path::end(&line), line.clone());
    let explored = editor.children(end);
    if !explored.is_empty() {
        step_aside(editor, &mut aside);
        if path::end(&aside) != end {
            let all = [editor.children(path::end(&aside)), explored].concat();
            editor.set_children(end, &[]);
            editor.set_children(path::end(&aside), &all);
        }
    }

    let state = game.state(editor.record())?;
    let header = editor.header();
    header.players[state.colour] = game.names[0].clone();
    header.players[!state.colour] = game.names[1].clone();
    header.opening = game.given.0.len();
    (header.opening_rule, header.opening_actions) = (game.opening_rule, game.actions.clone());
    let resignation = game.resigned.then(|| GameResult::by_resignation(!state.colour));
    header.result = resignation.or(state.played.ending().map(Into::into));
    editor.set_game(Some(game));
    Ok(line)
}

/// Takes back [`step_aside`], as the game is about to have another end.
fn rejoin(editor: &mut Editor, line: &[NodeId]) {
    let (parent, step) = match *line {
        [.., parent, end] => (parent, Step { played: editor.record().played(end), repeats: 1 }),
        _ => (NodeId::ROOT, Step::first(None)),
    };
    let aside = path::child(editor.record(), parent, step).filter(|&it| is_bare(editor, it));
    if let Some(aside) = aside {
        let explored = editor.children(aside);
        editor.set_children(aside, &[]);
        editor.remove(parent, aside);
        let all = [editor.children(path::end(line)), explored].concat();
        editor.set_children(path::end(line), &all);
    }
}

fn is_bare(editor: &Editor, node: NodeId) -> bool {
    *editor.record().notes(node) == Notes::default()
}
