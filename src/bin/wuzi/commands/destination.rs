//! A file for records with variations, tried before the long work that fills it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wuzi::files;
use wuzi::record::{self, Format, Record, WriteOptions};

use super::source::note;

pub struct Destination {
    path: PathBuf,
    format: Format,
    options: WriteOptions,
}

impl Destination {
    pub fn new(path: &Path, force: bool, mut options: WriteOptions) -> Result<Self> {
        let name = path.display();
        let format = Format::of_path(path).filter(|it| matches!(it, Format::Sgf | Format::Lib));
        let format = format.with_context(|| format!("{name} must end in .sgf or .lib"))?;
        ensure!(force || !path.exists(), "{name} exists already: replace it with --force");
        files::prepare_to_write(path)?;
        options.overwrite = force;
        Ok(Self { path: path.into(), format, options })
    }

    pub fn save(&self, records: &[Record]) -> Result<()> {
        if records.is_empty() {
            note(&format!("there is nothing to write to {}", self.path.display()));
            return Ok(());
        }
        let dropped = record::save(&self.path, records, self.format, &self.options)?;
        dropped.iter().for_each(|loss| note(&format!("dropped {loss}")));
        Ok(())
    }
}
