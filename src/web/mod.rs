//! The board in a browser, whose page is in `web/` at the top of the repository.
//!
//! Start with [`api`], which answers the page's requests natively and in WebAssembly. `server`
//! carries them over a WebSocket for `wuzi web`.

pub mod api;
#[cfg(feature = "web")]
pub mod server;
