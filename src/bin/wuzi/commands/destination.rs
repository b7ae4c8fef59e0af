//! Where and how records are written.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use wuzi::files;
use wuzi::record::{self, Charset, Collection, Format, Message, Record, WriteOptions};

use super::source::{Selection, note};

#[derive(clap::Args)]
pub struct Output {
    /// Overwrite the output if it exists
    #[arg(long)]
    pub force: bool,
    /// The character set to write, such as gbk [default: UTF-8, but a library keeps its own]
    #[arg(long, value_name = "NAME")]
    out_encoding: Option<Charset>,
}

impl Output {
    /// For writing what was read into this collection.
    pub fn options(&self, format: Format, input: &Selection, read: &Collection) -> WriteOptions {
        // A library does not declare its character set, so its owner's RenLib expects the same one.
        let kept = input.encoding().filter(|_| [format, read.format] == [Format::Lib; 2]);
        let mut options = self.plain_options();
        (options.rows, options.charset) = (read.rows, self.out_encoding.or(kept));
        options
    }

    /// For writing what comes from no file.
    pub fn plain_options(&self) -> WriteOptions {
        let mut options = WriteOptions::default();
        (options.charset, options.overwrite) = (self.out_encoding, self.force);
        options
    }

    /// Fails unless this file may be written.
    pub fn prepare(&self, path: &Path) -> Result<()> {
        let name = path.display();
        ensure!(self.force || !path.exists(), "{name} exists already: replace it with --force");
        files::prepare_to_write(path)
    }

    /// A file for records with variations, tried before the long work that fills it.
    pub fn destination(
        &self,
        path: &Path,
        input: &Selection,
        read: &Collection,
    ) -> Result<Destination> {
        let name = path.display();
        let format = Format::of_path(path).filter(|it| matches!(it, Format::Sgf | Format::Lib));
        let format = format.with_context(|| format!("{name} must end in .sgf or .lib"))?;
        self.prepare(path)?;
        Ok(Destination { path: path.into(), format, options: self.options(format, input, read) })
    }
}

pub struct Destination {
    path: PathBuf,
    format: Format,
    options: WriteOptions,
}

impl Destination {
    /// Fails unless the file can hold every move and all the text of these records.
    pub fn check(&self, records: &[Record]) -> Result<()> {
        let check = || {
            let dropped = record::write(records, self.format, &self.options)?.dropped;
            match dropped.iter().find(|loss| matches!(loss.code(), "lost_games" | "lost_lines")) {
                Some(loss) => bail!("{} would drop {loss}", self.format),
                None => Ok(()),
            }
        };
        check().with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn save(&self, records: &[Record]) -> Result<()> {
        if records.is_empty() {
            note(&format!("there is nothing to write to {}", self.path.display()));
            return Ok(());
        }
        note_losses(&record::save(&self.path, records, self.format, &self.options)?);
        Ok(())
    }
}

pub fn note_losses(dropped: &[Message]) {
    dropped.iter().for_each(|loss| note(&format!("dropped {loss}")));
}
