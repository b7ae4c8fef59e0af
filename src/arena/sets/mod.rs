//! Sets of openings and of test positions: users' files, and our own.

#![allow(missing_docs, reason = "not part of the public API")]

pub mod openings;
pub mod positions;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::record::{self, Record, text};
use crate::{Position, Size, files};
use positions::MAX_POSITIONS;

/// Over a million openings, or ten thousand commented games.
const MAX_FILE_MIB: u64 = 32;

/// Reads a file of lines, or a position from each record if it is of another format.
fn read(
    path: &Path,
    size: Option<Size>,
    from_lines: impl Fn(&str) -> Result<Vec<Position>>,
    from_record: impl Fn(&Record) -> Result<Position>,
) -> Result<Vec<Position>> {
    let bytes = files::read(path, MAX_FILE_MIB)?;
    let positions = record::read_unless_list(&bytes, path, size).and_then(|collection| {
        let Some(collection) = collection else { return from_lines(&text::decode(&bytes)) };
        let fits = collection.records.len() <= MAX_POSITIONS;
        ensure!(fits, "more than the limit of {MAX_POSITIONS} positions");
        let numbered = collection.records.iter().zip(1..);
        numbered
            .map(|(record, number)| from_record(record).with_context(|| format!("game {number}")))
            .collect()
    });
    positions.with_context(|| path.display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    #[test]
    fn any_records_serve_as_openings_and_as_positions() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "(;RU[renju];B[hh])(;RU[renju]AB[aa]AW[bb])").unwrap();
        let openings = openings::read(file.path(), Rule::Renju, Size::HOME).unwrap();
        let lists = openings::parse("h8\na1b2", Rule::Renju, Size::HOME).unwrap();
        assert_eq!(openings, lists);
        assert_eq!(positions::read(Some(file.path()), "").unwrap(), lists);
    }

    #[test]
    fn a_huge_file_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len((MAX_FILE_MIB << 20) + 1).unwrap();
        let error = positions::read(Some(file.path()), "").unwrap_err();
        assert!(error.to_string().contains("limit of 32 MiB"));
    }
}
