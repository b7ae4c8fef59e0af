//! The folder of saved studies. Its client is `web/page/store/server.js`.
//!
//! `ID.wuzi` is a study file, which only ever grows by whole lines. `ID.json` is the page's summary
//! of it, for the list. Several tabs, and several servers, may share the folder.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::files;
use crate::web::api::MAX_REQUEST_BYTES;

type Summary = Map<String, Value>;

/// Letters and digits only, so that it names a file of the folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        let is_plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_plain.then_some(Self(id)).ok_or("the id of a study is letters and digits")
    }
}

#[derive(Clone)]
struct Folder(PathBuf);

pub(super) fn routes(folder: PathBuf) -> Router {
    type Of = State<Folder>;
    let list = |State(folder): Of| respond(move || folder.list());
    let read = |State(folder): Of, Path(id)| respond(move || folder.read(&id));
    let create = |State(folder): Of, Path(id), body| respond(move || folder.create(&id, &body));
    let describe = |State(folder): Of, Path(id), body| respond(move || folder.describe(&id, &body));
    let delete = |State(folder): Of, Path(id)| respond(move || folder.delete(&id));
    let append = |State(folder): Of, Path((id, known)), body| {
        respond(move || folder.append(&id, known, &body))
    };
    Router::new()
        .route("/studies", get(list))
        .route("/studies/{id}", get(read).put(create).patch(describe).delete(delete))
        .route("/studies/{id}/{known}", post(append))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .with_state(Folder(folder))
}

async fn respond<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Response {
    let is_missing = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
    match tokio::task::spawn_blocking(work).await.unwrap_or_else(|fault| Err(fault.into())) {
        Ok(body) => body.into_response(),
        Err(error) if error.downcast_ref().is_some_and(is_missing) => {
            StatusCode::NOT_FOUND.into_response()
        }
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")).into_response(),
    }
}

impl Folder {
    fn path(&self, id: &Id, extension: &str) -> PathBuf {
        self.0.join(&id.0).with_extension(extension)
    }

    fn lock(&self, id: &Id) -> Result<File> {
        let file = File::options().read(true).write(true).open(self.path(id, "wuzi"))?;
        file.lock()?;
        Ok(file)
    }

    /// A study whose summary is lost or damaged is still listed.
    fn summary(&self, id: &Id) -> Summary {
        let bytes = fs::read(self.path(id, "json")).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    fn list(&self) -> Result<String> {
        let mut summaries = Summary::new();
        for entry in fs::read_dir(&self.0)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if let Some(Ok(id)) = name.strip_suffix(".wuzi").map(|id| Id::try_from(id.to_owned())) {
                summaries.insert(id.0.clone(), self.summary(&id).into());
            }
        }
        Ok(serde_json::to_string(&summaries)?)
    }

    fn read(&self, id: &Id) -> Result<Vec<u8>> {
        whole_lines(&mut self.lock(id)?, 0)
    }

    fn create(&self, id: &Id, bytes: &Bytes) -> Result<()> {
        fs::create_dir_all(&self.0)?;
        files::write_new(&self.path(id, "wuzi"), bytes)
    }

    /// Adds lines after the `known` bytes. If another tab has added some, it returns those instead.
    fn append(&self, id: &Id, known: u64, lines: &Bytes) -> Result<Vec<u8>> {
        let mut file = self.lock(id)?;
        if file.metadata()?.len() < known {
            // This is not the file that the client read.
            return Err(io::Error::from(io::ErrorKind::NotFound).into());
        }
        let news = whole_lines(&mut file, known)?;
        if news.is_empty() && !lines.is_empty() {
            file.set_len(known)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(lines)?;
            file.sync_data()?;
        }
        Ok(news)
    }

    /// Changes the fields that are given, so that one tab's place does not undo another's renaming.
    fn describe(&self, id: &Id, fields: &Bytes) -> Result<()> {
        let _lock = self.lock(id)?;
        let mut summary = self.summary(id);
        summary.append(&mut serde_json::from_slice(fields)?);
        files::write(&self.path(id, "json"), serde_json::to_vec(&summary)?)
    }

    fn delete(&self, id: &Id) -> Result<()> {
        fs::remove_file(self.path(id, "wuzi"))?;
        Ok(fs::remove_file(self.path(id, "json"))?)
    }
}

/// The rest of a file, without a last line that a crash or a full disk has cut short.
fn whole_lines(file: &mut File, start: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut bytes)?;
    bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    Ok(bytes)
}
