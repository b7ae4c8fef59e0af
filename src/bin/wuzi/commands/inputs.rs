//! Several files and folders as one collection.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use wuzi::record::{Collection, Format, Record};

use super::folders;
use super::source::{Selection, is_file, note};
use super::table::{count, printable};

pub struct Inputs {
    pub collection: Collection,
    /// For each record.
    pub origins: Vec<Origin>,
}

/// Where a record comes from.
pub struct Origin {
    /// There is none for moves that were typed.
    pub file: Option<String>,
    /// Whether it is the first record of one of several files.
    starts_a_file: bool,
}

impl Origin {
    /// The name to print above it, in a list of all the records.
    pub fn heading(&self) -> Option<String> {
        self.file.as_deref().filter(|_| self.starts_a_file).map(printable)
    }
}

impl Inputs {
    /// Reads files, folders and moves. Of a folder, it passes over the command's own `output`, and
    /// with a note what it cannot read.
    pub fn read(texts: &[String], selection: &Selection, output: Option<&Path>) -> Result<Self> {
        let output = output.and_then(|path| fs::canonicalize(path).ok());
        let mut parts = Vec::new();
        for text in texts {
            if Path::new(text).is_dir() {
                parts.extend(read_folder(Path::new(text), selection, output.as_deref())?);
            } else {
                parts.push((text.clone(), selection.read_as_it_is(text)?));
            }
        }
        let (is_one_file, mut origins) = (parts.len() == 1, Vec::new());
        for (text, part) in &parts {
            let file = is_file(text).then(|| text.clone());
            let origin =
                |index| Origin { file: file.clone(), starts_a_file: index == 0 && !is_one_file };
            origins.extend((0..part.records.len()).map(origin));
        }
        let join = |mut all: Collection, part: Collection| {
            all.records.extend(part.records);
            all
        };
        let all = parts.into_iter().map(|(_, part)| part).reduce(join);
        let all = all.with_context(|| format!("there is no record in {}", texts.join(" or ")))?;
        Ok(Self { collection: selection.with_rule(all, name(texts))?, origins })
    }
}

/// What an error about the whole input calls it.
pub fn name(texts: &[String]) -> &str {
    if let [only] = texts { only } else { "" }
}

fn read_folder(
    folder: &Path,
    selection: &Selection,
    output: Option<&Path>,
) -> Result<Vec<(String, Collection)>> {
    let (mut parts, mut others) = (Vec::<(String, Collection)>::new(), Vec::new());
    for file in folders::record_files(folder, &[]) {
        let (path, is_certain) = file?;
        if fs::canonicalize(&path).is_ok_and(|path| Some(&*path) == output) {
            continue;
        }
        let text = path.display().to_string();
        let part = match selection.read_as_it_is(&text) {
            Ok(part) => part,
            Err(error) => {
                if is_certain {
                    note(&format!("passed over {error:#}"))
                } else {
                    others.push(text)
                }
                continue;
            }
        };
        // A match saves each game in two formats, of which SGF holds the most.
        let is_twin = |(other, earlier): &&mut (String, Collection)| {
            Path::new(other).with_extension("") == path.with_extension("")
                && is_same_game(earlier, &part)
        };
        match parts.last_mut().filter(is_twin) {
            Some(twin) if part.format == Format::Sgf => *twin = (text, part),
            Some(_) => {}
            None => parts.push((text, part)),
        }
    }
    if let Some(first) = others.first() {
        note(&format!(
            "passed over {} without a record, such as {first}",
            count(others.len(), "file")
        ));
    }
    Ok(parts)
}

fn is_same_game(one: &Collection, other: &Collection) -> bool {
    let moves = |record: &Record| Vec::from_iter(record.walk().filter_map(|it| record.played(it)));
    let is_a_game = |record: &Record| record.line_count() == 1 && !moves(record).is_empty();
    matches!((&one.records[..], &other.records[..]), ([a], [b]) if is_a_game(a) && is_a_game(b) && moves(a) == moves(b))
}
