//! Several files and folders as one collection.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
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
    /// Reads files, folders and moves. Of a folder, it passes over with a note what it cannot read.
    pub fn read(texts: &[String], selection: &Selection) -> Result<Self> {
        let mut parts = Vec::new();
        for text in texts {
            if Path::new(text).is_dir() {
                parts.extend(read_folder(Path::new(text), selection)?);
            } else {
                let part = selection.read_as_it_is(text);
                // A folder's name has no extension to tell it from moves.
                let is_word = !is_file(text) && text.chars().take(2).all(char::is_alphabetic);
                let doubt = || format!("{text} is neither a file, a folder nor moves");
                parts.push((text.clone(), if is_word { part.with_context(doubt)? } else { part? }));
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

    /// Says so if files leave the rule open, which a collection's totals would not show.
    pub fn note_missing_rules(&self) {
        let records = self.collection.records.iter().zip(&self.origins);
        let open = records.filter(|(it, origin)| it.header.rule.is_none() && origin.file.is_some());
        let (open, all) = (open.count(), self.origins.len());
        if open > 0 && all > 1 {
            note(&format!(
                "freestyle is assumed where no rule is named, in {open} of {all} games: see --rule"
            ));
        }
    }
}

/// What an error about the whole input calls it.
pub fn name(texts: &[String]) -> &str {
    if let [only] = texts { only } else { "" }
}

/// Fails if an output would replace a file that these texts name, or one in their folders.
pub fn protect(texts: &[String], outputs: &[impl AsRef<Path>]) -> Result<()> {
    if let Some(output) = first_among(outputs, texts.iter().map(PathBuf::from)) {
        bail!("{} is one of the inputs: write to another file", output.display());
    }
    protect_folders(texts, outputs)
}

/// The same for an output that holds its whole input, and so may replace a file that is named. One
/// in a folder is as likely to be the user's own games as the output of an earlier run.
pub fn protect_folders(texts: &[String], outputs: &[impl AsRef<Path>]) -> Result<()> {
    if !outputs.iter().any(|output| output.as_ref().exists()) {
        return Ok(());
    }
    for folder in texts.iter().filter(|text| Path::new(text).is_dir()) {
        let files = folders::record_files(Path::new(folder), &[]).into_iter().flatten();
        if let Some(output) = first_among(outputs, files.map(|(file, _)| file)) {
            let output = output.display();
            bail!("{output} is one of the inputs in {folder}: write to a file outside that folder");
        }
    }
    Ok(())
}

/// The first path that leads to one of these files.
fn first_among(paths: &[impl AsRef<Path>], files: impl Iterator<Item = PathBuf>) -> Option<&Path> {
    let files = HashSet::<_>::from_iter(files.flat_map(fs::canonicalize));
    let is_among = |path: &&Path| fs::canonicalize(path).is_ok_and(|file| files.contains(&file));
    paths.iter().map(AsRef::as_ref).find(is_among)
}

fn read_folder(folder: &Path, selection: &Selection) -> Result<Vec<(String, Collection)>> {
    let (mut parts, mut others) = (Vec::<(String, Collection)>::new(), Vec::new());
    for file in folders::record_files(folder, &[]) {
        let (path, is_certain) = file?;
        let text = path.display().to_string();
        let part = match selection.read_as_it_is(&text) {
            Ok(part) => part,
            // A list of moves is typed by hand, so it is the likeliest file to have a slip.
            Err(error) if is_certain || Format::of_path(&path) == Some(Format::List) => {
                note(&format!("passed over {error:#}"));
                continue;
            }
            Err(_) => {
                others.push(text);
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
