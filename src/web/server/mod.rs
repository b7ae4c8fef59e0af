//! `wuzi web`: serves the page, its engines and its saved studies, to this machine alone.

mod socket;
mod studies;
#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;

use super::api::Engines;
use crate::Settings;

/// A browser keeps a person's settings by the address, so it should stay the same.
pub const USUAL_PORT: u16 = 5515;

/// Embedded in every build, so that the program works wherever it is copied.
#[derive(rust_embed::Embed)]
#[folder = "web/page"]
struct Page;

/// What to serve.
pub struct Options {
    /// Without one, the usual port, or any if that is taken.
    pub port: Option<u16>,
    /// The threads of each search, and the hash size that all tabs share.
    pub settings: Settings,
    /// The folder of saved studies.
    pub studies: PathBuf,
    /// The book, which is made when it is first needed.
    pub book: PathBuf,
    /// A name and a [study file](super::api::Source::study_file) to show.
    pub given: Option<(String, Vec<u8>)>,
}

/// A server that is listening.
pub struct Server {
    listener: TcpListener,
    router: Router,
    address: String,
}

impl Server {
    /// Starts to listen.
    pub fn bind(options: Options) -> Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match options.port {
            Some(port) => listen(port).with_context(|| format!("cannot listen on port {port}"))?,
            None => listen(USUAL_PORT).or_else(|_| listen(0)).context("cannot listen")?,
        };
        let port = listener.local_addr()?.port();
        let mut address = format!("http://127.0.0.1:{port}/");

        let engines = Arc::new(Engines::shared(&options.settings));
        let mut router = studies::routes(options.studies)
            .route("/engine", get(socket::accept).with_state((engines, options.book)));
        if let Some((name, bytes)) = options.given {
            address += "#file=";
            address.extend(form_urlencoded::byte_serialize(name.as_bytes()));
            router = router.route("/file", get(Bytes::from(bytes)));
        }
        let router = router.fallback(get(asset)).layer(middleware::from_fn_with_state(port, guard));
        Ok(Self { listener, router, address })
    }

    /// What to open in a browser.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<()> {
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            Ok(axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), self.router)
                .await?)
        })
    }
}

/// Refuses other sites' requests, and forbids browsers to show them any answer.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), port) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let headers = [
        ("cache-control", "no-store"),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
    ];
    (headers, next.run(request).await).into_response()
}

/// Any site can point its own name at this machine, or have a browser open a socket to it.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or(""));
    let host = text(header::HOST).unwrap_or("");
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && named_port.parse() == Ok(port)
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

async fn asset(uri: Uri) -> Result<Response, StatusCode> {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let file = Page::get(name).ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response())
}
