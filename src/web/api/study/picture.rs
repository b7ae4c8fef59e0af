//! The board as a picture, which the page shows and saves.

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use super::Study;
use super::path::Path;
use crate::Rows;
use crate::study::diagram::{Crop, Diagram, Numbers, Style};

#[derive(Deserialize)]
pub(in crate::web::api) struct Picture {
    entry: usize,
    path: Path,
    rows: Rows,
    style: Style,
    is_cropped: bool,
    has_caption: bool,
    /// The first move with a number, and the number that it shows.
    numbers: Option<(usize, usize)>,
}

impl Study {
    pub fn picture(&self, request: &Picture) -> Result<Value> {
        let record = self.record(request.entry)?;
        let numbers = request.numbers.map(|(from, first)| Numbers { from, first });
        let diagram = Diagram::of(record, &request.path.nodes(record), request.rows, numbers)?;
        let diagram = if request.has_caption { diagram } else { diagram.bare() };
        let crop = if request.is_cropped { Crop::Stones } else { Crop::Whole };
        Ok(diagram.svg(request.style, crop).into())
    }
}
