//! The little HTTP that the page needs: one GET for each connection.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use tungstenite::Error;
use tungstenite::error::ProtocolError;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, write_response};
use tungstenite::http::{Response, StatusCode, header};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// A browser sends the cookies of every server on this machine, so a head can be long.
pub(super) const MAX_HEAD_BYTES: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

/// Reads a request that is meant for this server, or gives the status to refuse it with.
pub(super) fn read_request(stream: &mut TcpStream, port: u16) -> Result<Request, StatusCode> {
    stream.set_read_timeout(Some(PATIENCE)).or(Err(StatusCode::INTERNAL_SERVER_ERROR))?;
    let (mut head, mut length) = (vec![0; MAX_HEAD_BYTES], 0);
    while length < head.len() {
        let read = stream.read(&mut head[length..]).ok().filter(|&read| read > 0);
        length += read.ok_or(StatusCode::REQUEST_TIMEOUT)?;
        match Request::try_parse(&head[..length]) {
            Ok(Some((_, request))) if is_own(&request, port) => return Ok(request),
            Ok(Some(_)) => return Err(StatusCode::FORBIDDEN),
            Ok(None) => {}
            Err(Error::Protocol(ProtocolError::WrongHttpMethod)) => {
                return Err(StatusCode::METHOD_NOT_ALLOWED);
            }
            Err(_) => return Err(StatusCode::BAD_REQUEST),
        }
    }
    Err(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE)
}

/// Any site can point its own name at this machine, or have a browser open a socket to it.
fn is_own(request: &Request, port: u16) -> bool {
    let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
    let host = text(header::HOST).unwrap_or("");
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost")
        && named_port.parse() == Ok(port)
        && text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}

pub(super) fn send_asset(stream: &mut TcpStream, path: &str) -> io::Result<()> {
    let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    match PAGE.get_file(name) {
        Some(file) => send(stream, StatusCode::OK, name, file.contents()),
        None => refuse(stream, StatusCode::NOT_FOUND),
    }
}

pub(super) fn refuse(stream: &mut TcpStream, status: StatusCode) -> io::Result<()> {
    send(stream, status, ".txt", format!("{status}\n").as_bytes())
}

/// The `name` gives the type of the body.
pub(super) fn send(
    stream: &mut TcpStream,
    status: StatusCode,
    name: &str,
    body: &[u8],
) -> io::Result<()> {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let response = Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, kind)
        .header(header::CONTENT_LENGTH, body.len())
        .header(header::CONNECTION, "close")
        .header(header::CACHE_CONTROL, "no-store")
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::X_FRAME_OPTIONS, "DENY")
        .header("cross-origin-resource-policy", "same-origin");
    send_head(stream, &response.body(()).map_err(io::Error::other)?)?;
    stream.write_all(body)
}

pub(super) fn send_head(stream: &mut TcpStream, response: &Response<()>) -> io::Result<()> {
    let mut head = Vec::new();
    write_response(&mut head, response).map_err(io::Error::other)?;
    stream.set_nodelay(true)?;
    stream.write_all(&head)
}
