//! Turning and mirroring a record.

use std::str::FromStr;

use anyhow::{Context, Error, Result};

use super::formats::sgf;
use super::tree::Record;
use crate::game::Symmetry;
use crate::game::opening_rules::Action;

/// A way to turn or mirror the board, as a person sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform(pub(crate) Symmetry);

const NAMED: [(&str, Symmetry); 5] = [
    ("clockwise", Symmetry::new(true, [true, false])),
    ("anticlockwise", Symmetry::new(true, [false, true])),
    ("half-turn", Symmetry::new(false, [true, true])),
    ("left-right", Symmetry::new(false, [true, false])),
    ("top-bottom", Symmetry::new(false, [false, true])),
];

/// Reads `clockwise`, `anticlockwise`, `half-turn`, `left-right` or `top-bottom`.
impl FromStr for Transform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let names = || NAMED.map(|(name, _)| name).join(", ");
        Ok(Self(named.with_context(|| format!("expected one of {}", names()))?.1))
    }
}

impl Transform {
    /// Moves every stone, label and mark of a record to its image. Comments stay as they are.
    pub fn apply(self, record: &mut Record) {
        record.transform(self.0);
    }
}

impl Record {
    pub(crate) fn transform(&mut self, symmetry: Symmetry) {
        let size = self.header.size;
        self.header.size = symmetry.size(size);
        let image = |point| symmetry.image(point, size);
        for action in &mut self.header.opening_actions {
            if let Action::Point(point) = action {
                *point = image(*point);
            }
        }
        for node in self.nodes() {
            if let Some(played) = self.played_mut(node) {
                played.point = played.point.map(image);
            }
        }
        for notes in self.all_notes_mut() {
            notes.setup.iter_mut().for_each(|(point, _)| *point = image(*point));
            notes.labels.iter_mut().for_each(|(point, _)| *point = image(*point));
            for (name, value) in &mut notes.other {
                if sgf::HAS_POINTS.contains(&name.as_str()) {
                    let turn = |part: &str| {
                        sgf::point(part, size).map_or(part.into(), |at| sgf::coordinates(image(at)))
                    };
                    *value = value.split(':').map(turn).collect::<Vec<_>>().join(":");
                }
            }
        }
    }
}
