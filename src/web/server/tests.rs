use std::io::{Read, Write};

use tungstenite::{Message, WebSocket};

use super::*;

fn server() -> Server {
    let settings = Settings { hash_size: Some(1 << 20), ..Settings::default() };
    Server::bind(Some(0), None, settings).unwrap()
}

/// Serves one connection, and returns only when the server too has done with it.
fn visit<T>(server: &Server, client: impl FnOnce(TcpStream) -> T) -> T {
    thread::scope(|scope| {
        scope.spawn(|| server.serve(server.listener.accept().unwrap().0));
        client(TcpStream::connect((Ipv4Addr::LOCALHOST, server.port)).unwrap())
    })
}

fn response(server: &Server, line: &str, headers: &str) -> String {
    let headers = headers.replace("PORT", &server.port.to_string());
    response_to(server, &format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n"))
}

fn response_to(server: &Server, head: &str) -> String {
    visit(server, |mut stream| {
        stream.write_all(head.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    })
}

fn socket(server: &Server, stream: TcpStream) -> WebSocket<TcpStream> {
    tungstenite::client(format!("ws://127.0.0.1:{}/engine", server.port), stream).unwrap().0
}

#[test]
fn only_the_page_is_served_and_only_to_itself() {
    let (server, own) = (server(), "Host: 127.0.0.1:PORT");
    assert!(server.listener.local_addr().unwrap().ip().is_loopback());
    let cases = [
        ("GET /", own, "200"),
        ("GET /main.js", "Host: localhost:PORT\r\nOrigin: http://localhost:PORT", "200"),
        ("GET /", "Host: other.test:PORT", "403"),
        ("GET /", "Host: 127.0.0.1", "403"),
        ("GET /engine", "Host: 127.0.0.1:PORT\r\nOrigin: http://other.test", "403"),
        ("GET /engine", "Host: 127.0.0.1:PORT\r\nOrigin: null", "403"),
        ("GET /engine", own, "400"),
        ("GET /file", own, "404"),
        ("GET /../package.json", own, "404"),
        ("POST /", own, "405"),
    ];
    for (line, headers, status) in cases {
        assert_eq!(&response(&server, line, headers)[9..12], status, "{line} {headers}");
    }
}

#[test]
fn a_head_must_end_within_its_limit() {
    let server = server();
    let start = format!("GET / HTTP/1.1\r\nHost: localhost:{}\r\nCookie: ", server.port);
    for (end, status) in [("\r\n\r\n", "200"), ("", "431")] {
        let cookie = "a".repeat(http::MAX_HEAD_BYTES - start.len() - end.len());
        assert_eq!(&response_to(&server, &format!("{start}{cookie}{end}"))[9..12], status);
    }
}

#[test]
fn the_given_file_is_served_if_it_is_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a & b.sgf");
    let bind = |text| {
        std::fs::write(&path, text).unwrap();
        Server::bind(Some(0), Some(&path), Settings::default())
    };
    let server = bind("(;B[hh])").unwrap();
    assert!(server.address().ends_with("/#file=a+%26+b.sgf"));
    assert!(response(&server, "GET /file", "Host: localhost:PORT").ends_with("\r\n\r\n(;B[hh])"));
    assert!(bind("no record").is_err_and(|error| error.to_string().ends_with("a & b.sgf")));
}

/// Without its stop, either search would last a day.
#[test]
fn a_search_ends_at_a_stop_or_when_its_client_goes() {
    let request = r#"{"type":"analyse","position":{"moves":"h8a1"},"lines":9,"time_ms":86400000}"#;
    let server = server();
    visit(&server, |stream| {
        let mut socket = socket(&server, stream);
        let mut exchange = |message: &str, awaited: &str| {
            socket.send(Message::text(message)).unwrap();
            loop {
                let reply = socket.read().unwrap().into_text().unwrap();
                assert!(!reply.starts_with(r#"{"error""#), "{reply}");
                if reply.starts_with(awaited) {
                    break;
                }
            }
        };
        exchange(request, r#"{"progress""#);
        exchange("stop", r#"{"result""#);
        exchange(request, r#"{"progress""#);
    });
}

#[test]
fn an_outsize_message_is_refused_unread() {
    let server = server();
    visit(&server, |stream| {
        let mut socket = socket(&server, stream);
        // The head of a masked binary frame, with its length and its mask.
        let length = (crate::web::api::MAX_REQUEST_BYTES as u64 + 1).to_be_bytes();
        socket.get_mut().write_all(&[&[0x82, 0xff], &length[..], &[0; 4]].concat()).unwrap();
        assert!(socket.read().is_err());
    });
}
