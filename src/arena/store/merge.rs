//! One match out of several folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::conditions::Conditions;
use super::folder::MatchFolder;
use super::game_record::GameRecord;
use super::stored_match::StoredMatch;

/// Each game once.
#[derive(Default)]
pub struct Merged {
    archives: Vec<StoredMatch>,
    /// For each game's number, the last archive that has it.
    homes: BTreeMap<usize, usize>,
}

impl Merged {
    /// Also returns the conditions, with the most games that any of the folders planned.
    pub fn open(folders: &[PathBuf]) -> Result<(Self, Conditions)> {
        let mut merged = Self::default();
        folders.iter().try_for_each(|path| merged.add(StoredMatch::open(path)?))?;
        let all = || merged.archives.iter().map(|archive| &archive.conditions);
        let mut conditions = all().next().context("there is no folder")?.clone();
        conditions.games = all().map(|own| own.games).fold(0, usize::max);
        Ok((merged, conditions))
    }

    /// A copy of a known game is welcome, but a second playing of it is not.
    pub fn add(&mut self, archive: StoredMatch) -> Result<()> {
        let (path, place) = (archive.path.display(), fs::canonicalize(&archive.path)?);
        if let Some(first) = self.archives.first()
            && let Some(setting) = archive.conditions.conflict_with(&first.conditions)
        {
            bail!("{} and {path} differ in their {setting}", first.path.display());
        }
        let is_same =
            |known: &StoredMatch| fs::canonicalize(&known.path).is_ok_and(|it| it == place);
        let is_same: Vec<_> = self.archives.iter().map(is_same).collect();
        for &number in &archive.numbers {
            let home = self.homes.insert(number, self.archives.len());
            if let Some(other) = home.filter(|&it| !is_same[it]).map(|it| &self.archives[it]) {
                let is_copy = other.read(number)? == archive.read(number)?;
                ensure!(
                    is_copy,
                    "game {number} was played in both {} and {path}",
                    other.path.display()
                );
            }
        }
        self.archives.push(archive);
        Ok(())
    }

    /// The games up to this number, in order. As each is read, it is gathered in the target.
    pub fn games(
        &self,
        last: usize,
        target: Option<&MatchFolder>,
    ) -> impl Iterator<Item = Result<GameRecord>> {
        self.homes.range(..=last).map(move |(&number, &home)| {
            let archive = &self.archives[home];
            let record = archive.read(number)?;
            target.map_or(Ok(()), |target| target.gather(&record, archive))?;
            Ok(record)
        })
    }
}
