//! One client's conversation with its own [`Service`], over a WebSocket.
//!
//! Any message stops the request before it, and the message `stop` does nothing else.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::Stop;
use crate::web::api::{Engines, MAX_REQUEST_BYTES, Service};

/// That of a main thread, which the solver's deepest lines are tested on.
const STACK_BYTES: usize = 8 << 20;
/// A slow client holds up its own search, so that replies do not pile up in memory.
const WAITING_REPLIES: usize = 8;

pub(super) async fn accept(
    State((engines, book)): State<(Arc<Engines>, PathBuf)>,
    ask: WebSocketUpgrade,
) -> Response {
    let ask = ask.max_message_size(MAX_REQUEST_BYTES).max_frame_size(MAX_REQUEST_BYTES);
    ask.on_upgrade(|socket| converse(socket, Service::new(engines).with_book(book)))
}

async fn converse(mut socket: WebSocket, service: Service) {
    let (requests, inbox) = mpsc::channel(1);
    let (outbox, mut replies) = mpsc::channel(WAITING_REPLIES);
    // If no thread starts, its channels close, and so does the socket.
    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| answer(service, inbox, outbox));
    let mut stop = Stop::default();
    loop {
        // A message is read only once there is room for it.
        let next = async { Some((requests.reserve().await.ok()?, socket.recv().await?.ok()?)) };
        tokio::select! {
            next = next => {
                let Some((room, message)) = next else { break };
                if matches!(message, Message::Text(_) | Message::Binary(_)) {
                    std::mem::take(&mut stop).raise();
                    let request = message.into_data();
                    if request != "stop" {
                        room.send((request, stop.clone()));
                    }
                }
            }
            reply = replies.recv() => {
                let Some(reply) = reply else { break };
                if socket.send(Message::text(reply)).await.is_err() {
                    break;
                }
            }
        }
    }
    stop.raise();
}

fn answer(mut service: Service, mut inbox: Receiver<(Bytes, Stop)>, outbox: Sender<String>) {
    while let Some((request, stop)) = inbox.blocking_recv() {
        service.answer(&request, &stop, &mut |reply| _ = outbox.blocking_send(reply));
    }
}
