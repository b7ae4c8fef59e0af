//! Writing a match to disk.
//!
//! `match.json` holds the conditions, and `records/` a file for each finished game. Those are the
//! truth: the .psq and SGF files and the report are made from them. Every file appears whole or
//! not at all, so a kill or a full disk cannot damage a result.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::conditions::Conditions;
use super::game_record::GameRecord;
use super::json::to_json;
use super::schedule::Shard;
use super::stored_match::{self, MANIFEST, RECORDS, StoredMatch, record_file};
use crate::files;
use crate::record::{psq, sgf};

pub const PGN: &str = "results.pgn";
const REPORT: &str = "report.html";
const REPORT_PARTS: &str = "report-parts";
/// The kinds of file that a game may have beside its record.
const GAME_FILES: [&str; 3] = ["psq", "sgf", "log"];

/// A folder that is open for writing.
pub struct MatchFolder<'a> {
    path: PathBuf,
    conditions: &'a Conditions,
    shard: Shard,
    with_sgf: bool,
    _lock: File,
}

impl<'a> MatchFolder<'a> {
    /// Starts a match in the folder, or takes up the one that is there and returns its games.
    /// Different shards can share a folder.
    pub fn open(
        path: &Path,
        conditions: &'a Conditions,
        shard: Shard,
        with_sgf: bool,
    ) -> Result<(Self, StoredMatch)> {
        claim(path, conditions)?;
        let _lock = lock(path, shard)?;
        let stored = StoredMatch::open(path)?;
        if let Some(last) = stored.numbers.last().filter(|&&last| last > conditions.games) {
            bail!("{} holds game {last}: the match cannot be shorter", path.display());
        }
        Ok((Self { path: path.into(), conditions, shard, with_sgf, _lock }, stored))
    }

    /// Stores what may change between runs, such as the number of games.
    pub fn save_conditions(&self, stored: &StoredMatch) -> Result<()> {
        if stored.conditions == *self.conditions {
            return Ok(());
        }
        files::write(&self.path.join(MANIFEST), to_json(self.conditions)?)
    }

    /// The games that are in it now.
    pub fn stored(&self) -> Result<StoredMatch> {
        StoredMatch::open(&self.path)
    }

    /// The log goes first, as it cannot be made again once the game counts as played.
    pub fn save(&self, record: &GameRecord, log: Option<&str>) -> Result<()> {
        if let Some(log) = log {
            files::write(&self.path.join(game_file(record.number, "log")), log)?;
        }
        files::write(&self.path.join(record_file(record.number)), to_json(record)?)?;
        self.export(record)
    }

    /// Takes in those of a game's files that are missing here. Where it can, it links them, which
    /// is far quicker than a copy that is safely on the disk.
    pub(super) fn gather(&self, record: &GameRecord, source: &StoredMatch) -> Result<()> {
        let names = GAME_FILES.map(|kind| game_file(record.number, kind));
        let names = names.into_iter().chain([record_file(record.number)]);
        for name in names.filter(|_| source.path != self.path) {
            let (from, to) = (source.path.join(&name), self.path.join(&name));
            if from.exists() && fs::hard_link(&from, &to).is_err() && !to.exists() {
                let bytes =
                    fs::read(&from).with_context(|| format!("cannot read {}", from.display()));
                files::write(&to, bytes?)?;
            }
        }
        self.export(record)
    }

    /// Writes those of a game's files that are missing.
    pub fn export(&self, record: &GameRecord) -> Result<()> {
        let path = |extension| self.path.join(game_file(record.number, extension));
        if !path("psq").exists() {
            files::write(&path("psq"), psq::write(&record.to_game(self.conditions)))?;
        }
        if self.with_sgf && !path("sgf").exists() {
            files::write(&path("sgf"), sgf::write(&record.to_game(self.conditions)))?;
        }
        Ok(())
    }

    /// Returns its address. That is made of its content, so no page can show another's part.
    pub(crate) fn save_report_part(&self, script: &str) -> Result<String> {
        let address = format!("{REPORT_PARTS}/{:016x}.js", xxh3_64(script.as_bytes()));
        let path = self.path.join(&address);
        if !path.exists() {
            files::prepare_to_write(&path)?;
            files::write(&path, script)?;
        }
        Ok(address)
    }

    /// Parts that the page does not use are removed, unless they may be another shard's.
    pub(crate) fn save_report(&self, html: &str, parts: &[String]) -> Result<PathBuf> {
        let path = self.path.join(REPORT);
        files::write(&path, html)?;
        let is_stale = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_part = name
                .strip_suffix(".js")
                .is_some_and(|it| it.len() == 16 && u64::from_str_radix(it, 16).is_ok());
            is_part && self.shard == Shard::WHOLE && !parts.iter().any(|part| file.ends_with(part))
        };
        let present = fs::read_dir(self.path.join(REPORT_PARTS)).into_iter().flatten().flatten();
        present
            .map(|entry| entry.path())
            .filter(is_stale)
            .for_each(|file| _ = fs::remove_file(file));
        Ok(path)
    }
}

/// Makes the first of `match-1`, `match-2` and so on that the current directory lacks.
pub fn create_numbered() -> Result<PathBuf> {
    let mut paths = (1u64..).map(|number| PathBuf::from(format!("match-{number}")));
    let create = |path: PathBuf| match fs::create_dir(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => None,
        created => Some(created.map(|()| path)),
    };
    let created = paths.find_map(create).expect("the numbers do not run out");
    created.context("cannot create a folder for the match here: give --out or --no-save")
}

fn game_file(number: usize, extension: &str) -> PathBuf {
    format!("game-{number:04}.{extension}").into()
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
    if let Some(setting) = stored_match::read_conditions(path)?.conflict_with(conditions) {
        bail!(
            "{} holds a match that differs in its {setting}: choose another folder",
            path.display()
        );
    }
    Ok(())
}

fn is_match_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_export = name.starts_with("game-") && GAME_FILES.iter().any(|kind| name.ends_with(kind));
    let is_record = stored_match::number_of(file).is_some()
        && file.parent().is_some_and(|it| it.ends_with(RECORDS));
    is_export || is_record || [REPORT, PGN].contains(&&*name)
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
