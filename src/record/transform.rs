//! Turning and mirroring a record.

use super::formats::sgf;
use super::tree::Record;
use crate::game::Symmetry;
use crate::game::opening_rules::Action;

impl Record {
    /// Moves every stone, label and mark to its image. Comments stay as they are.
    pub(crate) fn transform(&mut self, symmetry: Symmetry) {
        let size = self.header.size;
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
            let notes = self.notes_mut(node);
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
