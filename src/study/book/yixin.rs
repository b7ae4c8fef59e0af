//! Serving Yixin-Board's database commands from a book.
//!
//! A .db that the user chooses gets a book beside it, which takes each change at once. The .db is
//! written from that when it is saved or left, and read again if another program has changed it.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, bail, ensure};

use super::entry::Evaluation;
use super::rapfi::{self, Head};
use super::{Book, ImportOptions, Importer, Part, SQLITE_SIGNATURE, starts_with};
use crate::protocol::{self, Database, DatabaseRequest};
use crate::record::WriteOptions;
use crate::study::explorer::{Cursor, GameFilter, Knowledge, Outcome};
use crate::{Engine, Game, Report, files};

/// The property that says how the .db was when the book last had all of it.
const STAMP: &str = "database_stamp";

/// Plays by the Gomocup protocol, with this book for a database until another is chosen.
pub fn serve(
    engine: Engine,
    book: PathBuf,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<()> {
    let server = Server { book, database: None, is_changed: false, shown: None };
    protocol::serve_with(engine, Some(Box::new(server)), input, output)
}

struct Server {
    /// It is open only during a command, so that it is one file whenever the engine is killed.
    book: PathBuf,
    /// The .db that the book stands for.
    database: Option<PathBuf>,
    /// Whether the .db may lack something.
    is_changed: bool,
    /// The position of the last command that had one.
    shown: Option<Game>,
}

type Say<'a> = &'a mut dyn FnMut(&str);

impl Database for Server {
    fn obey(
        &mut self,
        request: &DatabaseRequest,
        game: Option<Game>,
        is_read_only: bool,
        say: Say,
    ) -> Result<()> {
        let (name, argument) = (request.name.as_str(), request.argument.as_str());
        let is_change = name.starts_with("YXEDIT")
            || name.starts_with("YXDELETE")
            || matches!(name, "YXLIBTODB" | "YXDBMERGE");
        ensure!(!(is_change && is_read_only), "the database is read-only");
        self.is_changed |= is_change;
        self.shown = game.or(self.shown.take());
        match name {
            "YXSETDATABASE" => return self.choose(argument.as_ref(), say),
            "YXSAVEDATABASE" => return self.save(say),
            _ => {}
        }
        let book = Book::create(&self.book)?;
        let game = || self.shown.as_ref().context("there is no board yet");
        match name {
            "YXQUERYDATABASEALL" => send_moves(&book, game()?, say),
            "YXQUERYDATABASEALLT" => {
                send_moves(&book, game()?, say).and(send_comment(&book, game()?, say))
            }
            "YXQUERYDATABASEONE" => send_head(&book, game()?, say),
            "YXQUERYDATABASETEXT" => send_comment(&book, game()?, say),
            "YXEDITTVDDATABASE" => {
                edit_head(&book, game()?, argument)?;
                send_head(&book, game()?, say)
            }
            "YXEDITTEXTDATABASE" => book.set_comment(game()?, argument, None),
            "YXEDITLABELDATABASE" => {
                let (point, text) = argument.split_once(' ').unwrap_or((argument, ""));
                book.set_label(game()?, protocol::parse_point(point)?, text)
            }
            "YXDELETEDATABASEONE" => {
                let key = Cursor::new(game()?.position()).canonical().key;
                book.write(|| book.delete(&key))
            }
            "YXDELETEDATABASEALL" => {
                say(&format!("Deleted {} positions", delete_moves(&book, game()?, argument)?));
                send_moves(&book, game()?, say)
            }
            "YXLIBTODB" | "YXDBMERGE" => {
                let rule = self.shown.as_ref().map(|game| game.position().rule());
                import(&book, argument.as_ref(), &ImportOptions { rule, ..Default::default() }, say)
                    .map(drop)
            }
            "YXDBTOLIB" | "YXDBSPLIT" => {
                let part = Part { from: Some(game()?), ..Part::default() };
                ensure!(!Path::new(argument).exists(), "{argument} exists already");
                let exported = book.export(argument.as_ref(), part, &WriteOptions::default())?;
                exported.dropped.iter().for_each(|loss| say(&format!("Dropped {loss}")));
                say(&format!("Wrote {} positions to {argument}", exported.positions));
                Ok(())
            }
            "YXDBTOTXT" | "YXDBTOTXTALL" => {
                let board = self.shown.as_ref().filter(|_| name == "YXDBTOTXT").map(Game::position);
                let (rule, size) = board.map(|board| (board.rule(), board.size())).unzip();
                book.prepare_output(
                    argument.as_ref(),
                    &WriteOptions { overwrite: true, ..Default::default() },
                )?;
                files::write(
                    argument.as_ref(),
                    book.table(Part { rule, size, ..Part::default() })?,
                )?;
                say(&format!("Wrote {argument}"));
                Ok(())
            }
            _ => bail!("Wuzi does not have this command"),
        }
    }

    fn remember(&mut self, game: &Game, report: &Report, is_loss_proved: bool) -> Result<()> {
        self.is_changed = true;
        Book::create(&self.book)?.remember(game, report, report.lines.len(), is_loss_proved)
    }

    fn close(&mut self, say: Say) -> Result<()> {
        if self.is_changed && self.database.is_some() { self.save(say) } else { Ok(()) }
    }
}

impl Server {
    fn choose(&mut self, path: &Path, say: Say) -> Result<()> {
        self.close(say)?;
        let is_database = rapfi::is_database(path) && !starts_with(path, SQLITE_SIGNATURE);
        let mut name = path.as_os_str().to_owned();
        name.push(if is_database { ".book" } else { "" });
        say(&format!("DATABASE LOAD START {}", path.display()));
        let loaded = Book::create(name.as_ref())
            .and_then(|book| if is_database { catch_up(&book, path, say) } else { Ok(()) });
        say("DATABASE LOAD DONE");
        loaded.with_context(|| format!("{} stays in use", self.book.display()))?;
        (self.book, self.database) = (name.into(), is_database.then(|| path.into()));
        self.is_changed = false;
        Ok(())
    }

    fn save(&mut self, say: Say) -> Result<()> {
        let Some(path) = &self.database else {
            say(&format!("Every change is saved in {}", self.book.display()));
            return Ok(());
        };
        say(&format!("DATABASE SAVE START {}", path.display()));
        let saved = Book::create(&self.book).and_then(|book| {
            catch_up(&book, path, say)?;
            let (bytes, exported) = book.read(|| book.database(Part::default()))?;
            exported.dropped.iter().for_each(|loss| say(&format!("Only the book has {loss}")));
            files::write(path, bytes)?;
            set_stamp(&book, path)
        });
        // The window cannot be closed until this has come.
        say("DATABASE SAVE DONE");
        self.is_changed &= saved.is_err();
        saved
    }
}

fn stamp(path: &Path) -> Result<String> {
    let facts = fs::metadata(path)?;
    let age = facts.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} {}", facts.len(), age.as_nanos()))
}

fn set_stamp(book: &Book, path: &Path) -> Result<()> {
    book.write(|| book.run("REPLACE INTO property VALUES (?, ?)", (STAMP, stamp(path)?))).map(drop)
}

/// Adds the .db to its book, unless that has all of it.
fn catch_up(book: &Book, path: &Path, say: Say) -> Result<()> {
    let known = book.row("SELECT value FROM property WHERE name = ?", [STAMP])?;
    if !path.exists() || known == Some((stamp(path)?,)) {
        return Ok(());
    }
    if !import(book, path, &ImportOptions::default(), say)? {
        // A save would drop what was left out.
        let mut copy = path.as_os_str().to_owned();
        copy.push(".bak");
        fs::copy(path, &copy)?;
        say(&format!("The whole file is kept as {}", copy.display()));
    }
    set_stamp(book, path)
}

/// Says whether nothing was left out.
fn import(book: &Book, path: &Path, options: &ImportOptions, say: Say) -> Result<bool> {
    let mut importer = Importer::new(book, |_| {})?;
    let remarks = importer.add_file(path, options)?;
    say(&format!("Added {} positions from {}", importer.finish()?.positions, path.display()));
    remarks.iter().for_each(|remark| say(&format!("Wuzi {remark}")));
    Ok(remarks.is_empty())
}

fn head_of(book: &Book, cursor: &Cursor) -> Result<Option<Head>> {
    let key = cursor.canonical().key;
    let proved = book.proof(&key)?;
    Ok(book.entry(&key)?.map(|entry| Head::new(&entry, proved)))
}

/// What the board shows for a move, in up to four characters: `w7`, `l*` or `53%`.
fn tag(knowledge: Knowledge, head: Option<Head>) -> String {
    let length = |plies: Option<u16>| plies.map_or("*".into(), |plies| plies.to_string());
    match (knowledge.outcome(), head.and_then(|head| head.letter), knowledge.estimate) {
        (Some(Outcome::Win(plies)), ..) => format!("w{}", length(plies)),
        (Some(Outcome::Loss(plies)), ..) => format!("l{}", length(plies)),
        (Some(Outcome::Draw), ..) => "d".into(),
        (_, Some(mark), _) => char::from(mark).into(),
        (.., Some(estimate)) => {
            format!("{:.0}%", (100.0 * estimate.score.win_rate()).clamp(1.0, 99.0))
        }
        _ => String::new(),
    }
}

fn send_moves(book: &Book, game: &Game, say: Say) -> Result<()> {
    let (position, mut cursor) = (game.position(), Cursor::new(game.position()));
    let overview = book.show(position, GameFilter::default())?;
    say("DATABASE REFRESH");
    for point in position.empty_points() {
        let known = overview.moves.iter().find(|known| known.points.contains(&point));
        let label = overview.label(point).unwrap_or_default().replace(char::is_whitespace, "");
        if known.is_none() && label.is_empty() {
            continue;
        }
        let head = cursor.after(point, |next| head_of(book, next))?;
        let has_comment =
            !book.comment(&cursor.after(point, |next| next.canonical().key))?.is_empty();
        let tag = tag(known.map(|known| known.knowledge).unwrap_or_default(), head);
        let tag =
            tag.bytes().take(4).map(i32::from).reduce(|tag, byte| tag << 8 | byte).unwrap_or(-1);
        let (score, depth, bound) = head.map_or((0, 0, 0), |it| (it.score, it.depth, it.bound));
        let (x, y, has_comment) = (point.x(), point.y(), u8::from(has_comment));
        say(&format!("DATABASE {x} {y} {tag} {score} {depth} {bound} {has_comment} {label}"));
    }
    say("DATABASE DONE");
    Ok(())
}

fn send_comment(book: &Book, game: &Game, say: Say) -> Result<()> {
    let comment = book.comment(&Cursor::new(game.position()).canonical().key)?;
    let escaped = comment.replace('\\', r"\\").replace('"', "\\\"").replace('\0', "");
    say(&format!("DATABASE TEXT \"{escaped}\""));
    Ok(())
}

fn send_head(book: &Book, game: &Game, say: Say) -> Result<()> {
    let cursor = Cursor::new(game.position());
    let Some(head @ Head { letter, score, depth, bound }) = head_of(book, &cursor)? else {
        say("DATABASE ONE 0 0 0 0");
        return Ok(());
    };
    let key = cursor.canonical().key;
    let knowledge = book.knowledge(&key, &book.entry(&key)?.unwrap_or_default())?.before();
    let (letter, tag) = (letter.map_or(-1, i32::from), tag(knowledge, Some(head)));
    say(&format!("DATABASE ONE {letter} {score} {depth} {bound} {tag}"));
    Ok(())
}

/// The argument is a mask of the fields to change, and then the letter, the score and the depth.
fn edit_head(book: &Book, game: &Game, argument: &str) -> Result<()> {
    let numbers = argument.split_whitespace().map(|word| word.parse::<i16>().ok());
    let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok());
    let [mask, letter, score, depth]: [i16; 4] = numbers.context("expected four numbers")?;
    book.write(|| {
        book.link_game(game)?;
        book.update(&Cursor::new(game.position()).canonical().key, |entry| {
            let (mut head, searched) = (Head::new(entry, None), entry.evaluation);
            if mask & 1 != 0 {
                head.letter = u8::try_from(letter).ok().filter(u8::is_ascii_graphic);
            }
            if mask & 2 != 0 {
                (head.score, head.bound) = (score, Evaluation::EXACT);
            }
            if mask & 4 != 0 {
                (head.depth, head.bound) = (depth.clamp(0, 999), Evaluation::EXACT);
            }
            head.put_in(entry);
            if mask & 6 == 0 {
                entry.evaluation = searched;
            }
        })
    })
}

/// The argument is a filter such as `wl`, `nonwlrecursive` or `wlinstep 9`, or none for all moves.
fn delete_moves(book: &Book, game: &Game, argument: &str) -> Result<usize> {
    let argument = argument.to_ascii_lowercase();
    let (name, steps) = argument.split_once(' ').unwrap_or((&argument, ""));
    let is_decided = |it: Option<Outcome>| it.is_some_and(|it| it != Outcome::Draw);
    let is_doomed: Box<dyn Fn(Option<Outcome>) -> bool> = match name.trim_end_matches("recursive") {
        "" => Box::new(|_| true),
        "w" => Box::new(|it| it.is_some_and(Outcome::is_win)),
        "l" => Box::new(|it| it.is_some_and(Outcome::is_loss)),
        "wl" => Box::new(is_decided),
        "nonwl" => Box::new(move |it| !is_decided(it)),
        "wlnostep" => Box::new(move |it| is_decided(it) && it.and_then(Outcome::plies).is_none()),
        "wlinstep" => {
            let steps: u16 = steps.trim().parse().context("expected a number of plies")?;
            Box::new(move |it| it.and_then(Outcome::plies).is_some_and(|plies| plies <= steps))
        }
        _ => bail!("{name} is no filter"),
    };
    let mut cursor = Cursor::new(game.position());
    book.write(|| book.delete_moves(&mut cursor, &is_doomed, name.ends_with("recursive")))
}
