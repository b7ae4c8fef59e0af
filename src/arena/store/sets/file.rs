//! Reading a file of positions, whatever its format.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::record::{self, Record, text};
use crate::{Position, Size, files};

/// For one file. Each takes some 600 bytes once loaded.
pub const MAX_POSITIONS: usize = 200_000;
/// Over a million openings, or ten thousand commented games.
const MAX_FILE_MIB: u64 = 32;

/// Reads a file of lines, or the positions of each record if it is of another format.
pub fn read(
    path: &Path,
    size: Option<Size>,
    from_lines: impl Fn(&str) -> Result<Vec<Position>>,
    from_record: impl Fn(&Record) -> Result<Vec<Position>>,
) -> Result<Vec<Position>> {
    let bytes = files::read(path, MAX_FILE_MIB)?;
    let positions = record::read_unless_list(&bytes, path, size).and_then(|collection| {
        let Some(collection) = collection else { return from_lines(&text::decode(&bytes)) };
        let mut positions = Vec::new();
        for (record, number) in collection.records.iter().zip(1..) {
            positions.extend(from_record(record).with_context(|| format!("game {number}"))?);
            ensure!(
                positions.len() <= MAX_POSITIONS,
                "more than the limit of {MAX_POSITIONS} positions"
            );
        }
        Ok(positions)
    });
    positions.with_context(|| path.display().to_string())
}
