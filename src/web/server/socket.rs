//! One client's conversation with its own engine, over a WebSocket.
//!
//! Any message stops the request before it, and the message `stop` does nothing else.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use tungstenite::handshake::server::{Request, create_response};
use tungstenite::http::StatusCode;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Bytes, Message, WebSocket};

use super::http;
use crate::web::api::{MAX_REQUEST_BYTES, Service};
use crate::{Settings, Stop};

/// That of a main thread, which the solver's deepest lines are tested on.
const STACK_BYTES: usize = 8 << 20;

/// Returns once the client has gone and its search has stopped.
pub(super) fn converse(
    mut stream: TcpStream,
    request: &Request,
    settings: &Settings,
) -> io::Result<()> {
    let Ok(response) = create_response(request) else {
        return http::refuse(&mut stream, StatusCode::BAD_REQUEST);
    };
    http::send_head(&mut stream, &response)?;
    stream.set_read_timeout(None)?;
    let (sender, requests) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            // After a panic the client sees the socket close, and opens another.
            let _ = catch_unwind(AssertUnwindSafe(|| answer(&stream, requests, settings)));
            let _ = stream.shutdown(Shutdown::Both);
        })?;
        listen(&stream, sender);
        Ok(())
    })
}

fn listen(stream: &TcpStream, requests: SyncSender<(Bytes, Stop)>) {
    let limit = Some(MAX_REQUEST_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
    let mut stop = Stop::default();
    while let Ok(message) = socket.read() {
        if message.is_text() || message.is_binary() {
            std::mem::take(&mut stop).raise();
            let request = message.into_data();
            if request != "stop" && requests.send((request, stop.clone())).is_err() {
                break;
            }
        }
    }
    stop.raise();
}

fn answer(stream: &TcpStream, requests: Receiver<(Bytes, Stop)>, settings: &Settings) {
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    let mut service = Service::new(settings.clone());
    for (request, stop) in requests {
        service.answer(&request, &stop, &mut |reply| {
            if socket.send(Message::text(reply)).is_err() {
                stop.raise();
            }
        });
    }
}
