//! A match on disk.
//!
//! `match.json` holds the conditions, and `records/` a file for each finished game. Those are the
//! truth: the .psq and SGF files and the report are made from them. Every file appears whole or
//! not at all, so a kill or a full disk cannot damage a result.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use super::record::Record;
use super::schedule::Shard;
use crate::files;
use crate::record::{psq, sgf};

/// Of every JSON file in the folder.
const VERSION: u32 = 1;
const MANIFEST: &str = "match.json";
const RECORDS: &str = "records";
const REPORT: &str = "report.html";
const MAX_FILE_MIB: u64 = 256;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A folder that is open for writing.
pub struct Folder<'a> {
    path: PathBuf,
    conditions: &'a Conditions,
    with_sgf: bool,
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Starts a match in the folder, or takes up the one that is there and returns its games.
    /// Different shards can share a folder.
    pub fn open(
        path: &Path,
        conditions: &'a Conditions,
        shard: Shard,
        with_sgf: bool,
    ) -> Result<(Self, Vec<Record>)> {
        claim(path, conditions)?;
        let folder = Self { path: path.into(), conditions, with_sgf, _lock: lock(path, shard)? };
        let records = read_records(path, conditions)?;
        if let Some(last) = records.last().filter(|last| last.number > conditions.games) {
            bail!("{} holds game {}: the match cannot be shorter", path.display(), last.number);
        }
        write_json(&path.join(MANIFEST), conditions)?;
        records.iter().try_for_each(|record| folder.export(record))?;
        Ok((folder, records))
    }

    pub fn save(&self, record: &Record) -> Result<()> {
        write_json(&self.path.join(RECORDS).join(format!("{:04}.json", record.number)), record)?;
        self.export(record)
    }

    /// Writes those of a game's files that are missing.
    fn export(&self, record: &Record) -> Result<()> {
        let path = |extension| self.path.join(format!("game-{:04}.{extension}", record.number));
        if !path("psq").exists() {
            files::write(&path("psq"), psq::write(&record.to_game(self.conditions)))?;
        }
        if self.with_sgf && !path("sgf").exists() {
            files::write(&path("sgf"), sgf::write(&record.to_game(self.conditions)))?;
        }
        Ok(())
    }

    pub fn save_report(&self, html: &str) -> Result<PathBuf> {
        let path = self.path.join(REPORT);
        files::write(&path, html).map(|()| path)
    }
}

/// Fails if writing here would overwrite, or mix with, anything but this match. Of several runs
/// that start on a new folder together, the first to place its manifest fixes the conditions.
fn claim(path: &Path, conditions: &Conditions) -> Result<()> {
    // Listed first, since a shard that shares the folder writes the manifest before these.
    let names = [path.into(), path.join(RECORDS)].map(fs::read_dir).into_iter().flatten().flatten();
    let clash = names.flatten().map(|entry| entry.path()).find(|file| is_match_file(file));
    let manifest = path.join(MANIFEST);
    if let Some(file) = clash.filter(|_| !manifest.exists()) {
        bail!("{} is in the way, and belongs to no match: choose another folder", file.display());
    }
    fs::create_dir_all(path.join(RECORDS))
        .with_context(|| format!("cannot create {}", path.display()))?;
    let placed = files::write_new(&manifest, to_json(conditions)?);
    if placed.is_ok() || !manifest.exists() {
        return placed;
    }
    if let Some(setting) = read_conditions(path)?.conflict_with(conditions) {
        bail!("{} holds a match with other {setting}: choose another folder", path.display());
    }
    Ok(())
}

fn is_match_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_export = name.starts_with("game-") && (name.ends_with(".psq") || name.ends_with(".sgf"));
    is_export
        || name == REPORT
        || (is_record(file) && file.parent().is_some_and(|p| p.ends_with(RECORDS)))
}

fn is_record(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(".json").is_some_and(|stem| stem.parse::<usize>().is_ok())
}

/// Keeps two runs from playing the same games at once, where the file system has locks.
fn lock(path: &Path, shard: Shard) -> Result<File> {
    let name = format!("{}.lock", shard.to_string().replace('/', "-of-"));
    let file = File::create(path.join(RECORDS).join(name))
        .with_context(|| format!("cannot write in {}", path.display()))?;
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    ensure!(!is_taken, "this match is being played in {} already", path.display());

    let same_split = format!("-of-{}.lock", shard.share().1);
    let mut files = fs::read_dir(path.join(RECORDS))?.flatten().map(|entry| entry.path());
    let overlaps = |other: PathBuf| {
        let name = other.to_string_lossy();
        let is_held = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        name.ends_with(".lock")
            && !name.ends_with(&same_split)
            && File::open(&other).is_ok_and(is_held)
    };
    ensure!(
        !files.any(overlaps),
        "this match is being played in {} in other shards",
        path.display()
    );
    Ok(file)
}

pub fn read_conditions(path: &Path) -> Result<Conditions> {
    let conditions: Conditions = read_json(&path.join(MANIFEST))?;
    let is_whole = conditions.engines.len() >= 2 && !conditions.openings.is_empty();
    ensure!(is_whole, "{} lacks engines or openings", path.join(MANIFEST).display());
    Ok(conditions)
}

/// The finished games, in order.
pub fn read_records(path: &Path, conditions: &Conditions) -> Result<Vec<Record>> {
    let list = |folder| fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let files: io::Result<Vec<_>> = list(path.join(RECORDS));
    let files = files.with_context(|| format!("cannot list the games in {}", path.display()))?;
    let mut records = Vec::new();
    for file in files.iter().filter(|file| is_record(file)) {
        let record: Record = read_json(file)?;
        let is_known = |engine| engine < conditions.engines.len();
        let fits = record.number > 0
            && file.ends_with(format!("{:04}.json", record.number))
            && record.sides.iter().all(|side| is_known(side.engine));
        ensure!(fits, "{} is not a game of this match", file.display());
        records.push(record);
    }
    records.sort_by_key(|record| record.number);
    Ok(records)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = files::read(path, MAX_FILE_MIB)?;
    let read = || {
        let file: Versioned<serde_json::Value> = serde_json::from_slice(&bytes)?;
        ensure!(file.version == VERSION, "it has format {}, and not {VERSION}", file.version);
        anyhow::Ok(serde_json::from_value(file.content)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn write_json(path: &Path, content: &impl Serialize) -> Result<()> {
    files::write(path, to_json(content)?)
}

fn to_json(content: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&Versioned { version: VERSION, content })? + "\n")
}
