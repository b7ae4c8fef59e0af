//! `wuzi book add`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wuzi::book::{Added, Book, ImportOptions, Importer};
use wuzi::record::Format;

use super::{Status, count};
use crate::commands::folders;
use crate::commands::source::{Reading, note};

#[derive(clap::Args)]
pub struct Args {
    /// The book's file
    book: PathBuf,
    /// Record files of any format, Rapfi's .db, folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(args: Args) -> Result<()> {
    for file in args.files.iter().filter(|file| *file != Path::new("-")) {
        ensure!(file.exists(), "cannot read {}: there is no such file", file.display());
    }
    let is_record = Format::of_path(&args.book).is_some() && !args.book.exists();
    ensure!(!is_record, "the book comes first, and {} is a record's name", args.book.display());
    let options = ImportOptions { rule: args.reading.rule, read: args.reading.options() };
    let (book, mut status) = (Book::create(&args.book)?, Status::new());
    let mut importer = Importer::new(&book, move |added| _ = status.show(|| Ok(describe(added))))?;

    let (mut files, mut failures) = (0, 0);
    for file in args.files.iter().flat_map(|path| files_in(path, &book)) {
        let is_certain = file.as_ref().map_or(true, |&(_, is_certain)| is_certain);
        let added = file.and_then(|(path, _)| Ok((importer.add_file(&path, &options)?, path)));
        match added {
            Ok((remarks, path)) => {
                remarks.iter().for_each(|remark| note(&format!("{}: {remark}", path.display())));
                files += 1;
            }
            Err(error) if importer.has_failed() => return Err(error),
            Err(error) if is_certain => {
                let _ = writeln!(io::stderr(), "error: {error:#}");
                failures += 1;
            }
            Err(error) => note(&format!("passed over {error:#}")),
        }
    }
    let added = importer.finish()?;
    if files > 0 {
        writeln!(io::stdout(), "Added {} from {}.", describe(&added), count(files, "file"))?;
    }
    if added.repeated_games > 0 {
        writeln!(io::stdout(), "The book had {} already.", count(added.repeated_games, "game"))?;
    }
    ensure!(failures == 0, "{} could not be added", count(failures, "file"));
    ensure!(files > 0, "there is no record to add");
    Ok(())
}

fn describe(added: &Added) -> String {
    format!("{} and {}", count(added.games, "game"), count(added.positions, "position"))
}

/// A file, or those of a folder by name, each with whether it is sure to be meant as a record.
fn files_in(path: &Path, book: &Book) -> Vec<Result<(PathBuf, bool)>> {
    if !path.is_dir() {
        return vec![Ok((path.into(), true))];
    }
    let mut files = folders::record_files(path, &["db"]);
    files.retain(|file| !file.as_ref().is_ok_and(|(path, _)| book.is_at(path)));
    files
}
