//! The opening book: analysis, libraries and games in one SQLite file, found by position.
//!
//! Start with `schema.sql`, and then `show.rs`. Every change is one transaction, so a kill or a
//! full disk leaves the book as the last one did. Any number of programs may have a book open.

mod analysis;
mod check;
mod edit;
mod entry;
mod export;
mod games;
mod grow;
mod import;
mod proofs;
mod rapfi;
mod show;
#[cfg(test)]
mod tests;
mod tree;
mod yixin;

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use rusqlite::{
    Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row, Transaction,
    TransactionBehavior,
};

pub use check::{Check, Flaw, FlawKind};
pub use export::{Exported, Part};
pub use grow::{Effort, Progress};
pub use import::{Added, ImportOptions, Importer};
pub use yixin::serve;

/// `Wuzi` in ASCII, by which SQLite's header says whose file it is.
const APPLICATION_ID: i32 = 0x5775_7a69;
const VERSION: i32 = 1;
const SQLITE_SIGNATURE: &[u8] = b"SQLite format 3\0";
/// How long to wait for another program's change. An import's longest takes seconds.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Book {
    connection: Connection,
    path: PathBuf,
}

impl Book {
    /// Opens a book that exists.
    pub fn open(path: &Path) -> Result<Self> {
        let book = fs::metadata(path).map_err(Into::into).and_then(|_| Self::connect(path));
        book.map_err(|cause| anyhow!("cannot open the book {}: {cause}", path.display()))
    }

    /// Opens a book, and makes it if there is none.
    pub fn create(path: &Path) -> Result<Self> {
        let folder = fs::create_dir_all(path.parent().unwrap_or(path));
        let book = folder.map_err(Into::into).and_then(|()| Self::connect(path));
        book.map_err(|cause| anyhow!("cannot open the book {}: {cause}", path.display()))
    }

    /// Whether this path leads to the book's own file.
    pub fn is_at(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.path.canonicalize().is_ok_and(|own| own == path))
    }

    fn connect(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder");
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_CREATE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // To SQLite, some relative names mean a URI or a database in memory.
        let connection = Connection::open_with_flags(path::absolute(path)?, flags)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_prepared_statement_cache_capacity(64);
        let book = Self { connection, path: path.into() };
        if book.is_blank()? {
            book.start_log()?;
            book.write(|| book.lay_out())?;
        }
        book.connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA cache_size = -65536;
             PRAGMA journal_size_limit = 16000000",
        )?;
        Ok(book)
    }

    /// Whether the file has nothing in it yet. Fails if it is anything but that or a book.
    fn is_blank(&self) -> Result<bool> {
        const NOT_A_BOOK: &str = "it is not a book of Wuzi's";
        let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                   FROM pragma_application_id, pragma_user_version";
        let head = self.connection.query_row(sql, [], |row| <(i32, i32, i32)>::try_from(row));
        let code = head.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
        ensure!(code != Some(ErrorCode::NotADatabase), NOT_A_BOOK);
        let (id, version, tables) = head?;
        let is_blank = (id, tables) == (0, 0);
        ensure!(is_blank || id == APPLICATION_ID, NOT_A_BOOK);
        ensure!(version <= VERSION, "it is of version {version}, which needs a newer Wuzi");
        Ok(is_blank)
    }

    /// With a write-ahead log, readers and a writer do not hold each other up. SQLite does not wait
    /// for a program that is starting one too.
    fn start_log(&self) -> Result<()> {
        let started = Instant::now();
        loop {
            let outcome = self.connection.execute_batch("PRAGMA journal_mode = WAL");
            let code = outcome.as_ref().err().and_then(rusqlite::Error::sqlite_error_code);
            if code != Some(ErrorCode::DatabaseBusy) || started.elapsed() >= PATIENCE {
                return Ok(outcome?);
            }
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn lay_out(&self) -> Result<()> {
        // Another program may have been quicker.
        if self.is_blank()? {
            self.connection.execute_batch(include_str!("schema.sql"))?;
            self.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            self.connection.pragma_update(None, "user_version", VERSION)?;
        }
        Ok(())
    }

    /// Makes all of some changes or none. They are on the disk when the outermost call returns.
    fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Immediate, "write", work)
    }

    /// Reads the book as it is at one moment.
    fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.transact(TransactionBehavior::Deferred, "read", work)
    }

    fn transact<T>(
        &self,
        behaviour: TransactionBehavior,
        verb: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if !self.connection.is_autocommit() {
            return work();
        }
        let whole = || -> Result<T> {
            let transaction = Transaction::new_unchecked(&self.connection, behaviour)?;
            let value = work()?;
            transaction.commit()?;
            Ok(value)
        };
        // SQLite's errors give their cause twice, once as text and once as a code.
        whole().map_err(|error| match error.downcast_ref::<rusqlite::Error>() {
            Some(cause) => anyhow!("cannot {verb} {}: {cause}", self.path.display()),
            None => error,
        })
    }

    /// Runs a statement, and gives the number of rows that it changed.
    fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(values)?)
    }

    /// The first row of a query.
    fn row<T: FromRow>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        Ok(statement.query_row(values, |row| T::try_from(row)).optional()?)
    }

    fn rows<T: FromRow>(&self, sql: &str, values: impl Params) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        Ok(statement.query_map(values, |row| T::try_from(row))?.collect::<Result<_, _>>()?)
    }

    fn has_row(&self, sql: &str, values: impl Params) -> Result<bool> {
        Ok(self.connection.prepare_cached(sql)?.exists(values)?)
    }
}

/// A tuple of columns, or anything else that is made from a row.
trait FromRow: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error> {}

impl<T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>> FromRow for T {}

/// Whether a file starts with these bytes.
///
/// It must not be a book that this program has open: closing a file drops SQLite's locks on it.
fn starts_with(path: &Path, signature: &[u8]) -> bool {
    let mut head = vec![0; signature.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == signature
}
