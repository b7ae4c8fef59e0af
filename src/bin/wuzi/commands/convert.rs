//! `wuzi convert`: records from one format to another.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use wuzi::record::{self, Format};

use super::source::{Selection, note};

#[derive(clap::Args)]
pub struct Args {
    /// A record file of any format, some moves, or - for standard input
    #[arg(value_name = "IN")]
    position: String,
    /// The file to write, or - for standard output
    out: PathBuf,
    /// sgf, psq, lib, pos, sav, or txt for move lists [default: as OUT ends]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Overwrite files that exist
    #[arg(long)]
    force: bool,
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
    let collection = args.selection.read(&args.position, None)?;
    let records = &collection.records;
    let mut options = args.selection.write_options();
    options.overwrite = args.force;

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
    }
    if collection.has_doubtful_text {
        note("names and comments may be garbled: name their character set with --encoding");
    }
    if format == Format::List && options.rows != collection.rows {
        note(&format!("the list counts its rows from the {}: see --rows", options.rows));
    }
    dropped.iter().for_each(|loss| note(&format!("dropped {loss}")));
    Ok(())
}
