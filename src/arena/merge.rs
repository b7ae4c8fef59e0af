//! One match out of several folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::conditions::Conditions;
use super::folder;
use super::record::Record;

pub struct Merged {
    pub conditions: Conditions,
    pub games: Games,
}

/// Each game once, by its number, with the last folder that it was found in.
#[derive(Default)]
pub struct Games(BTreeMap<usize, (PathBuf, Record)>);

impl Merged {
    pub fn read(folders: &[PathBuf]) -> Result<Self> {
        let first = folders.first().context("there is no folder")?;
        let mut conditions = folder::read_conditions(first)?;
        let mut games = Games::default();
        for path in folders {
            let own = folder::read_conditions(path)?;
            if let Some(setting) = own.conflict_with(&conditions) {
                bail!("{} and {} differ in their {setting}", first.display(), path.display());
            }
            conditions.games = conditions.games.max(own.games);
            games.add(path, folder::read_records(path, &own)?)?;
        }
        Ok(Self { conditions, games })
    }
}

impl Games {
    /// A copy of a known game is welcome, but a second playing of it is not.
    pub fn add(&mut self, folder: &Path, records: Vec<Record>) -> Result<()> {
        for record in records {
            if let Some((other, known)) = self.0.get(&record.number) {
                let (number, other, folder) = (record.number, other.display(), folder.display());
                ensure!(*known == record, "game {number} was played in both {other} and {folder}");
            }
            self.0.insert(record.number, (folder.into(), record));
        }
        Ok(())
    }

    /// The games that the folder added last does not have.
    pub fn absent_from(&self, folder: &Path) -> impl Iterator<Item = &Record> {
        self.0.values().filter(move |(home, _)| home != folder).map(|(_, record)| record)
    }

    pub fn up_to(self, last: usize) -> Vec<Record> {
        self.0
            .into_values()
            .map(|(_, record)| record)
            .filter(|record| record.number <= last)
            .collect()
    }
}
