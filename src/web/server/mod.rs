//! `wuzi web`: serves the page from the executable, to this machine alone.

mod http;
mod socket;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use tungstenite::http::StatusCode;

use crate::record::{self, Format, ReadOptions};
use crate::web::api::MAX_FILE_MIB;
use crate::{Settings, files};

/// A browser keeps a person's settings by the address, so it should stay the same.
pub const USUAL_PORT: u16 = 5515;
/// A failure to accept, such as for want of file handles, lasts a while.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// The page, and an engine for each connection to it.
pub struct Server {
    listener: TcpListener,
    port: u16,
    settings: Settings,
    /// The name and bytes of the record to show.
    file: Option<(String, Vec<u8>)>,
}

impl Server {
    /// Listens on this port, or else on the usual one, or if that is taken on any. Fails if the
    /// file is no record.
    pub fn bind(port: Option<u16>, file: Option<&Path>, settings: Settings) -> Result<Self> {
        let file = file.map(read_record).transpose()?;
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port).with_context(|| format!("cannot listen on port {port}"))?,
            None => listen(USUAL_PORT).or_else(|_| listen(0)).context("cannot listen")?,
        };
        Ok(Self { port: listener.local_addr()?.port(), listener, settings, file })
    }

    /// What to open in a browser.
    pub fn address(&self) -> String {
        let file = self.file.as_ref().map(|(name, _)| {
            form_urlencoded::Serializer::new(String::new()).append_pair("file", name).finish()
        });
        format!(
            "http://127.0.0.1:{}/{}",
            self.port,
            file.map_or(String::new(), |it| format!("#{it}"))
        )
    }

    /// Serves until the process ends.
    pub fn run(&self) -> ! {
        thread::scope(|scope| {
            loop {
                let started = self.listener.accept().and_then(|(stream, _)| {
                    // A connection that breaks is its client's affair.
                    thread::Builder::new().spawn_scoped(scope, || _ = self.serve(stream))
                });
                if started.is_err() {
                    thread::sleep(PAUSE_AFTER_FAILURE);
                }
            }
        })
    }

    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let request = match http::read_request(&mut stream, self.port) {
            Ok(request) => request,
            Err(status) => return http::refuse(&mut stream, status),
        };
        match (request.uri().path(), &self.file) {
            ("/engine", _) => socket::converse(stream, &request, &self.settings),
            ("/file", Some((_, bytes))) => http::send(&mut stream, StatusCode::OK, "", bytes),
            (path, _) => http::send_asset(&mut stream, path),
        }
    }
}

fn read_record(path: &Path) -> Result<(String, Vec<u8>)> {
    let bytes = files::read(path, MAX_FILE_MIB)?;
    record::parse_named(&bytes, Format::of_path(path), &ReadOptions::default())
        .with_context(|| path.display().to_string())?;
    Ok((path.file_name().unwrap_or_default().to_string_lossy().into(), bytes))
}
