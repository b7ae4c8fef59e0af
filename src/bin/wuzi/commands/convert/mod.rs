//! `wuzi convert`: records from one format to another, or as pictures.

mod picture;

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use clap::error::ErrorKind;
use wuzi::record::{self, Collection, Format, Message, Transform};

use super::destination::{Output, note_losses};
use super::inputs::{self, Inputs};
use super::source::{End, Selection, note, with_name};
use picture::Image;

#[derive(clap::Args)]
#[command(override_usage = "wuzi convert [OPTIONS] <IN>... <OUT>")]
pub struct Args {
    /// Each IN is a record file of any format, a folder of them, some moves, a link, or - for
    /// standard input. OUT is the file to write, or - for standard output
    // As one list, since clap allows no option between a list and the value that follows it.
    #[arg(value_name = "FILE", required = true)]
    position: Vec<String>,
    /// sgf, psq, lib, pos, sav, txt for move lists, or svg or png for pictures [default: as OUT ends]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,
    /// Turn or mirror the board: clockwise, anticlockwise, half-turn, left-right or top-bottom
    #[arg(long, value_name = "HOW", value_delimiter = ',')]
    transform: Vec<Transform>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten, next_help_heading = "Pictures")]
    picture: picture::Options,
}

#[derive(Clone, Copy)]
enum Target {
    Record(Format),
    Picture(Image),
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_ascii_lowercase() {
            "svg" => Ok(Self::Picture(Image::Svg)),
            "png" => Ok(Self::Picture(Image::Png)),
            _ => text.parse().map(Self::Record).or_else(|error| bail!("{error}, svg, png")),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let Some((out, texts)) = args.position.split_last().filter(|it| !it.1.is_empty()) else {
        let complaint = "expected what to read, and then the file to write\n";
        clap::Error::raw(ErrorKind::MissingRequiredArgument, complaint).exit()
    };
    let out = Path::new(out);
    let by_name = || out.extension()?.to_str()?.parse().ok();
    let target = args.to.or_else(by_name).with_context(|| {
        format!("{} ends in no format that can be written: choose one with --to", out.display())
    })?;
    let (selection, name) = (&args.selection, inputs::name(texts));
    match target {
        Target::Record(_) => inputs::protect_folders(texts, &[out])?,
        Target::Picture(_) => inputs::protect(texts, &[out])?,
    }
    let mut collection = Inputs::read(texts, selection)?.collection;
    selection.cut(&mut collection, name, None, End::Line)?;
    if let [record] = &collection.records[..] {
        with_name(record.check_whole(), name)?;
    }
    transform(&mut collection, &args.transform)?;

    let dropped = match target {
        Target::Record(format) => write_records(&args, &collection, format, (texts, out))?,
        Target::Picture(image) => {
            args.picture.write(&collection, image, out, args.output.force)?;
            Vec::new()
        }
    };
    for (record, number) in collection.records.iter().zip(1..) {
        record.remarks.iter().for_each(|remark| note(&format!("game {number}: {remark}")));
        record.check_whole().unwrap_or_else(|fault| note(&format!("game {number}: {fault}")));
    }
    note_losses(&dropped);
    Ok(())
}

fn transform(collection: &mut Collection, transforms: &[Transform]) -> Result<()> {
    if transforms.is_empty() {
        return Ok(());
    }
    let mut has_comments = false;
    for (record, number) in collection.records.iter_mut().zip(1..) {
        // A damaged game would be copied as it is, among others that have been turned.
        record.check_whole().with_context(|| format!("cannot turn game {number}"))?;
        transforms.iter().for_each(|transform| transform.apply(record));
        has_comments |= record.walk().any(|node| !record.notes(node).comment.is_empty());
    }
    if has_comments {
        note("comments are not changed, so the points that they name are the old ones");
    }
    Ok(())
}

/// Gives what the format could not hold.
fn write_records(
    args: &Args,
    collection: &Collection,
    format: Format,
    (texts, out): (&[String], &Path),
) -> Result<Vec<Message>> {
    ensure!(args.picture == Default::default(), "the options for pictures need svg or png");
    let options = args.output.options(format, &args.selection, collection);
    if out != Path::new("-") {
        let written = record::write(&collection.records, format, &options)
            .with_context(|| format!("cannot write {}", out.display()))?;
        if written.files.len() > 1 {
            inputs::protect(texts, &record::numbered(out, written.files.len()))?;
        }
        record::save_files(out, written.files.into_iter().map(Ok), options.overwrite)?;
        return Ok(written.dropped);
    }
    let written = record::write(&collection.records, format, &options)?;
    let [file] = &written.files[..] else {
        bail!("{format} holds one game: choose it with --game")
    };
    io::stdout().write_all(file)?;
    Ok(written.dropped)
}
