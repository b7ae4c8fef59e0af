//! `wuzi web`: the board in a browser.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wuzi::book::Book;
use wuzi::record::{self, Charset};
use wuzi::web::api::{MAX_FILE_MIB, Source};
use wuzi::web::server::{Options, Server};
use wuzi::{Rows, Rule, Settings, Size, files};

use super::source::note;
use super::{arguments, book};

#[derive(clap::Args)]
pub struct Args {
    /// Moves such as h8i9j8, a link, a record file, or - for standard input [default: your last study]
    position: Option<String>,
    /// freestyle, standard, renju, caro or caro-six [default: the record's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The side of the board, from 5 to 22 [default: the record's, or 15]
    #[arg(long, value_parser = arguments::size)]
    size: Option<Size>,
    /// Where row 1 of the moves is, top or bottom [default: bottom]
    #[arg(long, env = "WUZI_ROWS")]
    rows: Option<Rows>,
    /// The character set of the input, such as gbk [default: what the file declares, or the page asks]
    #[arg(long, value_name = "NAME", requires = "position")]
    encoding: Option<Charset>,
    /// The port to listen on, or 0 for any [default: 5515, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The folder of saved studies [default: wuzi/studies in your data folder]
    #[arg(long, value_name = "FOLDER", env = "WUZI_STUDIES")]
    studies: Option<PathBuf>,
    /// The book that keeps your analysis [default: wuzi/default.book in your data folder]
    #[arg(long, value_name = "FILE", env = "WUZI_BOOK")]
    book: Option<PathBuf>,
    /// The threads of each search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// The memory for hash tables, which all tabs share
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = arguments::bytes)]
    hash: u64,
}

pub fn run(args: Args) -> Result<()> {
    let mut settings = Settings::default();
    settings.threads = args.threads.map_or_else(arguments::cores, usize::from);
    settings.hash_size = Some(args.hash);
    let studies = args.studies.clone().or_else(|| Some(arguments::data_folder()?.join("studies")));
    let studies = studies.context("you have no data folder, so name one with --studies")?;
    let folder = studies.display().to_string();
    let given = given(&args)?;
    // A book that was named must open now. The page reports a fault of the usual one.
    args.book.as_deref().map(Book::create).transpose()?;
    let book = args.book.or_else(book::usual_path).unwrap_or_else(|| studies.join("default.book"));
    let places = format!("Studies are saved in {folder}\nThe book is {}", book.display());
    let server = Server::bind(Options { port: args.port, settings, studies, book, given })?;
    let address = server.address();
    writeln!(io::stdout(), "Wuzi is at {address}\n{places}\nPress Ctrl-C to stop.")?;
    if !args.no_open && open::that_detached(address).is_err() {
        note("no browser could be started: open the address yourself");
    }
    server.run()
}

/// What the page is to show first: a name for it, and its study file.
fn given(args: &Args) -> Result<Option<(String, Vec<u8>)>> {
    const EMPTY_BOARD: &str = "#moves=";
    let has_board = args.rule.is_some() || args.size.is_some();
    let Some(text) = args.position.as_deref().or(has_board.then_some(EMPTY_BOARD)) else {
        return Ok(None);
    };
    let (path, size) = (Path::new(text), args.size.map(Into::into));
    let mut source = Source { rule: args.rule, size, rows: args.rows, ..Source::default() };
    if text != "-" && !path.exists() && record::looks_like_moves(text) {
        source.encoding = Some("utf-8".parse()?);
        return Ok(Some(("position".into(), source.study_file(text.into())?)));
    }
    let bytes = match text {
        "-" => files::read_stream(io::stdin().lock(), "standard input", MAX_FILE_MIB)?,
        _ => files::read(path, MAX_FILE_MIB)?,
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    (source.name, source.encoding) = (name.clone(), args.encoding);
    Ok(Some((name, source.study_file(bytes).context(text.to_owned())?)))
}
