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
    matches: Vec<StoredMatch>,
    /// For each game's number, the last of the matches that has it.
    homes: BTreeMap<usize, usize>,
}

impl Merged {
    /// Also returns the conditions, with the most games that any of the folders planned.
    pub fn open(folders: &[PathBuf]) -> Result<(Self, Conditions)> {
        let mut merged = Self::default();
        folders.iter().try_for_each(|path| merged.add(StoredMatch::open(path)?))?;
        let all = || merged.matches.iter().map(|stored| &stored.conditions);
        let mut conditions = all().next().context("there is no folder")?.clone();
        conditions.games = all().map(|own| own.games).fold(0, usize::max);
        Ok((merged, conditions))
    }

    /// A copy of a known game is welcome, but a second playing of it is not.
    pub fn add(&mut self, stored: StoredMatch) -> Result<()> {
        let (path, place) = (stored.path.display(), fs::canonicalize(&stored.path)?);
        if let Some(first) = self.matches.first()
            && let Some(setting) = stored.conditions.conflict_with(&first.conditions)
        {
            bail!("{} and {path} differ in their {setting}", first.path.display());
        }
        let is_same =
            |known: &StoredMatch| fs::canonicalize(&known.path).is_ok_and(|it| it == place);
        let is_same: Vec<_> = self.matches.iter().map(is_same).collect();
        for &number in &stored.numbers {
            let home = self.homes.insert(number, self.matches.len());
            if let Some(other) = home.filter(|&it| !is_same[it]).map(|it| &self.matches[it]) {
                let is_copy = other.read(number)? == stored.read(number)?;
                ensure!(
                    is_copy,
                    "game {number} was played in both {} and {path}",
                    other.path.display()
                );
            }
        }
        self.matches.push(stored);
        Ok(())
    }

    /// The games up to this number, in order. As each is read, it is gathered in the target.
    pub fn games(
        &self,
        last: usize,
        target: Option<&MatchFolder>,
    ) -> impl Iterator<Item = Result<GameRecord>> {
        self.homes.range(..=last).map(move |(&number, &home)| {
            let stored = &self.matches[home];
            let record = stored.read(number)?;
            target.map_or(Ok(()), |target| target.gather(&record, stored))?;
            Ok(record)
        })
    }
}
