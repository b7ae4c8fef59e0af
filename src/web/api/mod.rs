//! The messages of the web page, for both of its hosts: `wuzi web` and WebAssembly.
//!
//! A request is one line of JSON, which the bytes of a file may follow. It gets any number of
//! `{"progress": ..}`, and then one `{"result": ..}` or `{"error": "..", "causes": ..}`. Progress
//! has the shape of the result. A proof comes ahead of its result, in batches of `{"steps": ..}`.
//!
//! `web/page/engine/messages.d.ts` describes the requests of the npm package, and
//! `web/page/study/messages.d.ts` those about the page's study.

#[cfg(feature = "book")]
mod book;
mod engines;
mod explorer;
mod failure;
mod files;
mod findings;
mod names;
mod opening;
mod place;
mod puzzles;
mod search;
mod study;
#[cfg(test)]
mod tests;
mod tree;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Advice, Position, Stop};
pub use engines::Engines;
use files::Files;
use opening::Course;
use place::Place;
use search::Searcher;
use study::Study;
pub use study::{Source, StoredReview};

/// The largest file that a request may carry.
pub const MAX_FILE_MIB: u64 = 100;
/// The longest request, with its file.
pub const MAX_REQUEST_BYTES: usize = (MAX_FILE_MIB as usize + 1) << 20;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request {
    Status {
        position: Place,
    },
    Record {
        position: Place,
    },
    Opening {
        opening: Course,
    },

    Analyse(search::Restricted),
    Move(search::Move),
    Decide(search::Decide),
    Solve(search::Solve),
    Review(search::Review),
    Judge(search::Judge),
    Prepare(search::Prepare),

    Puzzles {},
    Pose(puzzles::Pose),
    Attempt(puzzles::Attempt),
    Extract(puzzles::Find),

    Open(files::Open),
    Games(files::Listing),
    Game(files::Choice),
    Save(files::Save),

    Load {
        strict: bool,
    },
    Preview {},
    Edit {},
    View(study::ViewRequest),
    Entries(files::Listing),
    Line {
        entry: usize,
    },
    Puzzle {
        entry: usize,
    },
    Export(study::Export),
    Picture(study::Picture),
    Explore(explorer::Query),

    #[cfg(feature = "book")]
    Book(book::Request),
    #[cfg(feature = "book")]
    Deepen(search::Analyse),
}

/// What one client talks to. It holds that client's file and study.
pub struct Service {
    engines: Arc<Engines>,
    files: Files,
    study: Option<Study>,
    book: Option<PathBuf>,
}

impl Service {
    /// A service that searches with these engines.
    pub fn new(engines: Arc<Engines>) -> Self {
        Self { engines, files: Files::default(), study: None, book: None }
    }

    /// The same, with the book in this file.
    #[cfg(feature = "book")]
    pub fn with_book(self, book: PathBuf) -> Self {
        Self { book: Some(book), ..self }
    }

    /// Sends the replies to a request. After a `stop`, the result is what has been found so far.
    pub fn answer(&mut self, request: &[u8], stop: &Stop, send: &mut dyn FnMut(String)) {
        let result = catch_unwind(AssertUnwindSafe(|| self.result(request, stop, send)));
        send(match result.unwrap_or_else(|_| Err(failure::crashed().into())) {
            Ok(value) => format!(r#"{{"result":{value}}}"#),
            Err(error) => {
                let (text, causes) = (json!(format!("{error:#}")), failure::causes(&error));
                format!(r#"{{"error":{text},"causes":{causes}}}"#)
            }
        });
    }

    fn result(
        &mut self,
        request: &[u8],
        stop: &Stop,
        send: &mut dyn FnMut(String),
    ) -> Result<Value> {
        ensure!(request.len() <= MAX_REQUEST_BYTES, failure::request_too_large(MAX_FILE_MIB));
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let [line, file] = [(); 2].map(|()| parts.next().unwrap_or_default());
        let searcher = Searcher { engines: &self.engines, stop, send };
        let study = self.study.as_mut().with_context(failure::no_file);
        let book = self.book.as_deref().with_context(failure::no_book);
        match serde_json::from_slice(line).map_err(failure::bad_request)? {
            Request::Status { position } => {
                Ok(place::status(&position.game()?, position.notation()?.rows))
            }
            Request::Record { position } => position.tree(),
            Request::Opening { opening } => Ok(opening::status(&opening.opening()?)),

            Request::Analyse(request) => searcher.analyse(&request),
            Request::Move(request) => searcher.choose_move(&request),
            Request::Decide(request) => searcher.decide(&request),
            Request::Solve(request) => searcher.solve(&request),
            Request::Review(request) => searcher.review(&request),
            Request::Judge(request) => searcher.judge(request),
            Request::Prepare(request) => searcher.prepare(&request, &mut adviser(book.ok())),

            Request::Puzzles {} => puzzles::list(file),
            Request::Pose(request) => searcher.pose(&request),
            Request::Attempt(request) => searcher.attempt(&request),
            Request::Extract(request) => searcher.find_puzzles(request),

            Request::Open(request) => self.files.open(&request, file),
            Request::Games(request) => self.files.games(&request),
            Request::Game(request) => self.files.game(&request),
            Request::Save(request) => request.write(),

            Request::Load { strict } => {
                self.study = Some(Study::load(file, strict)?);
                Ok(Value::Null)
            }
            Request::Preview {} => study::preview(file),
            Request::Edit {} => study?.edit(file),
            Request::View(request) => study?.view(&request),
            Request::Entries(request) => Ok(request.list(&study?.records)),
            Request::Line { entry } => study?.main_line(entry),
            Request::Puzzle { entry } => puzzles::of(study?.record(entry)?),
            Request::Export(request) => study?.export(&request),
            Request::Picture(request) => study?.picture(&request),
            Request::Explore(query) => study?.explore(&query),

            #[cfg(feature = "book")]
            Request::Book(request) => request.answer(book?, study),
            #[cfg(feature = "book")]
            Request::Deepen(request) => book::deepen(searcher, book?, &request),
        }
    }
}

/// What the book says of a position's moves. One that does not open says nothing.
#[cfg(feature = "book")]
fn adviser(path: Option<&Path>) -> impl FnMut(&Position) -> Result<Advice> {
    let book = path.and_then(|path| crate::book::Book::open(path).ok());
    move |position| book.as_ref().map_or(Ok(Advice::default()), |book| book.advice(position))
}

#[cfg(not(feature = "book"))]
fn adviser(_: Option<&Path>) -> impl FnMut(&Position) -> Result<Advice> {
    |_| Ok(Advice::default())
}
