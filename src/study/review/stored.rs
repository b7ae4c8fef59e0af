//! A move's judgement as an SGF property, so that a saved review opens as one.
//!
//! Its value is `1:BEFORE:AFTER:BEST:LABEL:FLAGS`: the version, the two scores as numbers, the best
//! move's point, the label, and the words `loses` and `marked`. The last three may be empty.

use super::label::Label;
use super::report::Judgement;
use crate::record::{NodeId, Notes, Record, sgf};
use crate::{Line, Score};

const VERSION: &str = "1";
/// SGF's marks for a bad, a doubtful, an interesting and a good move. A move has at most one.
const MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

/// What a record has kept of a move's review.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stored {
    /// Of the best line it has the first move only.
    pub judgement: Judgement,
    /// Whether this is the losing move.
    pub loses: bool,
    /// Whether the move's mark is ours and not the user's.
    is_marked: bool,
}

/// The judgement that a review has left at this node, if any.
pub fn stored(record: &Record, node: NodeId) -> Option<Stored> {
    let (_, value) = record.notes(node).other.iter().find(|(name, _)| name == sgf::JUDGEMENT)?;
    let [VERSION, before, after, best, label, flags] = Vec::from_iter(value.splitn(7, ':'))[..]
    else {
        return None;
    };
    let score = |text: &str| Some(Score::unpack(text.parse().ok()?, 0));
    let best =
        Line { score: score(before)?, moves: vec![sgf::point(best, record.header.size).ok()?] };
    let label = Label::ALL.into_iter().find(|known| known.to_string() == label);
    let has = |flag| flags.split(' ').any(|word| word == flag);
    let judgement = Judgement { best, after: score(after)?, label };
    Some(Stored { judgement, loses: has("loses"), is_marked: has("marked") })
}

/// Also gives the move SGF's own mark, unless the user has given it one.
pub(super) fn store(notes: &mut Notes, judgement: &Judgement, loses: bool) {
    let has_mark = notes.other.iter().any(|(name, _)| MARKS.contains(&name.as_str()));
    let mark = judgement.label.or(loses.then_some(Label::Mistake)).filter(|_| !has_mark).map(mark);
    let flags = [(loses, "loses"), (mark.is_some(), "marked")];
    let flags: Vec<_> =
        flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
    let value = [
        VERSION.into(),
        judgement.best.score.points().to_string(),
        judgement.after.points().to_string(),
        sgf::coordinates(judgement.best.moves[0]),
        judgement.label.map(|label| label.to_string()).unwrap_or_default(),
        flags.join(" "),
    ];
    notes.other.extend(mark.map(|(name, value)| (name.into(), value.into())));
    notes.other.push((sgf::JUDGEMENT.into(), value.join(":")));
}

/// Removes the judgement and our mark.
pub(super) fn erase(record: &mut Record, node: NodeId) {
    let Some(Stored { judgement, is_marked, .. }) = stored(record, node) else { return };
    let ours = is_marked.then(|| mark(judgement.label.unwrap_or(Label::Mistake)));
    let is_ours = |name: &str, value: &str| name == sgf::JUDGEMENT || ours == Some((name, value));
    record.notes_mut(node).other.retain(|(name, value)| !is_ours(name, value));
}

fn mark(label: Label) -> (&'static str, &'static str) {
    match label {
        Label::Inaccuracy => ("DO", ""),
        Label::Mistake | Label::MissedWin => ("BM", "1"),
        Label::Blunder => ("BM", "2"),
        Label::OnlyMove => ("TE", "1"),
    }
}
