use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;

use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use super::*;

const OWN: &str = "Host: 127.0.0.1:PORT";

/// It serves until the tests end.
struct Running {
    address: SocketAddr,
    link: String,
    folder: TempDir,
}

fn start(given: Option<(String, Vec<u8>)>) -> Running {
    let settings = Settings { hash_size: Some(1 << 20), ..Settings::default() };
    let folder = tempfile::tempdir().unwrap();
    let studies = folder.path().join("studies");
    let book = folder.path().join("test.book");
    let server = Server::bind(Options { port: Some(0), settings, studies, book, given }).unwrap();
    let (address, link) = (server.listener.local_addr().unwrap(), server.address().into());
    thread::spawn(|| server.run());
    Running { address, link, folder }
}

impl Running {
    /// The status and the body.
    fn ask_as(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let headers = headers.replace("PORT", &self.address.port().to_string());
        let more = format!("Connection: close\r\nContent-Length: {}", body.len());
        let (mut stream, mut response) = (TcpStream::connect(self.address).unwrap(), String::new());
        let request = format!("{line} HTTP/1.1\r\n{headers}\r\n{more}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, line: &str, body: &str) -> String {
        let (status, body) = self.ask_as(line, OWN, body);
        assert_eq!(status, 200, "{line}: {body}");
        body
    }

    fn socket(&self) -> WebSocket<TcpStream> {
        let stream = TcpStream::connect(self.address).unwrap();
        tungstenite::client(format!("ws://{}/engine", self.address), stream).unwrap().0
    }
}

#[test]
fn only_the_page_is_served_and_only_to_itself() {
    let server = start(None);
    assert!(server.address.ip().is_loopback());
    let cases = [
        ("GET /", OWN, 200),
        ("GET /main.js", "Host: localhost:PORT\r\nOrigin: http://localhost:PORT", 200),
        ("GET /", "Host: other.test:PORT", 403),
        ("GET /", "Host: 127.0.0.1", 403),
        ("GET /studies", "Host: other.test:PORT", 403),
        ("PUT /studies/a", "Host: 127.0.0.1:PORT\r\nOrigin: http://other.test", 403),
        ("GET /engine", "Host: 127.0.0.1:PORT\r\nOrigin: http://other.test", 403),
        ("GET /engine", "Host: 127.0.0.1:PORT\r\nOrigin: null", 403),
        ("GET /engine", OWN, 400),
        ("GET /file", OWN, 404),
        ("GET /../package.json", OWN, 404),
        ("PUT /studies/..%2Fa", OWN, 400),
        ("POST /", OWN, 405),
    ];
    for (line, headers, status) in cases {
        assert_eq!(server.ask_as(line, headers, "").0, status, "{line} {headers}");
    }
    assert_eq!(fs::read_dir(&server.folder).unwrap().count(), 0);
}

#[test]
fn the_given_study_is_served_under_its_name() {
    let server = start(Some(("a & b.sgf".into(), b"its bytes".into())));
    assert!(server.link.ends_with("/#file=a+%26+b.sgf"));
    assert_eq!(server.ask("GET /file", ""), "its bytes");
}

#[test]
fn a_study_grows_only_from_the_end_that_its_client_knows() {
    let server = start(None);
    server.ask("PUT /studies/a1", "one\n");
    assert_eq!(server.ask_as("PUT /studies/a1", OWN, "other\n").0, 500);
    assert_eq!(server.ask("POST /studies/a1/4", "two\n"), "");
    assert_eq!(server.ask("POST /studies/a1/4", "late\n"), "two\n");

    fs::write(server.folder.path().join("studies/a1.wuzi"), "one\ntwo\ncut sho").unwrap();
    assert_eq!(server.ask("GET /studies/a1", ""), "one\ntwo\n");
    assert_eq!(server.ask("POST /studies/a1/8", "three\n"), "");
    assert_eq!(server.ask("GET /studies/a1", ""), "one\ntwo\nthree\n");

    server.ask("PATCH /studies/a1", r#"{"title":"Mine","path":""}"#);
    server.ask("PATCH /studies/a1", r#"{"path":"Bh8"}"#);
    assert_eq!(server.ask("GET /studies", ""), r#"{"a1":{"path":"Bh8","title":"Mine"}}"#);
    server.ask("DELETE /studies/a1", "");
    assert_eq!(server.ask_as("POST /studies/a1/14", OWN, "four\n").0, 404);
    assert_eq!(server.ask("GET /studies", ""), "{}");
}

fn exchange(socket: &mut WebSocket<TcpStream>, message: &str, awaited: &str) {
    socket.send(Message::text(message)).unwrap();
    loop {
        let reply = socket.read().unwrap().into_text().unwrap();
        assert!(!reply.starts_with(r#"{"error""#), "{reply}");
        if reply.starts_with(awaited) {
            break;
        }
    }
}

/// Without its stop, any of these searches would last a day.
#[test]
fn a_search_ends_at_a_stop_or_when_its_client_goes() {
    let server = start(None);
    let request = r#"{"type":"analyse","position":{"moves":"h8a1"},"lines":9,"time_ms":86400000}"#;
    let mut socket = server.socket();
    exchange(&mut socket, request, r#"{"progress""#);
    exchange(&mut socket, "stop", r#"{"result""#);

    // Only one solve runs at a time, so the second needs the first to have ended.
    let solve =
        |limit| format!(r#"{{"type":"solve","position":{{"moves":"h8h9"}},"by":"any",{limit}}}"#);
    socket.send(Message::text(solve(r#""time_ms":86400000"#))).unwrap();
    drop(socket);
    exchange(&mut server.socket(), request, r#"{"progress""#);
    exchange(&mut server.socket(), &solve(r#""nodes":100"#), r#"{"result""#);
}

#[test]
fn an_outsize_message_is_refused_unread() {
    let server = start(None);
    let mut socket = server.socket();
    // The head of a masked binary frame, with its length and its mask.
    let length = (crate::web::api::MAX_REQUEST_BYTES as u64 + 1).to_be_bytes();
    socket.get_mut().write_all(&[&[0x82, 0xff], &length[..], &[0; 4]].concat()).unwrap();
    assert!(socket.read().is_err());
}
