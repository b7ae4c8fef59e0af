//! The messages of the web page, for both of its hosts: `wuzi web` and WebAssembly.
//!
//! A request is one line of JSON, which the bytes of a file may follow. It gets any number of
//! `{"progress": ..}`, and then one `{"result": ..}` or `{"error": ".."}`. Progress has the shape of
//! the result. `web/page/engine/messages.d.ts` describes each request.

mod files;
mod findings;
mod lapse;
mod opening;
mod place;
#[cfg(test)]
mod tests;
mod thinking;
mod tree;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Settings, Stop};
use files::Files;
use opening::Course;
use place::Place;
use thinking::Thinker;

/// The largest file that a request may carry.
pub const MAX_FILE_MIB: u64 = 100;
/// The longest request, with its file.
pub const MAX_REQUEST_BYTES: usize = (MAX_FILE_MIB as usize + 1) << 20;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Request {
    Status { position: Place },
    Record { position: Place },
    Analyse(thinking::Analyse),
    Move(thinking::Move),
    Solve(thinking::Solve),
    Review(thinking::Review),
    Opening { opening: Course },
    Decide(thinking::Decide),
    Open(files::Open),
    Games(files::Games),
    Game(files::Choice),
    Save(files::Save),
}

/// What one client talks to: an engine, and the file that it last opened.
pub struct Service {
    thinker: Thinker,
    files: Files,
}

impl Service {
    /// A service whose engine has these resources. It takes none before its first search.
    pub fn new(settings: Settings) -> Self {
        Self { thinker: Thinker::new(settings), files: Files::default() }
    }

    /// Sends the replies to a request. After a `stop`, the result is what has been found so far.
    pub fn answer(&mut self, request: &[u8], stop: &Stop, send: &mut dyn FnMut(String)) {
        let mut progress = |value| send(reply("progress", value));
        let last = match self.result(request, stop, &mut progress) {
            Ok(value) => reply("result", value),
            Err(error) => reply("error", json!(format!("{error:#}"))),
        };
        send(last);
    }

    fn result(
        &mut self,
        request: &[u8],
        stop: &Stop,
        progress: &mut dyn FnMut(Value),
    ) -> Result<Value> {
        ensure!(request.len() <= MAX_REQUEST_BYTES, "larger than the limit of {MAX_FILE_MIB} MiB");
        let mut parts = request.splitn(2, |&byte| byte == b'\n');
        let [line, file] = [(); 2].map(|()| parts.next().unwrap_or_default());
        match serde_json::from_slice(line).context("a bad request")? {
            Request::Status { position } => position.status(),
            Request::Record { position } => position.tree(),
            Request::Analyse(request) => self.thinker.analyse(&request, stop, progress),
            Request::Move(request) => self.thinker.choose_move(&request, stop),
            Request::Solve(request) => self.thinker.solve(&request, stop),
            Request::Review(request) => self.thinker.review(&request, stop, progress),
            Request::Opening { opening } => opening.status(),
            Request::Decide(request) => self.thinker.decide(&request, stop),
            Request::Open(request) => self.files.open(&request, file),
            Request::Games(request) => self.files.games(&request),
            Request::Game(request) => self.files.game(&request),
            Request::Save(request) => request.write(),
        }
    }
}

fn reply(kind: &str, value: Value) -> String {
    format!(r#"{{"{kind}":{value}}}"#)
}

/// A value that messages give by its name, such as a rule or a point.
#[derive(Clone, Copy, Debug, Default)]
struct Named<T>(T);

impl<'de, T: std::str::FromStr<Err = anyhow::Error>> Deserialize<'de> for Named<T> {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

impl<T: std::fmt::Display> serde::Serialize for Named<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}
