//! `wuzi convert`: records from one format to another.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use wuzi::record::{self, Format};

use super::destination::{Output, note_losses};
use super::source::{End, Selection, note, with_name};

#[derive(clap::Args)]
pub struct Args {
    /// A record file of any format, some moves, a link, or - for standard input
    #[arg(value_name = "IN")]
    position: String,
    /// The file to write, or - for standard output
    out: PathBuf,
    /// sgf, psq, lib, pos, sav, or txt for move lists [default: as OUT ends]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    selection: Selection,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.to.or(Format::of_path(&args.out)).with_context(|| {
        format!(
            "{} ends in no format that can be written: choose one with --to",
            args.out.display()
        )
    })?;
    let collection = args.selection.read(&args.position, None, End::Line)?;
    let records = &collection.records;
    if let [record] = &records[..] {
        with_name(record.check_whole(), &args.position)?;
    }
    let options = args.output.options(format, &args.selection, &collection);

    let dropped = if args.out == Path::new("-") {
        let written = record::write(records, format, &options)?;
        let [file] = &written.files[..] else {
            bail!("{format} holds one game: choose it with --game")
        };
        io::stdout().write_all(file)?;
        written.dropped
    } else {
        record::save(&args.out, records, format, &options)?
    };
    for (record, number) in records.iter().zip(1..) {
        record.remarks.iter().for_each(|remark| note(&format!("game {number}: {remark}")));
        record.check_whole().unwrap_or_else(|fault| note(&format!("game {number}: {fault}")));
    }
    note_losses(&dropped);
    Ok(())
}
