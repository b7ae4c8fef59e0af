//! Finding the record files in a folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

const RECORDS: [&str; 8] = ["sgf", "psq", "lib", "pos", "sav", "rif", "rec", "bdt"];
/// These are tried too, but a folder may have them for other ends.
const PERHAPS_RECORDS: [&str; 3] = ["txt", "xml", "json"];

/// The files at any depth, by name, each with whether it is sure to be meant as a record. So are
/// those with the `other` extensions.
pub fn record_files(folder: &Path, other: &[&str]) -> Vec<Result<(PathBuf, bool)>> {
    let choose = |entry: walkdir::DirEntry| {
        let extension = entry.path().extension()?.to_str()?.to_ascii_lowercase();
        let is_certain = RECORDS.iter().chain(other).any(|&it| it == extension);
        let is_wanted =
            (is_certain || PERHAPS_RECORDS.contains(&&*extension)) && entry.path().is_file();
        is_wanted.then(|| (entry.into_path(), is_certain))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.filter_map(|entry| entry.map(choose).map_err(Into::into).transpose()).collect()
}
