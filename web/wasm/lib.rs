//! Wuzi's [`Service`] as a WebAssembly module. `web/page/engine/worker.js` is its host.

#![cfg(target_arch = "wasm32")]

use std::cell::{Cell, RefCell};

use wuzi::web::api::{Engines, Service};
use wuzi::{Settings, Stop};

/// Making a table takes twice its size for a moment, and this memory never shrinks.
const HASH_BYTES: u64 = 32 << 20;
const MILLISECONDS_BETWEEN_PAUSES: f64 = 20.0;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn now() -> f64;
    /// Lets the host hear its messages, and is not zero if one was a stop.
    safe fn pause() -> u32;
    /// The host copies the text before it returns.
    safe fn reply(text: *const u8, length: usize);
}

thread_local! {
    static SERVICE: RefCell<Service> = RefCell::new(Service::new(Engines::single(settings()).into()));
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static STOP: RefCell<Stop> = RefCell::default();
    static NEXT_PAUSE: Cell<f64> = const { Cell::new(0.0) };
}

fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.hash_size = Some(HASH_BYTES);
    settings
}

/// Makes room for the host to write a request in.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Answers the request that the host has written.
#[unsafe(no_mangle)]
extern "C" fn answer() {
    let stop = Stop::default();
    STOP.set(stop.clone());
    NEXT_PAUSE.set(now() + MILLISECONDS_BETWEEN_PAUSES);
    SERVICE.with_borrow_mut(|service| {
        service.answer(&REQUEST.take(), &stop, &mut |text| reply(text.as_ptr(), text.len()));
    });
}

/// The library's clock. With only one thread, it is also where a search can be stopped.
#[unsafe(no_mangle)]
extern "C" fn wuzi_clock() -> f64 {
    let time = now();
    if time >= NEXT_PAUSE.get() {
        if pause() != 0 {
            STOP.with_borrow(Stop::raise);
        }
        NEXT_PAUSE.set(time + MILLISECONDS_BETWEEN_PAUSES);
    }
    time
}
