//! The shapes that an author draws on the board, which SGF's properties hold.

use serde::{Deserialize, Serialize};

use super::formats::sgf;
use super::tree::Notes;
use crate::{Point, Size};

/// A mark on a point or a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// SGF's `TR`.
    Triangle,
    /// `SQ`.
    Square,
    /// `CR`.
    Circle,
    /// `MA`.
    Cross,
}

const PROPERTIES: [(&str, Shape); 4] =
    [("TR", Shape::Triangle), ("SQ", Shape::Square), ("CR", Shape::Circle), ("MA", Shape::Cross)];

impl Notes {
    /// The shapes to show on a board of this size.
    pub fn shapes(&self, size: Size) -> Vec<(Point, Shape)> {
        let of_kind = |(name, shape)| {
            let values = self.other.iter().filter(move |(own, _)| own == name);
            let rectangles = values.filter_map(|(_, value)| sgf::rectangle(value, size).ok());
            rectangles.flatten().map(move |at| (at, shape))
        };
        PROPERTIES.into_iter().flat_map(of_kind).collect()
    }

    /// Replaces all the shapes.
    pub fn set_shapes(&mut self, shapes: &[(Point, Shape)]) {
        for (name, kind) in PROPERTIES {
            self.other.retain(|(own, _)| own != name);
            let points = shapes.iter().filter(|&&(_, shape)| shape == kind);
            self.other.extend(points.map(|&(point, _)| (name.into(), sgf::coordinates(point))));
        }
    }
}
